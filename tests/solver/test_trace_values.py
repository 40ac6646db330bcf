"""A solver's own values, links to earlier nodes, the verdict, and the picture."""

import json
import math
import pickle
from itertools import combinations
from xml.etree import ElementTree

import pytest

import platanina_widget as pw
from tests.cases import DATA

TINY = pw.miniature("nowomodny", ranks=3)
WON, LOST = pw.deal(TINY, 87), pw.deal(TINY, 16)
SHUTTLE = pw.Position.build(pw.Rules(pile_count=2), piles=["5H 4H", "5H"])


def reloaded(trace, tmp_path):
    trace.save(tmp_path / "trace.json")
    return pw.Trace.load(tmp_path / "trace.json")


def texts(picture):
    return list(ElementTree.fromstring(picture).iter("{http://www.w3.org/2000/svg}text"))


def test_an_update_changes_only_the_values_that_it_names(tmp_path):
    trace = pw.Trace(SHUTTLE)
    first = trace.add(0, "draw", values={"g": 1, "h": 5})
    second = trace.add(first, "draw")
    trace.update(first, values={"h": 4, "ucb": math.inf})
    for each in (trace, reloaded(trace, tmp_path), pickle.loads(pickle.dumps(trace))):
        assert (each.values(first), each.values(second)) == ({"g": 1, "h": 4, "ucb": math.inf}, {})
        assert each.to_pandas().h.fillna(-1).tolist() == [-1, 4, -1]
        assert [value for value in each.log.values["h"] if not math.isnan(value)] == [5, 5, 4]


@pytest.mark.parametrize(
    ("told", "cause"),
    [
        ({"values": {"g": "3"}}, "g must be a number"),
        ({"values": {"g": None}}, "g must be a number"),
        ({"values": {"ok": 1, "g": math.nan}}, "not NaN"),
        ({"values": [1]}, "values must be"),
        ({"values": {3: 1}}, "name must be a text"),
        ({"values": {"depth": 1}}, "column 'depth' of its own"),
        ({"values": {f"v{n}": n for n in range(17)}}, "'v16' is one too many"),
        ({"same_as": 0, "values": {"g": 1}}, "node 0, which has another position"),
        ({"same_as": 7}, "no node 7"),
        ({"same_as": 0, "outcome": "pruned"}, "cannot be 'pruned'"),
    ],
)
def test_a_mistake_is_refused_with_the_nodes_number_and_leaves_nothing(told, cause):
    trace = pw.Trace(SHUTTLE)
    with pytest.raises(pw.PlataninaError, match=f"^Node 1: .*{cause}"):
        trace.add(0, "draw", **told)
    assert (len(trace), trace.value_names, trace.node(0).outcome) == (1, (), "open")


def test_a_repeat_is_linked_whether_or_not_the_solver_names_the_earlier_node():
    trace = pw.Trace(SHUTTLE)
    drawn = trace.add(0, "draw")
    named = trace.add(drawn, "t1-t2 t2-t1", same_as=drawn)
    trace.add(0, "t1-t2 t2-t1", outcome="seen_before")
    trace.add(drawn, "draw", outcome="seen_before")
    assert trace.node(named).outcome == "seen_before"
    assert trace.to_pandas().same_as.fillna(-1).tolist() == [-1, -1, drawn, 0, -1]


@pytest.mark.parametrize("solver", [pw.solvers.breadth_first, pw.solvers.ida_star, pw.solve])
def test_our_solvers_repeats_lead_to_the_same_position(solver):
    trace = solver(
        pw.deal(pw.miniature("platanina", ranks=5), 3), node_limit=1500, trace=True
    ).trace
    repeats = trace.to_pandas().query("outcome == 'seen_before'")
    assert len(repeats)
    for node, earlier in repeats.same_as.items():
        assert earlier < node
        assert trace.position(earlier).key() == trace.position(node).key()


@pytest.mark.parametrize(
    ("solver", "start", "verdict"),
    [
        (pw.solvers.depth_first, LOST, "unwinnable"),
        (pw.solve, LOST, "unwinnable"),
        (pw.solve, WON, "winnable"),
        (pw.solvers.greedy, WON, "unknown"),
    ],
)
def test_a_saved_trace_keeps_the_verdict_and_the_line(tmp_path, solver, start, verdict):
    result = solver(start, trace=True)
    loaded = reloaded(result.trace, tmp_path)
    assert (loaded.verdict, loaded.result_line) == (verdict, result.moves)
    before, after = pw.TraceExplorer(result), pw.TraceExplorer(loaded)
    assert after._data["traces"][0]["facts"][2] == before._data["traces"][0]["facts"][2]
    # A file holds no proof, so a loss from one is only a claim until it is checked.
    claimed = {"unwinnable": "claimed lost, unchecked"}.get(verdict, verdict)
    assert after._findings[0]["verdict"] == claimed
    pw.check_search(loaded, time_limit=None if verdict == "unwinnable" else 0, progress=False)
    assert pw.TraceExplorer(loaded)._findings[0]["verdict"] == verdict


def test_a_verdict_that_does_not_hold_is_not_kept(tmp_path):
    trace = pw.Trace(SHUTTLE)
    assert pw.Result("winnable", "draw", trace=trace).trace.verdict == "unknown"
    trace = pw.Result("unwinnable", trace=trace).trace
    trace.add(0, "draw")
    assert trace.verdict == "unknown"

    path = tmp_path / "trace.json"
    trace.save(path)
    claim = {"result": {"verdict": "winnable", "moves": "draw"}}
    path.write_text(json.dumps(json.loads(path.read_text()) | claim))
    with pytest.raises(pw.SaveFileError, match='entry "result"'):
        pw.Trace.load(path)


def test_version_2_keeps_opening():
    trace = pw.Trace.load(DATA / "trace_v2.json")
    assert (trace.verdict, trace.value_names) == ("unwinnable", ("g", "h", "f"))
    assert trace.values(0) == {"g": 0, "h": 24, "f": 24}
    assert max(trace.log.nodes["same_as"]) > 0


def test_a_caption_names_the_cards():
    start = pw.Position.build(pw.Rules(pile_count=3), piles=["AC 7H", "8H", "2C"], stock="QS")
    trace = pw.Trace(start)
    assert trace.caption(trace.add(0, "t1-t2")) == "7♥→8♥"
    assert trace.caption(trace.add(0, "draw"), "pl") == "odkryj D♠"
    assert trace.caption(trace.add(1, "t1-f t3-f")) == "A♣→home, 2♣→home"


def test_the_picture_labels_every_node_without_overlaps():
    trace = pw.solvers.a_star(LOST, trace=True).trace
    labels = texts(trace.to_svg())
    assert sum(each.text.startswith("g=") for each in labels) == len(trace)
    boxes = [(float(each.get("x")), each.get("y"), 8.5 * len(each.text)) for each in labels]
    for (x, y, width), (other_x, other_y, _) in combinations(sorted(boxes), 2):
        assert y != other_y or x + width < other_x


def test_the_picture_keeps_names_as_text_and_says_what_it_leaves_out():
    trace, node = pw.Trace(SHUTTLE, label="<b>&\0"), 0
    for _ in range(60):
        node = trace.add(node, "draw", values={"</text>": 1.5})
    title, *rest = (each.text for each in texts(trace.to_svg(lang="pl")))
    assert title.startswith("<b>&")
    assert "41 z 61" in title
    assert "</text>=1,5" in rest

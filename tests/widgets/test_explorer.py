import base64
import gzip
import json
import re
import time
from xml.etree import ElementTree

import ipywidgets
import numpy as np
import pytest

import platanina_widget as pw
from platanina_widget.core.position import replay
from tests.cases import shown_svg
from tests.solver.brute_force import brute_force

START = pw.deal(pw.miniature("nowomodny", ranks=3), 87)
DEEP = pw.solvers.depth_first(START, trace=True)
BEST = pw.solvers.best_first(START, trace=True)


@pytest.fixture
def explorer():
    explorer = pw.TraceExplorer(DEEP, BEST.trace)
    yield explorer
    explorer.close()


def ask(explorer, request):
    """The replies to a message from the browser."""
    replies = []
    explorer.send = replies.append
    explorer._handle_custom_msg(request, [])
    return replies


def exported(path):
    packed = re.search('application/json">"(.*?)"', path.read_text(encoding="utf-8"))[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)).partition(b"\n")[0])


def test_the_selection_is_a_node_of_the_active_trace(explorer):
    explorer.selected = np.int64(92)
    assert explorer.position.is_won
    explorer.active = 1
    assert (explorer.trace, explorer.selected, explorer.position) == (BEST.trace, 0, START)
    with pytest.raises(pw.PlataninaError, match="selected must be a whole number from 0 to 74"):
        explorer.selected = 92
    with pytest.raises(pw.PlataninaError, match="active must be a whole number from 0 to 1"):
        explorer.active = 2


def test_the_selection_links_to_a_slider(explorer):
    slider = ipywidgets.IntSlider(max=len(explorer.trace) - 1)
    ipywidgets.link((explorer, "selected"), (slider, "value"))
    slider.value = 7
    assert explorer.selected == 7
    explorer.set_state({"selected": 9})
    assert slider.value == 9


def test_the_browser_may_change_trace_and_node_at_once(explorer):
    explorer.set_state({"selected": 5, "active": 1})
    assert (explorer.active, explorer.selected) == (1, 5)


@pytest.mark.parametrize(
    "state",
    [{"selected": 93}, {"selected": "1"}, {"active": 1, "selected": 80}, {"_data": {}}, None],
)
def test_a_bad_state_from_the_browser_changes_nothing(explorer, state):
    explorer.selected = 3
    before = explorer.get_state()
    explorer.set_state(state)
    assert explorer.get_state() == before


@pytest.mark.parametrize(
    "request_",
    [
        None,
        {"type": "play"},
        {"type": "play", "trace": 2, "node": 0},
        {"type": "play", "trace": 0, "node": -1},
        {"type": "steps", "trace": 0, "nodes": "123"},
        {"type": "steps", "trace": 0, "nodes": [[1]]},
    ],
)
def test_a_bad_request_changes_nothing(explorer, request_):
    assert {reply["type"] for reply in ask(explorer, request_)} <= {"error"}
    assert explorer.solitaire is None


def test_play_from_here_gives_a_game_that_can_be_undone_to_the_root(explorer):
    explorer.selected = 20
    table = explorer.play_from_here()
    assert (table.position, table.game.start) == (DEEP.trace.position(20), START)
    assert table.game.moves == DEEP.trace.line(20)
    table.close()


def test_the_buttons_second_game_can_be_taken_back_and_closes_with_the_explorer(explorer):
    ask(explorer, {"type": "play", "trace": 0, "node": 5})
    first = explorer.solitaire
    ask(explorer, {"type": "play", "trace": 1, "node": 6})
    assert (explorer.solitaire, first.position) == (first, BEST.trace.position(6))
    assert first._state["notice"]["offersTakeBack"]
    first.take_back()
    assert first.position == DEEP.trace.position(5)
    explorer.close()
    assert first.comm is None


def test_the_summary_compares_the_searches():
    gave_up = pw.solvers.greedy(START, trace=True)
    explorer = pw.TraceExplorer(DEEP, gave_up, pw.Trace(START), lang="pl")
    assert [
        (trace["label"], found["verdict"], *trace["facts"][:3:2])
        for trace, found in zip(explorer._data["traces"], explorer._findings, strict=True)
    ] == [
        ("w głąb", "do wygrania", "93", "30 ruchów"),
        ("zachłanny", "nie wiadomo", str(gave_up.nodes), f"{len(gave_up.moves)} ruchów"),
        ("przeszukiwanie 3", "nie wiadomo", "1", "brak"),
    ]


def test_a_full_trace_says_what_it_dropped():
    trace = pw.Trace(START, max_nodes=1)
    trace.add(0, DEEP.moves[0])
    [data] = pw.TraceExplorer(trace, labels=["mine"])._data["traces"]
    assert (data["label"], data["note"]) == (
        "mine",
        "The trace filled up: 1 later node dropped.",
    )


def test_a_trace_may_grow_after_it_is_shown():
    trace = pw.Trace(START)
    explorer = pw.TraceExplorer(trace)
    with pytest.raises(pw.PlataninaError, match="from 0 to 0"):
        explorer.selected = trace.add(0, DEEP.moves[0])


def test_positions_beyond_the_head_start_come_on_request():
    trace = pw.solvers.breadth_first(START, node_limit=2000, trace=True).trace
    explorer = pw.TraceExplorer(trace)
    assert 1999 not in dict(explorer._data["traces"][0]["steps"])
    [reply] = ask(explorer, {"type": "steps", "trace": 0, "nodes": [1999]})
    [(node, [step])] = reply["steps"]
    assert (node, step[0]) == (1999, trace.line(1999)[-1])


@pytest.mark.parametrize(
    ("searches", "options", "message"),
    [
        ((), {}, "from 1 to 6 traces, not 0"),
        ((DEEP,) * 7, {}, "not 7"),
        ((START,), {}, "Search 1: expected a Trace"),
        ((DEEP, pw.solvers.greedy(START)), {}, "Search 2: .*trace=True"),
        ((DEEP, pw.Trace(pw.deal(START.rules, 1))), {}, "Search 2: it starts from another"),
        ((DEEP, BEST), {"labels": "ab"}, "one name for each search"),
        ((DEEP,), {"selected": 93}, "from 0 to 92"),
        ((DEEP,), {"lang": "de"}, "Unknown language"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(searches, options, message):
    with pytest.raises(pw.PlataninaError, match=message):
        pw.TraceExplorer(*searches, **options)


def test_viewers_with_no_kernel_get_pictures():
    assert shown_svg(pw.TraceExplorer(BEST)) == BEST.trace.to_svg()
    both = pw.SideBySide("platanina", pw.Rules(name="<u>", passes=2))
    assert "application/vnd.jupyter.widget-view+json" in both._repr_mimebundle_()[0]
    assert "<u>" in ElementTree.fromstring(shown_svg(both)).itertext()


def test_a_page_of_ten_thousand_nodes_has_all_its_cards_in_under_two_megabytes(tmp_path):
    search = pw.solvers.a_star(pw.deal("platanina", 7), node_limit=10_000, trace=True)
    pw.TraceExplorer(search).to_html(tmp_path / "trace.html")
    assert len(exported(tmp_path / "trace.html")["data"]["traces"][0]["steps"]) == 9999
    assert (tmp_path / "trace.html").stat().st_size < 2_000_000


@pytest.mark.parametrize(
    ("verdict", "moves", "shown", "found"),
    [
        ("winnable", ["draw"], "false claim of a win", "Its line was replayed."),
        ("unknown", ["redeal"], "illegal line", "Its line was replayed."),
        ("unwinnable", [], "claimed lost, unchecked", "left 1 node open"),
    ],
)
def test_a_students_verdict_is_checked(verdict, moves, shown, found):
    trace = pw.Trace(pw.deal("platanina", 1))
    trace.add(0, "draw")
    [findings] = pw.TraceExplorer(pw.Result(verdict, moves, trace=trace))._findings
    assert findings["verdict"] == shown
    assert found in findings["remarks"][-1][0]


def test_our_own_proof_of_a_loss_is_no_claim_and_gives_its_reason():
    result = pw.solve(pw.deal("czworobok", 17), trace=True)
    [findings] = pw.TraceExplorer(result)._findings
    [answer] = findings["answers"]
    assert (findings["verdict"], answer["node"]) == ("unwinnable", 0)
    assert result.reason in answer["text"]
    assert answer["marks"]


def finish(explorer, request):
    """The last reply to a request, after polling as the browser does."""
    while (reply := ask(explorer, request)[-1])["ms"] is not None:
        time.sleep(0.01)
        request = {"type": "poll"}
    return reply


def test_a_check_from_the_page_is_the_cells_check_and_is_exported(tmp_path):
    result = pw.solvers.depth_first(START, trace=True)
    explorer = pw.TraceExplorer(result)
    assert explorer._findings[0]["labels"] == ""
    assert finish(explorer, {"type": "check", "trace": 0})["text"] is None
    [findings], check = explorer._findings, pw.check_search(result, time_limit=0, progress=False)
    verdicts = [("unknown", "winnable", "unwinnable")[int(it)] for it in findings["labels"]]
    assert verdicts == [check.verdict(node) for node in range(len(result.trace))]
    assert set(verdicts) == {"winnable", "unwinnable"}
    explorer.to_html(tmp_path / "trace.html")
    assert exported(tmp_path / "trace.html")["findings"] == json.loads(json.dumps([findings]))


@pytest.mark.parametrize("node", range(0, 93, 9))
def test_a_node_is_answered_with_a_line_that_wins_or_a_reason(node):
    explorer = pw.TraceExplorer(pw.solvers.depth_first(START, trace=True))
    finish(explorer, {"type": "ask", "trace": 0, "node": node})
    [answer], position = explorer._findings[0]["answers"], explorer.trace.position(node)
    if brute_force(position) == "winnable":
        assert replay(position, answer["line"].split())[-1].is_won
    else:
        assert (answer["text"][:4], answer["line"]) == ("No. ", "")
        assert all(position.stacks[at][n] == card for at, n, _, card in answer["marks"])


def test_a_cancelled_check_keeps_what_it_found_and_a_lost_reply_is_sent_again():
    search = pw.solvers.best_first(pw.deal("platanina", 3), node_limit=2000, trace=True)
    explorer = pw.TraceExplorer(search)
    assert ask(explorer, {"type": "check", "trace": 0})[-1]["ms"] is not None
    assert ask(explorer, {"type": "cancel"})[-1] == {"type": "progress", "text": None, "ms": None}
    assert len(explorer._findings[0]["labels"]) == len(search.trace)
    assert ask(explorer, {"type": "poll"})[-1]["ms"] is None


def test_a_rivals_win_is_followed_to_where_it_leaves_the_tree():
    gave_up = pw.solvers.greedy(START, trace=True)
    findings = pw.TraceExplorer(gave_up, DEEP)._findings[0]
    text, node = findings["remarks"][-1]
    assert text.startswith(f"The win of “depth-first” leaves this tree at node {node}")
    on_the_line = {each.key() for each in [START, *replay(START, DEEP.moves)]}
    assert gave_up.trace.position(node).key() in on_the_line

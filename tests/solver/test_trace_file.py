import json
import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import platanina_widget as pw
from platanina_widget.solver.trace import file as trace_file
from tests.cases import DATA, sample_size

VERSION_1 = DATA / "trace_v1.json"
NEWEST = DATA / f"trace_v{trace_file.FORMAT.version}.json"
TEXT = VERSION_1.read_text(encoding="utf-8")


def changed(**entries):
    return json.dumps({**json.loads(TEXT), **entries})


def test_version_1_keeps_opening():
    trace = pw.Trace.load(VERSION_1)
    trace.verify()
    assert trace.start == pw.deal(pw.miniature("barykada", ranks=3), 294)
    assert (trace.label, trace.phases, trace.dropped) == ("przykład", ("quick", "exact"), 1)
    assert [node[4:9] for node in trace] == [
        ("expanded", None, None, 3, None),
        ("pruned", "hopeless", -math.inf, None, "quick"),
        ("expanded", None, 0.25, None, "exact"),
        ("win", None, 1, None, "exact"),
    ]
    assert trace.position(3).is_won


def test_saving_what_was_loaded_gives_the_same_file(tmp_path):
    pw.Trace.load(NEWEST).save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_text() == NEWEST.read_text()


@pytest.mark.parametrize("rules", ["krakowski", "jaskinia", "kwadrat(passes=3)"])
def test_a_search_comes_back_whole_in_both_languages(tmp_path, rules):
    trace = pw.solvers.greedy(pw.deal(rules, 2), trace=True).trace
    trace.save(tmp_path / "trace.json")
    loaded = pw.Trace.load(tmp_path / "trace.json")
    assert list(loaded) == list(trace)
    assert loaded.to_pandas("pl").equals(trace.to_pandas("pl"))
    assert loaded.position(len(trace) - 1) == trace.position(len(trace) - 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_editor_may_save_it_again(encoding):
    assert len(trace_file.decode(TEXT.replace("\n", "\r\n").encode(encoding))) == 4


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (TEXT[:-40], "cut off"),
        (TEXT.replace('"dropped":', '"dropped"'), "not valid JSON at line 7"),
        ("[" * 100_000, "not a saved trace"),
        (changed(format="platanina-game"), "not a saved trace"),
        (changed(version=trace_file.FORMAT.version + 1), "upgrade platanina_widget"),
        (changed(start=["rules: chess"]), 'entry "start".*Unknown game'),
        (changed(move_names=["jump"]), 'entry "move_names".*not a move'),
        (changed(reasons=[]), "reason cannot hold 0"),
        (changed(nodes={"parent": [-1, 1]}), "move_count must be a list of 2"),
        (TEXT.replace('"merged"', '"other"'), 'entry "merged": it is missing'),
    ],
    ids=lambda value: value[:25],
)
def test_a_damaged_file_is_refused_with_the_cause(content, message):
    with pytest.raises(pw.SaveFileError, match=message):
        trace_file.decode(content.encode())


def test_a_file_beyond_the_limit_is_neither_read_nor_written(tmp_path, monkeypatch):
    trace = pw.Trace.load(VERSION_1)
    monkeypatch.setattr(trace_file, "MAX_BYTES", 100)
    with pytest.raises(pw.SaveFileError, match="larger than the limit"):
        pw.Trace.load(VERSION_1)
    with pytest.raises(pw.SaveFileError, match="larger than the limit"):
        trace.save(tmp_path / "large.json")
    assert not list(tmp_path.iterdir())


ANY_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 30)
    | st.integers()
    | st.floats()
    | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=5,
)


@settings(max_examples=sample_size(400))
@given(st.data())
def test_whatever_is_changed_in_a_file_only_our_errors_come_out(data):
    document = place = json.loads(data.draw(st.sampled_from([VERSION_1, NEWEST])).read_text())
    while True:
        key = data.draw(
            st.sampled_from(list(place if isinstance(place, dict) else range(len(place))))
        )
        if not (isinstance(place[key], dict | list) and place[key]) or not data.draw(
            st.integers(0, 4)
        ):
            break
        place = place[key]
    place[key] = data.draw(ANY_JSON)
    with suppress(pw.PlataninaError):
        trace = pw.Trace.from_log(trace_file.decode(json.dumps(document).encode()))
        assert len(list(trace)) == len(trace.to_pandas())
        trace.verify()

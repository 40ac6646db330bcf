import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import platanina_widget as pw
from platanina_widget.core import savefile
from tests.cases import DATA, sample_size
from tests.strategies import any_game

FIXTURE = DATA / "game-v1.json"
TEXT = FIXTURE.read_text(encoding="utf-8")


@pytest.mark.parametrize("version", range(1, savefile.FORMAT.version + 1))
def test_every_released_format_opens_whole(version):
    game = pw.Game.load(DATA / f"game-v{version}.json")
    assert game.rules == pw.variant("jaskinia", passes=2, fanned=False, ranks=4, pile_count=4)
    assert (game.rules.name, game.seed) == ("Próba", 2**64 - 1)
    assert game.moves == (*["draw"] * 20, "recycle", *["draw"] * 20, "redeal", "draw")
    assert game.step == 42


@settings(max_examples=sample_size(50))
@given(any_game(), st.booleans())
def test_a_game_survives_saving(game, from_the_middle):
    if from_the_middle:
        game = pw.Game.from_position(game.position)
    game.goto(game.n_steps // 2)
    assert savefile.decode(savefile.encode(game.record()).encode()) == game.record()


def test_loading_and_restarting_twice_keeps_the_deal():
    game = pw.Game.load(FIXTURE)
    game.restart()
    game.restart()
    assert game.position == pw.deal(game.rules, 2**64 - 1)


def test_undo_and_redo_cross_a_recycle_and_a_redeal():
    game = pw.Game.load(FIXTURE)
    redealt = game.position
    game.undo()
    assert (game.position.deals_left, game.position.passes_left) == (1, 0)
    game.goto(20)
    assert (game.position.waste, game.position.passes_left) == (game.start.stock, 1)
    game.goto(41)
    game.redo()
    assert game.position == redealt


RESAVED = {
    "utf-8 with a BOM": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 big-endian": TEXT.encode("utf-16-be"),
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "word wrapped": TEXT.replace("recycle ", "recycle\n").encode(),
    "reformatted": json.dumps(json.loads(TEXT), sort_keys=True, ensure_ascii=False).encode(),
    "moves as a list": json.dumps(
        {**json.loads(TEXT), "moves": json.loads(TEXT)["moves"].split()}
    ).encode(),
}


@pytest.mark.parametrize("content", RESAVED.values(), ids=RESAVED)
def test_a_file_as_editors_leave_it(content):
    record = savefile.decode(content)
    assert record == pw.Game.load(FIXTURE).record()
    assert record.start.rules.name == "Próba"


def edited(**entries):
    return json.dumps({**json.loads(TEXT), **entries})


BROKEN = {
    "is empty": "",
    "ends too early, in line": TEXT[:300],
    "not valid JSON at line 2": TEXT.replace('"format"', "format"),
    "not a saved game": "[1, 2]",
    "This is not a saved game": "[" * 100_000,
    "saved in format 2, and this release reads formats up to 1": edited(version=2),
    '"rules": The rules have no field .pases.. Did you mean passes': edited(rules={"pases": 2}),
    '"start": its rules differ': edited(rules={}),
    '"seed": deal 5 does not give the saved starting position': edited(seed="5"),
    r'"moves": Move 2 \(recycle\)': edited(moves="draw recycle"),
    '"step": step must be a whole number from 0 to 43': edited(step=44),
    '"step": it is missing': TEXT.replace('"step"', '"stop"'),
    "larger than the limit of 5 MB": TEXT + " " * savefile.MAX_BYTES,
}


@pytest.mark.parametrize("message", BROKEN)
def test_a_broken_file_is_refused_with_the_cause(message, tmp_path):
    (tmp_path / "game.json").write_text(BROKEN[message], encoding="utf-8")
    with pytest.raises(pw.SaveFileError, match=message):
        pw.Game.load(tmp_path / "game.json")


def test_a_name_is_read_exactly_or_not_at_all():
    name = "Próba 👨\u200d🔬"
    text = TEXT.replace("Pr\\u00f3ba", name, 1)
    assert savefile.decode(text.encode()).start.rules.name == name
    with pytest.raises(pw.SaveFileError, match="save the file as UTF-8"):
        savefile.decode(text.encode("cp1250", "ignore"))


def test_a_missing_file_or_folder_is_named(tmp_path):
    with pytest.raises(pw.SaveFileError, match=r"Cannot read .*nothing\.json"):
        pw.Game.load(tmp_path / "nothing.json")
    with pytest.raises(pw.SaveFileError, match=r"Cannot write .*nowhere"):
        pw.Game("platanina", 1).save(tmp_path / "nowhere" / "game.json")


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    pw.Game("platanina", 1).save(path)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(pw.SaveFileError, match="No space left"):
        pw.Game("platanina", 2).save(path)
    assert pw.Game.load(path).seed == 1
    assert list(tmp_path.iterdir()) == [path]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "passes", "spaces", "x"]), inner)
    ),
    max_leaves=5,
)
DAMAGED = st.one_of(
    st.builds(
        lambda name, value: edited(**{name: value}).encode(),
        st.sampled_from(list(json.loads(TEXT))),
        JSON,
    ),
    st.builds(
        lambda at, junk: TEXT[:at].encode() + junk + TEXT[at + 1 :].encode(),
        st.integers(0, len(TEXT)),
        st.binary(max_size=4),
    ),
)


@settings(max_examples=sample_size(300))
@given(DAMAGED)
def test_a_damaged_file_opens_or_is_refused(content):
    try:
        record = savefile.decode(content)
    except pw.SaveFileError:
        return
    assert pw.Game.from_record(record).step == record.step


def test_a_read_only_file_is_kept_and_a_tilde_is_just_a_letter(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pw.Game("platanina", 1).save("~gra.json")
    (tmp_path / "~gra.json").chmod(0o444)
    with pytest.raises(pw.SaveFileError, match="Permission denied"):
        pw.Game("platanina", 2).save("~gra.json")
    assert pw.Game.load("~gra.json").seed == 1

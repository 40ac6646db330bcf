"""A game as one line."""

import base64
import json
import random
import textwrap
import zlib
from urllib.parse import quote

import pytest

import platanina_widget as pw
from platanina_widget.core.sharing import MAX_LENGTH
from tests.cases import ROOT, sample_size
from tests.solver.brute_force import random_position


def random_game(seed):
    rng = random.Random(seed)
    rules = rng.choice([*pw.VARIANTS, "limited", "kwadrat(passes=3)"])
    named = pw.variant(rules, name=rng.choice(["<b>Żółw</b>", "t1: platanina1-a", "kwadrat"]))
    starts = [pw.Game(rules, rng.getrandbits(64)), pw.Game(named, seed)]
    game = rng.choice([*starts, pw.Game.from_position(random_position(seed))])
    while game.step < 60 and (legal := game.position.legal_moves()):
        game.play(rng.choice(legal))
    game.goto(rng.randint(0, game.step))
    return game


def facts(game):
    return game.record(), game.rules.name


def packed(content, version=1):
    return f"platanina{version}-{base64.b32encode(zlib.compress(content)).decode().lower()}"


@pytest.mark.parametrize(
    "sent",
    [
        str,
        str.upper,
        lambda line: f"Rules: as in class. Try “{line}”, and tell me. Thanks!",
        lambda line: "> > " + "\r\n> > ".join(textwrap.wrap(line, 7)),
        lambda line: "\u200b".join(textwrap.wrap(line, 20)).replace("-", "\u2011"),
        lambda line: f"<https://school.example/platanina2-course/play.html#{line}>",
        lambda line: (
            f"https://safe.example/?url={quote(f'https://a.example/play.html#{line}')}&a=b"
        ),
        lambda line: f"```\n{line}\n```".encode("utf-16"),
    ],
)
def test_a_game_comes_back_whole_however_it_was_sent(sent):
    for game in map(random_game, range(sample_size(30))):
        assert facts(pw.Game.parse(sent(game.to_text()))) == facts(game)


def test_a_positions_text_is_a_game_that_starts_there():
    for game in map(random_game, range(20)):
        assert pw.Game.parse(str(game.position)).record() == (game.position, None, (), 0)


def test_a_damaged_line_never_gives_another_game():
    refusals = []
    for seed in range(sample_size(600)):
        rng, game = random.Random(seed), GAMES[seed % len(GAMES)]
        line = game.to_text()
        at, letter = rng.randrange(len(line)), rng.choice("abcdefghijklmnopqrstuvwxyz234567")
        damaged = line[:at] + rng.choice(["", line[at + 1 :], letter + line[at + 1 :]])
        try:
            assert facts(pw.Game.parse(damaged)) == facts(game)
        except pw.PlataninaError as error:
            refusals.append(str(error))
    assert len(refusals) > 0.9 * sample_size(600)
    assert not any("too long" in each for each in refusals)


GAMES = [*map(random_game, range(10))]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "neither a game's line"),
        (GAMES[0].to_text()[:-20], "cut short"),
        (packed(b"[]"), "cut short, or has been changed"),
        (packed(b"{}", version=2), "version 2"),
        (packed(b" " * 10**7), "too long"),
        (packed(random.Random(1).randbytes(MAX_LENGTH)), "too long"),
        (packed(b'{"rules": "kwadrat", "seed": "1", "moves": "redeal"}'), "The game's line: "),
        (packed(b'{"rules": "kwadrat", "seed": "1", "step": 1}'), "step must be"),
    ],
    ids=range(8),
)
def test_a_bad_line_is_refused_with_the_cause(text, cause):
    with pytest.raises(pw.PlataninaError, match=cause):
        pw.Game.parse(text)


def test_a_won_game_is_short_and_is_no_new_play():
    game = pw.Game("platanina", 1)
    game.play(pw.solve(game.start).moves)
    assert len(game.to_text()) < 600
    assert pw.Game.parse(game.to_text()).play_id


def test_the_lines_of_version_1_keep_opening():
    for each in json.loads((ROOT / "tests/data/lines-v1.json").read_bytes()):
        game = pw.Game.parse(each["line"])
        found = [game.seed, game.step, game.n_steps, str(game.position).splitlines()]
        assert found == [each[name] for name in ("seed", "step", "n_steps", "position")]
    assert pw.Puzzle.parse(each["line"]).text() == "Który król?"

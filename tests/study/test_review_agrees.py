"""What must hold between the parts of a review, and between a review, the ratings and the hints."""

import math
import re
from itertools import pairwise

import pytest

import platanina_widget as pw
from platanina_widget.core.position import replay
from platanina_widget.solver.fair.chance import in_percent
from platanina_widget.solver.fair.orders import wins_in_some_order
from platanina_widget.solver.fair.proofs import is_plainly_lost
from platanina_widget.solver.limits import at_once
from platanina_widget.solver.verdicts import Line, verdicts
from platanina_widget.study.review import running
from tests.cases import ROOT, sample_size
from tests.engines import REAL, fake_engine
from tests.solver.brute_force import brute_force, random_position
from tests.study.test_review import SMALL, draws_only, fair_game, played, reviewed, reviewed_by
from tools.weak_players import weak_game

QUICK = ("krakowski", "barykada")


@pytest.fixture(autouse=True)
def _nothing_proved_yet():
    verdicts.clear()


def deadlocked_game():
    game = pw.Game("platanina", 9)
    game.play((ROOT / "tests/data/review_deadlock.txt").read_text(encoding="utf-8"))
    return game


def check(found):
    check_curve(found)
    check_choices(found)
    for mistake in found.mistakes:
        check_mistake(found, mistake)
    check_proofs(found)


def check_curve(found):
    for step, position in enumerate(found.line.positions):
        chance, verdict = found.chances[step], found.verdict_at(step)
        assert chance == pw.chance_of_winning(position).value
        assert verdict == {0: "unwinnable", 1: "winnable"}.get(chance, verdict)
        if position.view().unknown_count <= 1 and verdict != "unknown":
            assert chance == (verdict == "winnable")
    assert all(after == 0 for before, after in pairwise(found.chances) if before == 0)


def check_choices(found):
    change = found.chances[-1] - found.chances[0]
    assert sum(found.choices) + sum(found.luck) == pytest.approx(change)
    for position, choice in zip(found.line.positions, found.choices, strict=False):
        assert choice == 0 or len(position.legal_moves()) > 1
    if pointed := re.match(r"Look first at move (\d+)", found.text()):
        assert int(pointed[1]) - 1 in [each.step for each in found.mistakes]


def check_mistake(found, mistake):
    position = found.line.positions[mistake.step]
    assert found.chances[mistake.step] > 0
    assert mistake.better != mistake.move
    is_lost = found.verdict_at(mistake.step) == "unwinnable"
    assert is_lost == ("lost already" in mistake.sentence)
    if mistake.cost is not None:
        rated = {each.move: each.chance for each in pw.rate_moves(position, time_limit=0)}
        played, better = rated[mistake.move], rated[mistake.better]
        assert (mistake.chance, mistake.cost) == pytest.approx((played, better - played))
        assert found.choices[mistake.step] == -mistake.cost
        shown = [played, better, found.chances[mistake.step + 1]]
        figures = re.findall(r"about \d+%|less than 1%|more than 99%", mistake.remark.text())
        assert set(figures) <= {in_percent(each).text() for each in shown}


def check_proofs(found):
    positions = found.line.positions
    if luck := found.bad_luck:
        after = positions[luck.step].view().after(luck.move)
        assert REAL.run(wins_in_some_order(REAL, after))
    for moment in found.moments:
        if "starting with" in moment.advice.text():  # It names the solver's win, so it shows that.
            assert replay(positions[moment.step], moment.line)[-1].is_won
    if found.better:
        assert replay(positions[found.last_winnable], found.better)[-1].is_won
    if found.proof:
        assert re.search("[♣♦♥♠]|wait for", found.why_lost().text()) or found.proof.furthest
        lying = [
            positions[found.first_lost].piles[at][height] for at, height in found.proof.blamed_at
        ]
        assert sorted(lying) == sorted(found.proof.blamed)


@pytest.mark.parametrize(
    "name", [pytest.param(it, marks=[pytest.mark.in_ci] * (it not in QUICK)) for it in pw.VARIANTS]
)
def test_the_parts_of_a_review_agree(name):
    check(reviewed(weak_game(name, 1), time_limit=0.5))
    for seed in range(1, sample_size(5) + 1):
        check(reviewed(weak_game(pw.miniature(name, ranks=6), seed), time_limit=0.5))


def test_following_the_hints_leaves_everything_to_luck():
    game = played(SMALL, 2, lambda position: getattr(pw.hint(position), "move", None))
    found = reviewed(game)
    hidden = sum(position.view().unknown_count > 1 for position in found.line.positions)
    assert hidden > 20
    assert set(found.choices[:hidden]) == {0}


@pytest.mark.parametrize(("seed", "number"), [(6, 13), (14, 31), (5, 10)])
def test_a_card_that_lowers_the_chance_is_not_blamed_on_the_player(seed, number):
    game = weak_game("platanina", seed, "greedy")
    game.goto(number)
    found = reviewed(game, time_limit=0)
    assert found.luck[-1] < min(found.choices[-1], 0)
    assert f"move {number}," not in found.summary().text()


def test_a_move_that_wins_with_no_other_cards_is_not_called_unlucky():
    lost = (game for seed in range(1, 40) if (game := fair_game(SMALL, seed)).status != "won")
    game, unlucky = next((game, it) for game in lost if (it := reviewed(game).bad_luck))
    found = reviewed_by(fake_engine(decide=lambda position, nodes: at_once("unknown")), game)
    (moment,) = (each for each in found.moments if each.step == unlucky.step)
    assert found.bad_luck is None
    assert "lost the game" in moment.sentence
    assert "luck" not in moment.sentence


def test_the_curve_is_shown_while_it_is_worked_out(monkeypatch):
    monkeypatch.setattr(running, "_SECONDS_BETWEEN_UPDATES", 0)
    game, updates = played(SMALL, 1, draws_only), []
    REAL.run(running.build_review(REAL, Line.of(game, game.step), 0, updates.append))
    early = updates[5]
    assert early.chances[:6] == updates[-1].chances[:6]
    assert math.isnan(early.chances[6])
    assert "nan" not in early.to_html()


def test_a_deadlock_that_lies_face_up_ends_the_chances_and_the_mistakes():
    game = deadlocked_game()
    found = reviewed(game, time_limit=3)
    check(found)
    assert found.known_lost == found.first_lost == 120
    assert set(found.chances[120:]) == {0}
    assert found.mistakes[-1].step == 119
    assert "could be worked out: it left no chance at all" in found.mistakes[-1].sentence
    assert found.proof.blamed

    before, move = game.position_at(119), game.move_at(119)
    ratings = {each.move: each for each in pw.rate_moves(before, time_limit=0)}
    assert ratings[move][1:] == ("unwinnable", 0)
    assert max(each.chance for each in ratings.values()) > 0.5
    assert "prove the game lost. These cards" in pw.hint(game.position_at(120)).reason


def test_a_deal_that_is_deadlocked_face_up_has_no_chance():
    start = pw.deal("czworobok", 17)
    chance = pw.chance_of_winning(start)
    assert (chance.value, chance.is_proved) == (0, True)
    assert str(chance).startswith("The chance of winning is 0%")
    assert {each[1:] for each in pw.rate_moves(start, time_limit=0)} == {("unwinnable", 0)}


def test_the_reason_names_its_cards_however_short_the_search_was():
    game = pw.Game("czworobok", 21)
    game.play(["draw"] * 8)
    reviewed(game, time_limit=1)
    assert verdicts.result(game.start).blamed
    assert pw.solve(game.start, time_limit=0.04).blamed in ((), pw.solve(game.start).blamed)


def test_a_chance_of_0_or_1_is_true_wherever_the_hidden_cards_lie():
    proved = []
    for position in map(random_position, range(150)):
        views = [position.view(), *map(position.view().after, position.legal_moves()[:1])]
        for view in views:
            if REAL.run(is_plainly_lost(REAL, view)):
                proved.append(view.unknown_count > 1)
                assert "winnable" not in {brute_force(view.sample(seed)) for seed in range(3)}
        if (chance := pw.chance_of_winning(position)).is_proved:
            assert brute_force(position) in (
                "unknown",
                ["unwinnable", "winnable"][int(chance.value)],
            )
    assert sum(proved) >= 10


def test_a_deadlock_under_covered_cards_is_not_seen():
    fanned, covered = (
        pw.Position.build(pw.variant("platanina", pile_count=1, fanned=each), piles=["2H 2H KH KH"])
        for each in (True, False)
    )
    assert pw.solve(covered).reason_code == "deadlock"
    assert pw.chance_of_winning(covered).value > pw.chance_of_winning(fanned).value == 0


def test_a_wide_stretch_leads_with_its_costliest_mistake_and_keeps_the_winning_line():
    game = played("platanina", 1, draws_only)
    verdicts.learn(game.start, pw.solve(game.start))
    verdicts.learn(game.position, pw.solve(game.position))
    found = reviewed(game, time_limit=0)
    worst = max(found.mistakes, key=lambda each: each.cost)
    assert found.text().startswith(f"Look first at move {worst.step + 1}, ")
    assert "an estimate, not a proof" in found.text()
    assert [each.line for each in found.moments if each.kind == "last_winnable"] == [found.better]


def test_a_loss_that_is_known_from_an_earlier_step_is_explained():
    game = pw.Game("barykada", 1)
    verdicts.learn(game.start, pw.solve(game.start))
    game.play(game.position.legal_moves()[0])
    verdicts.learn_along(Line.of(game, 1))
    game = pw.Game.from_position(game.position)
    found = pw.review(game, progress=False)
    assert found.first_lost == 0
    assert found.proof.reason_code == pw.solve(game.start).reason_code

"""What must hold between the parts of a review, and between a review, the ratings and the hints."""

import re
from itertools import pairwise

import pytest

import platanina_widget as pw
from platanina_widget.core.position import replay
from platanina_widget.solver.fair.chance import in_percent
from platanina_widget.solver.fair.proofs import is_plainly_lost
from platanina_widget.solver.verdicts import Line, verdicts
from tests.cases import ROOT, sample_size
from tests.engines import REAL
from tests.solver.brute_force import brute_force, random_position
from tests.study.test_review import at_random, draws_only, played, reviewed


@pytest.fixture(autouse=True)
def _nothing_proved_yet():
    verdicts.clear()


def hasty(position):
    """Follows the hints, but for one move in twelve."""
    slips = sum(str(position).encode()) % 12 == 0
    return at_random(position) if slips else pw.fair_player(position.view(), effort=0.02)


def deadlocked_game():
    game = pw.Game("platanina", 9)
    game.play((ROOT / "tests/data/review_deadlock.txt").read_text(encoding="utf-8"))
    return game


def check(found):
    positions, chances = found.line.positions, found.chances
    for step, (position, chance) in enumerate(zip(positions, chances, strict=True)):
        verdict = found.verdict_at(step)
        assert verdict == {0: "unwinnable", 1: "winnable"}.get(chance, verdict)
        if position.view().unknown_count <= 1 and verdict != "unknown":
            assert chance == (verdict == "winnable")
    assert all(after == 0 for before, after in pairwise(chances) if before == 0)
    for mistake in found.mistakes:
        assert chances[mistake.step] > 0
        if figures := re.findall(r"about \d+%|less than 1%|more than 99%", mistake.remark.text()):
            on_curve = [in_percent(chances[mistake.step + each]).text() for each in (0, 1)]
            assert on_curve[0] in figures
            assert on_curve[1] in figures or chances[mistake.step + 1] in (0, 1)
        is_lost = found.verdict_at(mistake.step) == "unwinnable"
        assert is_lost == ("lost already" in mistake.sentence)
    if luck := found.bad_luck:
        assert not REAL.run(is_plainly_lost(REAL, positions[luck.step].view().after(luck.move)))
    if found.better:
        assert replay(positions[found.last_winnable], found.better)[-1].is_won
    if found.proof:
        assert re.search("[♣♦♥♠]|wait for", found.why_lost().text()) or found.proof.furthest
        lying = [
            positions[found.first_lost].piles[at][height] for at, height in found.proof.blamed_at
        ]
        assert sorted(lying) == sorted(found.proof.blamed)


@pytest.mark.parametrize("name", pw.VARIANTS)
@pytest.mark.parametrize(("ranks", "seeds"), [(13, [1]), (6, range(1, sample_size(4) + 1))])
def test_the_parts_of_a_review_agree(name, ranks, seeds):
    for seed in seeds:
        rules = pw.variant(name) if ranks == 13 else pw.miniature(name, ranks=ranks)
        check(reviewed(played(rules, seed, hasty), time_limit=0.5))


def test_a_deadlock_that_lies_face_up_ends_the_chances_and_the_mistakes():
    game = deadlocked_game()
    found = reviewed(game, time_limit=3)
    check(found)
    assert found.known_lost == found.first_lost == 120
    assert set(found.chances[120:]) == {0}
    assert found.mistakes[-1].step == 119
    assert "could be seen: it left no chance at all" in found.mistakes[-1].sentence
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


def test_a_wide_stretch_leads_with_its_largest_fall_and_keeps_the_winning_line():
    game = played("platanina", 1, draws_only)
    verdicts.learn(game.start, pw.solve(game.start))
    verdicts.learn(game.position, pw.solve(game.position))
    found = reviewed(game, time_limit=0)
    falls = [a - b for a, b in pairwise(found.chances) if b]
    assert found.text().startswith(f"Look first at move {falls.index(max(falls)) + 1}, ")
    assert "an estimate, not a proof" in found.text()
    assert [each.line for each in found.moments if each.kind == "last_winnable"] == [found.better]


@pytest.mark.parametrize("known_from", ["the survey", "an earlier step"])
def test_a_loss_that_is_known_without_its_reason_is_explained(known_from):
    game = pw.Game("barykada", 1)
    verdicts.learn_published_loss(game.start)
    if known_from == "an earlier step":
        game.play(game.position.legal_moves()[0])
        verdicts.learn_along(Line.of(game, 1))
        game = pw.Game.from_position(game.position)
    found = pw.review(game, progress=False)
    assert found.first_lost == 0
    assert found.proof.reason_code == pw.solve(game.start).reason_code

"""Reviews of a game and ratings of its moves."""

import math
import pickle
import random
import sys
from xml.etree import ElementTree

import pytest

import platanina_widget as pw
from platanina_widget.core.position import replay
from platanina_widget.solver.verdicts import Line
from platanina_widget.study.review.running import review_line
from tests.cases import positions_of
from tests.engines import REAL, fake_engine
from tests.solver.brute_force import brute_force, random_position
from tests.study.exact_chance import exact_chance, exact_chance_after, laid_out
from tools.weak_players import weak_game

SMALL = pw.variant("platanina", ranks=6, pile_count=4, pile_size=3)


def played(rules, seed, player):
    game = pw.Game(rules, seed)
    while game.status == "playing" and game.step < 150 and (move := player(game.position)):
        game.play(move)
    return game


def fair_game(rules, seed):
    game = pw.Game(rules, seed)
    game.play(pw.fair_player(game.start).moves)
    return game


def at_random(position):
    return random.Random(str(position)).choice(position.legal_moves())


def draws_only(position):
    return "draw" if position.stock else None


def reviewed(game, **options):
    return pw.review(game, progress=False, **options)


def reviewed_by(engine, game):
    return review_line(engine, Line.of(game, game.step), 30, progress=False)


@pytest.mark.parametrize("seed", range(1, 9))
def test_the_losing_move_of_a_miniature_is_the_one_that_brute_force_finds(seed):
    game = played(pw.variant("platanina", ranks=4, pile_count=3, pile_size=4), seed, at_random)
    truth = [brute_force(game.position_at(step)) for step in range(game.step + 1)]
    found = reviewed(game)
    for step, verdict in enumerate(truth):
        assert verdict in (found.verdict_at(step), "unknown")
    assert found.is_settled
    if found.better:
        assert replay(game.position_at(found.last_winnable), found.better)[-1].is_won


def test_it_reviews_up_to_the_cursor_and_leaves_the_game_alone():
    game = played(SMALL, 1, draws_only)
    game.goto(7)
    before = game.record(), game.revision
    found = reviewed(game)
    assert (game.record(), game.revision) == before
    assert found.chances == tuple(pw.chance_of_winning(game.position_at(n)).value for n in range(8))
    frame = found.to_pandas()
    assert list(frame.step) == list(range(8))
    assert list(frame.cards[:7]) == ["a draw"] * 7


@pytest.mark.in_ci
def test_random_moves_are_often_mistakes():
    games = (played(SMALL, seed, at_random) for seed in range(1, 13))
    assert sum(len(reviewed(game, time_limit=0).mistakes) for game in games) >= 6


def test_a_move_that_is_called_a_mistake_really_lowers_the_exact_chance():
    tiny, costs = pw.variant("platanina", ranks=3, pile_count=3, pile_size=7), []
    for seed in range(1, 121):
        game = played(tiny, seed, at_random)
        for mistake in reviewed(game, time_limit=0).mistakes:
            position = game.position_at(mistake.step)
            costs.append(
                exact_chance(laid_out(position)) - exact_chance_after(position, mistake.move)
            )
    assert len(costs) >= 2
    assert min(costs) > 0


def test_a_mistake_has_its_card_a_better_move_and_a_sentence_in_both_languages():
    game = played("platanina", 1, draws_only)
    found = reviewed(game, time_limit=0.01)
    assert 1 <= len(found.mistakes) <= 6
    for mistake in found.mistakes:
        position = game.position_at(mistake.step)
        assert (mistake.move, mistake.card) == ("draw", position.stock[0])
        assert mistake.better in set(position.legal_moves()) - {"draw"}
        assert mistake.sentence.startswith(f"Move {mistake.step + 1}, a draw")
        assert "był błędem" in mistake.text("pl")
    copy = pickle.loads(pickle.dumps(found))
    assert copy.text("pl") == found.text("pl")
    assert ElementTree.fromstring(found.to_svg()).find("{*}polyline") is not None
    assert found.mistakes[0].sentence in found._repr_html_()


def test_a_move_that_lost_although_it_looked_best_is_bad_luck():
    def losses():
        for seed in range(1, 40):
            game = fair_game(SMALL, seed)
            if game.status != "won":
                yield reviewed(game)

    found = next(each for each in losses() if each.bad_luck)
    assert found.bad_luck.step == found.last_winnable == found.first_lost - 1
    assert found.bad_luck not in found.mistakes
    assert "bad luck" in found.bad_luck.sentence


def test_no_move_is_said_to_have_lost_the_game_without_a_proof():
    game = played(SMALL, 1, draws_only)
    game.goto(28)  # Later, the known cards prove the loss.

    def only_the_ends(position, limits):
        if position in (game.start, game.position):
            return (yield from REAL.solve(position, limits))
        return pw.Result("unknown")

    found = reviewed_by(fake_engine(solve=only_the_ends), game)
    assert found.first_lost == game.step > found.last_winnable + 1
    assert "but which is not known" in found.text()
    assert "lost the game" not in found.text().replace("may have lost", "")
    assert found.bad_luck is None


def test_an_interrupt_returns_what_is_known():
    def interrupted(position, limits):
        yield None
        raise KeyboardInterrupt

    game = played(SMALL, 1, draws_only)
    game.goto(28)
    found = reviewed_by(fake_engine(solve=interrupted), game)
    assert found.mistakes
    assert (found.last_winnable, found.first_lost, found.is_settled) == (None, None, False)


def test_with_no_time_for_proofs_the_estimates_still_come():
    game = played(SMALL, 1, draws_only)
    found = pw.review(game, time_limit=0, progress=False)
    assert len(found.chances) == game.step + 1
    assert found.mistakes


def test_a_game_with_no_moves_and_a_won_one():
    game = pw.Game("barykada", 4)
    assert (reviewed(game).last_winnable, len(reviewed(game).chances)) == (0, 1)
    game.play(pw.solve(game.start).moves)
    found = reviewed(game)
    assert (found.last_winnable, found.first_lost, found.better) == (game.step, None, ())
    assert found.text().startswith("The game was won.")


def test_without_numba_it_gives_the_proofs_and_says_so(monkeypatch):
    game = played(pw.variant("barykada", ranks=3, pile_count=3, pile_size=4), 1, at_random)
    monkeypatch.setitem(sys.modules, "numba", None)
    found = reviewed(game)
    assert found.is_settled
    assert all(map(math.isnan, found.chances))
    assert "Numba is not available here, so there are no chances" in found.text()
    assert "nan" not in found.to_svg()
    assert "no estimate" in repr(pw.rate_moves(game.start))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pw.review(pw.deal(SMALL, 1)), "game must be"),
        (lambda: pw.review(pw.Game(SMALL, 1), time_limit="long"), "time_limit"),
        (lambda: pw.rate_moves(pw.Game(SMALL, 1)), "position"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(pw.PlataninaError, match=cause):
        call()


@pytest.mark.in_ci
def test_each_moves_verdict_is_that_of_brute_force():
    compared = set()
    for position in map(random_position, range(40)):
        ratings = pw.rate_moves(position, time_limit=2)
        assert tuple(each.move for each in ratings) == position.legal_moves()
        for move, verdict, chance in ratings:
            truth = brute_force(position.after(move))
            assert "unknown" in (truth, verdict) or truth == verdict
            assert 0 <= chance <= 1
            compared.add((truth, verdict))
    assert {("winnable", "winnable"), ("unwinnable", "unwinnable")} <= compared


def test_a_moves_chance_does_not_depend_on_the_hidden_cards():
    view = pw.deal("krakowski", 1).view()
    one, other = (pw.rate_moves(view.sample(n), time_limit=0.01).to_pandas() for n in (1, 2))
    assert list(one.chance) == list(other.chance)
    assert one.chance.nunique() > 1


@pytest.mark.parametrize("name", pw.VARIANTS)
def test_equal_moves_share_a_row_and_each_has_the_one_chance(name):
    for position in positions_of(weak_game(name, 1))[:70:23]:
        ratings = pw.rate_moves(position, time_limit=0)
        assert tuple(each.move for each in ratings) == position.legal_moves()
        for move, _, chance in ratings:
            assert chance == pw.chance_of_winning(position.view().after(move)).value
        rows = [ratings.in_words(each)[0].text() for each in ratings.rows()]
        assert len(set(rows)) == len(rows) == len({position.after(m).key() for m, *_ in ratings})


def test_moves_into_spaces_are_one_row():
    position = pw.Position.build("nowomodny", piles=["KS QH"] + [""] * 17, stock="9C")
    ratings = pw.rate_moves(position, time_limit=0)
    assert len(ratings) == len(ratings.to_pandas()) == 17
    assert repr(ratings).count("into a space") == ratings.to_html().count("into a space") == 1

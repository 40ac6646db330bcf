"""Hints are fair, legal and worded, and lead somewhere."""

import random
from itertools import pairwise, product

import pytest
from hypothesis import given, settings

import platanina_widget as pw
from platanina_widget.core.narration import move_in_words
from platanina_widget.solver.autoplay import natural_moves
from platanina_widget.solver.fair import player
from platanina_widget.solver.fair.hints import find_hint
from platanina_widget.solver.fair.reasons import reason_for
from platanina_widget.solver.limits import at_once
from tests.cases import positions_of, sample_size, winning_line
from tests.engines import REAL, fake_engine, python_engine
from tests.strategies import any_game
from tools.weak_players import weak_game


def follow(position, engine=REAL, peek=False):
    """Every position on the way, until the hints end."""
    way, seen = [position], {position}
    while found := engine.run(find_hint(engine, way[-1], peek, "en"))[0]:
        way.append(way[-1].after(found.move))
        assert way[-1] not in seen
        seen.add(way[-1])
    return way


def afresh(position, **options):
    REAL._remembered_plan.cache_clear()
    return pw.hint(position, **options)


@pytest.mark.parametrize("name", pw.VARIANTS)
def test_rearranging_unknown_cards_never_changes_a_hint(name):
    game, rng = pw.Game(name, 3), random.Random(1)
    for _ in range(4):
        twins = [game.position.view().sample(rng) for _ in range(2)]
        assert game.position not in twins
        assert [afresh(twin) for twin in twins] == [afresh(game.position)] * 2
        game.play(pw.solvers.greedy(game.position).moves[:4])


@pytest.mark.parametrize("name", ["krakowski", "nowomodny"])
def test_following_hints_through_a_full_game(name):
    way = follow(pw.deal(name, 2))
    assert way[-1].cards_home > 20


@given(any_game(longest=40).filter(lambda game: game.rules.ranks <= 5))
@settings(max_examples=sample_size(40))
def test_following_hints_ends_under_any_rules(game):
    end = follow(game.position)[-1]
    assert end.is_won or pw.solve(end, time_limit=None, node_limit=20_000).verdict != "winnable"


def test_a_hint_in_an_open_game_owes_nothing_to_earlier_hints():
    way = follow(pw.deal(pw.miniature("kwadrat", ranks=7), 2))
    opened = [position for position in way[:-1] if not position.view().unknown_count]
    assert way[-1].is_won
    assert len(opened) > 20
    for position, following in reversed(list(pairwise(opened))):
        pw.hint(position, peek=True)
        assert position.after(afresh(position).move) == following


def test_a_solver_that_only_shuttles_is_overruled():
    rules = pw.Rules(pile_count=3, ranks=4)
    position = pw.Position.build(
        rules, piles=["4H 3H", "4H", "2H 3H"], foundations=[4, 4, 2, 4, 4, 4, 1, 4]
    )

    def shuttling(position, nodes):
        yield
        view = position.view()
        shuttles = [move for move in view.legal_moves() if player.is_reversible(view, move)]
        return pw.Result("winnable" if shuttles else "unknown", shuttles[:1], nodes=1)

    assert follow(position, fake_engine(solve_quickly=shuttling))[-1].is_won


def test_a_planner_that_only_shuttles_is_overruled():
    position = pw.Position.build("platanina(pile_count=2)", piles=["8H 7H", "8H"])

    def shuttling(view, effort=1, only_lasting=False):
        moves = view.legal_moves()
        return at_once(player.Plan(moves[-1:] if only_lasting else moves[:1]))

    assert position.legal_moves() == ("t1-t2", "draw")
    engine = fake_engine(plan=shuttling)
    assert engine.run(find_hint(engine, position, False, "en"))[0].move == "draw"


def test_a_shuttle_is_hinted_when_it_frees_a_card():
    rules = pw.variant("nowomodny", pile_count=2, foundation_build="same_suit")
    position = pw.Position.build(
        rules, piles=["3S 2H", "KD 3C"], foundations=[0, 0, 0, 2], stock="KC"
    )
    assert player.is_reversible(position.view(), pw.Move("t1-t2"))
    assert pw.hint(position) == ("t1-t2", "Put 2♥ on 3♣, because it frees 3♠ for a foundation.")


@pytest.mark.parametrize(
    ("piles", "waste", "line", "reason"),
    [
        (["AS 7H", "8H"], "", "t1-t2 t1-f", "Put 7♥ on 8♥, because it frees A♠ for a foundation."),
        (["5S 7H", "8H"], "4S", "t1-t2 w-t1", "Put 7♥ on 8♥, because it frees 5♠ to take 4♠."),
        (["5S 7H", "8H", "6S"], "", "t1-t2 t1-t3", "Put 7♥ on 8♥, because it frees 5♠ to move."),
        (["5S 7H", "8H"], "6H", "t1-t2 w-t2", "Put 7♥ on 8♥, because 6♥ can then follow it."),
        (["5S 7H", "8H"], "", "t1-t2 draw", "Put 7♥ on 8♥, because it uncovers 5♠."),
        (
            ["7H", "8H"],
            "",
            "t1-t2",
            "Put 7♥ on 8♥, because it empties pile 1, which is then refilled.",
        ),
        (["8H"], "7H", "w-t1", "Put 7♥ on 8♥, because it gets a card out of the waste."),
        (["5S AH"], "", "t1-f", "Put A♥ on a foundation, because nothing can be built on an ace."),
        (["5S AH"], "", "draw", "Draw."),
        (["5S"], "", "draw", "Draw, because there is no other move."),
    ],
)
def test_the_reason_says_what_the_move_is_for(piles, waste, line, reason):
    position = pw.Position.build(pw.Rules(pile_count=len(piles)), piles=piles, waste=waste)
    assert reason_for(position, [*map(pw.Move, line.split())]).text("en") == reason


def test_a_reason_names_no_hidden_card():
    position = pw.Position.build("krakowski(pile_count=2)", piles=["AS 7H", "8H"])
    reason = reason_for(position, [pw.Move("t1-t2")])
    assert reason.text("en") == "Put 7♥ on 8♥, because it turns up a hidden card."
    assert reason.text("pl") == "Połóż 7♥ na 8♥, bo odsłoni się zakryta karta."


def test_peeking_hints_win_a_winnable_deal():
    start = pw.deal(pw.miniature("kwadrat", ranks=6), 1)
    assert pw.hint(start, peek=True).reason.endswith("The solver saw every card.")
    assert follow(start, peek=True)[-1].is_won


def test_a_peek_at_a_lost_deal_says_so():
    rules = pw.miniature("platanina")
    lost = pw.deal(rules, pw.find_seed(unwinnable_in=rules, progress=False))
    found = pw.hint(lost, peek=True)
    assert "no move wins" in found.reason
    assert found.move == pw.hint(lost).move


def test_a_won_game_has_no_hint():
    seed, moves = winning_line("kwadrat")
    game = pw.Game("kwadrat", seed)
    game.play(moves[:-1])
    assert pw.hint(game.position).reason.endswith("from here you can win in 1 move.")
    game.play(moves[-1])
    assert pw.hint(game.position) is None
    assert pw.hint(game.position, peek=True) is None


def test_hints_work_in_plain_python():
    start, engine = pw.deal("platanina", 77), python_engine()
    assert follow(start, engine)[-1].cards_home > 0
    assert "Numba is not available" in engine.run(player.play_fairly(engine, start, 1)).reason


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pw.hint(pw.Game()), "position must be of type Position"),
        (lambda: pw.hint(pw.deal("platanina"), peek="yes"), "peek must be of type bool"),
        (lambda: pw.hint(pw.deal("platanina"), lang="de"), "Unknown language"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(pw.PlataninaError, match=cause):
        call()


def test_twins_are_told_apart_by_their_places():
    position = pw.Position.build("platanina(pile_count=3)", piles=["JD TD", "JD", "QD"])
    reason = reason_for(position, [pw.Move("t1-t2"), pw.Move("t1-t3")])
    assert reason.text("en") == "Put 10♦ on J♦ (pile 2), because it frees J♦ (pile 1) to move."


@pytest.mark.parametrize(
    ("chances", "ending"),
    [
        ((), ", and probably do worse"),
        ((0.4, 0.3), ", and leave a chance of about 30% instead of about 40%"),
        ((0.4, 0.0), ", and lose the game"),
        ((0.402, 0.4), ", and probably do worse"),
    ],
)
def test_a_declined_move_is_named_with_what_it_would_cost(chances, ending):
    position = pw.Position.build("platanina(pile_count=2)", piles=["2S 7H", "8H"])
    reason = reason_for(position, [pw.Move("draw")], pw.Move("t1-t2"), chances).text("en")
    harm = "cover 8♥, which a later card may need"
    assert reason == f"Draw, because playing 7♥ on 8♥ would {harm}{ending}."


@pytest.mark.parametrize(
    ("pile", "hearts", "named"),
    [
        ("9S 2H", [1, 0], "the other 2♥"),
        ("9S 3H", [2, 0], "2♥ and the other 3♥"),
        ("9S 3H", [2, 2], "the other 3♥"),
        ("9S 3H", [2, 3], None),
    ],
)
def test_a_card_is_kept_from_home_only_for_cards_that_could_lose_by_it(pile, hearts, named):
    foundations = [0, 0, hearts[0], 0, 0, 0, hearts[1], 0]
    position = pw.Position.build("platanina(pile_count=1)", piles=[pile], foundations=foundations)
    reason = reason_for(position, [pw.Move("draw")], pw.Move("t1-f")).text("en")
    harm = f"take away a place for {named}, and " if named else ""
    assert reason.endswith(f"to a foundation would {harm}probably do worse.")


def test_a_natural_move_is_declined_only_if_a_longer_trial_finds_it_worse():
    """All games together, since some decline too few moves for a share to mean anything."""
    gaps, games = [], [rules for rules in pw.VARIANTS.values() if rules.has_waste]
    for rules, seed in product(games, range(1, sample_size(4) + 1)):
        for position in positions_of(weak_game(rules, seed))[:100:7]:
            view = position.view()
            if view.unknown_count > 1 and (natural := natural_moves(view)):
                found = pw.hint(view)
                if found.move == "draw" and "prove the game lost" not in found.reason:
                    assert move_in_words(view, natural[0]).text() in found.reason
                    gaps += [REAL.run(REAL.compare(view, found.move, m, 64)).size for m in natural]
    assert gaps
    assert sum(gap <= 0 for gap in gaps) <= len(gaps) // 5


def test_a_card_goes_home_at_once_where_the_game_is_as_good_as_won():
    for seed in range(1, 4):
        position = pw.deal("cierpliwosc", seed)
        for move in pw.fair_player(position).moves[:120]:
            if move == "draw" and position.view().unknown_count > 1:
                chance = pw.chance_of_winning(position).value
                assert chance < 0.999 or not {m.target for m in position.legal_moves()} & {"f", "k"}
            position = position.after(move)

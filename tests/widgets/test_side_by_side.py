import random

import pytest

import platanina_widget as pw
from platanina_widget.core.deck import ordered_deck
from tests.widgets.front_end import ask, finish_searches
from tools.weak_players import weak_game

ALL_DRAWS = ["draw"] * 68


def steps(both):
    return [table.game.step for table in both.tables]


def words(both):
    """All the text around the tables."""
    return str([both.children[0].content, *(table._state["caption"] for table in both.tables)])


def press(both, action):
    both.children[0]._handle_custom_msg({"action": action}, [])


@pytest.fixture
def passes():
    return pw.SideBySide("platanina", "kwadrat", seed=7)


@pytest.fixture
def parted(passes):
    passes.play(ALL_DRAWS, "recycle")
    return passes


def test_one_deck_lies_on_every_table():
    four = pw.SideBySide("platanina", "czworobok", "nowomodny", "jaskinia")
    assert [table.game.start for table in four.tables] == [
        pw.deal(table.game.rules, four.seed) for table in four.tables
    ]
    four.new_deal(5)
    assert [table.game.seed for table in four.tables] == [5] * 4


def test_moves_undos_and_jumps_on_any_table_are_followed(passes):
    one, other = passes.tables
    one.play("draw draw draw")
    other.play("draw")
    assert steps(passes) == [4, 4]
    one.undo()
    assert steps(passes) == [3, 3]
    other.step = 1
    assert (steps(passes), one.n_steps) == ([1, 1], 4)
    one.redo()
    assert one.position.stacks == other.position.stacks
    assert passes.divergence is None
    assert "So far no rule has parted the tables." in words(passes)


def test_a_refusal_parts_them_and_names_the_rule(passes):
    passes.tables[1].play(ALL_DRAWS, "recycle draw draw")
    found = passes.divergence
    assert (found.step, found.move, found.fields) == (68, "recycle", ("passes",))
    assert (found.refused, steps(passes)) == ((True, False), [68, 71])
    assert "The tables part at move 69 (turning the waste over). The rule: Passes." in words(passes)
    assert "Plątanina: Refused. No pass is left" in str(found)


def test_other_cards_part_them_too():
    both = pw.SideBySide("platanina", "czworobok", seed=1)
    both.tables[0].play("draw")
    assert (both.divergence.fields, both.divergence.refused) == (("pile_size",), (False, False))
    drawn = [table.position.waste[-1].text() for table in both.tables]
    assert both.divergence.accounts() == [f"{card} is drawn." for card in drawn]


def test_of_several_differences_only_the_cause_is_blamed():
    three = pw.SideBySide("platanina", "krakowski", "jaskinia", seed=1)
    three.tables[0].animate(pw.solvers.greedy)
    assert three.divergence.fields == ("refill_size",)
    no_waste = pw.SideBySide("kwadrat", "barykada", seed=1)
    no_waste.play("draw")
    assert no_waste.divergence.fields == ("has_waste",)


def test_after_parting_each_table_is_played_alone(parted):
    parted.tables[1].play("draw")
    parted.tables[0].goto(10)
    assert steps(parted) == [10, 70]
    assert parted.divergence.step == 68


def test_taking_the_parting_move_back_joins_them(parted):
    parted.tables[1].undo()
    assert parted.divergence is None
    parted.tables[1].undo()
    assert steps(parted) == [67, 67]
    parted.tables[1].goto(69)
    assert (parted.divergence.step, steps(parted)) == (68, [68, 69])


def test_rejoining_restores_the_common_line(parted):
    parted.tables[0].restart()
    parted.rejoin()
    assert (parted.divergence, steps(parted)) == (None, [68, 68])
    assert "Try it on any table: turning the waste over." in words(parted)


def test_a_restarted_table_catches_up_when_the_other_comes_back(parted):
    parted.tables[0].restart()
    parted.tables[1].goto(20)
    assert (parted.divergence, steps(parted)) == (None, [20, 20])


def test_a_line_that_no_table_can_play_changes_nothing(passes):
    with pytest.raises(pw.IllegalMoveError, match="Move 70"):
        passes.play(ALL_DRAWS, "recycle recycle")
    assert (steps(passes), passes.divergence) == ([0, 0], None)


def test_the_divergence_can_be_observed(passes):
    seen = []
    passes.observe(lambda change: seen.append(change.new and change.new.move), "divergence")
    passes.example("passes")
    passes.rejoin()
    assert seen == ["recycle", None]


def test_an_example_leaves_the_deal_to_come_back_to():
    both = pw.SideBySide("platanina", "jaskinia", seed=3)
    both.play("draw draw")
    assert both.example("refill_size") is both.divergence
    assert [len(table.position.piles[0]) for table in both.tables] == [1, 3]
    assert both.example("layout") is None
    assert "form an arch" in words(both)
    both.resume()
    both.tables[1].play("draw")
    assert steps(both) == [3, 3]


def test_the_parting_move_is_lit_up_until_a_table_moves_on():
    both = pw.SideBySide("platanina", "nowomodny", seed=1)
    both.example("tableau_build")
    both.tables[0].play("draw")
    notices = [table.get_state()["_state"]["notice"] for table in both.tables]
    assert notices[0] is None
    assert notices[1]["marks"] == [(10, None, "pointed", None), (11, None, "pointed", None)]


def test_a_new_deal_can_be_taken_back(parted):
    parted.new_deal(8)
    assert "Back to deal 7" in words(parted)
    press(parted, "go_back")
    assert (parted.seed, steps(parted), parted.divergence.step) == (7, [68, 69], 68)
    assert "Back to deal" not in words(parted)


def test_an_account_names_no_hidden_card():
    both = pw.SideBySide("krakowski", "krakowski(refill_size=3)", seed=3)
    assert "with a hidden card, a hidden card and " in both.example("refill_size").accounts()[1]


def test_a_table_that_is_dealt_another_game_is_noticed(passes):
    passes.tables[0].new_deal("barykada")
    assert "no longer follow each other" in words(passes)
    with pytest.raises(pw.PlataninaError, match="another game"):
        passes.play("draw")
    passes.resume()
    passes.play("draw")
    assert steps(passes) == [1, 1]


def test_polish():
    both = pw.SideBySide("platanina", "cierpliwosc", seed=1, lang="pl")
    both.example("king_foundations")
    assert "K♥ trafia na podstawową królewską." in words(both)
    assert {table.lang for table in both.tables} == {"pl"}


def test_one_language_serves_them_all(passes):
    ask(passes.tables[1], "option", name="lang", value="pl")
    assert (passes.lang, passes.tables[0].lang) == ("pl", "pl")
    assert "Na każdym stole" in words(passes)
    passes.lang = "en"
    assert (passes.tables[1].lang, "lies on every table" in words(passes)) == ("en", True)


def test_a_move_that_one_table_refuses_is_tried_on_the_others(passes):
    passes.play(ALL_DRAWS)
    ask(passes.tables[0], "play", move="t1-t1")
    assert (passes.divergence, passes.tables[0]._state["notice"]["tone"]) == (None, "refusal")
    ask(passes.tables[0], "play", move="recycle")
    assert (passes.divergence.refused, steps(passes)) == ((True, False), [68, 69])
    ask(passes.tables[0], "play", move="draw")
    assert steps(passes) == [68, 69]


@pytest.mark.parametrize(
    ("other", "field", "where"),
    [
        ("nowomodny", "pile_count", "in Nowomodny"),
        ("nowomodny", "has_waste", "in Plątanina"),
        ("cierpliwosc", "king_foundations", "in Cierpliwość"),
        ("jaskinia", "deals", "in Jaskinia Salomona"),
        ("jaskinia", "refill_size", "on any table"),
    ],
)
def test_the_invitation_names_the_tables_that_have_the_place(other, field, where):
    both = pw.SideBySide("platanina", other, seed=1)
    both.example(field)
    both.rejoin()
    assert f"Try it {where}: " in words(both)


def test_a_rule_that_depends_on_another_says_so():
    both = pw.SideBySide("kwadrat", "nowomodny", seed=1)
    both.example("passes")
    assert "That rule depends on another" in words(both)
    assert "With no waste to turn over, there can be no second pass." in words(both)


def test_a_caption_gives_no_refill_to_a_game_without_one():
    three = pw.SideBySide("platanina", "jaskinia", "nowomodny", seed=1)
    three.example("refill_size")
    rules = [table._state["caption"]["rule"] for table in three.tables]
    assert ["refills of" in rule.lower() for rule in rules] == [True, True, False]


def test_a_button_that_is_pressed_twice_acts_once(parted):
    press(parted, "rejoin")
    press(parted, "rejoin")
    assert steps(parted) == [68, 68]
    press(parted, "play_move")
    press(parted, "play_move")
    assert steps(parted) == [68, 69]


def test_no_table_can_be_taken_back_to_another_game(passes):
    passes.play("draw")
    passes.example("passes")
    passes.new_deal(8)
    assert not any(table._state["canTakeBack"] for table in passes.tables)
    passes.play("draw draw")
    passes.tables[0].restart()
    ask(passes.tables[0], "take_back")
    assert (steps(passes), passes.divergence) == ([2, 2], None)


def test_the_controls_are_shared_and_the_pace_is_kept_until_they_part(passes):
    passes.tables[0].animate(["draw"] * 68)
    states = [table._state for table in passes.tables]
    assert {(s["sharesControls"], s["pace"], s["watchFrom"]) for s in states} == {
        (True, "watch", 0)
    }
    passes.play("recycle")
    assert not any(table._state["sharesControls"] for table in passes.tables)


def test_tables_with_the_same_piles_have_the_same_layouts():
    def places(table):
        tiles = table._setup["scene"]["tiles"]
        return [(each["height"], [slot[:2] for slot in each["slots"]]) for each in tiles]

    three = pw.SideBySide("platanina", "krakowski", "jaskinia", seed=1)
    one, squared, cave = three.tables
    assert places(one) == places(squared) == places(cave) != []
    three.example("layout")
    assert places(one) == places(squared) != places(cave)


def test_closing_closes_the_tables(passes):
    passes.close()
    assert [table.comm for table in passes.tables] == [None, None]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pw.SideBySide("platanina"), "takes 2 to 4 games, not 1"),
        (lambda: pw.SideBySide(*pw.VARIANTS), "takes 2 to 4 games, not 8"),
        (lambda: pw.SideBySide("kwadrat", pw.miniature("kwadrat")), "cannot share a deck"),
        (lambda: pw.SideBySide("kwadrat", "platanina", seed=-1), "seed must be"),
        (lambda: pw.SideBySide("kwadrat", "platanina").example("pases"), "Did you mean passes"),
        (lambda: pw.SideBySide("kwadrat", "kwadrat").example("passes"), "have the same rules"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(pw.PlataninaError, match=cause):
        call()


@pytest.mark.parametrize("other", ["kwadrat", "cierpliwosc", "jaskinia"])
def test_whatever_is_done_the_tables_agree_unless_they_have_parted(other):
    rng = random.Random(1)
    three = pw.SideBySide(
        [pw.miniature(name, 3) for name in ("platanina", "krakowski", other)], seed=1
    )
    states = set()
    for _ in range(150):
        table = rng.choice(three.tables)
        if rng.random() < 0.85 and (legal := table.position.legal_moves()):
            table.play(rng.choice([*legal, legal[-1]]))
        else:
            rng.choice([table.undo, table.redo, table.restart, table.take_back, three.rejoin])()
        lines = {each.game.moves[: each.game.step] for each in three.tables}
        assert three.divergence or len(lines) == 1
        states.add(three.divergence is None)
    assert states == {True, False}


def test_solve_keeps_the_tables_together_until_the_browser_reaches_the_parting_move():
    both = pw.SideBySide("platanina", "jaskinia", seed=7)
    leader, follower = both.tables
    ask(leader, "solve")
    finish_searches(leader)
    parting = leader.step
    assert (both.divergence, follower.step) == (None, parting)
    assert leader.n_steps > parting
    assert all(each._state["sharesControls"] for each in both.tables)

    ask(leader, "goto", step=2, watch=False)  # A pause.
    ask(leader, "arrived")
    assert (both.divergence, leader.step, follower.step) == (None, 2, 2)
    ask(leader, "goto", step=leader.n_steps, watch=True)
    assert [(each.step, each._state["watchFrom"]) for each in both.tables] == [(parting, 2)] * 2
    ask(follower, "arrived")
    assert both.divergence is None
    ask(leader, "arrived")
    assert (both.divergence.step, leader.step, follower.step) == (parting, *[parting + 1] * 2)

    press(both, "rejoin")
    ask(leader, "goto", step=leader.n_steps, watch=True)
    assert both.divergence.step == parting == leader.step - 1


def test_readings_of_one_game_are_titled_by_what_differs():
    both = pw.SideBySide("cierpliwosc", "cierpliwosc(kings_in_suit=True)", seed=1)
    titles = [each._state["title"] for each in both.tables]
    assert len(set(titles)) == 2
    assert not any("Cierpliwość" in each for each in titles)
    assert "K♥ takes only Q♥" in both.example("kings_in_suit").text()


def test_a_deck_of_ones_own_lies_on_every_table_and_can_be_returned_to():
    deck = random.Random(1).sample(ordered_deck(13), 104)
    both = pw.SideBySide("platanina", "czworobok", deck=iter(deck))
    starts = [pw.deal(name, deck=deck) for name in ("platanina", "czworobok")]
    assert (both.seed, [table.position for table in both.tables]) == (None, starts)
    both.new_deal(5)
    both._panel._receive(None, {"action": "go_back"}, [])
    assert (both.seed, [table.position for table in both.tables]) == (None, starts)


@pytest.mark.parametrize("seed", range(24))
def test_a_position_is_laid_out_card_for_card_or_refused_by_name(seed):
    rng = random.Random(seed)
    own, other = rng.sample(list(pw.VARIANTS.values()), 2)
    position = weak_game(own, seed).position_at(10)
    try:
        both = pw.SideBySide(own, other, position=position)
    except pw.PlataninaError as error:
        assert str(error).startswith(f"{other.title} cannot hold this position: ")  # noqa: PT017
        return
    first, second = (table.position for table in both.tables)
    assert first == position
    assert [*filter(None, second.stacks)] == [*filter(None, position.stacks)]
    assert pw.Position.parse(str(second)) == second


def test_a_position_at_the_end_of_the_stock_shows_the_second_pass():
    game = pw.Game("platanina", 1)
    game.play(["draw"] * 68)
    both = pw.SideBySide("platanina", "kwadrat", position=game.position)
    both.play("recycle")
    assert both.divergence.fields == ("passes",)
    with pytest.raises(pw.PlataninaError, match=r"Nowomodny cannot hold.*waste"):
        pw.SideBySide("platanina", "nowomodny", position=game.position)
    with pytest.raises(pw.PlataninaError, match="only one of seed, deck and position"):
        pw.SideBySide("platanina", "kwadrat", seed=1, position=game.position)

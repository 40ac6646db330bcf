"""The widget as the browser uses it."""

import base64

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import platanina_widget as pw
from platanina_widget.core import savefile
from platanina_widget.solver.autoplay import foundation_move
from platanina_widget.widgets.table.messages import hint_notice
from tests.cases import sample_size, winning_line
from tests.strategies import any_game
from tests.widgets.front_end import ask, line_sent, notice, stamped


@pytest.fixture
def widget():
    table = pw.Solitaire("platanina", 1)
    table.play("t4-f t3-t5")
    return table


def test_a_gesture_is_played_once(widget):
    request = stamped(widget, "play", move="draw")
    widget.set_state({"_request": request})
    widget.set_state({"_request": request})
    assert widget.game.moves[2:] == ("draw",)
    assert (widget._state["answer"]["id"], widget._state["answer"]["stale"]) == (
        request["id"],
        False,
    )


def test_a_refusal_is_shown_in_the_tables_language(widget):
    widget.lang = "pl"
    ask(widget, "play", move="t9-t1")
    assert notice(widget).startswith("Nie można położyć D♦ na 5♠")
    assert widget.step == 2


def test_a_gesture_on_a_game_that_moved_on_is_dropped(widget):
    request = stamped(widget, "play", move="draw")
    widget.undo()
    widget.redo()
    widget.set_state({"_request": request})
    assert (widget._state["answer"]["stale"], widget.n_steps) == (True, 2)


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(3)
    | st.floats()
    | st.text(max_size=5).map("?{}".format),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, min_size=1)
    ),
    max_leaves=3,
)
ENTRIES = {
    "play": "move",
    "goto": "step",
    "deal": "seed",
    "rules": "changes",
    "option": "name",
    "open": "content",
    "find": "card",
    "continue": "name",
    "unheard_of": "move",
}


@given(st.sampled_from(list(ENTRIES)), JUNK)
def test_a_malformed_request_changes_nothing(kind, junk):
    assume((kind, junk) != ("deal", None))  # That asks for a random deal.
    table = pw.Solitaire(pw.miniature("platanina"), 1)
    table.play("draw")
    before = table.game.record()
    ask(table, kind, **{ENTRIES[kind]: junk, "watch": False, "value": True})
    assert "went wrong" not in (notice(table) or "")
    table._handle_custom_msg(junk, [])
    table._handle_custom_msg({"request": junk, "held": junk}, [])
    for name in ("_request", "_state", "_line", "step", "status", "n_steps", "_esm"):
        table.set_state({name: junk})
    assert table.game.record() == before
    assert (table.step, table.n_steps, table.status, line_sent(table)) == (
        1,
        1,
        "playing",
        ("draw",),
    )
    table.close()


def test_a_linked_front_end_control_sets_the_step(widget):
    widget.set_state({"step": 1})
    assert widget.game.step == 1


def test_an_unexpected_error_is_shown_on_the_table(widget, monkeypatch):
    monkeypatch.setattr(pw.Game, "play", lambda *_: 1 / 0)
    ask(widget, "play", move="draw")
    assert "ZeroDivisionError" in notice(widget)


def test_the_picker_keeps_the_deck_and_a_deal_number_keeps_all_its_digits(widget):
    ask(widget, "deal", game="barykada", sameSeed=True)
    assert widget.position == pw.deal("barykada", 1)
    ask(widget, "deal", seed=" #18 446 744 073 709 551 615")
    assert (widget.game.rules.name, widget._setup["seed"]) == ("barykada", str(2**64 - 1))
    ask(widget, "deal", seed="12a")
    assert "'12a' is not a deal number" in notice(widget)


@pytest.mark.parametrize(
    ("kind", "entries"),
    [
        ("deal", {}),
        ("restart", {}),
        ("deal", {"game": "kwadrat"}),
        ("rules", {"changes": {"passes": 3}}),
    ],
)
def test_a_misclick_can_be_taken_back(widget, kind, entries):
    widget.undo()
    game, before = widget.game, widget.game.record()
    ask(widget, kind, **entries)
    assert (widget.n_steps, widget._state["notice"]["offersTakeBack"]) == (0, True)
    ask(widget, "take_back")
    assert widget.game is game
    assert (game.record(), widget.step, line_sent(widget)) == (before, 1, before.moves)


def test_deals_that_were_only_looked_at_do_not_bury_a_game(widget):
    played = widget.game
    for seed in range(30):
        widget.new_deal(seed=seed)
    widget.take_back()
    assert (widget.seed, widget._state["notice"]["offersTakeBack"]) == (28, True)
    widget.take_back()
    assert widget.game is played


@pytest.mark.parametrize(("undone", "offered"), [(4, False), (5, True)])
def test_a_move_that_replaces_many_can_be_taken_back(widget, undone, offered):
    widget.play(["draw"] * undone)
    widget.goto(2)
    ask(widget, "play", move="t3-f")
    assert (widget.n_steps, widget._state["canTakeBack"]) == (3, offered)
    ask(widget, "take_back")
    assert widget.n_steps == (2 + undone if offered else 3)


def test_a_game_with_no_seed_keeps_its_deck_under_other_rules():
    table = pw.Solitaire(pw.deal("platanina", 1))
    ask(table, "deal", game="nowomodny", sameSeed=True)
    assert table.position == pw.deal("nowomodny", 1)
    midway = pw.Solitaire(pw.deal("platanina", 1).after("draw"))
    ask(midway, "rules", changes={"passes": 2})
    assert "These are other cards" in notice(midway)


def test_an_observer_that_raises_is_shown_on_the_table(widget):
    widget.observe(lambda _: 1 / 0, "position")
    ask(widget, "play", move="draw")
    assert (widget.step, widget._state["step"]) == (3, 3)
    assert "ZeroDivisionError" in notice(widget)


def test_taking_back_keeps_the_game_that_it_leaves(widget):
    widget.new_deal("kwadrat", 5)
    widget.play("draw")
    widget.take_back()
    widget.take_back()
    assert (widget.game.seed, widget.game.moves) == (5, ("draw",))


def test_the_rules_panel_marks_differences_and_switches_readings():
    table = pw.Solitaire("nowomodny", 4)
    panel = table._setup["rules"]
    marked = [text for part in panel["sections"] for text, differs in part["sentences"] if differs]
    assert len(marked) == 5
    assert "The deal is 18 piles of 3 cards." in marked
    ask(table, "rules", changes=panel["clauses"][0]["readings"][1]["changes"])
    assert table.position == pw.deal("nowomodny(spaces=stock_first)", 4)
    assert table._setup["games"][-1] == [("", "Nowomodny (spaces refilled from the stock)")]
    ask(table, "rules", changes={"passes": 2})
    assert "“2 passes” needs a waste" in notice(table)


def test_a_compact_table_keeps_its_game():
    table = pw.Solitaire("platanina", 1, compact=True)
    assert ask(table, "deal")["stale"]
    assert table.game.seed == 1


def test_a_download_opens_again(widget):
    name, content = ask(widget, "save")["file"]
    assert name == "platanina-1.json"
    other = pw.Solitaire("barykada", 9)
    ask(other, "open", content=base64.b64encode(content.encode("utf-16")).decode())
    assert other.game.record() == widget.game.record() == savefile.decode(content.encode())
    ask(other, "open", content=base64.b64encode(content[:99].encode()).decode())
    assert "cut off" in notice(other)
    assert other.game.record() == widget.game.record()
    widget.undo()
    assert widget._state["answer"]["file"] is None


def test_find_tells_only_what_the_player_knows(widget):
    ask(widget, "find", card="KD")
    assert notice(widget) == "K♦: pile 1, under 1 card; the other has not been seen yet."
    assert widget._state["notice"]["marks"] == [(10, 1, "pointed", "KD")]
    widget.peek = True
    ask(widget, "find", card="KD")
    assert notice(widget) == "K♦: stock, under 61 cards; pile 1, under 1 card."


def test_finish_is_offered_only_when_it_wins():
    seed, line = winning_line("platanina")
    table = pw.Solitaire("platanina", seed)
    table.play(line[:100])
    assert not table._state["canFinish"]
    table.play(line[100:-10])
    assert table._state["canFinish"]
    ask(table, "finish")
    assert table.status == "won"


def test_finish_does_not_give_away_an_unknown_card():
    rules = pw.Rules(ranks=3, pile_count=1)
    start = pw.Position.build(rules, piles=["3C"], foundations=[2, 2, 2, 3, 3, 3, 3, 3])
    assert not pw.Solitaire(start)._state["canFinish"]


def test_auto_play_follows_gestures_only(widget):
    ask(widget, "option", name="auto_play", value=True)
    assert widget.auto_play
    widget.play("draw")
    assert widget.step == 3
    ask(widget, "play", move="draw")
    assert widget.game.moves[4] == "t3-f"
    assert widget._state["automatic"] == list(range(4, widget.step))
    ask(widget, "goto", step=4, watch=False)
    widget.play("draw")
    assert widget._state["automatic"] == []


@given(any_game(), st.booleans())
@settings(max_examples=sample_size(15))
def test_all_home_sends_every_card_that_can_go_as_one_step_of_undo(game, auto_play):
    starts = (it for it in reversed(game.positions) if foundation_move(it.view()))
    start = next(starts, game.position)
    table = pw.Solitaire(start, autosave=False, auto_play=auto_play)
    ask(table, "all_home")
    assert all(move.target in ("f", "k") for move in table.moves)
    assert not any(move.target in ("f", "k") for move in table.position.legal_moves())
    assert table._state["automatic"] == list(range(1, table.step))
    table.close()


@pytest.mark.parametrize("piles", [["9C 2H", "3H 2H"], ["3H 2H", "9C 2H"]])
def test_all_home_sends_the_twin_that_frees_another_card(piles):
    start = pw.Position.build(pw.Rules(pile_count=2), piles=piles, foundations=[0, 0, 1])
    table = pw.Solitaire(start, autosave=False)
    ask(table, "all_home")
    assert table.position.foundations[2][:3] == ("AH", "2H", "3H")
    table.close()


def test_all_home_chooses_between_twins_without_peeking():
    rules, first_moves = pw.variant("krakowski", pile_count=2), set()
    for piles in [["9C 2H", "3H 2H"], ["3H 2H", "9C 2H"]]:
        start = pw.Position.build(rules, piles=piles, foundations=[0, 0, 1])
        table = pw.Solitaire(start, autosave=False)
        ask(table, "all_home")
        first_moves.add(table.moves[0])
        table.close()
    assert len(first_moves) == 1


def test_an_exported_page_keeps_a_name_as_text(tmp_path):
    table = pw.Solitaire(pw.Rules(name="</script><img src=x>"), 1)
    table.to_html(tmp_path / "game.html")
    page = (tmp_path / "game.html").read_text(encoding="utf-8")
    assert "<img" not in page
    assert page.count("</script>") == 2
    assert ask(table, "export")["file"] == ("script-img-src-x-1.html", page)


def test_the_button_goes_back_to_the_last_game_that_was_played(widget):
    played = widget.game
    for name in ("kwadrat", "barykada", "nowomodny"):
        ask(widget, "deal", game=name, sameSeed=True)
    assert widget._state["notice"]["offersTakeBack"]
    ask(widget, "take_back")
    assert widget.game is played


def test_a_covered_card_cannot_be_lifted(widget):
    ask(widget, "lift_covered")
    assert notice(widget).startswith("Cards move one at a time")


def test_a_hint_to_redeal_points_at_the_button_and_not_the_stock():
    position = pw.deal("jaskinia", 1)
    pointed = hint_notice(position, pw.Hint(pw.Move("redeal"), "Redeal."), None)
    assert (pointed.points_at_redeal, pointed.marks) == (True, ())
    both = pw.SideBySide("platanina", "jaskinia", seed=1)
    both.example("deals")
    both.rejoin()
    shown = both.tables[1]._state["notice"]
    assert (shown["pointsAtRedeal"], shown["marks"]) == (True, [])


def test_a_line_is_copied_from_one_table_and_pasted_into_another():
    one, other = pw.Solitaire("kwadrat", 3), pw.Solitaire("barykada", 1)
    one.play("draw draw")
    ask(one, "share")
    ask(other, "play", move=str(other.position.legal_moves()[0]))
    before = other.game.record()
    ask(other, "paste", text=one._state["shared"][:-10])
    assert (other.game.record(), "cut short" in notice(other)) == (before, True)
    ask(other, "paste", text=one._state["shared"])
    assert other.game.record() == one.game.record()
    other.take_back()
    assert other.game.record() == before


def test_a_puzzle_travels_with_its_text_and_without_the_moves_tried():
    shipped = pw.puzzles("platanina")[6]
    for puzzle in (shipped, pw.Puzzle(shipped.position, "<i>Mine</i>")):
        one, other = pw.Solitaire(puzzle), pw.Solitaire()
        one.play(one.position.legal_moves()[0])
        ask(one, "share")
        ask(other, "paste", text=one._state["shared"])
        assert (other.puzzle, other.n_steps) == (puzzle, 0)

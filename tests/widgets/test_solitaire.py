"""The widget as cells use it."""

import itertools
import json
import subprocess
import sys

import ipywidgets
import pytest
import traitlets
from hypothesis import given, settings
from hypothesis import strategies as st

import platanina_widget as pw
from platanina_widget.widgets.table.sync import Sync
from tests.cases import sample_size, shown_svg, winning_line
from tests.widgets.front_end import line_sent, notice


def test_the_widget_and_its_game_are_one():
    game = pw.Game("platanina", 1)
    one, other = pw.Solitaire(game), pw.Solitaire(game)
    game.play("t4-f")
    one.play("draw", "draw")
    other.undo()
    for widget in (one, other):
        assert (widget.step, widget.n_steps, widget.position) == (2, 3, game.position)
        assert line_sent(widget) == game.moves


def test_a_position_starts_a_game_with_no_seed():
    position = pw.deal("kwadrat", 1).after("draw")
    widget = pw.Solitaire(position)
    assert (widget.position, widget.game.seed, widget._setup["seed"]) == (position, None, None)


@pytest.mark.parametrize(
    ("arguments", "keywords", "message"),
    [
        (["platanna"], {}, "Did you mean platanina"),
        ([pw.Game("platanina", 1), 2], {}, "takes no seed"),
        ([], {"lang": "de"}, "Unknown language"),
        ([], {"speed": 0}, "speed must be a number from"),
        ([], {"peek": "yes"}, "peek must be of type bool"),
        ([], {"sede": 7}, "no argument sede. Did you mean seed"),
        ([], {"passes": 3}, r"pw.variant\(game, passes="),
    ],
)
def test_bad_arguments(arguments, keywords, message):
    with pytest.raises(pw.PlataninaError, match=message):
        pw.Solitaire(*arguments, **keywords)


def test_observers_see_all_traits_in_step():
    widget, seen = pw.Solitaire("platanina", 1), []
    widget.observe(
        lambda change: seen.append((change.new, widget.step, widget.n_steps)), "position"
    )
    widget.play("draw draw")
    widget.step = 1
    assert seen == [(widget.game.position_at(2), 2, 2), (widget.game.position_at(1), 1, 2)]


def test_an_observer_may_play_on():
    widget = pw.Solitaire("platanina", 1)
    widget.observe(lambda _: widget.step < 5 and widget.play("draw"), "position")
    widget.play("t4-f")
    assert (widget.step, widget.game.step, len(line_sent(widget))) == (5, 5, 5)


def test_step_links_to_a_slider(tmp_path):
    widget, slider = pw.Solitaire("platanina", 1), ipywidgets.IntSlider()
    ipywidgets.dlink((widget, "n_steps"), (slider, "max"))
    ipywidgets.link((widget, "step"), (slider, "value"))
    widget.play(["draw"] * 9)
    slider.value = 2
    assert widget.game.step == 2
    widget.save(tmp_path / "short.json")
    widget.play(["draw"] * 20)
    assert slider.value == 22
    widget.load(tmp_path / "short.json")
    assert (widget.game.step, slider.value, slider.max) == (2, 2, 9)


def test_the_mirrors_of_the_game_cannot_be_set():
    widget = pw.Solitaire("platanina", 1)
    with pytest.raises(pw.PlataninaError, match="step must be a whole number from 0 to 0"):
        widget.step = 3
    with pytest.raises(traitlets.TraitError, match="read-only"):
        widget.status = "won"
    with pytest.raises(AttributeError):
        widget.seed = 5
    with pytest.raises(pw.PlataninaError, match=r"Pass its \.position instead"):
        pw.solve(widget)


@pytest.mark.parametrize("name", pw.VARIANTS)
def test_every_game_can_be_won_from_a_cell(name):
    seed, line = winning_line(name)
    widget = pw.Solitaire(name, seed)
    result = widget.animate(line)
    assert (result.verdict, widget.status, widget.position.is_won) == ("winnable", "won", True)
    assert (widget._state["pace"], widget._state["watchFrom"]) == ("watch", 0)


def two_draws(position):
    yield from [position.legal_moves()[-1]] * 2


@pytest.mark.parametrize(
    "source",
    [
        "draw draw",
        two_draws,
        pw.Result("unknown", "draw draw"),
        lambda _: pw.Result("unknown", ["draw"] * 2),
    ],
)
def test_animate_takes_moves_results_and_solvers(source):
    widget = pw.Solitaire("platanina", 1)
    widget.play("t4-f")
    assert widget.animate(source).verdict == "unknown"
    assert (widget.game.moves, widget._state["watchFrom"]) == (("t4-f", "draw", "draw"), 1)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (["draw", "t1-t2"], r"Move 2 \(t1-t2\): 5♠ cannot go on 3♠: piles build down"),
        (["t1-t2"], r"Move 1 \(t1-t2\)"),
        (lambda _: itertools.repeat("draw"), "longer than the limit"),
        (pw.Result("winnable", "draw"), "says winnable, but its line ends with 104 cards"),
        (42, "Expected a list of moves"),
        (None, "Expected a list of moves"),
    ],
)
def test_a_bad_line_is_refused_whole(source, message):
    widget = pw.Solitaire("platanina", 1)
    with pytest.raises(pw.PlataninaError, match=message):
        widget.animate(source)
    assert widget.game.revision == 0


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ([], "a win may yet exist"),
        (lambda _: None, "a win may yet exist"),
        (pw.Result("unwinnable"), "cannot be won"),
        (pw.Result("unknown", reason="Out of tea."), "Out of tea."),
    ],
)
def test_a_result_with_no_moves_leaves_the_game_alone_and_says_why(source, reason):
    widget = pw.Solitaire("platanina", 1)
    widget.play("draw draw")
    widget.undo()
    assert reason in widget.animate(source).reason
    assert reason in notice(widget)
    assert (widget.step, widget.n_steps) == (1, 2)


def test_a_line_is_not_played_on_a_game_that_moved_on():
    widget = pw.Solitaire("platanina", 1)
    result = widget.animate(lambda _: widget.play("t4-f") or ["draw"])
    assert "moved on" in result.reason
    assert widget.game.moves == ("t4-f",)


def test_the_output_carries_a_picture():
    widget = pw.Solitaire("platanina", 1)
    data, _ = widget._repr_mimebundle_()
    assert shown_svg(widget) == widget.position.to_svg()
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == widget.model_id


def test_unknown_cards_do_not_reach_the_browser_unless_peeking():
    position = pw.deal("krakowski", 1).after("draw")

    def sent(start, **options):
        state = pw.Solitaire(start, **options).get_state()
        return json.dumps(state | {"layout": None, "_still": None})  # These are random names.

    assert sent(position) == sent(position.view().sample(1))
    assert sent(position, peek=True) != sent(position.view().sample(1), peek=True)


@settings(max_examples=sample_size(25))
@given(
    st.lists(
        st.tuples(st.sampled_from(["play", "goto", "restart", "take_back"]), st.integers(0, 70))
    )
)
def test_the_traits_always_hold_the_whole_line(actions):
    widget = pw.Solitaire(pw.Rules(passes=9), 1)
    for action, number in actions:
        if action == "play":
            for _ in range(number):
                legal = widget.position.legal_moves()
                widget.play(legal[number % len(legal) :][:1] if legal else [])
        elif action == "goto":
            widget.goto(min(number, widget.n_steps))
        else:
            getattr(widget, action)()
        assert line_sent(widget) == widget.game.moves
    widget.close()


def test_a_move_in_a_very_long_game_sends_no_more_than_one_in_a_short_game(tmp_path):
    start = pw.Position.build(pw.Rules(pile_count=2), piles=["5H 4H", "5H"])
    widget = pw.Solitaire(start)
    widget.play(["t1-t2", "t2-t1"] * 5000)
    whole_line = widget._line
    widget.play("t1-t2")
    widget.goto(17)
    assert widget._line is whole_line
    assert len(json.dumps(widget._state)) < 1000
    widget.save(tmp_path / "long.json")
    assert pw.Game.load(tmp_path / "long.json").n_steps == 10_001


def test_a_closed_widget_lets_go_of_its_game():
    widget = pw.Solitaire("platanina", 1)
    widget.close()
    widget.close()
    widget.game.play("draw")
    assert (widget.step, widget.game._listeners) == (0, [])


def test_playing_imports_nothing_heavy():
    script = """
import sys, platanina_widget as pw
pw.Game("kwadrat", 1).play("draw")
assert "ipywidgets" not in sys.modules
w = pw.Solitaire("kwadrat", 1, auto_play=True)
w.animate(["draw"])
w._repr_mimebundle_()
print(sorted({"numba", "numpy", "pandas"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_the_whole_state_can_be_derived_at_any_time():
    widget = pw.Solitaire("kwadrat", 1, peek=True)
    widget.play(["draw"] * 60)
    widget.goto(30)
    widget.play(widget.position.legal_moves()[0])
    widget.hint()

    def resolved(traits):
        state, setup = dict(traits["_state"]), {**traits["_setup"], "edition": None}
        line = json.loads(traits["_line"]["steps"])[: state.pop("keep")] + state.pop("tail")
        return setup, line, {**state, "edition": None}

    assert resolved(Sync(widget._table, widget._advisor, widget._autosaver).traits()) == resolved(
        widget.get_state()
    )


def test_every_game_on_a_table_shares_the_first_ones_lock(tmp_path):
    game = pw.Game("platanina", 1)
    lock, widget = game.lock, pw.Solitaire(game)
    widget.save(tmp_path / "game.json")
    widget.new_deal()
    dealt = widget.game
    widget.load(tmp_path / "game.json")
    assert game.lock is dealt.lock is widget.game.lock is lock


def test_closing_a_widget_leaves_no_other_open_but_a_borrowed_layout():
    shared = ipywidgets.Layout()
    before = set(ipywidgets.widgets.widget._instances)
    search = pw.solvers.greedy(pw.deal("kwadrat", 1), trace=True)
    for widget in (
        pw.Solitaire(),
        pw.Solitaire(layout={"width": "500px"}),
        pw.Solitaire(layout=shared),
        pw.TraceExplorer(search),
        pw.SideBySide("platanina", "kwadrat"),
    ):
        widget.close()
    assert set(ipywidgets.widgets.widget._instances) == before


def test_a_loss_is_a_claim_unless_our_solver_proved_it_of_this_position():
    lost, won = (pw.deal(pw.miniature("nowomodny", ranks=3), seed) for seed in (16, 87))
    proof = pw.solvers.depth_first(lost)

    def notice(position, source):
        widget = pw.Solitaire(position)
        widget.animate(source)
        return widget._state["notice"]["text"]

    assert "claim" not in notice(lost, proof) + notice(lost, lambda start: pw.solve(start))
    assert "That solver claims" in notice(won, proof)
    assert "That solver claims" in notice(won, pw.Result("unwinnable", won.legal_moves()[:1]))
    assert "Its reason: Bad luck" in notice(lost, pw.Result("unwinnable", reason="Bad luck"))


def test_a_player_is_animated_from_views_alone():
    views = []

    def drawing(view):
        views.append(view)
        return "draw" if len(views) < 4 else None

    widget = pw.Solitaire("platanina", 1)
    assert widget.animate(drawing, fair=True).moves == ("draw",) * 3
    assert views[-1] == widget.position.view()

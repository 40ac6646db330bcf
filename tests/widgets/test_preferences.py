"""What one table passes on to the next: the options, and games that the player has named."""

import shutil
import time

import pytest

import platanina_widget as pw
from platanina_widget.autosave.folder import writer
from platanina_widget.autosave.preferences import keep_game
from platanina_widget.widgets.table.window import WindowTable
from tests.cases import ROOT
from tests.widgets.front_end import ask, notice

CHOSEN = {"lang": "pl", "four_color": True, "auto_play": True, "speed": 4, "one_click": True}


def options(table, names=CHOSEN):
    return {name: getattr(table, name) for name in names}


def own_games(table):
    return [title for _, title in table._setup["games"][-1]]


def test_options_chosen_on_a_table_are_the_next_ones_defaults():
    table = pw.Solitaire()
    usual = options(table)
    for name, value in {**CHOSEN, "peek": True, "show_winnable": True}.items():
        ask(table, "option", name=name, value=value)
    table.close()
    following = pw.Solitaire("kwadrat")
    assert options(following) == CHOSEN
    assert (following.peek, following.show_winnable) == (False, False)
    assert options(pw.Solitaire(autosave=False)) == usual
    assert options(pw.Solitaire(lang="en", speed=2)) == CHOSEN | {"lang": "en", "speed": 2}
    pw.set_language("en")
    assert pw.Solitaire().lang == "en"


def test_what_a_cell_sets_is_no_preference():
    pw.Solitaire(four_color=True).speed = 8
    ask(pw.Solitaire(autosave=False), "option", name="lang", value="pl")
    assert options(pw.Solitaire()) == options(pw.Solitaire(autosave=False))


def test_a_preference_outweighs_the_options_of_a_continued_game():
    ask(pw.Solitaire("kwadrat", 1), "play", move="draw")
    ask(pw.Solitaire(), "option", name="four_color", value=True)
    table = pw.Solitaire("kwadrat", 1)
    ask(table, "continue", name=table._state["offer"]["name"])
    assert (table.step, table.four_color) == (1, True)


def test_a_damaged_file_is_told_of_and_left_in_place(home):
    home.mkdir()
    (home / "preferences.json").write_text("{broken")
    table = pw.Solitaire()
    assert "preferences" in table._state["warning"]["text"]
    ask(table, "option", name="speed", value=2)
    assert (table.speed, (home / "preferences.json").read_text()) == (2, "{broken")


def test_the_first_version_of_the_file_opens(home):
    shutil.copytree(ROOT / "tests/data/home-v2", home)
    table = pw.Solitaire()
    assert (table.four_color, own_games(table)) == (True, ["Trzy razy"])


def test_a_game_is_named_in_mid_play_counted_by_its_name_and_removed():
    name = "<b>Mój</b> (1)"
    table = pw.Solitaire("kwadrat(passes=3)", 1)
    ask(table, "play", move="draw")
    ask(table, "keep_game", name=f" {name}\u200b")
    ask(table, "play", move="draw")
    assert (table.rules.name, table.n_steps, len(pw.saved_games())) == (name, 2, 1)
    assert [(row.rules.name, row.played) for row in pw.statistics()] == [(name, 1)]

    other = pw.Solitaire()
    assert own_games(other) == [name]
    ask(other, "deal", game=name)
    assert (other.rules, other._setup["keeping"]) == (table.rules, "kept")
    ask(other, "rules", changes={"passes": 4})
    assert own_games(other) == [name, "Plątanina (4 passes)"]
    ask(table, "remove_game")
    assert (own_games(pw.Solitaire()), table.n_steps) == ([], 2)
    assert pw.statistics()[table.rules].played == 1


@pytest.mark.parametrize(
    ("rules", "name", "cause"),
    [
        ("kwadrat(passes=4)", " ", "1 to 40"),
        ("kwadrat(passes=4)", "x" * 41, "1 to 40"),
        ("kwadrat(passes=4)", "Forty thieves", "Another game is called"),
        ("kwadrat(passes=4)", "MINE", "Another game is called"),
        ("kwadrat(passes=3)", "Other", "a name already: Mine"),
    ],
)
def test_a_name_that_will_not_do_is_refused(rules, name, cause):
    table = pw.Solitaire("kwadrat(passes=3)")
    ask(table, "keep_game", name="Mine")
    table.new_deal(rules)
    ask(table, "keep_game", name=name)
    assert cause in notice(table)
    assert own_games(pw.Solitaire()) == ["Mine"]


def test_rules_entered_in_the_panel_take_a_relatives_name_but_a_reading_does_not():
    table = pw.Solitaire("platanina", 1)
    ask(table, "rules", changes={"spaces": "any_card"}, isReading=True)
    assert table._setup["rules"]["clauses"]
    ask(table, "rules", changes={"pile_count": 10, "pile_size": 4})
    assert (table.rules.title, table._setup["game"]) == ("Forty Thieves", "forty_thieves")


def test_the_window_opens_on_the_game_that_was_left_or_else_on_a_new_deal():
    small = pw.miniature("cierpliwosc")
    assert WindowTable().rules.name == "platanina"
    ask(pw.Solitaire("kwadrat", 5), "play", move="draw")
    writer.flush()
    window = WindowTable()
    assert (window.seed, window.moves, notice(window)) == (5, ("draw",), None)
    assert [WindowTable(*each).n_steps for each in [("krakowski",), ("kwadrat", 6)]] == [0, 0]
    won = pw.Solitaire(small, 1)
    for move in pw.solvers.best_first(won.position).moves:
        ask(won, "play", move=str(move))
    writer.flush()
    assert (WindowTable().rules, WindowTable().n_steps) == (small, 0)


def test_a_reloaded_window_stays_on_the_game_that_was_begun_since_the_command():
    began = time.time()
    assert WindowTable("kwadrat", 77, since=began).seed == 77
    ask(pw.Solitaire("barykada", 1), "play", move=str(pw.hint(pw.deal("barykada", 1)).move))
    writer.flush()
    assert WindowTable("kwadrat", 77, since=began).rules.name == "barykada"
    assert WindowTable("kwadrat", 77, since=time.time()).seed == 77


def test_the_window_opens_a_game_of_ones_own_by_its_name(home):
    own = keep_game(home, pw.variant("platanina", pile_count=10), "Żółw babci")
    assert WindowTable("zolw babci").rules.name == own.name

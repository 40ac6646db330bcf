"""What one table passes on to the next: the options, and games that the player has named."""

import base64
import os
import shutil
import subprocess
import sys
import time

import pytest

import platanina_widget as pw
from platanina_widget.autosave.folder import writer
from platanina_widget.autosave.preferences import keep_game, read_preferences
from platanina_widget.core.savefile import encode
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
        ("kwadrat(passes=4)", "Kwadrat (3 passes)", "Another game is called"),
        ("kwadrat(passes=4)", "kwadrat（passes=2）", "Another game is called"),
        ("kwadrat(passes=4)", "mi-ne", "Another game is called"),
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
    writer.flush()
    ask(pw.Solitaire("barykada", 1), "play", move=str(pw.hint(pw.deal("barykada", 1)).move))
    writer.flush()
    assert WindowTable("kwadrat", 77, since=began).rules.name == "barykada"
    assert WindowTable("kwadrat", 77, since=time.time()).seed == 77


def test_the_window_opens_a_game_of_ones_own_by_its_name(home):
    own = keep_game(home, pw.variant("platanina", pile_count=10), "Żółw babci")
    assert WindowTable("zolw babci").rules.name == own.name


@pytest.mark.parametrize("gesture", ["deal", "restart", "open"])
def test_a_reloaded_window_keeps_a_game_with_no_move_in_it(gesture):
    began, other = time.time(), pw.Game("barykada", 3)
    window = WindowTable("kwadrat", 77, since=began)
    ask(window, "play", move="draw")
    ask(window, gesture, content=base64.b64encode(encode(other.record()).encode()).decode())
    writer.flush()
    assert window.n_steps == 0
    for again in (WindowTable("kwadrat", 77, since=began), WindowTable()):
        assert again.game.record() == window.game.record()
    assert len(pw.saved_games()) == sum(row.played for row in pw.statistics()) == 1


def test_the_commands_language_gives_way_to_a_later_choice():
    began = time.time()
    window = WindowTable(lang="pl", since=began)
    ask(window, "option", name="speed", value=2)
    writer.flush()
    assert WindowTable(lang="pl", since=began).lang == "pl"
    ask(window, "play", move="draw")
    ask(window, "option", name="lang", value="en")
    writer.flush()
    assert WindowTable(lang="pl", since=began).lang == "en"
    writer.flush()
    assert WindowTable(lang="pl", since=time.time()).lang == "pl"


def test_cells_and_widgets_know_a_game_by_its_name(home):
    own = keep_game(home, pw.variant("kwadrat", passes=3), "My game")
    table = pw.Solitaire()
    table.new_deal("my-game")
    beside = pw.SideBySide("kwadrat", "My game").tables[1]
    for rules in (table.rules, beside.rules, pw.Solitaire("My game").rules):
        assert (rules, rules.name) == (own, "My game")
    assert (pw.own_games(), pw.statistics()["My game"].rules) == ({"My game": own}, own)
    with pytest.raises(pw.RulesError, match=r"own_games\(\)"):
        pw.compare("kwadrat", "My game")


def test_a_name_in_the_file_never_shadows_a_built_in_game(home):
    keep_game(home, pw.variant("kwadrat", passes=3), "Mine")
    path = home / "preferences.json"
    path.write_text(path.read_text().replace("Mine", "Jaskinia"))
    assert pw.Solitaire("jaskinia").rules == pw.VARIANTS["jaskinia_salomona"]


def test_two_rows_of_the_statistics_never_share_a_title():
    table = pw.Solitaire("kwadrat(passes=3)")
    ask(table, "keep_game", name="Mine")
    ask(table, "play", move="draw")
    for passes, name in [(4, "Mine"), (5, "Kwadrat"), (2, "kwadrat")]:
        ask(pw.Solitaire(pw.Rules(passes=passes, name=name)), "play", move="draw")
    titles = ["Mine", "Plątanina (4 passes)", "Plątanina (5 passes)", "Kwadrat"]
    assert [row[0] for row in pw.statistics().cells()[1:]] == titles
    ask(table, "remove_game")
    table.new_deal("kwadrat(passes=4)")
    ask(table, "keep_game", name="Mine")
    titles[:2] = ["Plątanina (3 passes)", "Mine"]
    assert [row[0] for row in pw.statistics().cells()[1:]] == titles


def test_two_kernels_keep_all_of_each_others_preferences(home):
    script = (
        "import sys, pathlib, platanina_widget.autosave.preferences as it\n"
        "print(flush=True); input()\n"
        "for n in range(40): it.keep_option(pathlib.Path(sys.argv[1]), f'{sys.argv[2]}{n}', n)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    kernels = [subprocess.Popen([sys.executable, "-c", script, home, it], **pipes) for it in "ab"]
    for kernel in kernels:
        kernel.stdout.readline()
    for kernel in kernels:
        os.write(kernel.stdin.fileno(), b"\n")
    for kernel in kernels:
        kernel.communicate()
    assert len(read_preferences(home).options) == 80

"""Games are kept without asking, and nothing that befalls the folder stops play."""

import errno
import json
import os
import shutil
import subprocess
import sys
import threading
from unittest import mock

import pytest

import platanina_widget as pw
from platanina_widget.autosave import folder, games
from platanina_widget.autosave.folder import writer
from tests.cases import DATA, ROOT, winning_line
from tests.widgets.front_end import ask, notice

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def played(*arguments, moves="draw", **options):
    table = pw.Solitaire(*arguments, **options)
    for move in moves.split():
        ask(table, "play", move=move)
    writer.flush()
    return table


def offer(table):
    return table._state["offer"] and table._state["offer"]["notice"]["text"]


def resume(table):
    ask(table, "continue", name=table._state["offer"]["name"])
    writer.flush()
    return table


def warning(table):
    writer.flush()
    return table._state["warning"] and table._state["warning"]["text"]


def files(home):
    return sorted((home / "games").glob("*.json"))


def test_a_game_played_by_hand_is_an_ordinary_saved_game_after_each_change(home):
    table = played("kwadrat", 7)
    for change in (lambda: table.play("draw draw"), table.undo, lambda: table.goto(0)):
        change()
        writer.flush()
        [path] = files(home)
        assert pw.Game.load(path).record() == table.game.record()
    assert table._state["saved"]


def test_a_game_that_only_code_plays_is_not_kept(home):
    table = pw.Solitaire("kwadrat", 7)
    table.animate(["draw"] * 5)
    ask(table, "goto", step=2, watch=False)
    ask(table, "play", move="t1-t1")
    played("kwadrat", 7, autosave=False)
    ask(pw.SideBySide("kwadrat", "platanina").tables[0], "play", move="draw")
    writer.flush()
    assert (home.exists(), table._state["saved"], pw.saved_games()) == (False, False, [])


def test_the_same_call_deals_what_it_says_and_offers_what_was_left(home):
    first = played("platanina", 1, moves="t3-t5 draw draw draw", auto_play=True)
    ask(first, "option", name="four_color", value=True)
    ask(first, "goto", step=3, watch=False)
    again = pw.Solitaire("Plątanina", 1)
    assert (again.position, again.auto_play) == (pw.deal("platanina", 1), False)
    assert offer(again).startswith("You left a game unfinished: Plątanina, deal 1, after")
    resume(again)
    assert again.game.record() == first.game.record()
    assert again._state["automatic"] == first._state["automatic"] != []
    assert (again.auto_play, again.four_color, offer(again)) == (True, True, None)
    assert (len(files(home)), pw.statistics()["platanina"].played) == (1, 1)


def test_only_the_same_call_is_offered_it():
    played("platanina", 1)
    others = [("platanina", 2), ("platanina",), ("kwadrat", 1), (pw.Rules(passes=3), 1)]
    assert [offer(pw.Solitaire(*call)) for call in others] == [None] * 4
    assert offer(pw.Solitaire("platanina", 1, autosave=False)) is None


def test_a_call_with_no_seed_is_offered_the_last_game_of_its_table():
    table = played()
    ask(table, "deal", game="jaskinia", seed="5")
    ask(table, "play", move="draw")
    assert resume(pw.Solitaire()).position == table.position


def test_an_offer_outlasts_a_cells_moves_but_not_the_players():
    played("platanina", 1)
    table = pw.Solitaire("platanina", 1)
    table.play("draw")
    assert offer(table)
    ask(table, "play", move="draw")
    assert offer(table) is None
    assert [game.n_steps for game in pw.saved_games()] == [2, 1]


def test_a_won_game_is_not_offered():
    last_card = pw.Position.build(pw.Rules(pile_count=1), piles=["KS"], foundations=[13] * 7 + [12])
    assert played(last_card, moves="t1-f").status == "won"
    assert offer(pw.Solitaire(last_card)) is None


def test_a_restart_leaves_the_earlier_line_saved():
    table = played("platanina", 1, moves="draw draw")
    ask(table, "restart")
    ask(table, "play", move="t4-f")
    ask(table, "take_back")
    ask(table, "play", move="draw")
    assert [game.moves for game in pw.saved_games()] == [("draw",) * 3, ("t4-f",)]


def test_recent_games_are_listed_latest_first_and_open():
    older = played("kwadrat", 7, moves="draw draw")
    played("jaskinia", 3)
    table = pw.Solitaire(lang="pl")
    listed = ask(table, "library")["library"]["games"]
    assert [(each["title"], each["standing"]) for each in listed] == [
        ("Jaskinia Salomona, rozdanie 3", "1 ruch, zostały 104 karty"),
        ("Kwadrat, rozdanie 7", "2 ruchy, zostały 104 karty"),
    ]
    ask(table, "continue", name=listed[1]["name"])
    assert table.game.record() == older.game.record()
    ask(table, "continue", name="../results.jsonl")
    assert "już tu nie ma" in notice(table)


def test_two_tables_that_go_on_with_one_game_both_keep_theirs():
    first = played("platanina", 1)
    second = resume(pw.Solitaire("platanina", 1))
    ask(second, "play", move="t4-f")
    ask(first, "play", move="draw")
    assert {game.moves for game in pw.saved_games()} == {("draw", "t4-f"), ("draw", "draw")}


def test_two_kernels_lose_nothing_even_if_they_exit_at_once():
    script = (
        "import platanina_widget as pw; from tests.widgets.front_end import ask\n"
        "for _ in range(10):\n"
        "    table = pw.Solitaire('kwadrat', 1)\n"
        "    for _ in range(12): ask(table, 'play', move='draw')"
    )
    kernels = [subprocess.Popen([sys.executable, "-c", script], cwd=ROOT) for _ in range(2)]
    assert [kernel.wait() for kernel in kernels] == [0, 0]
    assert [game.n_steps for game in pw.saved_games()] == [12] * 20
    assert pw.statistics()["kwadrat"].played == 20


def test_a_kill_in_mid_write_leaves_the_move_before(home):
    script = (
        "import os, platanina_widget as pw; from tests.widgets.front_end import ask\n"
        "table = pw.Solitaire('kwadrat', 1); ask(table, 'play', move='draw'); pw.saved_games()\n"
        "os.fsync = lambda _: os._exit(9); ask(table, 'play', move='draw')"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 9
    assert [game.n_steps for game in pw.saved_games()] == [1]
    [draft] = (home / "games").glob(".*.part")
    os.utime(draft, (0, 0))
    played()
    assert not draft.exists()


def test_only_a_game_that_was_barely_begun_is_ever_deleted(home, monkeypatch):
    monkeypatch.setattr(games, "LATEST_GAMES", 3)
    last_card = pw.Position.build(pw.Rules(pile_count=1), piles=["KS"], foundations=[13] * 7 + [12])
    played("kwadrat", 1, moves="draw " * 5).close()
    played(last_card, moves="t1-f").close()
    played("kwadrat", 99).close()
    still_open = played("kwadrat", 2)
    text = files(home)[0].read_text()
    untouchable = {
        "mine.json": "not ours",
        f"{'a' * 12}-{'a' * 16}.json": text[:99],
        f"{'b' * 12}-{'b' * 16}.json": text.replace('"version": 1', '"version": 99'),
    }
    for seed, (name, content) in enumerate(untouchable.items(), 3):
        (home / "games" / name).write_text(content)
        played("kwadrat", seed, moves="draw " * 9).close()
    for seed in (6, 7, 8):
        played("kwadrat", seed, moves="draw " * 9).close()
    with pytest.warns(UserWarning, match="2 saved games cannot be read"):
        assert [game.seed for game in pw.saved_games()] == [8, 7, 6, 5, 4, 3, 2, None, 1]
    assert all((home / "games" / name).exists() for name in untouchable)
    still_open.close()


def test_a_game_of_another_running_kernel_is_not_deleted(home, monkeypatch):
    monkeypatch.setattr(games, "LATEST_GAMES", 1)
    played("kwadrat", 1).close()
    [path] = files(home)
    path.write_text(changed_table(process=os.getppid())(path.read_text()))
    played("kwadrat", 2)
    assert len(pw.saved_games()) == 2


def test_a_table_reads_only_the_latest_games_and_an_old_one_is_still_offered(monkeypatch):
    monkeypatch.setattr(games, "LATEST_GAMES", 3)
    for seed in range(12):
        played("kwadrat", seed, moves="draw " * 5).close()
    read, opened = games._read, set()
    monkeypatch.setattr(games, "_read", lambda path: (opened.add(path), read(path))[1])
    table = resume(pw.Solitaire("kwadrat", 0))
    assert (table.n_steps, len(ask(table, "library")["library"]["games"])) == (5, 3)
    assert len(opened) == 4
    assert len(pw.saved_games()) == pw.statistics()["kwadrat"].played == 12


def test_quick_play_in_a_browser_is_written_within_a_second(monkeypatch):
    loop = mock.Mock()
    monkeypatch.setattr(folder.asyncio, "get_event_loop", lambda: loop)
    idle = folder.IdleWriter()
    for loop.time.return_value in (7.0, 7.2, 7.4, 7.6, 7.8, 7.9):
        idle.write_later("game", print)
    delays = [call.args[0] for call in loop.call_later.call_args_list]
    assert delays == pytest.approx([0.25] * 4 + [0.2, 0.1])


def test_a_browser_without_a_drive_says_that_nothing_is_saved(monkeypatch):
    monkeypatch.setattr(folder, "IN_BROWSER", True)
    table = played("kwadrat", 1)
    assert (warning(table)[:25], table._state["saved"]) == ("Games are not being saved", False)


def test_a_stray_click_does_not_hide_the_real_game():
    played("kwadrat", 7, moves="draw draw draw")
    played("kwadrat", 7).undo()
    assert offer(pw.Solitaire("kwadrat", 7)).endswith("after 3 moves.")


def test_continuing_keeps_the_language_and_the_cells_options_and_never_peeks():
    played("kwadrat", 7, peek=True, speed=4, four_color=True)
    table = resume(pw.Solitaire("kwadrat", 7, lang="pl", four_color=False))
    assert (table.lang, table.peek, table.four_color, table.speed) == ("pl", False, False, 4)


def test_a_game_that_is_continued_after_its_table_closed_stays_one_game():
    played("platanina", 1, moves="draw draw").close()
    table = resume(pw.Solitaire("platanina", 1))
    table.undo()
    ask(table, "play", move="t4-f")
    assert [game.moves for game in pw.saved_games()] == [("draw", "t4-f")]


def changed_table(**entries):
    def change(text):
        saved = json.loads(text)
        return json.dumps({**saved, "table": {**saved["table"], **entries}})

    return change


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: text[:200],
        lambda text: "\0" * 99,
        lambda text: text.replace('"table"', '"other"'),
        changed_table(automatic=[[]]),
        changed_table(time="noon"),
        changed_table(options=3),
    ],
)
def test_a_damaged_file_costs_no_other_game_and_is_told_of_once(home, damage):
    played("platanina", 1)
    [path] = files(home)
    played("platanina", 1, moves="t4-f")
    path.write_text(damage(path.read_text()))
    table = pw.Solitaire("platanina", 1)
    assert path.name in warning(table)
    assert resume(table).moves == ("t4-f",)
    assert warning(pw.Solitaire("platanina", 1)) is None
    assert [game.moves for game in pw.saved_games()] == [("t4-f",)]


def test_damaged_moves_are_found_when_the_game_is_opened(home):
    played("platanina", 1)
    [path] = files(home)
    path.write_text(path.read_text().replace('"draw"', '"t1-t2"'))
    table = resume(pw.Solitaire("platanina", 1))
    assert ("cannot go on" in notice(table), table.n_steps) == (True, 0)
    with pytest.warns(UserWarning, match="1 saved game cannot be read"):
        assert pw.saved_games() == []


@pytest.mark.parametrize(
    ("code", "cause"), [(errno.ENOSPC, "No space"), (errno.EROFS, "read-only")]
)
def test_a_disk_that_refuses_is_told_of_once_and_play_goes_on(monkeypatch, code, cause):
    def refuse(_):
        raise OSError(code, "refused")

    table = played("platanina", 1)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        told = set()
        for _ in range(3):
            ask(table, "play", move="draw")
            assert cause in warning(table)
            told.add(table._state["warning"]["id"])
        assert (len(told), table._state["saved"], table.step) == (1, False, 4)
        assert [game.n_steps for game in pw.saved_games()] == [1]
    ask(table, "play", move="draw")
    assert (warning(table), table._state["saved"], pw.saved_games()[0].n_steps) == (None, True, 5)


def test_a_folder_that_cannot_exist_stops_nothing(home):
    home.write_text("a file")
    table = played("platanina", 1, moves="draw draw")
    assert warning(table).startswith("This game is not being saved")
    assert ask(table, "library")["library"]["games"] == pw.saved_games() == []
    assert list(pw.statistics()) == []


def test_a_slow_disk_keeps_no_move_waiting_and_gets_only_the_latest(monkeypatch):
    goes_on, writes = threading.Event(), []
    monkeypatch.setattr(os, "fsync", lambda _: writes.append(goes_on.wait(60)))
    table = pw.Solitaire("platanina", 1)
    for _ in range(9):
        ask(table, "play", move="draw")
    goes_on.set()
    assert pw.saved_games()[0].n_steps == 9
    assert writes in ([True], [True, True])


def test_while_python_exits_a_game_is_saved_at_once(home, monkeypatch):
    def no_threads(*_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(writer._executor, "submit", no_threads)
    played("platanina", 1)
    assert len(files(home)) == 1


def test_an_app_with_many_visitors_keeps_and_offers_nothing(home, monkeypatch):
    played("platanina", 1)
    monkeypatch.setenv("VOILA_SERVER_URL", "/")
    table = played("platanina", 1, moves="t4-f")
    assert (len(files(home)), pw.saved_games(), list(pw.statistics())) == (1, [], [])
    assert offer(pw.Solitaire("platanina", 1)) is None
    assert ask(table, "library")["stale"]


def test_the_usual_folder_is_the_users_data_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("PLATANINA_HOME")
    monkeypatch.setattr("platformdirs.user_data_dir", lambda name, **_: str(tmp_path / name))
    played()
    assert len(files(tmp_path / "platanina_widget")) == 1


def test_version_1_of_the_folder_keeps_opening(home):
    shutil.copytree(DATA / "home-v1", home)
    table = resume(pw.Solitaire("platanina", 1))
    assert (table.step, table.n_steps, table.auto_play) == (5, 9, True)
    assert table._state["automatic"] == [1, 2, 4, 6, 8]
    assert tuple(pw.statistics()["platanina"])[1:] == (1, 0, 0, 0, 0, None)


def test_version_2_of_the_folder_keeps_opening(home):
    shutil.copytree(DATA / "home-v2", home)
    small = pw.miniature("barykada", ranks=3)
    assert tuple(pw.statistics()[small])[1:] == (2, 1, 0, 1, 1, 26)
    table = resume(pw.Solitaire(small, 207))
    for move in pw.solve(table.position).moves:
        ask(table, "play", move=str(move))
    assert tuple(pw.statistics()[small])[1:4] == (2, 1, 1)


def test_a_second_click_on_continue_changes_nothing():
    played("kwadrat", 7)
    table = pw.Solitaire("kwadrat", 7)
    name = table._state["offer"]["name"]
    for _ in range(2):
        ask(table, "continue", name=name)
        writer.flush()
    assert (table.moves, notice(table)) == (("draw",), "Kwadrat, deal 7")


def test_a_solvers_win_is_offered_from_where_it_was_last_seen():
    seed, line = winning_line("kwadrat")
    table = played("kwadrat", seed, moves=line[0])
    table.animate(pw.Result("winnable", line[1:]))
    assert offer(pw.Solitaire("kwadrat", seed)).endswith("after 1 move.")
    assert pw.statistics()["kwadrat"].helped == 0
    table.goto(3)
    assert offer(pw.Solitaire("kwadrat", seed)).endswith("after 3 moves.")
    ask(table, "goto", step=len(line), watch=True)
    ask(table, "arrived")
    assert (offer(pw.Solitaire("kwadrat", seed)), pw.statistics()["kwadrat"].helped) == (None, 1)


@pytest.mark.parametrize(
    ("meanwhile", "moves", "said"),
    [
        ("", "draw t4-f draw draw", "3 moves were waiting when the page closed, and are now made."),
        ("t4-f", "draw t4-f draw draw", "2 moves were waiting"),
        ("t4-f draw draw", "draw t4-f draw draw", None),
        ("draw", "draw draw", "3 moves were waiting when the page closed, and were dropped"),
    ],
)
def test_the_moves_that_a_closed_page_showed_are_made_or_counted(meanwhile, moves, said):
    table = played("platanina", 1)
    kept = {"start": table._setup["startKey"], "known": ["draw"], "waiting": 3}
    table.play(meanwhile.split())
    ask(table, "restore", shown=["draw", "t4-f", "draw", "draw"], **kept)
    assert " ".join(table.moves) == moves
    assert notice(table).startswith(said) if said else notice(table) is None
    table.new_deal(seed=2)
    ask(table, "restore", shown=["draw"] * 4, **kept)
    assert (table.n_steps, "dropped" in notice(table)) == (0, True)


def test_a_waiting_move_that_is_illegal_ends_the_restored_ones():
    table = pw.Solitaire("platanina", 1)
    shown = ["draw", "t9-t1", "draw"]
    ask(table, "restore", start=table._setup["startKey"], shown=shown, known=[], waiting=3)
    assert [line[:7] for line in notice(table).splitlines()] == ["1 move ", "2 moves"]
    assert [game.moves for game in pw.saved_games()] == [("draw",)]

"""What is counted, and how."""

import json
import pickle

import pytest

import platanina_widget as pw
from tests.widgets.front_end import ask, finish_searches, notice

SMALL = pw.miniature("barykada", ranks=3)
LINE = pw.solvers.depth_first(pw.deal(SMALL, 294)).moves
OTHER_LINE = pw.solvers.best_first(pw.deal(SMALL, 207)).moves


def begun(seed=294, line=LINE, **options):
    table = pw.Solitaire(SMALL, seed, **options)
    ask(table, "play", move=str(line[0]))
    return table


def won(table=None, line=LINE):
    table = table or begun()
    for move in line[table.step :]:
        ask(table, "play", move=str(move))
    assert table.status == "won"
    return table


def helped():
    return won(begun(207, OTHER_LINE, peek=True), OTHER_LINE)


def figures():
    return tuple(pw.statistics()[SMALL])[1:]


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        ([], (0, 0, 0, 0, 0)),
        ([begun], (1, 0, 0, 0, 0)),
        ([won, won, begun], (3, 2, 0, 2, 2)),
        ([won, won, begun, begun], (4, 2, 0, 0, 2)),
        ([won, won, begun, won], (4, 3, 0, 1, 2)),
        ([won, helped, won], (3, 2, 1, 2, 2)),
        ([won, begun, helped], (3, 1, 1, 0, 1)),
    ],
)
def test_wins_and_streaks(games, expected):
    for play in games:
        play()
    assert figures()[:5] == expected


def test_the_shortest_win_is_an_unhelped_one_from_a_full_deal():
    assert len(OTHER_LINE) != len(LINE)
    midway = pw.Game(SMALL, 294)
    midway.play(LINE[:-1])
    ask(pw.Solitaire(midway.position), "play", move=str(LINE[-1]))
    assert figures() == (1, 1, 0, 1, 1, None)
    won()
    won(begun(207, OTHER_LINE), OTHER_LINE)
    assert figures()[-1] == min(len(LINE), len(OTHER_LINE))


def solve_and_start_again(table):
    ask(table, "solve")
    finish_searches(table)
    ask(table, "goto", step=1, watch=False)


def peek_and_restart(table):
    table.peek = True
    table.peek = False
    ask(table, "restart")


def glance_at_the_outlook(table):
    table.show_winnable = True
    table.show_winnable = False


@pytest.mark.parametrize(
    "help_",
    [
        solve_and_start_again,
        peek_and_restart,
        glance_at_the_outlook,
        lambda table: table.hint(peek=True),
        lambda table: (table.animate(pw.solvers.best_first), table.goto(1)),
    ],
)
def test_whatever_sees_the_hidden_cards_is_help(help_):
    table = begun()
    help_(table)
    won(table)
    finish_searches(table)
    assert figures()[1:3] == (0, 1)


def solve_beside_another_game():
    table = pw.SideBySide(SMALL, pw.variant(SMALL, tableau_build="any_suit"), seed=294).tables[1]
    ask(table, "solve")
    finish_searches(table)


@pytest.mark.parametrize(
    "help_",
    [
        lambda: pw.Solitaire(SMALL, 294, peek=True),
        lambda: pw.Solitaire(SMALL, 294).review(progress=False),
        lambda: pw.TraceExplorer(
            pw.solvers.greedy(pw.deal(SMALL, 294), trace=True)
        ).play_from_here(),
        solve_beside_another_game,
    ],
)
def test_help_stays_with_the_deal_in_another_kernel(help_, monkeypatch):
    help_()
    monkeypatch.setattr("platanina_widget.autosave.help._known", set())
    won()
    assert figures()[:3] == (1, 0, 1)


def test_help_on_a_table_that_keeps_nothing_counts_in_its_kernel(home):
    pw.Solitaire(SMALL, 294, peek=True, autosave=False)
    assert not home.exists()
    won()
    assert figures()[:3] == (1, 0, 1)


def test_to_be_told_that_a_game_is_lost_is_help():
    def loses(position, move):
        return pw.solve(position.after(move)).verdict == "unwinnable"

    table = begun()
    while not (wrong := [it for it in table.position.legal_moves() if loses(table.position, it)]):
        ask(table, "play", move=str(LINE[table.step]))
    ask(table, "play", move=str(wrong[0]))
    ask(table, "solve")
    finish_searches(table)
    table.undo()
    won(table)
    assert figures()[:3] == (1, 0, 1)


@pytest.mark.parametrize("way", ["load", "game", "restart"])
def test_a_file_from_elsewhere_is_kept_and_not_counted(way, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PLATANINA_HOME", str(tmp_path / "a friend"))
        begun().save(tmp_path / "theirs")
    won(begun(207, OTHER_LINE), OTHER_LINE)
    table = pw.Solitaire(pw.Game.load(tmp_path / "theirs") if way == "game" else SMALL)
    if way != "game":
        table.load(tmp_path / "theirs")
    if way == "restart":
        table.restart()
    assert "from elsewhere" in won(table)._state["statistics"]
    assert (figures(), len(pw.saved_games())) == ((1, 1, 0, 1, 1, len(OTHER_LINE)), 2)


def test_a_play_travels_in_a_game_its_file_and_its_pickle(tmp_path):
    begun().game.save(tmp_path / "mine")
    for game in (pw.Game.load(tmp_path / "mine"), pickle.loads(pickle.dumps(pw.saved_games()[0]))):
        won(pw.Solitaire(game))
    assert (figures()[:2], len(pw.saved_games())) == ((1, 1), 1)


def test_a_log_of_version_1_keeps_its_figures(home):
    rows = [("a", "unfinished", None), ("a", "won", 30), ("b", "helped", None), ("a", "won", 28)]
    home.mkdir()
    with (home / "results.jsonl").open("w") as log:
        for attempt, ending, moves in [*rows, ("a", "unfinished", None)]:
            row = {"attempt": attempt, "ending": ending, "moves": moves}
            print(
                json.dumps({"version": 1, "rules": "kwadrat", "name": "kwadrat", **row}), file=log
            )
    assert tuple(pw.statistics()["kwadrat"])[1:] == (2, 1, 1, 1, 1, 28)


def test_a_fair_hint_is_no_help_and_a_win_counts_once():
    table = begun()
    table.hint()
    won(table)
    table.goto(3)
    won(table)
    table.peek = True
    assert figures() == (1, 1, 0, 1, 1, len(LINE))


def test_a_win_shows_the_figures():
    begun()
    table = won(begun(lang="pl"))
    assert table._state["statistics"].startswith("Rozegrane: 2 · Wygrane: 1 · Obecna seria: 1")
    table.undo()
    assert table._state["statistics"] is None


def test_clearing_forgets_the_figures_and_keeps_the_games():
    table = won()
    assert len(ask(table, "clear_statistics")["library"]["statistics"]) == 1
    table.undo()
    table.redo()
    assert (list(pw.statistics()), len(pw.saved_games())) == ([], 1)
    assert repr(pw.statistics()) == "No game is on record yet."


def test_they_show_in_a_cell_and_go_to_pandas():
    assert pw.statistics().to_pandas().empty
    won()
    ask(pw.Solitaire(pw.Rules(name="<b>mine")), "play", move="draw")
    found = pw.statistics()
    assert found.to_pandas().fillna(-1).to_numpy().tolist() == [
        [SMALL.name, 1, 1, 0, 1, 1, len(LINE)],
        ["<b>mine", 1, 0, 0, 0, 0, -1],
    ]
    assert "&lt;b&gt;mine" in found._repr_html_()
    assert found.text("pl").startswith("Pasjans")


@pytest.mark.parametrize("junk", [b'\n{"attempt": "x", "rul', b"\n\xff\xfe", b"\n[]", b"\0" * 9])
def test_a_damaged_line_costs_no_later_one(home, junk):
    begun()
    with (home / "results.jsonl").open("ab") as log:
        log.write(junk)
    table = won()
    assert "left out of the statistics" in table._state["warning"]["text"]
    with pytest.warns(UserWarning, match="left out of the statistics"):
        assert figures()[1] == 1


def test_no_result_ever_leaves_a_long_log_and_an_older_log_counts(home):
    won()
    rows = (home / "results.jsonl").read_text()
    play_id = pw.saved_games()[0].play_id
    for name in ("results.old.jsonl", "results.jsonl"):
        log = "".join(rows.replace(play_id, f"{name}{number}") for number in range(4000))
        (home / name).write_text(log)
        assert len(log) > 1_000_000
    won()
    won()
    assert figures()[:2] == (8002, 8002)


def test_a_log_that_cannot_be_read_says_so(home):
    (home / "results.jsonl").mkdir(parents=True)
    with pytest.warns(UserWarning, match="Cannot read"):
        found = pw.statistics()
    note = ask(pw.Solitaire(), "library")["library"]["note"]
    for text in (repr(found), found.to_html(), note):
        assert "results.jsonl" in text
        assert "No game" not in text


def test_a_deal_that_is_helped_says_so_when_it_is_dealt():
    table = begun()
    assert notice(table) is None
    solve_and_start_again(table)
    ask(table, "rules", changes={"tableau_build": "any_suit"})
    assert notice(table).endswith("a win will count as helped.")
    assert table._state["notice"]["offersTakeBack"]
    assert "as helped" in notice(pw.Solitaire(SMALL, 294))
    assert notice(pw.Solitaire(SMALL, 207)) is None


def test_help_with_a_position_is_help_with_its_deal(monkeypatch):
    table = begun()
    copy = pw.Solitaire(table.position)
    ask(table, "restart")
    ask(copy, "solve")
    finish_searches(copy)
    monkeypatch.setattr("platanina_widget.autosave.help._known", set())
    assert "as helped" in notice(pw.Solitaire(SMALL, 294))


def test_a_position_of_a_helped_deal_is_helped():
    table = begun(peek=True)
    copy = pw.Solitaire(table.position)
    assert "as helped" in notice(copy)
    won(copy, LINE[1:])
    assert figures()[1:3] == (0, 1)

"""Puzzles on the table."""

import random
import shutil

import pytest

import platanina_widget as pw
from platanina_widget.solver.engines.compiled import CompiledEngine
from platanina_widget.solver.verdicts import verdicts
from platanina_widget.study.puzzles import puzzle as puzzle_module
from tests.cases import DATA, sample_size
from tests.widgets.front_end import ask, finish_searches, notice

COURSE = pw.puzzles("platanina")
TWINS = COURSE[3]  # t1-f loses, and t2-f solves it.


def act(table, kind, **entries):
    answer = ask(table, kind, **entries)
    finish_searches(table)
    return answer


def play(table, moves):
    for move in moves.split() if isinstance(moves, str) else moves:
        act(table, "play", move=str(move))
    return table


def listed(table):
    ask(table, "list_puzzles")
    return {group["heading"]: group["entries"] for group in table._state["puzzles"]}


def standing(puzzle):
    entries = (it for group in listed(pw.Solitaire()).values() for it in group)
    return next(how for name, _, how in entries if name == puzzle.id)


@pytest.mark.parametrize("name", pw.VARIANTS)
def test_the_table_says_of_any_move_only_what_is_proved_and_agrees_with_check(name):
    rng = random.Random(name)
    for puzzle in rng.sample(pw.puzzles(name)[5:], sample_size(2)):
        table = pw.Solitaire(puzzle)
        while table.step < 5 and not table._state["puzzle"]["isOver"]:
            play(table, [rng.choice(table.position.legal_moves())])
            said, is_lost = table._state["notice"], pw.solve(table.position).verdict == "unwinnable"
            assert (said["retryStep"] is not None) == is_lost == ("loses" in said["text"])
            assert said["text"].startswith("Solved") == puzzle.check(table.game).is_solved
            if is_lost:
                lit = {pw.Card(card).text() for *_, card in said["marks"]}
                assert lit
                assert all(card in said["text"] or "any " in said["text"] for card in lit)
                assert all(table.position.stacks[at][n] == it for at, n, _, it in said["marks"])
                break
    assert (pw.saved_games(), list(pw.statistics())) == ([], [])


def test_nothing_gives_an_open_puzzle_away():
    table = pw.Solitaire(TWINS, show_winnable=True)
    assert (table.peek, table.puzzle, table._state["outlook"]) == (True, TWINS, None)
    for kind in ("solve", "review", "rate_moves", "rewind"):
        act(table, kind)
        assert (table.n_steps, notice(table)[:26]) == (0, "That would give the puzzle")
    with pytest.raises(pw.PlataninaError, match="give the puzzle away"):
        table.review()
    play(table, "t2-f")
    act(table, "rate_moves")
    assert table._state["ratings"]
    act(table, "play_out")
    assert (table.status, standing(TWINS)) == ("won", "first_try")


def test_a_hint_first_lights_the_card_and_then_gives_the_move():
    table = pw.Solitaire(TWINS)
    act(table, "hint")
    assert (table._state["notice"]["marks"], "♥" in notice(table)) == (
        [(11, None, "pointed", None)],
        False,
    )
    act(table, "hint")
    assert "K♥ (pile 2)" in notice(table)
    play(table, "t2-f")
    assert standing(TWINS) == "solved"


@pytest.mark.parametrize("name", pw.VARIANTS)
def test_following_the_hints_solves_a_puzzle(name):
    puzzle = pw.puzzles(name)[-1]
    table = pw.Solitaire(puzzle)
    for _ in range(len(puzzle.solution)):
        if not table._state["puzzle"]["isOver"]:
            act(table, "hint")
            source = table._state["notice"]["marks"][:1]
            move = verdicts.result(table.position).moves[0]
            lit = [s for m, s, _ in table._state["legal"] if m == move]
            assert move.kind != "card" or lit == [source[0][0]]
            play(table, [move])
    assert puzzle.check(table.game).is_solved


def test_a_miss_outlasts_the_table_and_a_shown_solution_solves_nothing():
    play(pw.Solitaire(TWINS), "t1-f")
    table = pw.Solitaire(TWINS)
    ask(table, "show_solution")
    assert (table.moves, "(key move)" in notice(table)) == (("t2-f",), True)
    pw.Solitaire(TWINS).animate(pw.solve)
    assert standing(TWINS) == "new"
    play(pw.Solitaire(TWINS), "t2-f")
    assert standing(TWINS) == "solved"


def test_a_move_that_the_solver_cannot_decide_is_allowed(monkeypatch):
    monkeypatch.setattr(puzzle_module, "JUDGING_SECONDS", 0.01)
    table = play(pw.Solitaire(pw.Puzzle.unchecked(pw.deal("platanina", 29), None)), "draw")
    assert (table.step, notice(table)[:22]) == (1, "The solver cannot tell")


def test_a_lesson_does_not_wait_for_the_compiler(monkeypatch):
    monkeypatch.setattr(CompiledEngine, "is_ready", False)
    monkeypatch.setattr(CompiledEngine, "solve", lambda *_: 1 / 0)
    table = play(pw.Solitaire(TWINS), "t1-f")
    assert ("loses" in notice(table), bool(table._state["notice"]["marks"])) == (True, True)


def test_a_newcomer_goes_through_the_lessons_and_back_to_an_unhelped_game():
    table = pw.Solitaire("platanina", 1)
    assert table._state["offersLessons"]
    ask(table, "puzzle")
    for number, lesson in enumerate(COURSE[:5], 1):
        assert table._state["puzzle"]["title"] == f"Lesson {number} of 5"
        ask(table, "restart")
        assert notice(play(table, lesson.answer)).startswith("Solved!")
        ask(table, "next_puzzle")
    assert table._state["puzzle"]["title"] == "Puzzle 1 of 20"
    ask(table, "own_line")
    assert (table.position, table.peek, table.puzzle) == (pw.deal("platanina", 1), False, None)
    again = pw.Solitaire("platanina", 1)
    assert (again._state["offersLessons"], notice(again), list(pw.statistics())) == (
        False,
        None,
        [],
    )


@pytest.mark.parametrize("way", ["own_line", "take_back", "deal"])
def test_a_puzzle_costs_the_game_on_the_table_nothing(way):
    table = play(pw.Solitaire("platanina", 1), "draw draw")
    ask(table, "puzzle", name=TWINS.id)
    play(table, "t2-f")
    ask(table, way)
    if way == "deal":
        ask(table, "take_back")
    play(table, "draw")
    assert [game.moves for game in pw.saved_games()] == [table.moves] == [("draw",) * 3]
    assert (pw.statistics()["platanina"].played, table.peek) == (1, False)


def test_a_reviews_losing_move_becomes_a_puzzle_that_comes_back():
    start = COURSE[-1].position
    table = play(pw.Solitaire(start), pw.solvers.greedy(start).moves)
    own_line = table.moves
    act(table, "review")
    assert table._state["review"]["offersPuzzle"]
    ask(table, "puzzle_of_review")
    assert (table.position, table._state["review"]) == (start, None)
    ask(table, "own_line")
    assert (table.moves, bool(table._state["review"])) == (own_line, True)
    other = pw.Solitaire("barykada")
    [(name, _, _)] = listed(other)["From your own games"]
    ask(other, "puzzle", name=name)
    assert (other.position, "lost the game" in other._state["puzzle"]["task"]) == (start, True)


@pytest.mark.parametrize("autosave", [True, False])
def test_a_students_answers_are_those_that_the_table_called_solved(autosave, tmp_path):
    homework = COURSE[3:6]
    table = play(pw.Solitaire(homework, autosave=autosave), "t2-f")
    ask(table, "next_puzzle")
    play(table, homework[1].answer)
    table.save_answers(tmp_path / "Ola.json")
    assert ask(table, "save_answers")["file"][1] == (tmp_path / "Ola.json").read_text()
    assert [row.outcome for row in pw.contest(tmp_path, homework).rows] == ["won", "won", "unknown"]
    assert pw.Solitaire(homework).puzzle == homework[2 if autosave else 0]


def test_the_deal_of_the_day_is_the_same_for_all_and_is_won_fairly():
    tables = [pw.Solitaire("platanina"), pw.Solitaire("platanina", lang="pl"), pw.Solitaire()]
    for table, day in zip(tables, (1, 1, 2), strict=True):
        act(table, "deal_of_the_day", year=2027, month=3, day=day)
    assert tables[0].seed == tables[1].seed != tables[2].seed
    assert pw.fair_player(tables[0].position).verdict == "winnable"
    assert "helped" not in notice(tables[0])


def test_the_first_version_of_the_log_opens_and_a_folder_that_refuses_is_told_of(home):
    home.mkdir()
    shutil.copy(DATA / "puzzles-v1.jsonl", home / "puzzles.jsonl")
    assert [how for *_, how in listed(pw.Solitaire())["From your own games"]] == ["solved"]
    shutil.rmtree(home)
    home.write_text("a file")
    table = play(pw.Solitaire(TWINS), "t2-f")
    assert "not being saved" in table._state["warning"]["text"]

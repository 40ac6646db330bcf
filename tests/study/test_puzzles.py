"""Puzzles: the rule that judges them, the shipped ones, finding more, and grading a class."""

import csv
import json
import random
import re
import zipfile
from dataclasses import replace

import pytest

import platanina_widget as pw
from platanina_widget.study.puzzles import finding, puzzle
from platanina_widget.study.puzzles.sets import SHIPPED_FILE, is_lesson
from tests.cases import DATA, sample_size

TWINS = pw.puzzles("platanina")[3]  # t1-f loses, and t2-f solves it.


def verdict(position):
    return pw.solve(position, time_limit=None, node_limit=100_000).verdict


def is_routine(position):
    return pw.solvers.greedy(position).verdict == "winnable"


def played(position, moves):
    game = pw.Game.from_position(position)
    game.play(moves)
    return game


def assert_is_a_puzzle(found):
    position = found.position
    assert played(position, found.solution).status == "won"
    assert verdict(position.after(pw.solvers.greedy(position).moves[0])) == "unwinnable"
    assert found.check(found.answer).is_solved
    assert not found.check(found.answer[:-1]).is_solved
    for move in position.legal_moves():
        assert not (finding.is_idle(position, move) and found.check([move]).is_solved)
    for reached in played(position, found.answer).positions[:-1]:
        assert "unknown" not in [verdict(reached.after(move)) for move in reached.legal_moves()]


@pytest.mark.parametrize("name", pw.VARIANTS)
def test_each_game_has_lessons_and_then_puzzles_from_easy_to_hard(name):
    shipped = pw.puzzles(name)
    lessons = [*filter(is_lesson, shipped)]
    rest = shipped[len(lessons) :]
    assert (3 <= len(lessons) <= 5, len(rest), any(map(is_lesson, rest))) == (True, 20, False)
    assert len({each.id for each in shipped}) == len(shipped)
    assert {each.position.rules for each in shipped} == {pw.VARIANTS[name]}
    for lesson in lessons:
        assert played(lesson.position, lesson.solution).status == "won"
        assert len(lesson.solution) <= 30
    for each in random.Random(name).sample(rest, sample_size(5)):
        assert_is_a_puzzle(each)
    stored = json.loads(SHIPPED_FILE.read_text(encoding="utf-8"))[name][len(lessons) :]
    measures = [(each["key_moves"], each["losing"] / each["choices"]) for each in stored]
    assert measures == sorted(measures)


@pytest.mark.parametrize("games", [("platanina", "barykada"), ("kwadrat", "nowomodny")])
def test_a_pair_has_the_same_cards_and_no_move_that_wins_in_both(games):
    pair = [[*filter(is_lesson, pw.puzzles(name))][-1].position for name in games]
    assert len({tuple(filter(None, each.piles)) for each in pair}) == 1
    wins = [{m for m in it.legal_moves() if verdict(it.after(m)) == "winnable"} for it in pair]
    assert wins == [{"t1-f"}, {"t3-f"}]


@pytest.mark.parametrize(("name", "left"), [("kwadrat", "passes_left"), ("jaskinia", "deals_left")])
def test_a_lesson_on_a_second_round_cannot_be_won_without_it(name, left):
    assert verdict(replace(pw.puzzles(name)[3].position, **{left: 0})) == "unwinnable"


@pytest.mark.parametrize("name", pw.VARIANTS)
def test_any_line_is_judged_by_where_it_leads(name):
    rng = random.Random(name)
    for each in rng.sample(pw.puzzles(name)[5:], sample_size(3)):
        game = pw.Game.from_position(each.position)
        while game.step < 6 and (moves := game.position.legal_moves()):
            game.play(rng.choice(moves))
        check = each.check(game)
        assert check.is_solved == any(map(is_routine, game.positions[1:]))
        if found := re.match(r"Not solved, at move (\d+)", check.text()):
            before, after = game.positions[int(found[1]) - 1 :][:2]
            assert (verdict(before), verdict(after)) == ("winnable", "unwinnable")
        else:
            assert check.is_solved or verdict(game.position) != "unwinnable"


def test_a_short_routine_puzzle_is_played_to_the_win():
    lesson = pw.puzzles("platanina")[0]
    assert [bool(lesson.check(lesson.solution[:end])) for end in (0, 1, -1, None)] == [0, 0, 0, 1]


def test_a_check_says_why_not():
    assert "“K♥ (pile 1) to a foundation” loses" in TWINS.check("t1-f").text()
    assert "przegrywa" in TWINS.check("t1-f").text("pl")
    assert "K♥ cannot go on K♥" in repr(TWINS.check("t1-t2"))
    with pytest.raises(pw.PlataninaError, match="does not start from"):
        TWINS.check(pw.Game())


def test_a_teachers_position_is_refused_with_the_cause(monkeypatch):
    won = played(TWINS.position, TWINS.solution).position
    monkeypatch.setattr(puzzle, "_SOLVING_NODES", 100)
    for position, cause in [
        (TWINS.position.after("t1-f"), "cannot be won. These cards block"),
        (pw.deal("platanina", 29), "cannot decide"),
        (won, "won already"),
        ("t1-f", "position"),
    ]:
        with pytest.raises(pw.PlataninaError, match=cause):
            pw.Puzzle(position)


def test_a_whole_deal_can_be_a_puzzle():
    whole = pw.Puzzle(pw.deal("kwadrat", 3))
    assert played(whole.position, whole.solution).status == "won"
    assert whole.check(pw.solve(whole.position).moves).is_solved


@pytest.mark.parametrize("rules", ["platanina(tableau_build=any_suit, pile_count=6)", "streets"])
@pytest.mark.in_ci
def test_puzzles_are_found_under_other_rules(rules):
    found = pw.find_puzzles(rules, 2, seed=5, progress=False)
    assert found == pw.find_puzzles(rules, 2, seed=5, progress=False)
    assert [each.position.rules for each in found] == [pw.variant(rules)] * 2
    for each in found:
        assert_is_a_puzzle(each)


def test_an_interrupt_returns_what_was_found(monkeypatch):
    finds, real = [], finding.mine

    def mine(*arguments):
        if any(finds):
            raise KeyboardInterrupt
        finds.append((yield from real(*arguments)))
        return finds[-1]

    monkeypatch.setattr(finding, "mine", mine)
    assert len(pw.find_puzzles("cierpliwosc", 5, seed=1, progress=False)) == 1


def test_a_lost_game_gives_the_position_before_its_losing_move():
    start = pw.puzzles("kwadrat")[-1].position
    lost = played(start, pw.solvers.greedy(start).moves)
    [found] = pw.find_puzzles([played(TWINS.position, TWINS.solution), lost], 5, progress=False)
    assert found.position == start
    assert found == pw.review(lost, progress=False).puzzle
    assert found.check(found.solution).is_solved


HOSTILE = "<script>alert('Żółw')</script> {x} $a$"


@pytest.fixture
def homework():
    return pw.PuzzleSet([pw.Puzzle(TWINS.position, HOSTILE)]) + pw.puzzles("barykada")[5:7]


def test_a_set_is_saved_without_its_answers_and_printed_with_a_key(homework, tmp_path):
    homework.save(tmp_path / "set.json")
    loaded = pw.PuzzleSet.load(tmp_path / "set.json")
    assert (loaded, loaded[0].text("pl")) == (homework, HOSTILE)
    assert "t2-f" not in (tmp_path / "set.json").read_text()
    loaded.to_worksheet(tmp_path / "sheet.html", tmp_path / "key.html")
    sheet, key = ((tmp_path / f"{name}.html").read_text("utf-8") for name in ("sheet", "key"))
    assert (sheet.count("<img"), "t2-f" in sheet, "t2-f" in key) == (3, False, True)
    for page in (sheet, key, loaded._repr_html_(), loaded[0]._repr_html_()):
        assert "&lt;script&gt;" in page
        assert "<script>" not in page


def test_the_first_version_of_the_files_opens():
    stored = pw.PuzzleSet.load(DATA / "puzzles-v1.json")
    graded = pw.contest({"Ola": DATA / "answers-v1.json"}, stored)
    assert [(each.text("pl"), each.position.cards_left) for each in stored] == [("Wygraj!", 5)]
    assert [row.outcome for row in graded.rows] == ["won"]


def test_a_damaged_set_names_the_puzzle(homework, tmp_path):
    homework.save(path := tmp_path / "set.json")
    path.write_text(path.read_text().replace("t2: KS QH KH", "t2: KS QH"))
    with pytest.raises(pw.SaveFileError, match="Puzzle 1"):
        pw.PuzzleSet.load(path)


def test_a_class_is_graded_from_its_files_and_no_code_runs(homework, tmp_path):
    def hand_in(name, answers):
        (path := tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        homework.save_answers(path, answers)
        return path

    right = [each.answer for each in homework]
    moodle = "{}_{}_assignsubmission_file_/{}".format
    ola = hand_in(moodle("Ola Kot", 1, "answers.json"), [each.solution for each in homework])
    ola.write_text(ola.read_text(), encoding="utf-16")
    ola.with_name("solution.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    hand_in(moodle("Jan", 2, "odp.json.txt"), ["t1-f", right[1], None])
    hand_in(moodle("Ewa", 3, "answers.json"), [None] * 3)
    hand_in(moodle("Ewa", 3, "answers (1).json"), right)
    hand_in(moodle("=Zły", 4, "answers.json"), ["t1-t2", None, None])
    homework.save(hand_in(moodle("Iga", 5, "homework.json"), right))
    with zipfile.ZipFile(tmp_path / "class" / moodle("Iga", 5, "../Adam.zip"), "w") as archive:
        archive.write(ola, "work/answers.json")
    graded = pw.contest(tmp_path / "class", homework)
    graded.to_csv(tmp_path / "grades.csv")
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig") as file:
        heading, *rows = csv.reader(file)
    assert len(set(heading)) == len(heading)
    assert {row[0]: (row[1], row[3]) for row in rows} == {
        "Ola Kot": ("graded", "3"),
        "Adam": ("graded", "3"),
        "Jan": ("graded", "1"),
        "Ewa": ("to decide", "0"),
        "'=Zły": ("graded", "0"),
        "Iga": ("graded", "0"),
    }
    for said in ("Answers to 3 puzzles", "not solved", "loses", "not a file of answers"):
        assert said in graded.text()
    assert "loses" in graded.to_pages(tmp_path / "pages")["Jan"].read_text("utf-8")
    assert not (tmp_path / "ran").exists()
    with pytest.raises(pw.PlataninaError, match="pass their positions"):
        pw.contest({"greedy": pw.solvers.greedy}, homework)

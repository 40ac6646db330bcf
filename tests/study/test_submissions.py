"""What runs in a contest is what was handed in, as a folder or as a function."""

import importlib.util
import sys
from functools import partial

import pytest

import platanina_widget as pw
from platanina_widget.study.contest import attempts

TINY = pw.miniature("nowomodny", ranks=3)
CASES = [pw.deal(TINY, seed) for seed in (87, 133, 4)]

WINS = "import platanina_widget as pw\ndef solve(start): return pw.solvers.depth_first(start)\n"
GIVES_UP = "def solve(start): return None\n"
REMEMBERS = """
import platanina_widget as pw
LINE = []
def solve(start, more=[]):
    more += pw.solvers.depth_first(start).moves
    LINE.extend(more)
    return LINE
"""

contest = partial(pw.contest, progress=False)


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files beside a teacher's notebook."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def write_files(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode())

    before = set(sys.modules)
    yield write_files
    for name in {"solution", "helpers"} - before:
        sys.modules.pop(name, None)


def imported(path, name="solution"):
    spec = importlib.util.spec_from_file_location(name, path)
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def wins(held):
    return {each.solver: each.won for each in held.leaderboard}


def test_each_student_runs_with_their_own_files_and_no_others(write):
    write(
        {
            "solution.py": GIVES_UP,
            "helpers.py": WINS,
            "random.py": "raise SystemExit",
            "class/Z\u0307aneta.py": f"\ufeff{WINS}".replace("\n", "\r\n"),
            "class/random.py": f"import random; random.seed(1)\n{WINS}",
            "class/useless/solution.py": "from helpers import solve",
            "class/useless/helpers.py": GIVES_UP,
            "class/borrows/solution.py": "from helpers import solve",
            "class/copies.py": "from remembers import solve",
            "class/remembers.py": REMEMBERS,
            "class/late/solution.py": "def solve(it):\n import helpers; return helpers.solve(it)",
            "class/late/helpers.py": WINS,
            "class/nested/work/main.py": "from queue import best\ndef solve(it): return best(it)",
            "class/nested/work/queue.py": "from platanina_widget import solve as best",
            "class/nested/__MACOSX/solution.py": "junk",
            "class/nested.zip": "",
            "class/writes/solution.py": f"open('data').read(); open('new', 'x')\n{WINS}",
            "class/writes/data": "",
            "class/.ipynb_checkpoints/old.py": "",
            "class/marks.csv": "",
        }
    )
    held = contest("class", CASES)
    winners = ["Żaneta", "random", "remembers", "late", "nested", "writes"]
    assert wins(held) == {**dict.fromkeys(winners, 3), "useless": 0, "borrows": 0, "copies": 0}
    assert "No module named 'helpers'" in str(held)
    assert "folders: marks.csv." in str(held)
    assert not {"solution", "helpers"} & sys.modules.keys()


def test_a_student_may_hand_in_a_package_or_a_project(write):
    relative = "from .core import solve as best\ndef solve(it): return best(it)"
    layouts = {
        "a/main.py": "from mine.main import solve",
        "a/mine/__init__.py": "",
        "a/mine/main.py": "import mine.core as core\nsolve = core.best",
        "a/mine/core.py": WINS.replace("def solve", "def best"),
        "b/__init__.py": "",
        "b/solution.py": relative,
        "b/core.py": WINS,
        "c/src/solution.py": f"open('data/weights').close()\n{WINS}",
        "c/data/weights": "",
        "c.tar.gz": "",
        "d/solution.py": f"from queue import mine\n{WINS}",
        "d/queue/__init__.py": "mine = 1",
        "d/pyvenv.cfg": "",
        "e.py": "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print()\n"
        + WINS,
    }
    write({f"class/{name}": code for name, code in layouts.items()})
    assert wins(contest("class", CASES, workers=1)) == dict.fromkeys("abcde", 3)


@pytest.mark.parametrize(
    "code",
    [
        "class A: pass\nclass B(A): go = best\nsolve = lambda it: A.__subclasses__()[0].go(it)",
        "solve = lambda it: globals()['best'](it)",
        "solve = lambda it: eval('best')(it)",
        "@functools.cache\ndef solve(it): return solve.way(it)\nsolve.way = best",
        "import helpers as _; _.way = best\ndef solve(it):\n import helpers as h; return h.way(it)",
    ],
)
def test_a_copy_has_what_its_code_reaches_without_naming_it(write, code):
    preamble = "import functools\nfrom platanina_widget.solvers import depth_first as best\n"
    write({"solution.py": preamble + code, "helpers.py": "way = None"})
    held = contest({"a": imported("solution.py").solve}, CASES[0])
    assert (wins(held), "could not be copied" in str(held)) == ({"a": 1}, False)


def test_a_submission_that_cannot_be_imported_costs_its_own_rows(write):
    faults = {
        "a.py": ("def solver(start): pass", "a.py has no function called solve"),
        "b.py": ("\ndef solve(:", "SyntaxError: invalid syntax (b.py, line 2)"),
        "d.py": ("import sys; sys.exit(2)", "SystemExit: 2 (d.py, line 1"),
        "star.py": ("from platanina_widget import *", "star.py has no function called solve"),
        "e/notes.txt": ("", "no Python file"),
        "f/one.py": (WINS, "could be in any of: one.py, src/two.py"),
    }
    write({f"class/{name}": code for name, (code, _) in faults.items()})
    write({"class/f/src/two.py": WINS, "class/sound.py": WINS})
    held = contest("class", CASES, time_limit=60)
    for name, (_, cause) in faults.items():
        errors = [row.error for row in held.rows if row.solver == name.split("/")[0].split(".")[0]]
        assert [cause in error for error in errors] == [True] * 3, errors
    assert wins(held)["sound"] == 3


def test_an_import_that_never_ends_is_stopped_and_costs_its_own_rows(write, monkeypatch):
    # The sound entry is a function, since a busy machine could make a file miss this short limit.
    monkeypatch.setattr(attempts, "_IMPORT_SECONDS", 1)
    write({"123.py": "\nwhile True: pass"})
    lines = {case.key(): pw.solvers.depth_first(case).moves for case in CASES}
    entries = {"123": "123.py", "sound": lambda start: lines[start.key()]}
    held = contest(entries, CASES, time_limit=1)
    errors = [row.error for row in held.rows if row.solver == "123"]
    assert errors == ["Importing it took more than 1 s (123.py, line 2, in <module>)"] * 3
    assert wins(held)["sound"] == 3


@pytest.mark.parametrize(
    ("name", "cause"),
    [("class/marks.csv", "holds no submissions"), ("class.zip", "cannot be read")],
)
def test_a_download_that_holds_no_class_is_refused(write, name, cause):
    write({name: WINS})
    with pytest.raises(pw.PlataninaError, match=cause):
        contest(name.split("/")[0], CASES)


def test_a_mapping_may_hold_paths_and_name_the_function(write, tmp_path):
    write({"ola/play.py": "def choose(view): return view.legal_moves()[0]", "ola/other.py": ""})
    entries = {"folder": tmp_path / "ola", "file": "ola/play.py", "cell": lambda view: None}
    held = contest(entries, CASES[0], function="choose", fair=True)
    assert [row.moves > 0 for row in held.rows] == [True, True, False]


def test_a_row_is_reused_only_while_all_that_it_read_is_the_same(write):
    write(
        {
            "class/same.py": "import platanina_widget as pw; solve = pw.solve",
            "class/edited/solution.py": "from helpers import solve",
            "class/edited/helpers.py": GIVES_UP,
            "solution.py": "def solve(it):\n import helpers; return helpers.solve(it)",
            "helpers.py": GIVES_UP,
        }
    )
    entries = {"same": "class/same.py", "edited": "class/edited"}
    entries["function"] = imported("solution.py").solve
    assert wins(contest(entries, CASES, path="kept")) == {"same": 3, "edited": 0, "function": 0}
    write({"class/edited/helpers.py": WINS, "helpers.py": WINS})
    held = contest(entries, CASES, path="kept")
    assert wins(held) == wins(pw.Contest.load("kept")) == dict.fromkeys(entries, 3)
    assert "3 of 9 rows came from the file" in str(held)


@pytest.mark.parametrize("held_by_it", ["None", "__import__('threading').Lock()"])
def test_a_function_is_never_mistaken_for_another_of_its_name(write, held_by_it):
    code = REMEMBERS.replace("LINE = []", f"LINE, HELD = [], {held_by_it}")
    code = code.replace("return LINE", "return [HELD, LINE][1]")
    write({"solution.py": GIVES_UP, "ola/solution.py": code, "jan/work.py": code})
    entries = {"Ola": imported("ola/solution.py").solve, "Jan": imported("jan/work.py").solve}
    held = contest(entries, CASES, workers=1)
    assert wins(held) == {"Ola": 3, "Jan": 3}
    assert ("its file was run again" in str(held)) == (held_by_it != "None")
    write({"ola/solution.py": GIVES_UP})
    (row,) = contest({"Ola": entries["Ola"]}, CASES[0]).rows
    assert row.outcome == "won" if held_by_it == "None" else "has changed in" in row.error


MODULE = """
import dataclasses, enum, functools, pickle, sys, typing
import helpers, platanina_widget as pw
from helpers import step
sys.setrecursionlimit(9000)
class Kind(enum.Enum): ONE = 1
class Pair(typing.NamedTuple): kind: Kind
@dataclasses.dataclass(order=True)
class Node:
    pair: Pair = Pair(Kind.ONE)
    made: typing.ClassVar = []
guess = functools.cache(lambda position: position.cards_left)
def deep(count): return count and deep(count - 1)
def solve(start):
    from helpers import unused
    Node.made.append(step())
    assert (helpers.count, Node.made, guess.cache_info().currsize) == (11, [11], 0)
    assert pickle.loads(pickle.dumps(Node())) == Node() and not deep(5000) and unused
    return pw.solvers.a_star(start, heuristic=guess)
"""


def test_a_copy_of_a_module_works_as_the_module_does(write):
    counter = "count = 0\nunused = 1\ndef step():\n global count; count += 1; return count"
    write({"solution.py": MODULE, "helpers.py": counter})
    depth, module = sys.getrecursionlimit(), imported("solution.py")
    module.helpers.count = 10
    try:
        rows = [*contest({"a": module.solve}, CASES).rows]
        for workers in (1, 2):
            rows += pw.survey(TINY, [87, 133], solver=module.solve, workers=workers).rows
    finally:
        sys.setrecursionlimit(depth)
    assert [row.error for row in rows] == [None] * 7
    assert (module.helpers.count, module.Node.made, sys.modules["solution"]) == (10, [], module)

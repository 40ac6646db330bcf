"""Record what a release offers and what it saves, for test_release.py to hold later ones to.

Run once, when a version is released: python -m tests.release.record FOLDER
Then delete the _api.json of the release before it.
Two releases called themselves 0.1.0, so the second one's folder also names its commit.
"""

import inspect
import json
import pickle
import re
import sys
from functools import cache, partial
from pathlib import Path

import platanina_widget as pw
from platanina_widget.study.review.ratings import Ratings
from tests.cases import ROOT

SMALL = pw.miniature("nowomodny", ranks=3)
DEADLOCKED = ["3C 5H KH", "5H KH 8D", "9S 2D", "4S"]
SURVEY_COLUMNS = ["variant", "seed", "verdict", "won", "nodes", "seconds", "moves", "error"]


def public_api():
    """Each public name, with its parameters if it takes any, or its fields if it is a tuple."""
    offered = {name: getattr(pw, name) for name in pw.__all__}
    offered |= {f"solvers.{name}": getattr(pw.solvers, name) for name in pw.solvers.__all__}
    offered |= {name: type(value) for name, value in _unexported_values().items()}
    api = {}
    for name, value in offered.items():
        api[name] = _shape(value)
        if inspect.isclass(value):
            api |= {f"{name}.{member}": _shape(each) for member, each in _members(value).items()}
    return api


def documented(api, manual):
    """The part of the API that the manual's text shows as code."""
    code = " ".join(re.findall(r"```.*?```|`[^`]*`", manual, re.DOTALL))
    words, shown = set(re.findall(r"\w+", code)), {}
    for name, shape in api.items():
        owner, _, member = name.rpartition(".")
        is_static = isinstance(
            inspect.getattr_static(getattr(pw, owner, None), member, None),
            staticmethod | classmethod,
        )
        if (owner and member not in words) or (is_static and name not in code):
            continue
        is_made_for_the_user = not owner and name[0].isupper() and f"{name}(" not in code
        if "parameters" in shape:
            kept = [it for it in shape["parameters"] if it[1] != "KEYWORD_ONLY" or it[0] in words]
            shape = {} if is_made_for_the_user else {"parameters": kept}
        shown[name] = shape
    return shown


def saved_values():
    """One of each kind of value whose pickles are a stored format."""
    own_rules = pw.variant("jaskinia", fanned=False, passes=2, name='Gra "babci" (2)')
    game = pw.Game(own_rules, 2**64 - 1)
    game.play(pw.solvers.greedy(game.start).moves)
    game.goto(game.n_steps - 3)
    from_position = pw.Game.from_position(game.position_at(40))
    from_position.play(game.moves[40:45])
    blocked = pw.Position.build("platanina(pile_count=4)", piles=DEADLOCKED)
    return {
        "rules": pw.variant("kwadrat", passes=3),
        "own_rules": own_rules,
        "position": game.position,
        "game": game,
        "game_from_position": from_position,
        "trace": _hand_made_trace(),
        "won_result": pw.solvers.best_first(pw.deal(SMALL, 87), trace=True),
        "given_up_result": pw.solvers.greedy(pw.deal(SMALL, 87), trace=True),
        "lost_result": pw.solve(blocked, time_limit=None),
        "solved_result": pw.solve(pw.deal(SMALL, 16), time_limit=None, trace=True),
        "own_result": pw.Result("unknown", "draw", reason="Out of {tea}."),
    }


def facts(value):
    """All that the public API tells of a value, as JSON would hold it."""
    match value:
        case pw.Game():
            return [facts(value.start), value.seed, " ".join(value.moves), value.step]
        case pw.Position() | pw.View():
            return [facts(value.rules), str(value)]
        case pw.Rules():
            return [value.name, value.title, str(pw.deal(value, 1))]
        case pw.Trace():
            nodes = [repr(value.node(number, lang="pl")) for number in range(len(value))]
            summary = [value.label, value.describe(), value.seconds, list(value.winning_path)]
            return [facts(value.start), *summary, nodes]
        case pw.Result():
            reasons = [value.explain("en"), value.explain("pl"), list(value.blamed)]
            counts = [value.nodes, value.seconds]
            return [value.verdict, " ".join(value.moves), *counts, *reasons, facts(value.trace)]
        case pw.Survey():
            rows = value.to_pandas()[SURVEY_COLUMNS].to_csv(lineterminator="\n")
            return [facts(list(value.rules)), value.is_complete, rows]
        case pw.Contest():
            return [facts(list(value.cases.values())), value.is_complete, repr(value.rows)]
        case pw.Review():
            moments = [[each.kind, each.step, each.text("pl")] for each in value.moments]
            return [list(value.chances), value.last_winnable, value.first_lost, moments]
        case pw.HeuristicCheck():
            return [value.positions, value.winnable, value.accuracy, facts(value.overestimate)]
        case pw.IllegalMoveError():
            return [str(value), value.text("pl"), value.code, value.move, value.index]
        case pw.Comparison():
            return [facts(list(value.rules)), value.lang]
        case partial():
            return [facts(value.func), value.keywords]
        case Ratings():
            return [facts(value.position), repr(list(value))]
        case list():
            return list(map(facts, value))
    if inspect.isfunction(value):
        is_public = value in (getattr(module, value.__name__, None) for module in (pw, pw.solvers))
        return [value.__name__, is_public]
    return [type(value).__name__, repr(value)]


def _unexported_values():
    """Values that the public API hands out, although it does not export their classes."""
    game, changes, reports = pw.Game("platanina", 1), [], []
    game.subscribe(changes.append)
    game.play("draw")
    pw.warm_up()
    pw.solve(pw.deal("czworobok", 1020), node_limit=30_000, progress=reports.append)
    both, found = pw.SideBySide("platanina", "jaskinia", seed=1), _survey()
    held, ratings = _contest(), pw.rate_moves(pw.deal(SMALL, 87))
    return {
        "Change": changes[0],
        "Counterexample": _heuristic_check().overestimate,
        "Difference": found.difference(*found.rules),
        "Divergence": both.example("refill_size"),
        "Failure": found.failures[0],
        "Moment": _review().moments[0],
        "Progress": reports[0],
        "Rate": found.rate(SMALL),
        "Rating": ratings[0],
        "Ratings": ratings,
        "Row": held.rows[0],
        "Standing": held.leaderboard[0],
        "Tally": pw.Statistics(None)["kwadrat"],
        "TraceNode": _hand_made_trace().node(1),
    }


def _hand_made_trace():
    start = pw.deal(SMALL, 87)
    trace = pw.Trace(start, label="próba", max_nodes=4)
    cut = trace.add(0, start.legal_moves()[-1], score=float("-inf"), visits=2)
    trace.update(cut, outcome="pruned", reason="too slow")
    trace.begin_phase("second")
    node = 0
    for move in pw.solvers.best_first(start).moves:
        node = trace.add(node, move, score=0.5)
    trace.add(0, start.legal_moves()[0])
    return trace


def _survey(path=None, **options):
    def fussy(position):
        if position == pw.deal(SMALL, 2):
            raise ValueError("not this one")
        return pw.solvers.best_first(position, node_limit=300)

    games = [SMALL, pw.variant(SMALL, pile_count=3, name="Trzy kupki")]
    return pw.survey(games, 6, solver=fussy, workers=1, path=path, progress=False, **options)


@cache
def _contest(path=None):
    entries = {
        "Ola": pw.solvers.best_first,
        "Żaneta": lambda position: pw.Result("unwinnable"),
        "Jan": lambda position: "t1-t1",
    }
    cases = {"first": pw.deal(SMALL, 87), 7: pw.deal(SMALL, 16)}
    return pw.contest(entries, cases, path=path, progress=False)


@cache
def _review():
    game = pw.Game(pw.variant("platanina", ranks=6, pile_count=4, pile_size=3), 1)
    game.play(["draw"] * 20)
    return pw.review(game, progress=False)


@cache
def _heuristic_check():
    return pw.check_heuristic(pw.solvers.work_left, pw.deal(SMALL, 87))


def _members(kind):
    """The public members that our own classes declare, inherited ones included."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("platanina_widget")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return {name: getattr(kind, name, None) for name in sorted(names) if name[0] != "_"}


def _shape(value):
    if hasattr(value, "_fields"):
        return {"fields": list(value._fields)}
    if not callable(value):
        return {}
    parameters = inspect.signature(value).parameters.values()
    return {"parameters": [[each.name, each.kind.name, _default(each)] for each in parameters]}


def _default(parameter):
    if parameter.default is parameter.empty:
        return None
    return getattr(parameter.default, "__name__", None) or repr(parameter.default)


def main(folder):
    values = saved_values()
    for name in ("game", "game_from_position"):
        values[name].save(folder / f"{name}.json")
    for name in ("won_result", "solved_result"):
        values[name].trace.save(folder / f"trace_of_{name}.json")
    values["trace"].save(folder / "trace.json")
    (folder / "position.txt").write_text(f"{values['position']}\n", encoding="utf-8")
    _survey(folder / "survey.jsonl")
    _contest(folder / "contest.jsonl")
    for name, value in values.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value))

    expected = {f"{name}.pickle": facts(value) for name, value in values.items()}
    expected |= {
        path.name: facts(opened(path)) for path in files_in(folder) if not _is_pickle(path)
    }
    pages = {*(ROOT / "docs").glob("*.md"), ROOT / "README.md"} - {ROOT / "docs/architecture.md"}
    manual = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    write_entries(folder / "_api.json", documented(public_api(), manual))
    write_entries(folder / "_facts.json", expected)


def write_entries(path, entries):
    lines = (f"{json.dumps(key)}: {json.dumps(entries[key])}" for key in sorted(entries))
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def files_in(folder):
    return sorted(path for path in folder.iterdir() if not path.name.startswith("_"))


def opened(path):
    if _is_pickle(path):
        return pickle.loads(path.read_bytes())
    if path.name == "position.txt":
        return pw.Position.parse(path.read_text(encoding="utf-8"))
    kinds = {"game": pw.Game, "trace": pw.Trace, "survey": pw.Survey, "contest": pw.Contest}
    return kinds[path.stem.split("_")[0]].load(path)


def _is_pickle(path):
    return path.suffix == ".pickle"


if __name__ == "__main__":
    main(Path(sys.argv[1]))

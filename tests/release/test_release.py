"""What the latest release documented keeps working, and what any release saved keeps opening.

Each folder here was written by record.py, run on that release.
"""

import json
from pathlib import Path

import pytest

import platanina_widget as pw
from tests.release.record import facts, files_in, opened, public_api

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/_facts.json"))
FILES = [path for release in RELEASES for path in files_in(release)]


def recorded(release, name):
    return json.loads((release / f"_{name}.json").read_text(encoding="utf-8"))


def still_serves(old, new):
    """Whether every use of the old shape is a use of the new one."""
    fields = old.get("fields", [])
    if new is None or new.get("fields", [])[: len(fields)] != fields:
        return False
    if "parameters" not in old:
        return True
    before, now = old["parameters"], new.get("parameters", [])
    positional = [each for each in before if "POSITIONAL" in each[1]]
    added = [each for each in now if each not in before]
    return (
        all(each in now for each in before)
        and now[: len(positional)] == positional
        and all(default is not None or "VAR" in kind for _, kind, default in added)
    )


def test_what_the_latest_release_documented_is_kept():
    released, current = recorded(RELEASES[-1], "api"), public_api()
    assert len(released) > 200
    assert [name for name in released if not still_serves(released[name], current.get(name))] == []


@pytest.mark.parametrize(
    ("parameters", "serves"),
    [
        ([["a", "POSITIONAL_OR_KEYWORD", "1"], ["b", "KEYWORD_ONLY", "None"]], True),
        ([["a", "POSITIONAL_OR_KEYWORD", "1"], ["b", "KEYWORD_ONLY", None]], False),
        ([["b", "POSITIONAL_OR_KEYWORD", "0"], ["a", "POSITIONAL_OR_KEYWORD", "1"]], False),
        ([["a", "POSITIONAL_OR_KEYWORD", "2"]], False),
        ([["a", "KEYWORD_ONLY", "1"]], False),
    ],
)
def test_a_signature_may_only_gain_optional_parameters(parameters, serves):
    old = {"parameters": [["a", "POSITIONAL_OR_KEYWORD", "1"]]}
    assert still_serves(old, {"parameters": parameters}) == serves


def test_a_named_tuple_may_gain_fields_at_its_end():
    news = [{"fields": list(each)} for each in ("abc", "acb", "a")]
    assert [still_serves({"fields": ["a", "b"]}, new) for new in news] == [True, False, False]


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_what_a_release_saved_opens_whole(path):
    assert facts(opened(path)) == recorded(path.parent, "facts")[path.name]


def test_the_version_is_above_every_release():
    def number(version):
        return tuple(map(int, version.partition("-")[0].split(".")))

    assert number(pw.__version__) > max(number(release.name) for release in RELEASES)

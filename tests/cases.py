"""Recorded games and verdicts, and how many random cases to try.

tests/data holds a sample. Where the full set lies beside the checkout, that is used instead.
"""

import base64
import io
import json
import os
from functools import cache
from pathlib import Path

import pytest

import platanina_widget as pw

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
FULL_SET = ROOT.parent / "shared" / "data"


def sample_size(in_ci):
    """A quarter as many outside CI, so that a contributor's run stays short."""
    return in_ci if os.environ.get("CI") else -(-in_ci // 4)


@cache
def rows(name):
    for folder in (FULL_SET, DATA):
        if (path := folder / f"{name}.jsonl").exists():
            return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    pytest.skip(f"{name}.jsonl comes from another program and is not part of this repository")


def rules_of(row):
    return pw.variant(row["variant"], **row["changes"])


def start_of(row):
    return pw.deal(rules_of(row), row.get("seed"), deck=row.get("deck"))


def winning_line(name):
    """A seed of the game, and moves that win it."""
    played_like = "platanina" if name == "krakowski" else name
    row = next(r for r in rows("full_deals") if r["variant"] == played_like and r.get("moves"))
    return row["seed"], row["moves"].split()


def shown_svg(shown):
    """The picture that a viewer with no kernel shows."""
    bundle = shown._repr_mimebundle_()
    html = (bundle[0] if isinstance(bundle, tuple) else bundle)["text/html"]
    return base64.b64decode(html.split("base64,")[1].split('"')[0]).decode()


def svg_of(figure):
    picture = io.StringIO()
    figure.savefig(picture, format="svg")
    return picture.getvalue()


def positions_of(game):
    return [game.position_at(step) for step in range(game.step + 1)]

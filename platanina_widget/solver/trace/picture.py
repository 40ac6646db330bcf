"""A trace's tree as a still picture, for a slide and for viewers with no kernel."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from ...scene.svg import as_text
from ...text import Localized, Series, results, traces
from .captions import caption
from .log import Log
from .schema import NONE, OUTCOMES
from .tree import Tree

MOST_LEVELS = 40

# As in js/src/explorer/marks.ts and explorer.css.
_MARKS = {
    "open": ("#6f7780", '<circle r="4" fill="#fff" stroke="currentColor" stroke-width="1.6"/>'),
    "expanded": ("#2f6fb5", '<circle r="4.4"/>'),
    "dead_end": ("#cf4318", '<path d="M-4-4 4 4M4-4-4 4" stroke="currentColor" stroke-width="3"/>'),
    "seen_before": ("#b565a7", '<path d="M0-5.4 5.4 0 0 5.4-5.4 0Z"/>'),
    "pruned": ("#c48200", '<path d="M-5.4-2.4H5.4V2.4H-5.4Z"/>'),
    "win": (
        "#00875c",
        '<path d="M0-9 2.5-3.4 8.6-2.8 4 1.3 5.3 7.3 0 4.2-5.3 7.3-4 1.3-8.6-2.8-2.5-3.4Z"/>',
    ),
}
_FONT, _LETTER_WIDTH, _MARGIN, _HEADING = 15, 10.2, 30, 70
_LONGEST_LINE = 16

Children = dict[int, list[int]]


def picture(
    log: Log,
    winning_path: Sequence[int],
    verdict: str,
    *,
    names: Sequence[str],
    phase: int | None,
    max_nodes: int,
    lang: str,
) -> str:
    """The way to the win and the earliest nodes, each with its move and the named values."""
    tree = Tree(log)
    wanted = range(len(log)) if phase is None else _nodes_of(log, phase)
    path = [node for node in winning_path if phase in (None, log.nodes["phase"][winning_path[-1]])]
    has_room_for_path = 2 * len(path[:MOST_LEVELS]) <= max_nodes
    children = _chosen(tree, chain(path if has_room_for_path else (), wanted), max_nodes)
    labels = {node: _label(log, tree, node, names, lang) for node in children}
    widths = {node: _LETTER_WIDTH * max(map(len, lines)) + 30 for node, lines in labels.items()}
    level_height = 16 + (_FONT + 3) * max(map(len, labels.values()))
    offsets: dict[int, float] = {}
    outline = _pack(0, children, widths, offsets)
    left, right = min(side[0] for side in outline), max(side[1] for side in outline)
    # A flat tree is stretched towards the shape of a slide.
    level_height = max(level_height, min(2 * level_height, int((right - left) / 2 / len(outline))))
    places = {0: (_MARGIN - left, float(_HEADING + _MARGIN))}
    for node in sorted(children)[1:]:
        x, y = places[tree.parent(node)]
        places[node] = x + offsets[node], y + level_height

    total = len(log) + log.dropped
    shown = traces.SOME_NODES(shown=len(children), count=total)
    # A trace holds the moves of a win, but not the proof of a loss.
    said = traces.SAID_LOST if verdict == "unwinnable" else results.VERDICTS[verdict]
    facts: list[Localized | None] = [log.label, said]
    facts.append(traces.NODES(count=total) if len(children) == total else shown)
    facts.append(None if phase is None else log.texts["phase"].values[phase])
    title = Series([fact for fact in facts if fact], separator=" · ").text(lang)
    key, key_width = _key({log.stored("outcome", node) for node in children}, lang)
    width = 2 * _MARGIN + max(right - left, key_width, 1.25 * _LETTER_WIDTH * len(title))
    height = _HEADING + _MARGIN + level_height * len(outline)
    nodes = (
        _mark(log.stored("outcome", node), *places[node], labels[node]) for node in sorted(children)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height}" role="img" '
        f'viewBox="0 0 {width:.0f} {height}" style="max-width:100%;height:auto" '
        f'font-family="sans-serif" font-size="{_FONT}" fill="#25231f">'
        f'<title>{as_text(title)}</title><rect width="100%" height="100%" fill="#fff"/>'
        f'<text x="{_MARGIN - 8}" y="28" font-size="19" font-weight="bold">{as_text(title)}</text>'
        f"{key}{''.join(_edges(log, places, set(path)))}{''.join(nodes)}</svg>"
    )


def _nodes_of(log: Log, phase: int) -> Iterator[int]:
    return (node for node, its in enumerate(log.nodes["phase"]) if its == phase)


def _chosen(tree: Tree, wanted: Iterable[int], max_nodes: int) -> Children:
    """As many of the nodes as there is room for, each with its ancestors."""
    children: Children = {0: []}
    levels = {0: 0}
    for goal in wanted:
        branch, node = [], goal
        while node not in levels:
            branch.append(node)
            node = tree.parent(node)
        for child in reversed(branch):
            if len(children) == max_nodes:
                return children
            levels[child] = levels[node] + 1
            if levels[child] <= MOST_LEVELS:
                children[node].append(child)
                children[child] = []
            node = child
    return children


def _label(log: Log, tree: Tree, node: int, names: Sequence[str], lang: str) -> list[str]:
    move, comma, _ = caption(log, tree, node, lang).partition(",")
    values = [
        traces.VALUE(name=name, value=value if value.is_integer() else _short(value)).text(lang)
        for name in names
        if not math.isnan(value := log.number(name, node))
    ]
    is_short = 0 < len(" ".join(values)) <= _LONGEST_LINE
    return [move + "…" * len(comma), *([" ".join(values)] if is_short else values)]


def _short(value: float) -> float:
    return float(f"{value:.3g}") if abs(value) < 1000 else round(value, 0)


def _pack(
    node: int, children: Children, widths: dict[int, float], offsets: dict[int, float]
) -> list[tuple[float, float]]:
    """Push subtrees together as Reingold and Tilford do. Returns each level's two edges."""
    outline: list[tuple[float, float]] = []
    shifts = {}
    for child in sorted(children[node]):
        own = _pack(child, children, widths, offsets)
        pairs = list(zip(outline, own, strict=False))
        shift = shifts[child] = max((before[1] - new[0] for before, new in pairs), default=0.0)
        outline = [
            *((before[0], new[1] + shift) for before, new in pairs),
            *outline[len(own) :],
            *((low + shift, high + shift) for low, high in own[len(outline) :]),
        ]
    middle = max(shifts.values(), default=0.0) / 2
    offsets.update({child: shift - middle for child, shift in shifts.items()})
    return [(0.0, widths[node]), *((low - middle, high - middle) for low, high in outline)]


def _edges(log: Log, places: dict[int, tuple[float, float]], path: set[int]) -> Iterator[str]:
    most_visits = max(1, *(log.stored("visits", node) for node in places))
    for node, (x, y) in places.items():
        if node:
            from_x, from_y = places[log.nodes["parent"][node]]
            width = 1.2 + 9 * max(0, log.stored("visits", node)) / most_visits
            color, width = ("#00875c", max(width, 3)) if node in path else ("#b4b9c0", width)
            yield (
                f'<path d="M{from_x:.0f} {from_y:.0f}L{x:.0f} {y:.0f}" stroke="{color}" '
                f'stroke-width="{width:.1f}"/>'
            )
        if (earlier := log.nodes["same_as"][node]) != NONE and earlier in places:
            to_x, to_y = places[earlier]
            yield (
                f'<path d="M{x:.0f} {y:.0f}Q{(x + to_x) / 2:.0f} {max(y, to_y) + 30:.0f} '
                f'{to_x:.0f} {to_y:.0f}" fill="none" stroke="#b565a7" stroke-opacity=".3" '
                'stroke-dasharray="4 4"/>'
            )


def _mark(outcome: int, x: float, y: float, lines: Sequence[str]) -> str:
    color, shape = _MARKS[OUTCOMES[outcome]]
    texts = (
        f'<text x="{x + 13:.0f}" y="{y + 5 + (_FONT + 2) * row:.0f}" stroke="#fff" '
        f'stroke-width="3" paint-order="stroke">{as_text(line)}</text>'
        for row, line in enumerate(lines)
    )
    return (
        f'<g transform="translate({x:.0f} {y:.0f}) scale(1.35)" color="{color}" fill="{color}">'
        f"{shape}</g>{''.join(texts)}"
    )


def _key(outcomes: set[int], lang: str) -> tuple[str, float]:
    """The marks in use with their names, and the width that they take."""
    parts, x = [], 0.0
    for outcome in sorted(outcomes):
        name = traces.OUTCOMES[OUTCOMES[outcome]].text(lang)
        parts.append(_mark(outcome, _MARGIN + x, 54, [name]))
        x += _LETTER_WIDTH * len(name) + 36
    return "".join(parts), x

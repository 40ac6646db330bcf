"""The bar chart of surveys and contests. Text is never typeset, since a name may hold anything."""

from __future__ import annotations

import io
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .markup import printable

Part = tuple[str, Sequence[float], Mapping[str, Any]]
"""A part of every bar: its name in the legend, its lengths and its style."""


class Chart(Figure):
    """A figure that shows in a cell without pyplot, which would keep it alive and show it twice."""

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


def stacked_bars(
    titles: Iterable[str], names: Sequence[str], parts: Iterable[Part]
) -> tuple[Figure, Axes]:
    # Wrapped here: matplotlib's own wrapping typesets dollar signs even when it is told not to.
    title = [line for each in titles for line in textwrap.wrap(printable(each), 95, max_lines=3)]
    labels = [textwrap.fill(printable(name), 36, max_lines=3, placeholder="…") for name in names]
    height = 1.3 + 0.18 * (len(title) + sum(2 + label.count("\n") for label in labels))
    figure = Chart(figsize=(8.5, height), layout="constrained", facecolor="white")
    figure.suptitle("\n".join(title), fontsize="medium", parse_math=False)
    axes, places, left = figure.subplots(), range(len(names)), [0.0] * len(names)
    for label, lengths, style in parts:
        if any(lengths):
            axes.barh(places, lengths, 0.66, left, label=label, **style)
        left = [start + length for start, length in zip(left, lengths, strict=True)]
    axes.set_yticks(places, labels, parse_math=False)
    axes.set_ylim(max(len(names), 1) - 0.5, -0.5)
    axes.tick_params(left=False)
    axes.spines[["left", "right", "top"]].set_visible(False)
    return figure, axes

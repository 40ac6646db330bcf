"""A survey's summary as a bar chart."""

from __future__ import annotations

import io
import textwrap
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ...text import study as say
from .report import Summary

# They differ in lightness and hatching too, for print and for color-blind readers.
_WON: dict[str, Any] = {"color": "#2f8f5b"}
_UNKNOWN: dict[str, Any] = {
    "facecolor": "#fdf0c4",
    "edgecolor": "#d9a520",
    "hatch": "///",
    "linewidth": 0,
}
_LOST: dict[str, Any] = {"color": "#dcdfe3"}


class Chart(Figure):
    """A figure that shows in a cell without pyplot, which would keep it alive and show it twice."""

    def _repr_svg_(self) -> str:
        picture = io.StringIO()
        self.savefig(picture, format="svg")
        return picture.getvalue()


def bar_chart(summary: Summary, lang: str) -> Figure:
    rows = [row for row in summary.rows if row.rate.deals]
    rates, places = [row.rate for row in rows], range(len(rows))
    figure = Chart(figsize=(8.5, 1.4 + 0.36 * len(rows)), layout="constrained", facecolor="white")
    axes = figure.subplots()

    left = [0.0] * len(rows)
    for count, style in [("wins", _WON), ("unknown", _UNKNOWN), ("losses", _LOST)]:
        shares = [getattr(rate, count) / rate.deals for rate in rates]
        if any(shares):
            axes.barh(places, shares, 0.66, left, label=say.LEGEND[count].text(lang), **style)
        left = [start + share for start, share in zip(left, shares, strict=True)]
    axes.errorbar(
        [(rate.low + rate.high) / 2 for rate in rates],
        places,
        xerr=[(rate.high - rate.low) / 2 for rate in rates],
        fmt="none",
        color="black",
        capsize=4,
        label=say.LEGEND["interval"].text(lang),
    )
    for place, rate in enumerate(rates):
        axes.text(1.015, place, rate.phrase().text(lang), va="center")

    axes.set_yticks(places, [textwrap.fill(row.title, 36) for row in rows], parse_math=False)
    axes.set(xlim=(0, 1), ylim=(max(len(rows), 1) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.tick_params(left=False)
    axes.spines[["left", "right", "top"]].set_visible(False)
    figure.suptitle(summary.caption.text(lang), fontsize="medium", parse_math=False, wrap=True)
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    return figure

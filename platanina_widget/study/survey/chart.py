"""A survey's summary as a bar chart."""

from __future__ import annotations

from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ...text import study as say
from ..charts import stacked_bars
from .report import COLORS, HATCH_COLOR, Summary

# They differ in lightness and hatching too, for print and for color-blind readers.
_WON: dict[str, Any] = {"color": COLORS["wins"]}
_UNKNOWN: dict[str, Any] = {
    "facecolor": COLORS["unknown"],
    "edgecolor": HATCH_COLOR,
    "hatch": "///",
    "linewidth": 0,
}
_LOST: dict[str, Any] = {"color": COLORS["losses"]}


def bar_chart(summary: Summary, lang: str) -> Figure:
    rows = [row for row in summary.rows if row.rate.deals]
    rates, places = [row.rate for row in rows], range(len(rows))
    figure, axes = stacked_bars(
        [text.text(lang) for text in (summary.caption, *summary.notes)],
        [row.game.text(lang) for row in rows],
        [
            (say.LEGEND[count].text(lang), [getattr(it, count) / it.deals for it in rates], style)
            for count, style in [("wins", _WON), ("unknown", _UNKNOWN), ("losses", _LOST)]
        ],
    )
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
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    return figure

"""A contest's leaderboard as a bar chart."""

from __future__ import annotations

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ...text import contest as say
from ..charts import stacked_bars
from .report import COLORS, Summary

# For print, and for color-blind readers.
_HATCHES = {"unproved": "//", "timeout": "..", "error": "\\\\", "illegal": "||", "wrong": "xx"}


def bar_chart(summary: Summary, lang: str) -> Figure:
    figure, axes = stacked_bars(
        [text.text(lang) for text in (*summary.warnings[:1], summary.caption, *summary.caveats)],
        [f"{each.rank}. {each.solver}" for each in summary.standings],
        [
            (
                say.KINDS[kind].text(lang),
                counts,
                {"facecolor": COLORS[kind], "edgecolor": "white", "hatch": _HATCHES.get(kind)},
            )
            for kind, counts in summary.columns.items()
        ],
    )
    axes.set_xlim(0, len(summary.lineup.cases))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    return figure

"""A trace as a pandas table, and the columns that are worked out from the stored ones."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ..text import Phrase, traces
from .trace_columns import Column
from .trace_log import NONE, OUTCOMES, Log

if TYPE_CHECKING:
    import pandas as pd


def cards_home(log: Log) -> Column:
    """For each node, the cards on the foundations. No card leaves them, so the moves tell."""
    goes_home = np.array([move.target in ("f", "k") for move in log.move_names.values], bool)
    so_far = np.concatenate([[0], goes_home[np.array(log.moves)].cumsum()])
    sent = np.diff(so_far[np.array(log.nodes.moves_end)], prepend=0)
    return log.start.cards_home + _from_root(log, sent)


def depths(log: Log) -> Column:
    """For each node, the number of moves from the root."""
    return _from_root(log, np.diff(log.nodes.moves_end, prepend=0))


def _from_root(log: Log, amounts: Column) -> Column:
    """Sums along each node's path, in steps that double. The root's amount must be 0."""
    above = np.array(log.nodes.parent).clip(min=0)
    while above.any():
        amounts, above = amounts + amounts[above], above[above]
    return amounts


def frame(log: Log, winning_path: Sequence[int], lang: str) -> pd.DataFrame:
    try:
        import pandas as pd
    except ImportError as error:
        raise ImportError(traces.NEEDS_PANDAS.text(lang)) from error

    def optional(values: Column) -> pd.Series[int]:
        return pd.Series(values, dtype="Int64").mask(values == NONE)

    def named(codes: Column, labels: Sequence[Phrase]) -> pd.Categorical:
        # NONE picks the last name.
        return pd.Categorical(np.array([*(label.text(lang) for label in labels), None])[codes])

    nodes, events = log.nodes, log.events
    latest = np.array(nodes.latest_event)
    table = {
        "parent": optional(np.array(nodes.parent)),
        "move": [" ".join(log.moves_to(node)) or None for node in range(len(log))],
        "order": np.array(nodes.order),
        "depth": depths(log),
        "cards_home": cards_home(log),
        "outcome": pd.Categorical(np.array(OUTCOMES)[np.array(events.outcome)[latest]], OUTCOMES),
        "reason": named(np.array(events.reason)[latest], log.reasons.values),
        "score": np.array(events.score)[latest],
        "visits": optional(np.array(events.visits)[latest]),
        "phase": named(np.array(nodes.phase), log.phases.values),
        "seconds": np.array(nodes.seconds),
        "on_winning_path": np.isin(np.arange(len(log)), winning_path),
    }
    return pd.DataFrame(table).rename_axis("node")

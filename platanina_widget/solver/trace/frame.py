"""A trace as a pandas table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core.errors import needing
from .arrays import cards_home, depths, final_values
from .log import Log
from .schema import COLUMNS, Column

if TYPE_CHECKING:
    import pandas as pd

# Any column that is not listed here comes after these.
_FIRST = (
    "parent move order depth cards_home outcome reason score visits phase seconds on_winning_path"
)


def frame(log: Log, winning_path: Sequence[int], lang: str) -> pd.DataFrame:
    with needing("pandas", lang):
        import pandas as pd

    def shown(column: Column) -> Any:
        values = final_values(log, column.name)
        if column.choices:
            return pd.Categorical(np.array(column.choices)[values], column.choices)
        if column.is_text:
            texts = [text.text(lang) for text in log.texts[column.name].values]
            # A missing text is stored as -1, which picks the `None` at the end.
            return pd.Categorical(np.array([*texts, None])[values])
        if column.is_real or column.missing is None:
            return values
        return pd.Series(values, dtype="Int64").mask(column.is_missing(values))

    table = {
        **dict.fromkeys(_FIRST.split()),
        **{name: shown(column) for name, column in COLUMNS.items() if not column.is_structure},
        "move": [" ".join(log.moves_to(node)) or None for node in range(len(log))],
        "depth": depths(log),
        "cards_home": cards_home(log),
        "on_winning_path": np.isin(np.arange(len(log)), winning_path),
        **{name: final_values(log, name) for name in log.values},
    }
    return pd.DataFrame(table).rename_axis("node")

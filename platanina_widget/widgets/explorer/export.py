"""The explorer as one web page, offline and with no kernel."""

from __future__ import annotations

import base64
import gzip
import json
from collections.abc import Sequence

from ...text import explorer as say
from ..pages import offline_page
from .findings import LabeledTrace
from .protocol import all_findings, explorer_data

MOVES_WITH_CARDS = 50_000


def explorer_page(searches: Sequence[LabeledTrace], active: int, selected: int, lang: str) -> str:
    for search in searches:
        search.trace.link_repeats()
    data = explorer_data(searches, lang, MOVES_WITH_CARDS)
    for search, sent in zip(searches, data["traces"], strict=True):
        if left_out := len(search.trace) - 1 - len(sent["steps"]):
            sent["note"] = f"{sent['note']} {say.CARDS_LEFT_OUT(count=left_out).text(lang)}".strip()
    shown = {"findings": all_findings(searches, lang), "active": active, "selected": selected}
    return offline_page(
        "explorer-page",
        json.dumps(_packed({"data": data, **shown})),
        title=", ".join(search.label.text(lang) for search in searches),
        picture=searches[active].trace.to_svg(lang=lang),
        lang=lang,
    )


def _packed(content: object) -> str:
    """A line of JSON and then the columns' bytes, which it refers to by place; gzipped."""
    columns = bytearray()

    def place_of(column: bytes) -> dict[str, int]:
        columns.extend(column)
        return {"byteOffset": len(columns) - len(column), "byteLength": len(column)}

    line = json.dumps(content, separators=(",", ":"), default=place_of).encode()
    return base64.b64encode(gzip.compress(line + b"\n" + columns, 6, mtime=0)).decode()

"""What stands around the tables of `SideBySide`: plain ipywidgets, in the host's own colors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets

from ...core import Rules
from ...core.prose import rule_of
from ...study import markup
from ...study.compare.divergence import Divergence
from ...text import Localized, Series

# Seen through to the page, these suit a light theme and a dark one.
_BLUE, _AMBER, _GREEN, _RED = "#3d8bd9", "#e09a1a", "#2f9e5f", "#dc4b4b"


def banner(sentences: Sequence[Localized | str], has_parted: bool, lang: str) -> str:
    text = markup.tag("span", Series(sentences, separator=" ").text(lang))
    status = f'<div role="status">{text}</div>'
    return markup.block([status], lang, _tinted(_AMBER if has_parted else _BLUE))


def caption(
    rules: Rules, fields: Sequence[str], parting: Divergence | None, table: int, lang: str
) -> str:
    """One table's form of the rules in question, and what the parting move did there."""
    if not fields:
        return ""
    title = markup.tag("b", f"{rules.title}. ")
    rule = Series([rule_of(rules, field) for field in fields], separator=" ").text(lang)
    lines, color = [title, markup.tag("span", rule)], _BLUE
    if parting:
        lines.append(markup.tag("div", parting.accounts(lang)[table], "font-style:italic"))
        color = _RED if parting.refused[table] else _GREEN
    return markup.block(lines, lang, _tinted(color))


def button(action: Callable[[], object]) -> Any:
    made = ipywidgets.Button(layout={"width": "auto", "flex": "none"})
    made.on_click(lambda _: action())
    return made


def label(button: Any, text: Localized | None, lang: str) -> Any:
    """Give a button its text, or hide it if there is none."""
    button.description = text.text(lang) if text else ""
    button.layout.display = None if text else "none"
    return button


def row(children: Sequence[Any]) -> Any:
    return ipywidgets.HBox(children, layout={"flex_flow": "row wrap", "align_items": "center"})


def grid(cells: Sequence[Any]) -> Any:
    """Two abreast, where there is room."""
    columns = "repeat(auto-fit, minmax(min(100%, max(360px, 34%)), 1fr))"
    return ipywidgets.GridBox(
        cells, layout={"grid_template_columns": columns, "grid_gap": "2px 10px"}
    )


def _tinted(color: str) -> str:
    return (
        f"border-left:4px solid {color};background:{color}22;border-radius:3px;"
        "padding:5px 10px;line-height:1.45;overflow-wrap:anywhere"
    )

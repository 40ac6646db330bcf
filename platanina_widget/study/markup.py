"""HTML for a cell. Text is always escaped, since a game's name may hold anything."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape
from typing import TypeVar

from ..scene.svg import as_image

Class = TypeVar("Class", bound=type)

MUTED = "opacity:.75"

_CELL = "text-align:left;vertical-align:top;padding:.4em .65em"
_TABLE = "font-size:inherit;margin:0 0 .6em;table-layout:auto;border-collapse:collapse"
# Hosts typeset whatever stands between dollar signs.
_CLASSES = 'class="pw-report tex2jax_ignore mathjax_ignore"'
# A report takes only its font and color from the host. `:not(#_)` outweighs the host's rules.
_RESET = "<style>.pw-report :not(#_,svg,svg *){all:revert}</style>"


def shown_as_html(kind: Class) -> Class:
    """Make a cell show the class's `to_html()`. A named tuple could not inherit this."""
    kind._repr_html_ = lambda self: self.to_html()  # type: ignore[attr-defined]
    return kind


def printable(text: str) -> str:
    """A lone surrogate, as from a file's name, cannot be encoded, so it is spelled out."""
    return text.encode(errors="backslashreplace").decode()


def tag(name: str, text: str, style: str = "") -> str:
    return f'<{name} style="{style}">{escape(text)}</{name}>'


def cell(html: str, *, heading: bool = False, rows: int = 1) -> str:
    name = "th" if heading else "td"
    return f'<{name} rowspan="{rows}" style="{_CELL}">{html}</{name}>'


def row(cells: Iterable[str], *, is_ruled: bool = True) -> str:
    """Ruled rather than striped, since stripes would cut across a heading of several rows."""
    rule = "border-top:1px solid #8885" if is_ruled else ""
    return f'<tr style="background:none;{rule}">{"".join(cells)}</tr>'


def table(rows: Iterable[str]) -> str:
    return f'<table style="{_TABLE}">{"".join(rows)}</table>'


def grid(texts: Sequence[Sequence[str]], code_column: int | None = None) -> str:
    """A table whose first row and first column are headings."""

    def written(text: str, column: int) -> str:
        return tag("code", text, "background:none") if column == code_column else escape(text)

    return html_grid([[written(text, x) for x, text in enumerate(line)] for line in texts])


def html_grid(cells: Sequence[Sequence[str]], heading_column: int = 0) -> str:
    """The same for cells that are HTML already."""
    return table(
        row(
            (cell(html, heading=y == 0 or x == heading_column) for x, html in enumerate(line)),
            is_ruled=y > 0,
        )
        for y, line in enumerate(cells)
    )


def aligned(texts: Sequence[Sequence[str]]) -> list[str]:
    """The same table as lines for a terminal."""
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    return ["  ".join(map(str.ljust, line, widths)).rstrip() for line in texts]


def block(parts: Iterable[str], lang: str, style: str = "") -> str:
    style = f"line-height:1.35;{style}"
    return f'<div lang="{lang}" {_CLASSES} style="{style}">{_RESET}{"".join(parts)}</div>'


def page(title: str, parts: Iterable[str], lang: str) -> str:
    """A whole document."""
    style = "font-family:system-ui,sans-serif;max-width:60em;margin:auto;overflow-wrap:break-word"
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    body = block(parts, lang, style)
    return printable(
        f'<!doctype html><html lang="{lang}">{head}<title>{escape(title)}</title>{body}</html>'
    )


def picture(svg: str) -> str:
    return as_image(svg, "max-width:min(100%,30em);max-height:24em")


def folded(heading: str, svg: str) -> str:
    """A picture that the reader can fold away."""
    return f"<details open>{tag('summary', heading, MUTED)}{as_image(svg)}</details>"

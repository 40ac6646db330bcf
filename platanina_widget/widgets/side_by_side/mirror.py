"""The panels of `SideBySide` for marimo, which shows anywidgets but none of ipywidgets' own."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from typing import Any

import anywidget
import ipywidgets
import traitlets

from ..base import ClosesLayout, bundle


class Mirror(ClosesLayout, anywidget.AnyWidget):
    """Follows boxes of buttons, labels and HTML, and passes clicks back to the buttons."""

    _esm = bundle("mirror.js")
    _css = bundle("mirror.css")
    _markup = traitlets.Unicode().tag(sync=True)

    def __init__(self, boxes: Sequence[Any]) -> None:
        self._boxes = boxes
        self._parts = {part.model_id: part for box in boxes for part in box.children}
        super().__init__(_markup=self._rendered())
        for part in self._parts.values():
            part.observe(self._refresh, ["value", "description"])
        self.on_msg(self._click)

    def _rendered(self) -> str:
        rows = ("".join(map(_markup_of, box.children)) for box in self._boxes)
        return "".join(f'<div class="pw-bar">{row}</div>' for row in rows)

    def _refresh(self, _: object) -> None:
        self._markup = self._rendered()

    def _click(self, _: object, message: object, buffers: object) -> None:
        match message:
            case {"button": str(name)} if isinstance(self._parts.get(name), ipywidgets.Button):
                self._parts[name].click()


def _markup_of(part: Any) -> str:
    if isinstance(part, ipywidgets.HTML):
        return str(part.value)
    if isinstance(part, ipywidgets.Label):
        return f"<span>{escape(part.value)}</span>"
    text = escape(part.description)
    return text and f'<button class="pw-button" name="{part.model_id}">{text}</button>'

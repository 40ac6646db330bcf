"""What our widgets share: their built front ends, and how they close."""

from functools import cache
from importlib.resources import files
from typing import Any

import ipywidgets


@cache
def bundle(name: str) -> str:
    return (files(__package__) / "static" / name).read_text(encoding="utf-8")


class ClosesLayout(ipywidgets.DOMWidget):  # type: ignore[misc]
    """ipywidgets leaves a closed widget's `Layout` open, in the kernel and on the page."""

    def __init__(self, *arguments: Any, **traits: Any) -> None:
        # A layout that the user passed in may serve other widgets too, so it is not closed.
        is_borrowed = isinstance(traits.get("layout"), ipywidgets.Layout)
        super().__init__(*arguments, **traits)
        self._own_layout = None if is_borrowed else self.layout

    def close(self) -> None:
        super().close()
        if layout := getattr(self, "_own_layout", None):
            layout.close()

"""What our widgets share: their built front ends, their pictures, and how they close."""

import secrets
from functools import cache
from importlib.resources import files
from typing import Any

import ipywidgets
import traitlets
from IPython.display import display

from ..scene.svg import as_image, in_cell
from ..study import markup
from ..text.table import ONLY_A_PICTURE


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


class LeavesPicture(ipywidgets.DOMWidget):  # type: ignore[misc]
    """A cell shows the widget and, as a second output, a picture that the live widget hides.

    Within one output the picture would never be seen: an exported page and a saved notebook
    prefer the widget, even where it cannot run.
    """

    _still = traitlets.Unicode().tag(sync=True)  # The picture's CSS class.

    @traitlets.default("_still")
    def _name_still(self) -> str:
        return f"pw-still-{secrets.token_hex(8)}"

    def _picture(self) -> tuple[str, str, str]:
        """The widget as it stands, as SVG and as plain text, and its language."""
        raise NotImplementedError

    def _picture_heading(self) -> str:
        """Any words without which the picture means nothing."""
        return ""

    def _ipython_display_(self, **kwargs: Any) -> None:
        if hasattr(ipywidgets.Widget, "_ipython_display_"):  # ipywidgets 7, as on Colab.
            super()._ipython_display_(**kwargs)
        else:
            data, metadata = self._widget_bundle()
            display(data, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
        svg, text, lang = self._picture()
        caption = markup.tag("p", ONLY_A_PICTURE.text(lang), markup.MUTED)
        words = self._picture_heading()
        heading = markup.tag("p", words) if words else ""
        html = f'<div class="pw-still {self._still}">{heading}{as_image(svg)}{caption}</div>'
        display({"text/html": html, "text/plain": text}, raw=True)  # type: ignore[no-untyped-call]

    def _repr_mimebundle_(self, **_: Any) -> Any:
        """For a host that takes one output only."""
        data, metadata = self._widget_bundle()
        return data | in_cell(*self._picture()[:2]), metadata

    def _widget_bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        found: Any = getattr(super(), "_repr_mimebundle_", dict)() or {}
        return found if isinstance(found, tuple) else (found, {})

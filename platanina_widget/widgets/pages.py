"""One web page that holds a bundle and its data, and needs no kernel and no network."""

from html import escape

from .base import bundle

_PAGE = """<!doctype html>
<html lang="{lang}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style} body {{ margin: 0; }}</style>
<body>
<noscript>{picture}</noscript>
<script id="data" type="application/json">{data}</script>
<script type="module">{script}</script>
</html>
"""


def offline_page(name: str, data: str, *, title: str, picture: str, lang: str) -> str:
    """`name` is the bundle's, `data` is JSON, and `picture` is shown where scripts are off."""
    return _PAGE.format(
        lang=lang,
        title=escape(title),
        style=bundle(f"{name}.css"),
        picture=picture,
        # A text holding "</script>" must not end the element.
        data=data.replace("<", "\\u003c"),
        script=bundle(f"{name}.js"),
    )

"""Fits a site that JupyterLite has built to a plain web server, and adds our own pages.

tools/build_site.py runs this as `python -m tools.site_pages SITE`.
"""

from __future__ import annotations

import hashlib
import json
import shutil
import sys
from pathlib import Path

from platanina_widget import deal
from platanina_widget.scene.art import COLORS
from platanina_widget.scene.svg import as_image
from platanina_widget.text import LANGUAGES
from platanina_widget.text.site import WORDS
from platanina_widget.widgets.base import bundle

_KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
_UNUSED_BY_A_TABLE = ("gymnasium", "farama", "package.json")
# Unlike `instantiateStreaming`, this needs no MIME type for `.wasm`, which older servers lack.
_INSTANTIATE = "(async (r, i) => WebAssembly.instantiate(await (await r).arrayBuffer(), i))("
_REDIRECT = (
    '<!doctype html><meta charset="utf-8"><title>Plątanina</title>'
    '<script>location.replace("play/index.html" + location.hash)</script>'
)
_COVER = f"""<div id="pw-cover" style="position:fixed;inset:0;z-index:10001;display:grid;gap:12px;
place-content:center;justify-items:center;padding:16px;background:{COLORS["felt"]};color:#fff;
font:16px system-ui,sans-serif;text-align:center;overflow-wrap:anywhere">
<h1 style="margin:0">Plątanina</h1>{as_image(deal("platanina", 1).to_svg("en"))}
<progress value="0" style="width:min(80vw,400px)"></progress><p role="status"></p></div>"""
# With no kernel behind it, a saved widget would say "Loading widget…" for ever, above its picture.
_NO_WAITING = """<style>.jp-OutputArea-child:has(+ * .pw-still)
.jp-OutputArea-output:not(:has(*)) { display: none }</style>"""


def main(site: Path) -> None:
    config = json.loads((site / "jupyter-lite.json").read_bytes())
    pyodide = _for_any_server(site / "static" / "pyodide")
    settings = config["jupyter-config-data"]
    settings["litePluginSettings"][_KERNEL]["pyodideUrl"] = f"./static/{pyodide.name}/pyodide.js"
    settings["plataninaPlayUrl"] = "./play.html"
    settings["plataninaFiles"] = [
        path.relative_to(site).as_posix()
        for path in sorted(pyodide.iterdir())
        if not path.name.startswith(_UNUSED_BY_A_TABLE)
    ]
    settings["plataninaEditions"] = {
        path.relative_to(site / "files").as_posix(): _edition(path)
        for path in (site / "files").rglob("*.ipynb")
    }
    (site / "jupyter-lite.json").write_text(json.dumps(config))

    # JupyterLite's console runs the code in its address, and that table then covers the console.
    shutil.copytree(site / "repl", site / "play")
    _replace(site / "play" / "index.html", "<title>REPLite", "<title>Plątanina")
    (site / "play.html").write_text(_REDIRECT, encoding="utf-8")
    words = {lang: {key: it.text(lang) for key, it in WORDS.items()} for lang in LANGUAGES}
    data = f'<script id="pw-site" type="application/json">{json.dumps({"words": words})}</script>'
    script = f"{data}<script>(() => {{{bundle('site.js')}}})()</script>"
    for app in ("play", "lab", "notebooks", "tree"):
        # Before JupyterLite's own script, which fetches the settings at once.
        added = _COVER if app == "play" else _NO_WAITING
        _replace(site / app / "index.html", "<script>", f"{added}{script}<script>")


def _for_any_server(folder: Path) -> Path:
    """Rename Pyodide's modules, since servers lack a MIME type for `.mjs`, and its folder.

    The folder is named after its contents, so a browser can never mix the files of two builds.
    """
    for module in folder.glob("*.mjs"):
        module.rename(module.with_suffix(".js"))
    _replace(folder / "pyodide.js", "pyodide.asm.mjs", "pyodide.asm.js")
    _replace(folder / "pyodide.js", "WebAssembly.instantiateStreaming(", _INSTANTIATE)
    (folder / "package.json").write_text('{"type": "module"}')  # For Node, which the tests use.
    digest = hashlib.sha256((folder / "pyodide-lock.json").read_bytes()).hexdigest()[:12]
    return folder.rename(folder.with_name(f"pyodide-{digest}"))


def _edition(notebook: Path) -> str:
    return str(json.loads(notebook.read_bytes())["metadata"]["platanina_edition"])


def _replace(file: Path, old: str, new: str) -> None:
    text = file.read_text(encoding="utf-8")
    if old not in text:
        sys.exit(f"{file.name} lacks {old!r}: this version of JupyterLite is not supported")
    file.write_text(text.replace(old, new, 1), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

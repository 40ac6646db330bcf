"""The command `platanina`: a table in the browser, or the lessons in JupyterLab."""

from __future__ import annotations

import argparse
import json
import logging
import os
import secrets
import shutil
import signal
import socket
import sys
import tempfile
import threading
import time
import webbrowser
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from . import __version__
from .autosave.folder import OWN_APP, data_folder
from .autosave.preferences import game_named
from .core import Game, PlataninaError, set_language
from .core.files import writing
from .core.validation import whole_number
from .text import LANGUAGES
from .text import command as say

_PACKAGE = Path(__file__).parent
# A wheel holds the lessons inside the package, and a checkout beside it.
_LESSONS = (
    _PACKAGE / "lessons" if (_PACKAGE / "lessons").is_dir() else _PACKAGE.with_name("notebooks")
)
_FIRST_LESSON = "01_play.ipynb"
_KERNEL = "platanina"
# Voilà's page would load an icon font from a CDN.
_ONLY_THIS_SERVER = "default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data: ws://127.0.0.1:*"
_EXPIRED_PAGE = (
    '<!doctype html><title>Plątanina</title><meta name="color-scheme" content="light dark">'
    '<body style="font: 18px/1.5 system-ui; max-width: 36em; margin: 20vh auto; padding: 1em">'
    + "".join(f'<p lang="{lang}">{say.EXPIRED.text(lang)}</p>' for lang in LANGUAGES)
)


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        if list(arguments[:1]) == ["lessons"]:
            _open_lessons(**vars(_lessons_parser().parse_args(arguments[1:])))
        else:
            _play(**vars(_play_parser().parse_args(arguments)))
    except PlataninaError as error:
        sys.exit(f"platanina: {error}")
    except KeyboardInterrupt:  # Ctrl+C before the server has started, or again while it stops.
        sys.exit(128 + signal.SIGINT)


def _play_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "platanina", description=say.PLAY.text(), epilog=say.SEE_LESSONS.text()
    )
    parser.add_argument("game", nargs="?", metavar="GAME", help=say.GAME.text())
    parser.add_argument("--seed", type=int, metavar="N", help=say.SEED.text())
    parser.add_argument("--lang", choices=LANGUAGES, help=say.LANG.text())
    parser.add_argument("--no-browser", action="store_true", help=say.NO_BROWSER.text())
    parser.add_argument("--port", type=int, metavar="N", help=say.PORT.text())
    parser.add_argument("--version", action="version", version=__version__)
    return parser


def _lessons_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("platanina lessons", description=say.LESSONS.text())
    folder = {"metavar": "FOLDER", "default": "platanina_lessons", "help": say.FOLDER.text()}
    parser.add_argument("folder", nargs="?", type=Path, **folder)  # type: ignore[arg-type]
    parser.add_argument("--copy-only", action="store_true", help=say.COPY_ONLY.text())
    return parser


def _play(
    game: str | None, seed: int | None, lang: str | None, no_browser: bool, port: int | None
) -> None:
    if lang:
        set_language(lang)
    # Report a wrong name or number here in the terminal, and not in the browser.
    Game(game_named(game or "platanina"), seed)
    if port is not None:
        _require_free(whole_number(port, "--port", 1, 65535))
    _require("voila", extra="play")
    from tornado.ioloop import PeriodicCallback
    from tornado.web import RequestHandler
    from traitlets.config import Config
    from voila.app import Voila

    token = secrets.token_hex(24)

    class Expired(RequestHandler):
        def get(self) -> None:
            self.set_header("Content-Type", "text/html; charset=utf-8")
            self.write(_EXPIRED_PAGE)

    class App(Voila):  # type: ignore[misc]
        def init_handlers(self) -> list[object]:
            """A tab from an earlier start has the wrong token, and is sent to log in."""
            return [("/login", Expired), *super().init_handlers()]

        def launch_browser(self) -> None:
            """Open the address with its token, which Voilà's own method leaves out."""
            address = f"{self.connection_url}?token={token}"
            print(say.RUNNING(address=address).text(), flush=True)
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            # On Windows, an idle event loop notices Ctrl+C only when something wakes it.
            PeriodicCallback(lambda: None, 250).start()

    with tempfile.TemporaryDirectory() as folder:
        notebook = _write_app(
            Path(folder), f"WindowTable({game!a}, {seed}, {lang!r}, {time.time()})"
        )
        os.environ[OWN_APP] = "1"
        # The kernel runs in the temporary folder, where a relative path would lose every game.
        os.environ["PLATANINA_HOME"] = str(data_folder())
        # The user's settings for Jupyter, IPython and Voilà are for other work, and may break this.
        os.environ.update(JUPYTER_PATH=folder, IPYTHONDIR=folder, JUPYTER_NO_CONFIG="1")
        headers = {"Content-Security-Policy": _ONLY_THIS_SERVER}
        settings = [f"--Voila.port={port}", "--Voila.port_retries=0"] if port else []
        settings += ["--Voila.ip=127.0.0.1", f"--Voila.token={token}", "--Voila.open_browser=True"]
        logging.getLogger("tornado").setLevel(logging.ERROR)
        App.launch_instance(
            [str(notebook), *settings],
            log_level="ERROR",
            config_file_paths=[],
            tornado_settings={"headers": headers},
            config=Config(VoilaConfiguration={"prelaunch_hook": _set_xsrf_cookie}),
        )


def _require_free(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        raise PlataninaError(say.PORT_IN_USE(port=port)) from None


def _set_xsrf_cookie(request: Any, **_: object) -> None:
    """Without this cookie, a closed page's request to stop its kernel is refused."""
    request.xsrf_token  # noqa: B018


def _write_app(folder: Path, table: str) -> Path:
    """A notebook that shows the table, and a kernel that is sure to be this very Python."""
    import nbformat

    kernel = {"display_name": _KERNEL, "language": "python"}
    argv = [
        sys.executable,
        "-m",
        "ipykernel_launcher",
        "--log-level=ERROR",
        "-f",
        "{connection_file}",
    ]
    (folder / "kernels" / _KERNEL).mkdir(parents=True)
    (folder / "kernels" / _KERNEL / "kernel.json").write_text(json.dumps({**kernel, "argv": argv}))
    code = f"from platanina_widget.widgets.table.window import WindowTable\n{table}"
    metadata = {"title": "Plątanina", "kernelspec": {**kernel, "name": _KERNEL}}
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)], metadata=metadata)
    nbformat.write(notebook, folder / "table.ipynb")
    return folder / "table.ipynb"


def _open_lessons(folder: Path, copy_only: bool) -> None:
    if not copy_only:
        _require("jupyterlab", extra="notebook")
    folder = folder.expanduser().absolute()
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for lesson in sorted(_LESSONS.glob("*.ipynb")):
            copy = folder / lesson.name
            if not copy.exists():
                shutil.copyfile(lesson, copy)
            elif copy.read_bytes() != lesson.read_bytes():
                print(say.KEPT_YOURS(name=copy.name).text())
    print(say.COPIED(folder=folder).text(), flush=True)
    if not copy_only:
        from jupyterlab.labapp import LabApp

        os.chdir(folder)
        LabApp.launch_instance([_FIRST_LESSON])


def _require(module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise PlataninaError(say.MISSING(module=module, extra=extra))

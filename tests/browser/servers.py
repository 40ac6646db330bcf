"""Starting a browser, and notebook servers on this machine's loopback."""

import contextlib
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import nbformat

TIMEOUT_S = 90

_BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_BROWSER_PATHS = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
_QUIET_LAB = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}


def find_chromium(playwright):
    """The browser named by $CHROMIUM, else an installed one, else Playwright's own."""
    named = [os.environ.get("CHROMIUM"), *map(shutil.which, _BROWSER_NAMES)]
    candidates = [*named, *_BROWSER_PATHS, playwright.chromium.executable_path]
    return next((path for path in candidates if path and Path(path).exists()), None)


def write_notebook(path, cells=("",)):
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": kernelspec})
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in cells]
    nbformat.write(notebook, path)


@contextlib.contextmanager
def serve(home, arguments, ready_path="/", python=sys.executable, **environment):
    """Run `python -m ARGUMENTS` in `home`, and yield its address. `{port}` gets a free port."""
    port = _free_port()
    command = [python, "-m", *(each.format(port=port) for each in arguments)]
    with _running(home, command, port, ready_path, environment) as address:
        yield address


@contextlib.contextmanager
def serve_nginx(home, site):
    """As a school would: with nginx's own MIME types, less a recent one, and under a sub-path."""
    port = _free_port()
    (home / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid {home}/nginx.pid; error_log stderr; events {{}}
        http {{
            include /etc/nginx/mime.types; default_type application/octet-stream; access_log off;
            server {{
                listen 127.0.0.1:{port};
                location /school/course/ {{ alias {site}/; location ~ \\.wasm$ {{ types {{}} }} }}
            }}
        }}"""
    )
    nginx = shutil.which("nginx") or "/usr/sbin/nginx"
    with _running(home, [nginx, "-c", home / "nginx.conf"], port, "/school/course/", {}) as address:
        yield f"{address}/school/course"


def _free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def _running(home, command, port, ready_path, environment):
    folders = (
        "JUPYTER_CONFIG_DIR",
        "JUPYTER_DATA_DIR",
        "JUPYTER_RUNTIME_DIR",
        "IPYTHONDIR",
        "PLATANINA_HOME",
    )
    environment = {**os.environ, **{name: str(home / name) for name in folders}, **environment}
    log = home / "server.log"
    with log.open("wb") as sink:
        process = subprocess.Popen(
            command, cwd=home, env=environment, stdin=subprocess.DEVNULL, stdout=sink, stderr=sink
        )
    try:
        address = f"http://127.0.0.1:{port}"
        _wait_for(address + ready_path, process, log)
        yield address
    finally:
        # Terminated, Jupyter stops its kernels; killed, it would leave them behind.
        process.terminate()
        try:
            process.wait(15)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@contextlib.contextmanager
def serve_jupyter(home, app="jupyterlab", *options, python=sys.executable):
    """JupyterLab or Notebook 7. Yields a function from a notebook's name to its address."""
    for plugin, values in _QUIET_LAB.items():
        folder = home / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab"
        file = folder / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values), encoding="utf-8")
    token = secrets.token_hex(16)
    arguments = [
        app,
        "--no-browser",
        "--allow-root",
        "--expose-app-in-browser",
        "--ServerApp.ip=127.0.0.1",
        "--ServerApp.port={port}",
        "--ServerApp.port_retries=0",
        "--LabApp.extension_manager=readonly",
        *options,
    ]
    route = {"jupyterlab": "lab/tree", "notebook": "notebooks"}[app]
    with serve(
        home, arguments, f"/api/status?token={token}", python, JUPYTER_TOKEN=token
    ) as address:
        yield lambda name: f"{address}/{route}/{name}?token={token}"


def _wait_for(url, process, log):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + TIMEOUT_S
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError):
            opener.open(url, timeout=30).close()
            return
        time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{log.read_text()[-3000:]}")

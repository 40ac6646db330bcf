# An environment of its own, since JupyterLite's kernel extension upsets a real JupyterLab.
# /// script
# requires-python = ">=3.11"
# dependencies = [
#     "anywidget>=0.9.21",
#     "ipywidgets>=8",
#     "jupyter-server>=2",
#     "jupyterlite-pyodide-kernel==0.8.8",
#     "numba==0.68.1; sys_platform != 'darwin' or platform_machine != 'x86_64'",
#     "numba==0.62.1; sys_platform == 'darwin' and platform_machine == 'x86_64'",
#     "packaging>=23",
#     "pip>=24",
#     "platformdirs>=2.5",
#     "ziglang==0.17.1",
# ]
# ///
"""Builds a static JupyterLite site with the package, the lessons and a teacher's own notebooks.

uv run tools/build_site.py SITE [NOTEBOOK_OR_FOLDER ...]
"""

from __future__ import annotations

import argparse
import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from importlib.metadata import Distribution, distributions, version
from pathlib import Path
from typing import Any

from jupyterlite_pyodide_kernel import constants as kernel
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[1]

# Their front ends come from this environment, so the site's Python must have the same versions.
_WIDGETS = ("anywidget", "ipywidgets")
_PURE_PYTHON = ("cloudpickle", "ipython", "micropip", "platformdirs", "tqdm")
# The only NumPy on PyPI for this platform. The tests hold the engine to its native results with it.
_NUMPY = "numpy==2.6.0"
# Gymnasium 1.4 imports a part of `multiprocessing` that Pyodide lacks.
_GYMNASIUM = "gymnasium==1.2.0"
# The kernel has stand-ins for the first two, and the others need a terminal.
_LEFT_OUT = {"jupyterlab-widgets", "widgetsnbextension", "pexpect", "ptyprocess"}
# Pyodide compiles each module anew in every kernel, which takes over a second for each of these.
_PRECOMPILED = ("numpy", "platanina-widget")
_COMPILE_ALL = """
const { loadPyodide } = await import(process.argv[1]);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/wheel", process.argv[2]);
pyodide.runPython(`import compileall, py_compile, re
compileall.compile_dir("/wheel", rx=re.compile("/(tests|testing|f2py)/"), quiet=2,
    invalidation_mode=py_compile.PycInvalidationMode.CHECKED_HASH)`);
"""
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_EXTENSIONS = ("anywidget", "@jupyter-widgets/jupyterlab-manager", kernel.PYODIDE_KERNEL_NPM_NAME)
_KERNELSPEC = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_MARKERS = {
    "sys_platform": "emscripten",
    "python_version": kernel.PYODIDE_PYTHON_VERSION,
    "extra": "",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("site", type=Path, help="the folder to write: new, empty or an older site")
    parser.add_argument("own", type=Path, nargs="*", help="notebooks, data files or folders to add")
    arguments = parser.parse_args()
    site = arguments.site.resolve()
    if problem := _problem(site, arguments.own):
        parser.error(problem)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            built = _build(Path(scratch), arguments.own)
        except subprocess.CalledProcessError as error:
            sys.exit(f"{error.output}\nThis failed, and {site} is as it was: {' '.join(error.cmd)}")
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(built, site)
    print(f"Put {site} on any static host, or try it: python -m http.server -d {site}")


def _problem(site: Path, own: list[Path]) -> str | None:
    is_in_use = site.is_file() or any(site.glob("*"))
    if is_in_use and not all((site / name).exists() for name in ("jupyter-lite.json", "lab")):
        return f"{site} holds other things than a site, and building would replace them"
    names = [path.resolve().name for path in own]
    for path, name in zip(own, names, strict=True):
        if not path.exists():
            return f"{path} does not exist"
        if path.resolve().is_relative_to(site) or site.is_relative_to(path.resolve()):
            return f"{path} and the site must not lie inside one another"
        if names.count(name) > 1:
            return f"two of your files are named {name}"
    return None if shutil.which("npm") else "npm is needed to fetch Pyodide: install Node.js"


def _build(scratch: Path, own: list[Path]) -> Path:
    lite = scratch / "lite"
    _gather_contents(lite / "files", own)
    _gather_pyodide(lite / "static" / "pyodide", scratch)
    settings = {kernel.PYODIDE_KERNEL_PLUGIN_ID: {kernel.DISABLE_PYPI_FALLBACK: True}}
    config = {"appName": "Plątanina", "exposeAppInBrowser": True, "litePluginSettings": settings}
    (lite / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": config}))
    # Only these extensions, whatever else this environment holds.
    installed = Path(sys.prefix, "share", "jupyter", "labextensions")
    build = {
        "federated_extensions": [str(installed / name) for name in _EXTENSIONS],
        "ignore_sys_prefix": ["federated_extensions"],
        "no_sourcemaps": True,
    }
    (lite / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": build}))
    print("Building the site", flush=True)
    _run(sys.executable, "-m", "jupyterlite_core", "build", cwd=lite)
    _run(sys.executable, "-m", "tools.site_pages", str(lite / "_output"), cwd=ROOT)
    return lite / "_output"


def _gather_contents(files: Path, own: list[Path]) -> None:
    """A teacher's file takes the place of a lesson with the same name."""
    shutil.copytree(ROOT / "notebooks", files, ignore=shutil.ignore_patterns(".*"))
    for path in map(Path.resolve, own):
        if path.is_dir():
            shutil.copytree(path, files / path.name, ignore=shutil.ignore_patterns(".*"))
        else:
            shutil.copyfile(path, files / path.name)
    # Without our kernel's name, students are asked to choose a kernel, from a list of one.
    for path in files.rglob("*.ipynb"):
        try:
            notebook = json.loads(path.read_bytes())
            cells = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
            # A student's saved copy keeps this, and so tells which version it was made from.
            edition = hashlib.sha256(json.dumps(cells).encode()).hexdigest()[:12]
            notebook["metadata"] |= {"kernelspec": _KERNELSPEC, "platanina_edition": edition}
        except (ValueError, KeyError, TypeError) as error:
            sys.exit(f"{path.relative_to(files)} is not a notebook: {error}")
        path.write_text(json.dumps(notebook))


def _gather_pyodide(folder: Path, scratch: Path) -> None:
    """Pyodide with our wheels in its lock file, so that an import loads them without `%pip`."""
    print("Fetching Pyodide and the packages", flush=True)
    folder.mkdir(parents=True)
    _run(shutil.which("npm") or "npm", "pack", f"pyodide@{kernel.PYODIDE_VERSION}", cwd=scratch)
    with tarfile.open(next(scratch.glob("pyodide-*.tgz"))) as archive:
        for name in (*_RUNTIME, kernel.PYODIDE_LOCK):
            if content := archive.extractfile(f"package/{name}"):
                (folder / name).write_bytes(content.read())
    lock = json.loads((folder / kernel.PYODIDE_LOCK).read_bytes())
    # The rest, such as pandas, is fetched from Pyodide's own host when a cell imports it.
    for package in lock["packages"].values():
        package["file_name"] = f"{kernel.PYODIDE_CDN_URL}/{package['file_name']}"
    wheels = _fetch_wheels(scratch / "wheels", lock["info"]["abi_version"])
    for name, wheel in wheels.items():
        if name in _PRECOMPILED:
            _add_bytecode(wheel, folder, scratch / name)
        shutil.copy(wheel, folder)
        lock["packages"][name] = _lock_entry(wheel, set(wheels))
    (folder / kernel.PYODIDE_LOCK).write_text(json.dumps(lock))


def _fetch_wheels(folder: Path, abi: str) -> dict[str, Path]:
    pip = (sys.executable, "-m", "pip")
    platform = ("--platform", f"pyemscripten_{abi}_wasm32", "--only-binary", ":all:")
    download = (*pip, "download", *platform, "--python-version", kernel.PYODIDE_PYTHON_VERSION)
    widgets = (f"{name}=={version(name)}" for name in _WIDGETS)
    _run(*download, "--dest", str(folder), *widgets, *_PURE_PYTHON, _NUMPY, _GYMNASIUM)
    source = _source_with_engine(folder.with_name("source"))
    _run(*pip, "wheel", "--no-deps", "--wheel-dir", str(folder), str(source))
    named = {str(canonicalize_name(_metadata(path).name)): path for path in folder.glob("*.whl")}
    return {name: path for name, path in named.items() if name not in _LEFT_OUT}


def _source_with_engine(folder: Path) -> Path:
    """A copy of the package's source, with the engine compiled for a browser."""
    print("Compiling the engine to WebAssembly", flush=True)
    package = folder / "platanina_widget"
    shutil.copytree(ROOT / package.name, package, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(ROOT / "notebooks", folder / "notebooks")
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    _run(sys.executable, "-m", "tools.build_wasm", str(package / "solver" / "kernel"), cwd=ROOT)
    return folder


def _add_bytecode(wheel: Path, pyodide: Path, unpacked: Path) -> None:
    """Bytecode belongs to one version of Python, so the site's own Pyodide compiles it."""
    shutil.unpack_archive(wheel, unpacked, "zip")
    module = (pyodide / "pyodide.mjs").as_uri()
    _run("node", "--input-type=module", "--eval", _COMPILE_ALL, module, str(unpacked))
    with zipfile.ZipFile(wheel, "a", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(unpacked.rglob("*.pyc")):
            # With no date, so that the same source gives the same wheel, which browsers still have.
            entry = zipfile.ZipInfo(path.relative_to(unpacked).as_posix())
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)


def _lock_entry(wheel: Path, at_hand: set[str]) -> dict[str, Any]:
    metadata = _metadata(wheel)
    requirements = map(Requirement, metadata.requires or ())
    needed = (each for each in requirements if not each.marker or each.marker.evaluate(_MARKERS))
    modules = (path.parts[0] for path in metadata.files or () if path.suffix == ".py")
    return {
        "name": canonicalize_name(metadata.name),
        "version": metadata.version,
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "imports": sorted({name.removesuffix(".py") for name in modules}),
        "depends": sorted({canonicalize_name(each.name) for each in needed} & at_hand),
    }


def _metadata(wheel: Path) -> Distribution:
    return next(iter(distributions(path=[str(wheel)])))


def _run(*command: str, cwd: Path | None = None) -> None:
    subprocess.check_output(command, cwd=cwd, stderr=subprocess.STDOUT, text=True)


if __name__ == "__main__":
    main()

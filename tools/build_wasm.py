"""Compiles the engine's entry points to WebAssembly, for Pyodide. build_site.py runs this.

    python -m tools.build_wasm FOLDER

Numba turns each entry point into LLVM code. That code allocates nothing and calls no Python, so
LLVM can compile it for any machine. platanina_widget/solver/kernel/wasm.py calls the result.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_TRIPLE = "wasm32-unknown-emscripten"
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint"
_HOST_SETTINGS = re.compile(r'"(target-cpu|target-features|tune-cpu)"="[^"]*"')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="where to write engine.wasm and engine.json")
    folder = parser.parse_args().folder
    with tempfile.TemporaryDirectory() as scratch:
        # Numba reads these when it is imported. Its cache must be empty, since that holds no LLVM
        # code. It must not optimize, or it would fix the layout of memory for 64-bit pointers.
        os.environ.update(
            NUMBA_CACHE_DIR=scratch, NUMBA_OPT="0", NUMBA_BOUNDSCHECK="0", NUMBA_DISABLE_JIT="0"
        )
        _build(folder, Path(scratch))


def _build(folder: Path, scratch: Path) -> None:
    from platanina_widget.solver.kernel.support import SIGNATURES_FILE, WASM_FILE
    from platanina_widget.solver.kernel.wasm import symbol_of

    signatures, objects = {}, []
    for entry in _compiled_entry_points():
        name, (compiled,) = symbol_of(entry.py_func), entry.overloads.values()
        signatures[name] = {
            "arguments": [*_kinds(compiled.signature.args)],
            "result": _result_format(compiled.signature.return_type),
        }
        objects.append(scratch / f"{name}.o")
        code = compiled.library.get_llvm_str()
        objects[-1].write_bytes(_object_file(code, compiled.fndesc.mangled_name, name))
    linker = [sys.executable, "-m", "ziglang", "wasm-ld", "--experimental-pic", "-shared"]
    options = ["--unresolved-symbols=import-dynamic", *(f"--export={name}" for name in signatures)]
    subprocess.run([*linker, *options, *objects, "-o", folder / WASM_FILE.name], check=True)
    (folder / SIGNATURES_FILE.name).write_text(json.dumps(signatures))


def _compiled_entry_points() -> list[Any]:
    from platanina_widget.solver.engines.compiled import PARTS
    from platanina_widget.solver.kernel.native import entry_points

    for part in PARTS:
        part()
    return entry_points


def _kinds(arguments: Any) -> Iterator[str]:
    from numba import types
    from numba.np.numpy_support import as_dtype

    from platanina_widget.solver.kernel.wasm import kind_of

    for argument in arguments:
        if isinstance(argument, types.BaseTuple):
            yield from _kinds(argument)
        elif isinstance(argument, types.Array):
            yield kind_of(as_dtype(argument.dtype), argument.ndim)
        elif isinstance(argument, types.Record):
            yield kind_of(as_dtype(argument), 0)
        elif argument == types.int64:
            yield "int"
        else:
            raise TypeError(f"An entry point cannot take a {argument} in a browser")


def _result_format(kind: Any) -> str:
    """As the `struct` module writes it."""
    from numba import types

    if isinstance(kind, types.BaseTuple):
        return "".join(map(_result_format, kind))
    return {types.int64: "q", types.boolean: "?", types.none: ""}[kind]


def _object_file(code: str, inner: str, name: str) -> bytes:
    """Compile the function `inner` of some LLVM code, wrapped as `name`."""
    import llvmlite.binding as llvm

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(_TRIPLE)
    machine = target.create_target_machine(features=_FEATURES, opt=3, reloc="pic")
    parameters = [
        str(each.type) for each in llvm.parse_assembly(code).get_function(inner).arguments
    ]
    module = llvm.parse_assembly(_HOST_SETTINGS.sub("", code) + _wrapper(name, inner, parameters))
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    # Whatever the wrapper does not use is then dropped, such as Numba's bridge to Python.
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != name:
            value.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _wrapper(name: str, inner: str, parameters: list[str]) -> str:
    """A function that reads its arguments from 64-bit words: ctypes is slow to pass sixty."""
    # Numba's first two parameters point to the places for the result and for an exception.
    lines, arguments = ["%exception = alloca ptr"], ["ptr %result", "ptr %exception"]
    for index, kind in enumerate(parameters[2:]):
        lines.append(f"%place{index} = getelementptr i64, ptr %words, i32 {index}")
        lines.append(f"%word{index} = load {kind}, ptr %place{index}, align 1")
        arguments.append(f"{kind} %word{index}")
    lines += f'%status = call i32 @"{inner}"({", ".join(arguments)})', "ret i32 %status"
    return "\n".join(["", f"define i32 @{name}(ptr %result, ptr %words) {{", *lines, "}"])


if __name__ == "__main__":
    main()

"""Calling a function in a course site's Pyodide, under Node."""

import inspect
import json
import subprocess
from pathlib import Path


def call_in_pyodide(site, function, *arguments):
    """The function may use `pw` and its own imports. Its arguments and result travel as JSON."""
    code = (
        f"import json, platanina_widget as pw\n{inspect.getsource(function)}\n"
        f"print(json.dumps({function.__name__}(*json.loads({json.dumps(arguments)!r}))))"
    )
    command = ["node", Path(__file__).with_suffix(".mjs"), site]
    output = subprocess.check_output(command, input=code, encoding="utf-8")
    return json.loads(output.splitlines()[-1])

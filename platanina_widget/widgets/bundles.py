"""The built front end, which ships inside the package."""

from functools import cache
from importlib.resources import files


@cache
def bundle(name: str) -> str:
    return (files(__package__) / "static" / name).read_text(encoding="utf-8")

"""A game as one line that survives a chat or an e-mail. docs/saving.md has the format."""

from __future__ import annotations

import base64
import json
import re
import zlib
from typing import Any

from ..text import mistakes
from .deck import as_seed
from .errors import NotationError, located
from .moves import read_moves
from .position import Position, deal, replay
from .rules import settings_of
from .savefile import Record
from .validation import bounded_text, digits_as_int, require_type, whole_number
from .variants import variant

VERSION = 1
MAX_LENGTH = 20_000

_MAX_UNPACKED = 1_000_000
_START = re.compile(r"platanina([0-9]{1,9})\W")
_FIRST_PILE = re.compile(r"(?im)^\W{0,9}(t|pile |kupka )1\s*:")


def encode(record: Record, **others: object) -> str:
    """`others` are further entries, which `decode` hands back."""
    start, seed, moves, step = record
    entries: dict[str, object] = {"start": str(start)}
    if seed is not None:
        entries = {"rules": settings_of(start.rules), "seed": str(seed)}
        if start.rules.name != entries["rules"]:
            entries["name"] = start.rules.name
    if moves:
        entries |= {"moves": " ".join(moves), "step": step}
    packed = zlib.compress(json.dumps(entries | others, separators=(",", ":")).encode(), 9)
    line = f"platanina{VERSION}-{base64.b32encode(packed).decode().rstrip('=').lower()}"
    if len(line) > MAX_LENGTH:
        raise NotationError(mistakes.TOO_LONG_TO_SHARE(limit=MAX_LENGTH))
    return line


def decode(text: str) -> tuple[Record, dict[str, Any]]:
    """Read a line, wherever it stands in the text, or else a position. Gives its entries too."""
    if _FIRST_PILE.search(bounded_text(text)):
        return Record(Position.parse(text), None, (), 0), {}
    entries = _unpacked(text)
    with located(mistakes.SHARED_LINE):
        seed, name = entries.get("seed"), entries.get("name")
        if seed is None:
            start = Position.parse(str(entries.get("start")))
        else:
            seed = as_seed(digits_as_int(str(seed)))
            rules = variant(str(entries.get("rules")), **({} if name is None else {"name": name}))
            start = deal(rules, seed)
        require_type(line := entries.get("moves", ""), "moves", str)
        replay(start, moves := read_moves(line))
        step = whole_number(entries.get("step", 0), "step", 0, len(moves))
    return Record(start, seed, moves, step), entries


def _unpacked(text: str) -> dict[str, Any]:
    # A mail program wraps a long word, and quotes each piece with ">".
    joined = re.sub(r"[\s>]", "", text).lower()
    if not (start := _START.search(joined.rpartition(".html#")[2])):
        raise NotationError(mistakes.NOT_SHARED)
    if int(start[1]) > VERSION:
        raise NotationError(mistakes.NEWER_LINE(version=int(start[1]), known=VERSION))
    # The packed data knows where it ends, so any words that follow the line do no harm.
    digits = re.sub("[^a-z2-7]", "", start.string[start.end() :])
    kept, unpacker, content = digits[:MAX_LENGTH], zlib.decompressobj(), b""
    try:
        packed = base64.b32decode(kept + "a" * (-len(kept) % 8), casefold=True)
        content = unpacker.decompress(packed, _MAX_UNPACKED)
        if unpacker.eof and isinstance(entries := json.loads(content), dict):
            return entries
    except (zlib.error, ValueError, RecursionError):
        pass
    if kept != digits or len(content) == _MAX_UNPACKED:
        raise NotationError(mistakes.OVERLONG_LINE(limit=MAX_LENGTH))
    raise NotationError(mistakes.DAMAGED_LINE)

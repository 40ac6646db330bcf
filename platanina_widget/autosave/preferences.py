"""What a player has chosen on a table and wants on the next: options, and games of their own."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..core import RELATIVES, VARIANTS, PlataninaError, Rules, RulesError, SaveFileError, variant
from ..core.files import Document, Format, read_limited, write_atomically, writing
from ..core.rules import preset_of, settings_of
from ..core.validation import folded, quoted, require_type, visible
from ..text import autosave as say

# Peeking and "still winnable" are help, so the player must ask for them on each table.
KEPT_OPTIONS = frozenset({"lang", "speed", "auto_play", "four_color", "one_click", "pile_labels"})
LONGEST_NAME = 40

_FILE = "preferences.json"
_FORMAT = Format(
    name="platanina-preferences",
    version=1,
    not_this=say.NOT_PREFERENCES,
    newer=say.NEWER,
    entry=say.ENTRY,
)
_MAX_BYTES = 1_000_000


class Preferences(NamedTuple):
    options: Mapping[str, object]
    games: Sequence[Rules]


NO_PREFERENCES = Preferences({}, ())


def read_preferences(folder: Path) -> Preferences:
    """Raises `SaveFileError` for a damaged file, so that no change ever overwrites it."""
    try:
        document = Document(read_limited(folder / _FILE, _MAX_BYTES), _FORMAT)
    except SaveFileError as error:
        if isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
            return NO_PREFERENCES
        raise
    with document.entry("options", dict) as options, document.entry("games", dict) as games:
        for name, settings in games.items():
            require_type(settings, name, str)
        own = [variant(settings, name=name) for name, settings in games.items()]
    return Preferences({name: options[name] for name in options.keys() & KEPT_OPTIONS}, own)


def own_games(folder: Path | None) -> Sequence[Rules]:
    with suppress(SaveFileError):
        return read_preferences(folder).games if folder else ()
    return ()


def game_named(name: str, games: Sequence[Rules]) -> Rules:
    """One of the player's own `games`, or else any that `variant` knows."""
    own = (each for each in games if folded(each.name) == folded(name))
    return next(own, None) or variant(name)


def known_as(rules: Rules, games: Sequence[Rules]) -> Rules:
    """The same rules, under the name that they have among `games` or the relatives, if any."""
    return next((each for each in (*games, *RELATIVES.values()) if each == rules), rules)


def keep_option(folder: Path, name: str, value: object) -> None:
    options, games = read_preferences(folder)
    _write(folder, Preferences({**options, name: value}, games))


def keep_game(folder: Path, rules: Rules, typed_name: str) -> Rules:
    """Add the rules to the player's own games, and return them under their new name."""
    options, games = read_preferences(folder)
    name = " ".join(visible(typed_name).split())
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise PlataninaError(say.BAD_NAME(limit=LONGEST_NAME))
    named = variant(rules, name=name)
    if preset_of(named) or _names_a_game(name) or folded(name) in (folded(it.name) for it in games):
        raise PlataninaError(say.NAME_TAKEN(name=quoted(name)))
    # Statistics go by the rules, so two names for the same rules could not each have their own.
    for each in (*VARIANTS.values(), *RELATIVES.values(), *games):
        if each == rules:
            raise PlataninaError(say.RULES_TAKEN(game=each))
    _write(folder, Preferences(options, [*games, named]))
    return named


def remove_game(folder: Path, rules: Rules) -> None:
    options, games = read_preferences(folder)
    _write(folder, Preferences(options, [each for each in games if each != rules]))


def _names_a_game(name: str) -> bool:
    with suppress(RulesError):
        return bool(variant(name))
    return False


def _write(folder: Path, preferences: Preferences) -> None:
    games = {each.name: settings_of(each) for each in preferences.games}
    heading = {"format": _FORMAT.name, "version": _FORMAT.version}
    content = json.dumps({**heading, "options": preferences.options, "games": games}, indent=1)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / _FILE, content)

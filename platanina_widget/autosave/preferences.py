"""What a player has chosen on a table and wants on the next: options, and games of their own."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..core import RELATIVES, VARIANTS, PlataninaError, Rules, RulesError, SaveFileError, variant
from ..core.files import Document, Format, read_limited, write_atomically, writing
from ..core.rules import preset_of, settings_of
from ..core.validation import folded, quoted, require_type, visible
from ..study.batch.journal import lock_of
from ..text import autosave as say
from .folder import data_folder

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
    return Preferences(options, own)


def own_games() -> dict[str, Rules]:
    """The games that you have named in a table's Rules panel, by name."""
    folder = data_folder()
    return {each.name: each for each in read_preferences(folder).games} if folder else {}


def games_in(folder: Path | None) -> Sequence[Rules]:
    with suppress(SaveFileError):
        return read_preferences(folder).games if folder else ()
    return ()


def game_named(name: str | Rules) -> Rules:
    """Any game that `variant` knows, or else one of the player's own."""
    try:
        return variant(name)
    except RulesError:
        for each in games_in(data_folder()):
            if isinstance(name, str) and _spelling(each.name) == _spelling(name):
                return each
        raise


def known_as(rules: Rules, games: Sequence[Rules], others: Iterable[Rules] = ()) -> Rules:
    """The same rules, under a name that means no other game.

    That is their name among the player's `games` or the relatives, or else the one that they have.
    If that is taken, here or among `others`, they are named by how they differ from Plątanina.
    """
    for each in (*games, *RELATIVES.values()):
        if each == rules:
            return each
    rivals = (each for each in (*games, *others) if each != rules)
    if preset_of(rules) or not _is_taken(rules.name, rivals):
        return rules
    return next((it for it in VARIANTS.values() if it == rules), variant(rules, name="platanina"))


def keep_option(folder: Path, name: str, value: object) -> None:
    with lock_of(folder / _FILE):
        options, games = read_preferences(folder)
        _write(folder, Preferences({**options, name: value}, games))


def keep_game(folder: Path, rules: Rules, typed_name: str) -> Rules:
    """Add the rules to the player's own games, and return them under their new name."""
    name = " ".join(visible(typed_name).split())
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise PlataninaError(say.BAD_NAME(limit=LONGEST_NAME))
    named = variant(rules, name=name)
    with lock_of(folder / _FILE):
        options, games = read_preferences(folder)
        if _is_taken(name, games):
            raise PlataninaError(say.NAME_TAKEN(name=quoted(name)))
        # Statistics go by the rules, so two names for the same rules could not each have their own.
        for each in (*VARIANTS.values(), *RELATIVES.values(), *games):
            if each == rules:
                raise PlataninaError(say.RULES_TAKEN(game=each))
        _write(folder, Preferences(options, [*games, named]))
    return named


def remove_game(folder: Path, rules: Rules) -> None:
    with lock_of(folder / _FILE):
        options, games = read_preferences(folder)
        _write(folder, Preferences(options, [each for each in games if each != rules]))


def _is_taken(name: str, games: Iterable[Rules]) -> bool:
    """A built-in game's name with anything in parentheses is taken too: it is a changed game's."""
    with suppress(RulesError):
        return bool(variant(folded(name).partition("(")[0]))
    return any(_spelling(each.name) == _spelling(name) for each in games)


def _spelling(name: str) -> str:
    return folded(name).replace("_", "")


def _write(folder: Path, preferences: Preferences) -> None:
    games = {each.name: settings_of(each) for each in preferences.games}
    heading = {"format": _FORMAT.name, "version": _FORMAT.version}
    content = json.dumps({**heading, "options": preferences.options, "games": games}, indent=1)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / _FILE, content)

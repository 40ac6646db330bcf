"""Kept games, and the statistics."""

from .phrase import Phrase

OFFER = Phrase(
    en="You left a game unfinished: {title}, after {count:,} {count:move|moves}.",
    pl="Masz niedokończoną partię: {title}, po {count:,} {count:ruchu|ruchach|ruchach}.",
)
UNFINISHED = Phrase(
    en="{moves}, {count} {count:card|cards} left",
    pl="{moves}, {count:została|zostały|zostało} {count} {count:karta|karty|kart}",
)
WON = Phrase(
    en="won in {count:,} {count:move|moves}",
    pl="wygrana w {count:,} {count:ruchu|ruchach|ruchach}",
)
NOT_SAVING = Phrase(
    en="This game is not being saved, but you can play on and download it from ☰. {reason}",
    pl="Ta partia się nie zapisuje, ale możesz grać dalej i pobrać ją z ☰. {reason}",
)
NOT_COUNTING = Phrase(
    en="This game is left out of the statistics. {reason}",
    pl="Ta partia nie trafi do statystyk. {reason}",
)
DAMAGED = Phrase(
    en="{count} saved {count:game|games} cannot be read, and {count:was|were} left out: {path}",
    pl="Pominięto {count} {count:zapisaną partię, której|zapisane partie, których|zapisanych "
    "partii, których} nie da się odczytać: {path}",
)
DAMAGED_LOG = Phrase(
    en="Some results cannot be read, and are left out of the statistics: {path}",
    pl="Części wyników nie da się odczytać, więc nie ma ich w statystykach: {path}",
)
UNREADABLE_LOG = Phrase(
    en="The statistics are missing results. {reason}", pl="W statystykach brakuje wyników. {reason}"
)
NO_STORAGE = Phrase(
    en="Games are not being saved, since this browser gives the site no storage. That takes an "
    "address with https. You can still download a game from ☰.",
    pl="Partie się nie zapisują, bo przeglądarka nie daje tej stronie miejsca na pliki. Potrzebny "
    "jest do tego adres z https. Partię nadal można pobrać z ☰.",
)
HELPED_BEFORE = Phrase(
    en="You have had help with these cards, in this game or another, so a win will count as "
    "helped.",
    pl="To rozdanie było już rozgrywane z pomocą, w tym lub innym pasjansie, więc wygrana będzie "
    "wygraną z pomocą.",
)
NO_LONGER_KEPT = Phrase(
    en="That game is no longer in this place. Look for it under ☰, in Recent games.",
    pl="Tej partii już tu nie ma. Poszukaj jej pod ☰, w Ostatnich partiach.",
)

FOREIGN = Phrase(
    en="This game began in a file from elsewhere, so the statistics leave it out.",
    pl="Ta partia pochodzi z pliku z zewnątrz, więc nie trafia do statystyk.",
)
NO_GAMES = Phrase(en="No game is on record yet.", pl="Nie zapisano jeszcze żadnej partii.")
COLUMNS = {
    "rules": Phrase(en="Game", pl="Pasjans"),
    "played": Phrase(en="Played", pl="Rozegrane"),
    "won": Phrase(en="Won", pl="Wygrane"),
    "helped": Phrase(en="Won with help", pl="Wygrane z pomocą"),
    "streak": Phrase(en="Streak", pl="Obecna seria"),
    "longest_streak": Phrase(en="Longest streak", pl="Najdłuższa seria"),
    "shortest_win": Phrase(en="Shortest win", pl="Najkrótsza wygrana"),
}
FIGURE = Phrase(en="{name}: {count:,}", pl="{name}: {count:,}")

# Preferences, and games of one's own
NOT_PREFERENCES = Phrase(en="This is not a file of preferences", pl="To nie jest plik ustawień")
NEWER = Phrase(
    en="The file has version {version}, and this release reads up to {known}",
    pl="Plik ma wersję {version}, a to wydanie czyta najwyżej {known}",
)
ENTRY = Phrase(en="Entry “{name}”", pl="Pole “{name}”")
NO_PREFERENCES = Phrase(
    en="Your preferences in {folder} cannot be used. {reason}",
    pl="Nie da się użyć twoich ustawień z folderu {folder}. {reason}",
)
BAD_NAME = Phrase(
    en="Give the game a name of 1 to {limit} characters",
    pl="Nadaj pasjansowi nazwę liczącą od 1 do {limit} znaków",
)
NAME_TAKEN = Phrase(
    en="Another game is called {name} already", pl="Inny pasjans nazywa się już {name}"
)
RULES_TAKEN = Phrase(
    en="These rules have a name already: {game}", pl="Te zasady mają już nazwę: {game}"
)
GAME_KEPT = Phrase(
    en="{game} is now in the list of games.", pl="Pasjans {game} jest teraz na liście."
)
GAME_REMOVED = Phrase(
    en="{game} has left the list of games. Its saved games and statistics stay.",
    pl="Pasjans {game} zniknął z listy. Jego zapisane partie i statystyki zostają.",
)

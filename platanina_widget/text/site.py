"""What a course site's own pages say. The browser fills the placeholders."""

from .phrase import Phrase

WORDS = {
    "loading": Phrase(en="Downloading the game…", pl="Pobieranie gry…"),
    "starting": Phrase(en="Starting Python in your browser…", pl="Uruchamianie Pythona…"),
    "slow": Phrase(
        en="This takes longer than it should. You can wait, or reload the page.",
        pl="To trwa dłużej, niż powinno. Możesz poczekać albo odświeżyć stronę.",
    ),
    "failed": Phrase(
        en="Loading failed. Check the connection, and reload the page. The cause: {cause}",
        pl="Wczytywanie się nie udało. Sprawdź połączenie i odśwież stronę. Przyczyna: {cause}",
    ),
    "newer": Phrase(
        en="The site has a newer {name} than the one that you saved.",
        pl="Na stronie jest nowsza wersja {name} niż zapisana przez ciebie.",
    ),
    "maybe_newer": Phrase(
        en="The site may have a newer {name} than the one that you saved.",
        pl="Na stronie może być nowsza wersja {name} niż zapisana przez ciebie.",
    ),
    "take": Phrase(en="Take it, and keep mine as a copy", pl="Weź ją, a moją zachowaj jako kopię"),
    "kept": Phrase(en="Your version is kept as {name}.", pl="Twoja wersja została w pliku {name}."),
}

"""How a game stands, and what a line of moves came to."""

from .phrase import Phrase

STATUS = {
    "playing": Phrase(en="playing", pl="w toku"),
    "won": Phrase(en="won", pl="wygrana"),
    "stuck": Phrase(en="stuck", pl="bez wyjścia"),
}
VERDICTS = {
    "winnable": Phrase(en="winnable", pl="do wygrania"),
    "unwinnable": Phrase(en="unwinnable", pl="nie do wygrania"),
    "unknown": Phrase(en="unknown", pl="nie wiadomo"),
}
CLAIM = Phrase(en="claimed unwinnable, unchecked", pl="rzekomo nie do wygrania, niesprawdzone")
MOVES = Phrase(en="{count:,} {count:move|moves}", pl="{count:,} {count:ruch|ruchy|ruchów}")
NODES = Phrase(
    en="{count:,} {count:position|positions}", pl="{count:,} {count:pozycja|pozycje|pozycji}"
)
SECONDS = Phrase(en="{seconds:.2f} s", pl="{seconds:.2f} s")

ALREADY_WON = Phrase(en="The game is won already.", pl="Ten pasjans już wyszedł.")
NO_MOVES = {
    "unwinnable": Phrase(en="This position cannot be won.", pl="Tej pozycji nie da się wygrać."),
    "unknown": Phrase(
        en="No winning line was found, but a win may yet exist.",
        pl="Nie znaleziono wygranej, ale może ona istnieć.",
    ),
}
CLAIMED_LOST = Phrase(
    en="That solver claims that the position cannot be won. The claim has not been checked.",
    pl="Ten solver twierdzi, że pozycji nie da się wygrać. Nikt tego nie sprawdził.",
)
ITS_REASON = Phrase(en="Its reason: {reason}", pl="Jego uzasadnienie: {reason}")
ENDS_SHORT = Phrase(
    en="The line ends with {count} {count:card|cards} not home.",
    pl="Po tych ruchach brakuje na podstawowych jeszcze {count} {count:karty|kart|kart}.",
)

"""The table's labels and notices."""

from .phrase import Phrase

PICTURE = Phrase(
    en="{game}: {count} {count:card|cards} left",
    pl="{game}: {count:została|zostały|zostało} {count} {count:karta|karty|kart}",
)

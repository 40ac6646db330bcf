"""Why a position cannot be won."""

from .phrase import Phrase
from .words import RANK_NAMES

STOCK_STOPS = Phrase(
    en="No line gets past the {ordinal} card of the stock, {card}: none makes a place for it.",
    pl="Nie da się dojść dalej niż do {ordinal} karty talii, {card}: nie ma jak zrobić jej "
    "miejsca.",
)
NO_PLACE = Phrase(
    en="No line makes a place for the stock's next card, {card}.",
    pl="Nie ma jak zrobić miejsca dla następnej karty talii, {card}.",
)
NO_NEW_CARD = Phrase(
    en="No line of moves brings a new card into play.",
    pl="Żaden ciąg ruchów nie wprowadza do gry nowej karty.",
)
MOST_HOME = Phrase(
    en="No line gets more than {count} of the {all} cards home.",
    pl="Żaden ciąg ruchów nie doprowadza na podstawowe więcej kart niż {count} na {all}.",
)
FOUND_HOME = Phrase(
    en="The best line that was found gets {count} of the {all} cards home.",
    pl="Najlepszy znaleziony ciąg ruchów doprowadza na podstawowe {count} {count:kartę|karty|kart} "
    "na {all}.",
)
ANY = [Phrase(en=f"any {rank.en}", pl=f"{rank.pl} w dowolnym kolorze") for rank in RANK_NAMES]
WANTED = Phrase(
    en="The foundations wait for {cards}, and none of those is playable.",
    pl="Podstawowe czekają na karty, których nie da się wziąć: {cards}.",
)
WANTED_AT_END = Phrase(
    en="Where that line ends, the foundations wait for {cards}, and none of those is playable.",
    pl="Na końcu tego ciągu podstawowe czekają na karty, których nie da się wziąć: {cards}.",
)
STAY_COVERED = Phrase(
    en="The foundations then still wait for {cards}, which cannot be reached.",
    pl="Podstawowe czekają wtedy na karty, do których nie ma dostępu: {cards}.",
)
BURIED = Phrase(
    en="However the spaces are used, cards that are needed stay buried in the waste or the piles.",
    pl="Jakkolwiek wykorzystać wolne miejsca, potrzebne karty zostają przykryte w odkładce "
    "albo w kupkach.",
)

ENDS_AT_STOCK = Phrase(
    en="This line ends with no place for {card}, and no other line gets past that card.",
    pl="Ten ciąg kończy się brakiem miejsca dla {card}, a żaden inny nie dochodzi dalej.",
)
ENDS_HOME = Phrase(
    en="This line gets {count} of the {all} cards home.",
    pl="Ten ciąg doprowadza na podstawowe {count} {count:kartę|karty|kart} na {all}.",
)

DEADLOCK_OF = Phrase(
    en="These cards block each other for good: {piles}.",
    pl="Te karty blokują się nawzajem na stałe: {piles}.",
)
IN_PILE = Phrase(en="{cards} in pile {number}", pl="{cards} w kupce {number}")
ABOVE = Phrase(en=" above ", pl=" nad ")
BOTH_KINGS = Phrase(
    en="Both {card} lie on lower cards of their own suit. They can only go home, and the second "
    "must wait for a card that it covers.",
    pl="Obie karty {card} leżą na niższych kartach tego samego koloru. Mogą pójść tylko na "
    "podstawowe, a druga z nich musi czekać na kartę, którą sama przykrywa.",
)
BOTH = Phrase(
    en="Both {card} lie on lower cards of their own suit, which must go home before them.",
    pl="Obie karty {card} leżą na niższych kartach tego samego koloru, które muszą przed nimi "
    "trafić na podstawowe.",
)
IN_A_CIRCLE = Phrase(
    en="Sooner or later, each upper card has to wait for one that is still covered.",
    pl="Prędzej czy później każda z górnych kart musi czekać na taką, która jest wciąż przykryta.",
)

EVERY_ORDER = Phrase(
    en="No line wins, in whatever order the {count} unknown cards lie.",
    pl="Żaden ciąg ruchów nie wygrywa przy żadnym układzie {count} nieznanych kart.",
)
EARLIER = Phrase(
    en="It was proved lost earlier in this game.",
    pl="Przegraną udowodniono we wcześniejszym miejscu tej partii.",
)

"""Names of cards and places, and the small words that join sentences."""

from .phrase import Phrase

OR = Phrase(en=" or ", pl=" lub ")
AND = Phrase(en=" and ", pl=" i ")

# What is printed on a card, from the ace up.
RANK_SIGNS = (
    Phrase(en="A", pl="A"),
    *(Phrase(en=str(rank), pl=str(rank)) for rank in range(2, 11)),
    Phrase(en="J", pl="W"),
    Phrase(en="Q", pl="D"),
    Phrase(en="K", pl="K"),
)

RANK_NAMES = (
    Phrase(en="ace", pl="as"),
    Phrase(en="two", pl="dwójka"),
    Phrase(en="three", pl="trójka"),
    Phrase(en="four", pl="czwórka"),
    Phrase(en="five", pl="piątka"),
    Phrase(en="six", pl="szóstka"),
    Phrase(en="seven", pl="siódemka"),
    Phrase(en="eight", pl="ósemka"),
    Phrase(en="nine", pl="dziewiątka"),
    Phrase(en="ten", pl="dziesiątka"),
    Phrase(en="jack", pl="walet"),
    Phrase(en="queen", pl="dama"),
    Phrase(en="king", pl="król"),
)

SUIT_NAMES = {
    "C": Phrase(en="clubs", pl="trefl"),
    "D": Phrase(en="diamonds", pl="karo"),
    "H": Phrase(en="hearts", pl="kier"),
    "S": Phrase(en="spades", pl="pik"),
}

CARD_NAME = Phrase(en="{rank} of {suit}", pl="{rank} {suit}")

STOCK = Phrase(en="stock", pl="talia")
WASTE = Phrase(en="waste", pl="odkładka")
PILE = Phrase(en="pile {number}", pl="kupka {number}")
FOUNDATION = Phrase(en="foundation {number}", pl="podstawowa {number}")
CARD_IN = Phrase(en="{card} ({place})", pl="{card} ({place})")

# Moves
ONTO = Phrase(en="{card} on {parent}", pl="{card} na {parent}")
INTO_SPACE = Phrase(en="{card} into a space", pl="{card} na wolne miejsce")
TO_FOUNDATION = Phrase(en="{card} to a foundation", pl="{card} na podstawową")
TO_KINGS = Phrase(en="{card} to a king foundation", pl="{card} na podstawową królewską")
TURNS = {
    "draw": Phrase(en="a draw", pl="odkrycie karty"),
    "recycle": Phrase(en="turning the waste over", pl="odwrócenie odkładki"),
    "redeal": Phrase(en="a redeal", pl="nowe rozłożenie"),
}


def ordinal(number: int) -> Phrase:
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    ending = {1: "st", 2: "nd", 3: "rd"}.get(last, "th")
    return Phrase(en=f"{number}{ending}", pl=f"{number}.")

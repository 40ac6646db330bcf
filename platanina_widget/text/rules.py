"""The headings of the rules in prose, and the sentences that only the prose uses."""

from .phrase import Phrase

GOAL = Phrase(en="Goal", pl="Cel")
LAYOUT = Phrase(en="Layout", pl="Rozłożenie")
FOUNDATIONS = Phrase(en="Foundations", pl="Podstawowe")
PILES = Phrase(en="Piles", pl="Kupki")
SPACES = Phrase(en="Spaces", pl="Wolne miejsca")
STOCK = Phrase(en="Stock", pl="Talia")
REDEAL = Phrase(en="Redeal", pl="Ponowne rozłożenie")

FULL_DECK = Phrase(
    en="Move all 104 cards of two packs to the eight foundations.",
    pl="Przenieś wszystkie 104 karty z dwóch talii na osiem podstawowych.",
)
SMALL_DECK = Phrase(
    en="Move all {count} cards to the eight foundations: two packs from the ace to the {top}, "
    "which acts as the king.",
    pl="Przenieś {count} {count:kartę|karty|kart} na osiem podstawowych: to dwie talie od asa "
    "w górę, w których rolę króla gra {top}.",
)

DEALT = Phrase(
    en="The deal is {count} {count:pile|piles} of {size} {size:card|cards}.",
    pl="Rozkłada się {count} {count:kupkę|kupki|kupek} po {size} {size:karcie|karty|kart}.",
)
ARRANGEMENT = {
    "rows": Phrase(en="They lie in rows.", pl="Leżą w rzędach."),
    "cave": Phrase(
        en="They form an arch, like a cave's mouth, with the foundations inside.",
        pl="Tworzą łuk, jak wejście do jaskini, a podstawowe leżą w środku.",
    ),
}

FOUNDATION_DIRECTION = {
    False: Phrase(
        en="All eight go up from the ace.", pl="Wszystkie osiem układa się od asa w górę."
    ),
    True: Phrase(
        en="Four go up from the ace and four go down from the king.",
        pl="Cztery układa się od asa w górę, a cztery od króla w dół.",
    ),
}
FOUNDATION_BUILD = {
    "same_suit": Phrase(en="Each keeps to one suit.", pl="Każda zbiera karty jednego koloru."),
    "same_color": Phrase(
        en="Each keeps to one color, red or black, whatever the suit.",
        pl="Każda zbiera karty jednej barwy: same czerwone albo same czarne.",
    ),
    "any_suit": Phrase(en="Suits do not matter there.", pl="Kolor nie ma tu znaczenia."),
}
FOUNDATION_KEEPS = Phrase(
    en="No card leaves a foundation.", pl="Z podstawowych nie zdejmuje się kart."
)

PLAYABLE = Phrase(
    en="The top card of a pile is playable, and one card moves at a time.",
    pl="Kartą grającą jest wierzchnia karta kupki; przekłada się po jednej karcie.",
)

REFILL_SOURCE = {
    "stock_first": Phrase(
        en="Refills come from the stock while it lasts, then from the waste.",
        pl="Karty bierze się z talii, a gdy się skończy, z odkładki.",
    ),
    "waste_first": Phrase(
        en="Refills come from the waste while it lasts, then from the stock.",
        pl="Karty bierze się z odkładki, a gdy się skończy, z talii.",
    ),
}
REFILL_FROM_STOCK = Phrase(en="Refills come from the stock.", pl="Karty bierze się z talii.")
REFILL_RUNS_OUT = Phrase(
    en="With no card left for it, a space stays empty and takes nothing.",
    pl="Gdy kart zabraknie, miejsce zostaje puste i nic się na nie nie kładzie.",
)

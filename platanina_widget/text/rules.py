"""The rules in prose, a sentence for each value of each field."""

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
FANNED = {
    True: Phrase(
        en="The piles are fanned, so every card in them can be read.",
        pl="Karty w kupkach są rozsunięte, więc widać każdą z nich.",
    ),
    False: Phrase(
        en="The piles are squared, so only the top card of each can be read.",
        pl="Kupki leżą w równych stosikach, więc widać tylko wierzchnie karty.",
    ),
}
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
TABLEAU_BUILD = {
    "same_suit": Phrase(
        en="A pile takes a card one rank lower in the same suit.",
        pl="Na kupkę kładzie się kartę o jeden niższą, w tym samym kolorze.",
    ),
    "alternate_color": Phrase(
        en="A pile takes a card one rank lower in the other color: red on black, black on red.",
        pl="Na kupkę kładzie się kartę o jeden niższą: czerwoną na czarną, czarną na czerwoną.",
    ),
    "other_suit": Phrase(
        en="A pile takes a card one rank lower in any suit but its own.",
        pl="Na kupkę kładzie się kartę o jeden niższą, w dowolnym innym kolorze.",
    ),
    "any_suit": Phrase(
        en="A pile takes a card one rank lower in any suit.",
        pl="Na kupkę kładzie się kartę o jeden niższą, niezależnie od koloru.",
    ),
}

REFILL_ONE = Phrase(
    en="An emptied pile is refilled at once with one card.",
    pl="Opróżnioną kupkę od razu uzupełnia się jedną kartą.",
)
REFILL_SIZE = Phrase(
    en="An emptied pile is refilled at once with {size} cards.",
    pl="Opróżnioną kupkę od razu uzupełnia się {size} kartami.",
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
SPACE_FOR_DECK_CARD = {
    True: Phrase(
        en="A space waits. You may put the top card of the waste there, never a pile's card.",
        pl="Wolne miejsce czeka. Można na nie położyć wierzchnią kartę odkładki, "
        "ale nie kartę z kupki.",
    ),
    False: Phrase(
        en="A space waits. You may put the stock's face-up card there, never a pile's card.",
        pl="Wolne miejsce czeka. Można na nie położyć odkrytą kartę z talii, "
        "ale nie kartę z kupki.",
    ),
}
SPACE_FOR_ANY_CARD = Phrase(
    en="A space waits. You may put any playable card there.",
    pl="Wolne miejsce czeka. Można na nie położyć dowolną kartę grającą.",
)

HAS_WASTE = {
    True: Phrase(
        en="Draw one card at a time to the waste, whose top card is playable.",
        pl="Karty z talii odkrywa się po jednej na odkładkę; jej wierzchnia karta jest grająca.",
    ),
    False: Phrase(
        en="There is no waste: the stock's top card lies face up, and the next one shows only "
        "when it has been played.",
        pl="Nie ma odkładki: wierzchnia karta talii leży odkryta, a następną widać dopiero "
        "po jej zagraniu.",
    ),
}
ONE_PASS = Phrase(en="You go through the stock once.", pl="Talię przerzuca się tylko raz.")
PASSES = Phrase(
    en="You may go through the stock {count} times: when it runs out, the waste is turned over, "
    "unshuffled.",
    pl="Talię można przerzucić {count} razy: gdy się skończy, odwraca się odkładkę bez tasowania.",
)

ONE_DEAL = Phrase(en="The cards are laid out only once.", pl="Karty rozkłada się tylko raz.")
DEALS = Phrase(
    en="The cards may be laid out {count} times in all: after the last pass, gather the piles from "
    "the last to the first, then the waste, and deal them again, unshuffled. The foundations stay.",
    pl="Karty można rozłożyć łącznie {count} razy: po ostatnim przerzucaniu zbiera się kupki od "
    "ostatniej do pierwszej, potem odkładkę, i rozkłada je bez tasowania. Podstawowe zostają.",
)

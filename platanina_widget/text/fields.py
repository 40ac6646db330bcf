"""Each field of `Rules` in words."""

from collections.abc import Mapping
from typing import NamedTuple

from .phrase import Phrase


class FieldWords(NamedTuple):
    """`label` stands in the rules panel, and `topic` heads the field in a comparison.

    `brief` tells a `value` in a few words; a switch has one for off and one for on.
    `sentences` says what each value means. `OTHER` serves any number not listed, as `count`.
    """

    label: Phrase
    topic: Phrase
    brief: Phrase | tuple[Phrase, Phrase]
    sentences: Mapping[object, Phrase]


OTHER = None

WORDS = {
    "pile_count": FieldWords(
        Phrase(en="Piles", pl="Liczba kupek"),
        Phrase(en="Number of piles", pl="Liczba kupek"),
        Phrase(en="{value} {value:pile|piles}", pl="{value} {value:kupka|kupki|kupek}"),
        {
            OTHER: Phrase(
                en="The deal is {count} {count:pile|piles}.",
                pl="Rozkłada się {count} {count:kupkę|kupki|kupek}.",
            )
        },
    ),
    "pile_size": FieldWords(
        Phrase(en="Cards in a pile", pl="Kart w kupce"),
        Phrase(en="Size of the piles", pl="Wielkość kupek"),
        Phrase(en="piles of {value}", pl="kupki po {value} {value:karcie|karty|kart}"),
        {
            OTHER: Phrase(
                en="Each pile is dealt {count} {count:card|cards}.",
                pl="Każda kupka dostaje {count} {count:kartę|karty|kart}.",
            )
        },
    ),
    "fanned": FieldWords(
        Phrase(en="Fanned piles", pl="Rozsunięte kupki"),
        Phrase(en="What can be seen", pl="Co widać"),
        (
            Phrase(en="squared piles", pl="kupki w równych stosikach"),
            Phrase(en="fanned piles", pl="rozsunięte kupki"),
        ),
        {
            True: Phrase(
                en="The piles are fanned, so every card in them can be read.",
                pl="Karty w kupkach są rozsunięte, więc widać każdą z nich.",
            ),
            False: Phrase(
                en="The piles are squared, so only the top card of each can be read.",
                pl="Kupki leżą w równych stosikach, więc widać tylko wierzchnie karty.",
            ),
        },
    ),
    "layout": FieldWords(
        Phrase(en="Layout", pl="Układ"),
        Phrase(en="Layout", pl="Układ"),
        Phrase(en="layout: {value}", pl="układ: {value}"),
        {
            "rows": Phrase(en="The piles lie in rows.", pl="Kupki leżą w rzędach."),
            "cave": Phrase(
                en="The piles form an arch around the foundations, which changes nothing in play.",
                pl="Kupki tworzą łuk wokół podstawowych, co nie zmienia samej gry.",
            ),
        },
    ),
    "tableau_build": FieldWords(
        Phrase(en="Piles build in", pl="Na kupkach"),
        Phrase(en="Building on piles", pl="Układanie na kupkach"),
        Phrase(en="piles in {value}", pl="na kupkach {value}"),
        {
            "same_suit": Phrase(
                en="A pile takes a card one rank lower in the same suit.",
                pl="Na kupkę kładzie się kartę o jeden niższą, w tym samym kolorze.",
            ),
            "alternate_color": Phrase(
                en="A pile takes a card one rank lower in the other color: red on black, black"
                " on red.",
                pl="Na kupkę kładzie się kartę o jeden niższą: czerwoną na czarną, czarną na "
                "czerwoną.",
            ),
            "other_suit": Phrase(
                en="A pile takes a card one rank lower in any suit but its own.",
                pl="Na kupkę kładzie się kartę o jeden niższą, w dowolnym innym kolorze.",
            ),
            "any_suit": Phrase(
                en="A pile takes a card one rank lower in any suit.",
                pl="Na kupkę kładzie się kartę o jeden niższą, niezależnie od koloru.",
            ),
        },
    ),
    "foundation_build": FieldWords(
        Phrase(en="Foundations build in", pl="Na podstawowych"),
        Phrase(en="Building on foundations", pl="Układanie na podstawowych"),
        Phrase(en="foundations in {value}", pl="na podstawowych {value}"),
        {
            "same_suit": Phrase(
                en="A foundation keeps to one suit.", pl="Podstawowa zbiera karty jednego koloru."
            ),
            "same_color": Phrase(
                en="A foundation keeps to one color, red or black, whatever the suit.",
                pl="Podstawowa zbiera karty jednej barwy: same czerwone albo same czarne.",
            ),
            "any_suit": Phrase(
                en="A foundation takes the next rank in any suit.",
                pl="Podstawowa przyjmuje kolejną kartę niezależnie od koloru.",
            ),
        },
    ),
    "king_foundations": FieldWords(
        Phrase(en="King foundations", pl="Podstawowe królewskie"),
        Phrase(en="King foundations", pl="Podstawowe królewskie"),
        (
            Phrase(en="no king foundations", pl="bez podstawowych królewskich"),
            Phrase(en="king foundations", pl="z podstawowymi królewskimi"),
        ),
        {
            False: Phrase(
                en="All eight foundations go up from the ace.",
                pl="Wszystkie osiem podstawowych układa się od asa w górę.",
            ),
            True: Phrase(
                en="Four foundations go up from the ace, and four go down from the king.",
                pl="Cztery podstawowe układa się od asa w górę, a cztery od króla w dół.",
            ),
        },
    ),
    "kings_in_suit": FieldWords(
        Phrase(en="Kings build in suit", pl="Królewskie do koloru"),
        Phrase(en="Building on kings", pl="Układanie na królewskich"),
        (
            Phrase(en="kings built like aces", pl="królewskie tak jak asowe"),
            Phrase(en="kings in suit", pl="królewskie do koloru"),
        ),
        {
            False: Phrase(
                en="The king foundations treat suits as the ace foundations do.",
                pl="Na podstawowych królewskich kolor liczy się tak samo jak na asowych.",
            ),
            True: Phrase(
                en="A king foundation keeps to one suit.",
                pl="Podstawowa królewska zbiera karty jednego koloru.",
            ),
        },
    ),
    "has_waste": FieldWords(
        Phrase(en="Waste", pl="Odkładka"),
        Phrase(en="The waste", pl="Odkładka"),
        (Phrase(en="no waste", pl="bez odkładki"), Phrase(en="with a waste", pl="z odkładką")),
        {
            True: Phrase(
                en="Draw one card at a time to the waste, whose top card is playable.",
                pl="Karty z talii odkrywa się po jednej na odkładkę; jej wierzchnia karta jest"
                " grająca.",
            ),
            False: Phrase(
                en="There is no waste: the stock's top card lies face up, and the next one "
                "shows only when it has been played.",
                pl="Nie ma odkładki: wierzchnia karta talii leży odkryta, a następną widać "
                "dopiero po jej zagraniu.",
            ),
        },
    ),
    "passes": FieldWords(
        Phrase(en="Passes", pl="Przerzucania"),
        Phrase(en="Passes", pl="Przerzucania"),
        Phrase(
            en="{value} {value:pass|passes}",
            pl="{value} {value:przerzucanie|przerzucania|przerzucań}",
        ),
        {
            1: Phrase(en="You go through the stock once.", pl="Talię przerzuca się tylko raz."),
            OTHER: Phrase(
                en="You may go through the stock {count} times: when it runs out, the waste is"
                " turned over, unshuffled.",
                pl="Talię można przerzucić {count} razy: gdy się skończy, odwraca się odkładkę"
                " bez tasowania.",
            ),
        },
    ),
    "deals": FieldWords(
        Phrase(en="Deals", pl="Rozłożenia"),
        Phrase(en="Redeals", pl="Ponowne rozłożenia"),
        Phrase(
            en="{value} {value:deal|deals}", pl="{value} {value:rozłożenie|rozłożenia|rozłożeń}"
        ),
        {
            1: Phrase(en="The cards are laid out only once.", pl="Karty rozkłada się tylko raz."),
            OTHER: Phrase(
                en="The cards may be laid out {count} times in all: after the last pass, "
                "gather the piles from the last to the first, then the waste, and deal them"
                " again, unshuffled. The foundations stay.",
                pl="Karty można rozłożyć łącznie {count} razy: po ostatnim przerzucaniu zbiera"
                " się kupki od ostatniej do pierwszej, potem odkładkę, i rozkłada je bez "
                "tasowania. Podstawowe zostają.",
            ),
        },
    ),
    "spaces": FieldWords(
        Phrase(en="A space is", pl="Wolne miejsce"),
        Phrase(en="Spaces", pl="Wolne miejsca"),
        Phrase(en="spaces {value}", pl="wolne miejsce {value}"),
        {
            "stock_first": Phrase(
                en="A space is refilled at once: from the stock while it lasts, then from the "
                "waste.",
                pl="Wolne miejsce od razu uzupełnia się z talii, a gdy ta się skończy, z odkładki.",
            ),
            "waste_first": Phrase(
                en="A space is refilled at once: from the waste while it lasts, then from the "
                "stock.",
                pl="Wolne miejsce od razu uzupełnia się z odkładki, a gdy ta się skończy, z talii.",
            ),
            "deck_card": Phrase(
                en="A space waits. You may put the top card of the waste there, never a pile's"
                " card.",
                pl="Wolne miejsce czeka. Można na nie położyć wierzchnią kartę odkładki, ale "
                "nie kartę z kupki.",
            ),
            "any_card": Phrase(
                en="A space waits. You may put any playable card there.",
                pl="Wolne miejsce czeka. Można na nie położyć dowolną kartę grającą.",
            ),
        },
    ),
    "refill_size": FieldWords(
        Phrase(en="Cards in a refill", pl="Kart na uzupełnienie"),
        Phrase(en="Size of a refill", pl="Wielkość uzupełnienia"),
        Phrase(en="refills of {value}", pl="uzupełnianie po {value} {value:karcie|karty|kart}"),
        {
            1: Phrase(
                en="An emptied pile is refilled at once with one card.",
                pl="Opróżnioną kupkę od razu uzupełnia się jedną kartą.",
            ),
            OTHER: Phrase(
                en="An emptied pile is refilled at once with {count} cards.",
                pl="Opróżnioną kupkę od razu uzupełnia się {count} kartami.",
            ),
        },
    ),
    "ranks": FieldWords(
        Phrase(en="Ranks", pl="Liczba wartości"),
        Phrase(en="The deck", pl="Karty"),
        Phrase(en="{value} ranks", pl="{value} wartości kart"),
        {
            OTHER: Phrase(
                en="The deck has {count} cards, and the highest is the {top}.",
                pl="W grze {count:jest|są|jest} {count} {count:karta|karty|kart}, a najwyższa "
                "to {top}.",
            )
        },
    ),
}

# In place of the above, where another field changes the meaning.
WITHOUT_WASTE = {
    ("passes", 1): Phrase(
        en="With no waste to turn over, there can be no second pass.",
        pl="Bez odkładki nie ma czego odwracać, więc nie ma drugiego przerzucania.",
    ),
    ("spaces", "stock_first"): Phrase(
        en="A space is refilled at once from the stock.",
        pl="Wolne miejsce od razu uzupełnia się z talii.",
    ),
    ("spaces", "deck_card"): Phrase(
        en="A space waits. You may put the stock's face-up card there, never a pile's card.",
        pl="Wolne miejsce czeka. Można na nie położyć odkrytą kartę z talii, ale nie "
        "kartę z kupki.",
    ),
}
ACES_BUILD = Phrase(
    en="The ace foundations build in {rule}.", pl="Na podstawowych asowych: {rule}."
)
NO_KING_FOUNDATIONS = Phrase(
    en="There are no king foundations to build on.", pl="Nie ma podstawowych królewskich."
)
NO_REFILL = Phrase(
    en="An emptied pile is not refilled by itself.", pl="Opróżniona kupka sama się nie uzupełnia."
)

VALUE_LABELS: dict[object, Phrase] = {
    True: Phrase(en="yes", pl="tak"),
    False: Phrase(en="no", pl="nie"),
    "rows": Phrase(en="rows", pl="rzędy"),
    "cave": Phrase(en="cave", pl="jaskinia"),
    "same_suit": Phrase(en="the same suit", pl="ten sam kolor"),
    "same_color": Phrase(en="the same color", pl="ta sama barwa"),
    "alternate_color": Phrase(en="alternating colors", pl="barwy na przemian"),
    "other_suit": Phrase(en="any other suit", pl="inny kolor"),
    "any_suit": Phrase(en="any suit", pl="dowolny kolor"),
    "stock_first": Phrase(en="refilled from the stock", pl="uzupełniane z talii"),
    "waste_first": Phrase(en="refilled from the waste", pl="uzupełniane z odkładki"),
    "deck_card": Phrase(en="left for a deck card", pl="czeka na kartę z talii"),
    "any_card": Phrase(en="left for any card", pl="czeka na dowolną kartę"),
}

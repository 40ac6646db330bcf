"""The open clauses of the printed rules."""

from .phrase import Phrase

# Each clause as its title and its explanation.
DECK_CARD = (
    Phrase(en="A space is filled “kartą z talii”.", pl="Wolne miejsce zapełniamy „kartą z talii”."),
    Phrase(
        en="That is, with a card from the deck. The text says “we fill”, not “we may”, so it is "
        "done at once; the waste is what remains of the deck when the stock is out.",
        pl="Tekst mówi „zapełniamy”, a nie „możemy”, więc dzieje się to od razu. Gdy talia się "
        "skończy, tym, co z niej zostało, jest odkładka.",
    ),
)
CHOSEN_SPACES = (
    Phrase(en="Nowomodny’s spaces.", pl="Wolne miejsca w Nowomodnym."),
    Phrase(
        en="A space is listed as one of three places for the face-up stock card, so filling it is "
        "the player’s choice.",
        pl="Wolne miejsce wymieniono jako jedno z trzech miejsc dla odkrytej karty z talii, więc "
        "o jego zapełnieniu decyduje gracz.",
    ),
)
SUIT_OR_COLOR = (
    Phrase(en="“Do koloru” and “nie do koloru”.", pl="„Do koloru” i „nie do koloru”."),
    Phrase(
        en="Polish “kolor” means both suit and color. Same color on the foundations and "
        "alternating colors on the piles is the one reading in which no word is idle or "
        "contradicted, and it is the least certain default.",
        pl="„Kolor” to zarówno pik czy kier, jak i barwa. Tylko przy tej samej barwie na "
        "podstawowych i barwach na przemian na kupkach żadne słowo nie jest zbędne ani sprzeczne "
        "z innym. To najmniej pewne z przyjętych odczytań.",
    ),
)
ANY_SUIT = (
    Phrase(en="“Niezależnie od koloru”.", pl="„Niezależnie od koloru”."),
    Phrase(
        en="That is, whatever the suit. It is taken to free all eight foundations, while the piles "
        "stay in suit.",
        pl="Przyjmujemy, że dotyczy to wszystkich ośmiu podstawowych, a kupki nadal układa się "
        "do koloru.",
    ),
)
IN_STACKS = (
    Phrase(en="Laid out “stosikami”.", pl="Rozkładamy „stosikami”."),
    Phrase(
        en="That is, in stacks: squared, in contrast with Plątanina, where every card can be read.",
        pl="Czyli w równych stosach, inaczej niż w Plątaninie, gdzie widać każdą kartę.",
    ),
)
STACK_OR_PILE = (
    Phrase(en="“Stosik” or “kupka”.", pl="„Stosik” czy „kupka”."),
    Phrase(
        en="Here the two words alternate, and nothing is said to be hidden, so the piles are "
        "fanned.",
        pl="Oba słowa występują tu na zmianę i nie ma mowy o zakrywaniu kart, więc kupki są "
        "rozsunięte.",
    ),
)
TIMES_TURNED = (
    Phrase(en="“Twice”, “up to three times”.", pl="„Dwa razy”, „do trzech razy”."),
    Phrase(
        en="These count the passes in all, not the times that the waste is turned over.",
        pl="To łączna liczba przerzucań, a nie liczba odwróceń odkładki.",
    ),
)
AFTER_ALL_MOVES = (
    Phrase(en="“After all possible moves”.", pl="„Po wszystkich możliwych ruchach”."),
    Phrase(
        en="Advice on when to draw, not a rule: a card can shuttle between two equal parents "
        "for ever.",
        pl="To rada, kiedy sięgać do talii, a nie nakaz: kartę można bez końca przekładać między "
        "dwiema takimi samymi.",
    ),
)
PREVIOUS_GAME = (
    Phrase(en="Like “the previous” game.", pl="Jak w „poprzednim” pasjansie."),
    Phrase(
        en="Taken to be Plątanina, whose piles of three match the refills.",
        pl="Przyjmujemy, że chodzi o Plątaninę, bo jej kupki po trzy karty pasują do uzupełnień.",
    ),
)
ALL_STACKS = (
    Phrase(en="Gathering “wszystkie stosiki”.", pl="Zbieramy „wszystkie stosiki”."),
    Phrase(
        en="That is, all the stacks: the waste too, or no stock would be left to turn. The order "
        "follows another game of the same collection.",
        pl="Także odkładkę, bo inaczej nie byłoby czego przerzucać. Kolejność wzięto z innego "
        "pasjansa tego samego zbioru.",
    ),
)
CAVE_FIGURE = (
    Phrase(en="The cave’s figure.", pl="Rysunek jaskini."),
    Phrase(
        en="The picture is lost. The piles are laid in an arch around the foundations.",
        pl="Rysunek zaginął. Kupki układamy w łuk wokół podstawowych.",
    ),
)

"""The open clauses of the printed rules. Only the print's own words stand in quotation marks."""

from .phrase import Phrase

# Each clause as its title and its explanation.
DECK_CARD = (
    Phrase(
        en="A space is filled “kartą z talii”.", pl="Wolne miejsce uzupełniamy „kartą z talii”."
    ),
    Phrase(
        en="That is, with a card from the deck. The text says “uzupełniamy”, we fill, and leaves "
        "no choice, so it is done at once; the waste is what remains of the deck when the stock is "
        "out.",
        pl="Tekst mówi „uzupełniamy” i nie daje wyboru, więc dzieje się to od razu. Gdy talia się "
        "skończy, tym, co z niej zostało, jest odkładka.",
    ),
)
CHOSEN_SPACES = (
    Phrase(en="Nowomodny’s spaces.", pl="Wolne miejsca w Nowomodnym."),
    Phrase(
        en="A space is listed as one of three places for the face-up stock card, so filling it is "
        "the player’s choice.",
        pl="Wolne miejsce wymieniono jako jedno z trzech miejsc dla odkrytej karty z talii, więc "
        "o jego uzupełnieniu decyduje gracz.",
    ),
)
SUIT_OR_COLOR = (
    Phrase(en="“Do koloru” and “nie do koloru”.", pl="„Do koloru” i „nie do koloru”."),
    Phrase(
        en="The Polish word kolor means both suit and color. Same color on the foundations and "
        "alternating colors on the piles is the one reading in which no word is idle or "
        "contradicted, and it is the least certain default.",
        pl="Słowo kolor oznacza zarówno pik czy kier, jak i barwę. Tylko przy tej samej barwie na "
        "podstawowych i barwach na przemian na kupkach żadne słowo nie jest zbędne ani sprzeczne "
        "z innym. To najmniej pewne z przyjętych odczytań.",
    ),
)
ANY_SUIT = (
    Phrase(en="“Niezależnie od koloru”.", pl="„Niezależnie od koloru”."),
    Phrase(
        en="That is, whatever the suit. It is taken to free all eight foundations, while the piles "
        "stay in suit. The words end their sentence, so they may also free the aces alone.",
        pl="Przyjmujemy, że dotyczy to wszystkich ośmiu podstawowych, a kupki nadal układa się "
        "do koloru. Te słowa kończą zdanie, więc mogą też dotyczyć samych asowych.",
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
    Phrase(en="Stacks or piles.", pl="Stosiki czy kupki."),
    Phrase(
        en="Here the two words alternate, and nothing is said to be hidden, so the piles are "
        "fanned.",
        pl="Oba słowa występują tu na zmianę i nie ma mowy o zakrywaniu kart, więc kupki są "
        "rozsunięte.",
    ),
)
_TIMES_TURNED = Phrase(
    en="The number counts the passes in all, not the times that the waste is turned over.",
    pl="To łączna liczba przerzucań, a nie liczba odwróceń odkładki.",
)
TURNED_TWICE = (
    Phrase(en="Two passes: “dwukrotne przerzucanie”.", pl="„Dwukrotne przerzucanie”."),
    _TIMES_TURNED,
)
TURNED_THRICE = (
    Phrase(en="Up to three passes: “do trzech razy”.", pl="Przerzucamy „do trzech razy”."),
    _TIMES_TURNED,
)
AFTER_ALL_MOVES = (
    Phrase(
        en="First “wszystkie możliwe przełożenia”.", pl="Najpierw „wszystkie możliwe przełożenia”."
    ),
    Phrase(
        en="That is, all possible moves. It is advice on when to draw, not a rule: a card can "
        "shuttle between two equal parents for ever.",
        pl="To rada, kiedy sięgać do talii, a nie nakaz: kartę można bez końca przekładać między "
        "dwiema takimi samymi.",
    ),
)
PREVIOUS_GAME = (
    Phrase(en="It differs “od poprzedniego”.", pl="Różni się „od poprzedniego”."),
    Phrase(
        en="That is, from the previous game. We take it to be Plątanina, whose piles "
        "of three match the refills.",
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
DECK_IS_OUT = (
    Phrase(en="A space once the deck is out.", pl="Wolne miejsce po wyczerpaniu talii."),
    Phrase(
        en="It takes nothing, since the text fills a space only from the deck. Letting any card in "
        "would turn some losses into wins.",
        pl="Zostaje puste, bo tekst każe uzupełniać je tylko z talii. Gdyby przyjmowało każdą "
        "kartę, niektóre przegrane stałyby się wygranymi.",
    ),
)

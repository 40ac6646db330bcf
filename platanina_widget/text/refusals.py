"""Why a move is not legal."""

from .phrase import Phrase

NUMBERED = Phrase(en="Move {number} ({move}): {reason}", pl="Ruch {number} ({move}): {reason}")

GAME_WON = Phrase(
    en="The game is won: no move is left", pl="Pasjans wyszedł: nie ma już żadnego ruchu"
)
NO_SUCH_PILE = Phrase(
    en="There is no pile {number}: this game has {count}",
    pl="Nie ma kupki {number}: w tym pasjansie ostatnia ma numer {count}",
)
NO_WASTE = Phrase(
    en="This game has no waste: play the stock's face-up card instead",
    pl="W tym pasjansie nie ma odkładki: gra się odkrytą kartą z talii",
)
STOCK_FACE_DOWN = Phrase(
    en="The stock lies face down: draw its card to the waste first",
    pl="Talia leży zakryta: najpierw odkryj kartę na odkładkę",
)
FROM_FOUNDATION = Phrase(
    en="No card leaves a foundation", pl="Z podstawowych nie zdejmuje się kart"
)
EMPTY_SOURCE = Phrase(en="No card to move: {place} is empty", pl="Brak karty: {place} jest pusta")
THE_PLACE = Phrase(en="the {place}", pl="{place}")

ONTO_DECK = Phrase(
    en="{card} cannot go there: nothing is built on the stock or the waste",
    pl="Nie można tam położyć {card}: na talię ani na odkładkę nie dokłada się kart",
)
SAME_PILE = Phrase(en="{card} is on that pile already", pl="{card} już leży na tej kupce")
ONTO_CARD = Phrase(
    en="{card} cannot go on {top}: {rule}", pl="Nie można położyć {card} na {top}: {rule}"
)
ONE_RANK_DOWN = Phrase(
    en="piles build down, one rank at a time", pl="na kupkę kładzie się kartę o jeden niższą"
)
PILE_RULES = {
    "same_suit": Phrase(
        en="piles build down in the same suit",
        pl="kupki układa się w dół w tym samym kolorze",
    ),
    "alternate_color": Phrase(
        en="piles build down in alternating colors",
        pl="kupki układa się w dół, na przemian czerwone i czarne",
    ),
    "other_suit": Phrase(
        en="piles build down in any suit but the same",
        pl="kupki układa się w dół, za każdym razem w innym kolorze",
    ),
}
SPACE_CLOSED = Phrase(
    en="{card} cannot go into a space: spaces are only ever refilled from the stock or the waste",
    pl="Nie można położyć {card} na wolne miejsce: uzupełnia się je tylko z talii lub odkładki",
)
SPACE_NEEDS_DECK_CARD = Phrase(
    en="{card} cannot go into a space: a space takes the top card of {place}, never a pile's",
    pl="Nie można położyć {card} na wolne miejsce: kartę daje tu tylko {place}, nigdy kupka",
)

NO_KING_FOUNDATIONS = Phrase(
    en="{card} cannot go on a king foundation: in this game all eight go up from aces",
    pl="Nie można położyć {card} na podstawową królewską: tu wszystkie osiem idzie w górę od asów",
)
ONTO_FOUNDATION = Phrase(
    en="{card} cannot go on a foundation: {rule}",
    pl="Nie można położyć {card} na podstawową: {rule}",
)
FOUNDATION_RULE = Phrase(
    en="{direction} {matching}, and {needs}", pl="{direction} {matching}, a {needs}"
)
UP_FROM_ACE = Phrase(en="foundations build up from the ace", pl="układa się je od asa w górę")
ACE_ROW = Phrase(en="ace foundations build up", pl="asowe układa się w górę")
KING_ROW = Phrase(en="king foundations build down", pl="królewskie układa się w dół")
FOUNDATION_MATCHING = {
    "same_suit": Phrase(en="in the same suit", pl="w tym samym kolorze"),
    "same_color": Phrase(en="in the same color", pl="w tej samej barwie"),
    "any_suit": Phrase(en="in any suit", pl="niezależnie od koloru"),
}
UNKNOWN_CARD = Phrase(
    en="The top card of {place} is not known yet",
    pl="Wierzchnia karta ({place}) nie jest jeszcze znana",
)
TAKES_ONLY = Phrase(en="{top} takes only {card}; {rule}", pl="{top} przyjmuje tylko {card}; {rule}")
NEXT_IS = Phrase(en="next comes {cards}", pl="teraz kolej na {cards}")
NEXT_RANK = Phrase(en="the next rank is the {cards}", pl="następna karta to {cards}")
ALL_COMPLETE = Phrase(en="those that could take it are full", pl="te, które pasują, są już pełne")

NOTHING_TO_DRAW = Phrase(
    en="There is nothing to draw: the stock is empty", pl="Nie ma czego odkryć: talia jest pusta"
)
STOCK_NOT_EMPTY = Phrase(
    en="The stock must be empty first: it has {count} {count:card|cards} left",
    pl="Najpierw trzeba wyczerpać talię: {count:została|zostały|zostało} w niej "
    "{count} {count:karta|karty|kart}",
)
NO_PASS_LEFT = Phrase(
    en="No pass is left: this game allows {count} {count:pass|passes} through the stock",
    pl="Talii nie można już przerzucić: w tym pasjansie robi się to tylko "
    "{count} {count:raz|razy|razy}",
)
REDEAL_INSTEAD = Phrase(en="{reason}. You may redeal", pl="{reason}. Można rozłożyć karty ponownie")
NOTHING_TO_RECYCLE = Phrase(
    en="There is nothing to turn over: the waste is empty",
    pl="Nie ma czego przerzucać: odkładka jest pusta",
)
NO_DEAL_LEFT = Phrase(
    en="No redeal is left: this game allows {count} {count:deal|deals}",
    pl="Kart nie można rozłożyć na nowo: ten pasjans pozwala na "
    "{count} {count:rozłożenie|rozłożenia|rozłożeń}",
)
RECYCLE_FIRST = Phrase(
    en="A redeal comes after the last pass: turn the waste over first",
    pl="Na nowo rozkłada się po ostatnim przerzucaniu: najpierw odwróć odkładkę",
)

"""Why a hinted move is worth making."""

from .phrase import Phrase

SENTENCE = Phrase(en="{action}, because {purpose}.", pl="{action}, bo {purpose}.")

BARE = Phrase(en="{action}.", pl="{action}.")

# What to do
SEND_HOME = Phrase(en="Put {card} on a foundation", pl="Połóż {card} na podstawową")
SEND_TO_KINGS = Phrase(
    en="Put {card} on a king foundation", pl="Połóż {card} na podstawową królewską"
)
BUILD = Phrase(en="Put {card} on {parent}", pl="Połóż {card} na {parent}")
FILL_SPACE = Phrase(en="Put {card} in a space", pl="Połóż {card} na wolne miejsce")
TURN = {
    "draw": Phrase(en="Draw", pl="Odkryj kartę z talii"),
    "recycle": Phrase(en="Turn the waste over", pl="Odwróć odkładkę"),
    "redeal": Phrase(en="Redeal", pl="Rozłóż karty na nowo"),
}

# What for
WINS = Phrase(
    en="from here you can win in {count} {count:move|moves}",
    pl="stąd da się wygrać w {count} {count:ruchu|ruchach|ruchach}",
)
ONLY_MOVE = Phrase(en="there is no other move", pl="nie ma innego ruchu")
SHUTTLE_CAN_WAIT = Phrase(
    en="playing {move} only trades one place for its equal, and can wait",
    pl="ruch {move} tylko zamienia jedno miejsce na takie samo, więc może poczekać",
)
REFILLS = Phrase(
    en="it empties pile {number}, which is then refilled",
    pl="kupka {number} się opróżni i dostanie nowe karty",
)
MAKES_SPACE = Phrase(en="it makes a space", pl="zwolni się miejsce")
TURNS_UP = Phrase(en="it turns up a hidden card", pl="odsłoni się zakryta karta")
NEXT_IN_STOCK = Phrase(en="it shows the stock's next card", pl="odsłoni się następna karta talii")
FREES_FOR_HOME = Phrase(
    en="it frees {card} for a foundation", pl="odsłoni się {card} i pójdzie na podstawową"
)
FREES_TO_MOVE = Phrase(
    en="it frees {card} to move", pl="odsłoni się {card} i da się tę kartę przełożyć"
)
FREES_TO_TAKE = Phrase(
    en="it frees {card} to take {child}", pl="odsłoni się {card} i przyjmie {child}"
)
MAKES_WAY = Phrase(en="{card} can then follow it", pl="potem pójdzie tam {card}")
SAFE_HOME = Phrase(
    en="no card needs it in the piles any more", pl="żadna karta nie potrzebuje jej już w kupkach"
)
ACE_HOME = Phrase(en="nothing can be built on an ace", pl="na asie niczego nie da się położyć")
RESCUES = Phrase(en="it gets a card out of the waste", pl="z odkładki ubędzie jedna karta")
UNCOVERS = Phrase(en="it uncovers {card}", pl="odsłoni się {card}")
JOINS = Phrase(en="it joins a run", pl="dołączy do ciągu kart")

# What a natural move would cost
DECLINED = Phrase(en="playing {move} would {effects}", pl="ruch {move} {effects}")
AND_WOULD = Phrase(en=", and ", pl=", a do tego ")
COVERS = Phrase(
    en="cover {card}, which a later card may need",
    pl="zająłby miejsce na {card}, które może się jeszcze przydać",
)
USES_SPACE = Phrase(en="use up a space", pl="zająłby wolne miejsce")
SPENDS_REFILL = Phrase(
    en="refill pile {number} now, rather than when you choose",
    pl="uzupełniłby kupkę {number} już teraz, a nie w wybranej chwili",
)
TAKES_PLACE = Phrase(en="take away a place for {cards}", pl="zabrałby miejsce dla {cards}")
TWIN = Phrase(en="the other {card}", pl="drugiej karty {card}")
CUTS_CHANCE = Phrase(
    en="leave a chance of {spent} instead of {kept}", pl="zostawiłby szansę {spent} zamiast {kept}"
)
DOES_WORSE = Phrase(en="probably do worse", pl="zapewne wypadłby gorzej")
LOSES = Phrase(en="lose the game", pl="przegrałby partię")
LOSS_KNOWN = Phrase(
    en="The cards that you know prove the game lost. {why} {reason}",
    pl="Ze znanych ci kart wynika, że partia jest przegrana. {why} {reason}",
)

# With the hidden cards in view
PEEKED = Phrase(en="{reason} The solver saw every card.", pl="{reason} Solver widział każdą kartę.")
LOSS_SEEN = Phrase(
    en="The solver, which saw every card, says that no move wins. {why} {reason}",
    pl="Solver, który widział każdą kartę, mówi, że żaden ruch nie wygrywa. {why} {reason}",
)
NO_WIN_SEEN = Phrase(
    en="The solver found no win in time, so this hint is a fair one. {reason}",
    pl="Solver nie zdążył znaleźć wygranej, więc to podpowiedź bez podglądania. {reason}",
)

GREEDY_INSTEAD = Phrase(
    en="{cause}, so the weaker greedy solver chose the moves.",
    pl="{cause}, więc ruchy wybierał słabszy solver zachłanny.",
)

# The chance of winning
CHANCE = Phrase(
    en="The chance of winning without peeking is estimated at {share}.",
    pl="Szacowana szansa wygranej bez podglądania to {share}.",
)
ROUGH_CHANCE = Phrase(
    en="Under these rules the chance of winning is only a rough guess: {share}.",
    pl="Przy tych zasadach szansę wygranej można tylko zgadywać: {share}.",
)
PROVED_LOSS = Phrase(
    en="The chance of winning is 0%: the cards that are known prove the game lost.",
    pl="Szansa wygranej to 0%: ze znanych kart wynika, że partia jest przegrana.",
)
PROVED_WIN = Phrase(
    en="The chance of winning is 100%: the cards that are known prove that the game can be won.",
    pl="Szansa wygranej to 100%: ze znanych kart wynika, że partię da się wygrać.",
)
EXACTLY = Phrase(en="{percent}%", pl="{percent}%")
ABOUT = Phrase(en="about {percent}%", pl="około {percent}%")
UNDER_ONE = Phrase(en="less than 1%", pl="mniej niż 1%")
OVER_99 = Phrase(en="more than 99%", pl="ponad 99%")
NO_CHANCE = Phrase(
    en="{cause}, so the chance of winning cannot be estimated.",
    pl="{cause}, więc nie da się oszacować szansy wygranej.",
)

"""What became of a node, why a teaching solver stopped, and what is wrong with a trace."""

from .phrase import Phrase

OUTCOMES = {
    "open": Phrase(en="open", pl="otwarty"),
    "expanded": Phrase(en="expanded", pl="rozwinięty"),
    "dead_end": Phrase(en="dead end", pl="ślepy zaułek"),
    "seen_before": Phrase(en="seen before", pl="powtórka"),
    "pruned": Phrase(en="pruned", pl="odcięty"),
    "win": Phrase(en="win", pl="wygrana"),
}
NODE = Phrase(en="Node {number}", pl="Węzeł {number}")
NODES = Phrase(en="{count:,} {count:node|nodes}", pl="{count:,} {count:węzeł|węzły|węzłów}")
WIN_IN = Phrase(
    en="a win in {count:,} {count:move|moves}",
    pl="wygrana w {count:,} {count:ruchu|ruchach|ruchach}",
)
DROPPED = Phrase(
    en="{count:,} later {count:node|nodes} dropped",
    pl="pominięto {count:,} {count:późniejszy węzeł|późniejsze węzły|późniejszych węzłów}",
)
MERGED = Phrase(
    en="{count:,} later {count:update|updates} merged into earlier ones",
    pl="scalono z wcześniejszymi {count:,} "
    "{count:późniejszą zmianę|późniejsze zmiany|późniejszych zmian}",
)
SOME_NODES = Phrase(
    en="{shown:,} of {count:,} nodes shown", pl="pokazano węzłów: {shown:,} z {count:,}"
)
VALUE = Phrase(en="{name}={value:.10g}", pl="{name}={value:.10g}")

# A node's caption
START = Phrase(en="start", pl="początek")
HOME = Phrase(en="home", pl="podst.")
SPACE = Phrase(en="space", pl="wolne")
TURNS = {
    "draw": Phrase(en="draw {card}", pl="odkryj {card}"),
    "recycle": Phrase(en="recycle", pl="przerzuć"),
    "redeal": Phrase(en="redeal", pl="rozłóż"),
}

# The teaching solvers
_OF_SOLVERS = [
    Phrase(en="greedy", pl="zachłanny"),
    Phrase(en="depth-first", pl="w głąb"),
    Phrase(en="breadth-first", pl="wszerz"),
    Phrase(en="best-first", pl="najpierw najlepszy"),
    Phrase(en="beam of ", pl="wiązka "),
    Phrase(en="f is over the bound", pl="f przekracza próg"),
    Phrase(en="a shorter way here was found", pl="znaleziono tu krótszą drogę"),
    Phrase(en="outside the beam", pl="poza wiązką"),
    Phrase(en="another move looked no worse", pl="inny ruch wyglądał nie gorzej"),
    Phrase(en="it only shifts a card about", pl="to tylko przekładanie karty"),
    Phrase(
        en="The beam ran out. A win may lie among the positions that it cut off.",
        pl="Wiązka się wyczerpała. Wygrana może leżeć wśród pozycji, które odcięła.",
    ),
]
OF_SOLVERS = {phrase.en: phrase for phrase in _OF_SOLVERS}
EXHAUSTED = Phrase(
    en="Every position that can be reached was tried, and none wins.",
    pl="Sprawdzono każdą osiągalną pozycję i żadna nie wygrywa.",
)
NODE_LIMIT = Phrase(
    en="The search stopped at its limit of {count:,} {count:node|nodes}.",
    pl="Przeszukiwanie przerwano po osiągnięciu limitu {count:,} {count:węzła|węzłów|węzłów}.",
)
TIME_LIMIT = Phrase(
    en="The search stopped at its limit of {seconds:g} s.",
    pl="Przeszukiwanie przerwano po osiągnięciu limitu {seconds:g} s.",
)
GAVE_UP = Phrase(
    en="No useful move is left, with {count} {count:card|cards} not home.",
    pl="Nie ma już pożytecznego ruchu, a na podstawowych brakuje {count} {count:karty|kart|kart}.",
)

# Mistakes
NO_SUCH_NODE = Phrase(
    en="There is no node {value}: this trace has nodes 0 to {last}",
    pl="Nie ma węzła {value}: ten ślad ma węzły od 0 do {last}",
)
NO_SUCH_PARENT = Phrase(
    en="its parent {value} is not in the trace, which has nodes 0 to {last}",
    pl="jego rodzica {value} nie ma w śladzie, który ma węzły od 0 do {last}",
)
NODE_DROPPED = Phrase(
    en="Node {number} came after the trace was full, so it was not kept",
    pl="Węzeł {number} powstał po zapełnieniu śladu, więc nie został zachowany",
)
NO_MOVE = Phrase(en="it needs at least one move", pl="potrzebny jest co najmniej jeden ruch")
NOT_WON = Phrase(
    en="it is marked as a win with {count} {count:card|cards} not home",
    pl="oznaczono go jako wygraną, a na podstawowych brakuje {count} {count:karty|kart|kart}",
)
SAID_LOST = Phrase(en="unwinnable, by its own account", pl="według solvera nie do wygrania")
FALSE_LOSS = Phrase(
    en="it is called lost, but holds a win", pl="uznano go za przegrany, a zawiera wygraną"
)
NOT_THE_SAME = Phrase(
    en="same_as names node {number}, which has another position",
    pl="same_as wskazuje węzeł {number}, który ma inną pozycję",
)
SAME_BUT = Phrase(
    en="same_as means 'seen_before', so the outcome cannot be {outcome}",
    pl="same_as oznacza 'seen_before', więc outcome nie może mieć wartości {outcome}",
)
NOT_A_NUMBER = Phrase(en="{name} must be a number, not NaN", pl="{name} musi być liczbą, a nie NaN")
BAD_NAME = Phrase(
    en="a value's name must be a text of 1 to {limit} characters, not {value}",
    pl="nazwa wartości musi być tekstem o długości od 1 do {limit} znaków, a nie {value}",
)
RESERVED_NAME = Phrase(
    en="a trace has a column {value} of its own: give the value another name",
    pl="ślad ma już własną kolumnę {value}: nadaj tej wartości inną nazwę",
)
TOO_MANY_NAMES = Phrase(
    en="a trace holds values of up to {limit} names, and {value} is one too many",
    pl="ślad mieści wartości o najwyżej {limit} nazwach, a {value} to o jedną za dużo",
)
BAD_COLUMN = Phrase(
    en="{name} must be a list of {count:,} numbers of the right kind",
    pl="{name} musi być listą liczb właściwego rodzaju o długości {count:,}",
)
BAD_VALUE = Phrase(
    en="{name} cannot hold {value} in row {row}",
    pl="{name} nie może mieć wartości {value} w wierszu {row}",
)
TOO_MANY_ROWS = Phrase(
    en="{name} must have from 1 to {limit:,} rows", pl="{name} musi mieć od 1 do {limit:,} wierszy"
)

# Trace files
NOT_A_TRACE_FILE = Phrase(en="This is not a saved trace", pl="To nie jest zapisany ślad")
FILE_TOO_LARGE = Phrase(
    en="This is larger than the limit of {limit} MB for a saved trace",
    pl="To więcej niż dozwolone dla zapisanego śladu {limit} MB",
)
NEWER_FORMAT = Phrase(
    en="This trace was saved in format {version}, and this release reads formats up to {known}: "
    "upgrade platanina_widget to open it",
    pl="Ten ślad zapisano w formacie {version}, a to wydanie czyta formaty do {known}: "
    "zaktualizuj platanina_widget, aby go otworzyć",
)
SAVED_TRACE = Phrase(en="Saved trace", pl="Zapisany ślad")
ENTRY = Phrase(en='Saved trace, entry "{name}"', pl="Zapisany ślad, pole „{name}”")

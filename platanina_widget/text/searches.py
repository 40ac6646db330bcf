"""What the solver's proofs say of a recorded search."""

from .phrase import Phrase

CHECKING = Phrase(en="Checking the search", pl="Sprawdzanie przeszukiwania")
PROGRESS = Phrase(
    en="Checking the search: {decided:,} of {count:,} nodes are decided…",
    pl="Sprawdzanie przeszukiwania: rozstrzygnięto {decided:,} z {count:,} węzłów…",
)
ASKING = Phrase(en="Asking the solver about node {number}…", pl="Solver bada węzeł {number}…")
NODE = Phrase(en="node {number} ({caption})", pl="węzeł {number} ({caption})")

# The summary
SHARES = Phrase(
    en="{lost} of the work went into positions that are proved lost. Of the {count:,} nodes, "
    "{winnable} can be won, and {unknown} are unknown.",
    pl="{lost} pracy poszło na pozycje, których przegraną udowodniono. Z {count:,} węzłów "
    "{winnable} da się wygrać, a o {unknown} nic nie wiadomo.",
)
WASTED = Phrase(
    en="The move that wasted most led to {node}: it threw the win away, and the search made "
    "{count:,} {count:node|nodes} from there on. {reason}",
    pl="Najwięcej pracy zmarnował {node}: ten ruch zaprzepaścił wygraną, a przeszukiwanie "
    "utworzyło od niego {count:,} {count:węzeł|węzły|węzłów}. {reason}",
)
WASTED_MAYBE = Phrase(
    en="The largest lost subtree begins at {node}, and has {count:,} {count:node|nodes}. The game "
    "may have been lost before that move. {reason}",
    pl="Największe przegrane poddrzewo zaczyna {node}; ma ono {count:,} {count:węzeł|węzły|węzłów}."
    " Partia mogła być przegrana już przed tym ruchem. {reason}",
)
LEFT_WAITING = Phrase(
    en="Meanwhile {node} can be won, and was left waiting.",
    pl="Tymczasem {node} da się wygrać, a został w kolejce.",
)
PASSED_OVER = Phrase(
    en="Meanwhile {node} can be won, and was passed over. That is no error, since the search "
    "claimed no loss.",
    pl="Tymczasem {node} da się wygrać, a został pominięty. To nie błąd, bo przeszukiwanie nie "
    "ogłosiło przegranej.",
)
SCORES = Phrase(
    en="Its {name} was {mine:.5g}, and {node}, which was taken instead, had {other:.5g}.",
    pl="Miał wartość „{name}” równą {mine:.5g}, a wybrany zamiast niego {node} miał {other:.5g}.",
)
START_LOST = Phrase(
    en="The start itself is proved lost, and so is every node. No move is to blame. {reason}",
    pl="Przegrana jest już pozycja początkowa, a z nią każdy węzeł. Żaden ruch nie zawinił. "
    "{reason}",
)
CLAIM_PROVED = Phrase(
    en="The search is right: the start is proved lost. {reason}",
    pl="Przeszukiwanie ma rację: przegraną pozycji początkowej udowodniono. {reason}",
)
CLAIM_FALSE = Phrase(
    en="The search claims a loss, but the start can be won.",
    pl="Przeszukiwanie ogłasza przegraną, ale pozycję początkową da się wygrać.",
)
REFUTED = Phrase(
    en="The win goes through {node}. {fate} From there, this line wins: {line}",
    pl="Wygrana prowadzi przez {node}. {fate} Stamtąd wygrywa ciąg: {line}",
)

# Where a win leaves a tree
LEAVES = Phrase(
    en="The win of “{rival}” leaves this tree at node {number}, after {count:,} "
    "{count:move|moves}. {fate}",
    pl="Wygrana solvera „{rival}” opuszcza to drzewo w węźle {number}, po {count:,} "
    "{count:ruchu|ruchach|ruchach}. {fate}",
)
FATES = {
    "open": Phrase(
        en="This search left that node waiting.", pl="To przeszukiwanie zostawiło go w kolejce."
    ),
    "expanded": Phrase(
        en="This search expanded that node, but its trace lacks the next move, {move}.",
        pl="To przeszukiwanie go rozwinęło, ale w śladzie brak następnego ruchu: {move}.",
    ),
    "dead_end": Phrase(
        en="This search called that node a dead end, although {move} goes on.",
        pl="To przeszukiwanie uznało go za ślepy zaułek, choć dalej prowadzi ruch {move}.",
    ),
    "seen_before": Phrase(
        en="This search took that node for one that it had seen before.",
        pl="To przeszukiwanie uznało go za powtórkę.",
    ),
    "pruned": Phrase(en="This search pruned that node.", pl="To przeszukiwanie go odcięło."),
}
BECAUSE = Phrase(en="{fate} Its reason: “{reason}”", pl="{fate} Podany powód: „{reason}”")

# One node
CAN_BE_WON = Phrase(
    en="Yes, in {count:,} {count:move|moves}, starting with {move}.",
    pl="Tak, w {count:,} {count:ruchu|ruchach|ruchach}. Na początek {move}.",
)
CANNOT_BE_WON = Phrase(en="No. {reason}", pl="Nie. {reason}")
CANNOT_TELL = Phrase(
    en="Unknown: the solver found neither a win nor a proof in {seconds:g} s.",
    pl="Nie wiadomo: w {seconds:g} s solver nie znalazł ani wygranej, ani dowodu.",
)

# Our own solvers
PROVER_DECIDED = Phrase(
    en="The prover decided this, beside the search, so the {count:,} open {count:node|nodes} did "
    "not matter. {reason}",
    pl="Rozstrzygnął to dowód prowadzony obok przeszukiwania, więc otwarte węzły ({count:,}) nie "
    "mają znaczenia. {reason}",
)
SEARCH_DECIDED = Phrase(
    en="One attempt tried every position that matters, so any open nodes of the others did not. "
    "{reason}",
    pl="Jedna z prób sprawdziła każdą istotną pozycję, więc otwarte węzły pozostałych nie mają "
    "znaczenia. {reason}",
)
ABOUT = {
    "solve": Phrase(
        en="Each phase is a best-first search that starts afresh, and a last one may hold the "
        "prover's winning line. The score is a network's estimate, as the log of the odds of a "
        "win: higher is better.",
        pl="Każda faza to przeszukiwanie „najpierw najlepszy” zaczęte od nowa, a ostatnia może być "
        "wygraną z dowodu. Ocena to szacunek sieci, logarytm szans na wygraną: im wyższa, tym "
        "lepiej.",
    ),
    "best-first": Phrase(
        en="The score guesses how far off a win is, and the lowest is expanded first.",
        pl="Ocena szacuje odległość od wygranej, a najpierw rozwija się najniższą.",
    ),
    "greedy": Phrase(
        en="The score is a move's priority: 4 sends a card home, 3 builds, 2 plays from the deck "
        "and 1 draws.",
        pl="Ocena to priorytet ruchu: 4 odkłada na podstawową, 3 przekłada, 2 gra kartę z talii, "
        "a 1 odkrywa.",
    ),
    "IDA*": Phrase(
        en="Each phase is a depth-first search within a higher bound on f.",
        pl="Każda faza to przeszukiwanie w głąb z wyższym progiem f.",
    ),
}

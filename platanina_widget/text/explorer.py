"""The trace explorer's labels. Those in `WORDS` are filled in by the browser, without plurals."""

from .phrase import Phrase

MEANINGS = {
    "open": Phrase(
        en="no move from it was tried yet", pl="nie sprawdzono jeszcze żadnego ruchu z tego węzła"
    ),
    "expanded": Phrase(en="moves from it were tried", pl="sprawdzano ruchy z tego węzła"),
    "dead_end": Phrase(en="no move leads on", pl="żaden ruch nie prowadzi dalej"),
    "seen_before": Phrase(
        en="other moves led to this position earlier",
        pl="do tej pozycji doszły wcześniej inne ruchy",
    ),
    "pruned": Phrase(en="the solver cut it off", pl="solver z niego zrezygnował"),
    "win": Phrase(en="every card is home", pl="wszystkie karty są na podstawowych"),
}

COLUMNS = (
    Phrase(en="Solver", pl="Solver"),
    Phrase(en="Verdict", pl="Wynik"),
    Phrase(en="Nodes", pl="Węzły"),
    Phrase(en="Time", pl="Czas"),
    Phrase(en="Line", pl="Długość"),
)
UNNAMED = Phrase(en="search {number}", pl="przeszukiwanie {number}")
COUNT = Phrase(en="{count:,}", pl="{count:,}")
MILLISECONDS = Phrase(en="{count:.1f}\xa0ms", pl="{count:.1f}\xa0ms")
NO_LINE = Phrase(en="none", pl="brak")
OMITTED = Phrase(en="The trace filled up: {facts}.", pl="Ślad się zapełnił: {facts}.")
CLAIMED_LOST = Phrase(en="claimed lost, unchecked", pl="rzekomo przegrana")
FALSE_VERDICTS = {
    "winnable": Phrase(en="false claim of a win", pl="fałszywa wygrana"),
    "unwinnable": Phrase(en="false claim of a loss", pl="fałszywa przegrana"),
    "unknown": Phrase(en="illegal line", pl="niedozwolony ciąg"),
}
LINE_FAILS = Phrase(en="Its line was replayed. {reason}.", pl="Odtworzono jego ruchy. {reason}.")
HOLDS_WIN = Phrase(
    en="That solver claims a loss, but its own trace holds a win.",
    pl="Ten solver ogłasza przegraną, ale w jego własnym śladzie jest wygrana.",
)
STILL_OPEN = Phrase(
    en="Its search left {count:,} {count:node|nodes} open, so the trace does not prove it.",
    pl="Przeszukiwanie zostawiło otwarte węzły ({count:,}), więc ślad tego nie dowodzi.",
)
CARDS_LEFT_OUT = Phrase(
    en="To keep this page small, the cards of {count:,} later {count:node|nodes} are left out.",
    pl="Aby strona była mała, pominięto karty późniejszych węzłów: {count:,}.",
)

WORDS = {
    "explorer": Phrase(en="Trace explorer", pl="Podgląd śladów"),
    "tree": Phrase(en="Search tree", pl="Drzewo przeszukiwania"),
    "help": Phrase(
        en="Click a node, or walk with the arrow keys. Double-click or Enter folds it. "
        "Zoom with the wheel, + and −; drag or Shift+arrows to pan. Space plays the search, and "
        "Page Down steps to the next expansion.",
        pl="Kliknij węzeł albo chodź po drzewie strzałkami. Dwuklik lub Enter zwija poddrzewo. "
        "Kółko, + i − przybliżają; przeciąganie i Shift+strzałki przesuwają. Spacja odtwarza, "
        "a Page Down przechodzi do następnego rozwinięcia.",
    ),
    "table": Phrase(en="The cards at node {number}: {cards}", pl="Karty w węźle {number}: {cards}"),
    "zoomIn": Phrase(en="Zoom in", pl="Przybliż"),
    "zoomOut": Phrase(en="Zoom out", pl="Oddal"),
    "fit": Phrase(en="Fit", pl="Całość"),
    "foldFailures": Phrase(en="Fold failed subtrees", pl="Zwiń nieudane"),
    "showWin": Phrase(en="Go to the win", pl="Do wygranej"),
    "folded": Phrase(en="folded", pl="zwinięty"),
    "foldedMeaning": Phrase(en="the nodes under it are hidden", pl="węzły pod nim są ukryte"),
    "winningPath": Phrase(en="winning path", pl="droga do wygranej"),
    "node": Phrase(en="Node {number}", pl="Węzeł {number}"),
    "score": Phrase(en="score", pl="ocena"),
    "visits": Phrase(en="visits", pl="odwiedziny"),
    "phase": Phrase(en="phase", pl="etap"),
    "depth": Phrase(en="moves deep", pl="głębokość"),
    "cardsHome": Phrase(en="cards home", pl="na podstawowych"),
    "below": Phrase(en="nodes below", pl="węzły poniżej"),
    "playFromHere": Phrase(en="Play from here", pl="Graj stąd"),
    "dealing": Phrase(en="Waiting for Python…", pl="Czekam na Pythona…"),
    "closeGame": Phrase(en="Close the game below", pl="Zamknij partię poniżej"),
    "gameElsewhere": Phrase(
        en="The game is ready. To see it, show this explorer's .solitaire in a cell.",
        pl="Partia jest gotowa. Aby ją zobaczyć, wyświetl w komórce .solitaire tego podglądu.",
    ),
    "waiting": Phrase(
        en="Waiting for Python to lay out these cards. The kernel is busy or gone.",
        pl="Czekam, aż Python rozłoży te karty. Jądro jest zajęte albo nie działa.",
    ),
    "first": Phrase(en="To the start of the search", pl="Na początek przeszukiwania"),
    "back": Phrase(en="One event back", pl="Zdarzenie wstecz"),
    "play": Phrase(en="Play the search", pl="Odtwórz przeszukiwanie"),
    "pause": Phrase(en="Pause", pl="Wstrzymaj"),
    "forward": Phrase(en="One event on", pl="Zdarzenie naprzód"),
    "last": Phrase(en="To the end of the search", pl="Na koniec przeszukiwania"),
    "speed": Phrase(en="Events a second", pl="Zdarzenia na sekundę"),
    "perSecond": Phrase(en="{count}/s", pl="{count}/s"),
    "timeline": Phrase(en="Moment of the search", pl="Chwila przeszukiwania"),
    "event": Phrase(en="Event {number} of {count}", pl="Zdarzenie {number} z {count}"),
    "takenBack": Phrase(en="moves taken back: {count}", pl="cofnięte ruchy: {count}"),
    "chart": Phrase(
        en="the record so far, and (faint) each node",
        pl="dotychczasowy rekord i (blado) każdy węzeł",
    ),
    "against": Phrase(en="Horizontal axis", pl="Oś pozioma"),
    "byNodes": Phrase(en="by nodes", pl="według węzłów"),
    "bySeconds": Phrase(en="by seconds", pl="według sekund"),
    "logarithmic": Phrase(en="log scale", pl="skala log."),
    "labelBy": Phrase(en="Labels", pl="Etykiety"),
    "moveOnly": Phrase(en="move", pl="ruch"),
    "allValues": Phrase(en="all values", pl="wszystkie wartości"),
    "colorBy": Phrase(en="Color", pl="Kolor"),
    "outcome": Phrase(en="outcome", pl="stan węzła"),
    "showPhase": Phrase(en="Phase", pl="Etap"),
    "allPhases": Phrase(en="all", pl="wszystkie"),
    "find": Phrase(en="Find", pl="Znajdź"),
    "nothing": Phrase(en="nothing", pl="nic"),
    "comparison": Phrase(en="Comparison", pl="Porównanie"),
    "sought": Phrase(en="Value sought", pl="Szukana wartość"),
    "found": Phrase(en="found: {count}", pl="znaleziono: {count}"),
    "previousFound": Phrase(en="Previous found", pl="Poprzedni znaleziony"),
    "nextFound": Phrase(en="Next found", pl="Następny znaleziony"),
    "frontier": Phrase(en="Frontier: {count}", pl="Otwarte węzły: {count}"),
    "frontierSize": Phrase(en="size of the frontier", pl="liczba otwartych węzłów"),
    "onlySiblings": Phrase(
        en="MCTS compares only siblings, on its way down from the root.",
        pl="MCTS porównuje tylko rodzeństwo, schodząc od korzenia.",
    ),
    "sortBy": Phrase(en="Sort by", pl="Sortuj według"),
    "age": Phrase(en="node", pl="węzeł"),
    "descending": Phrase(en="Highest first", pl="Od największych"),
    "next": Phrase(en="next", pl="następny"),
    "quiz": Phrase(en="Quiz", pl="Zgaduj"),
    "quizMeaning": Phrase(
        en="Hide which node is taken next", pl="Ukryj, który węzeł będzie następny"
    ),
    "resize": Phrase(en="Resize the panes", pl="Zmień rozmiar paneli"),
    "more": Phrase(en="and {count} more", pl="i jeszcze {count}"),
    "expansionBack": Phrase(en="One expansion back", pl="Rozwinięcie wstecz"),
    "expansionOn": Phrase(en="One expansion on", pl="Rozwinięcie naprzód"),
    "children": Phrase(en="Children", pl="Dzieci"),
    "sameAs": Phrase(
        en="Go to node {number}, the same position", pl="Do węzła {number}, tej samej pozycji"
    ),
    "seekingSame": Phrase(
        en="Asking Python for the earlier node…", pl="Pytam Pythona o wcześniejszy węzeł…"
    ),
    "noSame": Phrase(
        en="The trace holds no earlier node with these very cards.",
        pl="W śladzie nie ma wcześniejszego węzła z dokładnie takim układem.",
    ),
    "leftOut": Phrase(
        en="This page does not hold the cards of this node.",
        pl="Ta strona nie zawiera kart tego węzła.",
    ),
    "plot": Phrase(en="What the chart plots", pl="Co pokazuje wykres"),
    "valueChart": Phrase(
        en="of the node expanded, and (faint) of each node",
        pl="rozwijanego węzła i (blado) każdego węzła",
    ),
    "fullScreen": Phrase(en="Full screen", pl="Pełny ekran"),
    "exitFullScreen": Phrase(en="Exit full screen", pl="Zamknij pełny ekran"),
    "check": Phrase(en="Check this search", pl="Sprawdź to przeszukiwanie"),
    "checkMore": Phrase(en="Check further", pl="Sprawdzaj dalej"),
    "cancel": Phrase(en="Cancel", pl="Przerwij"),
    "ask": Phrase(en="Can this be won?", pl="Czy da się wygrać?"),
    "mostHome": Phrase(en="Most home", pl="Najdalej"),
    "mostHomeMeaning": Phrase(
        en="Go to the node with the most cards home",
        pl="Przejdź do węzła z największą liczbą kart na podstawowych",
    ),
    "isUnknown": Phrase(en="not decided", pl="nierozstrzygnięty"),
    "isWinnable": Phrase(en="can be won", pl="do wygrania"),
    "isLost": Phrase(en="proved lost", pl="dowiedziona przegrana"),
    "notRecorded": Phrase(en="not recorded", pl="niezapisane"),
}

# Mistakes
HOW_MANY = Phrase(
    en="The explorer shows from 1 to {limit} traces, not {count}",
    pl="Podgląd pokazuje od 1 do {limit} śladów, a nie {count}",
)
ARGUMENT = Phrase(en="Search {number}", pl="Przeszukiwanie {number}")
NOT_A_TRACE = Phrase(
    en="expected a Trace, or a Result that holds one, not {value}",
    pl="potrzebny jest Trace albo Result, który go zawiera, a nie {value}",
)
NOT_TRACED = Phrase(
    en="this result holds no trace: call the solver with trace=True",
    pl="ten wynik nie zawiera śladu: wywołaj solver z trace=True",
)
OTHER_START = Phrase(
    en="it starts from another position than the first, so the two cannot be compared",
    pl="zaczyna się od innej pozycji niż pierwsze, więc nie da się ich porównać",
)
LABEL_COUNT = Phrase(
    en="labels must be a list with one name for each search, {count} in all",
    pl="labels musi być listą z jedną nazwą dla każdego przeszukiwania, łącznie {count}",
)

"""What a review says of a game and of its moves."""

from .phrase import Phrase

REVIEWING = Phrase(en="Reviewing", pl="Analiza")
ESTIMATING = Phrase(en="Weighing the moves…", pl="Oceniam ruchy…")
PROVING = Phrase(
    en="Looking for proofs, with the hidden cards in view: {seconds} of {limit} s",
    pl="Szukam dowodów, widząc zakryte karty: {seconds} z {limit} s",
)
RATING = Phrase(
    en="Rating the moves, with the hidden cards in view…",
    pl="Oceniam ruchy, widząc zakryte karty…",
)

# What is proved
WON = Phrase(en="The game was won.", pl="Partia została wygrana.")
NOT_LOST = Phrase(en="The game is not lost.", pl="Partia nie jest przegrana.")
LOST_FROM_START = Phrase(
    en="This game was lost from the start, so no move lost it.",
    pl="Ta partia była przegrana od początku, więc żaden ruch o tym nie przesądził.",
)
NOTHING_PROVED = Phrase(
    en="It is not known whether this game could be won.",
    pl="Nie wiadomo, czy tę partię dało się wygrać.",
)
MAYBE_NEVER = Phrase(
    en="It is not known whether this game could ever be won. After move {lost} it was lost.",
    pl="Nie wiadomo, czy tę partię w ogóle dało się wygrać. Po ruchu {lost} była przegrana.",
)
WINNABLE_UNTIL = Phrase(
    en="The game could be won up to step {won}. From there on it is not known.",
    pl="Do kroku {won} partię dało się wygrać. Co było dalej, nie wiadomo.",
)
LOST_AT = Phrase(
    en="The game could be won until move {lost}, which lost it.",
    pl="Partię dało się wygrać aż do ruchu {lost}, który przesądził o przegranej.",
)
LOST_BETWEEN = Phrase(
    en="The game could be won, and a winning line starts in place of move {first}. It was lost by "
    "one of the moves {first} to {lost}, but which is not known.",
    pl="Partię dało się wygrać, a wygrywający ciąg zaczyna się w miejscu ruchu {first}. "
    "O przegranej przesądził jeden z ruchów od {first} do {lost}, ale nie wiadomo który.",
)
LOOK_FIRST = Phrase(
    en="Look first at move {number}, {move}. Of the moves that may have lost the game, it was the "
    "costliest mistake. That is an estimate, not a proof.",
    pl="Przyjrzyj się najpierw ruchowi {number} ({move}). Spośród ruchów, które mogły przegrać "
    "partię, to on był najkosztowniejszym błędem. To szacunek, a nie dowód.",
)
SUMS = Phrase(
    en="The chance went from {first} to {last}. In points, the choices account for an estimated "
    "{choices}, and the luck of the cards for {luck}.",
    pl="Szansa na początku: {first}, na końcu: {last}. W punktach procentowych wybory ruchów dały "
    "szacunkowo {choices}, a szczęście w kartach {luck}.",
)
KNOWN_LOST = Phrase(
    en="After move {number} the known cards alone proved it lost, so no later move counts as a "
    "mistake.",
    pl="Po ruchu {number} przegrana wynikała już z samych znanych kart, więc żaden późniejszy ruch "
    "nie liczy się jako błąd.",
)
KNOWN_FROM_START = Phrase(
    en="The cards that lay face up were enough to prove it.",
    pl="Wynikało to już z samych odkrytych kart.",
)
WHY_LOST = Phrase(
    en="Why is it lost after move {number}? {reason}",
    pl="Dlaczego po ruchu {number} partia jest przegrana? {reason}",
)
WHY_LOST_AT_START = Phrase(
    en="Why is it lost from the start? {reason}",
    pl="Dlaczego partia jest przegrana od początku? {reason}",
)
NO_MISTAKES = Phrase(
    en="On what could be seen, no single move looks like a clear mistake.",
    pl="Sądząc po tym, co było widać, żaden pojedynczy ruch nie wygląda na wyraźny błąd.",
)

# Moments
DRAW_OVER = Phrase(en="a draw that covered {card}", pl="odkrycie karty, które przykryło {card}")
GAVE_AWAY = Phrase(
    en="Move {number}, {move}, was a mistake: it left a chance of {left}, and a better move would "
    "have left {best}.",
    pl="Ruch {number}, {move}, był błędem: zostawił szansę {left}, a lepszy ruch dawał {best}.",
)
GAVE_AWAY_SOME = Phrase(
    en="Move {number}, {move}, was a mistake: it gave away much of a small chance.",
    pl="Ruch {number}, {move}, był błędem: oddał sporą część i tak małej szansy.",
)
GAVE_AWAY_ALL = Phrase(
    en="Move {number}, {move}, was a mistake that could be worked out: it left no chance at all, "
    "and a better move would have left {best}.",
    pl="Ruch {number}, {move}, był błędem, który dało się policzyć: nie zostawił żadnej szansy, "
    "a lepszy ruch dawał {best}.",
)
THEN_CAME = Phrase(
    en="With the card that it turned up, the chance became {chance}.",
    pl="Po odkryciu karty szansa wynosiła {chance}.",
)
LOST_ALREADY = Phrase(
    en="With every card in view, the solver proves that the game was lost already.",
    pl="Solver, który widzi wszystkie karty, dowodzi, że partia była już wtedy przegrana.",
)
LOST_IN_SIGHT = Phrase(
    en="Move {number}, {move}, lost the game, as could be worked out from the known cards.",
    pl="Ruch {number}, {move}, przesądził o przegranej, co dało się policzyć ze znanych kart.",
)
AND_LOST = Phrase(en="It lost the game.", pl="To on przesądził o przegranej.")
LOST_BY = Phrase(
    en="Move {number}, {move}, lost the game.", pl="Ruch {number}, {move}, przesądził o przegranej."
)
LOST_IN_THE_OPEN = Phrase(
    en="Move {number}, {move}, lost the game. Every card was known, so it could be worked out.",
    pl="Ruch {number}, {move}, przesądził o przegranej. Wszystkie karty były znane, więc dało "
    "się to policzyć.",
)
LOST_BY_LUCK = Phrase(
    en="Move {number}, {move}, lost the game, but that was bad luck: no move looked clearly "
    "better, and with the hidden cards in another order it would have kept the win.",
    pl="Ruch {number}, {move}, przesądził o przegranej, ale to był pech: żaden ruch nie wyglądał "
    "na wyraźnie lepszy, a przy innym układzie zakrytych kart nadal dałoby się wygrać.",
)
LOST_BLAMELESSLY = Phrase(
    en="Move {number}, {move}, lost the game, but on what could be seen, no move looked clearly "
    "better.",
    pl="Ruch {number}, {move}, przesądził o przegranej, ale sądząc po tym, co było widać, żaden "
    "ruch nie wyglądał na wyraźnie lepszy.",
)
WINNABLE_BEFORE = Phrase(
    en="Before move {number}, {move}, the game could still be won.",
    pl="Przed ruchem {number} ({move}) partię wciąż dało się wygrać.",
)
STILL_WINNABLE = Phrase(
    en="After its last move, it can still be won.", pl="Po ostatnim ruchu wciąż da się ją wygrać."
)
BETTER = Phrase(en="The better move? {reason}", pl="Lepszy ruch? {reason}")
SOLVER_WINS = Phrase(
    en="The solver, which sees the hidden cards, wins in {count} {count:move|moves}, starting "
    "with {move}.",
    pl="Solver, który widzi zakryte karty, wygrywa w {count} {count:ruchu|ruchach|ruchach}. "
    "Pierwszy to {move}.",
)

# What is estimated
METHOD = Phrase(
    en="The curve is the chance of winning, estimated from what the player knew, so it also moves "
    "with each card turned up. It is 0% or 100% only where the known cards prove that. "
    "The shading is proved, with every card in view.",
    pl="Krzywa to szansa wygranej, szacowana z tego, co wiedział gracz, więc zmienia się też "
    "z każdą odkrytą kartą. Wynosi 0% lub 100% tylko tam, gdzie wynika to ze znanych kart. Tło "
    "pokazuje to, co udowodniono, widząc wszystkie karty.",
)
ROUGH = Phrase(
    en="Under these rules the chances are only a rough guess.",
    pl="Przy tych zasadach szanse można tylko zgadywać.",
)
ONLY_PROOFS = Phrase(
    en="{cause}, so there are no chances and few proofs, and luck cannot be told from a mistake.",
    pl="{cause}, więc brak szans, dowodów jest mało, a pecha nie da się odróżnić od błędu.",
)
CHANCE_IS = Phrase(en="chance {share}", pl="szansa {share}")
MOVES_AXIS = Phrase(en="moves", pl="ruchy")
LEGEND = {
    "winnable": Phrase(en="proved winnable", pl="na pewno do wygrania"),
    "unknown": Phrase(en="unknown", pl="nie wiadomo"),
    "unwinnable": Phrase(en="proved lost", pl="na pewno przegrana"),
}

# Ratings
RATING_COLUMNS = (
    Phrase(en="move", pl="ruch"),
    Phrase(en="chance", pl="szansa"),
    Phrase(en="verdict", pl="werdykt"),
)
NO_ESTIMATE = Phrase(en="no estimate", pl="brak oceny")
RATING_METHOD = Phrase(
    en="A chance is estimated from what the player knows, before any card that the move turns up; "
    "only 0% and 100% are proved. A verdict is proved, with every card in view.",
    pl="Szansa jest szacowana z tego, co wie gracz, zanim ruch odkryje jakąkolwiek kartę; "
    "udowodnione są tylko 0% i 100%. Werdykt jest udowodniony, przy wszystkich kartach odkrytych.",
)

# Trying again
YOUR_TURN = Phrase(
    en="Here the game went on with {move}. Look for a better move.",
    pl="W partii nastąpił tu ruch: {move}. Poszukaj lepszego.",
)
ALREADY_LOST = Phrase(
    en="The game is already lost here, whatever you play.",
    pl="W tym miejscu partia jest już przegrana, cokolwiek zagrasz.",
)
FIND_THE_WIN = Phrase(en="Look for the win.", pl="Poszukaj wygranej.")
FOUND_IT = Phrase(en="Yes: {move} is the better move.", pl="Tak: {move} to ten lepszy ruch.")
SAME_MOVE = Phrase(
    en="That is the move that was played. Undo it, and try another.",
    pl="To ten sam ruch co w partii. Cofnij go i spróbuj innego.",
)
AS_GOOD = Phrase(en="Good: that is as good a move.", pl="Dobrze: to równie dobry ruch.")
NOT_AS_GOOD = Phrase(en="There is a better move.", pl="Jest lepszy ruch.")
CANNOT_TELL = Phrase(
    en="No win was found after that move, though there may be one.",
    pl="Po tym ruchu nie znaleziono wygranej, choć może istnieć.",
)
TRIED = Phrase(
    en="{judgment} The chance after {move} is {chance}, and after the review's move {better}. "
    "With every card in view: {verdict}.",
    pl="{judgment} Ruch „{move}” daje szansę {chance}, a ruch z analizy {better}. Przy wszystkich "
    "kartach odkrytych: {verdict}.",
)
SHOW_MOVE = Phrase(
    en="The position, with an arrow for the better move", pl="Pozycja, ze strzałką lepszego ruchu"
)
SHOW_LOSS = Phrase(
    en="The lost position, with those cards framed", pl="Przegrana pozycja, z tymi kartami w ramce"
)

"""What the table says in answer to the player."""

from .phrase import Phrase

SPREAD_WASTE = Phrase(en="The waste, from its top card", pl="Odkładka, od wierzchniej karty")
SPREAD_STOCK = Phrase(en="The stock, from its next card", pl="Talia, od następnej karty")
PICTURE = Phrase(
    en="{game}: {count} {count:card|cards} left",
    pl="{game}: {count:została|zostały|zostało} {count} {count:karta|karty|kart}",
)
DEAL_TITLE = Phrase(en="{game}, deal {seed}", pl="{game}, rozdanie {seed}")
UNEXPECTED = Phrase(en="Something went wrong: {error}", pl="Coś poszło nie tak: {error}")
UNKNOWN_ARGUMENT = Phrase(
    en="A table has no argument {name}. {suggestion}",
    pl="Stół nie ma argumentu {name}. {suggestion}",
)
USE_VARIANT = Phrase(
    en="Rules are changed by pw.variant(game, {name}=...).",
    pl="Zasady zmienia się przez pw.variant(pasjans, {name}=...).",
)
BAD_DEAL_NUMBER = Phrase(
    en="{value} is not a deal number: type a whole number from 0 to {high}",
    pl="{value} nie jest numerem rozdania: wpisz liczbę całkowitą od 0 do {high}",
)

OTHER_CARDS = Phrase(
    en="These are other cards: the last game had no deck to deal again.",
    pl="To inne karty: poprzednia partia nie miała talii, którą można by rozdać ponownie.",
)
MOVES_RESTORED = Phrase(
    en="{count} {count:move was|moves were} waiting when the page closed, and {count:is|are} now "
    "made.",
    pl="Wykonano {count} {count:ruch, który czekał|ruchy, które czekały|ruchów, które czekały} w "
    "chwili zamknięcia strony.",
)
MOVES_DROPPED = Phrase(
    en="{count} {count:move was|moves were} waiting when the page closed, and {count:was|were} "
    "dropped, since the game is no longer as shown.",
    pl="Pominięto {count} {count:ruch, który czekał|ruchy, które czekały|ruchów, które czekały} w "
    "chwili zamknięcia strony, bo układ kart jest już inny.",
)
REPLACED = Phrase(
    en="This replaces {count} later {count:move|moves}.",
    pl="To zastępuje {count} {count:późniejszy ruch|późniejsze ruchy|późniejszych ruchów}.",
)
ONE_AT_A_TIME = Phrase(
    en="Cards move one at a time: only the top card of a pile can be taken.",
    pl="Karty przekłada się pojedynczo: można wziąć tylko wierzchnią kartę kupki.",
)
DRAWN = Phrase(en="{card} drawn", pl="{card} z talii")
RESTARTED = Phrase(en="Restarted.", pl="Partia zaczęta od początku.")
WINNABLE_DEAL = Phrase(
    en="Deal {seed} can be won, at least by one who knows every card.",
    pl="Rozdanie {seed} da się wygrać, przynajmniej znając wszystkie karty.",
)
GRADED_DEAL = {
    "easy": Phrase(
        en="Deal {seed} is easy: our player wins it without peeking, and hardly looks ahead.",
        pl="Rozdanie {seed} jest łatwe: nasz gracz wygrywa je bez podglądania i niemal bez "
        "namysłu.",
    ),
    "medium": Phrase(
        en="Deal {seed} is medium: our player wins it without peeking, but only by looking ahead.",
        pl="Rozdanie {seed} jest średnie: nasz gracz wygrywa je bez podglądania, ale tylko po "
        "namyśle.",
    ),
    "hard": Phrase(
        en="Deal {seed} is hard: our player loses it, but one who knows every card can win.",
        pl="Rozdanie {seed} jest trudne: nasz gracz je przegrywa, ale znając wszystkie karty, da "
        "się wygrać.",
    ),
}
UNGRADED = Phrase(
    en="How hard it is cannot be told without the compiled engine.",
    pl="Bez skompilowanego silnika nie da się ocenić jego trudności.",
)
NO_SUCH_DEAL = Phrase(
    en="Under these rules that level is rare: it was not found in {count} {count:deal|deals}.",
    pl="Przy tych zasadach to rzadki poziom: sprawdzono {count} "
    "{count:rozdanie|rozdania|rozdań}, bez skutku.",
)
NO_WINNABLE_DEAL = Phrase(
    en="No win was found in {count} {count:deal|deals} under these rules.",
    pl="Sprawdzono {count} {count:rozdanie|rozdania|rozdań} według tych zasad, bez wygranej.",
)
MOVED_ON = Phrase(
    en="The game moved on while the solver was working, so its line was not played.",
    pl="W czasie pracy solvera partia poszła dalej, więc jego ruchów nie odtworzono.",
)

FOUND = Phrase(en="{card}: {places}.", pl="{card}: {places}.")
ON_TOP = Phrase(en="{place}, on top", pl="{place}, na wierzchu")
COVERED = Phrase(
    en="{place}, under {count} {count:card|cards}",
    pl="{place}, pod {count} {count:kartą|kartami|kartami}",
)
NOT_SEEN = {
    1: Phrase(en="the other has not been seen yet", pl="drugiej jeszcze nie było widać"),
    2: Phrase(en="neither has been seen yet", pl="żadnej z dwóch jeszcze nie było widać"),
}

HINT = Phrase(en="Hint: {reason}", pl="Podpowiedź: {reason}")
GUESS = Phrase(
    en="A quick guess: {reason} Real hints are on their way, once the solver has compiled.",
    pl="Na razie tylko domysł: {reason} Prawdziwe podpowiedzi będą gotowe po kompilacji solvera.",
)
NO_GUESS = Phrase(
    en="A quick look found no move. Real hints are on their way, once the solver has compiled.",
    pl="Na razie nie widać ruchu. Prawdziwe podpowiedzi będą gotowe po kompilacji solvera.",
)
IDLE_WITH_KINGS = Phrase(
    en="Idle in this game: a card may be wanted on an ace's foundation or on a king's.",
    pl="W tym pasjansie nie działa: karta może być potrzebna na podstawowej od asa albo od króla.",
)
IDLE_UNTIL_LAST_DEAL = Phrase(
    en="Idle until the last deal: each card that goes home changes how the redeal falls.",
    pl="Działa dopiero w ostatnim rozłożeniu: każda odłożona karta zmienia następne.",
)
IDLE_UNDER_RULES = Phrase(
    en="Idle under these rules, for which no move is proved safe.",
    pl="Przy tych zasadach nie działa, bo żaden ruch nie jest w nich na pewno bezpieczny.",
)
NO_HINT = Phrase(en="No move looks of any use.", pl="Żaden ruch nie wydaje się przydatny.")
THINKING = Phrase(en="Thinking…", pl="Chwila namysłu…")
SOLVING = Phrase(
    en="Solving, with the hidden cards in view: {count:,} {count:position|positions}",
    pl="Szukam, widząc zakryte karty: {count:,} {count:pozycja|pozycje|pozycji}",
)
TRYING_DEAL = Phrase(
    en="Looking for a winnable deal: try {count}", pl="Szukam rozdania do wygrania: próba {count}"
)
REWINDING = Phrase(
    en="Looking for the last winnable step, with the hidden cards in view",
    pl="Szukam ostatniego kroku do wygrania, widząc zakryte karty",
)
SOLVED = Phrase(
    en="The solver, which sees the hidden cards, wins in {count} {count:move|moves}.",
    pl="Solver, który widzi zakryte karty, wygrywa w {count} {count:ruchu|ruchach|ruchach}.",
)

SOLVE_AGAIN = Phrase(
    en="It tried {count:,} {count:position|positions}. Press Solve again to search twice as long.",
    pl="Sprawdzone pozycje: {count:,}. Naciśnij Rozwiąż ponownie, by szukać dwa razy dłużej.",
)
SEES_HIDDEN = Phrase(
    en="{verdict} (the solver sees the hidden cards)", pl="{verdict} (solver widzi zakryte karty)"
)
OUTLOOKS = {
    "checking": Phrase(en="Checking…", pl="Sprawdzam…"),
    "winnable": Phrase(en="Still winnable", pl="Wciąż do wygrania"),
    "unwinnable": Phrase(en="Lost", pl="Przegrana"),
    "unknown": Phrase(en="Unknown", pl="Nie wiadomo"),
}
REWOUND = {
    "unwinnable": Phrase(
        en="Step {step} can be won; the next move, {move}, lost the game. The solver sees the "
        "hidden cards.",
        pl="Po kroku {step} da się wygrać; następny ruch, „{move}”, to przekreślił. Solver widzi "
        "zakryte karty.",
    ),
    "unknown": Phrase(
        en="Step {step} can be won; after {move} no win was found, though there may be one. "
        "The solver sees the hidden cards.",
        pl="Po kroku {step} da się wygrać; po ruchu „{move}” wygranej nie znaleziono, choć może "
        "istnieć. Solver widzi zakryte karty.",
    ),
}
NEVER_WINNABLE = Phrase(
    en="This game was lost from the start. {reason}",
    pl="Ta partia była przegrana od początku. {reason}",
)
NO_WIN_FROM_START = Phrase(
    en="No win was found even from the start, though there may be one.",
    pl="Nawet od początku nie znaleziono wygranej, choć może istnieć.",
)
ONLY_A_PICTURE = Phrase(
    en="This is a picture. Run the cell to get the live widget.",
    pl="To tylko obrazek. Uruchom komórkę, aby dostać działający widżet.",
)

"""Contests of solvers, and checks of heuristics."""

from .phrase import Phrase

# The leaderboard
RUNNING = Phrase(en="Attempts", pl="Próby")
CHECKING = Phrase(en="Checking claimed losses", pl="Sprawdzanie ogłoszonych przegranych")
CAPTIONS = {
    False: Phrase(
        en="{count:,} {count:case|cases}, {seconds:g} s for each, with every card in view",
        pl="{count:,} {count:zadanie|zadania|zadań}, po {seconds:g} s, z wglądem w każdą kartę",
    ),
    True: Phrase(
        en="{count:,} {count:case|cases}, {seconds:g} s for each, without the hidden cards",
        pl="{count:,} {count:zadanie|zadania|zadań}, po {seconds:g} s, bez wglądu w zakryte karty",
    ),
}
ENTRY = Phrase(en="entry", pl="uczestnik")
KINDS = {
    "won": Phrase(en="won", pl="wygrane"),
    "lost": Phrase(en="proved lost", pl="dowiedzione przegrane"),
    "unproved": Phrase(en="claimed lost", pl="ogłoszone przegrane"),
    "beaten": Phrase(en="lost", pl="przegrane"),
    "unknown": Phrase(en="unknown", pl="nie wiadomo"),
    "timeout": Phrase(en="timeout", pl="po czasie"),
    "error": Phrase(en="error", pl="błąd"),
    "illegal": Phrase(en="illegal", pl="niedozwolony ruch"),
    "wrong": Phrase(en="wrong", pl="fałszywy werdykt"),
}
NODES = Phrase(en="positions", pl="pozycje")
TIME = Phrase(en="time", pl="czas")
COUNT = Phrase(en="{count:,}", pl="{count:,}")
SECONDS = Phrase(en="{seconds:.2f}\xa0s", pl="{seconds:.2f}\xa0s")
MEANINGS = {
    "unproved": Phrase(
        en="A claimed loss that our solver has neither proved nor refuted does not count.",
        pl="Ogłoszona przegrana, której nasz solver nie dowiódł ani nie obalił, nie liczy się.",
    ),
    "wrong": Phrase(
        en="An entry with a wrong verdict comes after all that have none.",
        pl="Uczestnik z fałszywym werdyktem stoi za wszystkimi, którzy takiego nie wydali.",
    ),
}
UNFINISHED = Phrase(
    en="Finished attempts: {done:,} of {total:,}. {why}",
    pl="Ukończone próby: {done:,} z {total:,}. {why}",
)
UNCHECKED = Phrase(
    en="Some claimed losses have not been checked. {why}",
    pl="Części ogłoszonych przegranych nie sprawdzono. {why}",
)
INTERRUPTED = Phrase(en="The contest was interrupted.", pl="Konkurs przerwano.")
NOT_ENDED = Phrase(en="The contest has not been finished.", pl="Konkursu nie dokończono.")
SOFT_LIMITS = Phrase(
    en="This Python has no processes, so memory was not limited, and an entry could be stopped "
    "only as it made a position.",
    pl="Ten Python nie ma procesów, więc pamięci nie ograniczano, a uczestnika dało się zatrzymać "
    "tylko przy tworzeniu pozycji.",
)
FIRST_ERROR = Phrase(en="{name}, case {case}: {error}", pl="{name}, zadanie {case}: {error}")

# What went wrong with an attempt
REFUTED = Phrase(
    en="It claims a loss, but {winner} wins in {count:,} {count:move|moves}",
    pl="Ogłasza przegraną, a {winner} wygrywa w {count:,} {count:ruchu|ruchach|ruchach}",
)
OUT_OF_TIME = Phrase(
    en="No answer within {seconds:g} s", pl="Brak odpowiedzi w ciągu {seconds:g} s"
)
OUT_OF_MEMORY = Phrase(
    en="It took more than {megabytes:,.0f} MB of memory",
    pl="Zajął ponad {megabytes:,.0f} MB pamięci",
)
CRASHED = Phrase(en="Its process was ended by {signal}", pl="Jego proces zakończył sygnał {signal}")
EXITED = Phrase(
    en="Its process exited with code {code}", pl="Jego proces zakończył się z kodem {code}"
)
NOT_SENT = Phrase(
    en="It cannot be sent to a process of its own: {error}",
    pl="Nie da się go przesłać do osobnego procesu: {error}",
)
NOT_LOADED = Phrase(
    en="It cannot be loaded in a process of its own: {error}",
    pl="Nie da się go wczytać w osobnym procesie: {error}",
)

# Mistakes
NOT_ENTRIES = Phrase(
    en='solvers must map names to functions, as in {{"Ola": my_solver}}, not {value}',
    pl='solvers musi przypisywać nazwom funkcje, np. {{"Ola": moj_solver}}, a nie {value}',
)
NOT_A_NAME = Phrase(
    en="An entry's name must be some text, not {value}",
    pl="Nazwą uczestnika musi być niepusty tekst, a nie {value}",
)
NOT_FINISHED = Phrase(
    en="The contest was stopped before that attempt", pl="Konkurs przerwano przed tą próbą"
)
NOT_A_CONTEST = Phrase(
    en="{path} does not hold a contest's results, and was left as it is",
    pl="Plik {path} nie zawiera wyników konkursu i pozostał bez zmian",
)
OTHER_TERMS = Phrase(
    en="{path} holds a contest with {name}={old}, not {new}: choose another file",
    pl="Plik {path} zawiera konkurs z {name}={old}, a nie {new}: wybierz inny plik",
)

# Heuristics, by whether they are admissible and whether they are consistent
HEURISTIC_IS = {
    (True, True): Phrase(
        en="Admissible and consistent on these {count:,} positions.",
        pl="Dopuszczalna i spójna na tych pozycjach ({count:,}).",
    ),
    (True, False): Phrase(
        en="Admissible on these {count:,} positions, but not consistent.",
        pl="Dopuszczalna na tych pozycjach ({count:,}), ale niespójna.",
    ),
    (False, False): Phrase(
        en="Neither admissible nor consistent, as these {count:,} positions show.",
        pl="Ani dopuszczalna, ani spójna, co widać na tych pozycjach ({count:,}).",
    ),
    (False, True): Phrase(
        en="Not admissible, and it depends on the order of the piles ({count:,} positions).",
        pl="Niedopuszczalna i zależna od kolejności kupek (pozycje: {count:,}).",
    ),
}
ACCURACY = Phrase(
    en="Its guesses come to {share:.1%} of the true distances.",
    pl="Jej oszacowania to {share:.1%} prawdziwych odległości.",
)
NO_WINS = Phrase(
    en="None of them leads to a win, so no guess could be too high: try other positions.",
    pl="Żadna z nich nie prowadzi do wygranej, więc nie da się jej przeszacować: weź inne pozycje.",
)
OVERESTIMATES = Phrase(
    en="Here it guesses {estimate:g}, but {count:,} {count:move wins|moves win}: {line}",
    pl="Tu szacuje {estimate:g}, a do wygranej {count:wystarczy|wystarczą|wystarczy} {count:,} "
    "{count:ruch|ruchy|ruchów}: {line}",
)
WON_BUT = Phrase(
    en="Here it guesses {estimate:g}, but the game is won.",
    pl="Tu szacuje {estimate:g}, a pasjans już wyszedł.",
)
DROPS = Phrase(
    en="Here it guesses {estimate:g}, and after the one move {move} only {after:g}.",
    pl="Tu szacuje {estimate:g}, a po jednym ruchu {move} już tylko {after:g}.",
)
TOO_MANY_POSITIONS = Phrase(
    en="More than {limit:,} positions can be reached, which is too many for exact distances. "
    "Take fewer deals, or a smaller game such as miniature(rules, ranks=3).",
    pl="Osiągalnych pozycji jest ponad {limit:,}, za dużo na dokładne odległości. "
    "Weź mniej rozdań albo mniejszy pasjans, np. miniature(rules, ranks=3).",
)
FAILS_AT = Phrase(
    en="{cause}, in this position:\n{position}", pl="{cause}, w tej pozycji:\n{position}"
)

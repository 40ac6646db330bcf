"""Contests of solvers, and checks of heuristics."""

from .phrase import Phrase

# The leaderboard
RUNNING = Phrase(en="Attempts", pl="Próby")
CHECKING = Phrase(en="Checking the answers", pl="Sprawdzanie odpowiedzi")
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
PUZZLES = Phrase(
    en="Answers to {count:,} {count:puzzle|puzzles}",
    pl="Odpowiedzi do {count:,} {count:zadania|zadań|zadań}",
)
RANKED_BY = {
    "shortest": Phrase(
        en="{caption}. Ranked by the cases solved, then by the fewest extra moves",
        pl="{caption}. O miejscu decydują rozwiązane zadania, a potem nadmiarowe ruchy",
    ),
    "nodes": Phrase(
        en="{caption}. Ranked by the cases solved, then by the fewest positions",
        pl="{caption}. O miejscu decydują rozwiązane zadania, a potem liczba pozycji",
    ),
    "cards_home": Phrase(
        en="{caption}. Ranked by the cards brought home",
        pl="{caption}. O miejscu decydują karty odłożone na podstawowe",
    ),
}
ENTRY = Phrase(en="entry", pl="uczestnik")
KINDS = {
    "won": Phrase(en="won", pl="wygrane"),
    "solved": Phrase(en="solved", pl="rozwiązane"),
    "unsolved": Phrase(en="not solved", pl="nierozwiązane"),
    "lost": Phrase(en="proved lost", pl="dowiedzione przegrane"),
    "unproved": Phrase(en="claimed lost", pl="ogłoszone przegrane"),
    "beaten": Phrase(en="lost", pl="przegrane"),
    "unknown": Phrase(en="unknown", pl="nie wiadomo"),
    "timeout": Phrase(en="timeout", pl="po czasie"),
    "error": Phrase(en="error", pl="błąd"),
    "illegal": Phrase(en="illegal", pl="niedozwolony ruch"),
    "wrong": Phrase(en="wrong", pl="fałszywy werdykt"),
}
TOTALS = {
    "nodes": Phrase(en="positions", pl="pozycje"),
    "shortest": Phrase(en="extra moves", pl="nadmiarowe ruchy"),
    "cards_home": Phrase(en="cards home", pl="na podstawowych"),
}
CALLED_OURS = Phrase(
    en="Called one of our solvers: {names}.", pl="Z naszych solverów korzystali: {names}."
)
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
UNCOUNTED = Phrase(
    en="An entry with “?” has a board of its own, or its process ended. It comes after those that "
    "solved as many cases and were counted.",
    pl="Uczestnik z „?” ma własną planszę albo jego proces się zakończył. Stoi za tymi, którzy "
    "rozwiązali tyle samo zadań i zostali policzeni.",
)
SHORTEST_PROVED = Phrase(
    en="Extra moves are those beyond the shortest win known. Cases in which that win is "
    "proved shortest: {count:,} of {total:,}.",
    pl="Nadmiarowe ruchy liczono ponad najkrótszą znaną wygraną. Zadania, w których "
    "dowiedziono, że krótszej nie ma: {count:,} z {total:,}.",
)
SMALL_SEEDS = Phrase(
    en="Cases come from small seeds, such as {seed}, so a player could find the hidden cards by "
    "trying seeds. For grades, use pw.secret_deals.",
    pl="Zadania mają małe numery rozdań, np. {seed}, więc gracz mógłby poznać zakryte karty, "
    "próbując kolejnych numerów. Do oceniania użyj pw.secret_deals.",
)
REUSED = Phrase(
    en="{count:,} of {total:,} rows came from the file. Checked for all of them: the entry's bytes "
    "are the same, and each line is legal.",
    pl="Wiersze wzięte z pliku: {count:,} z {total:,}. W każdym sprawdzono, że uczestnik się nie "
    "zmienił, a ruchy są dozwolone.",
)
NOT_SUBMISSIONS = Phrase(
    en="Left out, since they are not Python files, notebooks, archives or folders: {files}.",
    pl="Pominięto, bo to nie pliki Pythona, notatniki, archiwa ani foldery: {files}.",
)
OUR_FAILURE = Phrase(
    en="The contest itself failed, and no entry is to blame: {error}",
    pl="Zawiódł sam konkurs, bez winy uczestników: {error}",
)
UNFINISHED = Phrase(
    en="Finished attempts: {done:,} of {total:,}. {why}",
    pl="Ukończone próby: {done:,} z {total:,}. {why}",
)
UNCHECKED = Phrase(
    en="Some answers have not been checked. {why}",
    pl="Części odpowiedzi nie sprawdzono. {why}",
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
SKIPPED = Phrase(en="{name}, skipped: {skipped}", pl="{name}, pominięto: {skipped}")

# A student's files
SOME_TO_DECIDE = Phrase(
    en="To decide: for {count} {count:student|students}, another file may deserve a better grade "
    "than the one that is ranked, which is named first.",
    pl="Do rozstrzygnięcia: u {count} {count:ucznia|uczniów|uczniów} inny plik może zasługiwać na "
    "lepszą ocenę niż ten z rankingu, wymieniony jako pierwszy.",
)
FILES_OF = Phrase(en="{name}: {scores}.", pl="{name}: {scores}.")
FILE_SCORE = Phrase(en="{file}, {score}", pl="{file}, {score}")
NO_FILE = Phrase(en="no file chosen", pl="nie wybrano pliku")
NOT_RUN = Phrase(en="not run", pl="nie uruchomiono")
SOLVED_OF = Phrase(en="{count} of {total} solved", pl="rozwiązane {count} z {total}")
WITH_TOTAL = Phrase(en="{score} ({name}: {total:,})", pl="{score} ({name}: {total:,})")

# The spreadsheet, and a student's page
CSV_FIRST = (
    Phrase(en="student", pl="uczeń"),
    Phrase(en="status", pl="stan"),
    Phrase(en="rank", pl="miejsce"),
    Phrase(en="solved", pl="rozwiązane"),
    Phrase(en="cases", pl="zadania"),
)
CSV_LAST = (
    Phrase(en="file", pl="plik"),
    Phrase(en="all files", pl="wszystkie pliki"),
    Phrase(en="first error", pl="pierwszy błąd"),
    Phrase(en="skipped", pl="pominięto"),
)
GRADED = Phrase(en="graded", pl="oceniono")
TO_DECIDE = Phrase(en="to decide", pl="do rozstrzygnięcia")
NOT_GRADED = Phrase(en="unfinished", pl="nie dokończono")
PAGE_TO_DECIDE = Phrase(
    en="It is not clear which file you meant, so your teacher will decide.",
    pl="Nie jest jasne, o który plik ci chodziło, więc rozstrzygnie to nauczyciel.",
)
PAGE_GRADED = Phrase(en="{file}: {score}", pl="{file}: {score}")
PAGE_RIVAL = Phrase(en="Also tried, {file}: {score}", pl="Sprawdzono też {file}: {score}")
PAGE_SKIPPED = Phrase(en="Skipped: {skipped}", pl="Pominięto: {skipped}")
PAGE_COLUMNS = (
    Phrase(en="case", pl="zadanie"),
    Phrase(en="outcome", pl="wynik"),
    TIME,
    Phrase(en="answer", pl="odpowiedź"),
)
PAGE_LINE = Phrase(
    en="Show the cards and your legal moves ({count:,})",
    pl="Pokaż karty i twoje dozwolone ruchy ({count:,})",
)

# What went wrong with an attempt
CAN_BE_WON = Phrase(
    en="It claims a loss, but the case can be won", pl="Ogłasza przegraną, a zadanie da się wygrać"
)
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
NOT_LOADED = Phrase(en="It cannot be loaded: {error}", pl="Nie da się go wczytać: {error}")
SLOW_TO_LOAD = Phrase(
    en="Importing it took more than {seconds:g} s", pl="Jego import trwał ponad {seconds:g} s"
)
NO_FUNCTION = Phrase(
    en="{file} has no function called {function}", pl="W pliku {file} nie ma funkcji {function}"
)
NO_CODE = Phrase(
    en="It holds no Python file or notebook", pl="Nie ma w pracy pliku Pythona ani notatnika"
)
WHICH_FILE = Phrase(
    en="The function {function} could be in any of: {files}",
    pl="Funkcja {function} może być w którymkolwiek z plików: {files}",
)
UNREADABLE = Phrase(
    en="{file} cannot be read: {error}", pl="Nie da się odczytać pliku {file}: {error}"
)
NOT_A_ZIP = Phrase(
    en="{file} cannot be opened: unpack it, or ask for a zip",
    pl="Nie da się otworzyć archiwum {file}: rozpakuj je albo poproś o plik zip",
)
SKIPPED_AT = Phrase(en="{file}, line {line}: {why}", pl="{file}, wiersz {line}: {why}")
SLOW_STATEMENT = Phrase(en="it took more than {seconds:g} s", pl="trwało ponad {seconds:g} s")
CELL_NOT_PYTHON = Phrase(
    en="the whole cell, which cannot be parsed ({error})",
    pl="cała komórka, bo nie da się jej sparsować ({error})",
)
FOR_IPYTHON = Phrase(en="a magic or a shell command", pl="polecenie IPythona lub powłoki")
TOO_LARGE = Phrase(
    en="Its files take more than {megabytes} MB", pl="Jego pliki zajmują ponad {megabytes} MB"
)

# Mistakes
NOT_ENTRIES = Phrase(
    en='solvers must map names to functions, as in {{"Ola": my_solver}}, or be an existing folder '
    "or zip of submissions, not {value}",
    pl='solvers musi przypisywać nazwom funkcje, np. {{"Ola": moj_solver}}, albo być istniejącym '
    "folderem lub plikiem zip z pracami, a nie {value}",
)
NOT_AN_ENTRY = Phrase(
    en="solvers[{name}] must be a function, or an existing file or folder, not {value}",
    pl="solvers[{name}] musi być funkcją albo istniejącym plikiem lub folderem, a nie {value}",
)
NO_SUBMISSIONS = Phrase(
    en="{folder} holds no submissions: put a file or a subfolder there for each student",
    pl="W folderze {folder} nie ma prac: umieść tam plik albo podfolder każdego ucznia",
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
    "Take fewer deals, a position nearer the end, or a small game without a waste, such as "
    'miniature("nowomodny", ranks=3).',
    pl="Osiągalnych pozycji jest ponad {limit:,}, za dużo na dokładne odległości. "
    "Weź mniej rozdań, pozycję bliższą końca albo mały pasjans bez odkładki, np. "
    'miniature("nowomodny", ranks=3).',
)
FAILS_AT = Phrase(
    en="{cause}, in this position:\n{position}", pl="{cause}, w tej pozycji:\n{position}"
)

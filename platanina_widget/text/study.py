"""Comparisons of rules, and surveys of many deals."""

from .phrase import Phrase

# Comparisons
THE_OTHERS = Phrase(en="All the others", pl="Wszystkie pozostałe")
ALL_ALIKE = Phrase(en="{games} have the same rules.", pl="{games} mają te same zasady.")
WORTH = Phrase(en="What it is worth", pl="Jak często wychodzi")
WINNABLE = Phrase(en="Can be won: {share}{gap}.", pl="Da się wygrać: {share}{gap}.")
FAIRLY_WON = Phrase(
    en="The fair player wins {share}{gap}.", pl="Uczciwy gracz wygrywa {share}{gap}."
)
WITH_GAP = Phrase(en=" (gap: {text})", pl=" (różnica: {text})")
NOT_MEASURED = Phrase(en="Not measured.", pl="Nie zmierzono.")
WORTH_METHOD = Phrase(
    en="Measured on {count:,} deals of each game.",
    pl="Zmierzono na {count:,} rozdaniach każdego pasjansa.",
)
WORTH_METHOD_VARIES = Phrase(
    en="Measured on {fewest:,} to {count:,} deals of each game.",
    pl="Liczba zmierzonych rozdań każdego pasjansa: od {fewest:,} do {count:,}.",
)
WORTH_GAP = Phrase(
    en="Each gap is from {game}, as a 95% interval.",
    pl="Różnice liczono wobec pasjansa {game}, jako przedziały 95%.",
)
NO_CLAUSES = Phrase(
    en="{game} is named after no printed game, so it has no open clauses.",
    pl="{game} nie nosi nazwy żadnego z drukowanych pasjansów, więc nie ma tu czego rozstrzygać.",
)

# A survey's table and chart
SURVEYING = Phrase(en="Deals", pl="Rozdania")
SEEKING = Phrase(en="Looking for a deal", pl="Szukanie rozdania")
CAPTIONS = {
    "solver": Phrase(
        en="Deals that can be won, according to {name}", pl="Rozdania do wygrania. Ocenia: {name}"
    ),
    "player": Phrase(en="Deals won by {name}", pl="Wygrane rozdania. Gra: {name}"),
}
SOLVERS = {
    "solve": Phrase(en="the solver", pl="solver"),
    "fair_player": Phrase(en="the fair player", pl="uczciwy gracz"),
    "greedy": Phrase(en="the greedy player", pl="gracz zachłanny"),
    "depth_first": Phrase(en="depth-first search", pl="przeszukiwanie w głąb"),
    "breadth_first": Phrase(en="breadth-first search", pl="przeszukiwanie wszerz"),
    "best_first": Phrase(en="best-first search", pl="przeszukiwanie od najlepszego"),
    "beam": Phrase(en="beam search", pl="przeszukiwanie wiązkowe"),
    "a_star": Phrase(en="A*", pl="A*"),
    "ida_star": Phrase(en="IDA*", pl="IDA*"),
    "mcts": Phrase(en="MCTS", pl="MCTS"),
}
SETTINGS = {
    "effort": Phrase(en="effort {value}", pl="namysł {value}"),
    "node_limit": Phrase(en="up to {value:,} positions", pl="do {value:,} pozycji"),
    "time_limit": Phrase(en="up to {value} s", pl="do {value} s"),
    "width": Phrase(en="width {value}", pl="szerokość {value}"),
}
WITH_SETTINGS = Phrase(en="{name} ({settings})", pl="{name} ({settings})")
BARS = Phrase(
    en="Bars: green is won, hatched is unknown, gray is lost. The line is the 95% interval.",
    pl="Paski: zielony to wygrane, kreskowany nieznane, szary przegrane. Linia to przedział 95%.",
)
LEGEND = {
    "wins": Phrase(en="won", pl="wygrane"),
    "losses": Phrase(en="lost", pl="przegrane"),
    "unknown": Phrase(en="unknown", pl="nie wiadomo"),
    "interval": Phrase(en="95% interval", pl="przedział 95%"),
}
COLUMNS = (
    Phrase(en="game", pl="pasjans"),
    LEGEND["wins"],
    LEGEND["losses"],
    LEGEND["unknown"],
    Phrase(en="share won", pl="odsetek wygranych"),
    LEGEND["interval"],
)
AGAINST = Phrase(en="against {game}", pl="różnica wobec pasjansa {game}")
SHARE = Phrase(en="{share:.1%}", pl="{share:.1%}")
AT_LEAST = Phrase(en="at least {share:.1%}", pl="co najmniej {share:.1%}")
INTERVAL = Phrase(en="{low:.1%} to {high:.1%}", pl="od {low:.1%} do {high:.1%}")
GAP = Phrase(en="{low:+.1f} to {high:+.1f} points", pl="od {low:+.1f} do {high:+.1f} pkt proc.")
RATE_IN_WORDS = Phrase(
    en="Of {deals:,} deals: {wins:,} won, {losses:,} lost, {unknown:,} unknown.\n"
    "With 95% confidence, {low:.1%} to {high:.1%} of all deals are won.",
    pl="Rozdania: {deals:,}; wygrane: {wins:,}, przegrane: {losses:,}, bez werdyktu: {unknown:,}.\n"
    "Z ufnością 95% wygrane to od {low:.1%} do {high:.1%} wszystkich rozdań.",
)
DIFFERENCE_IN_WORDS = Phrase(
    en="Of {deals:,} deals, only the first won {only_first:,} and only the second {only_second:,}; "
    "{unknown:,} stayed unknown.\nWith 95% confidence, the first is ahead by {gap}.",
    pl="Rozdania: {deals:,}; wygrane tylko przez pierwszą stronę: {only_first:,}, tylko przez "
    "drugą: {only_second:,}, bez werdyktu: {unknown:,}.\nZ ufnością 95% przewaga pierwszej wynosi "
    "{gap}.",
)
UNKNOWN_WIDENS = Phrase(
    en="Unknown deals count as losses at an interval's lower end, and as wins at its upper end.",
    pl="Rozdania bez werdyktu liczą się przy dolnym końcu przedziału jako przegrane, "
    "a przy górnym jako wygrane.",
)
UNFINISHED = Phrase(
    en="Finished deals: {done:,} of {total:,}. {why}",
    pl="Ukończone rozdania: {done:,} z {total:,}. {why}",
)
INTERRUPTED = Phrase(en="The survey was interrupted.", pl="Badanie przerwano.")
NOT_ENDED = Phrase(
    en="The survey was stopped, is still running, or failed on the others.",
    pl="Badanie przerwano, jeszcze trwa albo na pozostałych wystąpił błąd.",
)
MAY_PEEK = Phrase(
    en="This player was given the hidden cards too. With fair=True a player gets only its view.",
    pl="Ten gracz dostawał także zakryte karty. Z fair=True gracz dostaje tylko to, co widać.",
)
CLAIMS = Phrase(
    en="{count:,} {count:loss is|losses are} only the solver's claim: pw.contest can check that.",
    pl="Przegrane, na które jest tylko słowo solvera: {count:,}. Sprawdzi je pw.contest.",
)
TAKEN_UP = Phrase(
    en="The deals went first to {solvers}, and only those left unknown were tried again.",
    pl="Rozdania dostał najpierw {solvers}, a powtórzono tylko te bez werdyktu.",
)
FATE_OF_UNKNOWN = Phrase(
    en="In our survey of this game, {count:,} deals were unknown after {first:,} positions. "
    "A limit of {later:,} then won {won:,}, proved {lost:,} lost, and left {unknown:,} unknown.",
    pl="W naszym badaniu tego pasjansa po {first:,} pozycji brakowało werdyktu dla {count:,} "
    "rozdań. Po {later:,}: wygrane {won:,}, przegrane {lost:,}, nadal bez werdyktu {unknown:,}.",
)
SEARCHED_AGAIN = Phrase(
    en="{game}: the unknown deals were searched again, with a limit of {count:,} positions.",
    pl="{game}: rozdania bez werdyktu przeszukano ponownie, z limitem {count:,} pozycji.",
)
NOT_RETRIED = Phrase(
    en="Unknown deals that have not yet been tried again: {count:,}.",
    pl="Rozdania bez werdyktu, których jeszcze nie powtórzono: {count:,}.",
)
RETRY_NEEDS = Phrase(
    en="retry_unknown needs a solver, and the path of an earlier survey",
    pl="retry_unknown wymaga solvera i ścieżki (path) do wcześniejszego badania",
)
LINE = Phrase(en="line {line}, in {function}", pl="wiersz {line}, w {function}")
EXECUTOR_REFUSED = Phrase(
    en="The executor takes no work: {reason}", pl="Executor nie przyjmuje zadań: {reason}"
)
EXECUTOR_LOST = Phrase(
    en="The executor stopped working: {reason}", pl="Executor przestał działać: {reason}"
)
NO_WORKER = Phrase(
    en="A worker process could not start: {reason}",
    pl="Nie udało się uruchomić procesu roboczego: {reason}",
)
EXIT_CODE = Phrase(en="exit code {code}", pl="kod wyjścia {code}")
NOT_COPIED = Phrase(
    en="{name} could not be copied ({reason}), so it may have remembered earlier deals.",
    pl="Nie udało się skopiować {name} ({reason}), więc mógł pamiętać wcześniejsze rozdania.",
)
RUN_FROM_FILE = Phrase(
    en="{name} could not be copied ({reason}), so its file was run again for each deal, without "
    "any values that were set later.",
    pl="Nie udało się skopiować {name} ({reason}), więc dla każdego rozdania uruchamiano od nowa "
    "jego plik, bez wartości ustawionych później.",
)
SAME_NUMBERS = Phrase(
    en="{name} holds a random generator, which gave it the same numbers in every deal. For "
    "independent deals, make the generator inside the function, or call random's own functions.",
    pl="{name} ma własny generator losowy, który w każdym rozdaniu dawał te same liczby. Aby "
    "rozdania były niezależne, twórz generator w funkcji albo wołaj funkcje modułu random.",
)
FILE_CHANGED = Phrase(
    en="{name} has changed in {file} since it was imported: import it again",
    pl="Od importu zmieniono {name} w pliku {file}: zaimportuj go ponownie",
)
FAILURES = Phrase(
    en="{count:,} {count:deal|deals} failed: see .failures. The first is {game}, seed {seed}: "
    "{error}",
    pl="Błąd w {count:,} {count:rozdaniu|rozdaniach|rozdaniach}: zobacz .failures. "
    "Pierwsze to {game}, numer {seed}: {error}",
)
WORKER_DIED = Phrase(
    en="The worker process died on this deal: it crashed or ran out of memory",
    pl="Proces roboczy padł na tym rozdaniu: uległ awarii albo zabrakło mu pamięci",
)

# Mistakes
NO_GAMES = Phrase(en="Name at least one game", pl="Podaj co najmniej jeden pasjans")
NO_SEEDS = Phrase(en="Give at least one seed", pl="Podaj co najmniej jeden numer rozdania")
NO_POSITIONS = Phrase(
    en="{name} must hold at least one position", pl="{name} musi zawierać co najmniej jedną pozycję"
)
ITEM = Phrase(en="{name}[{label}]", pl="{name}[{label}]")
FAIR_NEEDS_PLAYER = Phrase(
    en="fair=True needs a player: a function from a view to a move",
    pl="fair=True wymaga argumentu player: funkcji, która dostaje widok i zwraca ruch",
)
NOT_SEEDS = Phrase(
    en="seeds must be a number of deals, or a range or list of seeds, not {value}",
    pl="seeds musi być liczbą rozdań albo zakresem lub listą ich numerów, a nie {value}",
)
SAME_RULES = Phrase(
    en="{one} and {other} have the same rules: survey one of them",
    pl="{one} i {other} mają te same zasady: wystarczy zbadać jeden z tych pasjansów",
)
SAME_NAME = Phrase(
    en="Two different games are both called {name}: give one another name",
    pl="Dwa różne pasjanse nazywają się {name}: nadaj jednemu inną nazwę",
)
NOT_A_SOLVER = Phrase(
    en="{name} must be a function that takes a position, not {value}",
    pl="{name} musi być funkcją, która przyjmuje pozycję, a nie {value}",
)
SOLVER_AND_PLAYER = Phrase(
    en="Give a solver or a player, not both", pl="Podaj solver albo gracza, ale nie oba naraz"
)
NO_PROCESSES = Phrase(
    en="workers={workers} needs worker processes, and this Python has none, as in a browser. "
    "Leave workers out, and the deals are done one by one.",
    pl="workers={workers} wymaga osobnych procesów, a ten Python ich nie ma, jak w przeglądarce. "
    "Pomiń workers, a rozdania zostaną policzone po kolei.",
)
UNCOMPILED = Phrase(
    en="{cause}, so {done:,} of {total:,} deals were done without the compiled engine.",
    pl="{cause}, więc bez skompilowanego silnika policzono rozdań: {done:,} z {total:,}.",
)
NOT_PORTABLE = Phrase(
    en="The solver cannot be sent to worker processes ({reason}): pass workers=1 to run it here",
    pl="Solvera nie da się przesłać do procesów roboczych ({reason}): podaj workers=1, "
    "aby działał na miejscu",
)
WHICH_GAME = Phrase(en="Name the game: {games}", pl="Podaj pasjans: {games}")
NOT_SURVEYED = Phrase(
    en="{value} is not in this survey. Choose from {games}.",
    pl="W tym badaniu nie ma pasjansa {value}. Do wyboru: {games}.",
)
NOTHING_SOUGHT = Phrase(
    en="Name a game in winnable_in, in unwinnable_in or in both",
    pl="Podaj pasjans w winnable_in, w unwinnable_in albo w obu",
)
SAME_TO_A_SOLVER = Phrase(
    en="To a solver, which sees every card, {one} and {other} are the same game",
    pl="Dla solvera, który widzi każdą kartę, {one} i {other} to ten sam pasjans",
)
NO_SUCH_SEED = Phrase(
    en="No such deal was found among {count:,} {count:seed|seeds}: try more seeds, or a solver "
    "with a higher limit",
    pl="Nie znaleziono takiego rozdania (sprawdzono {count:,}): spróbuj z większą liczbą rozdań "
    "albo z solverem o wyższym limicie",
)

# A results file
NOT_RESULTS = Phrase(
    en="{path} does not hold a survey's results, and was left as it is",
    pl="Plik {path} nie zawiera wyników badania i pozostał bez zmian",
)
NEWER_RESULTS = Phrase(
    en="{path} is in format {version}, which is newer than this release: upgrade platanina_widget",
    pl="Plik {path} ma format {version}, nowszy niż to wydanie: zaktualizuj platanina_widget",
)
DAMAGED_ROW = Phrase(
    en="Line {number} of {path} is damaged: delete it, and it will be done again",
    pl="Wiersz {number} pliku {path} jest uszkodzony: usuń go, a zostanie policzony od nowa",
)
OTHER_SOLVER = Phrase(
    en="{path} holds the results of {cause}. {way}",
    pl="Plik {path} zawiera wyniki {cause}. {way}",
)
CHOOSE_ANOTHER = Phrase(en="Choose another file.", pl="Wybierz inny plik.")
OR_VOUCH = Phrase(
    en="Choose a new file or, if this solver plays exactly as that one did, pass same_solver=True.",
    pl="Wybierz nowy plik albo, jeśli ten solver gra dokładnie tak jak tamten, podaj "
    "same_solver=True.",
)
VOUCHED = Phrase(
    en="On {day} a solver that may have changed carried on, with same_solver=True.",
    pl="Dnia {day} badanie wznowiono z same_solver=True, choć solver mógł się zmienić.",
)
NO_DIGEST = Phrase(
    en="what may be another solver: {name} cannot be compared with it",
    pl="być może innego solvera: nie da się z nim porównać {name}",
)
OTHER_NAME = Phrase(en="{old}, not of {new}", pl="dla {old}, a nie dla {new}")
# By the field of a `Method` that differs.
DIFFERENCES = {
    "fair": Phrase(
        en="a survey with fair={old}, not fair={new}", pl="badania z fair={old}, a nie fair={new}"
    ),
    "is_ours": Phrase(
        en="another solver that is also called {name}", pl="innego solvera o nazwie {name}"
    ),
    "settings": Phrase(
        en="another solver: the settings of {name} have changed",
        pl="innego solvera: zmieniły się ustawienia {name}",
    ),
    "release": Phrase(
        en="release {old}, whose solvers may play otherwise than those of {new}",
        pl="wydania {old}, którego solvery mogły grać inaczej niż w wydaniu {new}",
    ),
    "copy": Phrase(
        en="what may be another solver: {name}, or some code or value that it uses, has changed",
        pl="być może innego solvera: zmienił się {name} albo kod lub wartość, z których korzysta",
    ),
}
REPLAYING = Phrase(en="Checking the file", pl="Sprawdzanie pliku")
REPLAYED = Phrase(
    en="another solver: seed {seed} of {game} was played again, and {outcome}",
    pl="innego solvera: powtórzone rozdanie {seed} ({game}) {outcome}",
)
OTHERWISE = Phrase(en="came out differently", pl="dało inny wynik")
FAILS_NOW = Phrase(en="failed with {error}", pl="skończyło się błędem {error}")
CHECKED = Phrase(
    en="{count:,} {count:row|rows} came from the file. Checked by playing again: {checked:,}.",
    pl="Wiersze wzięte z pliku: {count:,}. Sprawdzone przez powtórzenie: {checked:,}.",
)
UNCHECKED = Phrase(
    en="{count:,} {count:row|rows} came from the file, and none was checked. {why}",
    pl="Wiersze wzięte z pliku: {count:,}. Żadnego nie sprawdzono. {why}",
)
OURS = Phrase(
    en="The solver is ours, with the same settings.",
    pl="To nasz solver, z tymi samymi ustawieniami.",
)
DECIDED_KEPT = Phrase(
    en="They are the deals that were decided before.", pl="To rozdania rozstrzygnięte wcześniej."
)
RANDOM_SOLVER = Phrase(
    en="The solver could not be checked: it is random or timed.",
    pl="Solvera nie da się sprawdzić: zależy od losu lub zegara.",
)
CHECK_STOPPED = Phrase(
    en="The check did not finish, so they may be another solver's.",
    pl="Sprawdzania nie dokończono, więc mógł je policzyć inny solver.",
)

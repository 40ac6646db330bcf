"""What is wrong with an argument, a text or a file."""

from .phrase import Phrase

AT = Phrase(en="{place}: {reason}", pl="{place}: {reason}")
LINE = Phrase(en="Line {number}", pl="Wiersz {number}")
CARD_NUMBER = Phrase(en="Card {number}", pl="Karta {number}")
MOVE_NUMBER = Phrase(en="Move {number}", pl="Ruch {number}")
IN_PLACE = Phrase(en="In {place}", pl="W miejscu „{place}”")
DID_YOU_MEAN = Phrase(en="Did you mean {name}?", pl="Czy chodziło o {name}?")
CHOOSE_FROM = Phrase(en="Choose from {names}.", pl="Do wyboru: {names}.")

# Arguments
UNKNOWN_LANGUAGE = Phrase(
    en="Unknown language {value}. {suggestion}", pl="Nieznany język {value}. {suggestion}"
)
OUT_OF_RANGE = Phrase(
    en="{name} must be a whole number from {low} to {high}, not {value}",
    pl="{name} musi być liczbą całkowitą od {low} do {high}, a nie {value}",
)
NOT_IN_RANGE = Phrase(
    en="{name} must be a number from {low:g} to {high:g}, not {value}",
    pl="{name} musi być liczbą od {low:g} do {high:g}, a nie {value}",
)
NOT_A_NUMBER = Phrase(
    en="{name} must be a number, not {value}", pl="{name} musi być liczbą, a nie {value}"
)
NOT_A_DURATION = Phrase(
    en="{name} must be a number of seconds, zero or more, not {value}",
    pl="{name} musi być nieujemną liczbą sekund, a nie {value}",
)
WRONG_TYPE = Phrase(
    en="{name} must be of type {expected}, not {value}",
    pl="{name} musi być typu {expected}, a nie {value}",
)
NOT_A_LIST = Phrase(
    en="Expected a list or one string, not {value}",
    pl="Potrzebna jest lista albo jeden napis, a nie {value}",
)
TOO_MANY_ITEMS = Phrase(
    en="This list is longer than the limit of {limit:,}",
    pl="Ta lista jest dłuższa niż dozwolone {limit:,}",
)
TEXT_TOO_LONG = Phrase(
    en="This text is longer than the limit of {limit:,} characters",
    pl="Ten tekst jest dłuższy niż dozwolone {limit:,} znaków",
)
LINE_TOO_LONG = Phrase(
    en="A game holds at most {limit:,} moves", pl="Partia mieści najwyżej {limit:,} ruchów"
)
PASS_ITS = Phrase(en="Pass its .{name} instead.", pl="Podaj zamiast tego jego pole .{name}.")
SEED_COMES_SECOND = Phrase(
    en="A deal number goes in as seed={seed}.", pl="Numer rozdania podaje się jako seed={seed}."
)
SEED_AND_DECK = Phrase(
    en="Give a seed or a deck, not both", pl="Podaj numer rozdania albo talię, ale nie oba naraz"
)
ONE_SOURCE_OF_CARDS = Phrase(
    en="Give only one of seed, deck and position",
    pl="Podaj tylko jedno: numer rozdania, talię albo pozycję",
)
SEED_AND_GAME = Phrase(
    en="A game or a position has its cards already, so it takes no seed",
    pl="Partia i pozycja mają już swoje karty, więc nie przyjmują numeru rozdania",
)
ROW = Phrase(en="Row {number}", pl="Wiersz {number}")
PASSED_OVER = Phrase(
    en="{reason}. These were not read as cards: {rows}",
    pl="{reason}. Tego nie odczytano jako kart: {rows}",
)
WHICH_NUMBERS = Phrase(
    en="The table has several columns of numbers, which put its cards in different orders: keep "
    "only the one that numbers the deck",
    pl="Tabela ma kilka kolumn z numerami, które układają karty w różnej kolejności: zostaw tylko "
    "tę, która numeruje talię",
)
NO_NUMBER = Phrase(
    en="The cards are numbered, but the one in row {row} has no number",
    pl="Karty są ponumerowane, ale ta w wierszu {row} nie ma numeru",
)
SAME_NUMBER = Phrase(
    en="The cards are numbered, but {number} stands in row {one}, and again in row {other}",
    pl="Karty są ponumerowane, ale numer {number} jest w wierszu {one} i znów w wierszu {other}",
)
WHICH_COLUMNS = Phrase(
    en="Several columns may hold the ranks or the suits: keep one of each",
    pl="Figury albo kolory mogą być w kilku kolumnach: zostaw po jednej",
)
NOT_TURNED_UP = Phrase(
    en="A card of this view is yet to be turned up, so no move can be chosen. Turn it up at random "
    "with view.sample().view()",
    pl="W tym widoku jedna z kart czeka na odkrycie, więc nie da się wybrać ruchu. Odkryj ją "
    "losowo: view.sample().view()",
)
PEEK_AT_VIEW = Phrase(
    en="A view holds no hidden cards to peek at: pass a position",
    pl="Widok nie zawiera zakrytych kart do podejrzenia: podaj pozycję",
)
OTHER_GAME = Phrase(
    en="These cards belong to {found}, and not to {expected}",
    pl="Te karty należą do pasjansa {found}, a nie {expected}",
)
PILE_TOO_LONG = Phrase(
    en="A pile of {count} cards does not fit the observation, which has room for {limit}",
    pl="Kupka z {count} kart nie mieści się w obserwacji, gdzie jest miejsce na {limit}",
)
NEEDS_PACKAGE = Phrase(
    en="This needs {package}: pip install {package}. In JupyterLite, run import {package}",
    pl="Potrzebny jest pakiet {package}: pip install {package}. W JupyterLite: import {package}",
)

# Rules
UNKNOWN_GAME = Phrase(
    en="Unknown game {value}. {suggestion}", pl="Nieznany pasjans {value}. {suggestion}"
)
CHOOSE_A_GAME = Phrase(
    en="Choose from {names}. The games that you have named on a table are in own_games().",
    pl="Do wyboru: {names}. Pasjanse nazwane przez ciebie przy stole są w own_games().",
)
UNKNOWN_FIELD = Phrase(
    en="The rules have no field {value}. {suggestion}",
    pl="Zasady nie mają pola {value}. {suggestion}",
)
UNKNOWN_CHOICE = Phrase(
    en="{name} cannot be {value}. {suggestion}",
    pl="{name} nie może mieć wartości {value}. {suggestion}",
)
NOT_A_SETTING = Phrase(
    en="{value} is not a setting: write field=value, as in passes=2",
    pl="{value} nie jest ustawieniem: napisz pole=wartość, na przykład passes=2",
)
TOO_MANY_DEALT = Phrase(
    en="{count} piles of {size} need {needed} cards, but the deck has {deck}",
    pl="Na kupki ({count} po {size}) potrzeba {needed} kart, a talia ma ich {deck}",
)
THE_RULE = Phrase(en="The rule “{rule}”", pl="Zasada „{rule}”")
NEEDS_WASTE = Phrase(
    en="{setting} needs a waste: a game without one has a single pass, a single deal "
    "and no refill from the waste",
    pl="{setting} wymaga odkładki: bez niej jest tylko jedno przerzucanie, jedno rozłożenie "
    "i żadnego uzupełniania z odkładki",
)
NEEDS_REFILL = Phrase(
    en="{setting} needs an automatic refill, but here a space waits for the player",
    pl="{setting} wymaga samoczynnego uzupełniania, a tu wolne miejsce czeka na gracza",
)
NEEDS_KINGS = Phrase(
    en="{setting} needs king foundations", pl="{setting} wymaga podstawowych królewskich"
)

# Notation
NOT_A_CARD = Phrase(
    en="{value} is not a card: write the rank (A, 2 to 10, J, Q, K), then the suit (C, D, H, S), "
    "as in 9H or 10♠",
    pl="{value} nie jest kartą: napisz wartość (A, od 2 do 10, W, D, K), a po niej kolor "
    "(C, D, H, S lub ♣, ♦, ♥, ♠), na przykład 9H albo 10♠",
)
AMBIGUOUS_CARD = Phrase(
    en="{value} is ambiguous: with Polish initials it may be {cards}. Write the suit's sign",
    pl="{value} jest niejednoznaczne: to może być {cards}. Zapisz kolor jego znakiem",
)
NUMBERED_RANK = Phrase(
    en="{value} is not a card: programs number the ace and the court cards in different ways, so "
    "write A, J, Q or K",
    pl="{value} nie jest kartą: programy różnie numerują asa i figury, więc napisz A, W, D lub K",
)
NOT_A_MOVE = Phrase(
    en="{value} is not a move: write one such as t3-t7, t3-f, w-t7, draw, recycle or redeal",
    pl="{value} nie jest ruchem: napisz na przykład t3-t7, t3-f, w-t7, draw, recycle albo redeal",
)
UNKNOWN_LABEL = Phrase(
    en="These rules have no place {value}. {suggestion}",
    pl="W tych zasadach nie ma miejsca {value}. {suggestion}",
)
REPEATED_LABEL = Phrase(en="{value} is given twice", pl="{value} podano dwa razy")
NO_RULES_LINE = Phrase(
    en="A position must name its game, in a line such as rules: platanina or as rules=",
    pl="Pozycja musi podawać pasjans: w wierszu takim jak rules: platanina albo jako rules=",
)
OTHER_RULES = Phrase(
    en="The text is of {written}, but rules= asks for {given}",
    pl="Tekst opisuje pasjans {written}, a rules= wskazuje {given}",
)
TOO_MANY_LINES = Phrase(
    en="A position has at most {limit} lines, and this text has more",
    pl="Pozycja ma najwyżej {limit} wierszy, a ten tekst ma ich więcej",
)
PILE_LINES = Phrase(
    en="Lines with no label are piles here. The text has {found}, but these rules have {count}. "
    "Keep the stock on one line, and write an empty pile as a colon",
    pl="Wiersze bez etykiety to tutaj kupki. W tekście jest ich {found}, a w tych zasadach "
    "{count}. Talię zapisz w jednym wierszu, a pustą kupkę jako dwukropek",
)
PILE_OR_WRAPPED = Phrase(
    en="it has no label, so it may be a pile or the rest of the line before: label every pile, "
    "or none",
    pl="nie ma etykiety, więc może być kupką albo dalszym ciągiem poprzedniego: nadaj etykiety "
    "wszystkim kupkom albo żadnej",
)
NOT_FOUNDATION_TOPS = Phrase(
    en="{value} does not tell these rules' foundations: write their cards as f1: to f8:",
    pl="{value} nie określa podstawowych przy tych zasadach: zapisz ich karty jako f1: do f8:",
)
UNBALANCED_BRACKETS = Phrase(
    en="The brackets around the unknown cards do not match",
    pl="Nawiasy wokół nieznanych kart nie są sparowane",
)

# Where the cards lie
NOT_IN_DECK = Phrase(
    en="{card} is not in this game's deck, whose highest rank is {rank}",
    pl="{card} nie ma w talii tego pasjansa: najwyższa karta to {rank}",
)
THIRD_COPY = Phrase(
    en="a third {card}, but the deck has two", pl="trzeci raz {card}, a w talii są tylko dwie"
)
MISSING_CARDS = Phrase(
    en="{count} {count:card is|cards are} missing: {cards}",
    pl="Brakuje {count} {count:karty|kart|kart}: {cards}",
)
IMPOSSIBLE_FOUNDATION = Phrase(
    en="{card} cannot be card {number} of this foundation, which takes {cards} there",
    pl="{card} nie może być {number}. kartą tej podstawowej: pasuje tam {cards}",
)
OVERFULL_FOUNDATION = Phrase(
    en="a foundation holds at most {count} cards",
    pl="podstawowa mieści najwyżej {count} {count:kartę|karty|kart}",
)
UNFILLED_SPACE = Phrase(
    en="Pile {number} is empty, but these rules would have refilled it from the stock or the waste",
    pl="Kupka {number} jest pusta, a według tych zasad uzupełniono by ją z talii lub odkładki",
)
WASTE_NOT_ALLOWED = Phrase(
    en="This game has no waste, so no card can lie there",
    pl="W tym pasjansie nie ma odkładki, więc nie może na niej leżeć żadna karta",
)
FACE_UP_UNKNOWN = Phrase(
    en="{card} lies face up, so it cannot be unknown, which is what brackets mean",
    pl="{card} leży odkryta, więc nie może być nieznana, a to właśnie oznaczają nawiasy",
)
TOO_MANY_STACKS = Phrase(
    en="{name} takes a list of at most {limit}, not {value}",
    pl="{name} przyjmuje listę o długości najwyżej {limit}, a nie {value}",
)

# Results
NOT_A_LINE = Phrase(
    en="Expected a list of moves, a Result or a solver that returns one, not {value}",
    pl="Potrzebna jest lista ruchów, Result albo solver, który je zwraca, a nie {value}",
)
FALSE_WIN = Phrase(
    en="The result says winnable, but its line ends with {count} {count:card|cards} not home",
    pl="Wynik zapowiada wygraną, ale po jego ruchach brakuje na podstawowych "
    "{count} {count:karty|kart|kart}",
)

# Save files
FILE_TOO_LARGE = Phrase(
    en="This file is larger than the limit of {limit} MB for a saved game",
    pl="Ten plik jest większy niż dozwolone dla zapisanej partii {limit} MB",
)
CANNOT_READ = Phrase(en="Cannot read {path}: {reason}", pl="Nie można odczytać {path}: {reason}")
CANNOT_WRITE = Phrase(en="Cannot write {path}: {reason}", pl="Nie można zapisać {path}: {reason}")
SYSTEM_ERRORS = {
    "ENOENT": Phrase(en="No such file or directory", pl="nie ma takiego pliku lub katalogu"),
    "EACCES": Phrase(en="Permission denied", pl="brak uprawnień"),
    "EISDIR": Phrase(en="It is a directory", pl="to jest katalog"),
    "EROFS": Phrase(en="The disk is read-only", pl="dysk jest tylko do odczytu"),
    "ENOTDIR": Phrase(
        en="Part of the path is not a directory", pl="część ścieżki nie jest katalogiem"
    ),
    "ENOSPC": Phrase(en="No space left on the disk", pl="brak miejsca na dysku"),
}
FILE_EMPTY = Phrase(en="The file is empty", pl="Plik jest pusty")
FILE_TRUNCATED = Phrase(
    en="The file ends too early, in line {line}: it seems to have been cut off",
    pl="Plik kończy się za wcześnie, w wierszu {line}: wygląda na ucięty",
)
NOT_UNICODE = Phrase(
    en="Byte {byte} of the file is not Unicode text: save the file as UTF-8",
    pl="Bajt {byte} pliku nie jest tekstem Unicode: zapisz plik w kodowaniu UTF-8",
)
NOT_JSON = Phrase(
    en="The file is not valid JSON at line {line}, column {column}",
    pl="Plik nie jest poprawnym JSON-em: wiersz {line}, kolumna {column}",
)
NOT_A_SAVE = Phrase(en="This is not a saved game", pl="To nie jest zapisana partia")
NEWER_FORMAT = Phrase(
    en="This game was saved in format {version}, and this release reads formats up to {known}: "
    "upgrade platanina_widget to open it",
    pl="Tę partię zapisano w formacie {version}, a to wydanie czyta formaty do {known}: "
    "zaktualizuj platanina_widget, aby ją otworzyć",
)
ENTRY = Phrase(en='Saved game, entry "{name}"', pl="Zapisana partia, pole „{name}”")
ENTRY_MISSING = Phrase(en="it is missing", pl="nie ma go w pliku")
SEED_MISMATCH = Phrase(
    en="deal {seed} does not give the saved starting position; set it to null to use that position",
    pl="rozdanie {seed} nie daje zapisanej pozycji początkowej; wpisz null, aby użyć tej pozycji",
)
RULES_MISMATCH = Phrase(
    en="its rules differ from those of the saved game",
    pl="jej zasady różnią się od zasad zapisanej partii",
)

# A game as one line
SHARED_LINE = Phrase(en="The game's line", pl="Zapis partii")
NOT_SHARED = Phrase(
    en="This is neither a game's line or link, which holds “platanina1-”, nor a position's text, "
    "which has a line “t1:”.",
    pl="To nie jest ani zapis partii lub odnośnik, który zawiera „platanina1-”, ani tekst pozycji, "
    "który ma wiersz „t1:”.",
)
DAMAGED_LINE = Phrase(
    en="This game's line is cut short, or has been changed. Copy it again, whole.",
    pl="Ten zapis partii jest ucięty albo zmieniony. Skopiuj go jeszcze raz, w całości.",
)
OVERLONG_LINE = Phrase(
    en="This is too long for a game's line, which has at most {limit:,} characters.",
    pl="To za długie jak na zapis partii, który ma najwyżej {limit:,} znaków.",
)
TOO_LONG_TO_SHARE = Phrase(
    en="This game does not fit in a line of {limit:,} characters. Save it as a file.",
    pl="Ta partia nie mieści się w {limit:,} znakach. Zapisz ją w pliku.",
)
NEWER_LINE = Phrase(
    en="This line is of version {version}, and this release reads only up to {known}. Upgrade it.",
    pl="Ten zapis ma wersję {version}, a to wydanie czyta najwyżej {known}. Zaktualizuj je.",
)

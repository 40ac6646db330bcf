"""Puzzles: their tasks, what an answer comes to, and the lessons of each game."""

from .phrase import Phrase

# Tasks
ONE_KEY_MOVE = Phrase(
    en="The natural move loses this game. Find the way that keeps the win.",
    pl="Naturalny ruch przegrywa tę partię. Znajdź drogę, która zachowuje wygraną.",
)
KEY_MOVES = Phrase(
    en="The natural move loses, and it takes more than one good move to make the win safe.",
    pl="Naturalny ruch przegrywa, a do pewnej wygranej trzeba więcej niż jednego dobrego ruchu.",
)
FIND_THE_WAY = Phrase(
    en="This game can be won. Play on until the rest is easy.",
    pl="Tę partię da się wygrać. Graj, aż reszta stanie się prosta.",
)
WIN_IT = Phrase(en="Win this game.", pl="Wygraj tę partię.")
YOUR_LOSS = Phrase(
    en="Here the move “{move}” lost the game. With every card shown, find the way to win.",
    pl="Tutaj ruch „{move}” przegrał partię. Widząc wszystkie karty, znajdź drogę do wygranej.",
)

LESSONS = {
    "build": Phrase(
        en="Get every card onto the foundations at the top. None can go yet, so uncover one: drag "
        "a card onto the next higher card of its own suit.",
        pl="Odłóż wszystkie karty na podstawowe u góry. Żadna jeszcze nie pasuje, więc jakąś "
        "odsłoń: przeciągnij kartę na kartę o jeden wyższą w tym samym kolorze.",
    ),
    "draw": Phrase(
        en="When nothing moves, click the stock to turn a card onto the waste. Only the waste's "
        "top card can be played, so use it before you cover it.",
        pl="Gdy nie ma ruchu, kliknij talię, aby odkryć kartę na odkładkę. Grać można tylko "
        "wierzchnią kartą odkładki, więc użyj jej, zanim ją przykryjesz.",
    ),
    "refill": Phrase(
        en="The waste's top card fits nowhere. But an emptied pile is refilled at once, and from "
        "the waste when the stock is gone. Empty a pile, to dig into the waste.",
        pl="Wierzchnia karta odkładki nigdzie nie pasuje. Puste miejsce od razu dostaje jednak "
        "kartę, a gdy talii brak, to z odkładki. Opróżnij kupkę, aby dobrać się do odkładki.",
    ),
    "twins": Phrase(
        en="Two packs hold every card twice. Here both copies could go to the foundation, but it "
        "takes only one. Look at what each of them covers.",
        pl="W dwóch taliach każda karta jest dwa razy. Tu obie mogłyby pójść na podstawową, ale "
        "ta przyjmie tylko jedną. Zobacz, co każda z nich przykrywa.",
    ),
    "memory": Phrase(
        en="Two copies of a card could go to the foundation, and only one is right. Here you see "
        "what they cover. In a real game the piles are squared, so you must remember it.",
        pl="Dwie jednakowe karty mogłyby pójść na podstawową, ale tylko jedna jest dobra. Tu "
        "widać, co przykrywają. W prawdziwej partii kupki są złożone i trzeba to pamiętać.",
    ),
    "deep": Phrase(
        en="Piles are dealt four deep in this game, so a card that you need is often far down. "
        "Dig it out by building on the other piles.",
        pl="W tym pasjansie kupki mają po cztery karty, więc potrzebna często leży głęboko. "
        "Odkop ją, przekładając karty na inne kupki.",
    ),
    "second_pass": Phrase(
        en="Cards lie buried in the waste, but this game gives you another pass. Click the empty "
        "stock to turn the waste over.",
        pl="Karty leżą przykryte w odkładce, ale ten pasjans pozwala przerzucić talię jeszcze raz. "
        "Kliknij puste miejsce po talii, aby odwrócić odkładkę.",
    ),
    "kings": Phrase(
        en="Four foundations go up from the ace, and the four on the right go down from the king. "
        "Start with one that goes down.",
        pl="Cztery podstawowe rosną od asa, a cztery po prawej maleją od króla. Zacznij od takiej, "
        "która maleje.",
    ),
    "any_suit": Phrase(
        en="The foundations of this game ignore suits: only the rank must fit. The piles still "
        "build in suit.",
        pl="W tym pasjansie na podstawowych kolor się nie liczy: pasować musi tylko wartość. Na "
        "kupkach nadal układa się do koloru.",
    ),
    "refill_three": Phrase(
        en="An emptied pile gets three cards in this game, and from the waste when the stock is "
        "gone. The third lands on top, so empty a pile to reach the bottom of the waste.",
        pl="Puste miejsce dostaje tu trzy karty, a gdy talii brak, to z odkładki. Trzecia ląduje "
        "na wierzchu, więc opróżnij kupkę, aby dobrać się do spodu odkładki.",
    ),
    "pair_in_suit": Phrase(
        en="Only one K♦ can go home, and here piles build in suit. Nowomodny and Barykada end "
        "their lessons with the same cards, and there the other move is right.",
        pl="Na podstawową może pójść tylko jeden K♦, a na kupkach układa się tu do koloru. Lekcje "
        "Nowomodnego i Barykady kończą się tymi samymi kartami, ale tam dobry jest drugi ruch.",
    ),
    "pair_by_color": Phrase(
        en="Only one K♦ can go home, and here piles alternate colors. Plątanina and Kwadrat end "
        "their lessons with the same cards, and there the other move is right.",
        pl="Na podstawową może pójść tylko jeden K♦, a na kupkach barwy idą tu na przemian. Lekcje "
        "Plątaniny i Kwadratu kończą się tymi samymi kartami, ale tam dobry jest drugi ruch.",
    ),
    "redeal": Phrase(
        en="Nothing moves, but this game has a second deal. Press Redeal: the cards are gathered "
        "without shuffling, and laid out again.",
        pl="Nie ma ruchu, ale ten pasjans ma drugie rozłożenie. Naciśnij Rozłóż ponownie: karty "
        "zostaną zebrane bez tasowania i rozłożone na nowo.",
    ),
    "alternate": Phrase(
        en="Get every card onto the foundations. None can go yet, so uncover one: drag a card "
        "onto the next higher card of the other color, red on black or black on red.",
        pl="Odłóż wszystkie karty na podstawowe. Żadna jeszcze nie pasuje, więc jakąś odsłoń: "
        "przeciągnij kartę na o jeden wyższą innej barwy, czerwoną na czarną lub odwrotnie.",
    ),
    "same_color": Phrase(
        en="A foundation takes the next rank in either suit of its color: a heart can follow a "
        "diamond, and a spade a club.",
        pl="Podstawowa przyjmuje następną wartość w obu kolorach swojej barwy: po karo może iść "
        "kier, a po treflu pik.",
    ),
    "open_stock": Phrase(
        en="There is no waste. The stock lies face up, and you see its next card only once you "
        "have found a place for the top one.",
        pl="Nie ma odkładki. Talia leży odkryta, a do następnej karty dojdziesz dopiero wtedy, "
        "gdy znajdziesz miejsce dla wierzchniej.",
    ),
    "space": Phrase(
        en="An emptied pile waits, and takes only the stock's top card. Make a space for a card "
        "that fits nowhere else.",
        pl="Puste miejsce czeka i przyjmuje tylko wierzchnią kartę talii. Zrób miejsce dla karty, "
        "która nigdzie indziej nie pasuje.",
    ),
}

# What an answer comes to
SOLVED = Phrase(en="Solved!", pl="Rozwiązane!")
REST_IS_ROUTINE = Phrase(
    en="Solved! From here, the natural moves win.",
    pl="Rozwiązane! Dalej wygrywają naturalne ruchy.",
)
KEEPS_WIN = Phrase(en="The game can still be won. Go on.", pl="Nadal da się wygrać. Graj dalej.")
CANNOT_TELL = Phrase(
    en="The solver cannot tell whether the game can still be won. You may go on, or undo.",
    pl="Solver nie umie rozstrzygnąć, czy nadal da się wygrać. Możesz grać dalej albo cofnąć.",
)
LOSES = Phrase(en="The move “{move}” loses. {reason}", pl="Ruch „{move}” przegrywa. {reason}")
LOST_BY_NOW = Phrase(
    en="After “{move}” the game is lost, and it may have been so before. {reason}",
    pl="Po ruchu „{move}” partia jest przegrana, a mogła być już wcześniej. {reason}",
)
NUMBERED = Phrase(en="Not solved, at move {number}. {said}", pl="Błąd w ruchu {number}. {said}")
NOT_YET = Phrase(
    en="Not solved yet: the moves stop too early.",
    pl="Jeszcze nie rozwiązane: ruchy kończą się za wcześnie.",
)
NO_MOVES = Phrase(en="No answer was given.", pl="Brak odpowiedzi.")
KEY_MOVE = Phrase(en="{move} (key move)", pl="{move} (kluczowy ruch)")
SOLUTION = Phrase(
    en="One solution: {moves}. From there, the natural moves win.",
    pl="Jedno z rozwiązań: {moves}. Dalej wygrywają naturalne ruchy.",
)
WINS_SO = Phrase(en="One way to win: {moves}.", pl="Jedna z dróg do wygranej: {moves}.")

# On the table
LESSON = Phrase(en="Lesson {number} of {count}", pl="Lekcja {number} z {count}")
NUMBER = Phrase(en="Puzzle {number}", pl="Zadanie {number}")
NUMBER_OF = Phrase(en="Puzzle {number} of {count}", pl="Zadanie {number} z {count}")
PUZZLE = Phrase(en="Puzzle", pl="Zadanie")
LOOK_AT = Phrase(
    en="Look at what is lit. Press Hint again for the move.",
    pl="Spójrz na to, co podświetlono. Naciśnij Podpowiedź jeszcze raz, aby zobaczyć ruch.",
)
SOLUTION_PLAYS = Phrase(en="This is one way to win.", pl="To jedna z dróg do wygranej.")
NOT_NOW = Phrase(
    en="That would give the puzzle away. Solve it first, or show its solution.",
    pl="To zdradziłoby rozwiązanie. Najpierw rozwiąż zadanie albo pokaż rozwiązanie.",
)
GROUPS = {
    "lessons": Phrase(en="Lessons: {game}", pl="Lekcje: {game}"),
    "shipped": Phrase(en="Puzzles, from easy to hard", pl="Zadania, od łatwych do trudnych"),
    "given": Phrase(en="This set", pl="Ten zestaw"),
    "own": Phrase(en="From your own games", pl="Z twoich partii"),
}
STANDINGS = {
    "new": Phrase(en="not solved", pl="nierozwiązane"),
    "solved": Phrase(en="solved", pl="rozwiązane"),
    "first_try": Phrase(en="solved at the first try", pl="rozwiązane za pierwszym razem"),
}
LISTED = Phrase(en="{title}: {standing}", pl="{title}: {standing}")
DAILY_DEAL = Phrase(
    en="The deal of the day, {date}. Our player won it without peeking.",
    pl="Rozdanie dnia, {date}. Nasz gracz wygrał je bez podglądania.",
)
NO_DAILY_DEAL = Phrase(
    en="There is no deal of the day: our player won none of the {count:,} that it tried.",
    pl="Nie ma rozdania dnia: nasz gracz nie wygrał żadnego z {count:,} sprawdzonych.",
)
NEEDS_ENGINE = Phrase(
    en="That needs the compiled solver, which cannot be used here. {cause}",
    pl="Do tego potrzebny jest skompilowany solver, którego tu nie da się użyć. {cause}",
)
NOT_KEPT = Phrase(
    en="Your puzzles are not being saved. {reason}", pl="Twoje zadania się nie zapisują. {reason}"
)

# Sets
FINDING = Phrase(en="Puzzles", pl="Zadania")
COLUMNS = (
    Phrase(en="Game", pl="Pasjans"),
    Phrase(en="Cards left", pl="Zostało kart"),
    Phrase(en="Task", pl="Polecenie"),
)
WORKSHEET = Phrase(en="Puzzles", pl="Zadania")
KEY = Phrase(en="Puzzles: the key", pl="Zadania: odpowiedzi")
HEADING = Phrase(en="{number}. {game}", pl="{number}. {game}")
HOW_TO_ANSWER = Phrase(
    en="Moves are written so: t3-t7 goes from pile 3 to pile 7, w-f from the waste to a "
    "foundation, s-t2 from a face-up stock, and “draw” turns a card. Any line that keeps the win "
    "is right, and it may stop once the natural moves win.",
    pl="Zapis ruchów: t3-t7 to ruch z kupki 3 na kupkę 7, w-f z odkładki na podstawową, s-t2 z "
    "odkrytej talii, a „draw” odkrywa kartę. Dobra jest każda droga, która zachowuje wygraną; "
    "można przerwać, gdy dalej wygrywają naturalne ruchy.",
)
PASSES_LEFT = Phrase(en="Further passes: {count}.", pl="Pozostałe przerzucania: {count}.")
DEALS_LEFT = Phrase(en="Redeals left: {count}.", pl="Pozostałe rozłożenia: {count}.")

# Mistakes
ALREADY_WON = Phrase(
    en="This position is won already, so it is no puzzle",
    pl="Ta pozycja jest już wygrana, więc nie jest zadaniem",
)
CANNOT_BE_WON = Phrase(
    en="This position is no puzzle, since it cannot be won. {reason}",
    pl="Ta pozycja nie jest zadaniem, bo nie da się jej wygrać. {reason}",
)
UNDECIDED = Phrase(
    en="This position is no puzzle, since the solver cannot decide it. {reason}",
    pl="Ta pozycja nie jest zadaniem, bo solver nie umie jej rozstrzygnąć. {reason}",
)
OTHER_GAME = Phrase(
    en="That game does not start from this puzzle's position",
    pl="Ta partia nie zaczyna się od pozycji tego zadania",
)
NONE_SHIPPED = Phrase(
    en="No puzzles come with {game}, only with the eight games. find_puzzles makes some",
    pl="Do pasjansa {game} nie ma gotowych zadań, są tylko do ośmiu. Nowe układa find_puzzles",
)
NONE_FOUND = Phrase(
    en="No puzzle was found in {count:,} endgames of {game}. Its natural moves seldom lose, or "
    "the solver cannot prove that they do",
    pl="W {count:,} końcówkach pasjansa {game} nie znaleziono zadania. Naturalne ruchy rzadko w "
    "nim przegrywają albo solver nie umie tego dowieść",
)
EMPTY_SET = Phrase(en="This set has no puzzles", pl="W tym zestawie nie ma zadań")
NOT_A_SET = Phrase(en="This is not a file of puzzles", pl="To nie jest plik z zadaniami")
NOT_ANSWERS = Phrase(en="This is not a file of answers", pl="To nie jest plik z odpowiedziami")
ANSWER_COUNT = Phrase(
    en="answers must be a list with one answer or None for each puzzle, {count} in all",
    pl="answers musi być listą z odpowiedzią albo None dla każdego zadania, łącznie {count}",
)
NO_ANSWER_FILE = Phrase(
    en="No file of answers was handed in", pl="Nie oddano pliku z odpowiedziami"
)
SEVERAL_ANSWER_FILES = Phrase(
    en="Several files of answers were handed in", pl="Oddano kilka plików z odpowiedziami"
)
NOT_ANSWER_FILES = Phrase(
    en="Left out, since they are not JSON files, archives or folders: {files}.",
    pl="Pominięto, bo to nie pliki JSON, archiwa ani foldery: {files}.",
)
FILE = Phrase(en="{file}", pl="{file}")
OTHER_PUZZLES = Phrase(
    en="{file} answers other puzzles than these", pl="{file} zawiera odpowiedzi do innych zadań"
)
NEEDS_FILES = Phrase(
    en="Puzzles are graded from files of answers. To run functions on them, pass their positions",
    pl="Zadania ocenia się z plików odpowiedzi. Aby uruchomić funkcje, podaj pozycje tych zadań",
)
NO_RESULTS_FILE = Phrase(
    en="Grading puzzles runs nothing, so it keeps no file to resume from. Use to_csv",
    pl="Ocenianie zadań niczego nie uruchamia, więc nie ma pliku do wznawiania. Użyj to_csv",
)

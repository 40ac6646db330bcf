"""The labels that the browser shows. Their placeholders are filled there, so none has plurals."""

from .autosave import NO_GAMES
from .phrase import Phrase
from .results import STATUS

# The options, which widgets/table/options.py declares.
LANGUAGE = Phrase(en="Language", pl="Język")
SPEED = Phrase(en="Speed", pl="Tempo")
ONE_CLICK = Phrase(
    en="One click sends a card to its place", pl="Jedno kliknięcie kładzie kartę na miejsce"
)
AUTO_PLAY = Phrase(
    en="Send cards home when that is safe",
    pl="Automatycznie odkładaj na podstawowe, gdy to bezpieczne",
)
FOUR_COLOR = Phrase(en="Four-color deck", pl="Talia czterobarwna")
PILE_LABELS = Phrase(en="Label the piles t1, t2…", pl="Podpisuj kupki t1, t2…")
SHOW_WINNABLE = Phrase(
    en="Say whether I can still win (sees the hidden cards)",
    pl="Pokazuj, czy da się wygrać (widzi zakryte karty)",
)
PEEK = Phrase(en="Peek at the hidden cards", pl="Podglądaj zakryte karty")

_BARS = {
    "game": Phrase(en="Game", pl="Pasjans"),
    "deal_number": Phrase(en="Deal number", pl="Numer rozdania"),
    "new_deal": Phrase(en="New deal", pl="Nowe rozdanie"),
    "restart": Phrase(en="Restart", pl="Od początku"),
    "undo": Phrase(en="Undo", pl="Cofnij"),
    "redo": Phrase(en="Redo", pl="Ponów"),
    "all_home": Phrase(
        en="Send home every card that can go", pl="Odłóż na podstawowe wszystko, co się da"
    ),
    "hint": Phrase(en="Hint", pl="Podpowiedź"),
    "solve": Phrase(en="Solve", pl="Rozwiąż"),
    "sees_hidden": Phrase(en="The solver sees the hidden cards", pl="Solver widzi zakryte karty"),
    "rules": Phrase(en="Rules", pl="Zasady"),
    "more": Phrase(en="More", pl="Więcej"),
    "full_screen": Phrase(en="Full screen", pl="Pełny ekran"),
    "exit_full_screen": Phrase(en="Exit full screen", pl="Zamknij pełny ekran"),
    "first": Phrase(en="First", pl="Na początek"),
    "back": Phrase(en="Back", pl="Wstecz"),
    "play": Phrase(en="Play", pl="Odtwórz"),
    "pause": Phrase(en="Pause", pl="Wstrzymaj"),
    "forward": Phrase(en="Forward", pl="Naprzód"),
    "last": Phrase(en="Last", pl="Na koniec"),
    "step": Phrase(en="Step", pl="Krok"),
    "cards_left": Phrase(en="Cards left {count}", pl="Pozostałe karty: {count}"),
    "pass_of": Phrase(en="Pass {now}/{all}", pl="Przerzucanie {now}/{all}"),
    "deal_of": Phrase(en="Deal {now}/{all}", pl="Rozłożenie {now}/{all}"),
    "won": STATUS["won"],
    "stuck": STATUS["stuck"],
}

_FELT = {
    "spread_waste": Phrase(en="Spread the waste", pl="Rozsuń odkładkę"),
    "spread_stock": Phrase(en="Spread the stock", pl="Rozsuń talię"),
    "gather": Phrase(
        en="Click anywhere to square the cards again", pl="Kliknij gdziekolwiek, aby złożyć karty"
    ),
    "redeal": Phrase(en="Redeal", pl="Rozłóż ponownie"),
    "finish": Phrase(en="Finish", pl="Dokończ"),
    "cancel": Phrase(en="Cancel", pl="Przerwij"),
    "continue": Phrase(en="Continue that game", pl="Kontynuuj tę partię"),
    "dismiss": Phrase(en="Dismiss", pl="Ukryj komunikat"),
    "take_back": Phrase(en="Back to the previous game", pl="Wróć do poprzedniej partii"),
    "rewind": Phrase(
        en="Back to the last winnable position", pl="Wróć do ostatniej pozycji do wygrania"
    ),
    "furthest": Phrase(en="Play that line", pl="Odtwórz ten ciąg"),
    "won_banner": Phrase(en="It came out!", pl="Wyszedł!"),
    "won_in": Phrase(en="Moves: {count}", pl="Liczba ruchów: {count}"),
    "stuck_banner": Phrase(
        en="Stuck: no move gets you any further.", pl="Bez wyjścia: żaden ruch nic już nie da."
    ),
    "busy": Phrase(
        en="The kernel is busy. The table will answer as soon as it can.",
        pl="Jądro jest zajęte. Stół odpowie, gdy tylko będzie mógł.",
    ),
    "moves_wait": Phrase(en="Moves that are waiting: {count}.", pl="Czekające ruchy: {count}."),
    "cards_wait": Phrase(en="The cards are waiting for Python…", pl="Karty czekają na Pythona…"),
    "dropped": Phrase(
        en="Waiting moves that were not made, since the game was no longer as shown: {count}.",
        pl="Czekające ruchy, których nie wykonano, bo układ kart był już inny: {count}.",
    ),
    "running": Phrase(
        en="The kernel is busy. The table will answer when the running cell ends.",
        pl="Jądro jest zajęte. Stół odpowie, gdy skończy się wykonywana komórka.",
    ),
    "reconnecting": Phrase(en="Reconnecting to the kernel…", pl="Ponowne łączenie z jądrem…"),
    "gone": Phrase(
        en="The kernel is gone. Run this table's cell again to play.",
        pl="Jądro zostało zamknięte. Aby grać, uruchom ponownie komórkę tego stołu.",
    ),
    "gone_saved": Phrase(
        en="The kernel is gone, but this game is saved. Run the table's cell again, and press "
        "Continue or find the game under ☰.",
        pl="Jądro zostało zamknięte, ale partia jest zapisana. Uruchom ponownie komórkę stołu "
        "i naciśnij Kontynuuj albo znajdź partię pod ☰.",
    ),
    "gone_window": Phrase(
        en="Python does not answer. If you have ended the program, start it again; if not, reload "
        "this page.",
        pl="Python nie odpowiada. Jeśli program został zakończony, uruchom go ponownie, a jeśli "
        "nie, odśwież stronę.",
    ),
    "download_waits": Phrase(
        en="The download will start as soon as Python answers.",
        pl="Pobieranie zacznie się, gdy tylko Python odpowie.",
    ),
    "download_lost": Phrase(
        en="Nothing can be downloaded without a kernel.", pl="Bez jądra nie da się niczego pobrać."
    ),
    "silent": Phrase(
        en="Python does not answer: the kernel is busy or gone.",
        pl="Python nie odpowiada: jądro jest zajęte albo zostało zamknięte.",
    ),
}

_DRAWER = {
    "close": Phrase(en="Close", pl="Zamknij"),
    "differs": Phrase(en="Marked: differs from Plątanina", pl="Zaznaczono różnice wobec Plątaniny"),
    "fields": Phrase(en="Change the rules", pl="Zmień zasady"),
    "open_clauses": Phrase(
        en="Where the printed rules are open", pl="Czego drukowane zasady nie rozstrzygają"
    ),
    "moves": Phrase(en="Moves", pl="Ruchy"),
    "no_moves": Phrase(en="No moves yet.", pl="Nie ma jeszcze ruchów."),
    "start": Phrase(en="start", pl="początek"),
    "find": Phrase(en="Find a card", pl="Szukaj"),
    "recent": Phrase(en="Recent games", pl="Ostatnie partie"),
    "statistics": Phrase(en="Statistics", pl="Statystyki"),
    "no_games": NO_GAMES,
    "loading": Phrase(en="Waiting for Python…", pl="Czekam na Pythona…"),
    "how_counted": Phrase(
        en="A win counts as helped if the solver, a review or a peek has ever shown you that deal. "
        "It neither lengthens a streak nor ends one. The shortest win is in moves.",
        pl="Wygrana z pomocą to wygrana rozdania, które pokazał ci solver, analiza albo podgląd. "
        "Nie wydłuża serii ani jej nie przerywa. Najkrótszą wygraną liczy się w ruchach.",
    ),
    "clear_statistics": Phrase(en="Clear the statistics", pl="Wyczyść statystyki"),
    "confirm_clear": Phrase(en="Yes, clear them for good", pl="Tak, wyczyść bezpowrotnie"),
    "options": Phrase(en="Options", pl="Opcje"),
    "relatives": Phrase(en="Relatives", pl="Pasjanse pokrewne"),
    "own_games": Phrase(en="Your own", pl="Twoje własne"),
    "game_name": Phrase(en="A name for this game", pl="Nazwa tego pasjansa"),
    "keep_game": Phrase(en="Keep this game", pl="Zachowaj pasjansa"),
    "remove_game": Phrase(en="Remove from my games", pl="Usuń z moich pasjansów"),
    "deal_winnable": Phrase(en="Deal me a winnable game", pl="Rozdaj pasjansa, który może wyjść"),
    "easy": Phrase(en="Easy", pl="Łatwy"),
    "medium": Phrase(en="Medium", pl="Średni"),
    "hard": Phrase(en="Hard", pl="Trudny"),
    "any_level": Phrase(en="Any", pl="Dowolny"),
    "share": Phrase(en="Share", pl="Udostępnij"),
    "line_about": Phrase(
        en="This line holds the puzzle, or the deal with all its moves, undone ones too.",
        pl="Ten zapis zawiera zadanie albo rozdanie ze wszystkimi ruchami, także cofniętymi.",
    ),
    "link_about": Phrase(
        en="This link opens the puzzle, or the game at this move. It holds undone moves too.",
        pl="Ten odnośnik otwiera zadanie albo partię na tym ruchu. Zawiera też ruchy cofnięte.",
    ),
    "copy_line": Phrase(en="Copy the line", pl="Skopiuj zapis"),
    "copy_link": Phrase(en="Copy the link", pl="Skopiuj odnośnik"),
    "copied": Phrase(en="Copied.", pl="Skopiowano."),
    "copy_by_hand": Phrase(
        en="This page may not use the clipboard. The text is selected: copy it by hand.",
        pl="Ta strona nie ma dostępu do schowka. Tekst jest zaznaczony: skopiuj go ręcznie.",
    ),
    "paste_about": Phrase(
        en="Paste a line, a link or a position here:", pl="Wklej tu zapis, odnośnik albo pozycję:"
    ),
    "open_pasted": Phrase(en="Open it", pl="Otwórz"),
    "open": Phrase(en="Open a saved game", pl="Otwórz zapisaną partię"),
    "save": Phrase(en="Download this game", pl="Pobierz tę partię"),
    "export": Phrase(en="Download as a web page", pl="Pobierz jako stronę WWW"),
}

_REVIEW = {
    "review": Phrase(en="Review", pl="Analiza"),
    "review_game": Phrase(en="Review this game", pl="Przeanalizuj tę partię"),
    "review_more": Phrase(en="Look further", pl="Szukaj dalej"),
    "review_about": Phrase(
        en="A review shows where the game was lost, what was better, and whether it was luck. It"
        " sees the hidden cards.",
        pl="Analiza pokazuje, gdzie partia została przegrana, co było lepsze i czy to był pech. "
        "Widzi zakryte karty.",
    ),
    "review_graph": Phrase(
        en="The chance of winning, step by step", pl="Szansa wygranej krok po kroku"
    ),
    "review_step": Phrase(en="Step {step}: {facts}", pl="Krok {step}: {facts}"),
    "mistake": Phrase(en="Mistake", pl="Błąd"),
    "bad_luck": Phrase(en="Bad luck", pl="Pech"),
    "last_winnable": Phrase(en="Still winnable", pl="Jeszcze do wygrania"),
    "look": Phrase(en="Go there", pl="Przejdź tam"),
    "try_again": Phrase(en="Try again from here", pl="Spróbuj stąd jeszcze raz"),
    "show_better": Phrase(en="Show the better line", pl="Pokaż lepsze ruchy"),
    "show_win": Phrase(en="Show the winning line", pl="Pokaż wygrywający ciąg"),
    "show_cards": Phrase(en="Show those cards", pl="Pokaż te karty"),
    "answer": Phrase(en="What was better", pl="Co było lepsze"),
    "side_line": Phrase(
        en="This is a side line. Your own game is kept.",
        pl="To boczny wariant. Twoja partia jest zachowana.",
    ),
    "own_line": Phrase(en="Back to my game", pl="Wróć do mojej partii"),
    "keep_line": Phrase(en="Keep it, and end the review", pl="Zostaw go i zakończ analizę"),
    "rate_moves": Phrase(en="Rate the moves from here", pl="Oceń możliwe ruchy"),
}

_PUZZLES = {
    "puzzles": Phrase(en="Puzzles", pl="Zadania"),
    "learn": Phrase(en="Learn this game", pl="Naucz się tego pasjansa"),
    "newcomer": Phrase(
        en="New here? A few small puzzles teach the rules.",
        pl="Pierwszy raz? Kilka małych zadań uczy zasad.",
    ),
    "waste_is": Phrase(en="Waste, from the top: {cards}", pl="Odkładka, od wierzchu: {cards}"),
    "stock_is": Phrase(en="Stock, from the next: {cards}", pl="Talia, od następnej: {cards}"),
    "retry": Phrase(en="Try again", pl="Spróbuj jeszcze raz"),
    "show_solution": Phrase(en="Show the solution", pl="Pokaż rozwiązanie"),
    "play_out": Phrase(en="Play it out", pl="Dograj do końca"),
    "next_puzzle": Phrase(en="Next puzzle", pl="Następne zadanie"),
    "as_puzzle": Phrase(en="Solve it as a puzzle", pl="Rozwiąż to jako zadanie"),
    "daily_deal": Phrase(en="Deal of the day", pl="Rozdanie dnia"),
    "save_answers": Phrase(en="Download my answers", pl="Pobierz moje odpowiedzi"),
    "puzzle_marks": Phrase(
        en="✓ solved · ★ at the first try, with no hint",
        pl="✓ rozwiązane · ★ za pierwszym razem, bez podpowiedzi",
    ),
    "no_puzzles": Phrase(
        en="Puzzles come with the eight games. A review can make one of a game that you lost.",
        pl="Gotowe zadania ma osiem pasjansów. Analiza może zrobić zadanie z przegranej partii.",
    ),
}

_KEYS = {
    "keys": Phrase(en="Keys", pl="Klawisze"),
    "how_to_play": Phrase(
        en="Drag a card, or click it and then its place. A double click sends it to a foundation. "
        "Click the stock to draw.",
        pl="Przeciągnij kartę albo kliknij ją, a potem miejsce, na które ma trafić. Dwuklik "
        "odkłada ją na podstawową. Kliknij talię, aby odkryć kartę.",
    ),
    "key_steps": Phrase(en="One step back, or forward", pl="Krok wstecz lub naprzód"),
    "key_arrows": Phrase(
        en="Move among the piles. From then on ← → do that too, until you click",
        pl="Przejdź do innej kupki. Potem robią to także ← →, aż do kliknięcia",
    ),
    "key_enter": Phrase(en="Pick a card up, or put it down", pl="Podnieś lub połóż kartę"),
    "key_target": Phrase(
        en="Go to the next place that takes the card",
        pl="Przejdź do następnego miejsca, na które karta pasuje",
    ),
    "key_foundation": Phrase(en="Send the card to a foundation", pl="Odłóż kartę na podstawową"),
    "key_all_home": _BARS["all_home"],
    "key_draw": Phrase(en="Draw, or turn the waste over", pl="Odkryj kartę lub odwróć odkładkę"),
    "key_spread": _FELT["spread_waste"],
    "key_undo": Phrase(en="Undo, redo", pl="Cofnij, ponów"),
    "key_hint": _BARS["hint"],
    "key_play": Phrase(en="Play or pause the line", pl="Odtwórz lub wstrzymaj ruchy"),
    "key_ends": Phrase(en="First step, last step", pl="Pierwszy krok, ostatni krok"),
    "key_escape": Phrase(en="Put the card back; close", pl="Odłóż kartę na miejsce; zamknij"),
    "key_help": Phrase(en="This list", pl="Ta lista"),
}

_SPOKEN = {
    "table": Phrase(
        en="Card table. Arrow keys move, Enter picks up and puts down, ? lists the keys.",
        pl="Stół do kart. Strzałki zmieniają kupkę, Enter podnosi i kładzie, ? pokazuje klawisze.",
    ),
    "empty": Phrase(en="{name}: empty", pl="{name}: pusta"),
    "stack_of": Phrase(en="{name}: {cards}; {count} in all", pl="{name}: {cards}; razem {count}"),
    "face_down": Phrase(en="face down", pl="karta zakryta"),
    "picked": Phrase(
        en="{card} picked up. It fits: {targets}.", pl="W ręku {card}. Pasuje: {targets}."
    ),
    "no_targets": Phrase(
        en="{card} picked up. It fits nowhere.", pl="W ręku {card}. Nigdzie nie pasuje."
    ),
    "move_made": Phrase(
        en="{card} from {source} to {target}.", pl="{card}. Skąd: {source}. Dokąd: {target}."
    ),
    "move_draw": Phrase(en="Drew {card}.", pl="Odkryta karta: {card}."),
    "move_recycle": Phrase(en="The waste is turned over.", pl="Odkładka odwrócona."),
    "move_redeal": Phrase(en="The cards are laid out again.", pl="Karty rozłożone na nowo."),
    "now_showing": Phrase(en="Now showing: {cards}.", pl="Nowe karty: {cards}."),
    "step_of": Phrase(en="Step {step} of {steps}.", pl="Krok {step} z {steps}."),
}

LABELS = {**_BARS, **_FELT, **_DRAWER, **_REVIEW, **_PUZZLES, **_KEYS, **_SPOKEN}

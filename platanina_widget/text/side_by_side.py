"""Several tables on one deck: how they stand, and what parted them."""

from .phrase import Phrase

TOGETHER = Phrase(
    en="Deal {seed} lies on every table. Make a move on one, and the others follow.",
    pl="Na każdym stole leży rozdanie {seed}. Zrób ruch na jednym, a pozostałe go powtórzą.",
)
SAME_CARDS = Phrase(
    en="The same cards lie on every table. Make a move on one, and the others follow.",
    pl="Na każdym stole leżą te same karty. Zrób ruch na jednym, a pozostałe go powtórzą.",
)
STILL_TOGETHER = Phrase(
    en="So far no rule has parted the tables.", pl="Dotąd żadna zasada nie rozdzieliła stołów."
)
PARTED = Phrase(
    en="The tables part at move {number} ({move}).",
    pl="Stoły rozchodzą się przy ruchu {number} ({move}).",
)
CAUSE = Phrase(en="The {count:rule|rules}: {topics}.", pl="{count:Zasada|Zasady|Zasady}: {topics}.")
SEPARATE = Phrase(
    en="From here each table is played by itself.", pl="Odtąd na każdym gra się osobno."
)
EXAMPLE = Phrase(en="An example: {topic}.", pl="Przykład: {topic}.")
JUST_LOOK = Phrase(en="Compare the tables.", pl="Porównaj stoły.")
TRY_MOVE = Phrase(en="Try it on any table: {move}.", pl="Spróbuj na dowolnym stole: {move}.")
TRY_MOVE_ON = Phrase(en="Try it in {games}: {move}.", pl="Spróbuj na stole {games}: {move}.")
DEPENDS = Phrase(
    en="That rule depends on another, which parts the tables first.",
    pl="Ta zasada zależy od innej, która rozdziela stoły wcześniej.",
)
UNLINKED = Phrase(
    en="One table holds another game now, so the tables no longer follow each other.",
    pl="Na jednym ze stołów leży teraz inna partia, więc stoły nie powtarzają już swoich ruchów.",
)

# What the move did on one table
REFUSED = Phrase(en="Refused. {reason}.", pl="Ruch niedozwolony. {reason}.")
MOVED = {
    "t": Phrase(en="{card} goes on pile {number}.", pl="{card} trafia na kupkę {number}."),
    "f": Phrase(en="{card} goes on a foundation.", pl="{card} trafia na podstawową."),
    "k": Phrase(
        en="{card} goes on a king foundation.", pl="{card} trafia na podstawową królewską."
    ),
    "w": Phrase(en="{card} is drawn.", pl="{card} trafia z talii na odkładkę."),
}
TURNED = {
    "recycle": Phrase(
        en="The waste becomes a stock of {count} {count:card|cards}.",
        pl="Odkładka staje się talią, która liczy {count} {count:kartę|karty|kart}.",
    ),
    "redeal": Phrase(
        en="The cards are gathered and dealt again, which leaves {count} in the stock.",
        pl="Karty zebrano i rozłożono na nowo; talia liczy teraz {count} {count:kartę|karty|kart}.",
    ),
}
REFILLED = Phrase(
    en="Pile {number} is refilled {donors} with {cards}.",
    pl="Kupka {number} dostaje {donors}: {cards}.",
)
DONORS = {
    "s": Phrase(en="from the stock", pl="z talii"),
    "w": Phrase(en="from the waste", pl="z odkładki"),
}
HIDDEN_CARD = Phrase(en="a hidden card", pl="zakrytą kartę")
LEFT_EMPTY = Phrase(en="Pile {number} stays empty.", pl="Kupka {number} zostaje pusta.")

# Controls
EXAMPLES = Phrase(en="Show an example:", pl="Pokaż przykład:")
BEFORE_PARTING = Phrase(en="Back to before they part", pl="Cofnij do wspólnej pozycji")
PLAY_MOVE = Phrase(en="Play the move", pl="Zagraj ten ruch")
BACK_TO_DEAL = Phrase(en="Back to deal {seed}", pl="Wróć do rozdania {seed}")
BACK_TO_CARDS = Phrase(en="Back to the given cards", pl="Wróć do podanych kart")
FOR_GAME = Phrase(en="By the rules of {game}", pl="Według zasad pasjansa {game}")
NEW_DEAL = Phrase(en="New deal", pl="Nowe rozdanie")

# Mistakes
CANNOT_HOLD = Phrase(
    en="{game} cannot hold this position", pl="W pasjansie {game} nie ma takiej pozycji"
)
PILES_IN_USE = Phrase(
    en="It has cards in pile {used}, and this game has only {count} {count:pile|piles}.",
    pl="Ma ona karty w kupce {used}, a ten pasjans ma tylko {count} {count:kupkę|kupki|kupek}.",
)
OTHER_PACKS = Phrase(
    en="It has {size} cards, and this game has {count}.",
    pl="Liczba jej kart to {size}, a w tym pasjansie {count}.",
)
TABLE_COUNT = Phrase(
    en="SideBySide takes {low} to {high} games, not {count}",
    pl="SideBySide przyjmuje od {low} do {high} pasjansów, a nie {count}",
)
OTHER_DECKS = Phrase(
    en="{one} and {other} cannot share a deck: one has {size} cards and the other {other_size}",
    pl="{one} i {other} nie mogą mieć wspólnej talii: liczba kart to {size} i {other_size}",
)
NO_DIFFERENCE = Phrase(
    en="These games do not differ in {value}. {suggestion}",
    pl="Te pasjanse nie różnią się polem {value}. {suggestion}",
)
NO_DIFFERENCES = Phrase(en="They have the same rules.", pl="Mają te same zasady.")

"""Cards, decks and boards as people and other programs write them."""

import csv
import io
import json

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import platanina_widget as pw
from platanina_widget.core import tables
from platanina_widget.core.cards import ALL_CARDS, SUIT_SIGNS, read_cards, spoken
from platanina_widget.core.deck import shuffled_deck

DECK = shuffled_deck(13, 5)


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("6H", "6❤️|♥6|6 kier|H6|6-H|6 of hearts|Six of Hearts|6️⃣♥️|6&hearts;|6:hearts:|🂶|６Ｈ"),
        ("QS", "dama pik|Dama pikowa|dama wino|SD|♠D|DP"),
        ("QS", "queen of spades|QUEEN_OF_SPADES|QueenOfSpades|*Q♠*"),
        ("AS", "as|as pik|AS ♠|the ace of spades|Card('AS')"),
        ("AH", "as kier|As ♥|as kierowy"),
        ("KD", "król karo|krol karo|KD|K D|♦K|król karowy"),
        ("TC", "dziesiątka trefl|10T|🔟♣️|C10|ten club"),
    ],
)
def test_a_card(card, spellings):
    assert {typed: pw.Card(typed) for typed in spellings.split("|")} == dict.fromkeys(
        spellings.split("|"), card
    )


@pytest.mark.parametrize("lang", ["en", "pl"])
def test_every_card_as_we_print_it_and_speak_it(lang):
    assert read_cards(" ".join(spoken(card).text(lang) for card in ALL_CARDS)) == ALL_CARDS
    assert read_cards("".join(card.text(lang) for card in ALL_CARDS)) == ALL_CARDS


def rows(separator):
    return "\r\n".join(separator.join(card) for card in [("rank", "suit"), *DECK])


def table(heading, row):
    cards = enumerate(DECK, 1)
    return "\n".join([heading, *(row.format(n=n, card=it, printed=it.text()) for n, it in cards)])


DECKS = {
    "spaced": lambda: ", ".join(f"{card[0]} {SUIT_SIGNS[card.suit]}" for card in DECK),
    "suit first": lambda: " ".join(card[::-1] for card in DECK),
    "suit first and spaced": lambda: " ".join(f"{SUIT_SIGNS[c.suit]} {c[0]}" for c in DECK),
    "suit in the first column": lambda: "\n".join(f"{card[1]},{card[0]}" for card in DECK),
    "fenced": lambda: f"```csv\r\n# my deck\r\nsep=;\r\n{rows(';')}\r\n```",
    "json": lambda: json.dumps(DECK),
    "repr": lambda: repr(DECK),
    "numbered": lambda: "\n".join(f"{n}. {card.text()}" for n, card in enumerate(DECK, 1)),
    "bullets": lambda: "\n".join(f"- {spoken(card).text('pl')}" for card in DECK),
    "pandas": lambda: ",card\n" + "\n".join(f"{n},{card}" for n, card in enumerate(DECK)),
    "two columns": lambda: rows("\t"),
    "csv reader": lambda: csv.reader(io.StringIO(rows(","))),
    "tuples": lambda: [(card.rank if 1 < card.rank < 11 else card[0], card.suit) for card in DECK],
    "dict reader": lambda: csv.DictReader(io.StringIO(rows(","))),
    "data frame": lambda: pd.DataFrame(map(tuple, DECK), columns=["rank", "suit"]),
    "polish heading": lambda: (
        "lp;figura;kolor\n"
        + "\n".join(f"{n};{spoken(card).text('pl')}" for n, card in enumerate(DECK, 1))
    ),
    "empty last row": lambda: table("nr;karta", "{n};{card}") + "\n;\n",
    "title and notes": lambda: "Talia 5;;\n;;\n" + table("id;card;note", '{n};{card};"see; AS"'),
    "a note that is a card": lambda: table("No,card,note", "{n},{card},").replace(
        ",\n", ",AS\n", 3
    ),
    "rank and suit among others": lambda: table(
        "position,ranga,kolor,x", "{n},{card[0]},{card[1]},?"
    ),
    "twice over": lambda: table("id\tcode\tsigns", "{n}\t{card}\t{printed}"),
    "markdown": lambda: table("| # | card |\n|--:|:--|", "| {n} | {card} |"),
    "title and total": lambda: f"My deck\n{' '.join(DECK)}\n104 in all",
    "comments": lambda: f"#my deck\r{' '.join(DECK[:9])} # nine\r{' '.join(DECK[9:])} #the rest",
    "short last row": lambda: pd.DataFrame(
        [[*DECK, *[None] * 4][at : at + 12] for at in range(0, 104, 12)]
    ),
    "frame with an id": lambda: pd.DataFrame({"id": range(7, 111), "card": DECK, "note": None}),
    "lines": lambda: [" ".join(DECK[:52]) + "\n", "\n", " ".join(DECK[52:])],
    "text file": lambda: io.StringIO("\ufeff" + "\n".join(DECK) + "\n\n"),
    "binary file": lambda: io.BytesIO(rows(";").encode("utf-16")),
}


@pytest.mark.parametrize("written", DECKS.values(), ids=DECKS)
def test_a_deck(written):
    assert pw.deal("platanina", deck=written()) == pw.deal("platanina", 5)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("6♥ 6k", "Card 2: '6k' is ambiguous: with Polish initials it may be 6♥ or 6♦"),
        ("DK", "'DK' is ambiguous"),
        ("DT", "it may be 10♦ or Q♣"),
        ("dama żółta", "'dama żółta' is not a card"),
        ("dama k", "'dama k' is ambiguous"),
        ("12H", "programs number the ace and the court cards in different ways"),
        ("1 ♥\n2 ♥", "is not a card"),
        ("6 ♥7 ♠", "Card 1: '6 ♥7' is not a card"),
        (["card"], "'card' is not a card"),
        (["6H", None], "Card 2: None is not a card"),
        (io.BytesIO("król pik".encode("cp1250")), "save the file as UTF-8"),
        ("6H " * 500_000, "longer than the limit"),
    ],
    ids=range(12),
)
def test_what_is_ambiguous_or_wrong_is_named(typed, cause):
    with pytest.raises(pw.NotationError, match=cause):
        read_cards(typed)


def board(position, label="Talon", before_pile=""):
    piles = (before_pile + " ".join(pile) for pile in position.piles)
    return "\n".join([f"{label}: {' '.join(position.stock)}", *piles, ""])


@pytest.mark.parametrize("game", ["platanina", "krakowski", "nowomodny"])
@pytest.mark.parametrize("label", ["Talon", "stock"])
def test_another_programs_board(game, label):
    start = pw.deal(game, 3)
    assert pw.Position.parse(board(start, label), game) == start
    assert pw.Position.parse(io.StringIO(f"rules: {game}\n{board(start, label)}")) == start


@pytest.mark.parametrize("label", ["t{}: ", "Pile {}: ", "kupka {}: ", "{}. ", "{}: "])
def test_labelled_piles_leave_the_talon_unknown(label):
    start = pw.deal("platanina", 3)
    talon, *piles = board(start).splitlines()
    text = "\n".join([talon, *(label.format(n) + pile for n, pile in enumerate(piles, 1))])
    assert pw.Position.parse(text, "platanina") == start


def test_a_board_with_foundations_and_an_empty_pile():
    rules = pw.variant("platanina", pile_count=2, spaces="any_card")
    position = pw.Position.build(rules, piles=["9S 3C", ""], foundations=[0, 0, 10, 0, 0, 0, 1])
    text = f"Foundations: H-T C-0 AH\nFreecells:  \n{board(position, before_pile=': ')}"
    assert pw.Position.parse(text, rules) == position
    with pytest.raises(pw.NotationError, match="'H-T' does not tell these rules' foundations"):
        pw.Position.parse(text, pw.variant(rules, foundation_build="any_suit"))


START = pw.deal("nowomodny", 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (board(START).replace(" ", "\n", 2), "The text has 20, but these rules have 18"),
        (board(pw.deal("barykada", 3)), "The text has 12, but these rules have 18"),
        (board(START).replace("\n", "\nt1: ", 1), "Line 3: it has no label, so it may be a pile"),
        (str(pw.deal("kwadrat", 1)), "The text is of Kwadrat, but rules= asks for Nowomodny"),
        ("t1: 6H\n" + "7H\n" * 400_000, "at most 500 lines"),
    ],
    ids=range(5),
)
def test_no_text_is_read_as_a_position_that_was_not_meant(text, cause):
    with pytest.raises(pw.NotationError, match=cause):
        pw.Position.parse(text, "nowomodny")


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        (table("id,card", "{n},{card}").replace(f"\n9,{DECK[8]}", "\n9,6X"), "Row 10: .*'6X'"),
        (table("id,card", "{n},{card}").replace(f"\n1,{DECK[0]}", "\n1,6X"), "missing.*'6X'"),
        (table("id,a,b,c", "{n},{card[0]},{card[1]},7"), "Several columns"),
        (table("id,a,b", "{n},{card},AS"), "a third A♠"),
        ("6H7H" * 1_200_000, "longer than the limit|not a card"),
        (["6H " * 1_000_000] * 900, "5,000,000"),
        ([["6H " * 1_000_000] * 900], "5,000,000"),
    ],
    ids=range(7),
)
def test_a_table_that_is_not_one_deck_is_refused_with_the_cause(deck, cause):
    with pytest.raises(pw.NotationError, match=cause):
        pw.deal("platanina", deck=deck)


def test_a_comment_ends_with_its_line_however_that_ends():
    for ending in ("\r", "\r\n", "\u2028"):
        position = pw.Position.build("barykada", piles=[f"# pile 1{ending}9H KS # king"])
        assert position.piles[0] == ("9H", "KS")
    named = pw.deal(pw.Rules(name="my #1 # game"), 1)
    parsed = pw.Position.parse(str(named).replace("\nt", " # next\nt").replace('" # next', '"'))
    assert (parsed, parsed.rules.name) == (named, "my #1 # game")


def test_the_order_of_rank_and_suit_is_judged_over_the_whole_board():
    position = pw.Position.build("nowomodny(pile_count=2)", piles=["DK DT", "H9"])
    assert position.piles == (("KD", "TD"), ("9H",))
    turned = (" ".join(card[::-1] for card in each) for each in (position.stock, *position.piles))
    assert pw.Position.parse("Talon: " + "\n".join(turned), position.rules) == position


@pytest.mark.parametrize("heading", ["FC: - - - -", "Freecells: - -", "Foundations: -"])
@pytest.mark.parametrize("piles", [["", "9S", "3C"], ["9S", "", "3C"], ["9S", "3C", ""]])
def test_a_board_with_dashes_and_a_blank_line_for_an_empty_pile(heading, piles):
    position = pw.Position.build("limited(pile_count=3)", piles=piles)
    assert pw.Position.parse(f"{heading}\n{board(position)}\n", position.rules) == position


NUMBERED = list(enumerate(shuffled_deck(13, 5), 1))


def table_of(rows, heading="no;card"):
    return "\n".join([heading, *(";".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize("halves", [1, 2, 4])
@pytest.mark.parametrize(
    "cells",
    [
        lambda number, card: [number, card],
        lambda number, card: [card, number - 1],
        lambda number, card: [f"{number}.", card, ""],
        lambda number, card: [number, card.rank, card],
    ],
)
@given(rows=st.permutations(NUMBERED))
@settings(max_examples=3)
def test_a_numbered_deck_is_read_by_its_numbers_however_its_rows_lie(rows, cells, halves):
    height = len(rows) // halves
    lines = [[cell for it in rows[at::height] for cell in cells(*it)] for at in range(height)]
    assert pw.deal("platanina", deck=table_of(lines)) == pw.deal("platanina", 5)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([(2, NUMBERED[0][1]), *NUMBERED[1:]], "2 stands in row 2, and again in row 3"),
        (
            [(*one, one[0], two[1]) for one, two in zip(NUMBERED, NUMBERED[52:], strict=False)],
            "1 stands in row 2",
        ),
        ([("", NUMBERED[0][1]), *NUMBERED[:0:-1]], "the one in row 2 has no number"),
        ([(at, *row) for at, row in enumerate(NUMBERED[::-1])], "several columns of numbers"),
    ],
)
def test_numbers_that_give_no_one_order_are_refused(rows, cause):
    with pytest.raises(pw.NotationError, match=cause):
        pw.deal("platanina", deck=table_of(rows))


BY_CARD = sorted(NUMBERED, key=lambda row: row[1])


@pytest.mark.parametrize(
    "written",
    [
        lambda: table_of(zip(*BY_CARD, strict=True), "Deck"),
        lambda: table_of((f"nr {number}", card) for number, card in BY_CARD),
        lambda: "\n".join(f"{number}. {card}" for number, card in BY_CARD),
        lambda: table_of([*row, ";" * 16_384] for row in BY_CARD),
        lambda: pd.DataFrame(BY_CARD, columns=["no", "card"]).set_index("no"),
        lambda: pd.DataFrame(BY_CARD, columns=["no", "card"]).set_index("no").card,
    ],
)
def test_a_deck_that_is_sorted_by_card_is_read_by_its_numbers(written):
    assert pw.deal("platanina", deck=written()) == pw.deal("platanina", 5)


def test_the_index_of_a_new_pack_is_no_numbering():
    rows = [(BY_CARD.index(row), row[1]) for row in NUMBERED]
    assert pw.deal("platanina", deck=table_of(rows, ";card")) == pw.deal("platanina", 5)


def test_empty_columns_are_not_read(monkeypatch):
    read = []
    monkeypatch.setattr(tables, "is_rank", lambda cell: bool(read.append(cell)))
    deck = table_of(NUMBERED[::-1], "no;card" + ";" * 16_384)
    assert pw.deal("platanina", deck=deck) == pw.deal("platanina", 5)
    assert len(read) == 2 * 105

"""The gestures that the fair player's won games take on the table, with and without "all home".

python -m tests.benchmarks.gestures

Each move is one gesture, and Finish is pressed once it is offered. "All home" is pressed in place
of a move home, if the rest of the line still wins without the moves of the cards that it sent.
"""

from itertools import count, islice

import platanina_widget as pw
from platanina_widget.core.referee import transfers_of
from platanina_widget.core.stacks import carried_out
from platanina_widget.solver.autoplay import finishing_line, foundation_move

GAMES, WINS = ("platanina", "kwadrat", "czworobok", "nowomodny"), 10


def after(position, labels, move):
    """The next position, its cards' labels, which tell twins apart, and the moved card's label."""
    transfers = transfers_of(position, move)
    label = labels[transfers[0].source][-1] if move.kind == "card" else None
    return position.after(move), carried_out(labels, transfers), label


def all_home(position, labels, line):
    """The position, the labels and the line after that gesture, or `None` if it spoils the line."""
    sent = set()
    while move := foundation_move(position):
        position, labels, label = after(position, labels, move)
        sent.add(label)
    rest, end = [(move, label) for move, label in line if label not in sent], position
    try:
        for move, _ in rest:
            end = end.after(move)
    except pw.IllegalMoveError:
        return None
    return (position, labels, rest) if end.is_won else None


def gestures(position, moves, has_all_home):
    labels = tuple(
        tuple((stack, depth) for depth in range(len(cards)))
        for stack, cards in enumerate(position.stacks)
    )
    line, now = [], (position, labels)
    for move in moves:
        *now, label = after(*now, move)
        line.append((move, label))
    made = 0
    while line and not finishing_line(position):
        made, (move, _) = made + 1, line[0]
        if (
            has_all_home
            and move.target in ("f", "k")
            and (sent := all_home(position, labels, line))
        ):
            position, labels, line = sent
        else:
            (position, labels, _), line = after(position, labels, move), line[1:]
    return made + bool(line)


def main():
    for name in GAMES:
        played = ((deal := pw.deal(name, seed), pw.fair_player(deal)) for seed in count(1))
        wins = [*islice(((d, r.moves) for d, r in played if r.verdict == "winnable"), WINS)]
        before, now = (sum(gestures(*win, way) for win in wins) / WINS for way in (False, True))
        print(f"{name}: {before:.0f} gestures, and {now:.0f} with it: {1 - now / before:.0%} fewer")


if __name__ == "__main__":
    main()

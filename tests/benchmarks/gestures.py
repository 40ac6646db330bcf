"""The gestures that the fair player's won games take on the table, with and without "all home".

python -m tests.benchmarks.gestures

Each move is one gesture, and Finish is pressed once it is offered. "All home" is pressed in place
of a move home, if the line's other cards can then still be played as they were, and win.
The floor counts each unbroken run of moves home as one gesture.
"""

from itertools import count, groupby, islice

import platanina_widget as pw
from platanina_widget.core.referee import transfers_of
from platanina_widget.core.stacks import carried_out, stack_at
from platanina_widget.solver.autoplay import finishing_line, foundation_move

GAMES, WINS = ("platanina", "kwadrat", "czworobok", "nowomodny"), 10
HOMES = ("f", "k")


class Table:
    """A position with a label on each card, which tells twins apart."""

    def __init__(self, position, labels=None):
        self.position = position
        self.labels = labels or [
            tuple((stack, depth) for depth in range(len(cards)))
            for stack, cards in enumerate(position.stacks)
        ]

    def after(self, move):
        labels = carried_out(self.labels, transfers_of(self.position, move))
        return Table(self.position.after(move), labels)

    def step(self, move):
        """The card and what it goes on, which stay the same if a refill lands in another pile."""
        if move.kind != "card":
            return None, move
        onto = move.target if move.target in HOMES else self.labels[stack_at(move.target)][-1:]
        return self.labels[stack_at(move.source)][-1], onto

    def after_step(self, step):
        moves = (move for move in self.position.legal_moves() if self.step(move) == step)
        return self.after(move) if (move := next(moves, None)) else None


def all_home(table, line):
    """The table and the line after that gesture, or `None` if it spoils the line."""
    sent = set()
    while move := foundation_move(table.position.view()):
        sent.add(table.step(move)[0])
        table = table.after(move)
    rest, end = [step for step in line if step[0] not in sent], table
    for step in rest:
        end = end and end.after_step(step)
    return (table, rest) if end and end.position.is_won else None


def gestures(position, moves, has_all_home):
    """For each gesture before Finish, whether it sends cards home."""
    table, line = Table(position), []
    for move in moves:
        line.append(table.step(move))
        table = table.after(move)
    table = Table(position)
    while line and not finishing_line(table.position):
        yield (goes_home := line[0][1] in HOMES)
        sent = has_all_home and goes_home and all_home(table, line)
        table, line = sent or (table.after_step(line[0]), line[1:])


def counts(position, moves):
    """Without the gesture, with it, and the floor. Each has one more for Finish."""
    before, now = (list(gestures(position, moves, way)) for way in (False, True))
    floor = sum(1 if goes_home else len(list(run)) for goes_home, run in groupby(before))
    return len(before) + 1, len(now) + 1, floor + 1


def main():
    for name in GAMES:
        played = ((deal := pw.deal(name, seed), pw.fair_player(deal)) for seed in count(1))
        wins = islice(((d, r.moves) for d, r in played if r.verdict == "winnable"), WINS)
        totals = zip(*(counts(*win) for win in wins), strict=True)
        before, now, floor = (sum(each) / WINS for each in totals)
        print(
            f"{name}: {before:.0f} gestures, and {now:.0f} with it: {1 - now / before:.0%} fewer."
            f" The floor is {floor:.0f}: {1 - floor / before:.0%} fewer"
        )


if __name__ == "__main__":
    main()

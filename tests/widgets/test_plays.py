"""Any mix of gestures, on any tables, leaves the right statistics and kept lines."""

import base64
import os
import tempfile
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import platanina_widget as pw
from platanina_widget.autosave import games
from platanina_widget.autosave import help as help_file
from platanina_widget.autosave.folder import writer
from platanina_widget.solver.autoplay import finishing_line
from tests.cases import sample_size
from tests.widgets.front_end import ask, finish_searches, notice

SMALL = pw.miniature("barykada", ranks=3)
SEEDS = st.sampled_from([294, 207])


@cache
def win_from(position):
    return pw.solvers.best_first(position).moves


@dataclass(eq=False)
class Play:
    """`ending` is "won" or "helped" for good once `is_won`."""

    ending: str = "unfinished"
    is_won: bool = False
    is_worth_keeping: bool = False


@dataclass
class Seat:
    """A table, with the play on it and that play's line."""

    table: pw.Solitaire = field(default_factory=lambda: pw.Solitaire(SMALL, 294))
    play: Play | None = None
    is_by_hand: bool = False
    own_line: tuple = ()

    @property
    def is_aside(self):
        return self.table._state["onSideLine"]


class Plays(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = tempfile.TemporaryDirectory()
        self.environment = mock.patch.dict(os.environ, PLATANINA_HOME=self.home.name)
        self.environment.start()
        # The folder is soon well used: it has more games than a table reads.
        self.latest = mock.patch.object(games, "LATEST_GAMES", 4)
        self.latest.start()
        self.seats, self.plays, self.helped, self.downloads = [Seat(), Seat()], [], set(), []
        self.by_id = {}

    def teardown(self):
        for seat in self.seats:
            seat.table.close()
        writer.flush()
        self.latest.stop()
        self.environment.stop()
        self.home.cleanup()

    @property
    def seat(self):
        return self.seats[0]

    def ask(self, kind, /, **entries):
        answer = ask(self.seat.table, kind, **entries)
        finish_searches(self.seat.table)
        writer.flush()
        return answer

    # The model.

    def note(self, *, by_hand=False):
        seat, table = self.seat, self.seat.table
        if seat.is_aside:
            return
        if by_hand and not seat.play:
            self.plays.append(play := Play())
            seat.play = self.by_id[table.game.play_id] = play
        seat.is_by_hand |= by_hand
        seat.own_line = table.moves
        if not seat.is_by_hand:
            return
        seat.play.is_worth_keeping = table.n_steps >= 5
        if not seat.play.is_won:
            is_watching = table._state["pace"] == "watch"
            seen = table.game.position_at(table._state["watchFrom"] if is_watching else table.step)
            win = "helped" if table.seed in self.helped else "won"
            ending = win if seen.is_won or finishing_line(seen) else "unfinished"
            if ending != seat.play.ending:
                self.plays.remove(seat.play)
                self.plays.append(seat.play)
            seat.play.ending, seat.play.is_won = ending, seen.is_won

    def turn_to(self, play=None, *, by_hand=False):
        for each in filter(None, [self.seat.is_by_hand and self.seat.play, play]):
            each.is_won |= each.ending != "unfinished"
        self.seat.play, self.seat.is_by_hand = play, False
        self.note(by_hand=by_hand)

    def help(self):
        self.helped.add(self.seat.table.seed)

    # The gestures.

    @rule(count=st.sampled_from([1, 3, 15, 99]), stray=st.none() | st.integers(0, 9))
    def move(self, count, stray):
        position = self.seat.table.position
        legal = position.legal_moves()
        line = win_from(position)[:count] if stray is None else legal[stray:][:1]
        for move in line:
            ask(self.seat.table, "play", move=str(move))
            self.note(by_hand=True)
        finish_searches(self.seat.table)

    @rule()
    def move_until_finish_is_offered(self):
        for move in win_from(self.seat.table.position):
            if not self.seat.table._state["canFinish"]:
                self.ask("play", move=str(move))
                self.note(by_hand=True)

    @rule(count=st.sampled_from([1, 6, 99]))
    def undo(self, count):
        if self.seat.table.step:
            self.ask("goto", step=max(self.seat.table.step - count, 0), watch=False)
            self.note()

    @precondition(lambda self: self.seat.own_line and self.seat.table.n_steps)
    @rule()
    def restart(self):
        self.ask("restart")
        self.turn_to()

    @rule(seed=SEEDS)
    def new_deal(self, seed):
        self.ask("deal", seed=str(seed))
        self.turn_to()

    @precondition(lambda self: self.seat.table.status != "won")
    @rule(then=st.sampled_from(["watch", "pause", "reload"]))
    def solve(self, then):
        step = self.seat.table.step
        self.ask("solve")
        self.help()
        is_solved = self.seat.table.status == "won"
        self.note(by_hand=is_solved)
        if is_solved and then == "reload":
            self.start_a_new_kernel()
        elif is_solved:
            self.ask("arrived") if then == "watch" else self.ask("goto", step=step, watch=False)
            self.note()

    @precondition(lambda self: not self.seat.is_aside)
    @rule(count=st.integers(1, 4), delivered=st.integers(0, 1), is_overtaken=st.booleans())
    def reload_while_moves_wait_for_a_busy_kernel(self, count, delivered, is_overtaken):
        table = self.seat.table
        waiting = [*map(str, win_from(table.position)[:count])]
        known, start = [*map(str, table.moves)], table._setup["startKey"]
        shown = known[: table.step] + waiting
        for move in waiting[:delivered]:
            self.ask("play", move=move)
            self.note(by_hand=True)
        if is_overtaken:
            self.new_deal(294 + 207 - table.seed)
        revision = table._state["revision"]
        self.ask("restore", start=start, shown=shown, known=known, waiting=len(waiting))
        if table._state["revision"] != revision:
            self.note(by_hand=True)
        if is_overtaken and waiting:
            assert "dropped" in notice(table)
        elif waiting:
            assert list(table.moves[: table.step]) == shown

    @rule()
    def peek(self):
        for value in (True, False):
            self.ask("option", name="peek", value=value)
        self.help()
        self.note()

    @rule(way=st.sampled_from(["try_again", "show_better"]))
    def review_and_try(self, way):
        self.ask("review")
        self.help()
        self.note()
        for moment in self.seat.table._state["review"]["moments"][:1]:
            self.ask(way, step=moment["step"], kind=moment["kind"])

    @precondition(lambda self: self.seat.is_aside)
    @rule(way=st.sampled_from(["own_line", "take_back", "keep_line"]))
    def leave_side_line(self, way):
        self.ask(way)
        assert way == "keep_line" or self.seat.table.moves == self.seat.own_line
        if way != "keep_line" or self.seat.table.n_steps:
            self.note(by_hand=way == "keep_line")
        else:
            self.turn_to()

    @precondition(lambda self: self.seat.play and not self.seat.is_aside)
    @rule()
    def download(self):
        self.downloads.append((self.ask("save")["file"][1], self.seat.play))

    @precondition(lambda self: self.downloads)
    @rule(index=st.integers(0, 9))
    def open(self, index):
        content, play = self.downloads[index % len(self.downloads)]
        self.ask("open", content=base64.b64encode(content.encode()).decode())
        self.turn_to(play)

    @rule(index=st.integers(0, 9))
    def continue_(self, index):
        listed, game = self.ask("library")["library"]["games"], self.seat.table.game
        if listed and not self.seat.is_aside:
            self.ask("continue", name=listed[index % len(listed)]["name"])
            if self.seat.table.game is not game:
                self.turn_to(self.by_id[self.seat.table.game.play_id], by_hand=True)

    @rule()
    def go_to_the_other_table(self):
        self.seats.reverse()

    @rule()
    def start_a_new_kernel(self):
        for _ in self.seats:
            self.turn_to()
            self.seat.table.close()
            self.seats.reverse()
        writer.flush()
        help_file._known.clear()
        self.seats = [Seat(), Seat()]

    # What must hold.

    @invariant()
    def the_statistics_are_those_of_the_plays(self):
        endings = [play.ending for play in self.plays]
        settled = endings[:-1] if endings[-1:] == ["unfinished"] else endings
        runs = [sum(run) for _, run in groupby(it == "won" for it in settled if it != "helped")]
        counts = len(endings), endings.count("won"), endings.count("helped"), [0, *runs][-1]
        assert tuple(pw.statistics()[SMALL])[1:5] == counts

    @invariant()
    def every_play_and_every_open_line_is_kept_once(self):
        kept = [(self.by_id[game.play_id], game.moves) for game in pw.saved_games()]
        worth_keeping = {play for play in self.plays if play.is_worth_keeping}
        assert worth_keeping <= {play for play, _ in kept} <= set(self.plays)
        assert len(set(kept)) == len(kept)
        for seat in (seat for seat in self.seats if seat.is_by_hand):
            line = seat.own_line
            assert (seat.play, line) in [(play, moves[: len(line)]) for play, moves in kept]


TestPlays = Plays.TestCase
TestPlays.settings = settings(max_examples=sample_size(40), stateful_step_count=30)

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
from platanina_widget.autosave import help as help_file
from platanina_widget.autosave.folder import writer
from platanina_widget.solver.autoplay import finishing_line
from tests.cases import sample_size
from tests.widgets.front_end import ask, finish_searches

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
        self.seats, self.plays, self.helped, self.downloads = [Seat(), Seat()], [], set(), []
        self.by_id = {}

    def teardown(self):
        for seat in self.seats:
            seat.table.close()
        writer.flush()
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

    def note(self, *, by_hand=False, is_watching=False):
        seat, position = self.seat, self.seat.table.position
        if seat.is_aside:
            return
        if by_hand and not seat.play:
            self.plays.append(play := Play())
            seat.play = self.by_id[seat.table.game.play_id] = play
        seat.is_by_hand |= by_hand
        seat.own_line = seat.table.moves
        if seat.is_by_hand and not seat.play.is_won:
            win = "helped" if seat.table.seed in self.helped else "won"
            ending = win if position.is_won or finishing_line(position) else "unfinished"
            if ending != seat.play.ending:
                self.plays.remove(seat.play)
                self.plays.append(seat.play)
            seat.play.ending, seat.play.is_won = ending, position.is_won and not is_watching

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
    @rule(is_watched=st.booleans())
    def solve(self, is_watched):
        step = self.seat.table.step
        self.ask("solve")
        self.help()
        is_solved = self.seat.table.status == "won"
        self.note(by_hand=is_solved, is_watching=True)
        if is_solved:
            self.ask("arrived") if is_watched else self.ask("goto", step=step, watch=False)
            self.note()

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
        assert {play for play, _ in kept} == set(self.plays)
        assert len(set(kept)) == len(kept)
        for seat in (seat for seat in self.seats if seat.is_by_hand):
            line = seat.own_line
            assert (seat.play, line) in [(play, moves[: len(line)]) for play, moves in kept]


TestPlays = Plays.TestCase
TestPlays.settings = settings(max_examples=sample_size(40), stateful_step_count=30)

"""Whatever is lost or interrupted, the browser can get back to the truth."""

import itertools
import json
import sys

import pytest

import platanina_widget as pw
from tests.widgets.front_end import line_sent, stamped


class Page:
    """Holds the traits as they arrive, and can lose them."""

    def __init__(self, widget):
        self.widget, self.traits, self.is_deaf = widget, widget.get_state(), False
        self.received = []
        widget._send = self._receive

    def _receive(self, message, buffers=None):
        if not self.is_deaf:
            self.received.append(set(message["state"]))
            self.traits.update(json.loads(json.dumps(message["state"])))

    def resend(self, request):
        traits = self.traits
        editions = [traits["_setup"]["edition"], traits["_line"]["edition"]]
        held = [*editions, traits["_wording"]["lang"], traits["_state"]["revision"]]
        self.widget._handle_custom_msg({"request": request, "held": held}, [])
        return traits["_state"]["answer"]

    def sync(self):
        self.resend(stamped(self.widget, "sync"))

    def is_up_to_date(self):
        return self.traits == json.loads(json.dumps(self.widget.get_state()))


@pytest.fixture
def page():
    made = Page(pw.Solitaire("kwadrat", 1))
    made.traits = json.loads(json.dumps(made.traits))
    return made


def test_a_move_whose_answer_was_lost_is_answered_again_and_made_once(page):
    request = stamped(page.widget, "play", move="draw")
    page.is_deaf = True
    page.widget.set_state({"_request": request})
    page.is_deaf = False
    answer = page.resend(request)
    assert (answer["id"], answer["stale"], page.widget.moves) == (request["id"], False, ("draw",))
    assert page.is_up_to_date()


def test_a_move_that_was_lost_is_made_once_even_if_it_comes_after_all(page):
    request = stamped(page.widget, "play", move="draw")
    page.resend(request)
    page.widget.undo()
    page.widget.set_state({"_request": request})
    page.resend(request)
    assert (page.widget.step, page.widget.n_steps) == (0, 1)


def test_a_request_that_fits_any_position_is_not_repeated_either(page):
    request = stamped(page.widget, "option", name="peek", value=True)
    page.resend(request)
    page.widget.peek = False
    page.resend(request)
    assert not page.widget.peek


def test_a_lost_download_is_made_again(page):
    request = stamped(page.widget, "save")
    page.is_deaf = True
    page.resend(request)
    page.is_deaf = False
    assert page.resend(request)["file"][0] == "kwadrat-1.json"


@pytest.mark.parametrize(
    "missed",
    [
        lambda widget: widget.new_deal("barykada"),
        lambda widget: widget.play(["draw"] * 60),
        lambda widget: widget.play("draw"),
        lambda widget: setattr(widget, "lang", "pl"),
        lambda widget: setattr(widget, "four_color", True),
    ],
)
def test_a_check_brings_whatever_was_missed(page, missed):
    page.is_deaf = True
    missed(page.widget)
    page.is_deaf = False
    assert not page.is_up_to_date()
    page.sync()
    assert page.is_up_to_date()


def test_a_check_that_finds_no_gap_costs_one_small_message(page):
    page.sync()
    assert page.received == [{"_state"}]


def interrupted(action, calls):
    """Interrupt the action at its nth call of one of our functions. False if it has fewer."""
    counter = itertools.count(1)

    def trace(frame, event, argument):
        if "platanina_widget" in frame.f_code.co_filename and next(counter) == calls:
            raise KeyboardInterrupt

    sys.settrace(trace)
    try:
        action()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(None)
    return False


def test_an_interrupt_anywhere_in_replacing_a_line_leaves_no_old_move_behind():
    lines = set()
    for calls in itertools.count(1, 3):
        widget = pw.Solitaire(pw.Rules(ranks=4, pile_count=2), 1, autosave=False)
        widget.play(["draw"] * 4)
        widget.goto(1)
        page = Page(widget)
        other = next(move for move in widget.position.legal_moves() if move != "draw")
        if not interrupted(lambda widget=widget, other=other: widget.play(other, "draw"), calls):
            break
        page.sync()
        game = widget.game
        assert line_sent(widget) == game.moves
        assert page.traits["_state"]["step"] == widget.step == game.step
        assert pw.Game.from_record(game.record()).position == widget.position
        lines.add(game.moves)
        widget.close()
    assert len(lines) == 2

"""A stand-in for the browser: it makes requests, and reads the traits as the table does."""

import itertools
import json
import threading
import time

_ids = itertools.count()


def stamped(widget, kind, /, **entries):
    made_on = {"revision": widget._state["revision"], "at": widget._state["step"]}
    return {"type": kind, "id": f"request-{next(_ids)}", **made_on, **entries}


def ask(widget, kind, /, **entries):
    """Make a request, and return its answer."""
    request = stamped(widget, kind, **entries)
    widget.set_state({"_request": request})
    assert widget._state["answer"]["id"] == request["id"]
    return widget._state["answer"]


def notice(widget):
    return widget._state["notice"] and widget._state["notice"]["text"]


def line_sent(widget):
    state = widget._state
    steps = json.loads(widget._line["steps"])[: state["keep"]] + state["tail"]
    return tuple(step[0] for step in steps)


def searches():
    return [thread for thread in threading.enumerate() if thread.name == "platanina-search"]


def poll_until(widget, is_done, seconds=300):
    """Keep asking, as the browser does, until the state is as wanted."""
    deadline = time.monotonic() + seconds
    while not is_done(widget._state):
        assert time.monotonic() < deadline, f"still waiting, at {widget._state['progress']!r}"
        time.sleep((widget._state["pollMs"] or 0) / 10_000)
        ask(widget, "sync")


def finish_searches(widget):
    poll_until(widget, lambda state: state["pollMs"] is None)

"""New pickles go through the saved formats. tests/release opens the old ones."""

import copy
import io
import pickle

import pytest

import platanina_widget as pw
from tests.release.record import facts, saved_values

IN_SAVED_FORMATS = (pw.Rules, pw.Position, pw.View, pw.Game, pw.Trace, pw.Result)


class NameRecorder(pickle.Unpickler):
    def load_names(self):
        self.names = set()
        self.load()
        return self.names

    def find_class(self, module, name):
        self.names.add(f"{module}.{name}")
        return super().find_class(module, name)


@pytest.fixture(scope="module")
def values():
    return saved_values()


def test_every_value_comes_back_whole(values):
    for value in values.values():
        assert facts(pickle.loads(pickle.dumps(value))) == facts(value)
        assert facts(copy.deepcopy(value)) == facts(value)


def test_a_pickle_in_a_saved_format_names_one_function_of_ours(values):
    saved = [value for value in values.values() if isinstance(value, IN_SAVED_FORMATS)]
    saved.append(pw.deal("krakowski", 1).view())
    assert set(map(type, saved)) == set(IN_SAVED_FORMATS)
    names = NameRecorder(io.BytesIO(pickle.dumps(saved))).load_names()
    assert names == {"platanina_widget.pickling.restore"}


def test_a_result_equals_its_copy_and_keeps_its_code(values):
    again = pickle.loads(pickle.dumps(values["lost_result"]))
    assert (again, again.reason_code) == (values["lost_result"], "deadlock")


def test_a_view_pickles_no_hidden_card():
    one, other = (pw.deal("krakowski", 1).view().sample(seed).view() for seed in (1, 2))
    assert pickle.dumps(one) == pickle.dumps(other)


def test_a_trace_keeps_its_own_limit():
    start = pw.deal("platanina", 1)
    again = pickle.loads(pickle.dumps(pw.Trace(start, max_nodes=2)))
    again.add(again.add(0, "draw"), "draw")
    assert (len(again), again.dropped) == (2, 1)


class Annotated(pw.Game):
    pass


def test_a_subclass_stays_one():
    game = Annotated("platanina", 1)
    game.play("draw")
    again = pickle.loads(pickle.dumps(game))
    assert (type(again), again.record()) == (Annotated, game.record())

import itertools
import os

import pytest
from hypothesis import HealthCheck, settings

from platanina_widget.autosave.folder import writer
from platanina_widget.solver.verdicts import verdicts
from platanina_widget.text import set_default_language
from tests.cases import sample_size

# Seeded and without deadlines: a test must not depend on luck or on a busy machine.
settings.register_profile(
    "seeded",
    max_examples=sample_size(100),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Or each of the tests' many processes would compile its imports anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

_homes = itertools.count()

# On a fresh clone, one worker compiles the solver while the other runs tests that do not need it.
# Otherwise both would compile it at once, in each of their kernels, which costs a minute more.
FIRST_TESTS = ("tests/solver/test_fair_player.py", "tests/core/", "tests/scene/")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(each) for each in FIRST_TESTS])


@pytest.fixture(scope="session", autouse=True)
def _home_of_servers(tmp_path_factory):
    """For whatever starts before a test does. No test may touch the player's real folder."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLATANINA_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.getbasetemp() / f"home-{next(_homes)}"
    monkeypatch.setenv("PLATANINA_HOME", str(folder))
    yield folder
    writer.flush()


@pytest.fixture(autouse=True)
def _fresh_process():
    """Undo what a test may leave behind: the default language, and the solver's verdicts."""
    yield
    verdicts.clear()
    set_default_language(None)

import itertools

import pytest
from hypothesis import HealthCheck, settings

from platanina_widget.autosave.folder import writer
from platanina_widget.solver.verdicts import verdicts
from platanina_widget.text import set_default_language

# Seeded and without deadlines: a test must not depend on luck or on a busy machine.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

_WITH_OWN_SERVER = ("test_colab", "test_command", "test_firefox", "test_hosts", "test_lite")

_homes = itertools.count()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Browser tests that share a server go to one worker, and those with their own to another."""
    for item in items:
        if item.path.parent.name == "browser":
            group = "own server" if item.path.stem in _WITH_OWN_SERVER else "shared server"
            item.add_marker(pytest.mark.xdist_group(group))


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

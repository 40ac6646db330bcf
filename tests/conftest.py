import itertools

import pytest
from hypothesis import HealthCheck, settings

import platanina_widget as pw
from platanina_widget.autosave.folder import flush

# Seeded and without deadlines: a test must not depend on luck or on a busy machine.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

_homes = itertools.count()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The browser tests share one server, so they go to one worker."""
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker(pytest.mark.xdist_group("browser"))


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
    flush()


@pytest.fixture(autouse=True)
def _english():
    yield
    pw.set_language("en")

import gc
import logging
import os
import shutil
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

import athas_widgets as aw
from athas_widgets.charts.vega import bundle

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")
# At the usual 700, a tenth of the time goes on looking through all that pytest has imported.
gc.set_threshold(50_000)
# Each of some hundreds of kernels would start threads for NumPy, which spin and are never used.
os.environ["OPENBLAS_NUM_THREADS"] = "1"


def pytest_addoption(parser):
    parser.addoption("--registry", action="store_true", help="run only the tests that download")


def pytest_collection_modifyitems(config, items):
    items[:] = [
        item
        for item in items
        if bool(item.get_closest_marker("registry")) == config.option.registry
    ]
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker(pytest.mark.browser)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    monkeypatch.setenv("ATHAS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def with_charts(tmp_path_factory):
    """Puts the charts' script in a data folder, since it takes seconds to build."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ATHAS_HOME", str(built := tmp_path_factory.mktemp("charts")))
        bundle()
    return lambda home: shutil.copytree(built, home)


@pytest.fixture(autouse=True)
def no_swallowed_faults(caplog):
    """Widgets log what they cannot raise."""
    yield
    records = [r for r in caplog.get_records("call") if r.name == "athas_widgets"]
    assert not [r for r in records if r.levelno >= logging.ERROR], caplog.text


@pytest.fixture
def served(home, monkeypatch):
    """Makes this process a kernel of the `athas` server, hosted as given."""

    def at(hosting):
        home.mkdir(exist_ok=True)
        monkeypatch.setenv(*hosting.environment().popitem())

    return at


@pytest.fixture
def closing():
    """Closes a campaign or widget when the test ends."""
    with ExitStack() as stack:

        def close_later(thing):
            stack.callback(thing.close)
            return thing

        yield close_later


@pytest.fixture
def c(closing):
    """An empty 5e campaign."""
    return closing(aw.Campaign.create(None, "5e", seed=7))


@pytest.fixture
def s(closing):
    """An empty SAGA campaign."""
    return closing(aw.Campaign.create(None, "saga", seed=7))

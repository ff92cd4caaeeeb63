import os
import sys

import pytest
from hypothesis import settings

import recognizer
from recognizer.datasets.cache import data_folder
from tests import driving
from tests.mirror import serving

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=30, database=None)
settings.load_profile("quick")


def pytest_sessionfinish(session):
    """With RECOGNIZER_NO_SKIPS set, as in CI, a skipped test fails the run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("RECOGNIZER_NO_SKIPS") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def digits():
    return recognizer.load("digits")


@pytest.fixture(scope="session")
def doodles():
    return recognizer.load("doodles")


@pytest.fixture(scope="session")
def data():
    folder = data_folder()
    needed = (
        "mnist",
        "fashion",
        "pendigits",
        "swiss-digits",
        "quickdraw",
        "quickdraw-raw.ndjson.gz",
    )
    if missing := [name for name in needed if not (folder / name).exists()]:
        pytest.skip(f"needs {', '.join(missing)} in RECOGNIZER_DATA; see docs/training.md")
    return folder


@pytest.fixture(scope="session")
def mirror():
    with serving() as address_of:
        yield address_of


@pytest.fixture(scope="session")
def browser():
    if not driving.find_chromium():
        pytest.skip("needs Chromium on the PATH, or its path in CHROMIUM")
    with driving.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    """The address of the app, running as on a first visit: with no data set at hand."""
    with driving.running_app(
        env={"RECOGNIZER_DATA": str(tmp_path_factory.mktemp("no-data"))}
    ) as url:
        yield url


@pytest.fixture
def page(browser):
    """A new visitor's blank tab."""
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    yield context.new_page()
    context.close()


@pytest.fixture(autouse=True)
def main_module_restored(monkeypatch):
    """Streamlit's AppTest leaves its page as __main__, which spawned processes would then run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])

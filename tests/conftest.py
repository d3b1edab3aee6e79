import gc
import logging
import os

import pytest
from hypothesis import settings

from tests.checkout import SHARED_DATA
from tests.processes import x_server

os.environ["LANGUAGE"] = "en"  # which tablets follow
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as `greenway` has it: idle threads spin on both cores

# Folders whose files start processes. Begun last, one would keep a worker busy alone.
SLOW_FOLDERS = ("tests/venue/", "tests/greenway/", "tests/handheld_app/")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run the long tests")


def pytest_configure(config):
    examples = 100 if config.getoption("--long") else 25
    settings.register_profile(
        "seeded", derandomize=True, database=None, deadline=None, max_examples=examples
    )
    settings.load_profile("seeded")
    config.option.loadscopereorder = False  # or xdist would begin with the files of most tests


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        items[:] = [item for item in items if not item.get_closest_marker("long")]
    items.sort(key=lambda item: not item.nodeid.startswith(SLOW_FOLDERS))


@pytest.fixture(scope="module", autouse=True)
def short_collections():
    """Or each full collection of garbage would search all the code and every cached park."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def shared_data():
    """Other people's files, which are read in place because their licences forbid copies."""
    if not SHARED_DATA.is_dir():
        pytest.skip("the sample files are not in ../shared/data")
    return SHARED_DATA


@pytest.fixture
def display():
    with x_server() as name:
        yield name


@pytest.fixture(autouse=True)
def own_log_handlers():
    """A command that runs in this process logs to its test's standard error, which then closes."""
    before = list(logging.root.handlers)
    yield
    for handler in list(logging.root.handlers):
        if type(handler) is logging.StreamHandler and handler not in before:
            logging.root.removeHandler(handler)

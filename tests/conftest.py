"""Settings that every test shares, and the --all option."""

import gc
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

BROWSER_TESTS = Path(__file__).parent / "browser"

# Nothing here multiplies large matrices, and numpy's idle threads spin in every process.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Seeded, so that a failure repeats. Untimed, because a first example may compile a kernel.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="add the browser and thorough tests")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if BROWSER_TESTS in item.path.parents:
            item.add_marker("thorough")
    # Files with slow tests go first, so that the processes of a parallel run finish together.
    slow_files = {item.path for item in items if item.get_closest_marker("thorough")}
    items.sort(key=lambda item: item.path not in slow_files)
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("thorough")])
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]


def pytest_collection_finish():
    gc.freeze()  # or each full collection of garbage would walk every test and every module
    gc.set_threshold(50_000)  # the searches make millions of small objects, and hardly a cycle

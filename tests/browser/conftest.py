"""Fixtures for tests that drive Chromium. Without it they skip, unless TTTLIB_REQUIRE_BROWSER=1."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from real_lab import WINDOW, NoBrowser, chromium, jupyter_lab, offline_page

LESSONS = Path(__file__).parents[2] / "notebooks"
# Optimising Pyodide takes seconds for each page, and a new visitor leaves before that pays.
NO_OPTIMISER = "--js-flags=--liftoff-only"


@pytest.fixture(scope="session")
def start_browser():
    """As `chromium`, but where there is none the test skips or fails."""

    @contextmanager
    def start(*options):
        try:
            with chromium(*options) as browser:
                yield browser
        except NoBrowser as reason:
            if os.environ.get("TTTLIB_REQUIRE_BROWSER") == "1":
                pytest.fail(f"TTTLIB_REQUIRE_BROWSER is set, but {reason}", pytrace=False)
            pytest.skip(str(reason))

    return start


@pytest.fixture(scope="module")
def browser(start_browser):
    with start_browser(NO_OPTIMISER) as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A page with no network. `page.blocked` lists what it asked other hosts for."""
    with offline_page(browser) as page:
        yield page


@pytest.fixture(scope="module")
def _page_of_the_file(browser):
    with offline_page(browser) as page:
        yield page


@pytest.fixture
def lasting_page(request, _page_of_the_file):
    """The page as the file's last test left it, since JupyterLab is slow to load."""
    page = _page_of_the_file
    page.set_viewport_size(WINDOW)
    failures = request.session.testsfailed
    yield page
    if request.session.testsfailed > failures:
        page.goto("about:blank")  # or a dialog that it left might fail the next test too
    blocked, page.blocked = page.blocked, []
    assert blocked == []


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """JupyterLab over a copy of the lessons. It asks for `browser` so as to skip with it."""
    with jupyter_lab(tmp_path_factory.mktemp("lab"), LESSONS) as lab:
        yield lab

"""These tests use JupyterLab with all that `tttlib lab` adds to it."""

import pytest
from real_lab import WITH_EXTENSION, jupyter_lab

from tttlib.course.notebook.lessons import lesson_paths


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """The extension is switched on by its setting, as a JupyterHub would do it."""
    lessons = lesson_paths()[0].parent
    with jupyter_lab(tmp_path_factory.mktemp("lab"), lessons, command=WITH_EXTENSION) as lab:
        yield lab


@pytest.fixture
def page(lasting_page):
    return lasting_page

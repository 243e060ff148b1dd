"""The tag that makes a cell read-only on the web: what it does, and that ours are true."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from cells import code, notebook
from nbformat import v4

import tttlib
from tttlib.course.export.notebook import Lesson
from tttlib.course.notebook.lessons import lesson_paths
from tttlib.course.notebook.running import read_notebook
from tttlib.course.site.page_data import page_data

TAG = "needs-jupyterlab"


def data_of(book):
    return page_data(Lesson(Path("mine"), "mine", book.cells), book, live=True)


def numbered(*cells):
    for number, cell in enumerate(cells):
        cell.id = str(number)
    return notebook(*cells)


def ran(source, result=None, *tags):
    cell = code(source, *tags)
    cell.outputs = [v4.new_output("execute_result", {"text/plain": result})] if result else []
    return cell


def untrue_tags(book, folder):
    data = data_of(book)
    boxes = {place["id"] for place in data["places"]}
    cells = [cell for cell in book.cells if cell.cell_type == "code" and cell.id not in boxes]
    lesson = {
        "code": data["code"],
        "stored": {cell.id: cell.outputs for cell in cells},
        "tagged": [cell.id for cell in cells if TAG in cell.metadata.get("tags", [])],
        "read_only": data["read_only"],
    }
    settings = {"PYTHONPATH": str(Path(tttlib.__file__).parents[1])}
    trial = subprocess.run(
        [sys.executable, Path(__file__).with_name("browser_trial.py")],
        input=json.dumps(lesson),
        capture_output=True,
        text=True,
        cwd=folder,
        env=os.environ | settings,
    )
    assert trial.returncode == 0, trial.stderr
    return trial.stdout.splitlines()


def test_a_tagged_cell_and_those_that_use_it_are_read_only():
    book = numbered(
        code("import math\nimport numba", TAG),
        code("fast = numba.njit(len)", TAG),
        code("n = fast([])"),
        code("n + 1"),
        code("math.pi"),
        code("while True:\n    pass"),
    )
    data = data_of(book)
    assert data["editable"] == ["4", "5"]
    assert ["earlier cell" in why for why in data["read_only"].values()] == [0, 0, 1, 1]


def test_with_no_record_a_cell_is_taken_to_alter_the_variables_that_it_uses():
    book = numbered(code("import math"), code("xs = [3, 1]"), code("xs.sort()"), code("math.e, xs"))
    assert [list(cell.alters) for cell in data_of(book)["code"]] == [[], [], ["xs"], ["xs"]]
    book.metadata.tttlib = {"alters": {"2": ["xs"]}}
    assert [list(cell.alters) for cell in data_of(book)["code"]] == [[], [], ["xs"], []]


def test_the_trial_finds_a_tag_that_is_missing_and_one_that_is_needless(tmp_path):
    book = numbered(
        ran("xs = [3, 1]"),
        ran("xs.sort()"),
        ran("xs", "[1,\n 3]"),
        ran("xs", "[3, 1]"),
        ran("{8, 1}, '0.5 s'", "({1, 8}, '12 ms')"),
        ran("import numba"),
        ran("import matplotlib", None, TAG),
        ran("2", "2", TAG),
    )
    assert untrue_tags(book, tmp_path) == [
        "3 needs the tag, as its result differs from the stored one",
        "5 needs the tag, as it fails with "
        "ModuleNotFoundError('import of numba halted; None in sys.modules')",
        "7 has the tag, but a browser can run it",
    ]


@pytest.mark.thorough
@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_a_lessons_tags_are_true(path, tmp_path):
    assert untrue_tags(read_notebook(path), tmp_path) == []

"""A teacher's own questions: written in JupyterLab, handed out, answered, put online and marked."""

import csv
from dataclasses import dataclass
from pathlib import Path

import nbformat
import pytest
from cells import code, notebook, text
from playwright.sync_api import expect
from real_site import hosted

from tttlib.course.cli import main
from tttlib.course.notebook.lessons import lesson_paths
from tttlib.course.notebook.outline import outline
from tttlib.course.notebook.running import read_notebook, run_notebook

PATIENT = {"timeout": 90_000}
EDITED, NEW = "02_three_bounds", "Mes questions"
PARAGRAPH = "Show your working to a neighbour."
RIGHT = {"two-moves": "9 × 8", "o-wins-at-ply-six": "120", "lines": "2(n + 1)", "opening": "draw"}
WRONG = {"two-moves": "36", "o-wins-at-ply-six": "148", "lines": "2n", "opening": "X"}


def test_a_question_can_be_tried_in_a_plain_jupyterlab(lab, page):
    lab.open(page, lab.write("mine.ipynb", "import tttlib", "", ""))
    cells = page.locator(".jp-Notebook .jp-Cell")
    for index, words in (1, "%%answer two-moves\n9 x 8"), (2, "**Answer:** `72`"):
        cells.nth(index).locator(".cm-content").click()
        page.keyboard.insert_text(words)
    lab.command(page, "notebook:change-cell-to-markdown")
    lab.command(page, "docmanager:save")
    lab.run_all(page)
    expect(cells.nth(1).locator(".jp-OutputArea")).to_contain_text("Correct", **PATIENT)
    expect(cells.nth(1)).to_contain_text("the number 72, exactly")


@dataclass
class Class:
    teacher: Path
    copies: Path


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    (teacher := tmp_path_factory.mktemp("class") / "my-lessons").mkdir()
    lesson = read_notebook(next(path for path in lesson_paths() if path.stem == EDITED))
    question, blank = next(p for p in outline(lesson).blanks if p[1].name == "o-wins-at-ply-six")
    question.cells[0].stored.source = "### Exercise 3: Fifth move\nIn how many has X just won?"
    blank.key_cell.stored.source = "**Answer:** `120`"
    place = question.cells[-1].index + 1
    lesson.cells[place:place] = [
        text(PARAGRAPH),
        text("### Exercise 4: Two moves in\nIn how many ways can a game begin, up to O's move?"),
        code("%%answer two-moves\n..."),
        text("**Answer:** `72`\n**Mistake:** `36` An X and an O differ."),
    ]
    nbformat.write(lesson, teacher / f"{EDITED}.ipynb")
    own = notebook(
        text("# Mes questions"),
        code("import tttlib as ttt"),
        text("## Lines\nHow many lines has an n×n board?"),
        code("%%answer lines\n..."),
        text("**Answer:** `2n + 2`"),
        text("## Opening\nWho wins after a corner opening?"),
        code("%%answer opening\n..."),
        text("**Answer:** `draw`\n**Hint:** Take the centre."),
    )
    nbformat.write(own, teacher / f"{NEW}.ipynb")
    assert (
        main(["lessons", str(copies := teacher.parent / "out"), str(teacher), "--no-solutions"])
        == 0
    )
    return Class(teacher, copies)


def answered(path, answers):
    copy = read_notebook(path)
    for _, blank in outline(copy).blanks:
        if blank.name in answers:
            blank.cell.stored.source = blank.cell.source.replace(
                "\n...", f"\n{answers[blank.name]}"
            )
    return copy


@pytest.mark.parametrize("answers", [RIGHT, WRONG], ids=["right", "wrong"])
def test_a_copy_is_checked_by_a_plain_kernel(course, answers):
    verdicts = {}
    for path in course.copies.iterdir():
        assert "Answer:" not in path.read_text(encoding="utf-8")
        copy = answered(path, answers)
        blanks = [blank.cell.stored for _, blank in outline(copy).blanks if blank.name in answers]
        for cell in run_notebook(notebook(code("import tttlib"), *blanks)).cells[1:]:
            stored = cell.outputs[0].metadata.tttlib
            verdicts[stored.exercise] = stored.outcome, stored.misconception
    expected = dict.fromkeys(answers, ("correct" if answers is RIGHT else "wrong", ""))
    mistake = {"two-moves": ("wrong", "An X and an O differ.")} if answers is WRONG else {}
    assert verdicts == expected | mistake


def test_they_are_printed(course, tmp_path):
    assert main(["worksheets", str(tmp_path), str(course.teacher)]) == 0
    for name, asked, key in (EDITED, "Exercise 4: Two moves in", "72"), (NEW, "Lines", "2n + 2"):
        sheet, answers = (
            (tmp_path / f"{name}-{kind}.html").read_text(encoding="utf-8")
            for kind in ("worksheet", "answers")
        )
        assert asked in sheet and f"<code>{key}</code>" not in sheet
        assert asked in answers and f"<code>{key}</code>" in answers


def test_they_are_checked_on_the_site(course, page, tmp_path):
    assert main(["site", str(tmp_path / "site"), str(course.teacher), "--no-solutions"]) == 0
    questions = {
        EDITED: {"Two moves in": "two-moves", "Fifth move": "o-wins-at-ply-six"},
        NEW: {"Lines": "lines", "Opening": "opening"},
    }
    with hosted(tmp_path / "site") as server:
        for lesson, asked in questions.items():
            page.goto(f"{server.url}{lesson}.html")
            for title, name in asked.items():
                heading = page.get_by_role("heading", name=title)
                box = page.locator("section.exercise", has=heading).locator(".box.typed")
                for answers, said in (WRONG, "Not right yet"), (RIGHT, "Correct"):
                    box.get_by_role("textbox").first.fill(answers[name])
                    box.get_by_role("button", name="Check").click()
                    expect(box).to_contain_text(said, **PATIENT)


@pytest.mark.parametrize("with_lessons", [True, False])
def test_they_are_marked(course, tmp_path, capsys, with_lessons):
    for student, answers in ("Student 1", RIGHT), ("Student 2", WRONG):
        (folder := tmp_path / "in" / student).mkdir(parents=True)
        for path in course.copies.iterdir():
            nbformat.write(answered(path, answers), folder / path.name)
    keys = ["--lessons", str(course.teacher)] * with_lessons
    assert main(["mark", str(tmp_path / "marks"), str(tmp_path / "in"), *keys]) == 0
    rows = csv.DictReader((tmp_path / "marks/marks.csv").read_text("utf-8-sig").splitlines())
    marks = {row["student"]: {row[name] for name in RIGHT} for row in rows}
    assert marks == {"Student 1": {"1"}, "Student 2": {"0"}}
    assert ("--lessons" in capsys.readouterr().out) != with_lessons
    assert PARAGRAPH not in (tmp_path / "marks/index.html").read_text("utf-8")

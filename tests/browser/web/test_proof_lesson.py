"""Lesson 14 in a browser with no numba: play against Qubic's certificate, and break it."""

import re

import pytest
from real_site import cell_of, edit, hosted, run, verdict, wake

from tttlib.course.notebook.lessons import lesson_paths

(LESSON,) = (path for path in lesson_paths() if path.name.startswith("14_"))


@pytest.fixture(scope="module")
def address(folder):
    with hosted(folder) as server:
        yield f"{server.url}{LESSON.stem}.html"


def lose(page, widget):
    """Block each threat, or take the first free square. Gives what the widget said each time."""
    said = [widget.inner_text()]
    while "X wins" not in said[-1]:
        threatened = widget.get_by_role("button", name=re.compile("blank, threatened"))
        square = threatened if threatened.count() else widget.get_by_role("button", name="blank")
        square.first.click()
        page.wait_for_function(
            "([widget, was]) => widget.innerText !== was", arg=[widget.element_handle(), said[-1]]
        )
        said.append(widget.inner_text())
    return " ".join(said)


def test_the_certificate_wins_on_the_site(page, address):
    page.goto(address)
    frame = page.locator(".widget").first
    wake(frame)
    said = lose(page, frame.locator(".ttt-widget"))
    assert "X follows threats from entry" in said and "It threatens the line" in said


def test_a_reader_can_break_the_file_on_the_site(page, address):
    page.goto(address)
    page.set_default_timeout(180_000)
    form = edit(cell_of(page, "del broken[500]"))
    said = run(form, "broken = rows.copy()\ndel broken[300]\nreferee(broken)")
    assert "The referee refuses it. There is a gap in row" in said


def test_a_reader_can_referee_qubic_on_the_site(page, address):
    """That it comes to the right end is held by the test of the lesson's tags."""
    page.goto(address)
    form = edit(cell_of(page, 'qubic = ttt.verify(maths / "qubic.proof")'))
    form.get_by_role("button", name="Run").click()
    form.locator("progress[value]").wait_for()
    form.get_by_role("button", name="Stop").click()
    assert verdict(form) == "Stopped."

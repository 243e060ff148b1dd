"""Practice by keyboard, in JupyterLab and on a phone's web page, and a question set by its name."""

import nbformat
import pytest
from playwright.sync_api import expect
from real_site import check, hosted, wake

from tttlib.course.cli import main
from tttlib.course.practice import TOPICS, question, question_named

SET = question("orbit-size", 417)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    sources = ["import tttlib as ttt", f"%%answer {SET.name}", 'ttt.practice("nim-move")']
    cells = [nbformat.v4.new_markdown_cell("# Week 5"), *map(nbformat.v4.new_code_cell, sources)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "week.ipynb")
    assert main(["site", str(folder / "maths"), str(folder / "week.ipynb")]) == 0
    with hosted(folder / "maths") as server:
        yield server.url


def on_show(widget, topic):
    """The question that the widget is asking, by the name that it shows."""
    box = widget.locator(f"textarea[data-form^='{topic}-']").first
    return question_named(box.get_attribute("data-form"))


def answer_by_keyboard(widget, topic):
    asked = on_show(widget, topic)
    widget.locator("textarea").first.focus()
    for line in asked.answer.splitlines():
        widget.page.keyboard.type(line.rpartition(": ")[2])
        widget.page.keyboard.press("Enter")
    widget.get_by_text("✓ Correct", exact=True).wait_for()
    return asked


def go_round_twice(widget, topic):
    first, keyboard = answer_by_keyboard(widget, topic), widget.page.keyboard
    for key in ("Tab", "Tab", "Tab", "Enter"):
        keyboard.press(key)
    widget.get_by_text(f"Answer. {first.solution.conclusion}", exact=True).wait_for()
    for key in ("Tab", "Enter"):
        keyboard.press(key)
    widget.locator(f"textarea:not([data-form='{first.name}'])").first.wait_for()
    expect(widget.locator("textarea").first).to_have_value("")
    assert answer_by_keyboard(widget, topic).wording != first.wording


def test_in_jupyterlab(page, lab):
    lab.open(page, lab.write("try.ipynb", 'import tttlib as ttt\nttt.practice("orbit-size")'))
    lab.run_all(page)
    go_round_twice(page.locator(".ttt-widget"), "orbit-size")


def test_every_topic_on_a_phone(page, site):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(site)
    page.get_by_role("link", name="Practice", exact=True).click()
    wake(page.locator(".widget"))
    widget = page.locator(".ttt-widget")
    for name, topic in reversed(TOPICS.items()):
        page.get_by_role("link", name=topic.title).click()
        asked = answer_by_keyboard(widget, name)  # so Pyodide makes the question that we do
        widget.get_by_role("button", name="Solution").click()
        widget.get_by_text(f"Answer. {asked.solution.conclusion}", exact=True).wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, name
    page.set_viewport_size({"width": 360, "height": 200})  # as with the keyboard up
    another = widget.get_by_role("button", name="Another")
    another.evaluate("button => button.scrollIntoView()")
    words = widget.locator(".ttt-scene .ttt-words").first
    expect(words).not_to_be_in_viewport()
    another.click()
    expect(words).to_be_in_viewport()
    page.goto(f"{site}practice-topics.html#mixed")
    page.reload()
    widget.get_by_text("Question 1 of 10", exact=True).wait_for()
    assert page.blocked == []


def test_a_teachers_page_has_the_set_question_and_the_practice(page, site):
    page.goto(f"{site}week.html")
    assert SET.text.replace("'", "’") in page.locator(".exercise").inner_text()
    assert page.locator(".exercise img").first.get_attribute("alt") == SET.picture.alt
    assert "Correct" in check(page.locator("form.box"), SET.answer)
    wake(page.locator(".widget"))
    go_round_twice(page.locator(".ttt-widget"), "nim-move")
    page.goto(f"{site}teachers.html")
    for file in ("week-practice.html", "week-practice-answers.html"):
        assert page.locator(f"a[href='{file}']").count() == 1

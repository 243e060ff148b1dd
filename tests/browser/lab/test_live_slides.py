"""Lessons as live slideshows in a real JupyterLab."""

from base64 import b64encode
from io import BytesIO

import nbformat
import pytest
from live_show import WALK, start_show
from nbformat.v4 import new_code_cell, new_markdown_cell
from PIL import Image
from real_lab import NOTEBOOK

from tttlib.course.lab.live_style import stamp

CELLS = [
    (new_markdown_cell, "slide", [], "## A question\n\nWho wins?"),
    (new_code_cell, "skip", [], "import tttlib as ttt"),
    (new_markdown_cell, "notes", [], "For the teacher alone."),
    (new_code_cell, "fragment", [], "ttt.draw.board(size=120)"),
    (new_code_cell, "slide", ["show-code"], "3**9"),
    (new_markdown_cell, "slide", [], "## Play"),
    (new_code_cell, "fragment", [], "ttt.widgets.play(opponent='human')"),
    (new_markdown_cell, "slide", [], "## Too long\n\n" + "- A point\n" * 30),
]


def write_show(path, cells):
    notebook = nbformat.v4.new_notebook()
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    for make, kind, tags, source in cells:
        metadata = {"slideshow": {"slide_type": kind}, "tags": tags}
        notebook.cells.append(make(source, metadata=metadata))
    stamp(notebook)
    nbformat.write(notebook, path)
    return path.name


def advance(page, to, key="Space"):
    page.keyboard.press(key)
    page.wait_for_function(f"{NOTEBOOK}.content.activeCellIndex === {to}")


def font_size(element):
    return element.evaluate(
        "element => parseFloat(getComputedStyle(element).fontSize) * element.currentCSSZoom"
    )


def on_screen(page, element):
    box = element.bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= page.viewport_size["height"]


@pytest.mark.parametrize("height", [720, 1080])
def test_a_show_has_large_type_no_stray_code_and_working_widgets(lab, page, height):
    write_show(lab.folder / f"show{height}.ipynb", CELLS)
    page.set_viewport_size({"width": height * 16 // 9, "height": height})
    lab.switch_to(page, f"show{height}.ipynb")
    lab.run_all(page)
    cell = page.locator(".jp-Notebook .jp-Cell").nth
    question = cell(0).locator(".jp-RenderedMarkdown p")
    assert font_size(question) < 16
    assert cell(3).locator(".jp-InputArea").is_visible()

    start_show(lab, page)
    assert font_size(question) >= height / 30
    advance(page, 3)
    assert not any(cell(index).is_visible() for index in (1, 2))
    assert not cell(3).locator(".jp-InputArea").is_visible()
    assert on_screen(page, picture := cell(3).locator("img"))
    assert picture.bounding_box()["height"] > height / 2
    advance(page, 4)
    assert cell(4).locator(".jp-InputArea").is_visible()
    advance(page, 5)
    advance(page, 6)
    assert on_screen(page, widget := cell(6).locator(".ttt-widget"))
    assert widget.bounding_box()["height"] > height * 0.7
    for square, mark in zip((1, 4, 2, 5, 3), "XOXOX", strict=True):
        widget.get_by_role("button", name=f"Square {square}:").click()
        widget.get_by_role("button", name=f"Square {square}: {mark}").wait_for()
    assert "X wins" in widget.text_content()
    widget.get_by_role("button", name="Square 7:").click(position={"x": 3, "y": 30})
    widget.get_by_label("Opponent").click(position={"x": 2, "y": 5}, trial=True)
    widget.click(position={"x": 4, "y": 100})  # nothing lies over its left edge
    sources = [each["source"] for each in lab.cells(page)]
    for keys in ("Escape", "Enter", "x"), ("Escape", "Tab", "Enter"):
        widget.focus()
        for key in keys:
            page.keyboard.press(key)
        assert [each["source"] for each in lab.cells(page)] == sources
    widget.focus()
    advance(page, 7, "PageDown")  # the widget keeps Space and the arrows
    [(_, excess)] = page.evaluate(WALK)
    assert excess > 0  # so test_every_lesson.py can see a slide that doesn't fit
    assert page.blocked == []


def pasted(source, metadata):
    """A Markdown cell with a picture far taller than the screen."""
    Image.new("RGB", (1500, 1500), "teal").save(picture := BytesIO(), "png")
    attachments = {"big.png": {"image/png": b64encode(picture.getvalue()).decode()}}
    return new_markdown_cell(source, metadata=metadata, attachments=attachments)


def test_a_clicker_works_pasted_pictures_fit_and_an_abandoned_show_is_over(lab, page):
    answer = '<details class="ttt-reveal"><summary>Show</summary>\n\nSix\n\n</details>'
    cells = [
        (new_markdown_cell, "slide", [], "## Guess"),
        (new_markdown_cell, "fragment", ["reveal"], answer),
        (pasted, "slide", [], "## Look\n\n![A grid](attachment:big.png)\n\nWhat do you see?"),
    ]
    lab.switch_to(page, name := write_show(lab.folder / "clicker.ipynb", cells))
    six = page.locator("details p")
    assert not six.is_visible()
    with page.expect_response(lambda reply: "slideshow" in reply.url and reply.status == 204):
        start_show(lab, page)
    advance(page, 1, "PageDown")
    assert six.is_visible()
    page.keyboard.press("b")  # a clicker's button for a blank screen
    advance(page, 2, "PageDown")
    assert len(lab.cells(page)) == 3
    picture = page.get_by_alt_text("A grid")
    picture.evaluate("image => image.decode()")
    assert on_screen(page, page.locator(".jp-RenderedMarkdown").get_by_text("What do you see?"))
    assert 360 < picture.bounding_box()["height"] < 720
    advance(page, 1, "PageUp")

    lab.open(page, name)  # with no end to the show
    page.locator(".jp-RenderedMarkdown").get_by_text("What do you see?").wait_for()
    assert page.locator(".jp-Deck").count() == 0


def test_a_teachers_key_and_working_are_never_projected(lab, page):
    name = write_show(lab.folder / "keys.ipynb", [CELLS[0], CELLS[5]])
    notebook = nbformat.read(lab.folder / name, 4)
    notebook.cells[1:1] = [
        new_markdown_cell("## Question 1\nHow many pairs?\n\nAnswer: 72"),
        new_code_cell("%%answer pairs\n..."),
        new_markdown_cell("**Answer:** `72`"),
        new_markdown_cell("## Respuesta\nNine, then eight."),
    ]
    for each in name, "next.ipynb":
        nbformat.write(notebook, lab.folder / each)
    shown = page.locator(".jp-Deck .jp-Cell.jp-deck-mod-onscreen")

    def go_through():
        for index, words in (1, "How many pairs?"), (5, "Play"):
            advance(page, index, "PageDown")
            shown.filter(has_text=words).wait_for()
            assert shown.count() == 1 and "72" not in shown.inner_text()

    lab.switch_to(page, name)
    start_show(lab, page)
    go_through()
    saved = page.evaluate(f"{NOTEBOOK}.context.model.toJSON().cells.map((cell) => cell.metadata)")
    assert ["slideshow" in metadata for metadata in saved[1:5]] == [False] * 4

    with page.expect_response("**/tttlib/projected"):  # one that is opened during the show
        lab.command(page, "docmanager:open", path="next.ipynb")
    shown.filter(has_text="Who wins?").wait_for()
    go_through()
    lab.command(page, "deck:stop")
    page.locator(".jp-RenderedMarkdown:visible").get_by_text("Answer: 72").first.wait_for()

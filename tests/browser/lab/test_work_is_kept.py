"""What `tttlib lab` does when a student leaves the path, in a real JupyterLab."""

from base64 import b64encode
from io import BytesIO

from nbformat.v4 import new_code_cell, new_markdown_cell
from PIL import Image
from playwright.sync_api import expect
from real_lab import NOTEBOOK

from tttlib.course.notebook.lessons import lesson_paths
from tttlib.course.notebook.roles import PLACE_TO_WRITE
from tttlib.course.notebook.running import read_notebook

PATIENT = {"timeout": 60_000}
STOP = "[data-command='notebook:interrupt-kernel']"
PROOF = """3*4*5 = 60, and 2*n*m < a_1 + b_1 <b> c
# of ways: __6__ \\(7\\) `8` &lt; [a](b) ~~9~~
    1. indented

- it costs $5 or $6
===
<script>alert(1)</script>"""


def open_cells(lab, page, name, *cells):
    lab.switch_to(page, lab.write(name, *cells))
    return page.locator(".jp-Notebook .jp-Cell").nth


def from_lesson_seven(*words):
    """Cells with no first line in their metadata, as in the copies of earlier releases."""
    cells = read_notebook(lesson_paths()[7]).cells
    return [next(cell for cell in cells if each in cell.source) for each in words]


def replace_text(page, cell, text):
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text) if text else page.keyboard.press("Delete")


def test_a_proof_shows_as_written_with_its_maths_and_pictures(lab, page):
    Image.new("RGB", (30, 30), "teal").save(picture := BytesIO(), "png")
    pasted = {"my_grid.png": {"image/png": b64encode(picture.getvalue()).decode()}}
    rich = "2*3*4 is $a*b*c < d_1$ and\n$$\nx_1 * y_1\n$$\n![my_grid.png](attachment:my_grid.png)"
    writing = {"metadata": {"tags": ["writing"]}}
    cell = open_cells(
        lab,
        page,
        "proof.ipynb",
        new_markdown_cell(PLACE_TO_WRITE, **writing),
        new_markdown_cell(rich, attachments=pasted, **writing),
        new_markdown_cell("The lesson's *own* words"),
    )
    shown = cell(0).locator(".jp-RenderedMarkdown")
    expect(shown.locator("em")).to_have_text(PLACE_TO_WRITE.strip("*"))
    expect(cell(2).locator("em")).to_have_text("own")
    expect(cell(1).locator("mjx-container")).to_have_count(2, **PATIENT)
    expect(cell(1).locator(".jp-RenderedMarkdown")).to_contain_text("2*3*4 is")
    assert cell(1).get_by_alt_text("my_grid.png").evaluate("image => image.naturalWidth") == 30

    shown.dblclick()
    replace_text(page, cell(0), PROOF)
    page.keyboard.press("Shift+Enter")
    expect(shown).to_contain_text("3*4*5")
    lab.command(page, "docmanager:save")
    assert shown.inner_text().strip() == PROOF
    assert lab.read("proof.ipynb").cells[0].source == PROOF


def test_an_answer_typed_over_and_saved_is_not_run_as_python(lab, page):
    question, old = from_lesson_seven("A different game", "%%answer losing-piles")
    about = {"tags": ["answer"], "tttlib": {"first_line": "%%answer flawless-games"}}
    new = new_code_cell("%%answer flawless-games\n...", metadata=about)
    cell = open_cells(lab, page, "typed.ipynb", question, old, new)
    replace_text(page, cell(1), "2, 7, 9, 14, 16")
    replace_text(page, cell(2), "7 * 2^9")
    lab.command(page, "docmanager:save")
    lab.run_all(page)
    for index in 1, 2:
        expect(cell(index).locator(".jp-OutputArea")).to_contain_text("Correct", **PATIENT)
    assert [each["source"] for each in lab.cells(page)[1:]] == [
        "%%answer losing-piles\n2, 7, 9, 14, 16",
        "%%answer flawless-games\n7 * 2^9",
    ]


def test_a_figure_outlasts_an_error_a_stop_and_clearing_and_runs_the_next_day(lab, page):
    figure, room = from_lesson_seven('draw.board("XO./.X./..O"', "# Room to work")
    cell = open_cells(lab, page, "figure.ipynb", new_code_cell("1 / 0"), figure, room)
    pictures = cell(1).locator(".jp-OutputArea img")
    lab.run_all(page)
    expect(cell(0)).to_contain_text("ZeroDivisionError")
    expect(pictures).to_have_count(1)

    replace_text(page, cell(0), "print('going', flush=True)\nwhile True: pass")
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(cell(0).locator(".jp-OutputArea")).to_contain_text("going", **PATIENT)
    lab.command(page, "docmanager:save")
    assert len(lab.read("figure.ipynb").cells[1].outputs) == 1
    page.locator(STOP).first.click()
    expect(cell(0)).to_contain_text("Stopped", **PATIENT)
    lab.command(page, "notebook:clear-all-cell-outputs")
    expect(cell(0)).not_to_contain_text("Stopped")
    expect(pictures).to_have_count(1)

    replace_text(page, cell(0), "")
    replace_text(page, cell(2), "print('value', minimax(empty))\nmine")
    lab.run_all(page)
    [drawn], said = lab.cells(page)[1]["outputs"], cell(2).locator(".jp-OutputArea")
    assert drawn["execution_count"] == lab.cells(page)[1]["execution_count"] == 3
    expect(said).to_contain_text("Using the lesson's own empty and minimax, from above. value 0")
    expect(said).to_contain_text("In line 2: mine NameError: name 'mine' is not defined. If a")


def test_an_endless_loop_is_cut_off_and_can_be_stopped(lab, page):
    steps = "print(n)", "print('.', end='', flush=True)", "print(n); display(ttt.Board())"
    loops = [new_code_cell(f"for n in range(10**12):\n    {step}") for step in steps]
    cell = open_cells(lab, page, "loop.ipynb", *loops)
    for index in range(len(loops)):
        cell(index).locator(".cm-content").click()
        page.keyboard.press("Control+Enter")
        expect(cell(index).get_by_text("output is cut off")).to_be_visible(**PATIENT)
        page.locator(STOP).first.click()
        expect(cell(index)).to_contain_text("Stopped", **PATIENT)
        lab.settle(page)
    assert cell(0).bounding_box()["height"] < 720
    lab.command(page, "docmanager:save")
    assert (lab.folder / "loop.ipynb").stat().st_size < 500_000


def test_a_teacher_s_key_is_tried_with_no_saving(lab, page):
    cell = open_cells(lab, page, "mine.ipynb", new_code_cell(), new_code_cell())
    replace_text(page, cell(1), "**Answer:** `72`")
    with page.expect_response(lambda reply: reply.request.method == "PUT" and "mine" in reply.url):
        lab.command(page, "notebook:change-cell-to-markdown")
    with page.expect_response(lambda reply: reply.request.method == "PUT" and "mine" in reply.url):
        replace_text(page, cell(0), "%%answer mine\n9 x 8")
    page.keyboard.press("Control+Enter")
    expect(cell(0).locator(".jp-OutputArea")).to_contain_text("Correct", **PATIENT)


def test_a_double_click_is_enough_to_start_a_proof_or_add_to_one(lab, page):
    place = new_markdown_cell(PLACE_TO_WRITE, metadata={"tags": ["writing"]})
    cell = open_cells(lab, page, "typing.ipynb", place, new_markdown_cell("The end"))
    for typed in ("Suppose not.", "Proof. "):
        cell(0).locator(".jp-RenderedMarkdown").dblclick()
        expect(cell(0).locator(".cm-content")).to_be_focused()
        page.keyboard.type(typed)
        page.keyboard.press("Shift+Enter")
    assert lab.cells(page)[0]["source"] in ("Suppose not.Proof. ", "Proof. Suppose not.")


def test_a_tablet_has_room_for_a_still_and_the_stepper(lab, page):
    page.set_viewport_size({"width": 768, "height": 1024})
    [stepper] = from_lesson_seven("search_stepper()")
    lab.open(page, lab.write("tablet.ipynb", stepper), tidy=False)
    cell = page.locator(".jp-Notebook .jp-Cell").nth
    page.wait_for_function("jupyterapp.shell.leftCollapsed")
    still = cell(0).locator(".jp-OutputArea img")
    expect(still).to_be_in_viewport(ratio=1)
    page.evaluate("jupyterapp.shell.expandLeft()")
    page.wait_for_function(f"{NOTEBOOK}.node.offsetWidth < 500")
    assert still.bounding_box()["width"] >= 660
    lab.run_all(page)
    assert cell(0).locator(".ttt-drawing").bounding_box()["width"] > 850

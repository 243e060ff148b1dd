"""A student at a real JupyterLab: typing answers, leaving, and coming back the next day."""

import json

from playwright.sync_api import expect
from real_lab import jupyter_lab, offline_page

PATIENT = {"timeout": 60_000}


def cell_of(lab, page, text):
    index = next(i for i, cell in enumerate(lab.cells(page)) if text in cell["source"])
    return page.locator(".jp-Notebook .jp-Cell").nth(index)


def enter(page, cell, *keys, text=""):
    """Go to the end of a cell, press some keys, type, and run it."""
    cell.locator(".cm-content").click()
    for key in ("Control+End", *keys):
        page.keyboard.press(key)
    page.keyboard.type(text)
    page.keyboard.press("Control+Enter")
    return cell.locator(".jp-OutputArea")


def test_answers_typed_in_a_fresh_kernel(lab, page):
    lab.switch_to(page, "02_three_bounds.ipynb")
    bounds = cell_of(lab, page, "%%answer six-square-bounds")
    said = enter(page, bounds, "Control+a", text="Fillings: 3^6\nOrders: 6!\nFull boards: C(6,3)")
    expect(said).to_contain_text("CorrectI read 729, 720, 20.", **PATIENT)

    count = cell_of(lab, page, "%%answer o-wins-at-ply-six")
    said = enter(page, count, "Shift+Home", "Backspace")
    expect(said).to_contain_text("Not answered yet", **PATIENT)
    expect(enter(page, count, text="148 or 160")).to_contain_text("I can't tell", **PATIENT)
    expect(enter(page, count, "Shift+Home", text="8 x 6C3")).to_contain_text(
        "X had already won", **PATIENT
    )
    expect(enter(page, count, "Control+a", text="160 - 12")).to_contain_text("Correct", **PATIENT)
    assert "%%answer o-wins-at-ply-six\n160 - 12" in [cell["source"] for cell in lab.cells(page)]

    board = cell_of(lab, page, "%%answer impossible-four-by-four")
    said = enter(page, board, "Enter", text="xoox\noxxo\noxxo\nxo.x")
    expect(said).to_contain_text("Correct", **PATIENT)


def test_words_typed_outside_a_box_change_nothing(lab, page):
    lab.switch_to(page, lab.write("keys.ipynb", "1", "2"))
    before = lab.cells(page)
    page.locator(".jp-Notebook .jp-Cell .cm-content").first.click()
    page.keyboard.press("Escape")
    page.locator(".jp-Notebook.jp-mod-commandMode").wait_for()
    page.keyboard.type("x adds a mark, by move 3")
    assert lab.cells(page) == before
    page.keyboard.press("Shift+Enter")
    expect(page.locator(".jp-OutputArea-output")).to_have_text("1", **PATIENT)


def test_errors_and_the_stop_button_give_no_traceback(lab, page):
    endless = "print('going', flush=True)\nttt.prove(ttt.Rules(8, k=5), seconds=600)"
    lab.switch_to(
        page, lab.write("errors.ipynb", "ttt.Board().play(10)", "comb(9, 5)", "6!", endless)
    )
    cells = page.locator(".jp-Notebook .jp-Cell")
    said = enter(page, cells.nth(0))
    expect(said).to_contain_text("In line 1: ttt.Board().play(10)", **PATIENT)
    assert len(said.inner_text().strip().splitlines()) == 2
    lab.settle(page)
    expect(enter(page, cells.nth(1))).to_contain_text("Run All Above Selected Cell", **PATIENT)
    lab.settle(page)
    expect(enter(page, cells.nth(2))).to_contain_text("write factorial(n)", **PATIENT)
    lab.settle(page)
    said = enter(page, cells.nth(3))
    expect(said).to_contain_text("Proving", **PATIENT)
    page.locator("[data-command='notebook:interrupt-kernel']").first.click()
    expect(said).to_have_text("going Stopped. Run the cell again to start it afresh.", **PATIENT)


def test_the_next_day(browser, lab, page, tmp_path):
    lesson = "07_minimax.ipynb"
    lab.switch_to(page, lesson)
    enter(page, cell_of(lab, page, "%%answer find-the-forks"), "Shift+Home", text="not 7")
    enter(page, cell_of(lab, page, "%%answer choose-a-row"), "Shift+Home", "Backspace", "Backspace")
    lab.run_all(page)
    assert all(cell["execution_count"] for cell in lab.cells(page) if cell["cell_type"] == "code")
    live = sum("widget-view" in json.dumps(cell.get("outputs")) for cell in lab.cells(page))
    lab.command(page, "docmanager:save")
    lab.command(page, "notebook:shutdown-kernel")
    assert live and "widget-view" not in json.dumps(lab.read(lesson))

    with (
        jupyter_lab(tmp_path, lab.folder, command=("tttlib", "lab", ".")) as tomorrow,
        offline_page(browser) as page,
    ):
        tomorrow.open(page, lesson)
        assert page.evaluate("jupyterapp.isPluginActivated('tttlib:lessons')")
        expect(page.locator(".jp-OutputArea").get_by_text("wake")).to_have_count(live, **PATIENT)
        expect(page.get_by_text("model not found")).to_have_count(0)
        forks = cell_of(tomorrow, page, "%%answer find-the-forks")
        expect(forks).to_contain_text('You typed "not 7"', **PATIENT)
        expect(enter(page, forks, "Shift+Home", text="4 and 7")).to_contain_text(
            "Correct", **PATIENT
        )

        function = cell_of(tomorrow, page, '"mend-the-minimax"')
        function.get_by_text("best = 0").click()
        page.keyboard.press("End")
        page.keyboard.type(' - 1 if board.turn == "X" else 1')
        page.keyboard.press("Control+Enter")
        expect(function.locator(".jp-OutputArea")).to_contain_text("Correct", **PATIENT)
        tomorrow.command(page, "notebook:shutdown-kernel")

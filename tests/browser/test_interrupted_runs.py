"""Runs that stall, wait, fail or are stopped, in a JupyterLab without our extension."""

import nbformat
import pytest
from live_widget import Widget
from real_lab import NOTEBOOK, PATIENCE

from tttlib.course.notebook.needs import Code, needed

GAME = "import tttlib as ttt\nttt.widgets.play(opponent='human')"
# Freezes the page for three seconds, just as it starts to load the next widget's script. The script
# then waits as well, since after a freeze it may otherwise finish before an overdue timer is seen.
STALL = """() => {
  const real = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    URL.createObjectURL = real;
    for (const start = Date.now(); Date.now() - start < 3000; );
    window.stalled = true;
    const pause = "await new Promise((done) => setTimeout(done, 3000));";
    return real.call(URL, new Blob([pause, blob], { type: blob.type }));
  };
}"""


@pytest.fixture
def page(lasting_page):
    return lasting_page


def test_a_widget_answers_though_the_page_stalled_while_it_loaded(lab, page):
    lab.switch_to(page, lab.write("stalled.ipynb", GAME))
    page.evaluate(STALL)
    lab.run_all(page)
    game = Widget(page.locator(".ttt-widget"))
    game.press(5, 1)
    game.holds("O...X....")
    assert page.evaluate("window.stalled")


def test_a_waiting_widget_says_why_and_keeps_the_click(lab, page):
    held_up = "import os, time\nwhile not os.path.exists('go'):\n    time.sleep(0.05)"
    lab.switch_to(page, lab.write("waiting.ipynb", GAME, held_up))
    page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    game = Widget(page.locator(".ttt-widget"))
    reason = game.root.locator(".ttt-waiting")
    game.press(5)
    game.expect(reason).to_contain_text("Run All, or another cell, is still going")
    (lab.folder / "go").touch()
    game.holds("....X....")
    game.expect(reason).to_be_hidden()

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    game.press(1)
    game.expect(reason).to_contain_text("Python has restarted")


def test_stop_ends_a_long_proof_and_the_next_call_is_right(lab, page):
    endless = "import tttlib as ttt\nttt.prove(ttt.Rules(8, k=5), seconds=600)"
    after = 'print("winner:", ttt.prove(ttt.Rules(5, 6, k=4)).winner)'
    lab.switch_to(page, lab.write("stop.ipynb", endless, after))
    outputs = page.locator(".jp-OutputArea")
    page.locator(".jp-Cell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    bar = outputs.locator(".jupyter-widgets.widget-hbox", has_text="Proving")
    bar.wait_for()
    page.locator("[data-command='notebook:interrupt-kernel']").first.click()
    outputs.get_by_text("KeyboardInterrupt").first.wait_for()
    bar.wait_for(state="detached")
    page.locator(".jp-Cell .cm-content").nth(1).click()
    page.keyboard.press("Shift+Enter")
    assert outputs.get_by_text("winner:").inner_text().strip() == "winner: X"


def test_run_all_goes_past_a_player_who_throws_dice(lab, page):
    """The cells above the player's can't be affected, so only those that are needed are run."""
    lesson = nbformat.read(lab.folder / "12_menace.ipynb", 4)
    code = [cell for cell in lesson.cells if cell.cell_type == "code"]
    [place] = [i for i, cell in enumerate(code) if cell.source.startswith("def mine")]
    code[place].source = "import random\n\ndef mine(board):\n    return random.choice(board.moves)"
    above = [Code(cell.id, cell.source, ()) for cell in code[:place]]
    used = needed(above, "\n".join(cell.source for cell in code[place:] if "%%" not in cell.source))
    for cell in code:
        cell.outputs, cell.execution_count = [], None
    lab.switch_to(page, lab.write("dice.ipynb", *(each.source for each in used), *code[place:]))
    lab.run_all(page)  # this returns at the first error, though the other cells carry on
    page.wait_for_function(
        f"{NOTEBOOK}.content.widgets.findLast(cell => cell.model.type === 'code')"
        ".model.executionCount",
        timeout=PATIENCE * 1000,
    )
    cells = [cell for cell in lab.cells(page) if cell["cell_type"] == "code"]
    assert all(cell["execution_count"] for cell in cells)
    [failed] = [cell for cell in cells if any("ename" in out for out in cell["outputs"])]
    assert failed["source"].startswith("ttt.odds(mine")
    [league] = [str(cell["outputs"]) for cell in cells if "league = {" in cell["source"]]
    assert "mine gave two different replies" in league
    assert "58.5 / 28.8" in league

"""Each lesson in JupyterLab: read as it comes, shown as slides, and run on a slow computer."""

import pytest
from half_speed import half_speed
from live_show import WALK, start_show
from live_widget import Widget

from tttlib.course.notebook.lessons import lesson_paths
from tttlib.course.notebook.running import read_notebook

LIVE_VIEW = "application/vnd.jupyter.widget-view+json"
# Each widget sends Python a click, or a choice from a menu or a slider. It is then busy until the
# answer comes. Gives whether each is busy.
CLICK_EACH = """(roots) => roots.map((root) => {
    const input = root.querySelector("button") ?? root.querySelector("select, input");
    if (!input) return null;
    if (input.matches("button")) input.click();
    else input.dispatchEvent(new Event("input", { bubbles: true }));
    return root.querySelector(".ttt-body").getAttribute("aria-busy");
})"""


def check_stored_pictures(lab, page, cells):
    """They show before anything is run, though the notebook is not trusted."""
    bundles = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    assert not any(LIVE_VIEW in bundle for bundle in bundles)
    page.wait_for_function(
        "count => [...document.querySelectorAll('.jp-OutputArea img[alt]')]"
        ".filter(image => image.naturalWidth > 0).length >= count",
        arg=sum("image/svg+xml" in bundle or "image/png" in bundle for bundle in bundles),
    )
    for still in (bundle for bundle in bundles if is_widget(bundle)):
        page.get_by_alt_text(still["text/plain"], exact=True).first.wait_for()
    shown = [cell for cell in lab.cells(page) if cell.get("outputs")]
    assert not any(cell["metadata"].get("trusted") for cell in shown)


def is_widget(bundle):
    return "ttt-still" in bundle.get("text/html", "")


def check_show(lab, page, cells):
    """It reaches every step, and every slide fits."""
    types = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in cells]
    steps = [index for index, kind in enumerate(types) if kind not in ("notes", "skip")]
    start_show(lab, page)
    page.wait_for_function(
        "![...document.querySelectorAll('.jp-RenderedMarkdown, .jp-RenderedLatex')]"
        ".some((text) => /\\$\\$|displaystyle/.test(text.textContent))"  # until maths is typeset
    )
    walked = page.evaluate(WALK)
    lab.command(page, "deck:stop")
    assert [index for index, _ in walked] == steps
    assert [(cells[index].source[:60], excess) for index, excess in walked if excess] == []


def check_run_all(lab, page):
    """Every cell runs with no error or warning, and then every widget answers."""
    with half_speed(page.context.browser):
        lab.run_all(page)
        code = [cell for cell in lab.cells(page) if cell["cell_type"] == "code"]
        assert [cell["execution_count"] for cell in code] == list(range(1, len(code) + 1))
        outputs = [output for cell in code for output in cell["outputs"]]
        assert [out for out in outputs if "evalue" in out or out.get("name") == "stderr"] == []
        count = sum(is_widget(output.get("data", {})) for output in outputs)
        assert count
        roots = page.locator(".ttt-widget")
        Widget(roots.first).expect(roots).to_have_count(count)
    busy = roots.evaluate_all(CLICK_EACH)
    assert "true" in busy and "false" not in busy
    for root in roots.all():
        Widget(root).settle()


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_a_lesson_can_be_read_shown_and_run(lab, page, path):
    cells = read_notebook(path).cells
    lab.switch_to(page, path.name)
    check_stored_pictures(lab, page, cells)
    check_show(lab, page, cells)
    check_run_all(lab, page)

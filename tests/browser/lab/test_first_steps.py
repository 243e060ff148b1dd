"""The first two things that a student does: sign the copy, which saves it, and Run All."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from real_lab import NOTEBOOK

from tttlib.course.notebook.roles import PLACE_FOR_NAME

GROWS = "import tttlib as ttt\nttt.draw.board(size=100)"


def test_a_name_typed_after_a_double_click_or_enter_replaces_the_invitation(lab, page):
    names = [new_markdown_cell(PLACE_FOR_NAME, metadata={"tags": ["name"]}) for _ in range(2)]
    lab.switch_to(page, lab.write("name.ipynb", new_markdown_cell("# Title"), *names, ""))
    editor = page.locator(".jp-MarkdownCell .cm-focused")

    def type_in(words):
        editor.wait_for()
        page.keyboard.type(words)
        page.keyboard.press("Shift+Enter")
        editor.wait_for(state="detached")

    page.get_by_text("double-click here").locator("visible=true").first.dblclick()
    type_in("Student")
    page.keyboard.press("Enter")
    type_in("Student 2")
    page.locator(".jp-RenderedMarkdown", has_text="Student").first.dblclick()
    editor.wait_for()
    page.keyboard.press("End")
    type_in(" 1")
    signed = [cell["source"] for cell in lab.cells(page)[1:3]]
    assert signed == ["**Your name:** Student 1", "**Your name:** Student 2"]
    page.wait_for_function(f"!{NOTEBOOK}.context.model.dirty")
    saved = lab.read("name.ipynb")
    assert [cell.source for cell in saved.cells[1:3]] == signed


def test_a_slow_save_is_not_overtaken_by_the_next(lab, page):
    lab.switch_to(page, lab.write("slow.ipynb", new_markdown_cell("Words")))
    page.evaluate(f"""async () => {{
      const {{ contents }} = jupyterapp.serviceManager, {{ context, content }} = {NOTEBOOK};
      const write = (text) => content.widgets[0].model.sharedModel.setSource(text);
      const save = contents.save.bind(contents);
      contents.save = async (...given) => {{
        delete contents.save;
        const saved = await save(...given);
        write("Second");
        context.save().then(() => (window.savedTwice = true));
        await new Promise((done) => setTimeout(done, 1000));
        return saved;
      }};
      write("First");
    }}""")
    page.wait_for_function("window.savedTwice || document.querySelector('.jp-Dialog')")
    assert page.locator(".jp-Dialog").all_inner_texts() == []
    assert lab.read("slow.ipynb").cells[0].source == "Second"


def test_run_all_leaves_the_reader_where_they_were(lab, page):
    cells = []
    for number in range(12):
        cells += [new_markdown_cell(f"Part {number}." + "\n\nWords." * 5), new_code_cell(GROWS)]
    lab.switch_to(page, lab.write("place.ipynb", *cells))
    read = page.locator(".jp-RenderedMarkdown").get_by_text("Part 5.")
    read.click()
    read.evaluate("words => words.closest('.jp-Cell').scrollIntoView()")
    page.evaluate(f"{NOTEBOOK}.content.outerNode.scrollBy(0, -20)")
    before = read.bounding_box()["y"]
    lab.run_all(page)
    page.wait_for_function(
        "[...document.querySelectorAll('.jp-OutputArea img')].filter(each => each.height).length"
        " === 12"
    )
    page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    assert read.bounding_box()["y"] == pytest.approx(before, abs=2)
    assert page.evaluate(f"{NOTEBOOK}.content.activeCellIndex") == 10

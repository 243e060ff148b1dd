"""The web edition, built, served under a sub-path, and used in Chromium with no other host."""

import csv
import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from axe import axe_core
from real_lab import offline_page
from real_site import (
    add,
    box_of,
    check,
    download,
    hosted,
    load,
    published_solutions,
    run,
    verdict,
    wake,
)

import tttlib as ttt
from tttlib.course.checking.answer_cell import exercise_named_in
from tttlib.course.checking.verdict import Verdict
from tttlib.course.cli import main
from tttlib.course.notebook.lessons import lesson_paths
from tttlib.course.site import write_site
from tttlib.course.site.packages import RARE_ARCHIVE, RARE_MODULES

LESSONS = {path.stem: path for path in lesson_paths()}
BURNSIDE = "06_burnside.html"
MENDED = """def my_classes(rules):
    return sum(3 ** len(g.cycles) for g in rules.symmetries) // len(rules.symmetries)"""
PROOF = "Each turn fixes $a$ rings, <b>so</b> p | aᵖ − a.\n\nQED"
OPENS_A_WIDGET = re.compile(r"ttt\.(widgets\.\w+|practice)\(")
USABLE = "button[data-key]:not([aria-disabled=true], [aria-pressed=true]), input, select"


@pytest.fixture(scope="module")
def violations(browser, tmp_path_factory):
    return axe_core(tmp_path_factory)


@pytest.fixture(scope="module")
def site(folder):
    with hosted(folder) as server:
        yield server.url


@pytest.fixture
def page(page):
    """Pyodide may throw an error of its own about a file that a test lists in `page.lost`."""
    errors, page.lost = [], []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
    yield page
    unexpected = [error for error in errors if not any(file in error for file in page.lost)]
    assert (unexpected, page.blocked) == ([], [])


def use(control):
    kind = control.evaluate("control => control.type")
    if kind == "select-one":
        control.select_option(index=control.locator("option").count() - 1)
    elif kind == "range":
        control.press("End")
    else:
        control.click()


def work(frame):
    """Use a square and then every control. Gives how many different things the widget showed."""
    wake(frame)
    seen = {frame.locator(".ttt-scene").inner_html()}
    for part, most in ((".ttt-scene", 1), (".ttt-controls", 12)):
        controls = frame.locator(part).locator(USABLE).filter(visible=True)
        for number in range(most):
            if number < controls.count():
                use(controls.nth(number))
                frame.locator(".ttt-body[aria-busy=false]").wait_for()
                assert frame.locator(".widget-note").inner_text() == ""
                seen.add(frame.locator(".ttt-scene").inner_html())
    return len(seen)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_works_on_a_phone_and_with_a_screen_reader(page, site, name, violations):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{site}{name}.html")
    sources = [cell.source for cell in nbformat.read(LESSONS[name], 4).cells if "outputs" in cell]
    frames = page.locator(".widget").all()
    assert len(frames) == sum(bool(OPENS_A_WIDGET.search(source)) for source in sources)
    for frame in frames:
        assert work(frame) > 1 or not frame.locator(USABLE).count()  # some only report
    solutions = dict(published_solutions(LESSONS[name]))
    assert page.locator(".box.typed, .box.code").count() == len(solutions) > 0
    assert "cell" not in check(page.locator(".box.typed").first, "")
    for index, text in solutions.items():
        assert "✓ Correct" in check(page.locator(f".box[data-cell='{index}']"), text)
    archives = {Path(url).stem for url in asked if url.endswith(".zip")}
    assert "python_stdlib" in archives and RARE_ARCHIVE not in archives

    assert page.locator(".ttt-reveal[open]").count() == 0
    words = " ".join(page.locator(".prose, .widget").all_inner_texts())
    assert not re.search(r"(?i)\brun (all|each)( \w+)? cells?\b|double-click", words)
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert violations(page, contrast=False) == ""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_fault_in_a_lesson_that_is_being_worked_on(page, site, violations, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{site}00_start_here.html")
    wake(page.locator(".widget").first)
    check(page.locator(".box.typed").first, "72")
    own = add(page, page.locator("#more"), "code")
    run(own, "def halve(n):  # a slip\n    return 'half' / 2\nhalve(4)")
    add(page, own, "text")
    assert violations(page) == ""
    page.get_by_role("button", name="Clear my work").click()
    assert violations(page) == ""


@pytest.mark.parametrize(
    "name",
    ["index", "teachers", "practice-topics"]
    + [f"00_start_here-{kind}" for kind in ("slides", "worksheet", "answers")],
)
def test_axe_finds_no_fault_in_the_other_pages(page, site, violations, name):
    page.goto(f"{site}{name}.html")
    assert violations(page) == ""
    page.evaluate("document.body.append(new Image(9, 9))")
    assert "image-alt" in violations(page, contrast=False)


def test_work_survives_a_reload_a_download_another_device_and_marking(
    browser, page, site, tmp_path
):
    page.goto(site)
    page.get_by_role("link", name="Burnside’s lemma").click()
    assert "I read 21" in check(box_of(page, "Every 2×2 board"), "168 ÷ 8")
    assert "Not right yet" in check(box_of(page, "Three crosses"), "84")
    page.get_by_label("Your function: Find the bug").fill(MENDED)  # and never checked
    page.get_by_label("A theorem about primes").fill(PROOF)

    page.reload()
    assert "Correct" in verdict(box_of(page, "Every 2×2 board"))
    path = download(page, tmp_path / "class" / "Pupil 1")
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    cells = {exercise_named_in(cell.source): cell for cell in notebook.cells if "outputs" in cell}
    assert cells["classes-of-two-by-two"].source == "%%answer classes-of-two-by-two\n168 ÷ 8"
    assert cells["beads-on-a-ring"].source == "%%answer beads-on-a-ring\n..."
    assert Verdict.from_output(cells["mend-the-cycle-count"].outputs[-1]).passed
    assert PROOF in [cell.source for cell in notebook.cells]

    with offline_page(browser) as other:
        other.goto(f"{site}07_minimax.html")
        assert "none of this lesson’s exercises" in load(other, path)
        other.goto(site + BURNSIDE)
        assert "is not a notebook" in load(other, __file__)
        other.get_by_label("Three crosses").fill("16")
        replies = iter([True, False])  # mix them, and replace nothing
        other.on("dialog", lambda asked: asked.accept() if next(replies) else asked.dismiss())
        assert "Loaded 3 answers" in load(other, path)
        assert other.get_by_label("Three crosses").input_value() == "16"
        assert other.get_by_label("A theorem about primes").input_value() == PROOF
        assert "Correct" in verdict(other.locator(".box.code"))

    page.get_by_role("link", name="All lessons").click()
    progress = page.locator(".progress[data-lesson='06_burnside']:not(:empty)")
    assert re.fullmatch(r"2 of \d right", progress.inner_text())
    page.get_by_role("button", name="Clear my work").click()
    page.get_by_role("button", name="Clear it all").click()
    assert (progress.inner_text(), page.evaluate("localStorage.length")) == ("Not started", 0)

    assert main(["mark", str(tmp_path / "marked"), str(tmp_path / "class")]) == 0
    marks = (tmp_path / "marked" / "marks.csv").read_text("utf-8-sig")
    (row,) = csv.DictReader(marks.splitlines())
    names = ["classes-of-two-by-two", "three-crosses", "mend-the-cycle-count", "beads-on-a-ring"]
    assert [row[name] for name in names] == ["1", "0", "1", ""]


def test_a_board_whose_top_row_is_empty_is_loaded_whole(page, site, tmp_path):
    cell = nbformat.v4.new_code_cell("%%answer follow-the-moves\n...\n.X.\n..O")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "mine.ipynb")
    page.goto(f"{site}00_start_here.html")
    assert "Loaded 1 answer" in load(page, tmp_path / "mine.ipynb")
    typed = [field.input_value() for field in page.locator(".typed textarea").all()]
    assert "...\n.X.\n..O" in typed


@pytest.mark.own_visitor
def test_bad_code_gets_a_sentence_and_the_page_carries_on(page, site):
    page.clock.install()
    page.goto(site + BURNSIDE)
    box = page.locator(".box.code")
    fault = "In line 1: def my_classes(rules)\nSyntaxError: expected ':'"
    assert check(box, "def my_classes(rules)\n    return 1") == fault
    assert "Not right yet" in check(box, "def my_classes(rules):\n    while True:\n        pass")
    assert "which a browser doesn’t have" in check(box, "import matplotlib")
    assert "Correct" in check(box, f"import sympy\nassert sympy.isprime(23)\n{MENDED}")

    box.locator("textarea").fill("while True:\n    print('again')")
    box.get_by_role("button", name="Check").click()
    assert work(page.locator(".widget").first) > 1
    page.clock.run_for(21_000)
    assert "taking too long" in verdict(box)
    assert "Correct" in check(box, MENDED)


def test_an_exercise_that_needs_a_computer_has_a_place_to_work(page, site):
    page.goto(f"{site}01_game_tree.html")
    page.get_by_text("Work it out in Python").first.click()
    box = page.locator(".box.scratch").first
    assert check(box, "len(list(ttt.positions()))") == "5478"
    assert ttt.Board.play.__doc__.splitlines()[0] in check(box, "help(ttt.Board.play)")
    assert check(box, f"import {', '.join(RARE_MODULES)}\nprint('all here')").strip() == "all here"


@pytest.mark.own_visitor
def test_an_endless_loop_in_a_player_is_named(page, tmp_path):
    sources = [
        "import tttlib as ttt\ndef ponderer(board):\n    while True:\n        pass",
        "ttt.widgets.play(opponent=ponderer)",
        "ttt.widgets.detective()",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    nbformat.write(notebook, tmp_path / "Mine & more.ipynb")
    write_site([tmp_path / "Mine & more.ipynb"], tmp_path / "site", solutions=True)
    with hosted(tmp_path / "site") as server:
        page.clock.install()
        page.goto(server.url)
        page.get_by_role("link", name="Mine & more").click()
        game, detective = page.locator(".widget").all()
        wake(game)
        wake(detective)
        game.get_by_role("button", name="Square 5").click()
        page.clock.run_for(13_000)
        assert "a loop that never ends" in game.locator(".widget-note").inner_text()
        detective.get_by_role("button", name="Square 9").click()
        detective.get_by_text("had to start again").wait_for()


def test_a_deck_is_live_from_the_site_and_still_from_a_file(page, site, folder):
    page.goto(f"{site}00_start_here-slides.html")
    page.locator(".widget").first.wait_for(state="attached")
    page.evaluate("""() => {
        const { h } = Reveal.getIndices(document.querySelector('.widget').closest('section'))
        Reveal.slide(h, 0, 99)
    }""")
    frame = page.locator(".widget").first
    slide = page.evaluate("Reveal.getIndices().h")
    wake(frame)
    frame.get_by_role("button", name="Square 5: blank").press("Space")
    frame.get_by_role("button", name="Square 5: X").wait_for()
    assert page.evaluate("Reveal.getIndices().h") == slide
    page.wait_for_function("document.querySelector('.live').getBoundingClientRect().bottom < 700")

    page.goto((folder / "00_start_here-slides.html").as_uri())
    page.wait_for_function("window.Reveal?.isReady()")
    assert page.locator(".ttt-still img").count() > 0 == page.locator(".widget").count()


@pytest.mark.parametrize("lost", ["wasm.zip", "python_stdlib.zip", "numpy.zip"])
def test_without_python_the_page_says_so_and_keeps_work(page, folder, tmp_path, lost):
    page.lost.append(lost)
    ignore = shutil.ignore_patterns(lost, "0[1-9]_*", "1?_*", "*-*.html")
    shutil.copytree(folder, tmp_path / "site", ignore=ignore)
    with hosted(tmp_path / "site") as server:
        page.goto(f"{server.url}00_start_here.html")
        page.get_by_text("Python couldn’t be loaded, so").wait_for()
        assert page.locator(".widget img").first.is_visible()
        page.locator(".box.typed textarea:visible").first.fill("72")
        cells = json.loads(download(page, tmp_path).read_text("utf-8"))["cells"]
        assert any(cell["source"].endswith(("\n72", ": 72")) for cell in cells)


def test_a_download_that_fails_stops_only_the_code_that_needed_it(page, folder, tmp_path):
    ignore = shutil.ignore_patterns("0[02-9]_*", "1?_*", "*-*.html")
    shutil.copytree(folder, tmp_path / "site", ignore=ignore)
    needs = {
        f"{RARE_ARCHIVE}.zip": "import argparse\nprint('all here')",
        "qubic.proof.txt": "from pathlib import Path\n"
        "(Path(ttt.__file__).parent / 'maths/qubic.proof').read_text()\nprint('all here')",
    }
    with hosted(tmp_path / "site") as server:
        page.goto(f"{server.url}01_game_tree.html")
        page.get_by_text("Work it out in Python").first.click()
        box = page.locator(".box.scratch").first
        assert check(box, "ttt.remembered = 72\nttt.remembered") == "72"
        for name, code in needs.items():
            (file,) = (tmp_path / "site").rglob(name)
            hidden = file.rename(tmp_path / name)
            assert "Check your connection" in check(box, code)
            assert not page.get_by_text("Python couldn’t be loaded, so").is_visible()
            assert check(box, "ttt.remembered") == "72"
            hidden.rename(file)
            assert check(box, code).strip() == "all here"


def test_a_page_opened_from_a_file_says_so(browser, folder):
    with offline_page(browser) as page:
        page.goto((folder / BURNSIDE).as_uri())
        assert page.get_by_text("opened from a file").is_visible()
        assert page.locator(".kicker").first.inner_text() == "LESSON 6"  # so it has its styles


def test_a_browser_that_stores_nothing_says_so(page, site, tmp_path):
    refusal = "{ get() { throw new DOMException('', 'SecurityError') } }"
    page.add_init_script(f"Object.defineProperty(window, 'localStorage', {refusal})")
    page.goto(site + BURNSIDE)
    assert page.get_by_text("won’t keep your work").is_visible()
    assert "Correct" in check(box_of(page, "Every 2×2 board"), "21")
    assert "two-by-two\\n21" in download(page, tmp_path).read_text("utf-8")

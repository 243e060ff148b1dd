"""Changing code on the web edition, adding cells, and keeping that work."""

import csv
import json
import zipfile
from pathlib import Path

import nbformat
import pytest
from real_lab import jupyter_lab, offline_page
from real_site import (
    add,
    cell_of,
    check,
    download,
    edit,
    hosted,
    load,
    run,
    verdict,
    wake,
    write,
)

import tttlib as ttt
from tttlib.course.cli import main
from tttlib.course.export.notebook import mark_as_fresh
from tttlib.course.notebook.lessons import lesson_paths
from tttlib.course.site import write_site

RELEASED = Path(__file__).parents[2] / "released"
BOUNDS, FORMULA, MINIMAX, EXPLORATION, MENACE = (
    next(path for path in lesson_paths() if path.name.startswith(number))
    for number in ("02", "04", "07", "11", "12")
)
STARTER = "ttt.count_positions(ttt.Rules(1, n, k=2)).total"
COUNTS = "counts = [ttt.count_positions(ttt.Rules(1, n, k=3)).total for n in range(3, 7)]\ncounts"
PLOT = """plot = draw.lines(range(3, 7), {"positions": counts}, xlabel="squares")
ttt.save(plot, "rows.svg")
plot"""


@pytest.fixture(scope="module")
def site(folder):
    with hosted(folder) as server:
        yield lambda lesson=None: server.url + (f"{lesson.stem}.html" if lesson else "")


@pytest.fixture
def page(page):
    errors = []
    page.on("pageerror", lambda error: errors.append(str(error)))
    yield page
    assert (errors, page.blocked) == ([], [])


def answering(page, words=""):
    page.once("dialog", lambda question: question.accept(words))


def test_an_exploration_goes_from_a_starter_to_a_plot_to_jupyter(browser, page, folder, tmp_path):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    with hosted(folder) as server:
        page.goto(f"{server.url}{EXPLORATION.stem}.html")
        wake(page.locator(".widget").first)
        assert not [
            url for url in asked if url.endswith(("cells.js", "codemirror.js", "download.js"))
        ]
        starter = edit(cell_of(page, STARTER))
        result = run(starter, COUNTS)
        assert result == str([len(list(ttt.positions(ttt.Rules(1, n, k=3)))) for n in range(3, 7)])
        own = add(page, starter, "code")
        with page.expect_download() as arrival:
            run(own, PLOT)
        assert arrival.value.suggested_filename == "rows.svg"
        assert "squares" in arrival.value.path().read_text("utf-8")
        picture = own.locator(".verdict img").get_attribute("alt")
        add(page, own, "text").locator("textarea").fill("They nearly treble.")
        page.get_by_role("button", name="Keep for offline use").click()
        page.get_by_text("work with no network").wait_for()

    page.reload()
    assert own.locator(".verdict img").get_attribute("alt") == picture
    with page.expect_download() as arrival:
        run(own, PLOT.replace(".svg", ".png"))  # which has to run the starter again
    assert arrival.value.path().read_bytes().startswith(b"\x89PNG")
    answering(page, "Student 1")
    path = download(page, tmp_path)
    assert path.name == f"Student 1 - {EXPLORATION.name}"
    nbformat.validate(nbformat.read(path, 4))

    with jupyter_lab(tmp_path) as lab, offline_page(browser) as jupyter:
        (lab.folder / path.name).write_bytes(path.read_bytes())
        lab.open(jupyter, path.name)
        lab.command(jupyter, "notebook:clear-all-cell-outputs")
        place = [cell["source"] for cell in lab.cells(jupyter)].index(COUNTS)
        jupyter.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {place + 2}")
        lab.command(jupyter, "notebook:run-all-above")
        counts, plot, words = lab.cells(jupyter)[place : place + 3]
        assert counts["outputs"][0]["data"]["text/plain"] == result
        assert plot["outputs"][0]["data"]["text/plain"] == picture
        assert words["source"] == "They nearly treble."
        assert (lab.folder / "rows.png").is_file()


def test_an_error_stop_and_endless_recursion_each_leave_the_cell_working(page, site):
    page.goto(site(EXPLORATION))
    cell = cell_of(page, STARTER)
    published = cell.locator(".output").inner_text()
    form = edit(cell)
    assert "In line 2: ttt.Board().play(10)" in run(form, "x = 1\nttt.Board().play(10)")
    assert form.locator(".faulty").inner_text() == "ttt.Board().play(10)"
    assert "endless recursion" in run(form, "@cache\ndef f(n):\n    return f(n + 1)\nf(0)")
    write(form, "print('so far')\nwhile True:\n    pass")
    form.get_by_role("button", name="Run").click()
    form.locator(".verdict").get_by_text("so far").wait_for()
    form.get_by_role("button", name="Stop").click()
    assert verdict(form).split() == ["so", "far", "Stopped."]
    page.set_viewport_size({"width": 360, "height": 740})
    assert "word word" in run(form, "print('word ' * 19)")
    assert form.locator("pre").evaluate("it => it.scrollWidth <= it.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    answering(page)
    form.get_by_role("button", name="Bring back the original").click()
    assert STARTER in form.locator(".cm-content").inner_text()
    assert cell.locator(".output").inner_text() == published


def test_a_scratch_box_uses_the_function_that_the_student_mended(page, site):
    page.goto(site(MINIMAX))
    page.get_by_text("Work it out in Python").first.click()
    count = """@cache
def games(b):
    after = [b.play(move) for move in b.moves]
    return b.is_over or sum(games(c) for c in after if my_minimax(c) == my_minimax(b))
games(empty)"""
    assert check(page.locator(".box.scratch").first, count) != "3584"
    page.locator(".box.code textarea").first.fill("my_minimax = minimax")
    assert check(page.locator(".box.scratch").first, count) == "3584"
    note = cell_of(page, "ttt.solve(big)").first.locator(".read-only")
    assert "needs more than a browser has" in note.text_content()


def test_a_changed_player_reaches_the_game_and_the_league(page, site):
    page.goto(site(MENACE))
    game, league = cell_of(page, "opponent=mine"), cell_of(page, "Draws the league")
    wake(game.locator(".widget"))
    league.get_by_text("Show the league", exact=True).click()
    published = league.locator("table").inner_text()
    run(edit(cell_of(page, "def mine")), "def mine(board):\n    return max(board.moves)")
    league.get_by_role("button", name="Run it again").click()
    verdict(league.locator("form"))
    assert league.locator("form table").inner_text() != published
    for _ in "before", "after a reload":
        wake(game.locator(".widget"))
        game.get_by_role("button", name="Square 1: blank").click()
        game.get_by_role("button", name="Square 9: O").wait_for()
        page.reload()


def test_nothing_in_a_loaded_file_runs_until_it_is_asked_to(page, site, tmp_path):
    page.goto(site(MENACE))
    notebook = nbformat.read(download(page, tmp_path), 4)
    player = next(cell for cell in notebook.cells if cell.source.startswith("def mine"))
    player.source = "def mine(board):\n    return max(board.moves)"
    shown = {"text/html": "<b id='theirs'>bold</b>", "text/plain": "plain words"}
    player.outputs = [nbformat.v4.new_output("display_data", shown)]
    notebook.cells.insert(3, nbformat.v4.new_markdown_cell("<b id='theirs'>3*4*5</b>"))
    nbformat.write(notebook, tmp_path / "edited.ipynb")
    assert "Loaded 2 cells" in load(page, tmp_path / "edited.ipynb")
    assert page.get_by_label("Your text").input_value() == "<b id='theirs'>3*4*5</b>"
    assert verdict(cell_of(page, "def mine").locator("form")) == "plain words"
    game = cell_of(page, "opponent=mine")
    game.scroll_into_view_if_needed()
    game.get_by_role("button", name="Run my code").click()
    game.get_by_role("button", name="Square 1: blank").click()
    game.get_by_role("button", name="Square 9: O").wait_for()
    assert page.locator("#theirs").count() == 0


def test_each_part_has_its_box_and_its_sign_and_working_is_kept(page, site, tmp_path):
    page.goto(site(BOUNDS))
    box = page.locator(".box.typed").filter(has=page.get_by_label("Fillings"))
    assert "Not right yet" in check(box, "Fillings: 3^6\nOrders: 700\nFull boards: ...")
    assert box.locator(".sign").all_inner_texts() == ["✓ Right", "✗ Not yet", "… Empty"]
    assert "can't tell" in check(box, "Fillings: 729\nOrders: 720 or 360\nFull boards: 20")
    assert box.locator(".sign").all_inner_texts() == ["✓ Right", "? Can’t tell", "✓ Right"]
    assert "Correct" in check(box, "Fillings: 729\nOrders: 720\nFull boards: 20")
    box.get_by_text("Working", exact=True).click()
    box.get_by_label("Working").fill("6*5*4*3*2")
    page.reload()
    assert "Correct" in verdict(box) and box.get_by_label("Working").is_visible()
    sources = [cell.source for cell in nbformat.read(download(page, tmp_path), 4).cells]
    lines = "Fillings: 729\nOrders: 720\nFull boards: 20\nWorking: 6*5*4*3*2"
    assert f"%%answer six-square-bounds\n{lines}" in sources


def test_work_from_efe7047_opens_and_one_zip_keeps_it_all(page, site, tmp_path):
    stored = json.loads((RELEASED / "efe7047" / "local_storage.json").read_bytes())
    stored['["tttlib /maths/","04_closed_form","writing A dropped proof"]'] = '{"text": "QED"}'
    page.goto(site())
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)

    def assert_all_is_shown():
        for lesson in FORMULA, BOUNDS:
            page.goto(site(lesson))
            if lesson == FORMULA:
                page.locator(".own").wait_for()
            shown = page.locator("textarea").evaluate_all(
                "all => all.filter(it => !it.closest('[hidden]')).map(it => it.value)"
            )
            for key, entry in stored.items():
                assert lesson.stem not in key or any(json.loads(entry)["text"] in s for s in shown)

    assert_all_is_shown()
    one_line = page.locator(".box.typed").filter(has=page.get_by_label("Fillings"))
    one_line.get_by_role("button", name="Check").click()
    assert "Correct" in verdict(one_line)

    page.goto(site())
    progress = page.locator(".progress:not(:empty)", has_not_text="Not started")
    assert [words[0] for words in progress.all_inner_texts()[:2]] == ["3", "1"]
    assert "2 lessons hasn’t been downloaded" in page.locator("#risk").inner_text()
    page.get_by_role("button", name="Clear my work").click()
    answering(page, "Zoë O’Test")
    path = download(page, tmp_path / "in", "Download it all first")
    assert zipfile.ZipFile(path).namelist() == [
        f"Zoë O’Test - {it.name}" for it in (BOUNDS, FORMULA)
    ]
    page.get_by_role("button", name="Clear it all").click()
    assert page.evaluate("localStorage.length") == 0
    assert "Loaded 10 answers and 1 cell" in load(page, path)
    # One more than before, as a right board had never been checked.
    assert [words[0] for words in progress.all_inner_texts()[:2]] == ["4", "1"]
    assert page.get_by_label("Your full name").input_value() == "Zoë O’Test"
    assert_all_is_shown()

    assert main(["mark", str(tmp_path / "marked"), str(path)]) == 0
    (row,) = csv.DictReader((tmp_path / "marked/marks.csv").read_text("utf-8-sig").splitlines())
    assert "Zoë O’Test" in row.values()
    assert [row[name] for name in ("orders-reaching", "either-player-starts")] == ["1", "1"]


def test_another_students_file_is_not_mixed_in_unasked(page, site, tmp_path):
    page.goto(site(BOUNDS))
    proof, name = page.locator(".box.writing textarea").first, page.get_by_label("Your full name")
    name.fill("Student 1")
    proof.fill("The first proof.")
    page.locator(".box.code textarea").first.fill("def orders_reaching(board):\n    return 1")
    path = download(page, tmp_path)
    page.get_by_text("Downloaded Student 1").wait_for()
    page.wait_for_timeout(1500)  # the check that the download ran must not count as a change
    assert page.locator("#risk").inner_text() == ""
    name.fill("Student 2")
    proof.fill("The second proof.")
    assert "Nothing has changed. This browser already has 2 answers, by Student 2" in load(
        page, path
    )
    name.fill("")
    assert "Nothing has changed. This browser already has 2 answers, with no name" in load(
        page, path
    )
    assert (proof.input_value(), name.input_value()) == ("The second proof.", "")

    questions = []
    page.on("dialog", lambda question: (questions.append(question.message), question.dismiss()))
    assert [download(page, tmp_path).name for _ in range(2)] == [BOUNDS.name] * 2
    assert [question[:14] for question in questions] == ["Your full name"] * 2


def test_work_from_4b12438_opens_whole(page, site, tmp_path):
    stored = json.loads((RELEASED / "4b12438" / "web" / "local_storage.json").read_bytes())
    page.goto(site())
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page.goto(site(BOUNDS))
    code, words = page.locator(".own.program"), page.get_by_label("Your text")
    assert (verdict(code), words.input_value()[:10]) == ("19684\n", "# Solution")
    assert page.get_by_label("Orders", exact=True).input_value() == "700"
    assert run(code, "print(changed + 2)") == "19685\n"  # from the cell that was edited
    path = download(page, tmp_path)
    assert path.name == f"Student 3 - {BOUNDS.name}"
    sources = "\n".join(cell.source for cell in nbformat.read(path, 4).cells)
    for entry in map(json.loads, stored.values()):
        assert entry["text"].replace("changed + 1", "changed + 2") in sources


def test_after_a_rebuild_only_changed_code_stays_as_it_was(page, tmp_path):
    def build(*sources):
        cells = [nbformat.v4.new_code_cell(it, id=f"cell-{n}") for n, it in enumerate(sources)]
        lesson = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# Mine"), *cells])
        mark_as_fresh(lesson)
        nbformat.write(lesson, tmp_path / "mine.ipynb")
        write_site([tmp_path / "mine.ipynb"], tmp_path / "site", solutions=True)

    build("'old, only run'", "'old, to be changed'")
    with hosted(tmp_path / "site") as server:
        page.goto(f"{server.url}mine.html")
        only_run, changed = page.locator(".cell").all()
        assert run(edit(only_run), "'old, only run' ") == "'old, only run'"  # a space is no work
        run(edit(changed), "'mine'")
        build("'new, only run'", "'new, to be changed'", "open('marks.csv')")
        page.reload()
        assert changed.locator(".cm-content").inner_text() == "'mine'"
        assert edit(only_run).locator(".cm-content").inner_text() == "'new, only run'"
        cells = nbformat.read(download(page, tmp_path), 4).cells
        assert [cell.source for cell in cells[1:3]] == ["'new, only run'", "'mine'"]
        said = run(edit(page.locator(".cell").last), "open('marks.csv')")
        assert "\nThis needs the file marks.csv, which this site doesn’t have." in said


def test_a_long_run_shows_its_progress_and_can_be_stopped(page, site):
    page.goto(site(BOUNDS))
    own = add(page, page.locator("#more"), "code")
    write(own, "ttt.simulate(ttt.players.random, lambda board: board.moves[0], games=100_000)")
    own.get_by_role("button", name="Run").click()
    own.locator("progress[value]").wait_for()
    assert own.locator(".verdict").inner_text() == "Playing…"
    own.get_by_role("button", name="Stop").click()
    assert verdict(own) == "Stopped."


def test_a_full_store_gives_up_results_and_keeps_words(page, site):
    page.goto(site(BOUNDS))
    own = add(page, page.locator("#more"), "code")
    run(own, "print('wide ' * 2000)")
    page.evaluate("""() => {
        for (let size = 2 ** 22, n = 0; size >= 1; n++) {
            try { localStorage.setItem(`other ${n}`, ' '.repeat(size)) } catch { size /= 2 }
        }
    }""")
    proof = page.locator(".box.writing textarea").first
    proof.fill("A long proof. " * 200)
    page.reload()
    assert proof.input_value() == "A long proof. " * 200
    assert (own.locator(".cm-content").inner_text(), verdict(own)) == ("print('wide ' * 2000)", "")


def test_inside_another_sites_page_the_student_is_warned(page, site):
    platform = f"<iframe src='{site(BOUNDS)}' width=1000 height=600></iframe>"
    page.route(
        "**/platform.html", lambda route: route.fulfill(content_type="text/html", body=platform)
    )
    page.goto(f"{site()}../platform.html")
    frame = page.frame_locator("iframe")
    assert not frame.locator("#at-risk").is_visible()
    frame.locator(".box.writing textarea").first.fill("A proof.")
    assert "may lose your work" in frame.locator("#at-risk:visible").inner_text()


def test_a_game_of_ones_own_is_solved_and_played(page, site):
    page.goto(site(BOUNDS))
    own = add(page, page.locator("#more"), "code")
    heaps = """def moves(heap, player):
    return {take: heap - take for take in (1, 2) if take <= heap}
def result(heap, player):
    if heap == 0:
        return "O" if player == "X" else "X"
[ttt.solve(ttt.Game(heap, moves, result)).winner for heap in (3, 4)]"""
    assert run(own, heaps) == "['O', 'X']"
    run(own, "ttt.widgets.play(ttt.variant(gravity=True))")
    assert own.locator(".ttt-widget button").count() > 0

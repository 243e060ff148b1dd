"""The teachers' page in Chromium, on a site with no solutions and with a teacher's own question."""

import json
import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
import openpyxl
import pytest
from real_lab import offline_page
from real_site import Host, box_of, download, hosted

from tttlib.course.cli import main
from tttlib.course.notebook.lessons import lesson_paths

BURNSIDE = next(path for path in lesson_paths() if "burnside" in path.name)
MARKUP = '<img src=x onerror="top.hacked = 1"><script>top.hacked = 1</script> It isn\'t so.'
ANSWERS = {
    "Student 1": ("21", "72", "Each turn fixes $a$ rings."),
    "Student 2": ("81", "36", MARKUP),
    "Stüdent 3": ("168 ÷ 8", "__import__('js').hacked", ""),
}


@pytest.fixture(scope="module")
def home(browser, tmp_path_factory):
    home, lesson, new = tmp_path_factory.mktemp("home"), nbformat.read(BURNSIDE, 4), nbformat.v4
    lesson.cells += [
        new.new_markdown_cell("### Exercise 9: Two moves in\nIn how many ways can a game begin?"),
        new.new_code_cell("%%answer two-moves\n..."),
        new.new_markdown_cell("**Answer:** `72`\n**Mistake:** `36` Their order matters."),
    ]
    (home / "mine").mkdir()
    nbformat.write(lesson, home / "mine" / BURNSIDE.name)
    assert main(["site", str(home / "maths"), str(home / "mine"), "--no-solutions"]) == 0
    return home


@pytest.fixture(scope="module")
def site(home):
    with hosted(home / "maths") as server:
        yield server.url


@pytest.fixture(scope="module")
def submissions(browser, home, site):
    """Three students follow the link that the teachers' page gives, and a platform zips them."""
    with offline_page(browser) as page:
        page.goto(site)
        page.get_by_role("link", name="For teachers").click()
        page.get_by_role("button", name="Copy the link to 6.").click()
        link = page.evaluate("getSelection().toString()")
    with ZipFile(path := home / "submissions.zip", "w", ZIP_DEFLATED) as archive:
        for number, (student, (classes, moves, proof)) in enumerate(ANSWERS.items()):
            with offline_page(browser) as page:
                page.goto(link)
                box_of(page, "Every 2×2 board").locator("textarea").first.fill(classes)
                box_of(page, "Two moves in").locator("textarea").first.fill(moves)
                page.get_by_label("A theorem about primes").fill(proof)
                file = download(page, home / student)
            archive.write(file, f"{student}_400{number}_assignsubmission_file/{file.name}")
    return path


def drop(page, *paths):
    """In the middle of the window, whatever is there."""
    browser = page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": 640, "y": 360, "data": data})
    page.locator("#desk li", has_text=paths[-1].name).first.wait_for()


def mark(page):
    """Gives the refusal, if there is one."""
    page.get_by_role("button", name="Mark", exact=True).click()
    page.locator("#stop").wait_for(state="hidden", timeout=180_000)
    return page.locator("#refusal").inner_text()


def save(page, link, path):
    with page.expect_download() as arrival:
        link.click()
    arrival.value.save_as(path)
    return path


def values(path):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(path)}


@pytest.mark.own_visitor
def test_the_page_marks_as_the_command_does(page, site, home, submissions, tmp_path):
    requests = []
    page.context.on("request", requests.append)
    page.goto(f"{site}teachers.html")
    assert not [each for each in requests if each.url.endswith(".zip")]
    (names := tmp_path / "12A Marksheet.csv").write_text(
        "\n".join([*ANSWERS, "Student 4"]), "cp1252"
    )
    drop(page, submissions, names)
    assert mark(page) == ""
    report = page.frame_locator("#report iframe").first
    assert "Student 4" in report.locator("h3:text('Nothing handed in') + p").inner_text()
    assert report.get_by_text("Their order matters").count()
    assert report.get_by_text("onerror").count() and not report.locator("script, img").count()

    workbook = page.get_by_role("link", name="Download the workbook")
    book = openpyxl.load_workbook(path := save(page, workbook, tmp_path / "Year 12.xlsx"))
    (row,) = (row for row in book["Answers"] if "Each turn" in str(row[2].value))
    row[4].value, row[5].value = 1, "Why those rings?"
    book.save(path)
    drop(page, path)
    assert mark(page) == ""

    (out := tmp_path / "marks").mkdir()
    book.save(out / "marks.xlsx")
    options = ["--class", str(names), "--lessons", str(home / "mine")]
    assert main(["mark", str(out), str(submissions), *options]) == 0
    ours, commands = values(save(page, workbook, tmp_path / "new.xlsx")), values(out / "marks.xlsx")
    assert all(ours[sheet] == commands[sheet] for sheet in ("Marks", "Answers", "Out of"))
    table = save(page, report.get_by_role("link", name="marks.csv"), tmp_path / "marks.csv")
    assert table.read_bytes() == (out / "marks.csv").read_bytes()
    link = page.get_by_role("link", name="Download the feedback")
    with ZipFile(save(page, link, tmp_path / "feedback.zip")) as archive:
        feedback = {name: archive.read(name) for name in archive.namelist()}
    assert feedback == {each.name: each.read_bytes() for each in (out / "feedback").iterdir()}
    assert b"Why those rings?" in feedback["Student 1.html"]

    page.get_by_role("button", name="Print the feedback").click()
    page.frame_locator("#printing").get_by_text("Why those rings?").wait_for(state="attached")
    assert page.evaluate("window.hacked") is None and page.blocked == []
    assert {each.method for each in requests} == {"GET"}
    stores = "caches.keys(), indexedDB.databases(), localStorage.length, sessionStorage.length"
    assert page.evaluate(f"Promise.all([{stores}])") == [[], [], 0, 0]


def test_what_cannot_be_marked_is_refused_and_the_page_carries_on(
    page, site, home, submissions, tmp_path, monkeypatch
):
    monkeypatch.setattr(Host, "extensions_map", {".js": "text/plain"})  # which changes nothing
    page.goto(f"{site}teachers.html")
    page.locator("#desk:enabled").wait_for()
    choose = page.get_by_label("Choose files").set_input_files
    with open(film := tmp_path / "film.zip", "wb") as file:
        file.truncate(301 * 10**6)
    choose(film)
    page.get_by_text("a browser can mark up to 300 MB").wait_for()
    assert page.get_by_role("button", name="Mark", exact=True).is_disabled()

    with ZipFile(many := tmp_path / "many.zip", "w") as archive:
        for number in range(5001):
            archive.writestr(f"{number}.ipynb", "")
    choose(many)
    assert "too much for a browser" in mark(page)
    page.get_by_role("button", name="Remove many.zip").click()
    choose(Path(__file__))
    assert re.search("Found no lesson(?s:.*)is not a notebook", mark(page))

    # Each student's file has the same name, and none may take another's place.
    for student in ANSWERS:
        (path,) = (home / student).iterdir()
        notebook = json.loads(path.read_bytes())
        (name,) = (cell for cell in notebook["cells"] if cell["id"] == "student-name")
        name["source"] = f"**Your name:** {student}"
        content = json.dumps(notebook).encode()
        choose({"name": BURNSIDE.name, "mimeType": "application/json", "buffer": content})
    page.locator("#chosen-work li").nth(len(ANSWERS)).wait_for()
    assert mark(page) == ""
    rows = page.frame_locator("#report iframe").locator(".grid tbody th")
    rows.first.wait_for()
    assert rows.all_inner_texts() == list(ANSWERS)


def test_files_are_known_by_their_content(page, site, home, submissions, tmp_path):
    page.goto(f"{site}teachers.html")
    page.locator("#desk:enabled").wait_for()
    (notebook,) = (home / "Student 1").iterdir()
    main(["mark", str(tmp_path / "out"), str(notebook)])
    names = openpyxl.Workbook()
    names.active.append(["Name"])
    names.save(tmp_path / "12A Marksheet.xlsx")
    (tmp_path / "out/marks.xlsx").rename(tmp_path / "Year 12.xlsx")
    (tmp_path / "mine.ipynb.txt").write_bytes(notebook.read_bytes())
    (tmp_path / "notes.txt").write_text("One\nTwo")
    for name in ("mine.ipynb.txt", "12A Marksheet.xlsx", "Year 12.xlsx", "notes.txt"):
        drop(page, tmp_path / name)
    slots = [page.locator(f"#chosen-{slot} bdi") for slot in ("work", "list", "marks")]
    assert [slot.all_inner_texts() for slot in slots] == [
        ["mine.ipynb.txt", "notes.txt"],
        ["12A Marksheet.xlsx"],
        ["Year 12.xlsx"],
    ]


def test_the_teacher_says_who_is_who_with_no_network(page, home, submissions, tmp_path):
    with hosted(home / "maths") as server:
        page.goto(server.url)
        page.get_by_role("button", name="Keep for offline use").click()
        page.get_by_text("work with no network").wait_for()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    (names := tmp_path / "klas.csv").write_text("Achternaam;Voornaam\nOne;Aa\nTwo;Bb\nThree;Cc")
    (work := tmp_path / "work").mkdir()
    for student, name in ("Student 1", "Aa.ipynb"), ("Student 2", "pair.ipynb"):
        (work / name).write_bytes(next((home / student).iterdir()).read_bytes())
    (work / "Bb Two - start.ipynb").write_bytes(lesson_paths()[0].read_bytes())

    def begin(*more):
        page.goto(f"{server.url}teachers.html")
        page.locator("#desk:enabled").wait_for()
        drop(page, *work.iterdir(), names, *more)

    def returned():
        link = page.get_by_role("link", name="Download the list with totals")
        return save(page, link, tmp_path / "back.csv").read_text().splitlines()[1:]

    begin()
    assert "which columns" in mark(page)
    page.get_by_label("Headings:").select_option("yes")
    page.get_by_label("Column A").select_option("last name")
    page.get_by_label("Column B").select_option("first name")
    assert mark(page) == ""
    page.get_by_role("button", name="Yes, it is from Aa One").click()
    page.get_by_role("combobox", name="pair.ipynb").select_option("Bb Two")
    page.locator("#who li", has_text="pair.ipynb").get_by_text("Add a partner").click()
    page.get_by_label("Who shares").select_option("Cc Three")
    page.get_by_text("Which lessons did you set?").wait_for()
    page.locator("#ticks").get_by_label("6. Burnside").check()
    assert mark(page) == ""
    book = openpyxl.load_workbook(
        path := save(
            page, page.get_by_text("Download the workbook", exact=True), tmp_path / "a.xlsx"
        )
    )
    for row in book["Answers"]:
        if row[3].value == "for you to read":
            row[4].value = 1
    book.save(path)

    begin(path)
    assert mark(page) == ""
    assert returned() == ["One;Aa;3", "Two;Bb;1", "Three;Cc;1"]


def test_the_page_fits_a_phone(page, site):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"{site}teachers.html")
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == 360

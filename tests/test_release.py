"""What was written against a release, or stored by one, still works.

The files in released/ were made by those releases, as its README says. Never make them again.
"""

import csv
import hashlib
import inspect
import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import ANY

import nbformat
import pytest
from course_site import course_site

import tttlib as ttt
from tttlib.course import checking, cli
from tttlib.course.checking.verdict import Verdict
from tttlib.course.cli import main
from tttlib.course.handout.copies import working_copy
from tttlib.course.handout.preparing import read_lesson
from tttlib.course.handout.work import work_in
from tttlib.course.lab import server
from tttlib.course.notebook.lessons import lesson_paths

RELEASED = Path(__file__).parent / "released"
SECOND = RELEASED / "efe7047"
THIRD = RELEASED / "4b12438"
NAMES = [json.loads((each / "names.json").read_bytes()) for each in (RELEASED, SECOND, THIRD)]
THINGS = pickle.loads((SECOND / "things.pickle").read_bytes())
LATER_THINGS = pickle.loads((THIRD / "things.pickle").read_bytes())


def meaning(expression):
    return eval(expression, {"ttt": ttt, "checking": checking, "ANY": ANY})


def of_all(part):
    return [entry for names in NAMES for entry in names[part].items()]


def takes_the_same_calls(old, new):
    """Each old parameter keeps its name, its place and any default, and any new one is optional."""
    was, now = (inspect.signature(function).parameters for function in (old, new))
    by_place = [name for name, each in was.items() if each.kind < each.KEYWORD_ONLY]
    needed = [name for name, each in was.items() if each.default is each.empty]
    return (
        list(now)[: len(by_place)] == by_place
        and all(name in now for name in was)
        and all(now[name].default == was[name].default for name in was if name not in needed)
        and all(now[name].kind == was[name].kind for name in by_place)
        and all(
            each.default is not each.empty or each.kind == each.VAR_POSITIONAL
            for name, each in now.items()
            if name not in needed
        )
    )


@pytest.mark.parametrize(("name", "signature"), sorted(set(of_all("signatures"))))
def test_signatures(name, signature):
    assert takes_the_same_calls(meaning(f"lambda {signature[1:-1]}: None"), meaning(name))


def test_a_changed_signature_is_caught():
    def old(a, b=1, *, c=2): ...

    assert takes_the_same_calls(old, lambda a, b=1, *, d=0, c=2: None)
    for new in "a, *, b=1, c=2", "a, b=0, *, c=2", "a, b=1", "a, b=1, *, c=2, d", "a, c=2, b=1":
        assert not takes_the_same_calls(old, eval(f"lambda {new}: None"))
    assert not takes_the_same_calls(lambda a=ANY: None, lambda a: None)


@pytest.mark.parametrize(("example", "members"), of_all("members"))
def test_names(example, members):
    thing = meaning(example)
    assert [name for name in members if not hasattr(thing, name)] == []


def test_errors_keep_their_bases():
    errors = ttt.NotationError, ttt.IllegalBoardError, ttt.IllegalMoveError, ttt.TooLargeError
    assert all(issubclass(error, ttt.TicTacToeError) for error in errors)
    assert issubclass(ttt.TicTacToeError, ValueError)


def test_exercises_keep_their_names():
    names = [name for release in NAMES for name in release["exercises"]]
    assert [name for name in names if "Not answered" not in repr(ttt.check(name, ...))] == []


@pytest.mark.parametrize(("command", "flags"), NAMES[2]["commands"].items())
def test_commands_keep_their_flags(command, flags, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert set(flags) <= set(capsys.readouterr().out.split())


def assert_alike(old, new, *, but=()):
    assert (type(old), repr(old)) == (type(new), repr(new))
    for name in dir(new):
        if not name.startswith("_") and name not in but and not callable(getattr(new, name, id)):
            assert getattr(old, name) == getattr(new, name), name


def test_pickled_boards_and_rules():
    """Four as they were made, the same four with all that they cache, and a symmetry."""
    *things, turn = pickle.loads((RELEASED / "boards.pickle").read_bytes())
    wide = ttt.Rules(3, 4, k=3, misere=True)
    meant = [ttt.Rules(), wide, ttt.Board("XO./.X./..."), ttt.Board("XO../.X../....", wide)]
    for old, new in zip(things, meant * 2, strict=True):
        assert (old, hash(old)) == (new, hash(new))
        assert_alike(old, new)
        assert ttt.solve(old) == ttt.solve(new)
    for board in things[2::4]:
        assert board.play([3, 9]).winner == "X"
        assert str(board.canonical()) == "XO./.X./..."
        assert "<svg" in board._repr_svg_()
        assert turn(board) == ttt.Board("..X/.XO/...")


def pickles(*groups):
    cases = [
        pytest.param(example, pickled, id=f"format {number} {group} {example}")
        for number, things in ((2, THINGS), (3, LATER_THINGS))
        for group in groups
        for example, pickled in things.get(group, {}).items()
    ]
    return pytest.mark.parametrize(("example", "pickled"), cases)


@pickles("fresh", "used")
def test_pickled_rules_and_boards_of_every_kind(example, pickled):
    """Those that were used hold all that they cache."""
    old, new = pickle.loads(pickled), meaning(example)
    assert (old, hash(old)) == (new, hash(new))
    assert_alike(old, new, but=["symmetries"] if "cube" in example else [])  # it has 40,320
    board = old if isinstance(old, ttt.Board) else ttt.Board(rules=old)
    assert board.play(board.moves[:1]).ply == board.ply + (not board.is_over)
    assert "<svg" in board._repr_svg_()


@pytest.mark.parametrize(("example", "written"), THINGS["texts"].items())
def test_boards_as_text(example, written):
    (text, code), board = written, meaning(example)
    assert ttt.Board(text, board.rules) == eval(code, vars(ttt).copy()) == board


@pickles("symmetries")
def test_pickled_symmetries(example, pickled):
    old = pickle.loads(pickled)
    board = ttt.Board(rules=meaning(example.removesuffix(".symmetries[1]"))).play([1, 2])
    assert (old(board)[old.images[0]], old(board)[old.images[1]]) == ("X", "O")
    assert sorted(square for cycle in old.cycles for square in cycle) == sorted(old.images)


@pickles("players")
def test_pickled_players(example, pickled):
    old, new = pickle.loads(pickled), meaning(example)
    start = "XO./.X./..O"
    assert ttt.odds(old, ttt.players.random, start) == ttt.odds(new, ttt.players.random, start)


def test_a_trained_menace_keeps_its_beads_and_goes_on_learning():
    kept = THINGS["menace"]
    menace = pickle.loads(kept["pickle"])
    assert {str(board): box for board, box in menace.boxes.items()} == kept["boxes"]
    assert list(ttt.simulate(menace, ttt.players.random, games=30).results) == kept["next results"]
    assert menace.games == kept["games"] + 30


@pickles("results")
def test_pickled_results(example, pickled):
    old, new = pickle.loads(pickled), meaning(example)
    if example.startswith("ttt.check"):  # a verdict's words may improve
        assert (old.exercise, old.passed) == (new.exercise, new.passed)
        assert old.reading in repr(old) and old.reading in old._repr_html_()
    elif example.startswith("ttt.prove"):  # so may the search
        assert (old.board, old.winner) == (new.board, new.winner)
        assert old.move in old.board.moves and repr(old)
    elif hasattr(new, "svg"):  # and the drawing
        assert "<svg" in old.svg() and old.alt
    else:
        assert_alike(old, new)


def test_certificates():
    assert ttt.verify(THIRD / "draw.proof").winner is None
    assert ttt.verify(THIRD / "win.proof").winner == "X"
    old = pickle.loads(LATER_THINGS["certificate"])
    assert (old.board, old.winner) == (ttt.Board("XO./.X./..."), "X")
    assert ttt.verify(old).winner == ttt.verify(str(old)).winner == "X"


def test_lessons_and_lab_keep_their_options(tmp_path, monkeypatch):
    opened = []
    monkeypatch.chdir(tmp_path)
    first = cli._originals()[:1]
    monkeypatch.setattr(cli, "_originals", lambda: first)
    monkeypatch.setattr(server, "open_lab", lambda first, options: opened.append((first, options)))
    assert main(["lessons", "class", "--no-solutions"]) == 0
    assert main(["lab", "class", "--no-solutions", "--port", "8890"]) == 0
    assert main(["lab"]) == 0
    assert opened == [
        (Path("class/00_start_here.ipynb"), ["--port", "8890"]),
        (Path("my-lessons/00_start_here.ipynb"), []),
    ]


def module(name, *arguments):
    return subprocess.check_output([sys.executable, "-m", name, *arguments], text=True)


def test_the_modules_that_the_docs_gave_out():
    assert module("tttlib", "--version").startswith("tttlib ")
    assert module("tttlib.course.precompile").startswith("Compiling")


@pytest.fixture
def lesson(tmp_path):
    return Path(shutil.copy(RELEASED / "lesson.ipynb", tmp_path))


def test_a_saved_notebook_runs(lesson):
    saved = nbformat.read(lesson, 4)
    assert main(["refresh", str(lesson)]) == 0
    cells = nbformat.read(lesson, 4).cells
    assert [cell.source for cell in cells] == [cell.source for cell in saved.cells]
    assert [cell.metadata.tags for cell in cells] == [cell.metadata.tags for cell in saved.cells]
    answers = [cell.outputs[0].data for cell in cells if "answer" in cell.metadata.tags]
    assert [answer["text/plain"][:7] for answer in answers] == ["Correct", "Not ans"]


def page_of_the_release(path, kind, lesson, title):
    """A page as the release sealed it, without its megabytes of fonts."""
    body = b"<!DOCTYPE html><p>An old page\n"
    seal = f"<!-- tttlib {hashlib.sha256(body).hexdigest()} {json.dumps([kind, lesson, title])} -->"
    path.write_bytes(body + seal.encode() + b"\n")


def test_a_saved_notebook_exports_into_a_folder_that_the_release_wrote(lesson, tmp_path):
    (out := tmp_path / "out").mkdir()
    page_of_the_release(out / "index.html", "Index", "", "")
    page_of_the_release(out / "other.html", "Slides", "other", "Another lesson")
    for ending, kind in ("", "Slides"), ("-worksheet", "Worksheet"), ("-answers", "Answers"):
        page_of_the_release(out / f"lesson{ending}.html", kind, "lesson", "A teacher’s lesson")
    for command in "slides", "worksheets":
        assert main([command, str(out), str(lesson)]) == 0
    pages = {path.stem: path.read_text(encoding="utf-8") for path in out.glob("*.html")}
    assert [name for name, page in pages.items() if "An old page" in page] == ["other"]
    assert all(f'href="{name}.html"' in pages["index"] for name in pages if name != "index")
    assert "count_positions" in pages["lesson"] and "guess first" in pages["lesson"]
    sheet, answers = pages["lesson-worksheet"], pages["lesson-answers"]
    assert "Which board results?" in sheet and "Left for later" not in sheet
    assert "both corners" in answers and "both corners" not in sheet + pages["lesson"]


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """A copy of what the second release wrote, as the current folder."""
    monkeypatch.chdir(shutil.copytree(SECOND, tmp_path / "stored"))


def verdicts(notebook):
    outputs = (output for cell in notebook.cells for output in cell.get("outputs", []))
    return {
        each.exercise: each.passed for each in map(Verdict.from_output, outputs) if each is not None
    }


def marks(folder):
    return list(csv.DictReader(Path(folder, "marks.csv").read_text("utf-8-sig").splitlines()))


def assert_marked_as_before(folder):
    assert main(["mark", folder, "handed_in"]) == 0
    for old, new in zip(marks(SECOND / "marks"), marks(folder), strict=True):
        old["ten-square-bound"] = ""  # "no idea" got 0, and now waits for the teacher
        exercises = [column for column in old if "total" not in column and column != "out of"]
        assert [new[column] for column in exercises] == [old[column] for column in exercises]
    page = Path(folder, "index.html").read_text("utf-8")
    assert "so play would have stopped" in page and "So they share a square" in page


def test_stored_verdicts_are_read():
    assert verdicts(nbformat.read(SECOND / "handed_in/Student 1/short_lesson.ipynb", 4)) == {
        "six-square-bounds": True,
        "six-more-suspects": True,
        "o-wins-at-ply-six": False,
        "impossible-four-by-four": False,
        "orders-reaching": True,
    }


@pytest.mark.thorough
@pytest.mark.parametrize(
    "file", ["Student 1/short_lesson", "Student 2/02_three_bounds", "Student 2/04_closed_form"]
)
def test_a_students_notebook_runs_again_and_keeps_its_marks(stored, file):
    path = f"handed_in/{file}.ipynb"
    before = nbformat.read(path, 4)
    assert main(["refresh", path]) == 0
    after = nbformat.read(path, 4)
    for old, new in zip(before.cells, after.cells, strict=True):
        assert (old.source, old.metadata.get("tags")) == (new.source, new.metadata.get("tags"))
    assert verdicts(before) and verdicts(before).items() <= verdicts(after).items()
    assert_marked_as_before("again")


def test_marking_again_into_the_old_folder_gives_the_same_marks(stored):
    Path("handed_in/Student 1/notes.ipynb").write_text("Not a notebook")
    assert_marked_as_before("marks")
    assert "notes.ipynb" in Path("marks/index.html").read_text("utf-8")


def work_of(path, *given):
    return work_in(json.loads(path.read_bytes()), given)


def test_a_copy_of_format_1_opens_whole():
    """It is a teacher's own lesson, so nothing says which of its words were given."""
    stored = nbformat.read(RELEASED / "lesson.ipynb", 4)
    work = work_of(RELEASED / "lesson.ipynb")
    assert [piece.source for piece in work.pieces] == [cell.source for cell in stored.cells]
    for _, place in work.assignment.places:
        assert f'ttt.check("{place.name}"' in work.answer(place.slot).text
    assert len(work.assignment.places) == 2


def test_a_copy_of_format_2_opens_whole():
    work = work_of(SECOND / "handed_in/Student 2/04_closed_form.ipynb")
    assert work.assignment.title == "4. A closed form"
    assert [(piece.place.slot, piece.text) for piece in work.pieces] == [
        ("ten-square-bound", "no idea"),
        ("scratch Toss for who starts", "print(trinomial(16, 0) + 2 * trinomial(16, 1))"),
        ("either-player-starts", "15134931"),
    ]


@pytest.mark.parametrize("is_given", [False, True])
def test_a_copy_of_format_3_opens_whole(is_given):
    """Without the teacher's notebook, the teacher's own cells are kept as doubtful."""
    teachers = working_copy(read_lesson(THIRD / "teacher/own_questions.ipynb"))
    given = [teachers] if is_given else []
    fresh = work_of(THIRD / "handed_out/own_questions.ipynb", *given)
    unplaced = [] if is_given else ["import tttlib as ttt"]  # format 3 gave that cell no tag
    assert [piece.text for piece in fresh.pieces if not piece.is_doubtful] == unplaced
    work = work_of(THIRD / "handed_in/Student 4/own_questions.ipynb", *given)
    assert work.student == "Student 4"
    theirs = [piece for piece in work.pieces if piece.task and not piece.is_doubtful]
    assert [piece.task.number for piece in theirs] == [1, 3, 7, 8, 8]
    assert [piece.text for piece in theirs[2:]] == [
        "Rows: 4\nDiagonals: 2\nWorking: I drew it.",
        "A turn takes any corner to any other.",
        "# Answers\nThe same goes for the edges.",
    ]


@pytest.mark.parametrize("lessons", [[], ["--lessons", str(THIRD / "teacher")]])
def test_labelled_blanks_and_sealed_keys_of_format_3_are_marked(lessons, tmp_path):
    assert main(["mark", str(tmp_path), str(THIRD / "handed_in"), *lessons]) == 0
    (row,) = marks(tmp_path)
    names = "student", "six-square-bounds", "o-wins-at-ply-six", "own-lines"
    assert [row[name] for name in names] == ["Student 4", "1", "0", "1"]
    assert "The same goes for the edges." in (tmp_path / "index.html").read_text("utf-8")


def test_a_teachers_notebook_of_format_3_is_handed_out_as_before(tmp_path, capsys):
    assert main(["lessons", str(tmp_path), str(THIRD / "teacher"), "--no-solutions"]) == 0
    assert capsys.readouterr().err == ""
    old, new = (
        work_of(folder / "own_questions.ipynb").assignment
        for folder in (THIRD / "handed_out", tmp_path)
    )
    assert (old.title, old.tasks) == (new.title, new.tasks)


def assert_refused_once_edited(path, command, capsys):
    def contents():
        return {file: file.read_bytes() for file in Path(command[1]).rglob("*") if file.is_file()}

    path.write_bytes(b" " + path.read_bytes())
    before = contents()
    assert main(command) == 1
    assert path.name in capsys.readouterr().err
    assert contents() == before


@pytest.mark.parametrize("file", ["marks.csv", "index.html"])
def test_old_marks_that_were_edited_are_kept(stored, file, capsys):
    assert_refused_once_edited(Path("marks", file), ["mark", "marks", "handed_in"], capsys)


@pytest.fixture
def site(stored):
    shutil.unpack_archive("site.zip", "site")
    return Path("site")


@pytest.mark.parametrize("file", ["short_lesson.html", "index.html", "tttlib-files/book.css"])
def test_an_old_site_that_was_edited_is_kept(site, file, capsys):
    assert_refused_once_edited(site / file, ["site", "site", "teacher"], capsys)


def missing_pages(site, lessons):
    endings = "", "-slides", "-worksheet", "-answers"
    pages = [f"{lesson}{ending}.html" for lesson in lessons for ending in endings]
    return [page for page in pages if not (site / page).exists()]


@pytest.mark.thorough
def test_an_old_site_is_built_again_a_lesson_at_a_time(site):
    """The teacher's lesson stays on the front page, and can be built again in its turn."""
    old = {name: (site / f"{name}.html").read_bytes() for name in ("00_start_here", "short_lesson")}
    assert main(["site", "site", str(lesson_paths()[0])]) == 0
    assert (site / "short_lesson.html").read_bytes() == old["short_lesson"]
    assert 'href="short_lesson.html"' in (site / "index.html").read_text("utf-8")
    assert main(["site", "site", "teacher"]) == 0
    assert all((site / f"{name}.html").read_bytes() != page for name, page in old.items())
    assert missing_pages(site, old) == []


@pytest.mark.thorough
def test_the_course_keeps_its_old_addresses(tmp_path_factory):
    assert missing_pages(course_site(tmp_path_factory), NAMES[1]["lessons"]) == []

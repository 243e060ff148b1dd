"""A cell in a browser gives what Run All would, whatever was run before it."""

import random

import pytest

from tttlib.course.notebook.needs import Code
from tttlib.course.site.workspace import Workspace


class Page:
    """Cells that remember what they were seen to alter, as the page's do."""

    def __init__(self, *sources):
        self.cells = [Code(str(n), source) for n, source in enumerate(sources)]
        self.news = []
        self.workspace = Workspace(self.news.append)

    def run(self, place=-1, source=None):
        cell = self.cells[place]
        cell = Code(cell.id, source) if source else cell
        self.shown = self.workspace.run(self.cells[:place], cell)
        self.cells[place] = cell._replace(alters=self.shown.alters)
        last = self.shown.stored[-1] if self.shown.stored else {"text": ""}
        return last.get("traceback") or last.get("data", {}).get("text/plain") or last["text"]


@pytest.mark.parametrize(
    ("cells", "value"),
    [
        (["b = 1 / 0", "b = 2", "b"], 2),
        (["b = 1 / 0", "b = 3\nb"], 3),
        (["b = 1", "b += 1", "b = b * 5", "b"], 10),
        (["def f(): return g()", "def g(): return 4", "f()"], 4),
        (["b = 1 / 0", "def f(b): return [b for b in [b]]", "f(5)"], [5]),
        (["b = 6", "def f(b=b): return b", "b = 7", "f()"], 6),
        (["b = [1, 2]", "[b for b in b]"], [1, 2]),
        (["d = {}", "for n in (1, 2):\n    d[n] = n", "d"], {1: 1, 2: 2}),
        (["import nowhere", "%time 1", "from math import *", "comb(4, 2)"], 6),
        (["from math import comb as c, nothing\nimport nowhere", "c(4, 2)"], 6),
        (["b = 8", "if False:\n    b = 9", "b"], 8),
        (["b = [3, 1]", "import heapq", "heapq.heapify(b)", "b"], [1, 3]),
        (["b = 1", "def f():\n    global b\n    b = 2\nf()", "b"], 2),
        (["b = 4", "class C:\n    b = 5", "b, C.b"], (4, 5)),
        (["def display(b): return b + 1", "display(1)"], 2),
        (["%%capture\nb = 9\nprint(b)", "b"], 9),
    ],
)
def test_a_cell_gets_what_it_needs_and_no_more(cells, value):
    assert Page(*cells).run() == repr(value)


def test_any_order_of_runs_and_edits_gives_what_run_all_gives():
    choices = ["a = [{n}]", "a.append({n})", "k = {n}", "k += {n}", "a.append(k)", "b = a + [k]"]
    choices += ["def f(): return k * {n}", "b.append(f())", "k = len(a)"]
    for seed in range(40):
        rng = random.Random(seed)

        def some(rng=rng):
            return rng.choice(choices).format(n=rng.randrange(9))

        page = Page(
            "a = []", "b = []", "k = 0", "def f(): return 0", *(some() for _ in range(6)), ""
        )
        for _ in range(8):
            page.run(rng.randrange(4, 10), rng.choice([None, some()]))
            exec("\n".join(cell.source for cell in page.cells[:-1]), names := {})
            question = rng.choice(["a", "b", "k", "f()"])
            assert page.run(-1, question) == repr(eval(question, names)), (seed, page.cells)


def test_a_result_is_used_again_and_not_drawn_afresh():
    page = Page("from random import random\nx = random()\nx", "x")
    assert page.run(0) == page.run(1) == page.run(1)
    assert [news for news in page.news if news.get("above")] == []


def test_what_is_altered_is_measured_and_a_board_never_is():
    made = "m = ttt.players.Menace(seed=1)\nboards = [ttt.Board()]"
    page = Page(made, "ttt.simulate(m, ttt.players.random, games=2, seed=1), boards[0].moves")
    page.run()
    assert page.shown.alters == ["m"]


def test_a_name_that_has_gone_or_is_below_is_not_found():
    page = Page("old = 1", "old", "old = 2")
    assert (page.run(1), page.run(2), page.run(0, "new = 1")) == ("1", "", "")
    assert page.run(1)[-1].startswith("NameError")


def test_an_error_points_to_the_students_lines():
    page = Page("def f(board):\n    return board.play(99)", "x = 1\nf(ttt.Board())")
    *places, _ = page.run()
    assert places == [
        "In line 2: f(ttt.Board())",
        "In line 2 of the cell that begins “def f(board):”: return board.play(99)",
    ]
    assert page.shown.line == 2
    assert page.run(1, "x = 1\nif x\n    pass") == ["In line 2: if x", "SyntaxError: expected ':'"]
    assert Page("x = 1 / 0", "x").run()[0] == "This needs a cell above, which failed."
    assert "only in JupyterLab" in Page("%time 1").run()[-1]
    assert "endless recursion" in Page("def f(): return f()\nf()").run()[-1]


@pytest.mark.parametrize(
    "source",
    [
        "n = input('How many?')",
        "help()",
        *(f"import sys; sys.stdin.{way}()" for way in ("read", "readline", "readlines")),
    ],
)
def test_code_that_waits_for_the_keyboard_is_told_why_it_cannot(source):
    assert "Write the value" in Page(source).run()[-1]


def test_an_error_keeps_its_own_words_and_then_gives_its_notes():
    page = Page("def hasty(board):\n    return 1 / 0", "ttt.odds(hasty, ttt.players.random)")
    complaint, note, *_ = page.run()[-1].splitlines()
    assert complaint == "ZeroDivisionError: division by zero"
    assert note.startswith("This happened when hasty was given")


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        (["ttt.Board()\nprint('done')"], "Line 1 makes a picture"),
        (["n = 3\nn^2"], "Line 2: in Python ^ is not a power"),
        (["from tttlib import draw", "draw = 1 / 8", "draw.board()"], "“draw = 1 / 8” reuses"),
        (["sum = 3", "sum([1])"], "reuses the name sum"),
        (["print(“hello”)"], "straight quotes"),
        (["3 × 4"], "write * for ×"),
        (["2n + 1"], "2 * n"),
        (["import nowhere.near"], "This needs nowhere, which a browser doesn’t have."),
        (["open('marks.csv')"], "This needs the file marks.csv, which this site doesn’t have."),
        (["get_ipython()"], "one of Jupyter’s own commands"),
    ],
)
def test_a_beginners_slip_is_named(cells, words):
    page = Page(*cells)
    page.run()
    first = page.shown.stored[0]
    assert words in (first.get("text") or " ".join(first["traceback"]))


def test_outputs_keep_their_order_and_a_saved_file_is_handed_over(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = Page(
        "print(1)\ndisplay(ttt.Board())\nprint('x' * 10**6)\nttt.save(ttt.Board(), 'b.svg')"
    )
    page.run()
    one, board, many, _ = page.shown.stored
    assert (one["text"], "<img" in board["data"]["text/html"]) == ("1\n", True)
    assert len(many["text"]) < 30_000
    assert ([each.name for each in page.shown.files], list(tmp_path.iterdir())) == (["b.svg"], [])

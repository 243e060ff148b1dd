"""Every kind of widget, worked by pointer and keyboard in a real JupyterLab."""

import re
from itertools import product

import pytest
from live_widget import Widget
from real_lab import NOTEBOOK

SIZES = {"phone": (360, 740), "tablet": (768, 1024), "laptop": (1280, 720)}
SHORTCUTS = [
    *"xddbamyrcvz1jkii00l",
    *["Shift+M", "Control+Enter", "Alt+Enter", "Control+a", "Control+Shift+c", "Control+b"],
    *["ArrowUp", "ArrowDown", "Shift+ArrowDown", "Delete", "Backspace", "Home", "End"],
]
FAULTS = """root => {
    const card = root.getBoundingClientRect(), faults = []
    if (card.right > innerWidth) faults.push('wider than the window')
    const walker = document.createTreeWalker(root.firstChild, NodeFilter.SHOW_TEXT)
    const holders = [...root.querySelectorAll('button, select, textarea, input, .ttt-frame')]
    while (walker.nextNode()) holders.push(walker.currentNode.parentElement)
    for (const each of holders.filter(each => each.checkVisibility())) {
        const box = each.getBoundingClientRect(), name = each.textContent || each.className
        if (each.closest('svg')) faults.push(`not real text: ${name}`)
        if (parseFloat(getComputedStyle(each).fontSize) < 12) faults.push(`small: ${name}`)
        const scrolled = each.parentElement.closest('.ttt-scrolls')
        if (!scrolled && (box.left < card.left || box.right > card.right)) {
            faults.push(`spilt: ${name}`)
        }
    }
    for (const label of root.querySelectorAll('.ttt-controls label')) {
        const { color } = getComputedStyle(label)
        if (color !== 'rgb(31, 41, 51)') faults.push(`not in ink: ${label.textContent}`)
    }
    const squares = root.querySelectorAll('button[aria-label^=Square]'), finger = 44
    if (squares.length === 9 && squares[4].offsetWidth < finger) faults.push('too small to touch')
    return faults
}"""


@pytest.fixture
def page(lasting_page):
    return lasting_page


@pytest.fixture
def show(lab, page):
    """Run a notebook with a cell for each call, and give back the widgets."""

    def show(*calls, before="ttt.widgets."):
        if page.evaluate("window.jupyterapp?.shell.currentWidget?.title.label") != "widgets.ipynb":
            lab.open(page, lab.write("widgets.ipynb", ""))
        page.evaluate(
            f"""sources => {{
                const notebook = {NOTEBOOK}.content.model.sharedModel, old = notebook.cells.length
                notebook.insertCells(old, sources.map(source => ({{ cell_type: 'code', source }})))
                notebook.deleteCellRange(0, old)
            }}""",
            ["import ipywidgets, tttlib as ttt", *(before + call for call in calls)],
        )
        lab.run_all(page)
        outputs = [output for cell in lab.cells(page) for output in cell["outputs"]]
        kinds = [output["output_type"] for output in outputs if output.get("data") != {}]
        assert kinds == ["execute_result"] * len(calls)
        shown = [Widget(page.locator(".ttt-widget").nth(i)) for i in range(len(calls))]
        for widget in shown:
            widget.settle()
        return shown

    return show


def test_playing_by_pointer_and_by_keyboard(show, page):
    game, copy, machine = show(*['play(opponent="human")'] * 2, "play()")
    game.press(1, 5, 9, 3, 7, 4, 8)
    game.shows("X wins Move 4, O on square 3, lost the game.")
    game.press(2)
    game.shows("The game is over.")
    game.holds("X.OOO.XXX")
    copy.holds(".........")

    copy.button(1).focus()
    for key in "Enter", "ArrowRight", "Space", "ArrowDown", "Enter", "Enter":
        page.keyboard.press(key)
    copy.shows("Square 5 is taken")
    copy.holds("XO..X....")
    copy.expect(copy.button(5)).to_be_focused()
    copy.press("Undo")
    copy.holds("XO.......")

    # Twenty-seven clicks, with no wait for an answer between them.
    copy.press("Restart")
    copy.holds(".........")
    copy.free_squares().evaluate_all("all => all.forEach(b => { b.click(); b.click(); b.click() })")
    copy.shows("The game is over.")
    copy.holds("XOXOXOX..")

    machine.press(1)
    machine.holds("X...O....")
    machine.press(2)
    machine.holds("XXO.O....")
    machine.control("Hints").check()
    machine.shows("lose in 2")
    machine.press(4)
    machine.shows("O wins Move 5, X on square 4, lost the game. Square 7 would have held the draw.")
    machine.control("You play").select_option("O")
    machine.shows("Your move, as O")
    machine.expect(machine.free_squares()).to_have_count(8)


def test_the_counting_widgets(show, page):
    tree, detective, bound, terms = show(
        "tree_explorer()", "detective()", "bound_explorer()", "inclusion_exclusion()"
    )
    tree.shows("255,168 games from here")
    tree.press("Move 5")
    tree.shows("25,872 games from here")
    tree.control("Fold symmetric moves").check()
    tree.shows("8 moves, folded into 2")
    tree.expect(tree.root.get_by_role("button", name="Move")).to_have_count(2)
    tree.press("Back")
    tree.shows("27,732 × 4")

    detective.shows("X has a line, which ends the game, but O moved after it.")
    detective.press(7)
    detective.shows("Playing 1, 4, 2, 5, 3 reaches it")
    detective.control("Type a board").press_sequentially("xo")
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("ox\n")
    detective.holds("XOOX")
    detective.expect(detective.control("Type a board")).to_have_value("xo\nox")
    detective.control("Type a board").fill("<b>what</b>")
    detective.press("Read")
    detective.shows("That board can't be read")

    bound.slider("Ply").press("ArrowRight")
    bound.shows("= 84 × 20 = 1,680 Positions 1,520")
    bound.slider("N").press("End")
    bound.shows("8×8 at ply 6")
    bound.expect(bound.slider("Ply")).to_have_attribute("max", "64")
    bound.slider("Ply").press("End")
    bound.shows("8×8 at ply 64")
    bound.slider("N").press("Home")
    bound.shows("1×1 at ply 1")

    terms.press("O line 7, 8 and 9")
    terms.shows("This term is −15")
    terms.press("O line 1, 4 and 7")
    terms.shows("Square 1 would have to hold both")


def test_the_symmetry_and_strategy_widgets(show):
    lab, stepper, guide, pairing, tester = show(
        "symmetry_lab()",
        "search_stepper()",
        "strategy_map('O')",
        "pairing_game()",
        "conjecture_tester()",
    )
    lab.press(2)
    lab.shows("Orbit 8 × stabiliser 1 = 8")
    lab.control("View").select_option("Burnside")
    lab.shows("÷ 8 = 23 classes")
    lab.press("rotate 180°")
    lab.shows("Rotate 180° has 5 cycles, and fixes 6 boards")
    lab.control("All boards").check()
    lab.shows("2,862 classes")

    stepper.press("Step", "Step")
    stepper.shows("X tries square 7. The game is over (X wins), so its value is +1.")
    stepper.control("Alpha-beta").check()
    stepper.press("Finish")
    stepper.shows("visited 15 of 38, pruned 23")

    guide.press("Map square 1")
    guide.shows("The red mark says O plays square 5.")
    guide.press(2, "Map square 4")
    guide.shows("The map wins, as O")
    guide.holds("XXOXO.O..")

    pairing.press(11)
    pairing.shows("C blocked")
    assert pairing.labelled("pair C$") == ["Square 11: X, pair C", "Square 15: O, pair C"]

    tester.shows("the smallest counterexample")
    tester.control("Every position where").select_option("at most two moves are made")
    tester.shows("True: 82 positions passed")


def test_no_key_in_a_widget_reaches_the_notebook(show, lab, page):
    game, tree, bound, detective = show(
        'play(opponent="human")', "tree_explorer()", "bound_explorer()", "detective()"
    )
    before = lab.cells(page)
    page.evaluate(
        "() => { window.ran = [];"
        "jupyterapp.commands.commandExecuted.connect((_, { id }) => ran.push(id)) }"
    )
    starts = [
        (game, lambda: (page.locator(".cm-content").first.click(), game.press(5))),  # from editing
        (game, lambda: game.press("Undo")),  # which is then disabled
        (game, lambda: game.root.get_by_text("X to move", exact=True).first.click()),
        (game, lambda: game.control("Hints").check()),
        (game, lambda: game.control("Opponent").focus()),
        (tree, lambda: tree.press("Move 9")),  # which is then gone
        (bound, lambda: (page.locator(".cm-content").first.click(), bound.slider("N").click())),
        (detective, lambda: detective.control("Type a board").click()),
    ]
    for widget, start in starts:
        start()
        widget.settle()
        for key in SHORTCUTS:
            page.keyboard.press(key)
        widget.settle()
        assert widget.root.evaluate("root => root.contains(document.activeElement)")
    assert page.evaluate("ran") == []
    assert lab.cells(page) == before


def test_the_keys_that_leave_a_widget_or_move_a_show_on(show, lab, page):
    game, bound = show("play()", "bound_explorer()")
    page.evaluate("() => document.addEventListener('keydown', ({ key }) => window.last = key)")
    bound.slider("Ply").focus()
    for key in "PageDown", "PageUp", "PageUp":
        page.keyboard.press(key)
        assert page.evaluate("last") == key
    bound.expect(bound.slider("Ply")).to_have_value("5")

    game.press(1)
    game.settle()
    page.keyboard.press("Shift+Tab")
    game.expect(game.button("Restart")).to_be_focused()
    page.keyboard.press("Escape")
    game.expect(game.root).to_be_focused()
    game.expect(game.root.get_by_text("press Shift+Enter")).to_be_visible()
    game.button(1).click()
    page.keyboard.press("Control+s")
    page.wait_for_function(f"!{NOTEBOOK}.context.model.dirty")
    game.expect(game.button(1)).to_be_focused()
    before = lab.cells(page)
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{NOTEBOOK}.content.activeCellIndex === 2")
    game.holds("X...O....")
    assert lab.cells(page) == before


def test_no_few_keys_from_a_widget_change_the_notebook(show, lab, page):
    game, detective = show('play(opponent="human")', "detective()")
    before = lab.cells(page)
    for widget, start in (game, game.button(9)), (game, game.control("Opponent")):
        for keys in product(["Escape", "Tab", "Shift+Tab", "Control+s"], repeat=2):
            start.focus()
            for key in (*keys, "Enter", "x"):
                page.keyboard.press(key)
            assert widget.root.evaluate("root => root.contains(document.activeElement)"), keys
    detective.control("Type a board").click()
    for key in ["Tab"] * 12 + ["Shift+Tab"] * 12:
        page.keyboard.press(key)
        assert detective.root.evaluate("root => root.contains(document.activeElement)")
    assert lab.cells(page) == before


def test_undo_takes_back_a_move_and_never_what_was_typed_in_a_cell(show, lab, page):
    game, detective, bound = show("play()", "detective()", "bound_explorer()")
    page.locator(".cm-content").first.click()
    page.keyboard.press("End")
    page.keyboard.type("  # my answer")
    page.keyboard.press("Shift+Home")
    before = lab.cells(page)
    game.press(1, 2)
    game.holds("XXO.O....")
    page.keyboard.press("Control+z")
    game.holds("X...O....")
    for start in game.button(1), bound.slider("N"), detective.control("Type a board"):
        start.click()
        for key in "z", "z", "z", "Shift+z", "y", "x", "c", "v", "Backspace", "z":
            page.keyboard.press(f"Control+{key}")
            assert lab.cells(page) == before, key
    game.holds(".........")
    page.keyboard.type("xo")
    page.keyboard.press("Control+z")
    detective.expect(detective.control("Type a board")).not_to_have_value(re.compile("xo"))


def test_arrows_move_a_visible_focus_and_a_screen_reader_hears_the_reply(show, page):
    game, tree = show("play()", "tree_explorer()")
    game.root.get_by_text("Your move, as X").click()
    route = "Down 1, Up 1, Left 1, Right 2, Down 5, Right 6, Down 9, Down 9, Left 8, Up 5, Up 2"
    for key, square in map(str.split, f"{route}, Left 1".split(", ")):
        page.keyboard.press(f"Arrow{key}")
        game.expect(game.button(int(square))).to_be_focused()
    game.expect(game.button(1)).to_have_css("outline", "rgb(31, 41, 51) solid 3px")
    page.keyboard.press("Enter")
    news = game.root.get_by_role("status").first
    game.expect(news).to_have_text("Square 1: X. Square 5: O.")
    page.keyboard.press("Enter")
    game.expect(news).to_have_text("Square 1 is taken. Choose a free square.")

    tree.button("Move 4").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    tree.expect(tree.root.get_by_role("status").first).to_contain_text("25,872 games from here.")


def test_every_widget_can_be_read_and_touched_at_every_size(show, lab, page):
    from tttlib import widgets

    calls = ["play(hints=True)", *(f"{name}()" for name in widgets.__all__)]
    calls += ["play(ttt.Rules.cube(4), opponent='random')"]
    calls += ["symmetry_lab(view='burnside')", "bound_explorer(n=8, ply=40)"]
    shown = dict(zip(calls, show(*calls), strict=True))
    for (device, (width, height)), theme in zip(SIZES.items(), ["Dark", "Light", ""], strict=True):
        page.set_viewport_size({"width": width, "height": height})
        if theme:
            lab.set_theme(page, theme)
        page.wait_for_function(
            "() => { const box = document.querySelector('.jp-Notebook').getBoundingClientRect();"
            "return box.right <= innerWidth && box.width > innerWidth - 100 }"
        )
        for call, widget in shown.items():
            assert widget.root.evaluate(FAULTS) == [], (device, call)
        layers = shown[calls[-3]].root.get_by_text(re.compile("^Layer"))
        top = layers.first.bounding_box()["y"]
        heights = [round(each.bounding_box()["y"] - top) for each in layers.all()]
        assert len(heights) == 4 and len(set(map(heights.count, heights))) == 1, device
        frame = shown["search_stepper()"].root.locator(".ttt-scrolls")
        hidden = frame.evaluate("frame => frame.scrollWidth - frame.clientWidth")
        assert (hidden > 2) == (device == "phone")
        game = shown["play()"]
        board, words = game.button(9).bounding_box(), game.root.get_by_text("Your move")
        assert (words.bounding_box()["y"] > board["y"]) == (device == "phone")


def test_a_widget_goes_in_a_box_with_others(show, page):
    (game,) = show("VBox([ipywidgets.Label('Above'), ttt.widgets.play()])", before="ipywidgets.")
    game.press(1)
    game.holds("X...O....")
    assert page.locator(".widget-vbox .ttt-widget").count() == 1


def test_a_cube_is_played_through_its_layers_by_keyboard(show, page):
    (cube,) = show("play(ttt.Rules.cube(3), opponent=lambda board: board.moves[-1])")
    cube.press(1)
    for _ in range(2):
        for key in "ArrowRight", "ArrowRight", "ArrowRight", "Enter":
            page.keyboard.press(key)
    cube.shows("You win, as X Squares 1, 10 and 19 make a line.")

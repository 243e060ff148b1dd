"""A game of a student's own in a browser, where Python has no threads and numpy is a download."""

import nbformat
from real_site import cell_of, edit, hosted, run

from tttlib.course.site import write_site

ENDLESS = """def moves(n, player):
    while n == 2:
        n * 2
    return {1: n - 1}

ttt.solve(ttt.Game(4, moves, lambda n, player: None))"""
QUESTIONS = """import sys
game, random = ttt.variant(gravity=True), ttt.players.random
ttt.draw.tree(game, depth=1, values=True), ttt.odds(random, random, game)
print(ttt.solve(game).winner, ttt.count_games(game).total, "numpy" in sys.modules)"""


def test_a_game_is_played_solved_and_stopped(page, tmp_path):
    cells = [
        nbformat.v4.new_markdown_cell("# Games"),
        nbformat.v4.new_code_cell("import tttlib as ttt"),
        nbformat.v4.new_code_cell("ttt.variant()"),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "games.ipynb")
    write_site([tmp_path / "games.ipynb"], tmp_path / "site", solutions=False)
    with hosted(tmp_path / "site") as server:
        page.goto(f"{server.url}games.html")
        cell = cell_of(page, "ttt.variant()")
        form = edit(cell)
        run(form, QUESTIONS)
        assert "None 1310 False" in cell.inner_text()
        run(form, ENDLESS)
        assert "At the state 2, with X to move, moves was still running" in cell.inner_text()
        assert "in moves" in cell.inner_text()
        run(
            form,
            "ttt.solve(ttt.Game(0, lambda n, p: {1: 2 * n + 1, 2: 2 * n + 2}, lambda n, p: None))",
        )
        assert "500,000 positions, which is the limit in a browser" in cell.inner_text()
        run(form, "ttt.widgets.rule_workshop(ttt.variant(ttt.Rules(2), gravity=True))")
        for square in (1, 2):
            cell.locator(f'[aria-label^="Square {square}:"]').click()
        cell.get_by_text("Decide, and then ask").first.wait_for()
        cell.get_by_role("button", name="Who wins?").click()
        cell.get_by_text("the first player wins in 3 moves").first.wait_for()

"""Starting a live slideshow in JupyterLab, and going through it."""

from real_lab import NOTEBOOK

VISIBLE = ".jp-Cell.jp-deck-mod-visible"
# Goes to the end of the show. For each step: its cell, and how far the slide runs off the screen.
WALK = f"""async () => {{
    const notebook = {NOTEBOOK}.content, steps = [];
    while (steps.at(-1)?.[0] !== notebook.activeCellIndex) {{
        const shown = [...document.querySelectorAll("{VISIBLE}")];
        const boxes = shown.map((cell) => cell.getBoundingClientRect());
        const excess = Math.max(0, -boxes[0].top, boxes.at(-1).bottom - innerHeight);
        steps.push([notebook.activeCellIndex, Math.round(excess)]);
        await jupyterapp.commands.execute("deck:forward");
    }}
    return steps;
}}"""


def start_show(lab, page):
    page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = 0")
    lab.command(page, "deck:start")
    page.locator(VISIBLE).first.wait_for()

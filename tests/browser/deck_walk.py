"""Walk through a deck as a presenter does, and say what is wrong with each slide.

    python tests/browser/deck_walk.py FOLDER NOTEBOOK ...

lists the faulty slides, and leaves the decks and a screenshot of every slide in FOLDER.
"""

import sys
from pathlib import Path

from real_lab import chromium, offline_page

from tttlib.course.export import write_slides

_INSPECT = (Path(__file__).parent / "inspect_slide.js").read_text(encoding="utf-8")
_HAS_MORE = "Reveal.availableFragments().next"


def open_deck(page, path):
    page.goto(path.as_uri())
    page.wait_for_function("window.Reveal?.isReady()")


def walk(page):
    """Press Space to the end. Yields each slide's number, heading and faults, once all is shown."""
    page.add_style_tag(content=".fragment { transition: none !important }")
    for number in range(1, page.evaluate("Reveal.getTotalSlides()") + 1):
        assert page.evaluate("Reveal.getIndices().h") == number - 1
        first = last = page.evaluate(_INSPECT)
        if page.evaluate(_HAS_MORE):
            while page.evaluate(_HAS_MORE):
                page.keyboard.press("Space")
            last = page.evaluate(_INSPECT)
        yield number, last["heading"], sorted({*first["faults"], *last["faults"]})
        page.keyboard.press("Space")


def report(folder, *notebooks):
    write_slides(notebooks, folder)
    with chromium() as browser, offline_page(browser) as page:
        for name in (notebook.stem for notebook in notebooks):
            open_deck(page, folder / f"{name}.html")
            for number, heading, faults in walk(page):
                page.screenshot(path=folder / f"{name}-{number:02}.png")
                for fault in faults:
                    print(f"{name} slide {number} ({heading}) {fault}", flush=True)


if __name__ == "__main__":
    report(*(Path(argument).resolve() for argument in sys.argv[1:]))

"""A lesson's code, run in a Python that has only what a browser has.

test_needs_jupyterlab.py runs this as a program, and gives it the arguments of `faults` as JSON.
It prints a line for each cell whose tag `needs-jupyterlab`, or lack of one, is untrue.
"""

import json
import re
import signal
import sys
from _thread import interrupt_main
from contextlib import contextmanager
from pkgutil import iter_modules
from threading import Event, Thread
from time import process_time

from tttlib.course.notebook.needs import Code
from tttlib.course.site.packages import PACKAGES
from tttlib.course.site.workspace import Workspace

# Seconds of processor time, of which a browser takes two or three times as many. Between the two
# limits the tag is the author's choice, so that a verdict rarely depends on the computer. The
# narrowest margin is that of a tagged cell in lesson 8, which takes about five seconds.
TOO_QUICK_FOR_THE_TAG = 3
TOO_SLOW_WITHOUT_IT = 90
TIMING = re.compile(r"(?<![\w.])\d[\d,]*(\.\d+)?(e-?\d+)?\s?[mµμn]?s\b")


def gist(outputs):
    """The words, less timings and layout. A picture's words are its alt text."""
    shown = (each for each in outputs if each.get("name") != "stderr")
    text = " ".join(it.get("text") or it.get("data", {}).get("text/plain", "") for it in shown)
    words = re.findall(r"[\w.]+|\S", TIMING.sub("", text))
    return sorted(words) if "{" in words else words  # Jupyter sorts what is in braces


@contextmanager
def stopped_after(seconds):
    due, done = process_time() + seconds, Event()

    def watch():
        while not done.wait(0.2):
            if process_time() > due:
                interrupt_main()
                return

    Thread(target=watch, daemon=True).start()
    yield
    done.set()


def obstacle(outputs, stored):
    if isinstance(outputs.error, KeyboardInterrupt):
        return "it is too slow"
    if outputs.error:
        return f"it fails with {outputs.error!r}"
    if gist(outputs.stored) != gist(stored):
        return "its result differs from the stored one"
    return ""


def faults(code, stored, tagged, read_only):
    """`stored` holds the outputs of each cell that is to be tried, by its id."""
    workspace = Workspace()
    for place, cell in enumerate(code):
        is_tagged = cell.id in tagged
        if cell.id not in stored or (cell.id in read_only and not is_tagged):
            continue
        with stopped_after(TOO_QUICK_FOR_THE_TAG if is_tagged else TOO_SLOW_WITHOUT_IT):
            found = obstacle(workspace.run(code[:place], cell), stored[cell.id])
        if found and not is_tagged:
            yield f"{cell.id} needs the tag, as {found}"
        if is_tagged and not found:
            yield f"{cell.id} has the tag, but a browser can run it"


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    present = {*sys.stdlib_module_names, *PACKAGES, "tttlib"}
    absent = (it.name for it in iter_modules() if it.name not in present and it.name[0] != "_")
    sys.modules.update(dict.fromkeys(absent))
    lesson = json.load(sys.stdin)
    for fault in faults([Code(*each) for each in lesson.pop("code")], **lesson):
        print(fault)

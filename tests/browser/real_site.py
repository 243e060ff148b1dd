"""The web edition on a real server, for its browser tests and its benchmark."""

import re
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import nbformat
from real_lab import OUR_SERVERS

from tttlib.course.checking.blanks import read_blanks
from tttlib.course.notebook.outline import outline
from tttlib.course.notebook.roles import Role

PYTHON_BLOCK = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)


class Host(SimpleHTTPRequestHandler):
    """What `python -m http.server` runs. It adds up the bytes that it sends."""

    def copyfile(self, source, target):
        content = source.read()
        self.server.sent += len(content)
        target.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    """A server whose `url` is `folder`, under a sub-path."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=folder.parent)) as server:
        address = f"127.0.0.1:{server.server_port}"
        server.url, server.sent = f"http://{address}/{folder.name}/", 0
        server.handle_error = lambda *_: None  # a page that is closed drops its downloads
        OUR_SERVERS.add(address)
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def published_solutions(path):
    """For each answer cell, its index and what the solution below it says to put there."""
    for question, blank in outline(nbformat.read(path, 4)).blanks:
        if blank.cell.role is Role.TYPED:
            yield blank.cell.index, blank.key.answer
        elif blank.cell.role is Role.CODE:
            blocks = PYTHON_BLOCK.findall(question.having(Role.SOLUTION)[0].source)
            last = max(i for i, block in enumerate(blocks) if "ttt.check(" in block)
            yield blank.cell.index, "\n".join(blocks[: last + 1])


def wake(frame):
    """Scroll to a widget, and wait until it is live or has given up."""
    frame.scroll_into_view_if_needed()
    gave_up = frame.locator(".widget-note", has_text="still picture")
    frame.locator(".ttt-widget").or_(gave_up).wait_for()
    assert not gave_up.count(), gave_up.inner_text()


def check(box, text):
    """Type into a box, ask for the check from the keyboard, and give the verdict's words."""
    field = box.locator("textarea").first
    if labels := box.locator(".part:has(.sign) label").all_inner_texts():
        typed = read_blanks(text, labels)
        for label, words in typed.texts.items():
            (field := box.get_by_label(label, exact=True)).fill(words or typed.rest)
    else:
        field.fill(text)
    field.press("Enter" if "typed" in box.get_attribute("class") else "Shift+Enter")
    return verdict(box)


def verdict(box):
    # Not wait_for, which would look only twice a second, and spoil the benchmark.
    box.page.wait_for_function("box => !box.hasAttribute('aria-busy')", arg=box.element_handle())
    return box.locator(".verdict").inner_text()


def box_of(page, title):
    return page.locator("form.box").filter(has=page.locator("label, legend", has_text=title))


def cell_of(page, code):
    """The published cell that holds this code."""
    return page.locator(".cell").filter(has=page.locator(".highlight", has_text=code))


def write(form, code):
    """Type into an editor, in place of what it holds."""
    form.locator(".cm-content").click()
    form.page.keyboard.press("Control+a")
    form.page.keyboard.insert_text(code)


def run(form, code):
    write(form, code)
    form.page.keyboard.press("Shift+Enter")
    return verdict(form)


def edit(cell):
    cell.get_by_role("button", name="Edit and run").click()
    return cell.locator("form")


def add(page, within, kind):
    """Add a cell of the student's own, and give its form."""
    own = page.locator(".own")
    count = own.count()
    within.get_by_role("button", name=f"Add {kind}").click()
    own.nth(count).wait_for()
    return own.nth(own.evaluate_all("all => all.findIndex(it => it.matches(':focus-within'))"))


def download(page, folder, button="Download my work"):
    with page.expect_download() as arrival:
        page.get_by_role("button", name=button).click()
    arrival.value.save_as(path := folder / arrival.value.suggested_filename)
    return path


def load(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Load my work", exact=True).click()
    page.evaluate("outcome.textContent = ''")
    chooser.value.set_files(path)
    return page.locator("#outcome:not(:empty)", has_not_text="Reading").inner_text()

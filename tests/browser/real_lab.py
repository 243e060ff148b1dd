"""A real Chromium and a real JupyterLab, for the browser tests and the click benchmark."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit

import nbformat

PATIENCE = 180  # seconds; the first run of a lesson may have to compile the kernels
OUR_SERVERS = set()
WINDOW = {"width": 1280, "height": 720}
_ADDRESS = re.compile(r"http://(127\.0\.0\.1:[1-9]\d*)/")  # once it has a real port, not 0
NOTEBOOK = "window.jupyterapp.shell.currentWidget"
# The command for a JupyterLab with all that `tttlib lab` adds to it.
WITH_EXTENSION = ("jupyterlab", "--ServerApp.jpserver_extensions=tttlib.course.lab=True")


class NoBrowser(Exception):
    """Playwright or Chromium is missing."""


@contextmanager
def chromium(*options):
    """A Chromium that can reach only this computer. `options` are added to its command line."""
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        raise NoBrowser("Playwright is not installed: pip install playwright") from None
    with sync_playwright() as playwright:
        names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists():
            raise NoBrowser(
                "Chromium was not found: install it, or run playwright install chromium"
            )
        no_other_host = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(
            executable_path=path, args=[no_other_host, "--disable-gpu", *options]
        )
        try:
            yield browser
        finally:
            browser.close()


def new_visitor(browser):
    """A context, which shares no storage with any other."""
    visitor = browser.new_context(viewport=WINDOW)
    visitor.set_default_timeout(60_000)
    return visitor


@contextmanager
def watched_page(visitor):
    """A new page. `page.blocked` lists what is asked for beyond files and our servers."""
    page = visitor.new_page()
    page.blocked = []

    def note_if_foreign(request):
        parts = urlsplit(request.url)
        is_local = parts.scheme in ("file", "data", "blob", "about", "attachment")
        if not is_local and parts.netloc not in OUR_SERVERS:
            page.blocked.append(request.url)

    visitor.on("request", note_if_foreign)
    yield page
    visitor.remove_listener("request", note_if_foreign)


@contextmanager
def offline_page(browser):
    """A watched page of a new visitor's."""
    with new_visitor(browser) as visitor, watched_page(visitor) as page:
        yield page


@dataclass
class Lab:
    """A running JupyterLab that serves `folder`."""

    url: str
    token: str
    folder: Path

    def write(self, name, *cells):
        """Make a notebook. A cell that is given as text is a code cell."""
        cells = [nbformat.v4.new_code_cell(it) if isinstance(it, str) else it for it in cells]
        notebook = nbformat.v4.new_notebook(cells=cells)
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    def read(self, name):
        """The saved notebook. JupyterLab saves in place, so the file may be caught half written."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                return nbformat.read(self.folder / name, 4)
            except ValueError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.1)

    def open(self, page, name, *, tidy=True):
        """Open one notebook in a workspace of its own, and wait for its kernel."""
        workspace = secrets.token_hex(4)
        page.goto(f"{self.url}lab/workspaces/{workspace}/tree/{quote(name)}?token={self.token}")
        _wait_for_kernel(page)
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        if tidy:
            page.evaluate("window.jupyterapp.shell.collapseLeft()")

    def switch_to(self, page, name):
        """As `open`, but if JupyterLab is already on the page it is not loaded again.

        The notebooks that were open are closed, unsaved, and their kernels are shut down.
        """
        if not page.url.startswith(self.url) or page.evaluate(f"{NOTEBOOK}.title.label") == name:
            return self.open(page, name)
        self.command(page, "deck:stop")
        # The old ones are closed last. Otherwise the Launcher would open and might take the focus,
        # and a save that is under way would fail, with a dialog.
        switch = """async (path) => {
          const others = [...jupyterapp.shell.widgets("main")].filter((it) => it.sessionContext);
          for (const old of others) {
            old.context.save = async () => {};
            await old.sessionContext.shutdown();
          }
          const opened = await jupyterapp.commands.execute("docmanager:open", { path });
          await opened.sessionContext.ready;
          const { kernel } = opened.sessionContext.session;
          await kernel.requestExecute({ code: "", silent: true }).done;
          others.forEach((old) => old.dispose());
          opened.activate();
        }"""
        _finish(page, f"The switch to {name}", switch, name)
        page.wait_for_function(f"name => {NOTEBOOK}?.title.label === name", arg=name)
        _wait_for_kernel(page)

    def command(self, page, name, **arguments):
        """Run one of JupyterLab's commands, such as "notebook:run-all-cells", to its end."""
        execute = "([name, args]) => window.jupyterapp.commands.execute(name, args)"
        _finish(page, name, execute, [name, arguments])

    def settle(self, page):
        """After an error, a kernel drops what it is sent for a moment. Wait until it doesn't."""
        ask_until_answered = f"""async () => {{
          const {{ kernel }} = {NOTEBOOK}.sessionContext.session;
          const ask = () => kernel.requestExecute({{ code: "", silent: true }}).done;
          while ((await ask()).content.status !== "ok");
        }}"""
        _finish(page, "The wait for the kernel", ask_until_answered)

    def run_all(self, page):
        self.command(page, "notebook:run-all-cells")

    def cells(self, page):
        """The open notebook's cells, with their outputs, as they would be saved."""
        return page.evaluate(f"{NOTEBOOK}.content.model.toJSON().cells")

    def set_theme(self, page, theme):
        """Switch to "Light" or "Dark"."""
        self.command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
        page.locator(f"body[data-jp-theme-name='JupyterLab {theme}']").wait_for(state="attached")
        page.locator("#jupyterlab-splash").wait_for(state="detached")


def _wait_for_kernel(page):
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
        " === 'idle'",
        timeout=PATIENCE * 1000,
    )


def _finish(page, what, function, argument=None):
    """Run a JavaScript function to its end, within the time limit that `evaluate` lacks."""
    page.evaluate(
        f"""([what, argument]) => new Promise((resolve, reject) => {{
          setTimeout(() => reject(new Error(`${{what}} did not end`)), {PATIENCE * 1000});
          ({function})(argument).then(() => resolve(), reject);
        }})""",
        [what, argument],
    )


# Every cell stays in the page, even off screen, and nothing pops up over the notebook.
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none", "kernelShutdown": True},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}


@contextmanager
def jupyter_lab(home, lessons=None, *, command=("jupyterlab",)):
    """JupyterLab on 127.0.0.1, over a copy of `lessons`, keeping all its own files in `home`.

    `command` is what follows `python -m`.
    """
    folder = home / "lessons"
    folder.mkdir()
    for lesson in lessons.glob("*.ipynb") if lessons else ():
        shutil.copy(lesson, folder)
    for plugin, values in SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    token, log = secrets.token_hex(16), home / "lab.log"
    environment = os.environ | {
        "JUPYTER_TOKEN": token,
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),  # no stored signatures: every lesson is untrusted
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(home / "workspaces"),
        "IPYTHONDIR": str(home / "ipython"),
    }
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        "--LanguageServerManager.autodetect=False",  # the search starts Node.js several times
    ]
    with log.open("w") as output:
        server = subprocess.Popen(
            [sys.executable, "-m", *command, *options],
            cwd=folder,
            env=environment,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    address = None
    try:
        address = _address(server, log)
        OUR_SERVERS.add(address)
        yield Lab(f"http://{address}/", token, folder)
    finally:
        OUR_SERVERS.discard(address)
        server.terminate()
        try:
            server.wait(30)
        except subprocess.TimeoutExpired:
            server.kill()


def _address(server, log):
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        found = _ADDRESS.search(log.read_text(errors="replace"))
        if found:
            return found[1]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(errors='replace')}")

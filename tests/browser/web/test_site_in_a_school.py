"""The web edition with no network, after a rebuild, on awkward hosts and in old browsers."""

import os
import shutil
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from real_lab import OUR_SERVERS
from real_site import check, wake

from tttlib.course.notebook.lessons import lesson_paths
from tttlib.course.site import assets, write_site
from tttlib.course.site.serving import site_server

START = lesson_paths()[0]
PAGE = f"{START.stem}.html"
COMMON = {".html", ".css", ".js", ".json", ".svg", ".txt", ".zip", ".woff", ".woff2"}


@pytest.fixture(scope="module")
def built(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "maths"
    write_site([START], folder, solutions=True)
    return folder


@pytest.fixture
def folder(built, tmp_path):
    """Its files are a year old, so a browser will keep them for weeks without asking."""
    folder = shutil.copytree(built, tmp_path / "maths")
    for path in folder.rglob("*"):
        os.utime(path, (path.stat().st_mtime - 365 * 86400,) * 2)
    return folder


@pytest.fixture
def page(page):
    page.set_default_timeout(90_000)
    return page


@contextmanager
def running(server, path=""):
    with server:
        OUR_SERVERS.add(address := f"127.0.0.1:{server.server_port}")
        server.url = f"http://{address}/{path}"
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def host(folder, types=None, port=0):
    """`python -m http.server`, with `types` from a registry. It lists what it is asked for."""
    asked = []

    class Handler(SimpleHTTPRequestHandler):
        extensions_map = types or {}

        def log_message(self, *_):
            asked.append(self.path)

    server = ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=folder.parent))
    server.asked, server.handle_error = asked, lambda *_: None
    return running(server, f"{folder.name}/")


def use(page):
    wake(frame := page.locator(".widget").first)
    frame.get_by_role("button", name="Square 5: blank").click()
    frame.get_by_role("button", name="Square 5: X").wait_for()
    box = page.locator(".box.typed").filter(has_text="Follow the moves")
    assert "Correct" in check(box, "O.X/XX./O..")
    assert page.locator(".notices p:not(#not-downloaded):visible").all_inner_texts() == []


def rebuild(folder, monkeypatch):
    """As a later release would: every shared file moves."""
    shared = assets._shared_files
    monkeypatch.setattr(assets, "_shared_files", lambda runtime: shared(runtime) | {"a.js": b""})
    write_site([START], folder, solutions=False)


def has_solutions(page):
    return page.get_by_text("Solution", exact=True).count() > 0


def test_a_kept_site_works_with_no_host_and_follows_a_rebuild(page, folder, monkeypatch):
    with host(folder) as server:
        page.goto(server.url)
        assert page.evaluate("caches.keys()") == []
        page.get_by_role("button", name="Keep for offline use").click()
        page.get_by_text("work with no network").wait_for()
    assert "/maths/teachers.html" in server.asked
    assert not [path for path in server.asked if "-answers" in path]
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    page.get_by_role("link", name="Start here").click()
    use(page)
    page.get_by_role("link", name="Worksheet").click()
    page.get_by_text("This page needs the network").wait_for()

    rebuild(folder, monkeypatch)
    with host(folder, port=server.server_port):
        page.goto(server.url + PAGE)
        assert not has_solutions(page)
        page.get_by_text("work with no network").wait_for()
        page.evaluate("navigator.locks.request('tttlib /maths/', () => {})")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    assert not has_solutions(page)
    use(page)
    page.get_by_role("button", name="Remove the offline copy").click()
    page.get_by_text("The offline copy is gone").wait_for()
    assert page.evaluate("caches.keys()") == []


def test_a_returning_student_gets_the_new_site_and_their_work(page, folder, monkeypatch):
    with host(folder) as server:
        page.goto(server.url + PAGE)
        page.get_by_label("Follow the moves").fill("mine")
        assert has_solutions(page)
        page.goto("about:blank")
        rebuild(folder, monkeypatch)
        (current,) = (folder / assets.FILES).glob("*/")
        page.goto(server.url + PAGE, wait_until="commit")
        page.locator(f"script[data-files$='{current.name}']").wait_for(state="attached")
        page.wait_for_load_state()
        assert not has_solutions(page)
        assert page.get_by_label("Follow the moves").input_value() == "mine"
        use(page)


@pytest.mark.own_visitor
def test_a_page_left_open_through_a_rebuild_says_so(page, folder, monkeypatch):
    page.clock.install()
    with host(folder) as server:
        page.goto(server.url)
        rebuild(folder, monkeypatch)
        page.clock.fast_forward("10:00")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        page.get_by_text("has been updated since").wait_for()


def test_it_works_where_types_are_wrong(page, folder):
    assert {path.suffix for path in folder.rglob("*.*")} <= COMMON
    with host(folder, dict.fromkeys(COMMON - {".html"}, "text/plain")) as server:
        page.goto(server.url + PAGE)
        use(page)
        assert page.locator(".kicker").first.inner_text() == "LESSON 0"  # so it has its styles
        page.get_by_role("button", name="Keep for offline use").click()
        page.get_by_text("can’t be kept here").wait_for()
        page.get_by_role("link", name="Slides").click()
        page.locator(".ttt-widget").wait_for(state="attached")


def test_our_own_server_on_an_iphone(browser, folder):
    iphone = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) Version/18.3 Safari/604.1"
    with (
        running(site_server(folder, port=0, share=False)) as server,
        browser.new_context(user_agent=iphone) as context,
    ):
        (page := context.new_page()).goto(server.url + PAGE)
        use(page)
        assert {worker.evaluate("self.name") for worker in page.workers} == {"iOS"}


@pytest.mark.parametrize(
    "old",
    [
        "delete window.DecompressionStream",
        "Object.defineProperty(navigator, 'userAgent', { value: 'Chrome/103.0 Safari/537.36' })",
    ],
)
def test_an_old_browser_is_told_which_version_it_needs(page, built, old):
    page.add_init_script(old)
    with host(built) as server:
        page.goto(server.url)
        assert "Safari 16.4" in page.locator("#too-old:visible").inner_text()

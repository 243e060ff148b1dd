"""One visitor opens every page, so that Chromium optimises Pyodide once and not for each test.

Pages share that work if they are in one process, and if some page there still holds Pyodide.
"""

from io import BytesIO
from zipfile import ZipFile

import pytest
from course_site import course_site
from real_lab import OUR_SERVERS, new_visitor, offline_page, watched_page
from real_site import hosted

from tttlib.course.site.runtime import runtime_files

HOLD_PYODIDE = """async () => {
    window.held = await WebAssembly.compile(await (await fetch("wasm")).arrayBuffer());
}"""


@pytest.fixture(scope="package")
def browser(start_browser):
    with start_browser("--process-per-site") as browser:
        yield browser


@pytest.fixture(scope="package")
def holder(browser, tmp_path_factory):
    """The visitor's first page, which stays open."""
    folder = tmp_path_factory.mktemp("pyodide")
    ZipFile(BytesIO(runtime_files()["python/wasm.zip"])).extract("wasm", folder)
    with new_visitor(browser) as visitor:
        holder = visitor.new_page()
        with hosted(folder) as server:
            holder.goto(server.url)
            holder.evaluate(HOLD_PYODIDE)
        yield holder


@pytest.fixture(scope="package")
def folder(browser, tmp_path_factory):
    """The whole course as a site. It asks for `browser` so as to skip with it."""
    return course_site(tmp_path_factory)


def forget_everything(holder):
    for page in holder.context.pages:
        if page is not holder:
            page.close()
    session = holder.context.new_cdp_session(holder)
    session.send("Network.clearBrowserCache")
    for address in OUR_SERVERS:
        everything = {"origin": f"http://{address}", "storageTypes": "all"}
        session.send("Storage.clearDataForOrigin", everything)
    session.detach()


@pytest.fixture
def page(request, browser, holder):
    """A page with no network, in a browser that has nothing stored."""
    if request.node.get_closest_marker("own_visitor"):
        with offline_page(browser) as page:
            yield page
        return
    with watched_page(holder.context) as page:
        yield page
    forget_everything(holder)
    clock_is_real = "[native code]" in holder.evaluate("String(Date.now)")
    assert clock_is_real, "The first test that fails so has set a false clock. Mark it own_visitor."

"""A slow computer, for the pages of one Chromium."""

from contextlib import contextmanager, suppress
from threading import Event, Thread

import psutil

SECONDS_PER_TURN = 0.025


@contextmanager
def half_speed(browser):
    """Pause the pages' processes for half of the time.

    Chromium's own throttle would spend the pauses in a busy loop, which slows every other test.
    """
    session = browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    session.detach()
    renderers = [each["id"] for each in processes if each["type"] == "renderer"]
    assert renderers
    done = Event()

    def for_each(act):
        for number in renderers:
            with suppress(psutil.NoSuchProcess):  # that of a page which was closing
                act(psutil.Process(number))

    def take_turns():
        while not done.wait(SECONDS_PER_TURN):
            for_each(psutil.Process.suspend)
            done.wait(SECONDS_PER_TURN)
            for_each(psutil.Process.resume)

    pauser = Thread(target=take_turns)
    pauser.start()
    try:
        yield
    finally:
        done.set()
        pauser.join()

"""The whole course as a site, and other folders that are made once for a run of the tests."""

import os
import time

from tttlib.course.cli import main


def made_once(tmp_path_factory, name, make):
    """A folder that all the tests of a run share, even in several processes. Don't change it."""
    root = tmp_path_factory.getbasetemp()
    folder = (root.parent if "PYTEST_XDIST_WORKER" in os.environ else root) / name
    outcome = folder / "outcome"
    try:
        folder.mkdir()
    except FileExistsError:
        while not (outcome.exists() and outcome.read_text()):
            time.sleep(0.2)
        assert outcome.read_text() == "made", f"{name} could not be made for an earlier test"
        return folder
    try:
        make(folder)
    except BaseException:
        outcome.write_text("failed")
        raise
    outcome.write_text("made")
    return folder


def course_site(tmp_path_factory):
    """The whole course, as `tttlib site` writes it."""

    def build(folder):
        assert main(["site", str(folder / "maths")]) == 0

    return made_once(tmp_path_factory, "course-site", build) / "maths"

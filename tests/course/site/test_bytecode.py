"""tttlib as it is compiled for the browser. Here this Python stands in for Pyodide's."""

import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

import pytest

from tttlib.course.practice.catalogue import load_topics
from tttlib.course.site.bytecode import compile_library
from tttlib.course.site.library import library_archives
from tttlib.course.site.runtime import zipped

TOPICS = "tttlib/course/practice/topics"


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    """With two faulty files of a teacher's topics."""
    folder = tmp_path_factory.mktemp("library")
    files = library_archives()["tttlib.zip"]
    files |= {f"{TOPICS}/unreadable.py": b"TOPICS = {", f"{TOPICS}/failing.py": b"\n1 / 0"}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        ZipFile(BytesIO(compile_library(zipped(files)))).extractall()
    return folder


def printed(folder, code):
    """-S hides every installed package, the real tttlib too."""
    return subprocess.check_output([sys.executable, "-ES", "-c", code], cwd=folder, text=True)


def test_only_the_referee_and_what_cannot_be_compiled_go_as_source(unpacked):
    assert {path.name for path in unpacked.rglob("*.py")} == {"referee.py", "unreadable.py"}


def test_it_runs_and_keeps_its_docstrings(unpacked):
    code = "from tttlib import Board; print(Board().play(5).turn, bool(Board.play.__doc__))"
    assert printed(unpacked, code) == "O True\n"


def test_a_teachers_faulty_topics_are_named_and_the_others_load(unpacked):
    code = """if True:
        from tttlib.course.practice.catalogue import load_topics
        topics, faults = load_topics()
        print(len(topics), *faults, sep="\\n")
    """
    count, failing, unreadable = printed(unpacked, code).splitlines()
    assert int(count) == len(load_topics().topics)
    assert failing.endswith("division by zero (failing.py, line 2)")
    assert unreadable.startswith("The topics in unreadable.py could not be loaded. SyntaxError")

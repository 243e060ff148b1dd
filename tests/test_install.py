"""The wheel, installed outside the checkout and used as a teacher would. It needs the network."""

import csv
import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest

pytestmark = pytest.mark.thorough

ROOT = Path(__file__).parents[1]
LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))
FIRST = LESSONS[0]
# The install compiles nothing, so each module is compiled, and kept, when it is first imported.
NOT_PASSED_ON = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE")


class Teacher:
    """The environment that start.py makes, with the wheel in place of the checkout.

    It has no test tools, so a forgotten dependency shows.
    """

    def __init__(self, folder):
        self.folder = folder
        (download := folder / "download").mkdir()
        for name in "start.py", "pyproject.toml", "requirements.txt", "README.md":
            shutil.copy(ROOT / name, download)
        install = "import start; start.install(testing=False); print(start.PYTHON.parent)"
        env = os.environ | {"PIP_COMPILE": "false"}
        said = subprocess.check_output([sys.executable, "-c", install], cwd=download, env=env)
        self.programs = Path(os.fsdecode(said.splitlines()[-1]))
        self.run("pip", "wheel", "--no-deps", "--wheel-dir", "dist", ROOT)
        (self.wheel,) = folder.glob("dist/tttlib-*.whl")
        self.run("pip", "install", "--force-reinstall", "--no-deps", "--no-compile", self.wheel)

    def run(self, program, *arguments):
        env = {name: value for name, value in os.environ.items() if name not in NOT_PASSED_ON}
        command = [self.programs / program, *arguments]
        done = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def files(self, folder):
        paths = (self.folder / folder).iterdir()
        return {path.name: path.read_bytes() for path in paths if path.is_file()}


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    return Teacher(tmp_path_factory.mktemp("teacher"))


def test_the_wheel_carries_every_script_style_and_template(teacher):
    kinds = {".py", ".js", ".mjs", ".css", ".html", ".json", ".svg", ".typed", ".txt"}
    sources = [path for path in ROOT.glob("tttlib/**/*") if path.suffix in kinds]
    assert {".js", ".css", ".html"} <= {path.suffix for path in sources}
    with ZipFile(teacher.wheel) as wheel:
        assert {path.relative_to(ROOT).as_posix() for path in sources} <= set(wheel.namelist())


def test_lessons(teacher):
    teacher.run("tttlib", "lessons", "Leçons à faire")
    assert set(teacher.files("Leçons à faire")) == {path.name for path in LESSONS}


def test_refresh_runs_a_student_copy(teacher):
    teacher.run("tttlib", "lessons", "students", FIRST, "--no-solutions")
    assert FIRST.name in teacher.run("tttlib", "refresh", Path("students", FIRST.name))


def test_slides_and_worksheets(teacher):
    for command in "slides", "worksheets":
        teacher.run("tttlib", command, "pages", FIRST)
    pages = {f"{FIRST.stem}{ending}.html" for ending in ("", "-worksheet", "-answers")}
    assert set(teacher.files("pages")) == {"index.html", *pages}


def test_site(teacher):
    teacher.run("tttlib", "site", "site", FIRST)
    assert {"index.html", f"{FIRST.stem}.html"} <= set(teacher.files("site"))
    assert list(teacher.folder.glob("site/**/wasm.zip")), "The site has no Python runtime."


def test_mark(teacher):
    (folder := teacher.folder / "handed in" / "Pupil 1").mkdir(parents=True)
    lesson = nbformat.read(FIRST, 4)
    (cell,) = (cell for cell in lesson.cells if cell.source.startswith("%%answer follow-the-moves"))
    cell.source = "%%answer follow-the-moves\nO.X/XX./O.."
    nbformat.write(lesson, folder / FIRST.name)
    teacher.run("tttlib", "mark", "marked", "handed in")
    files = teacher.files("marked")
    rows = csv.DictReader(files["marks.csv"].decode("utf-8-sig").splitlines())
    assert ("Pupil 1", "1") in [(row["student"], row["follow-the-moves"]) for row in rows]
    assert b"Pupil 1" in files["index.html"]


def test_saving_for_excel(teacher):
    teacher.run("python", "-c", "import tttlib as t; t.save(t.count_games(), 'games.xlsx')")
    with ZipFile(teacher.folder / "games.xlsx") as book:
        assert b"<v>255168</v>" in book.read("xl/worksheets/sheet1.xml")


def test_every_package_has_a_wheel_for_windows_macs_and_linux(teacher):
    """uv can resolve as another system would. pip would keep this system's conditions."""
    teacher.run("pip", "install", "--target", "tools", "uv")
    for system in ("pc-windows-msvc", "apple-darwin", "manylinux_2_28"):
        for processor in ("x86_64", "aarch64"):
            chosen = teacher.run(
                teacher.folder / "tools" / "bin" / "uv",
                *("pip", "compile", ROOT / "pyproject.toml", "--extra=test", "--only-binary=:all:"),
                *("--python", sys.executable, "--python-version=3.13", "--cache-dir=tools/cache"),
                f"--python-platform={processor}-{system}",
            )
            assert "\nnumba==" in chosen

"""The kernels on shared and locked-down machines: caches, threads and processes."""

import multiprocessing
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import tttlib as ttt
from tttlib.maths.kernels import jit
from tttlib.maths.warm_up import warm_up

pytestmark = pytest.mark.kernels

# Calls a small kernel that calls one in another file, and says whether it came from the cache.
WEIGH = (
    "from tttlib.maths.kernels.potential import ONE, weight;"
    "print(ONE // weight(0b11), bool(weight.stats.cache_hits))"
)
SOLVE = "import tttlib as ttt; print(ttt.solve(ttt.Rules(3, 4)).plies_left)"


class Installation:
    """A private copy of the package, with nothing compiled, and a home folder."""

    def __init__(self, folder):
        self.folder, self.home, self.maths = (
            folder,
            folder / "home",
            folder / "tttlib/maths/kernels",
        )
        source = Path(ttt.__file__).parent
        unneeded = shutil.ignore_patterns("__pycache__", "course", "widgets")
        shutil.copytree(source, folder / "tttlib", ignore=unneeded)

    def start(self, code):
        env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
        env |= {"HOME": str(self.home), "XDG_CACHE_HOME": str(self.home / "cache")}
        command = [sys.executable, "-W", "error", "-c", code]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.Popen(command, cwd=self.folder, env=env, **pipes)

    def run(self, code):
        return self.start(code).communicate()[0].strip()

    def cache_files(self):
        return list(self.folder.rglob("*.nbc"))


@pytest.fixture
def installed(tmp_path):
    return Installation(tmp_path)


def forbid(folder):
    """Root ignores permissions, but no one can make a folder where a file stands."""
    folder.touch()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows doesn't find its cache through HOME")
@pytest.mark.thorough
def test_a_read_only_package_caches_in_the_home_folder(installed):
    forbid(installed.maths / "__pycache__")
    assert [installed.run(WEIGH), installed.run(WEIGH)] == ["4 False", "4 True"]
    assert {installed.home in path.parents for path in installed.cache_files()} == {True}


@pytest.mark.thorough
def test_nowhere_to_write(installed):
    forbid(installed.maths / "__pycache__")
    forbid(installed.home)
    assert installed.run(SOLVE) == "7"
    assert installed.cache_files() == []


@pytest.mark.thorough
def test_a_cache_from_older_code_is_not_used(installed):
    source = installed.maths / "bitboards.py"
    today = source.read_bytes()
    source.write_bytes(today.replace(b"count += 1", b"count += 2"))
    assert installed.run(WEIGH) == "16 False"
    source.write_bytes(today + b"\n")  # a new length, or Python itself might miss so quick an edit
    assert installed.run(WEIGH) == "4 False"


def zeroed(content):
    return content[:512] + bytes(512) + content[1024:]


@pytest.mark.parametrize(
    "damage",
    [
        zeroed,
        pytest.param(lambda content: content[:100], id="cut short", marks=pytest.mark.thorough),
    ],
)
def test_a_damaged_cache_mends_itself(installed, damage):
    installed.run(WEIGH)
    for path in installed.cache_files():
        path.write_bytes(damage(path.read_bytes()))
    assert [installed.run(WEIGH), installed.run(WEIGH)] == ["4 False", "4 True"]


@pytest.mark.thorough
def test_every_kernel_from_the_cache_then_from_its_source_after_damage(installed):
    script = """if True:
        import tttlib as ttt
        from numba.core.event import install_recorder
        with install_recorder("numba:compile") as compiled:
            print(len(list(ttt.positions(up_to_symmetry=True))), ttt.count_games().total)
            print(ttt.solve(ttt.Rules(3, 4)).plies_left, ttt.prove(ttt.Rules(4, k=3)).winner)
        print("compiled" if compiled.buffer else "cached")
    """
    right = ["765", "255168", "7", "X"]
    warm_up()
    shutil.copytree(jit._cache_folders()[0], installed.maths / "__pycache__")
    assert installed.run(script).split() == [*right, "cached"]
    for path in installed.cache_files():
        path.write_bytes(zeroed(path.read_bytes()))
    assert installed.run(script).split() == [*right, "compiled"]
    assert installed.run(script).split() == [*right, "cached"]


@pytest.mark.thorough
@pytest.mark.parametrize(
    "change",
    [
        "del numba.cpython.unsafe.numbers.trailing_zeros",
        "del numba.core.compiler.CompileResult._rebuild, numba.core.compiler.CompileResult._reduce",
        "del numba.core.caching.NullCache",
    ],
)
def test_a_numba_with_other_internals_still_compiles(installed, change):
    started = "import numba; numba.njit(lambda: 0)()"  # so that numba has what it needs itself
    script = f"{started}; {change}; {WEIGH}; print(len(weight.signatures))"
    assert installed.run(script).split() == ["4", "False", "1"]


@pytest.mark.thorough
def test_no_folder_is_probed_with_tempfile(installed):
    """On Windows, tempfile tries a read-only folder again and again, almost for ever."""
    forbid(installed.maths / "__pycache__")
    hang = "import os, tempfile; tempfile._mkstemp_inner = lambda *_: os._exit(1);"
    assert installed.run(hang + WEIGH) == "4 False"


@pytest.mark.thorough
def test_a_cache_that_can_be_neither_read_nor_replaced(installed):
    installed.run(WEIGH)
    for path in installed.cache_files():
        path.unlink()
        path.mkdir()
    assert installed.run(WEIGH) == "4 False"


@pytest.mark.thorough
def test_stopping_a_compilation_does_no_harm(installed):
    script = """if True:
        import signal, tttlib as ttt
        from numba.core import event

        class StopButton(event.Listener):
            presses = 1
            def on_start(self, _):
                while self.presses:
                    self.presses -= 1
                    signal.raise_signal(signal.SIGINT)
            def on_end(self, _): pass

        # As a Jupyter kernel does: a process started in the background ignores the signal.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        event.register("numba:compile", StopButton())
        try:
            ttt.solve()
        except KeyboardInterrupt:
            print("stopped")
    """
    assert installed.run(script.rstrip() + "\n" + SOLVE).split() == ["stopped", "7"]


@pytest.mark.thorough
def test_eight_cold_starts_together(installed):
    students = [installed.start(SOLVE) for _ in range(8)]
    assert [student.communicate()[0].strip() for student in students] == ["7"] * 8
    from_cache = "; print(len(ttt.maths.kernels.scores._score_ply.stats.cache_hits))"
    assert installed.run(SOLVE + from_cache).split() == ["7", "1"]


def test_after_warm_up_nothing_is_left_to_compile():
    script = """if True:
        import tttlib as ttt
        from numba.core.event import install_recorder
        from tttlib.maths.warm_up import warm_up
        warm_up()
        with install_recorder("numba:compiler_lock") as loaded:
            for rules in ttt.Rules(1), ttt.Rules(4), ttt.Rules(2, 5, misere=True):
                ttt.solve(rules), ttt.prove(rules), next(ttt.positions(rules))
            ttt.count_positions(ttt.Rules(4, 5), up_to_symmetry=True)
            ttt.prove(ttt.Board(rules=ttt.Rules(8, k=3)).play(64))
            ttt.prove(ttt.Rules(7, k=5))
        print(len(loaded.buffer))
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "0"


def everything_about(rules):
    return ttt.count_games(rules), ttt.solve(rules), ttt.prove(rules), ttt.burnside(rules)


JOBS = [ttt.Rules(rows, 4, k=k) for rows in (2, 3, 4) for k in (3, 4)]


def test_threads():
    expected = list(map(everything_about, JOBS))
    ttt.maths.kernels.scores.tabulate.cache_clear()
    ttt.maths.line_counts._tally.cache_clear()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(everything_about, JOBS * 3)) == expected * 3


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
@pytest.mark.thorough
def test_processes(method):
    expected = [[job(rules) for rules in JOBS] for job in (ttt.count_games, ttt.solve, ttt.prove)]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert [pool.map(job, JOBS) for job in (ttt.count_games, ttt.solve, ttt.prove)] == expected

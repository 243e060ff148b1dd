"""Set the course up in .venv, then open it.

python start.py [JUPYTERLAB OPTIONS]     open your own copy of the lessons, in my-lessons/
python start.py test [PYTEST OPTIONS]    run the tests, and every lesson
python start.py test --all               add the browser, cold-cache and install tests
"""

import hashlib
import os
import platform
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PLACE = hashlib.sha256(os.fsencode(ROOT)).hexdigest()
WINDOWS = platform.system() == "Windows"
# Windows allows a path of 259 characters, and JupyterLab needs 155 of them inside the environment.
LONGEST_VENV = 103


def environment_folder() -> Path:
    """.venv, unless that is too deep for Windows and holds no finished install."""
    here, receipt = ROOT / ".venv", ROOT / ".venv" / "installed.txt"
    if WINDOWS and len(str(here)) > LONGEST_VENV and not (receipt.exists() and receipt.read_text()):
        return Path(os.environ.get("LOCALAPPDATA") or Path.home(), "tttlib", "venv-" + PLACE[:8])
    return here


VENV = environment_folder()
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
RECEIPT = VENV / "installed.txt"  # What was installed, and where. Empty during an install.
OLDEST_PYTHON = (3, 11)
HELP = "docs/troubleshooting.md may help. Run this again to retry."
SAFEST_PYTHON = "a 64-bit Python 3.13"  # It has every package on Windows, Macs and Linux.
# Each file of tests stays in one process, and they start in the order that conftest.py gives.
IN_PARALLEL = ("-n", "auto", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder")


def run(command: "list[str | Path]", failure: str) -> None:
    if subprocess.call(command, cwd=ROOT):
        sys.exit(f"\n{failure} {HELP}")


def has_pip() -> bool:
    command = [str(PYTHON), "-m", "pip", "--version"]
    return PYTHON.exists() and subprocess.run(command, capture_output=True).returncode == 0


def require_packages_for_this_python() -> None:
    """Stop where pip is sure to fail, or to bring a numba that can't run."""
    if sys.maxsize < 2**32:
        sys.exit(f"The course can't run on a 32-bit Python. Run this with {SAFEST_PYTHON}.")
    intel_mac = (platform.system(), platform.machine()) == ("Darwin", "x86_64")
    if intel_mac and sys.version_info >= (3, 14):
        sys.exit(f"On an Intel Mac, numba stops at Python 3.13. Run this with {SAFEST_PYTHON}.")


def install(testing: bool) -> None:
    """Make .venv hold what is needed. Once it does, this touches neither pip nor the network."""
    files = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "requirements.txt"))
    wanted = [PLACE, hashlib.sha256(files).hexdigest(), *(["test"] if testing else [])]
    installed = RECEIPT.read_text().split() if RECEIPT.exists() else None
    if installed and set(wanted) <= set(installed) and PYTHON.exists():
        return
    require_packages_for_this_python()
    print(f"Installing the course into {VENV}. This takes a few minutes, once.", flush=True)
    # A .venv that was moved, or whose install was cut short, can't be trusted: start it afresh.
    suspect = installed is not None and PLACE not in installed
    if (suspect or not has_pip()) and Path(sys.prefix).resolve() != VENV:
        run([sys.executable, "-m", "venv", "--clear", VENV], "Python couldn't make .venv.")
    RECEIPT.write_text("")
    what = ["-e", ".[test]"] if testing else ["-r", "requirements.txt"]
    # Wheels only: given the choice, pip takes newer source code, which needs a compiler.
    run(
        [
            PYTHON,
            "-m",
            "pip",
            "install",
            "--disable-pip-version-check",
            "--only-binary=:all:",
            *what,
        ],
        "pip failed. Either it can't reach the network, or a package isn't made for Python "
        f"{platform.python_version()} on {platform.system()} ({platform.machine()}), and you need "
        f"{SAFEST_PYTHON}.",
    )
    RECEIPT.write_text("\n".join(wanted))


def hand_over(*arguments: str) -> None:
    """Give the terminal, and with it Ctrl+C, to .venv's Python."""
    command = [str(PYTHON), *arguments]
    if not WINDOWS:
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments: "list[str]") -> None:
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
        return
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"The course needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["test"]
    if arguments and not testing and not arguments[0].startswith("-"):
        sys.exit(f"There is no command {arguments[0]!r}.\n\n{__doc__}")
    if testing:
        wait = "about fifteen minutes" if "--all" in arguments else "about three minutes"
        print(f"Once installed, the tests take {wait} on two cores.", flush=True)
    install(testing)
    if testing:
        run([PYTHON, "-m", "tttlib.course.precompile"], "The kernels didn't compile.")
        os.chdir(ROOT)
        hand_over("-m", "pytest", *IN_PARALLEL, *arguments[1:])
    else:
        hand_over("-P", "-m", "tttlib", "lab", str(ROOT / "my-lessons"), *arguments)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this again to carry on.")
    except OSError as error:
        sys.exit(f"{error}\n{HELP}")

"""Which of tttlib's own files go to the browser, and in which download."""

from fnmatch import fnmatch
from importlib.metadata import version
from pathlib import Path

import tttlib

LIBRARY = Path(tttlib.__file__).parent
# Patterns for the library's files. Those that match neither go to every browser that runs Python.
_FOR_MARKING = ("course/marking/*", "course/site/marker.py")
_NOT_FOR_BROWSERS = (
    *("*.css", "*.js", "*.mjs", "*.proof"),
    *(f"course/{folder}/*" for folder in ("docs", "export", "lab", "notebooks", "site/templates")),
    *(f"course/{name}.py" for name in ("cli", "refresh", "notebook/running")),
    *(f"course/handout/{name}.py" for name in ("copies", "preparing")),
    *(f"course/site/{name}.py" for name in ("assets", "bytecode", "chapter", "edition", "library")),
    *(f"course/site/{name}.py" for name in ("page_data", "practice", "runtime", "serving")),
    "course/site/teachers.py",
)


def library_archives() -> dict[str, dict[str, bytes]]:
    """By each archive's name, the files that it holds."""
    everywhere, marking = {}, {}
    for path in LIBRARY.rglob("[!.]*.*"):
        name = path.relative_to(LIBRARY).as_posix()
        if "__pycache__" in name or not path.is_file():
            continue
        if any(fnmatch(name, pattern) for pattern in _FOR_MARKING):
            marking[f"tttlib/{name}"] = path.read_bytes()
        elif not any(fnmatch(name, pattern) for pattern in _NOT_FOR_BROWSERS):
            everywhere[f"tttlib/{name}"] = path.read_bytes()
    everywhere["tttlib/course/site/__init__.py"] = b""  # ours leads to the exporter
    about = f"Name: tttlib\nVersion: {version('tttlib')}\n"
    everywhere["tttlib.dist-info/METADATA"] = about.encode()
    return {"tttlib.zip": everywhere, "marking.zip": marking}


def library_proofs() -> dict[str, bytes]:
    """They are large and few pages need them, so each is a download of its own."""
    return {f"{path.name}.txt": path.read_bytes() for path in LIBRARY.glob("maths/*.proof")}

"""Compiling archives of Python in advance, so that no student's device has to.

Only Pyodide's own Python writes bytecode that it can read, so bytecode.mjs runs this file there.
"""

import marshal
import os
import warnings
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import MAGIC_NUMBER
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile, ZipInfo

# These folders and kinds of file are for building or testing a package.
UNUSED_FOLDERS = {"tests", "benchmarks", "f2py", "include", "share", "test-examples"}
UNUSED_SUFFIXES = {".pyi", ".pxd", ".pyd", ".a", ".c"}
# These parts of the standard library need sockets or processes, which a browser lacks.
UNUSABLE = {
    *("multiprocessing", "xmlrpc", "wsgiref"),
    *("ftplib", "imaplib", "poplib", "smtplib", "mailbox"),
}
# These parts of sympy are large and seldom imported, so they wait to be compiled until they are.
SELDOM_USED = ("sympy/physics/", "sympy/parsing/autolev/", "sympy/parsing/latex/")
SHOWN_IN_A_LESSON = "tttlib/maths/referee.py"
PYC_HEADER = MAGIC_NUMBER + bytes(12)  # the rest would describe a source file


def compile_package(archive: bytes) -> bytes:
    """A wheel or the standard library, less what a browser has no use for."""
    files = {name: content for name, content in _members(archive) if _is_wanted(name)}
    for name in list(files):
        if name.endswith(".py") and not name.startswith(SELDOM_USED):
            # Docstrings go, except where Pyodide reads its own.
            optimize = 0 if "pyodide/" in name else 2
            files[f"{name}c"] = _bytecode(files.pop(name), name, optimize=optimize)
    return _archive(files)


def compile_library(archive: bytes) -> bytes:
    """Part of tttlib. It keeps its docstrings, for help()."""
    files = dict(_members(archive))
    for name in list(files):
        if name.endswith(".py") and name != SHOWN_IN_A_LESSON:
            # Pyodide starts in the same folder under Node.js as where worker.js unpacks this.
            place = os.path.abspath(name)
            with suppress(SyntaxError):  # a teacher's faulty topics must not stop the others
                files[f"{name}c"] = _bytecode(files[name], place, optimize=0)
                del files[name]
    return _archive(files)


def _is_wanted(name: str) -> bool:
    path = PurePosixPath(name)
    is_unused = path.suffix in UNUSED_SUFFIXES or UNUSED_FOLDERS.intersection(path.parent.parts)
    return not is_unused and path.parts[0].removesuffix(".py") not in UNUSABLE


def _bytecode(source: bytes, place: str, *, optimize: int) -> bytes:
    with warnings.catch_warnings(action="ignore"):
        code = compile(source, place, "exec", dont_inherit=True, optimize=optimize)
    return PYC_HEADER + marshal.dumps(code)


def _members(archive: bytes) -> Iterator[tuple[str, bytes]]:
    with ZipFile(BytesIO(archive)) as source:
        yield from ((it.filename, source.read(it)) for it in source.infolist() if not it.is_dir())


def _archive(files: dict[str, bytes]) -> bytes:
    packed = BytesIO()
    with ZipFile(packed, "w") as target:
        for name, content in files.items():
            target.writestr(ZipInfo(name), content)  # runtime.py compresses it, faster
    return packed.getvalue()

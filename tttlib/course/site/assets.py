"""The files that the pages share: scripts, styles, fonts, and tttlib itself for the browser.

They go in a folder that is named by their digest, so no page can meet another build's files.
"""

import json
import re
import shutil
from base64 import b64decode, b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from tttlib.course.export.assets import Face, _fonts
from tttlib.course.export.folder import address
from tttlib.course.guard import Ledger, require_ours
from tttlib.course.site.library import LIBRARY, library_proofs
from tttlib.svg import palette

FILES = "tttlib-files"
_RECORD = f"{FILES}/contents.json"
_SERVICE_WORKER = "keep-offline.js"  # beside the pages, since it can serve nothing above itself
_FOLDER_IN_A_PAGE = re.compile(rf'"({FILES}/[0-9a-f]{{12}})["/]')
_TEMPLATES = Environment(
    loader=ChoiceLoader([PackageLoader(f"tttlib.course.{each}") for each in ("site", "export")]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
# Every page holds this script, so it goes without its comments and its indents.
_START_LINES = map(str.strip, _TEMPLATES.get_template("start.js").render().splitlines())
_START = "\n".join(line for line in _START_LINES if line and not line.startswith("//"))
_TEMPLATES.globals.update(
    palette=palette, start=_START, start_digest=b64encode(sha256(_START.encode()).digest()).decode()
)


def template(file: str, /, **values: object) -> str:
    return _TEMPLATES.get_template(file).render(**values)


class Assets:
    """What a build puts in `folder`, by name. `runtime` is empty if Python couldn't be had."""

    def __init__(self, runtime: dict[str, bytes]) -> None:
        self.is_live = bool(runtime)
        self._files = _shared_files(runtime)
        digests = {name: _digest(content) for name, content in self._files.items()}
        self.folder = f"{FILES}/{_digest(json.dumps(digests, sort_keys=True).encode())}"

    def add(self, content: bytes) -> str:
        """Gives the name for worker.js to ask by. It is JSON, which every host will serve."""
        name = f"{_digest(content)}.json"
        self._files[name] = json.dumps(b64encode(content).decode()).encode()
        return name

    def write(self, out: Path) -> None:
        files = {out / self.folder / name: content for name, content in self._files.items()}
        files[out / _SERVICE_WORKER] = template(_SERVICE_WORKER).encode()
        Ledger(out / _RECORD).write(files)


def require_unedited(out: Path) -> None:
    """Refuse if FILES holds anything but what we put there."""
    paths = [path for path in (out / FILES).rglob("[!.]*") if path.is_file()]
    require_ours([*paths, out / _SERVICE_WORKER], Ledger(out / _RECORD))


def write_offline_list(out: Path, pages: list[str]) -> None:
    """List what "Keep for offline use" copies: these pages, and the files that they may ask for."""
    contents = {page: (out / page).read_bytes() for page in pages}
    # A page from before files had such folders can't be kept whole.
    contents = {page: content for page, content in contents.items() if _folders_in(content)}
    folders = {out / folder for page in contents.values() for folder in _folders_in(page)}
    paths = [path for folder in folders for path in folder.rglob("[!.]*.*")]
    size = sum(map(len, contents.values())) + sum(path.stat().st_size for path in paths)
    listing = {
        "files": sorted(path.relative_to(out).as_posix() for path in paths),
        "pages": {address(page): _digest(content) for page, content in contents.items()},
        "megabytes": round(size / 1e6),
    }
    Ledger(out / _RECORD).write({out / FILES / "offline.json": json.dumps(listing).encode()})


def remove_unused_folders(out: Path) -> None:
    used = {out / name for page in out.glob("*.html") for name in _folders_in(page.read_bytes())}
    for folder in set((out / FILES).glob("[0-9a-f]" * 12)) - used:
        shutil.rmtree(folder)


def _folders_in(page: bytes) -> list[str]:
    return _FOLDER_IN_A_PAGE.findall(page.decode("latin-1"))


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


def _shared_files(runtime: dict[str, bytes]) -> dict[str, bytes]:
    files = {path.name: path.read_bytes() for path in Path(__file__).parent.glob("scripts/*.js")}
    files |= {path.name: path.read_bytes() for path in LIBRARY.glob("widgets/toolkit/view.*s")}
    files |= {name: content for name, content in runtime.items() if not name.endswith(".txt")}
    licences = ["This site includes tttlib (MIT), and the following under their own licences."]
    licences += [text.decode() for name, text in runtime.items() if name.endswith(".txt")]
    faces = []
    for number, (face, licence) in enumerate(_fonts("<math><code>")):
        faces.append(face._replace(url=f"font{number}.woff"))
        files[faces[-1].url] = b64decode(face.url.partition(",")[2])
        licences.append(licence)
    for name in (name for name in runtime if name.endswith(".woff2")):
        weight, style = Path(name).stem.split("-")[-2:]
        family = "Course Accents" if "-ext-" in name else "Course Book"
        faces.append(Face(family, name, int(weight), style))
    if runtime:
        files |= library_proofs()
    files["book.css"] = f"{template('book.css', faces=faces)}\n{template('offline.css')}".encode()
    files |= {name: template(name).encode() for name in ("emblem.svg", "teachers.css")}
    files["licences.txt"] = "\n\n\n".join(dict.fromkeys(licences)).encode("utf-8-sig")
    return files

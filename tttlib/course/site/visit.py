"""What runs in the browser: one visit to one page, with its widgets, checks and cells."""

import json
import sys
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from io import BytesIO
from os.path import isdir
from time import monotonic
from typing import TYPE_CHECKING, Any
from zipfile import ZIP_DEFLATED, ZipFile

from tttlib import progress
from tttlib.course.notebook.needs import Code, needed
from tttlib.course.site.outputs import Outputs, explained
from tttlib.course.site.packages import ARCHIVE_OF

if TYPE_CHECKING:
    from tttlib.course.site.workspace import Workspace

Json = dict[str, Any]
SECONDS_BETWEEN_REPORTS = 0.2


class Visit:
    """Replies to the page's requests. `download(file)` gives one of the site's files.

    `report` sends the page news of a request that is still going on.
    """

    def __init__(
        self, download: Callable[[str], Any], report: Callable[[str], None] = lambda _: None
    ) -> None:
        self._download = download
        self._tell: Callable[[Json], None] = lambda news: report(json.dumps(news))
        self._shown: dict[str, Outputs] = {}  # by each cell's id
        self._code: list[Code] = []
        self._answers = ""
        self._next_report = 0.0
        sys.meta_path.append(self)
        progress.listener = self._report_progress

    @cached_property
    def _workspace(self) -> "Workspace":
        """It imports all that draws, which the check of a typed answer needn't wait for."""
        from tttlib.course.site.workspace import Workspace

        return Workspace(self._tell)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        """Fetch the archive that holds a package or a rare module, when it is first imported."""
        if name not in ARCHIVE_OF:
            return None
        folder = f"/packages/{ARCHIVE_OF[name]}"
        if not isdir(folder):
            content = self._download(f"python/{ARCHIVE_OF[name]}.zip").to_bytes()
            with ZipFile(BytesIO(content)) as archive:
                archive.extractall(folder)
        return PathFinder.find_spec(name, [folder])

    def _report_progress(self, label: str, done: float, total: float) -> None:
        if monotonic() >= self._next_report:
            self._next_report = monotonic() + SECONDS_BETWEEN_REPORTS
            self._tell({"doing": label, "share": min(1, done / total) if total else None})

    def reply(self, request: str) -> str:
        """Requests and replies are JSON. A request's "do" names a method below."""
        details = json.loads(request)
        return json.dumps(getattr(self, f"_{details.pop('do')}")(**details), default=int)

    def _begin(self, answers: str) -> None:
        self._answers = answers

    def _warm(self, solving: bool = False, answers: str = "") -> None:
        """`answers` are another lesson's, for a file that is being loaded."""
        from tttlib.course.checking.registry import load_answers

        for file in {self._answers, answers} - {""}:
            load_answers(self._download(file).to_bytes())
        self._answers = ""
        if solving:
            import_module("tttlib").solve()  # a student's function may well call it

    def _check(self, name: str, text: str, seal: str) -> Json:
        from tttlib.course.handout.keyed import check_sealed

        self._warm()
        verdict = check_sealed(name, text, seal)
        parts = {label: each.name.lower() for label, each in verdict.parts.items()}
        return {"outputs": [verdict.to_output()], "passed": verdict.passed, "parts": parts}

    def _run(
        self, cells: list[Any], key: str, source: str, asked: bool, stamped: Json | None = None
    ) -> Json | None:
        """Run `source` in the place of one of `cells`. Unless `asked`, no new code is run first.

        `stamped` is that cell as it was given, if the page is to keep what came of the run.
        """
        code = self._code = [Code(*each) for each in cells]
        place = [each.id for each in code].index(key)
        if not asked and any(each.alters is None for each in needed(code[:place], source)):
            return None
        if "ttt.check(" in source:
            self._warm(solving=True)
        alters = code[place].alters if source == code[place].source else None
        shown = self._shown[key] = self._workspace.run(code[:place], Code(key, source, alters))
        verdicts = (each.get("metadata", {}).get("tttlib", {}) for each in shown.stored[-1:])
        result: Json = {
            "outputs": shown.stored,
            "passed": any(each.get("outcome") == "correct" for each in verdicts),
            "alters": shown.alters,
            "line": shown.line,
            "widgets": {number: each.state() for number, each in shown.widgets.items()},
            "files": [
                (it.name, b64encode(it.content).decode(), it.rasterise) for it in shown.files
            ],
        }
        if stamped:
            from tttlib.course.handout.stamps import stamp_on
            from tttlib.course.handout.work import is_work

            result["given"] = not is_work(source, stamp_on(stamped))
        return result

    def _users(self, cells: list[Any], key: str) -> list[str]:
        """The cells whose results depend on this one."""
        code = [Code(*each) for each in cells]
        needs = ((cell.id, needed(code[:place], cell.source)) for place, cell in enumerate(code))
        return [user for user, plan in needs if key in (it.id.partition("/")[0] for it in plan)]

    def _event(self, key: str, number: int, event: Any) -> Any:
        widget = self._shown.get(key, Outputs()).widgets.get(number)
        if widget is None:
            return None
        try:
            return {"state": widget.handle(event), "fault": ""}
        except Exception as error:  # in a student's own player, say
            state = widget.handle({"key": None, "id": event.get("id")})
            return {"state": state, "fault": "\n".join(explained(error, self._code))}

    def _read(self, name: str, content: str, lessons: list[Json]) -> list[Json]:
        from tttlib.course.site.loaded import loaded

        return loaded(name, b64decode(content), lessons)

    def _zip(self, files: dict[str, str]) -> str:
        packed = BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        return b64encode(packed.getvalue()).decode()

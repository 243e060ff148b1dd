"""Running one cell as Run All would, after what it needs, but with no cell run twice in vain."""

import ast
import linecache
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from typing import Any, NamedTuple, NoReturn

import tttlib
from tttlib.course.notebook.alterations import names_used, states
from tttlib.course.notebook.needs import QUIET, Code, names_in, needed
from tttlib.course.site.outputs import Outputs
from tttlib.draw.downloads import collect_downloads


class _Ran(NamedTuple):
    source: str
    needs: list[str]
    made: dict[str, Any]
    altered: set[str]  # the cells whose values it changed


class _NoKeyboard(StringIO):
    """What input(), help() and the debugger read from."""

    def readline(self, *_: object) -> NoReturn:
        raise RuntimeError(
            "Python can't ask you a question here. Write the value in your code, "
            "as in n = 3 or help(len)"
        )

    read = readlines = readline


class Workspace:
    """`report` hears of printed text as it comes, and of each cell above that has to be run."""

    def __init__(self, report: Callable[[dict[str, str]], None] = lambda _: None) -> None:
        self._report = report
        self._names: dict[str, Any] = {}
        self._ran: dict[str, _Ran] = {}
        self._outputs = Outputs()  # of the cell that is running
        sys.stdin = _NoKeyboard()

    def run(self, above: Sequence[Code], cell: Code) -> Outputs:
        r"""What `cell` shows. It never raises.

        >>> Workspace().run([Code("a", "n = 3")], Code("b", "print(n)")).stored
        [{'output_type': 'stream', 'name': 'stdout', 'text': '3\n'}]
        """
        plan = needed(above, cell.source)
        needs = {each.id: needed(plan[:n], each.source) for n, each in enumerate(plan)}
        self._forget_stale(cell, plan, needs)
        for names in (names_in(each.source) for each in (*plan, cell)):
            for name in names.reads | names.late:  # what a cell below set, or one that has gone
                self._names.pop(name, None)
        self._names |= {"__name__": "__main__", "ttt": tttlib}
        self._names["display"] = lambda *values: self._outputs.show(*values)
        outputs, running = Outputs(self._report), cell
        try:
            for running in plan:
                if running.id not in self._ran:
                    self._report({"above": running.source.partition("\n")[0]})
                    self._execute(running, needs[running.id], Outputs())
                self._names |= self._ran[running.id].made
            self._report({"above": ""})
            running = cell
            value = self._execute(cell, plan, outputs)
            if value is not None:
                outputs.show(value)
        except BaseException as error:  # exit() too
            outputs.fail(error, cell, above, running is cell)
        return Outputs() if cell.source.startswith(QUIET) else outputs

    def _forget_stale(self, cell: Code, plan: list[Code], needs: dict[str, list[Code]]) -> None:
        self._forget(cell.id)
        today = {each.id: (each.source, [need.id for need in needs[each.id]]) for each in plan}
        for key, ran in list(self._ran.items()):
            has_changed = key in today and today[key] != (ran.source, ran.needs)
            is_in_the_way = key not in today and not ran.altered.isdisjoint(today)
            if has_changed or is_in_the_way:
                self._forget(key)

    def _forget(self, key: str) -> None:
        """With it go the cells that were built on it, and those whose values it altered."""
        ran = self._ran.pop(key, None)
        if ran is None:
            return
        built_on_it = [other for other, each in self._ran.items() if key in each.needs]
        for other in (*ran.altered, *built_on_it):
            self._forget(other)

    def _execute(self, cell: Code, needs: list[Code], outputs: Outputs) -> Any:
        names, self._outputs = self._names, outputs
        before = dict(names)
        watched = names_used(cell.source, needs) if cell.alters is None else set()
        earlier = states(before, watched)
        value, finished = None, False
        try:
            with redirect_stdout(outputs), redirect_stderr(outputs), collect_downloads() as files:
                value = _value(cell, names, outputs)
            outputs.files, finished = files, True
        finally:
            changed = (
                name for name, now in states(before, watched).items() if now != earlier[name]
            )
            outputs.alters = list(cell.alters or changed)
            sets = names_in(cell.source).sets
            made = {k: it for k, it in names.items() if k in sets or it is not before.get(k)}
            altered = {it.id for it in needs if set(outputs.alters) & set(self._ran[it.id].made)}
            self._ran[cell.id] = _Ran(cell.source, [each.id for each in needs], made, altered)
            if not finished:
                self._forget(cell.id)
        return None if cell.source.rstrip().endswith(";") else value


def _value(cell: Code, names: dict[str, Any], outputs: Outputs) -> Any:
    """Run the cell, and give the value of its last line. Two silent slips get a note."""
    place, value = f"<{cell.id}>", None
    source = cell.source.replace(QUIET, "\n", 1)
    # So that the library's own messages can quote the student's line.
    linecache.cache[place] = (len(source), None, source.splitlines(keepends=True), place)
    code = ast.parse(source, place)
    for node in ast.walk(code):
        match node:
            case ast.BinOp(op=ast.BitXor(), right=ast.Constant()) if cell.alters is None:
                outputs.note(f"Line {node.lineno}: in Python ^ is not a power. Write ** for that.")
    for statement in code.body:
        if not isinstance(statement, ast.Expr):
            exec(compile(ast.Module([statement], []), place, "exec"), names)
            value = None
            continue
        value = eval(compile(ast.Expression(statement.value), place, "eval"), names)
        if hasattr(type(value), "_repr_svg_") and statement is not code.body[-1]:
            cure = "Only a cell's last line is shown. To see this too, put it inside display( )."
            outputs.note(f"Line {statement.lineno} makes a picture. {cure}")
    return value

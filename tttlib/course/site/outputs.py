"""What a cell prints and shows in a browser, in the form that a notebook stores."""

import builtins
import re
import traceback
from collections.abc import Callable, Iterator, Sequence
from io import TextIOBase
from typing import Any

from tttlib.course.notebook.needs import Code, names_in
from tttlib.course.slips import with_cure

MOST_PRINTED = 20_000  # characters
MOST_OUTPUTS = 200
_FORMS = {"text/html": "_repr_html_", "image/svg+xml": "_repr_svg_", "text/latex": "_repr_latex_"}
_ENDLESS = "a function keeps calling itself, and never reaches a case that stops: endless recursion"

# How Python begins a warning: the cell's id in angle brackets, and the number of the line.
_PLACE_OF_WARNING = re.compile(r"^<[\w-]+>:(?P<line>\d+): (?=\w+Warning)")


class Outputs(TextIOBase):
    def __init__(self, report: Callable[[dict[str, str]], None] = lambda _: None) -> None:
        self._report, self._room = report, MOST_PRINTED
        self.stored: list[dict[str, Any]] = []
        self.widgets: dict[int, Any] = {}  # by their places in `stored`
        self.files: Sequence[Any] = ()  # from ttt.save
        self.alters: list[str] = []
        self.error: BaseException | None = None
        self.line: int | None = None  # the cell's own, at which it failed

    def write(self, text: str) -> int:
        if self._room > 0 and text:
            kept = text if len(text) < self._room else f"{text[: self._room]}… (and more)\n"
            kept = _PLACE_OF_WARNING.sub(r"Line \g<line>: ", kept)
            self._room -= len(text)
            if not self.stored or self.stored[-1].get("name") != "stdout":
                self.stored.append({"output_type": "stream", "name": "stdout", "text": ""})
            self.stored[-1]["text"] += kept
            self._report({"printed": kept})
        return len(text)

    def note(self, words: str) -> None:
        self.stored.append({"output_type": "stream", "name": "stderr", "text": f"{words}\n"})

    def show(self, *values: Any) -> None:
        """A notebook's `display`."""
        for value in values:
            if len(self.stored) >= MOST_OUTPUTS:
                raise RuntimeError(f"a cell can show at most {MOST_OUTPUTS} things")
            kind, text, metadata = type(value), repr(value), {}
            if len(text) > MOST_PRINTED:
                text = f"{text[:MOST_PRINTED]}…"
            bundle = value._repr_mimebundle_() if hasattr(kind, "_repr_mimebundle_") else None
            if isinstance(bundle, tuple):
                bundle, metadata = bundle
            data = {"text/plain": text, **(bundle or {})}
            for form, method in _FORMS.items():
                if form not in data and hasattr(kind, method):
                    data[form] = getattr(value, method)()
            if kind.__module__.startswith("sympy.") and data.get("text/latex"):
                from sympy.printing.mathml import mathml

                formula = mathml(value, printer="presentation").replace(">-<", ">−<")
                data["text/html"] = f'<math display="block">{formula}</math>'
            if kind.__module__ == "tttlib.widgets.toolkit.driver":
                self.widgets[len(self.stored)] = value
            data = {form: shown for form, shown in data.items() if isinstance(shown, str)}
            self.stored.append({"output_type": "display_data", "data": data, "metadata": metadata})

    def fail(self, error: BaseException, cell: Code, above: Sequence[Code], is_own: bool) -> None:
        lines = explained(error, above, cell)
        name = type(error).__name__
        words = lines[-1].removeprefix(f"{name}: ")
        lines = lines if is_own else ["This needs a cell above, which failed.", *lines]
        self.error, self.line = error, _line(error, cell)
        self.stored.append(
            {"output_type": "error", "ename": name, "evalue": words, "traceback": lines}
        )


def explained(error: BaseException, above: Sequence[Code], cell: Code | None = None) -> list[str]:
    """Lines that point to the student's own code, and to none of ours, and then what is wrong."""
    lines = []
    for each in filter(None, (cell, *reversed(above))):
        source, number = each.source.split("\n"), _line(error, each)
        if number and number <= len(source):
            where = "" if each is cell else f" of the cell that begins “{source[0][:40]}”"
            lines.append(f"In line {number}{where}: {source[number - 1].strip()[:200]}")
    if cell and isinstance(error, TypeError | AttributeError):
        lines += _tools_replaced(above, cell)
    complaint = _beyond_a_browser(error) or f"{type(error).__name__}: {_words(error)[:500]}"
    notes = [note[:500] for note in getattr(error, "__notes__", ())]
    return [*lines, "\n".join([complaint, *notes])]


def _beyond_a_browser(error: BaseException) -> str:
    """A plain sentence, if the code may be right and the browser lacks what it needs."""
    cure = "Download your work to run it in JupyterLab."
    if isinstance(error, ModuleNotFoundError):
        package = (error.name or "a package").partition(".")[0]
        if package == "matplotlib":
            cure += " Here, you can plot with ttt.draw.lines or ttt.draw.bars."
        return f"This needs {package}, which a browser doesn’t have. {cure}"
    if isinstance(error, FileNotFoundError) and error.filename:
        return f"This needs the file {error.filename}, which this site doesn’t have. {cure}"
    if isinstance(error, SyntaxError) and (error.text or "").lstrip().startswith(("%", "!")):
        return f"A line that begins with % or ! works only in JupyterLab. {cure}"
    if isinstance(error, NameError) and error.name == "get_ipython":
        return f"This uses one of Jupyter’s own commands, which a browser doesn’t have. {cure}"
    return ""


def _words(error: BaseException) -> str:
    if isinstance(error, RecursionError):
        return _ENDLESS
    if isinstance(error, MemoryError):
        return "that needs more memory than a browser has. Try a smaller size"
    described = traceback.TracebackException.from_exception(error)
    described.__notes__ = None  # or the last line would be a note's
    *_, said = described.format_exception_only()
    words = said.strip().partition(": ")[2] or str(error)  # the first has any "Did you mean"
    if isinstance(error, SyntaxError):
        return with_cure(words, error)
    return words


def _tools_replaced(above: Sequence[Code], cell: Code) -> Iterator[str]:
    """Such as draw, after draw = 16 / 126."""
    tools, used = {"ttt", *vars(builtins)}, names_in(cell.source).reads
    for each in above:
        names, start = names_in(each.source), each.source.partition("\n")[0][:40]
        if names.imports:
            tools |= names.sets
            continue
        for name in sorted(names.sets & tools & used):
            yield f"The cell that begins “{start}” reuses the name {name}. Choose another there."


def _line(error: BaseException, cell: Code) -> int | None:
    places = [(it.filename, it.lineno) for it in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((str(error.filename), error.lineno))
    return dict(places).get(f"<{cell.id}>")

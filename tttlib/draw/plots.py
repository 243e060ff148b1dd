"""Bar charts and line plots, drawn by matplotlib in the course's style or, without it, by svg."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import AbstractContextManager
from copy import deepcopy
from dataclasses import dataclass, field
from importlib.util import find_spec
from io import BytesIO
from typing import TYPE_CHECKING, Any, NoReturn

from tttlib.draw import plain_plots
from tttlib.draw.plot_data import (
    HEIGHT,
    MAX_BARS,
    MAX_POINTS,
    MOST_MARKERS,
    ROOM,
    WIDTH,
    Data,
    Labels,
    Series,
    log_range,
    read_data,
    read_labels,
    tick_text,
)
from tttlib.draw.spoken_plots import plot_in_words
from tttlib.svg import palette
from tttlib.svg.picture import Picture, as_markup

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PIXELS_PER_INCH = 96
_XML_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_STYLE: dict[Any, Any] = {
    "font.size": 14,
    "text.color": palette.INK,
    "text.parse_math": False,  # a dollar sign in a label is a dollar sign
    "axes.edgecolor": palette.GRID,
    "axes.labelcolor": palette.INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titleweight": "bold",
    "axes.titlesize": 14,
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "figure.constrained_layout.h_pad": 0.12,
    "figure.constrained_layout.w_pad": 0.12,
    "grid.color": palette.RESULT_TINT[None],
    "hatch.color": palette.PAPER,
    "legend.frameon": False,
    "svg.hashsalt": "tttlib",
}
_UNDATED: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
    "pdf": {"CreationDate": None},
}


def course_style() -> AbstractContextManager[None]:
    from matplotlib import style

    return style.context(["default", _STYLE])


def figure_bytes(figure: Figure, kind: str, *, dpi: float = 2 * PIXELS_PER_INCH) -> bytes:
    """A figure as an SVG, PNG or PDF file, with the same bytes on every run."""
    file = BytesIO()
    with course_style():
        # Drawing nudges a figure's layout, so we draw a copy.
        deepcopy(figure).savefig(file, format=kind, dpi=dpi, metadata=_UNDATED.get(kind))
    return file.getvalue()


@dataclass(frozen=True, repr=False)
class Plot(Picture):
    """A picture drawn by matplotlib. Add to it through `axes`."""

    axes: Any = field(kw_only=True)

    def svg(self) -> str:
        if self.shapes:
            return super().svg()
        text = figure_bytes(self.axes.figure, "svg").decode()
        text = _XML_COMMENT.sub("", text[text.index("<svg") :])
        return text.replace(">", f' role="img"><title>{as_markup(self.alt)}</title>', 1)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """Without this, a notebook would have the figure drawn once for each form."""
        svg = self.svg()
        return {"image/svg+xml": svg, "text/html": self._image_of(svg)}


class _NoAxes:
    def __getattr__(self, name: str) -> NoReturn:
        advice = "A plot's axes need matplotlib, which a browser lacks. Try this in JupyterLab."
        raise ModuleNotFoundError(advice, name="matplotlib")


def plot(
    *,
    title: object = None,
    xlabel: object = None,
    ylabel: object = None,
    log: bool = False,
    alt: object = None,
) -> Plot:
    """An empty plot in the course's style, to draw on through its matplotlib `axes`.

    `alt` says what the plot shows, to someone who can't see it.

    >>> picture = draw.plot(xlabel="n", ylabel="lines")
    >>> dots = picture.axes.scatter([3, 4, 5], [8, 10, 12])
    >>> picture.alt
    'A plot of lines by n'
    """
    return _empty_plot(read_labels(title, xlabel, ylabel, alt), log)


def lines(
    x: Iterable[Any],
    y: Series | None = None,
    *,
    title: object = None,
    xlabel: object = None,
    ylabel: object = None,
    log: bool = False,
    alt: object = None,
) -> Plot:
    """A line plot. `y` is a list of values, or a dict of named lists. None leaves a gap.

    `alt` says what the plot shows, to someone who can't see it. Its figures are added for you.

    >>> draw.lines(range(3), [1, 9, 72], xlabel="ply", ylabel="positions").alt
    'A plot of positions by ply. positions, by ply: 1 at 0; 9 at 1; 72 at 2.'
    """
    data, words = read_data(x, y, MAX_POINTS, log), read_labels(title, xlabel, ylabel, alt)
    words = words._replace(alt=plot_in_words(data, words))
    if not find_spec("matplotlib"):
        return Plot(WIDTH, HEIGHT, words.alt, plain_plots.lines(data, words), axes=_NoAxes())
    result, places = _empty_plot(words, log), data.places()
    _fit_log_axis(result.axes, data.heights())
    with course_style():
        handles = [
            result.axes.plot(
                places,
                heights,
                color=data.colour(i),
                linestyle=("-", "--", ":", "-.")[i % 4],
                marker="os^Dv"[i % 5] if len(places) <= MOST_MARKERS else "",
                linewidth=2,
            )[0]
            for i, heights in enumerate(data.heights())
        ]
        if all(isinstance(at, float) and at.is_integer() for at in places):
            fitting = ROOM // (max(len(f"{at:g}") for at in places) + 1) + 1
            bins = min(len(places) + 1, fitting)
            result.axes.locator_params(axis="x", integer=True, nbins=bins, steps=[1, 2, 5, 10])
        _legend(result, handles, data)
    return result


def bars(
    x: Iterable[Any],
    y: Series | None = None,
    *,
    stacked: bool = False,
    title: object = None,
    xlabel: object = None,
    ylabel: object = None,
    log: bool = False,
    alt: object = None,
) -> Plot:
    """A bar chart. `y` is a list of values, or a dict of named lists.

    >>> draw.bars(["X", "O"], {"wins": [626, 316]}, alt="X wins about twice as often").alt
    'X wins about twice as often. wins, by label: 626 at X; 316 at O.'
    """
    data, words = read_data(x, y, MAX_BARS, log), read_labels(title, xlabel, ylabel, alt)
    words = words._replace(alt=plot_in_words(data, words))
    if not find_spec("matplotlib"):
        shapes = plain_plots.bars(data, words, stacked)
        return Plot(WIDTH, HEIGHT, words.alt, shapes, axes=_NoAxes())
    result, handles = _empty_plot(words, log), []
    axes, rows = result.axes, list(data.bars(stacked))
    _fit_log_axis(axes, [row.ends for row in rows])
    with course_style():
        for i, row in enumerate(rows):
            look = {"color": data.colour(i), "hatch": ("", "//", "..", "xx")[i % 4]}
            handles.append(axes.bar(row.places, row.heights, row.width, row.bases, **look))
            if row.text_size:
                axes.bar_label(handles[-1], row.texts, padding=2, fontsize=row.text_size)
        names, tilted = data.names()
        style = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if tilted else {}
        axes.set_xticks(list(names), list(names.values()), **style)
        axes.margins(y=0.12)
        _legend(result, handles, data)
    return result


def _empty_plot(words: Labels, log: bool) -> Plot:
    from matplotlib.figure import Figure
    from matplotlib.ticker import NullFormatter

    with course_style():
        inches = (WIDTH / PIXELS_PER_INCH, HEIGHT / PIXELS_PER_INCH)
        axes = Figure(figsize=inches, layout="constrained").subplots()
        axes.set(title=words.title, xlabel=words.across, ylabel=words.up)
        axes.set_yscale("log" if log else "linear")
        axes.set_prop_cycle(color=palette.SERIES)
        axes.yaxis.set_major_formatter(
            lambda value, _: tick_text(value, axes.get_yscale() == "log", *axes.get_ylim())
        )
        axes.yaxis.set_minor_formatter(NullFormatter())
    return Plot(WIDTH, HEIGHT, words.alt, axes=axes)


def _fit_log_axis(axes: Any, heights: list[list[float]]) -> None:
    """Left to matplotlib, a vast axis would overflow, and a short one might have no numbers."""
    low, high, ticks = log_range(heights)
    if axes.get_yscale() == "log" and (max(-low, high) > 100 or high - low <= 3):
        axes.set_ylim(10.0**low, 10.0**high)
        axes.set_yticks(ticks)
        axes.minorticks_off()


def _legend(result: Plot, handles: list[Any], data: Data) -> None:
    names = list(data.series)
    if any(names):
        abreast = data.legend_columns()
        result.axes.figure.legend(handles, names, loc="outside lower center", ncols=abreast)

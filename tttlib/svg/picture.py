"""Pictures made of four kinds of shape, and their SVG."""

import re
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import NamedTuple

from tttlib.svg import palette


class Line(NamedTuple):
    x: float
    y: float
    dx: float
    dy: float
    colour: str
    width: float


class Ring(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str
    width: float


class Box(NamedTuple):
    x: float
    y: float
    dx: float
    dy: float
    colour: str
    rounding: float = 0


class Text(NamedTuple):
    """One line of text. `y` is its middle, and `x` its "start", "middle" or "end"."""

    x: float
    y: float
    words: str
    size: float = 14
    colour: str = palette.INK
    anchor: str = "middle"
    bold: bool = False
    turn: float = 0  # degrees anticlockwise, about (x, y)


Shape = Line | Ring | Box | Text
BASELINE_DROP = 0.35  # from the middle of a line of text to its baseline, in font sizes
# Control characters, halves of surrogate pairs, and the two non-characters.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def moved(shapes: Iterable[Shape], dx: float, dy: float) -> list[Shape]:
    return [shape._replace(x=shape.x + dx, y=shape.y + dy) for shape in shapes]


def printable(words: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", words)


def as_markup(words: str) -> str:
    """Any text, made safe to stand inside SVG or HTML."""
    return escape(printable(words))


@dataclass(frozen=True, repr=False)
class Picture:
    """A drawing that shows itself in a notebook. `ttt.save` writes it to a file."""

    width: float
    height: float
    alt: str
    shapes: tuple[Shape, ...] = ()

    def __repr__(self) -> str:
        return printable(self.alt)

    def svg(self) -> str:
        """The picture as the text of an SVG file."""
        width, height = _number(self.width), _number(self.height)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="{palette.FONT}" '
            f'stroke-linecap="round"><title>{as_markup(self.alt)}</title>'
            f'<rect width="{width}" height="{height}" rx="6" fill="{palette.PAPER}"/>'
            f"{''.join(_element(list(run)) for _, run in groupby(self.shapes, pen))}</svg>"
        )

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_html_(self) -> str:
        return self._image_of(self.svg())

    def _image_of(self, svg: str) -> str:
        """An untrusted notebook hides SVG, but shows an <img> that holds it."""
        return (
            f'<img src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}" '
            f'alt="{as_markup(self.alt)}" width="{self.width:.0f}" '
            'style="max-width:100%;height:auto">'
        )


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def pen(shape: Shape) -> object:
    """Neighbouring strokes of one pen share a <path>, which keeps large pictures small."""
    return (shape.colour, shape.width) if isinstance(shape, Line | Ring) else shape


def _stroke(shape: Line | Ring) -> str:
    n = _number
    if isinstance(shape, Line):
        return f"M{n(shape.x)} {n(shape.y)}l{n(shape.dx)} {n(shape.dy)}"
    radius = round(shape.radius, 2)
    arc = f"a{n(radius)} {n(radius)} 0 1 0 "
    return f"M{n(shape.x - radius)} {n(shape.y)}{arc}{n(2 * radius)} 0{arc}-{n(2 * radius)} 0"


def _element(run: list[Shape]) -> str:
    n, shape = _number, run[0]
    colour = as_markup(shape.colour)
    if isinstance(shape, Box):
        return (
            f'<rect x="{n(shape.x)}" y="{n(shape.y)}" width="{n(shape.dx)}" '
            f'height="{n(shape.dy)}" rx="{n(shape.rounding)}" fill="{colour}"/>'
        )
    if isinstance(shape, Text):
        weight = ' font-weight="bold"' if shape.bold else ""
        about = f"{n(-shape.turn)} {n(shape.x)} {n(shape.y)}"
        weight += f' transform="rotate({about})"' if shape.turn else ""
        return (
            f'<text x="{n(shape.x)}" y="{n(shape.y + BASELINE_DROP * shape.size)}" '
            f'font-size="{n(shape.size)}" fill="{colour}" text-anchor="{shape.anchor}"{weight}>'
            f"{as_markup(shape.words)}</text>"
        )
    path = "".join(_stroke(each) for each in run if isinstance(each, Line | Ring))
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{n(shape.width)}"/>'

"""Plots of extreme numbers, and with crowded axes."""

from decimal import Decimal
from itertools import pairwise

import pytest
import sympy
from IPython.core.formatters import DisplayFormatter

import tttlib as ttt
from tttlib import draw

pytestmark = pytest.mark.filterwarnings("error")  # matplotlib only warns of an overflow

BOUNDS = [ttt.upper_bound(ttt.Rules(n)) for n in range(1, 26)]


@pytest.mark.parametrize("chart", [draw.lines, draw.bars])
@pytest.mark.parametrize("values", [BOUNDS, BOUNDS[:24], [1e-320, 1e305], [1e300]], ids=len)
def test_a_vast_logarithmic_axis_holds_every_value(chart, values):
    plot = chart(range(len(values)), values, log=True)
    plot.svg()
    low, high = plot.axes.get_ylim()
    assert 0 < low < min(values) and max(values) < high < float("inf")
    assert 3 <= len(plot.axes.get_yticks()) <= 9


def test_its_ticks_are_powers_of_ten():
    labels = draw.lines(range(1, 26), BOUNDS, log=True).axes.get_yticklabels()
    assert [label.get_text() for label in labels[::3]] == ["10⁰", "10¹⁵⁰", "10³⁰⁰"]


@pytest.mark.parametrize("log", [False, True])
def test_the_largest_values_can_be_stacked(log):
    plot = draw.bars([1], {n: [1e305] for n in range(12)}, stacked=True, log=log)
    plot.svg()
    assert plot.axes.get_ylim()[1] > 12e305


@pytest.mark.parametrize(
    "value", [1e308, -1e308, 10**400, sympy.Integer(10) ** 400, Decimal("1e400")]
)
def test_a_larger_value_gets_advice(value):
    for chart, x, y in (draw.lines, 1, value), (draw.bars, 1, value), (draw.lines, value, 1):
        with pytest.raises(ValueError, match="log10"):
            chart([x], [y])


@pytest.mark.parametrize("chart", [draw.lines, draw.bars])
@pytest.mark.parametrize("x", [range(17), range(-14, 15), range(20, 2001, 20)], ids=len)
def test_the_numbers_along_the_axis_stand_apart(chart, x):
    axes = chart(x, {"X wins": [10**6] * len(x), "draws": x}, ylabel="positions").axes
    axes.figure.draw_without_rendering()
    boxes = [label.get_window_extent() for label in axes.get_xticklabels()]
    assert len(boxes) > 4 and all(left.x1 + 4 < right.x0 for left, right in pairwise(boxes))


@pytest.mark.parametrize("values", [[3, 8], [1000.1, 1000.5], [0.9999991, 1]])
@pytest.mark.parametrize("log", [False, True])
def test_a_short_axis_has_numbers_that_differ(values, log):
    axes = draw.lines([1, 2], values, log=log).axes
    low, high = axes.get_ylim()
    shown = [t.get_text() for t in axes.get_yticklabels() if low <= t.get_position()[1] <= high]
    assert len(set(shown)) == len(shown) > 1


@pytest.mark.parametrize("chart", [draw.lines, draw.bars])
def test_what_is_not_a_list_of_numbers_gets_advice(chart):
    with pytest.raises(TypeError, match=r"\(1, 2\) isn't a number.*dict"):
        chart([2, 3], [(1, 2), (1, 3)])
    with pytest.raises(ValueError, match="'X' isn't a number"):
        chart([2, 3], [None, "X"])


def test_a_notebook_has_a_plot_drawn_once_and_sees_what_was_added_since():
    picture, times = draw.bars(["a", "b"], [1, 2]), []
    expected = {
        "text/plain": picture.alt,
        "image/svg+xml": picture.svg(),
        "text/html": picture._repr_html_(),
    }
    assert DisplayFormatter().format(picture)[0] == expected
    picture.axes.set_title("Added")
    picture.axes.xaxis.set_major_formatter(lambda *_: times.append(1) or "tick")
    changed = picture.svg()
    for_one_drawing = len(times)
    shown, _ = DisplayFormatter().format(picture)
    assert shown["image/svg+xml"] == changed != expected["image/svg+xml"]
    assert len(times) == 2 * for_one_drawing > 0

"""What is to be drawn, and what the network should say of it. Lengths are in heights of a sum's capitals."""

from collections.abc import Iterable
from typing import NamedTuple

from solekey.pictures.arrays import Array

Colour = tuple[int, int, int]


class Ink(NamedTuple):
    # With one channel it is a stencil for the colour, and with four it has colours of its own.
    pixels: Array
    colour: Colour


class Shape(NamedTuple):
    fill: Colour | None
    outline: Colour | None = None
    weight: float = 0
    radius: float = 0


class Mark(NamedTuple):
    name: str
    # Of its ink's box, the share that is above the middle of its line.
    above: float
    # The height of its sum's capitals, in heights of its own ink.
    size: float


class Item(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    # A string names the map that covers this box.
    what: Ink | Shape | Mark | str


Figure = list[Item]


def moved(figure: Figure, across: float, down: float, scale: float = 1) -> Figure:
    return [
        Item(left * scale + across, top * scale + down, right * scale + across, bottom * scale + down, what)
        for left, top, right, bottom, what in figure
    ]


def bounds(figure: Iterable[Item]) -> tuple[float, float, float, float]:
    lefts, tops, rights, bottoms, _ = zip(*figure)
    return min(lefts), min(tops), max(rights), max(bottoms)


def around(figure: Figure, what: Ink | Shape | str, across: float, down: float) -> Item:
    left, top, right, bottom = bounds(figure)
    return Item(left - across, top - down, right + across, bottom + down, what)


def beside(first: Figure, second: Figure, gap: float, alignment: float = 0) -> Figure:
    """`alignment` is from 0 for their tops to 1 for their feet."""
    (_, top, right, bottom), (left, its_top, _, its_bottom) = bounds(first), bounds(second)
    down = (1 - alignment) * (top - its_top) + alignment * (bottom - its_bottom)
    return first + moved(second, right + gap - left, down)


def stacked(first: Figure, second: Figure, gap: float, alignment: float = 0) -> Figure:
    """`alignment` is from 0 for their left sides to 1 for their right."""
    (left, _, right, bottom), (its_left, top, its_right, _) = bounds(first), bounds(second)
    across = (1 - alignment) * (left - its_left) + alignment * (right - its_right)
    return first + moved(second, across, bottom + gap - top)

"""Write a text in a made-up hand. Lengths are in heights of a digit, and y is 0 at its middle."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from recognizer.datasets import habits
from recognizer.ink.strokes.drawings import Strokes
from recognizer.training.lines.glyphs import Glyphs

STRAY = -1  # the owner of ink that belongs to no symbol
_OPERATORS = "+-×*÷=·<>"
_NARROWEST = 0.08
_LEAST_LEAN = 0.22  # of a slash; an upright one is a 1


@dataclass(frozen=True)
class Line:
    points: np.ndarray
    pen_down: np.ndarray
    owners: np.ndarray  # each point's place in the text

    @classmethod
    def of(cls, strokes: Strokes, owners: list[int]) -> "Line":
        lengths = [len(stroke) for stroke in strokes]
        pen_down = np.zeros(sum(lengths), bool)
        pen_down[np.cumsum([0, *lengths[:-1]])] = True
        return cls(np.concatenate(strokes), pen_down, np.repeat(owners, lengths))

    def moved(self, points: np.ndarray) -> "Line":
        return Line(points, self.pen_down, self.owners)

    def plus(self, other: "Line") -> "Line":
        return Line(*(np.concatenate([vars(self)[key], part]) for key, part in vars(other).items()))


@dataclass(frozen=True)
class Hand:
    """What stays the same along a line."""

    breadth: float
    gap: float
    unevenness: float
    haste: float
    joining: float  # the chance that the pen stays down between two characters
    operator_size: float
    operator_gap: float
    bracket_height: float
    small_height: float  # of a letter such as x

    @classmethod
    def any(cls, random: Generator) -> "Hand":
        spacing, joins = random.random(2)
        gaps = (-0.2, 0.06) if spacing < 0.17 else (0.04, 0.4) if spacing < 0.78 else (0.4, 1.3)
        return cls(
            breadth=float(np.exp(random.normal(0, 0.24))),
            gap=random.uniform(*gaps),
            unevenness=random.uniform(0.03, 0.17),
            haste=random.uniform(0.1, 1.5),
            joining=0.5 * (joins < 0.14 and spacing < 0.78),
            operator_size=random.uniform(0.35, 1.0),
            operator_gap=min(random.exponential(0.25), 1),
            bracket_height=0.95 + min(random.exponential(0.45), 1.7),
            small_height=random.uniform(0.42, 0.75),
        )


def written(text: str, glyphs: Glyphs, by_pen: bool, random: Generator) -> Line:
    """``by_pen`` says that the order of the strokes will be seen, and so must be real."""
    hand, usual = Hand.any(random), {}
    strokes: Strokes = []
    owners: list[int] = []
    x = level = width_before = 0.0
    joins = []
    for place, symbol in enumerate(text):
        if symbol not in usual or random.random() < 0.3:  # most people have one way to write a 1
            usual[symbol] = glyphs.pick(symbol.replace("·", "."), by_pen, random)
        glyph = usual[symbol]
        if symbol == "/" and np.ptp(np.concatenate(glyph)[:, 0]) < _LEAST_LEAN:
            glyph = [stroke @ [[1, 0], [-_LEAST_LEAN, 1]] for stroke in glyph]
        extent = np.ptp(np.concatenate(glyph), axis=0)
        scale, middle = _size_and_middle(symbol, extent, hand, random)
        if symbol not in ".,·":
            glyph = habits.hurried(glyph, random, hand.haste * (1 if symbol.isalnum() else 0.5))
        if symbol.islower() and random.random() < hand.joining + 0.1:
            glyph = habits.with_tails(glyph, random)

        size, stretch, slant, turn, rise, drift, squeeze = random.standard_normal(7)
        scale *= np.exp(hand.unevenness * size)
        across = scale * hand.breadth ** (1 if symbol.isalnum() else 0.5) * np.exp(0.16 * stretch)
        width = max(extent[0] * across, _NARROWEST)
        if place:
            gap = _gap(text[place - 1 : place + 1], hand, random) + (0.05 + hand.gap / 4) * squeeze
            x += max(gap, -0.4 * min(width, width_before))
            if (text[place - 1] + symbol).isalnum() and random.random() < hand.joining:
                joins.append(len(strokes))
        level += 0.025 * drift
        matrix = np.array(
            [[across, 0.07 * turn * scale], [(0.08 * slant - 0.07 * turn) * scale, scale]]
        )
        centre = (x + width / 2, middle + level + 0.6 * hand.unevenness * rise)
        strokes += [stroke @ matrix + centre for stroke in glyph]
        owners += [place] * len(glyph)
        x, width_before = x + width, width

    line = Line.of(strokes, owners)
    line.pen_down[np.flatnonzero(line.pen_down)[joins]] = False
    return line


def _size_and_middle(
    symbol: str, extent: np.ndarray, hand: Hand, random: Generator
) -> tuple[float, float]:
    """Return how much to enlarge a glyph of unit size, and the y of its middle."""
    height, small = max(extent[1], 0.55), hand.small_height
    if symbol in ".·":
        is_raised = symbol == "·" or random.random() < 0.14
        lifted = random.uniform(0.3, 0.6) if is_raised else random.exponential(0.1) - 0.05
        return min(random.exponential(0.05), 0.17), 0.5 - min(lifted, 0.6)
    if symbol == ",":
        return random.uniform(0.22, 0.6), random.uniform(0.42, 0.68)
    if symbol in _OPERATORS:
        is_flat = symbol in "-=" and random.random() < 0.3
        size = hand.operator_size * random.uniform(0.8, 1.7 if is_flat else 1.2)
        size *= 0.8 if symbol == "*" else 1
        return size, random.normal(0.05 - 0.3 * (symbol == "*") * random.random(), 0.09)
    if symbol in "()":
        return hand.bracket_height * random.uniform(0.9, 1.1), random.normal(0.03, 0.05)
    if symbol == "/":
        return random.uniform(
            1.25 if extent[0] < 0.35 else 1, 1.1 * hand.bracket_height + 0.3
        ), random.normal(0.08, 0.08)
    if symbol == ":":
        return random.uniform(0.3, 0.7), 0.1
    if symbol in "acemnorsuvwxz":
        return small / height, 0.5 - small / 2
    if symbol in "gjpqy":
        return 1 / height, 1 - small - 0.2 * (symbol == "j")
    if symbol in "it" or (symbol in "0O" and random.random() < 0.3):
        size = random.uniform(0.55, 0.95) if symbol in "0O" else 0.85
        return size / height, (1 - size) / 2 * (random.uniform(-1, 1) if symbol in "0O" else 1)
    if symbol in "14579" and random.random() < 0.15:
        return 1.25 / height, 0.12
    return 1 / height, 0


def _gap(pair: str, hand: Hand, random: Generator) -> float:
    if any(symbol in _OPERATORS for symbol in pair):
        return max(hand.gap, 0) + hand.operator_gap
    if any(symbol in ".," for symbol in pair):
        return max(hand.gap, 0.03) * random.uniform(0.4, 1.4) + random.exponential(0.07)
    if "/" in pair:
        return hand.gap - random.uniform(0, 0.25)
    if not pair.isalnum():
        return max(hand.gap, 0.03)
    return hand.gap + (random.uniform(0.3, 1) if random.random() < 0.03 else 0)


def distorted(line: Line, random: Generator) -> Line:
    """Bend, slant and tilt a whole line, and at times put it on a coarse tablet."""
    points = line.points
    pace, phase = random.normal(0, 3, (2, 2)), random.uniform(0, 7, 2)
    points = points + random.normal(0, 0.045, 2) * np.sin(points @ pace + phase)
    growth = np.exp(random.normal(0, 0.15) * (points[:, :1] / (np.ptp(points[:, 0]) + 2)))
    points = points * growth
    turn = random.normal(0, 0.05 if random.random() < 0.8 else 0.14)
    points = points @ [[1, turn], [random.normal(-0.1, 0.2) - turn, 1]]
    if random.random() < 0.1:
        dots = random.uniform(12, 35)
        points = np.rint(points * dots) / dots
    return line.moved(points)


def with_stray_ink(line: Line, by_pen: bool, random: Generator) -> Line:
    """Add an underline or specks, which say nothing."""
    (left, top), (right, bottom) = line.points.min(axis=0), line.points.max(axis=0)
    if random.random() < 0.4:
        ends = np.array([left, right]) + random.normal(0, 0.1, 2) * (right - left)
        ys = bottom + random.uniform(0, 0.25) + random.normal(0, 0.04, 2)
        strokes = [np.linspace((ends[0], ys[0]), (ends[1], ys[1]), 12)]
    else:
        # Not low in the line, where a speck would be a decimal point.
        high = random.uniform(
            (left - 0.5, top - 0.25), (right + 0.5, (2 * top + bottom) / 3), (3, 2)
        )
        specks = high[: 1 if by_pen else random.integers(1, 4)]
        strokes = [speck + random.normal(0, 0.02, (2, 2)) for speck in specks]
    return line.plus(Line.of(strokes, [STRAY] * len(strokes)))

"""Made-up strokes: characters in many national and mouse-drawn styles, and scribbles.

The real data sets hold a few hundred writers from three countries, none of them with a mouse.
"""

from functools import cache
from pathlib import Path

import numpy as np
from scipy.interpolate import CubicSpline


@cache
def styles(cursive: bool = False) -> dict[str, list[str]]:
    """Return the ways to write each character."""
    name = "made_up_cursive.txt" if cursive else "made_up_styles.txt"
    table = Path(__file__).with_name(name).read_text(encoding="utf-8")
    ways: dict[str, list[str]] = {}
    for line in table.splitlines():
        if not line.startswith("#"):
            ways.setdefault(line[0], []).append(line[2:])
    return ways


def digit(value: int, random: np.random.Generator, wobble: float = 1.0) -> list[np.ndarray]:
    return character(str(value), random, wobble)


def character(symbol: str, random: np.random.Generator, wobble: float = 1.0) -> list[np.ndarray]:
    """Return a digit, letter or sign in a random style, as ``[[xs, ys], ...]``."""
    return in_style(random.choice(styles()[symbol]), random, wobble)


def in_style(style: str, random: np.random.Generator, wobble: float = 1.0) -> list[np.ndarray]:
    # One nudge per grid point, so that lines which meet still do.
    nudges = random.normal(0, 0.25 * wobble, (10, 10, 2))
    slant, tilt = random.normal(0, [0.15 * wobble, 0.06 * wobble])
    warp = np.array([[np.exp(random.normal(-0.1, 0.17 * wobble)), -slant], [tilt, 1]])
    strokes = []
    for stroke in style.split("/"):
        curves: list[np.ndarray] = []
        for piece in stroke.split(","):
            grid = np.array([[int(point[0]), int(point[1])] for point in piece.split()])
            points = grid + nudges[grid[:, 0], grid[:, 1]] + random.normal(0, 0.08 * wobble, 2)
            curves.append(_curve(np.vstack([curves[-1][-1], points]) if curves else points))
        line = np.concatenate(curves)
        tremor = random.normal(0, 0.06 * wobble * random.random(), line.shape)
        strokes.append(warp @ (line + tremor).T)
    return strokes


def scribble(random: np.random.Generator) -> list[np.ndarray]:
    """Return aimless ink, as ``[[xs, ys], ...]``: tangles, zigzags or wandering lines."""
    strokes = []
    count = random.integers(1, 5)
    for _ in range(count):
        corners = random.uniform(0, 9, (random.integers(8, 24) // count + 2, 2))
        kind = random.integers(4)
        if kind == 0:
            strokes.append(corners.T)
        elif kind == 1:
            strokes.append(_curve(corners).T)
        elif kind == 2:
            strokes.append(np.cumsum(random.normal(0, 0.6, (15 * len(corners), 2)), axis=0).T + 4)
        else:
            heading = np.cumsum(random.normal(0, 0.7, 15 * len(corners)))
            strokes.append(np.cumsum([np.cos(heading), np.sin(heading)], axis=1) / 2 + 4)
    return strokes


def _curve(points: np.ndarray) -> np.ndarray:
    return points if len(points) == 1 else _spline_weights(len(points)) @ points


@cache
def _spline_weights(count: int) -> np.ndarray:
    spline = CubicSpline(np.arange(count), np.eye(count), bc_type="natural")
    return spline(np.linspace(0, count - 1, 5 * count))

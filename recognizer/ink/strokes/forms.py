"""The forms in which strokes are written down, checked and turned into arrays of points.

A stroke is written by axis, ``[xs, ys]``, or by point, ``[[x, y], ...]``. Either may add times.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from recognizer.errors import InputError
from recognizer.ink.strokes.drawings import Strokes

MAX_STROKES = 5_000
MAX_POINTS = 200_000

_EITHER = (2, 3)  # as a length, that of a point and that of a stroke written by axis
_NAME_THE_POINTS = 'Write each point as {"x": x, "y": y}, which can be read in only one way.'
_CLOCK_LEAD = 4  # how many times larger than any coordinate a value must be to be surely a time
_LEAST_PICTURE_SIDE = 16


def as_strokes(drawing: Any) -> Strokes:
    """Turn ``[[xs, ys], ...]`` into an array of points per stroke. Empty strokes are dropped."""
    check_size(strokes=len(drawing))
    strokes, total = [], 0
    for number, stroke in enumerate(drawing, start=1):
        if not (is_list(stroke) and len(stroke) in _EITHER and all(map(is_list, stroke))):
            raise InputError(f"Stroke {number} is not [xs, ys] or [xs, ys, times].")
        xs, ys = stroke[0], stroke[1]
        if len(xs) != len(ys):
            raise InputError(f"Stroke {number} has {len(xs)} x values but {len(ys)} y values.")
        check_size(points=(total := total + len(xs)))
        points = np.empty((len(xs), 2))
        try:
            points[:, 0], points[:, 1] = np.fromiter(xs, float), np.fromiter(ys, float)
        except (TypeError, ValueError, OverflowError):
            raise InputError(f"Stroke {number} has a coordinate that is not a number.") from None
        if not (np.abs(points) < 1e15).all():
            raise InputError(f"Stroke {number} has a missing, NaN, infinite or absurd coordinate.")
        if len(points):
            strokes.append(points)
    return strokes


def as_lists(strokes: Strokes) -> list[list[list[float]]]:
    """The inverse of `as_strokes`."""
    return [stroke.T.tolist() for stroke in strokes]


def read_strokes(drawing: Any) -> Strokes:
    """Read a list of strokes in any form: by axis, by point, or as signature_pad gives them."""
    check_size(strokes=len(drawing))
    strokes = [_unwrapped(stroke, number) for number, stroke in enumerate(drawing, start=1)]
    check_size(points=sum(len(stroke) for stroke in strokes if len(stroke) not in _EITHER))
    by_point = _is_by_point([stroke for stroke in strokes if len(stroke) and is_list(stroke[0])])
    return as_strokes(
        [
            stroke if len(stroke) and is_list(stroke[0]) and not by_point else _axes(stroke, number)
            for number, stroke in enumerate(strokes, start=1)
        ]
    )


def read_lone_stroke(stroke: np.ndarray) -> Strokes:
    """Read a table of numbers with two or three rows or columns."""
    if stroke.shape == (2, 2):
        raise InputError(f"This may be [xs, ys] or two points [x, y]. {_NAME_THE_POINTS}")
    if len(stroke) > 3 and stroke.shape[1] == 3 and set(stroke[:, 2].tolist()) == {0, 1}:
        raise InputError(
            "The third column holds only 0 and 1, so the rows may be points (x, y, pen) or "
            "Sketch-RNN's steps (dx, dy, pen). Give a list of strokes, each of points (x, y)."
        )
    return read_strokes([stroke])


def check_size(strokes: int = 0, points: int = 0) -> None:
    if strokes > MAX_STROKES:
        raise InputError(f"The drawing has {strokes:,} strokes; the limit is {MAX_STROKES:,}.")
    if points > MAX_POINTS:
        raise InputError(f"The drawing has more points than the limit of {MAX_POINTS:,}.")


def erased(number: int) -> InputError:
    return InputError(f"Stroke {number} is an eraser's. Give the canvas's picture instead.")


def is_list(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)


def _unwrapped(stroke: Any, number: int) -> Any:
    match stroke:
        case {"compositeOperation": "destination-out"}:
            raise erased(number)
        case {"points": points} if is_list(points):
            return points
        case {"x": xs, "y": ys} if is_list(xs) and is_list(ys):
            check_size(points=len(xs))
            if len(xs) == len(ys):
                return [{"x": x, "y": y} for x, y in zip(xs, ys, strict=True)]
    if not is_list(stroke):
        raise InputError(f"Stroke {number} is neither [xs, ys] nor a list of points.")
    return stroke


def _axes(points: Any, number: int) -> tuple[list[Any], list[Any]]:
    xs, ys = [], []
    for place, point in enumerate(points, start=1):
        if isinstance(point, Mapping) and "x" in point and "y" in point:
            point = point["x"], point["y"]
        if not (is_list(point) and len(point) in _EITHER):
            raise InputError(
                f"Stroke {number} is not [xs, ys], and its item {place} is not a point: "
                '[x, y], [x, y, time] or {"x": x, "y": y}.'
            )
        xs.append(point[0])
        ys.append(point[1])
    return xs, ys


def _is_by_point(strokes: list[Any]) -> bool:
    """One drawing is written in one way, so any stroke that shows the way settles it."""
    heights = {len(stroke) for stroke in strokes}
    widths = {len(row) if is_list(row) else 0 for stroke in strokes for row in stroke[:3]}
    if widths == {3} and len(heights) == 1 and min(len(strokes), *heights) >= _LEAST_PICTURE_SIDE:
        raise InputError(
            "These lists may be the rows of a colour picture, or strokes of [x, y, time]. "
            "Give a picture as a NumPy array, or strokes without their times."
        )
    if not heights.issubset(_EITHER):
        return any(len(stroke) not in _EITHER and len(stroke[0]) in _EITHER for stroke in strokes)
    if heights <= {2} or len(widths) > 1 or not widths.issubset(_EITHER):
        return False
    # A tool gives times with all its strokes or with none.
    return len(heights) > 1 or _times_say_by_point(strokes)


def _times_say_by_point(strokes: list[Any]) -> bool:
    """Every stroke is three short lists: three points, or xs, ys and times."""
    try:
        table = np.array(strokes, float)
    except (TypeError, ValueError, OverflowError):
        return False  # `as_strokes` names the cause
    by_axis = _clock_likeness(table[:, 2], table[:, :2])
    if table.shape[2] == 3:
        by_point = _clock_likeness(table[..., 2], table[..., :2])
    else:  # two values often rise by chance; those of several strokes seldom do
        by_point = 2 if len(table) == 1 else 1
    if by_axis == by_point:
        raise InputError(
            f"A stroke of three lists may be [xs, ys, times] or three points. {_NAME_THE_POINTS}"
        )
    return by_point > by_axis


def _clock_likeness(times: np.ndarray, coordinates: np.ndarray) -> int:
    """0 if the times run backwards, 1 if they rise, 2 if from zero, 3 if from far off the page."""
    start = times[0, 0]
    if (times[:, 1:] < times[:, :-1]).any():
        return 0
    if start > _CLOCK_LEAD * np.abs(coordinates).max():
        return 3
    if not times[:, 0].any():  # a clock may start afresh with each stroke
        return 2
    if (times[1:, 0] < times[:-1, -1]).any():
        return 0
    return 2 if start == 0 else 1

"""Tell a list of examples from one example, which is often a list or an array itself."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from recognizer.errors import InputError
from recognizer.ink.sources import OpenFile, Source, read_source
from recognizer.ink.strokes.forms import as_strokes

_FLAT_MNIST = 28 * 28
_CHANNELS = (1, 3, 4)


def listed(label: str, sources: Any) -> list[Source]:
    """Refuse a lone example, whose strokes, rows or keys would pass for examples."""
    if not isinstance(sources, Iterable) or _is_one_example(sources):
        raise InputError(f"The examples of {label!r} must be in a list, even if there is only one.")
    examples = list(sources)
    if len(examples) > 1 and _are_strokes_of_one_drawing(examples):
        raise InputError(
            f"{label!r} has {len(examples)} strokes, which may be one example or {len(examples)}. "
            "Give each example as a list of its strokes: [[stroke, stroke], [stroke]]."
        )
    return examples


def _is_one_example(sources: Iterable[Any]) -> bool:
    if not isinstance(sources, np.ndarray):
        return isinstance(sources, str | bytes | bytearray | memoryview | Mapping | OpenFile)
    match sources.shape:
        case ():
            return True
        case (_, width):
            return width != _FLAT_MNIST and _can_be_read(sources)
        case (_, height, depth):
            return height == 2 or depth in _CHANNELS
    return False


def _can_be_read(array: np.ndarray) -> bool:
    try:
        read_source(array)
    except InputError:
        return False
    return True


def _are_strokes_of_one_drawing(items: list[Any]) -> bool:
    """Strokes ``[xs, ys]`` and signature_pad's come in drawings; a table of points stands alone."""
    if all(isinstance(item, Mapping) and "points" in item for item in items):
        return True
    try:
        strokes = as_strokes(items)
    except InputError:
        return False
    may_be_three_points = any(len(item) == 3 and len(item[0]) in (2, 3) for item in items)
    return len(strokes) == len(items) and not may_be_three_points

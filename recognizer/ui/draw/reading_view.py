"""A number, a sum or a word as HTML for a panel: what was read, and a box on each symbol."""

from base64 import b64encode
from decimal import Context
from fractions import Fraction
from io import BytesIO
from typing import NamedTuple

import numpy as np
from PIL import Image

from recognizer.ink.strokes.svg import svg_path
from recognizer.markup import macros
from recognizer.reading import Number, Reading, Symbol
from recognizer.reading.arithmetic import Calculation
from recognizer.reading.page import Box
from recognizer.ui.browser import asset

CSS = asset("draw/reading_view.css")
_TEMPLATE = "ui/draw/reading_view.html"

_SIZE = np.array([480, 300])  # of the figure, in its own units
_MARGIN = 14
_NARROWEST_TAG = 20
_MOST_DOUBTS = 3
_DECIMALS = Context(prec=12)


class _Line(NamedTuple):
    characters: list[tuple[str, bool]]  # each with whether it is sure
    result: str  # of a sum, such as "= 15.5"
    holds: bool | None


def reading_html(reading: Reading, proviso: str | None = None) -> str:
    """Every part is there even with no ink, so that nothing moves when an answer comes.

    ``proviso`` takes the place of the confidence, where it is not certain that this is writing.
    """
    is_number = isinstance(reading, Number)
    sums = (
        reading.calculations
        if isinstance(reading, Number)
        else [Calculation()] * len(reading.lines)
    )
    lines = [
        _line(text, symbols, calculation, reading.sure)
        for text, symbols, calculation in zip(
            reading.text.split("\n"), reading.lines, sums, strict=False
        )
    ]
    notes = [each.problem for each in sums if each.problem and each.is_well_formed]
    notes += [_doubt(symbol) for symbol in reading.symbols if not symbol.sure]
    longest = max((len(line.characters) + len(line.result) + 1 for line in lines), default=1)
    view = macros(_TEMPLATE)
    return view.reading(
        reading, lines, longest, proviso, _figure(reading), notes[:_MOST_DOUBTS], is_number
    )


def _line(text: str, symbols: list[Symbol], calculation: Calculation, sure: bool) -> _Line:
    sures = (symbol.sure for symbol in symbols)
    characters = [(each.replace("-", "−"), each == " " or next(sures)) for each in text]
    result = ""
    if calculation.value is not None and text.lstrip("+-").strip("0123456789.,"):
        result = _equals(calculation.value)
        result = result.removeprefix("= ") if text.endswith("=") else result
    # A child's sum must not be marked by a guess at what it says.
    return _Line(characters, result, calculation.holds if sure else None)


def _equals(value: Fraction) -> str:
    decimal = _DECIMALS.divide(value.numerator, value.denominator)
    if decimal == value:
        shown = f"= {decimal:f}" if abs(decimal.adjusted()) < _DECIMALS.prec else f"= {decimal:g}"
    elif len(str(value)) <= _DECIMALS.prec:
        shown = f"= {value} ≈ {decimal:.4g}"
    else:
        shown = f"≈ {decimal:.8g}"
    return shown.replace("-", "−")


def _doubt(symbol: Symbol) -> str:
    if len(symbol.choices) > 1:
        return f"The {symbol.label} may be {symbol.choices[1][0]}."
    return f"The “{symbol.label}” may be something else."


def _figure(reading: Reading) -> str:
    frame = reading.frame
    scale = ((_SIZE - 2 * _MARGIN) / (frame.width, frame.height)).min()
    centre = np.reshape(frame, (2, 2)).mean(axis=0)

    def placed(points: np.ndarray | Box) -> np.ndarray:
        return (np.reshape(points, (-1, 2)) - centre) * scale + _SIZE / 2

    photo = path = None
    if isinstance(reading.drawing, np.ndarray):
        jpeg = BytesIO()
        Image.fromarray(reading.drawing).save(jpeg, "JPEG", quality=85)
        photo = b64encode(jpeg.getvalue()).decode(), Box(*placed(frame).ravel())
    elif reading.drawing:
        path = svg_path([placed(stroke) for stroke in reading.drawing])
    boxes = np.array([placed(symbol.box).ravel() for symbol in reading.symbols]).reshape(-1, 4)
    # Tags shrink to the room between neighbours, and give way to tooltips on a crowded page.
    room = (_SIZE[0] - 2 * _MARGIN) / max(map(len, reading.lines), default=1)
    room = min(room, 0.8 * (boxes[:, 3] - boxes[:, 1]).max(initial=0))
    has_tags = room >= _NARROWEST_TAG and len(reading.lines) == 1
    pad = min(room / 8, 5)
    padded = [Box(*box) for box in np.add(boxes, (-pad, -pad, pad, pad)).tolist()]
    return macros(_TEMPLATE).figure(
        _SIZE, photo, path, zip(reading.symbols, padded, strict=True), room, has_tags
    )

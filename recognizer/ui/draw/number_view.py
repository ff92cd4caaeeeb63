"""A whole number as HTML for a panel: the text that was read, and a box on each digit."""

from base64 import b64encode
from html import escape
from io import BytesIO

import numpy as np
from PIL import Image

from recognizer.markup import percent
from recognizer.reading import Digit, Number
from recognizer.reading.segmentation import Box
from recognizer.ui.browser import asset

CSS = asset("draw/number_view.css")

_WIDTH, _HEIGHT = 480, 330  # of the figure, in its own units
_MARGIN = 14
_TAG_HEIGHT = 22
_NARROWEST_TAG = 26
_MOST_DOUBTS = 3


def number_html(number: Number) -> str:
    """Every part is there even with no ink, so that nothing moves when an answer comes."""
    return (
        f'<div class="card">{_status(number)}</div>{_figure(number)}'
        f'<div class="quiet note">{escape(_note(number))}</div>'
    )


def _status(number: Number) -> str:
    lines = [
        "".join(
            escape(digit.label) if digit.sure else f"<mark>{escape(digit.label)}</mark>"
            for digit in line
        )
        for line in number.lines
    ]
    doubts = sum(not digit.sure for digit in number.digits)
    if not lines:
        tone, detail = "blank", "No digits found" if len(number.drawing) else "Nothing written yet"
    elif number.left_out:
        tone, detail = "read", "Not sure: a point or a minus sign was left out"
    elif doubts:
        tone, detail = "read", f"Not sure of {doubts} digit{'s' * (doubts > 1)}"
    else:
        tone, detail = "read", f"{percent(number.confidence)} sure"
    size = f"--lines:{max(len(lines), 1)};--digits:{max(map(len, number.lines), default=1)}"
    text = "\n".join(lines) or "–"
    return (
        f'<div role="status" class="{tone}"><div class="number" style="{size}">'
        f"<span>{text}</span></div> <div>{escape(detail)}</div></div>"
    )


def _note(number: Number) -> str:
    doubts = [
        f"Digit {place} may be {' or '.join(label for label, _ in digit.prediction.top(2))}."
        if digit.prediction.foreign < 0.5
        else f"Digit {place} may be no digit at all."
        for place, digit in enumerate(number.digits, start=1)
        if not digit.sure
    ]
    return " ".join(doubts[:_MOST_DOUBTS]) or "Write digits side by side, on one line or several."


def _figure(number: Number) -> str:
    frame = number.frame
    scale = min((_WIDTH - 2 * _MARGIN) / frame.width, (_HEIGHT - 2 * _MARGIN) / frame.height)
    centre = np.array([frame.left + frame.right, frame.top + frame.bottom]) / 2

    def placed(points: np.ndarray | Box) -> np.ndarray:
        return (np.reshape(points, (-1, 2)) - centre) * scale + (_WIDTH / 2, _HEIGHT / 2)

    if isinstance(number.drawing, np.ndarray):
        drawing = _photo(number.drawing, Box(*placed(frame).ravel()))
    else:
        drawing = _ink([placed(stroke) for stroke in number.drawing])
    boxes = [Box(*placed(digit.box).ravel()) for digit in number.digits]
    # Tags shrink to the room between neighbours, and give way to tooltips on a crowded page.
    room = (_WIDTH - 2 * _MARGIN) / max(map(len, number.lines), default=1)
    room = min(room, 0.8 * float(np.median([box.height for box in boxes] or [0])))
    marks = "".join(
        _boxed(digit, box, room) for digit, box in zip(number.digits, boxes, strict=True)
    )
    return (
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
        f'aria-label="The writing, with a box around each digit">{drawing}{marks}</svg>'
    )


def _photo(picture: np.ndarray, box: Box) -> str:
    jpeg = BytesIO()
    Image.fromarray(picture).save(jpeg, "JPEG", quality=85)
    data = b64encode(jpeg.getvalue()).decode()
    return f'<image {_place(box)} href="data:image/jpeg;base64,{data}"/>'


def _ink(strokes: list[np.ndarray]) -> str:
    lines = (" ".join(map(str, stroke.round().astype(int).ravel().tolist())) for stroke in strokes)
    return '<path d="{}"/>'.format("".join(f"M{line}h0" for line in lines))


def _boxed(digit: Digit, box: Box, room: float) -> str:
    pad = min(room / 8, 6)
    box = Box(box.left - pad, box.top - pad, box.right + pad, box.bottom + pad)
    confidence = escape(percent(digit.confidence))
    reading = escape(digit.label) + "?" * (not digit.sure)
    tag = ""
    if room >= _NARROWEST_TAG:
        text, width = (
            (f"<tspan>{reading}</tspan> {confidence}", 68) if room > 72 else (confidence, 46)
        )
        tag = (
            f'<g class="tag" transform="translate({(box.left + box.right) / 2:.0f} '
            f'{max(box.top, _TAG_HEIGHT):.0f}) scale({min(room / (width + 4), 1):.2f})">'
            f'<rect {_place(Box(-width / 2, -_TAG_HEIGHT, width / 2, 0))} rx="6"/>'
            f'<text y="-6">{text}</text></g>'
        )
    return (
        f'<g class="digit{"" if digit.sure else " doubtful"}"><title>{reading} {confidence}</title>'
        f'<rect {_place(box)} rx="{pad:.0f}"/>{tag}</g>'
    )


def _place(box: Box) -> str:
    return f'x="{box.left:.0f}" y="{box.top:.0f}" width="{box.width:.0f}" height="{box.height:.0f}"'

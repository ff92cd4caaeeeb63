"""Read whole numbers: several digits, on one line or several."""

from dataclasses import replace

import numpy as np

from recognizer.errors import InputError
from recognizer.ink.downsampling import resized
from recognizer.ink.framing import CHARACTER
from recognizer.ink.pictures.extraction import find_writing
from recognizer.ink.sources import Source, read_source
from recognizer.ink.strokes.drawings import Strokes
from recognizer.reading.grouping import LineReader, Recognize
from recognizer.reading.lines import lines_of
from recognizer.reading.number import Digit, Number
from recognizer.reading.segmentation import Box, DrawnPage, Mark, Page, PicturedPage
from recognizer.voting.folder import load_folder
from recognizer.voting.prediction import Prediction
from recognizer.voting.recognizer import Recognizer

__all__ = ["Digit", "Number", "NumberReader", "read_number"]

_PREVIEW_SIDE = 720
_BATCH = 64


def read_number(source: Source, recognizer: Recognizer | None = None) -> Number:
    """Read the digits in anything that `predict` takes, with the built-in models or your own.

    >>> read_number([[[0, 0], [0, 100]], [[40, 100, 60], [0, 0, 100]]]).text
    '17'
    """
    return NumberReader(recognizer).read(source)


class NumberReader:
    """Reads a page again and again as it grows, showing the models only the ink that is new."""

    def __init__(self, recognizer: Recognizer | None = None):
        self._recognizer = recognizer or load_folder("digits")
        if self._recognizer.framing is not CHARACTER:
            raise InputError(f"The task {self._recognizer.name!r} does not read characters.")
        self._answers: dict[bytes, Prediction] = {}  # of the last reading, by fingerprint

    def read(self, source: Source) -> Number:
        drawing = read_source(source)
        if isinstance(drawing, list):
            if not drawing:
                return Number()
            page: Page = DrawnPage(drawing)
            return self._number(page, drawing, _frame(page))
        whole = Box(0, 0, drawing.shape[1], drawing.shape[0])
        writing = find_writing(drawing)
        if writing is None:
            return Number((), _preview(drawing, whole), whole)
        page = PicturedPage(writing)
        frame = Box(*np.clip(_frame(page), 0, whole[2:] * 2).round().tolist())
        return self._number(page, _preview(drawing, frame), frame)

    def _number(self, page: Page, shown: Strokes | np.ndarray, frame: Box) -> Number:
        earlier, answers = self._answers, {}

        def recognize(marks: list[Mark]) -> list[Prediction]:
            keys = [page.fingerprint(mark) for mark in marks]
            answers.update({key: earlier[key] for key in keys if key in earlier})
            new = [(key, mark) for key, mark in zip(keys, marks, strict=True) if key not in answers]
            for start in range(0, len(new), _BATCH):
                names, batch = zip(*new[start : start + _BATCH], strict=True)
                predictions = self._recognizer.predict_crops([page.crop(mark) for mark in batch])
                answers.update(zip(names, predictions, strict=True))
            return [answers[key] for key in keys]

        number = Number(_digits(page, recognize), shown, frame)
        self._answers = answers
        lines = ([digit.box for digit in line] for line in number.lines)
        return replace(number, left_out=any(_has_point_or_sign(page, line) for line in lines))


def _has_point_or_sign(page: Page, line: list[Box]) -> bool:
    """Look for a dot low between two digits, or a dash level with the first one and before it."""
    first = line[0]
    for box in (mark.box for mark in page.marks):
        x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
        if box.height > first.height / 3 or any(digit.left <= x <= digit.right for digit in line):
            continue
        before = next((digit for digit in reversed(line) if digit.right < x), None)
        if before is None:
            level = abs(y - (first.top + first.bottom) / 2) < first.height / 4
            if level and first.left - box.right < first.height < 5 * box.width:
                return True
        elif before is not line[-1] and abs(y - before.bottom) < before.height / 3:
            return True
    return False


def _digits(page: Page, recognize: Recognize) -> tuple[Digit, ...]:
    lines = [
        line
        for marks in lines_of(page.marks)
        if (line := LineReader(page, marks, recognize).read())
    ]
    heights = [np.median([box.height for box, _ in line]) for line in lines]
    # A "line" that is small and partly illegible is dirt, or the grain of the desk.
    written = [
        line
        for line, height in zip(lines, heights, strict=True)
        if height > 0.55 * max(heights) or 2 * sum(answer.sure for _, answer in line) > len(line)
    ]
    return tuple(
        Digit(prediction, box, number)
        for number, line in enumerate(written)
        for box, prediction in line
    )


def _frame(page: Page) -> Box:
    ink = Box.around([mark.box for mark in page.marks])
    margin = 0.35 * max(max(mark.box.height, mark.box.width / 8) for mark in page.marks) or 1
    return Box(ink.left - margin, ink.top - margin, ink.right + margin, ink.bottom + margin)


def _preview(picture: np.ndarray, frame: Box) -> np.ndarray:
    left, top, right, bottom = map(int, frame)
    skip = max(max(right - left, bottom - top) // (2 * _PREVIEW_SIDE), 1)
    part = picture[top:bottom:skip, left:right:skip]
    return resized(part, _PREVIEW_SIDE) if max(part.shape) > _PREVIEW_SIDE else part.copy()

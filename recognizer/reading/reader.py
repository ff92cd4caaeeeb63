"""Read numbers, sums and words, on one line or several."""

import math
import string
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from recognizer.errors import InputError
from recognizer.ink.downsampling import resized
from recognizer.ink.framing import CharacterFraming
from recognizer.ink.pictures.extraction import find_writing
from recognizer.ink.sources import Source, read_source
from recognizer.ink.strokes.drawings import Strokes
from recognizer.reading.alphabets import ALPHABETS, SCRIPT_OF
from recognizer.reading.layout import Layout, layout_of
from recognizer.reading.network import Glance, glance
from recognizer.reading.page import Box, DrawnPage, Page, PicturedPage
from recognizer.reading.readings import Number, Reading, Word
from recognizer.reading.symbols import read_line
from recognizer.voting.folder import load_folder
from recognizer.voting.recognizer import Recognizer

_PREVIEW_SIDE = 720
_ASKED_FOR = 10  # how much likelier ink is to be what the caller asked to have read

AnyReading = TypeVar("AnyReading", bound=Reading)


def read_number(source: Source, recognizer: Recognizer | None = None) -> Number:
    """Read a number, a sum or an equation in anything that `predict` takes.

    >>> read_number([[[0, 0], [0, 100]], [[40, 100, 60], [0, 0, 100]]]).value
    Fraction(17, 1)
    """
    return Reader(source).number(recognizer)


def read_word(source: Source, recognizer: Recognizer | None = None) -> Word:
    """Read separate letters, of either case, in anything that `predict` takes."""
    return Reader(source).word(recognizer)


def spells_words(recognizer: Recognizer) -> bool:
    return set(recognizer.labels) <= set(string.ascii_uppercase)


class Reader:
    """Finds the ink in one source and looks at it once, however many ways it is then read."""

    def __init__(self, source: Source):
        self.drawing = read_source(source)

    @cached_property
    def page(self) -> Page | None:
        if isinstance(self.drawing, list):
            return DrawnPage(self.drawing) if self.drawing else None
        writing = find_writing(self.drawing)
        return PicturedPage(writing) if writing else None

    @cached_property
    def whole(self) -> Glance:
        assert self.page
        return glance(self.page, self.page.rows)

    @cached_property
    def layout(self) -> Layout:
        assert self.page
        return layout_of(self.page, self.whole)

    def number(self, recognizer: Recognizer | None = None) -> Number:
        recognizer = recognizer or load_folder("digits")
        return self._read(Number, "word" if spells_words(recognizer) else "number", recognizer)

    def word(self, recognizer: Recognizer | None = None) -> Word:
        return self._read(Word, "word", recognizer or load_folder("letters"))

    def _read(self, form: type[AnyReading], script: str, recognizer: Recognizer) -> AnyReading:
        if not isinstance(recognizer.framing, CharacterFraming):
            raise InputError(f"The task {recognizer.name!r} does not read characters.")
        if self.page is None:
            return form((), 0.0, False, *self._shown)
        layout = self.layout
        lines = [read_line(layout.page, line, script, recognizer) for line in layout.lines]
        confidence = layout.chance * math.prod(line.confidence for line in lines)
        if set(recognizer.labels) <= set(ALPHABETS[script]):
            confidence *= math.prod(_is_written_in(script, line) for line in layout.lines)
        found = [line.symbols for line in lines if line.symbols]
        symbols = tuple(replace(s, line=number) for number, line in enumerate(found) for s in line)
        left_out = self.page.left_out or layout.left_out or any(line.left_out for line in lines)
        return form(symbols, confidence * bool(symbols), left_out, *self._shown)

    @cached_property
    def _shown(self) -> tuple[Strokes | np.ndarray, Box]:
        frame = Box(0, 0, 1, 1)
        if self.page:
            ink = self.page.box(self.page.rows)
            margin = max(0.25 * ink.height, 0.04 * ink.width) or 1
            frame = Box(*np.add(ink, (-margin, -margin, margin, margin)).tolist())
        if isinstance(self.drawing, list):
            return self.drawing, frame
        height, width = self.drawing.shape[:2]
        sides = (
            np.clip(frame, 0, (width, height) * 2).round() if self.page else (0, 0, width, height)
        )
        left, top, right, bottom = map(int, sides)
        skip = max(max(right - left, bottom - top) // (2 * _PREVIEW_SIDE), 1)
        part = self.drawing[top:bottom:skip, left:right:skip]
        preview = resized(part, _PREVIEW_SIDE) if max(part.shape) > _PREVIEW_SIDE else part.copy()
        return preview, Box(left, top, right, bottom)


def _is_written_in(script: str, line: Glance) -> float:
    own = sum(line.kinds[kind] for kind, name in SCRIPT_OF.items() if name == script)
    return _ASKED_FOR * own / (_ASKED_FOR * own + 1 - own)

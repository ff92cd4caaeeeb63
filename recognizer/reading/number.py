"""The answer for a whole number."""

import math
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from recognizer.ink.strokes.drawings import Strokes
from recognizer.reading.grouping import likelihood
from recognizer.reading.segmentation import Box
from recognizer.voting.prediction import Prediction


@dataclass(frozen=True)
class Digit:
    prediction: Prediction
    box: Box  # in the coordinates of the strokes, or in pixels of the upright picture
    line: int  # counted from 0

    @property
    def label(self) -> str:
        return self.prediction.label or ""

    @property
    def confidence(self) -> float:
        """The probability that this is a digit, and the one that was read."""
        return likelihood(self.prediction)

    @property
    def sure(self) -> bool:
        return self.prediction.sure


@dataclass(frozen=True, eq=False)
class Number:
    """The digits that were read, in reading order. With no ink there are none."""

    digits: tuple[Digit, ...] = ()
    # For display: the strokes, or a small copy of the part of the picture that `frame` bounds.
    drawing: Strokes | np.ndarray = field(default_factory=list, repr=False)
    frame: Box = field(default=Box(0, 0, 1, 1), repr=False)
    left_out: bool = False  # a decimal point or a minus sign seems to be there, and is not read

    @property
    def lines(self) -> list[list[Digit]]:
        return [list(line) for _, line in groupby(self.digits, lambda digit: digit.line)]

    @property
    def text(self) -> str:
        """The digits as written, leading zeros included, with a newline between lines."""
        return "\n".join("".join(digit.label for digit in line) for line in self.lines)

    @property
    def confidence(self) -> float:
        """The probability that every digit is right."""
        return math.prod(digit.confidence for digit in self.digits) if self.digits else 0.0

    @property
    def sure(self) -> bool:
        return bool(self.digits) and not self.left_out and all(digit.sure for digit in self.digits)

"""The answers for whole lines: a number or a sum, and a word."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar

import numpy as np

from recognizer.ink.strokes.drawings import Strokes
from recognizer.reading.arithmetic import Calculation, calculate
from recognizer.reading.page import Box
from recognizer.voting.prediction import Prediction

SURE_ABOVE = 0.85

Choices = tuple[tuple[str, float], ...]
"""What a symbol may be, and how likely each is. The first is what was read."""


@dataclass(frozen=True)
class Symbol:
    """A digit, a letter or a sign."""

    choices: Choices
    box: Box  # in the coordinates of the strokes, or in pixels of the upright picture
    prediction: Prediction | None = None  # the models' vote on a digit or a letter alone
    line: int = 0

    @property
    def label(self) -> str:
        return self.choices[0][0]

    @property
    def confidence(self) -> float:
        return self.choices[0][1]

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE_ABOVE

    def to_dict(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "confidence": round(self.confidence, 6),
            "sure": self.sure,
            "line": self.line,
            "box": [round(side, 6) for side in self.box],
        }


@dataclass(frozen=True, eq=False, repr=False)
class Reading:
    """The symbols that were read, in reading order. With no ink there are none."""

    sure_above: ClassVar[float] = SURE_ABOVE

    symbols: tuple[Symbol, ...] = ()
    confidence: float = 0.0  # the probability that the whole text is right
    left_out: bool = False  # there is ink that was not read
    # For display: the strokes, or a small copy of the part of the picture that `frame` bounds.
    drawing: Strokes | np.ndarray = field(default_factory=list)
    frame: Box = field(default=Box(0, 0, 1, 1))

    @property
    def lines(self) -> list[list[Symbol]]:
        lines: dict[int, list[Symbol]] = {}
        for symbol in self.symbols:
            lines.setdefault(symbol.line, []).append(symbol)
        return list(lines.values())

    @property
    def text(self) -> str:
        """As written, leading zeros included, with a newline between lines."""
        return "\n".join(map(self._spelled, self.lines))

    def _spelled(self, line: list[Symbol]) -> str:
        return "".join(symbol.label for symbol in line)

    @property
    def sure(self) -> bool:
        return self.confidence >= self.sure_above and not self.left_out

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "confidence": round(self.confidence, 6),
            "sure": self.sure,
            "left_out": self.left_out,
            "symbols": [symbol.to_dict() for symbol in self.symbols],
        }

    def __repr__(self) -> str:
        name = type(self).__name__
        return f"{name}(text={self.text!r}, confidence={self.confidence:.3f}, sure={self.sure})"


class Number(Reading):
    """Numbers, sums or equations, one to a line."""

    @property
    def digits(self) -> tuple[Symbol, ...]:
        return tuple(symbol for symbol in self.symbols if symbol.prediction)

    @cached_property
    def calculations(self) -> list[Calculation]:
        """What each line comes to."""
        return [calculate(self._spelled(line)) for line in self.lines]

    @property
    def value(self) -> Fraction | None:
        """The exact value of one number or sum."""
        return self.calculations[0].value if len(self.calculations) == 1 else None

    @property
    def holds(self) -> bool | None:
        """Whether one equation is true."""
        return self.calculations[0].holds if len(self.calculations) == 1 else None

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "value": None if self.value is None else str(self.value),
            "holds": self.holds,
            "digits": [digit.to_dict() for digit in self.digits],
        }


class Word(Reading):
    """Letters, as capitals. A gap far wider than the line's others is a space."""

    sure_above = 0.95  # more letters than digits have a twin

    def _spelled(self, line: list[Symbol]) -> str:
        gaps = [after.box.left - before.box.right for before, after in pairwise(line)]
        height = max(symbol.box.height for symbol in line)
        space = 2 * max(float(np.median(gaps or [0])), 0) + 0.5 * height
        return "".join(
            " " * (gap > space) + s.label for gap, s in zip([0, *gaps], line, strict=True)
        )

"""Tell a digit, a letter, a number, a word and a doodle apart, and read it as what it is."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from recognizer.ink.framing import Crop, Framing
from recognizer.ink.sources import Source
from recognizer.reading.alphabets import SCRIPT_OF
from recognizer.reading.layout import Layout
from recognizer.reading.page import PicturedPage
from recognizer.reading.reader import Reader
from recognizer.reading.readings import Reading
from recognizer.voting.folder import load_folder
from recognizer.voting.prediction import Prediction

TASK_OF = {"digit": "digits", "letter": "letters", "doodle": "doodles"}
"""The built-in task that names one drawing of each kind. The other kinds are read as lines."""

# Against how common the kinds were in training. A ring is 0 before it is O or a circle.
_PRIORS = {"digit": 4.0, "letter": 1.0, "number": 1.0, "word": 1.0, "doodle": 1.0}
_SINGLE = {"number": "digit", "word": "letter"}
_LIKELY = 0.01
_CROWD = 30  # patches of ink; a picture with more may be a page of writing
_SURE_KIND = 0.85


@dataclass(frozen=True, eq=False, repr=False)
class Identification:
    """With no ink, `kind`, `label` and `result` are None."""

    kind: str | None
    _ink: "UnknownInk"

    @property
    def result(self) -> Prediction | Reading | None:
        """The whole vote on a digit, a letter or a doodle, or the reading of a number or a word."""
        return self._ink.read_as(self.kind) if self.kind else None

    @property
    def label(self) -> str | None:
        result = self.result
        if result is None:
            return None
        return result.text if isinstance(result, Reading) else result.label

    @property
    def kind_confidence(self) -> float:
        return self._ink.kinds.get(self.kind or "", 0.0)

    @property
    def kind_is_sure(self) -> bool:
        return self.kind_confidence >= _SURE_KIND

    @property
    def confidence(self) -> float:
        """The probability that both the kind and the label are right."""
        return self.kind_confidence * self.result.confidence if self.result else 0.0

    @property
    def sure(self) -> bool:
        return self.kind_is_sure and bool(self.result and self.result.sure)

    @property
    def others(self) -> list["Identification"]:
        """The best reading of each other likely kind, likeliest first."""
        kinds = (kind for kind, chance in self._ink.kinds.items() if chance >= _LIKELY)
        others = (Identification(kind, self._ink) for kind in kinds if kind != self.kind)
        return [other for other in others if other.label]

    def to_dict(self) -> dict[str, Any]:
        return self._summary() | {"others": [other._summary() for other in self.others]}

    def _summary(self) -> dict[str, Any]:
        confidence = round(self.confidence, 6)
        return {"kind": self.kind, "label": self.label, "confidence": confidence, "sure": self.sure}

    def __repr__(self) -> str:
        return "Identification({})".format(
            ", ".join(f"{k}={v!r}" for k, v in self._summary().items())
        )


class UnknownInk:
    """One source, which is read as each kind when that is first asked for."""

    def __init__(self, source: Source):
        self.reader = Reader(source)
        self._results: dict[str, Prediction | Reading] = {}
        self._crops: dict[Framing, Crop | None] = {}

    @cached_property
    def kinds(self) -> dict[str, float]:
        """The probability of each kind, likeliest first. What they lack of 1 is none of them."""
        if (page := self.reader.page) is None:
            return {}
        kinds = dict(self.reader.whole.kinds)
        is_crowded = isinstance(page, PicturedPage) and page.mark_count > _CROWD
        may_be_lines = kinds["other"] > _LIKELY or is_crowded
        if may_be_lines and self.reader.layout.lines[0] is not self.reader.whole:
            _count_as_writing(kinds, self.reader.layout)
        likeliest = max(_PRIORS, key=lambda kind: kinds[kind] * _PRIORS[kind])
        if (single := _SINGLE.get(likeliest)) and self._is_one_character(likeliest):
            kinds[single], kinds[likeliest] = kinds[single] + kinds[likeliest], 0
        weighted = {kind: chance * _PRIORS.get(kind, 1) for kind, chance in kinds.items()}
        total = sum(weighted.values())
        return {
            kind: weighted[kind] / total for kind in sorted(_PRIORS, key=lambda k: -weighted[k])
        }

    def _is_one_character(self, line_kind: str) -> bool:
        """A character with a stray tap or an underline looks like a line at first."""
        reading = self.read_as(line_kind)
        assert isinstance(reading, Reading)
        symbols = reading.symbols
        return len(symbols) == 1 and symbols[0].prediction is not None and not reading.left_out

    def identified(self, kind: str | None = None) -> Identification:
        """Return the ink as the given kind, or as the likeliest."""
        return Identification((kind or next(iter(self.kinds))) if self.kinds else None, self)

    def crop(self, framing: Framing) -> Crop | None:
        if framing not in self._crops:
            self._crops[framing] = framing.crop_drawing(self.reader.drawing)
        return self._crops[framing]

    def read_as(self, kind: str) -> Prediction | Reading:
        if kind not in self._results:
            if task := TASK_OF.get(kind):
                models = load_folder(task)
                [self._results[kind]] = models.predict_crops([self.crop(models.framing)])
            else:
                reader = self.reader
                self._results[kind] = reader.number() if kind == "number" else reader.word()
        return self._results[kind]


def _count_as_writing(kinds: dict[str, float], layout: Layout) -> None:
    """Several lines or a turned photo look like nothing, and a full page like a doodle."""
    shares = {kind: np.mean([line.kinds[kind] for line in layout.lines]) for kind in SCRIPT_OF}
    is_page = (shares["number"] + shares["word"]) ** 2 if len(layout.lines) > 1 else 0
    for mistaken, chance in (("other", 1), ("doodle", is_page)):
        found = float(kinds[mistaken] * chance * layout.legibility)
        kinds[mistaken] -= found
        for kind, share in shares.items():
            kinds[SCRIPT_OF[kind] if len(layout.lines) > 1 else kind] += found * float(share)


def identify(source: Source) -> Identification:
    """Say what anything that `predict` takes is.

    >>> identify([[[0, 60, 20], [0, 0, 100]]]).kind
    'digit'
    """
    ink = UnknownInk(source)
    identification = ink.identified()
    if identification.kind:  # so that bad input is refused here, not at a later look
        ink.read_as(identification.kind)
    return identification

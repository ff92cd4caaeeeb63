"""The answer for one drawing."""

from base64 import b64encode
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import cv2
import numpy as np

from recognizer.ink.framing import Crop, Lines
from recognizer.ink.strokes.svg import svg
from recognizer.markup import render


@dataclass(frozen=True, eq=False, repr=False)
class Prediction:
    """What the models made of one drawing. With no ink, `label` is None and the rest is empty."""

    labels: tuple[str, ...]
    probabilities: np.ndarray  # in the order of `labels`
    sure: bool = False
    foreign: float = 0.0  # the probability that the drawing is none of the labels
    opinions: dict[str, np.ndarray] = field(default_factory=dict)  # each model's probabilities
    weights: dict[str, float] = field(default_factory=dict)  # of the models that voted
    titles: dict[str, str] = field(default_factory=dict)  # of the models, for people
    drawing: Crop | None = None  # the ink that was read; in a batch, only as the models saw it

    @property
    def label(self) -> str | None:
        return self.labels[self.probabilities.argmax()] if self.weights else None

    @property
    def confidence(self) -> float:
        return float(self.probabilities.max())

    def top(self, count: int = 3) -> list[tuple[str, float]]:
        """Return the likeliest labels with their probabilities, best first."""
        best = np.argsort(-self.probabilities, kind="stable")[: count if self.weights else 0]
        return [(self.labels[index], float(self.probabilities[index])) for index in best]

    @property
    def votes(self) -> dict[str, str]:
        """Each voting model's own answer."""
        return {name: self.labels[self.opinions[name].argmax()] for name in self.weights}

    @property
    def majority(self) -> str | None:
        """The label with the most votes, unweighted. The likelier label wins a tie."""
        tally = Counter(self.votes.values())
        return max(
            tally,
            key=lambda label: (tally[label], self.probabilities[self.labels.index(label)]),
            default=None,
        )

    def to_dict(self) -> dict[str, Any]:
        """Return plain data, ready for JSON: what `recognizer predict --json` prints."""
        return {
            "label": self.label,
            "confidence": round(self.confidence, 6),
            "sure": self.sure,
            "top": [[label, round(probability, 6)] for label, probability in self.top(3)],
            "votes": self.votes,
        }

    def _repr_html_(self) -> str:
        """How a notebook shows it: the drawing, the answer and the votes."""
        drawing = self.drawing
        lines = svg(drawing.strokes, "The drawing") if isinstance(drawing, Lines) else None
        png = _png(drawing) if isinstance(drawing, np.ndarray) else None
        return str(render("voting/prediction.html", answer=self, svg=lines, png=png))

    def __repr__(self) -> str:
        return (
            f"Prediction(label={self.label!r}, confidence={self.confidence:.3f}, sure={self.sure})"
        )


def _png(ink: np.ndarray) -> str:
    on_white = 1 - np.atleast_3d(ink)[..., 0].clip(0, 1)
    _, encoded = cv2.imencode(".png", np.rint(255 * on_white).astype(np.uint8))
    return b64encode(encoded.tobytes()).decode()

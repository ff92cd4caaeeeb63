"""Made-up pages of writing, as maps of how much of each pixel the pen covered."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from recognizer.datasets import digit_sets, made_up, quickdraw
from recognizer.ink.downsampling import pen_width, resized
from recognizer.ink.pictures import plain
from recognizer.ink.pictures.pieces import cropped
from recognizer.ink.sources import read_source
from recognizer.ink.strokes.drawings import Strokes
from recognizer.ink.strokes.forms import as_strokes
from recognizer.ink.strokes.geometry import render

Shape = tuple[int, int]
_PER_SET = 4_000
_DOODLES_PER_CATEGORY = 20
_PUNCTUATED = 0.12
_FINENESS = 3  # strokes are drawn this much larger, to get soft edges


def between(random: np.random.Generator, low: float, high: float) -> float:
    """A random size, as likely to be near the low end as near the high one, by ratio."""
    return low * (high / low) ** random.random()


@dataclass(frozen=True)
class Hand:
    """Things to write: kinds of digit, each a list of strokes or of ink maps, and doodles."""

    digit_kinds: list[list[Strokes | np.ndarray]]
    doodles: list[Strokes]

    @classmethod
    def from_data(cls, data: Path) -> "Hand":
        """Use the training splits of whichever data sets are present."""
        random = np.random.default_rng(0)
        kinds: list[list[Strokes | np.ndarray]] = [
            [as_strokes(made_up.digit(number % 10, random)) for number in range(_PER_SET)]
        ]
        for sources, _ in digit_sets.originals(data, "train").values():
            chosen = (read_source(sources[i]) for i in random.permutation(len(sources))[:_PER_SET])
            kinds.append([_scanned(it) if isinstance(it, np.ndarray) else it for it in chosen])
        doodles = [as_strokes(made_up.scribble(random)) for _ in range(200)]
        for file in sorted(data.glob("quickdraw/*.bin")):
            drawings = quickdraw.read_split(file, "train")
            doodles += [drawings[i] for i in range(min(len(drawings), _DOODLES_PER_CATEGORY))]
        return cls(kinds, doodles)

    def page(self, shape: Shape, random: np.random.Generator) -> np.ndarray:
        """Return a doodle, one digit or lines of digits. They may run off the page."""
        page = np.zeros(shape, np.float32)
        if random.random() < 0.2:
            size = between(random, 40, 220)
            doodle = self.doodles[random.integers(len(self.doodles))]
            ink = _inked(doodle, size, max(size * between(random, 0.006, 0.04), 0.7))
            _stamp(page, ink, random.uniform(0.3, 0.7, 2) * shape)
            return page

        kind = self.digit_kinds[random.integers(len(self.digit_kinds))]
        alone = random.random() < 0.5
        size = between(random, 20, 1.1 * min(shape)) if alone else between(random, 13, 75)
        pen = float(np.clip(size * between(random, 0.02, 0.16), 0.8, 16))
        start = random.uniform(0.25, 0.75, 2) * shape - (0, 0 if alone else size)
        for line in range(1 if alone else random.integers(1, 3)):
            middle = start + np.array([1.6 * size * line, 0])
            for _ in range(1 if alone else random.integers(2, 6)):
                ink = _inked(kind[random.integers(len(kind))], size, pen)
                _stamp(page, ink, middle + np.array([0, 0 if alone else ink.shape[1] / 2]))
                middle += random.normal(0, 0.08 * size), ink.shape[1] + random.random() * size / 3
                if not alone and random.random() < _PUNCTUATED:
                    sign, drop = _point_or_dash(size, pen_width(ink), random)
                    _stamp(page, sign, middle + np.array([drop, sign.shape[1] / 2]))
                    middle[1] += sign.shape[1] + size / 8
        return page


def _point_or_dash(
    size: float, pen: float, random: np.random.Generator
) -> tuple[np.ndarray, float]:
    """Return the mark, and how far below the middle of the line it goes."""
    if random.random() < 0.3:
        dash = np.array([[0, 0], [1, random.normal(0, 0.1)]])
        return _inked([dash], size / 2 + pen + 2, pen), 0
    point = np.array([[0, 0], [random.normal(0, 0.4), 1]])
    return _inked([point], random.uniform(1.6, 2.6) * pen + 2, 1.3 * pen), 0.45 * size


def _scanned(picture: np.ndarray) -> np.ndarray:
    return cropped(plain.ink_of(plain.contrast_of(picture)))[0]


def _inked(written: Strokes | np.ndarray, size: float, pen: float) -> np.ndarray:
    if not isinstance(written, np.ndarray):
        large = render(written, int(size * _FINENESS), round(pen * _FINENESS))
        return resized(large, int(size))
    ink = resized(np.pad(written, 1), int(size))
    # Enlarging blurs the edges; a stroke that was shrunk below a pixel is still a stroke.
    sharpness = max(size / max(written.shape), 1) ** 0.7
    return (((ink - 0.4) * sharpness + 0.4) / min(pen_width(ink) / 1.5, 1)).clip(0, 1)


def _stamp(page: np.ndarray, ink: np.ndarray, middle: np.ndarray) -> None:
    top, left = middle - np.array(ink.shape) / 2
    shift = np.array([[1, 0, round(left)], [0, 1, round(top)]], float)
    np.maximum(page, cv2.warpAffine(ink, shift, page.shape[::-1]), out=page)

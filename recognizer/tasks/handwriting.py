"""What the character tasks share: more hands for their samples, and ink that is no character."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator

from recognizer.datasets import characters, habits, made_up, quickdraw
from recognizer.datasets.corpus import character_maps
from recognizer.ink.framing import CharacterFraming
from recognizer.ink.pictures import plain
from recognizer.ink.pictures.pieces import Pieces, cropped
from recognizer.ink.sources import Source
from recognizer.ink.strokes.forms import as_lists, as_strokes

Labelled = list[tuple[Any, str]]
"""Samples in a form that `predict` takes, each with the character that it shows."""

_MOST_OF_FEW_HANDS = 300  # of one character, from a set that a few people wrote again and again
_FEW_HANDS = "bhmsds"
_SPECK = 0.04  # of the ink of a scan's largest piece

# Doodles of these are often a fair character, so they teach nothing about refusing.
_LIKE_CHARACTERS = frozenset(
    [
        "arm",
        "asparagus",
        "axe",
        "banana",
        "baseball bat",
        "blueberry",
        "boomerang",
        "bracelet",
        "bread",
        "circle",
        "cookie",
        "crayon",
        "diamond",
        "donut",
        "ear",
        "elbow",
        "finger",
        "garden hose",
        "golf club",
        "hexagon",
        "hockey stick",
        "hourglass",
        "hurricane",
        "knee",
        "knife",
        "leg",
        "lightning",
        "line",
        "lollipop",
        "marker",
        "moon",
        "mountain",
        "nail",
        "necklace",
        "nose",
        "octagon",
        "paper clip",
        "peanut",
        "pear",
        "pencil",
        "pillow",
        "pond",
        "pool",
        "potato",
        "river",
        "snake",
        "snorkel",
        "snowman",
        "sock",
        "spoon",
        "square",
        "squiggle",
        "stairs",
        "steak",
        "string bean",
        "swan",
        "toe",
        "tornado",
        "triangle",
        "zigzag",
    ]
)


class _CleanScans(CharacterFraming):
    """Finds a scan's ink by contrast alone, so that a new ink finder outdates no models."""

    def __init__(self, served: CharacterFraming):
        self.keeps_taps = served.keeps_taps

    def crop_picture(self, picture: np.ndarray) -> np.ndarray | None:
        contrast = plain.contrast_of(picture)
        if not contrast.any():
            return None
        pieces = Pieces(plain.ink_of(contrast))
        dark = pieces.total(pieces.ink > 0.5)
        return cropped(pieces.only(dark > _SPECK * dark.max()))[0]


def framed(sources: Iterable[Source], framing: CharacterFraming, split: str) -> np.ndarray:
    """Return the maps of a split. Those that are scored are framed just as `predict` does it."""
    return character_maps(sources, _CleanScans(framing) if split == "train" else framing)


def written_and_scanned(data: Path, split: str, wanted: str) -> tuple[Labelled, Labelled]:
    """Return the strokes and the images of the small character sets that are present."""
    written: Labelled = []
    scanned: Labelled = []
    for name, columns in characters.read_split(data / "characters", split, set(wanted)).items():
        pairs = list(zip(*columns, strict=True))
        if name == _FEW_HANDS:
            most = _MOST_OF_FEW_HANDS * len(set(columns[1]))
            pairs = pairs[:: max(len(pairs) // most, 1)]
        (scanned if isinstance(pairs[0][0], np.ndarray) else written).extend(pairs)
    return written, scanned


def invented(symbols: str, count: int, random: Generator) -> Labelled:
    return [(made_up.character(symbol, random), symbol) for symbol in islice(cycle(symbols), count)]


def in_other_hands(written: Labelled, count: int, random: Generator) -> Labelled:
    """Write drawn characters again in a hurry, and small letters at times as in joined writing."""
    varied: Labelled = []
    for row in islice(cycle(random.permutation(len(written))), count):
        drawing, symbol = written[row]
        joined_up = symbol.islower() and random.random() < 0.3
        strokes = habits.written_again(as_strokes(drawing), random, joined_up)
        varied.append((as_lists(strokes), symbol))
    return varied


def doodles_unlike_characters(data: Path, held_out: bool, per_category: int) -> Iterator[Source]:
    """Yield doodles from the quarter of the categories that training never sees, or the rest."""
    files = sorted(data.glob("quickdraw/*.bin"))
    for number, file in enumerate(file for file in files if file.stem not in _LIKE_CHARACTERS):
        if (number % 4 == 0) == held_out:
            drawings, _ = quickdraw.parse(file.read_bytes(), per_category)
            yield from (as_lists(drawings[index]) for index in range(len(drawings)))


def no_characters(data: Path, scans: Sequence[np.ndarray], count: int) -> Iterator[Source]:
    """Yield about three times ``count`` doodles, scribbles and pairs of scans of one size."""
    random = np.random.default_rng(1)
    yield from doodles_unlike_characters(data, held_out=False, per_category=max(count // 80, 1))
    yield from (made_up.scribble(random) for _ in range(count))
    yield from (_side_by_side(scans, random) for _ in range(count if len(scans) else 0))
    yield from (_dot_or_dash(random) for _ in range(count // 10))


def _side_by_side(scans: Sequence[np.ndarray], random: Generator) -> np.ndarray:
    """Two characters, touching or well apart, are not one."""
    pair = (scans[row] for row in random.integers(len(scans), size=2))
    left, right = (image[:, image.max(axis=0) > 0] for image in pair)
    gap = random.integers(-2, 1) if random.random() < 0.6 else random.integers(1, 30)
    left_room, right_room = left.shape[1] + gap, right.shape[1] + gap
    return np.maximum(
        np.pad(left, [(2, 2), (4, right_room + 4)]), np.pad(right, [(2, 2), (left_room + 4, 4)])
    )


def _dot_or_dash(random: Generator) -> Source:
    return [[[0], [0]]] if random.random() < 0.3 else [[[0, 5, 10], random.normal(0, 0.7, 3)]]

"""The digits corpus: MNIST, the two optional handwriting sets, and made-up digits."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from recognizer.datasets import idx, made_up, pendigits, quickdraw, swiss
from recognizer.datasets.corpus import Corpus, Split
from recognizer.errors import DataError
from recognizer.ink.framing import CHARACTER
from recognizer.ink.sources import Source
from recognizer.ink.strokes.forms import as_lists
from recognizer.ink.strokes.pen import with_pen_channels

_SETS = {
    "MNIST": ("mnist", idx),
    "pendigits": ("pendigits", pendigits),
    "Swiss": ("swiss-digits", swiss),
}
_MADE_UP_SHARE = 0.2  # of MNIST's size

# Doodles of these are often a fair 0, 1, 2, 5, 6, 7, 8 or 9, so they teach nothing about refusing.
_LIKE_DIGITS = frozenset(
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


def corpus(data: Path) -> Corpus:
    present = [name for name, (folder, reader) in _SETS.items() if reader.is_present(data / folder)]
    if "MNIST" not in present:
        raise DataError(f"MNIST is not in {data}. Run: recognizer fetch digits")
    notes = [f"Using {', '.join(present)}."] + [
        f"{name} is not in {data / folder}; with it the models read real handwriting better."
        for name, (folder, _) in _SETS.items()
        if name not in present
    ]
    labels = tuple("0123456789")
    return Corpus(labels, CHARACTER, partial(_split, data), partial(_foreign, data), tuple(notes))


def originals(data: Path, split: str) -> dict[str, tuple[Sequence[Any], np.ndarray]]:
    """Return the digits of each set that is present, as a user would pass them to `predict`."""
    return {
        name: reader.read_split(data / folder, split)
        for name, (folder, reader) in _SETS.items()
        if reader.is_present(data / folder)
    }


def doodles_unlike_digits(data: Path, held_out: bool, per_category: int) -> Iterator[Source]:
    """Yield doodles from the quarter of the categories that training never sees, or the rest."""
    files = [file for file in sorted(data.glob("quickdraw/*.bin")) if file.stem not in _LIKE_DIGITS]
    for number, file in enumerate(files):
        if (number % 4 == 0) == held_out:
            drawings, _ = quickdraw.parse(file.read_bytes(), per_category)
            yield from (as_lists(drawings[index]) for index in range(len(drawings)))


def _split(data: Path, name: str) -> Split:
    parts = originals(data, name)
    if name == "train":
        random = np.random.default_rng(0)
        values = np.arange(round(_MADE_UP_SHARE * len(parts["MNIST"][1]))) % 10
        parts["made up"] = [made_up.digit(value, random) for value in values.tolist()], values
    return Split.of_images(
        {source: (_framed(drawn), classes) for source, (drawn, classes) in parts.items()}
    )


def _foreign(data: Path) -> np.ndarray:
    random = np.random.default_rng(1)
    digits, _ = idx.read_split(data / "mnist", "train")
    count = len(digits) // 25
    kinds = [
        doodles_unlike_digits(data, held_out=False, per_category=max(count // 80, 1)),
        (made_up.scribble(random) for _ in range(count)),
        (_side_by_side(digits, random) for _ in range(count)),
        (_dot_or_dash(random) for _ in range(count // 10)),
    ]
    return _framed(source for kind in kinds for source in kind)


def _side_by_side(digits: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Two digits that touch are no digit; reading whole numbers relies on that being noticed."""
    left, right = (image[:, image.max(axis=0) > 0] for image in random.choice(digits, 2))
    overlap = random.integers(0, 3)
    left_room, right_room = left.shape[1] - overlap, right.shape[1] - overlap
    return np.maximum(
        np.pad(left, [(2, 2), (4, right_room + 4)]), np.pad(right, [(2, 2), (left_room + 4, 4)])
    )


def _dot_or_dash(random: np.random.Generator) -> Source:
    return [[[0], [0]]] if random.random() < 0.3 else [[[0, 5, 10], random.normal(0, 0.7, 3)]]


def _framed(sources: Iterable[Source]) -> np.ndarray:
    crops: Iterable[Any] = map(CHARACTER.crop, sources)
    maps = (with_pen_channels(CHARACTER.maps([crop])) for crop in crops)
    return np.concatenate([np.rint(each * 255).astype(np.uint8) for each in maps])

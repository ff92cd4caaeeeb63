"""Digits: MNIST, the two optional handwriting sets, and made-up digits."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np

from recognizer.datasets import idx, made_up, quickdraw
from recognizer.datasets.corpus import Corpus, Split, character_maps
from recognizer.datasets.digit_sets import SETS, originals
from recognizer.datasets.download import Files
from recognizer.errors import DataError
from recognizer.ink.framing import CHARACTER
from recognizer.ink.sources import Source
from recognizer.ink.strokes.forms import as_lists
from recognizer.tasks.rosters import CLASSICAL_ROSTER
from recognizer.tasks.task import Ability, Task
from recognizer.training.networks.recipe import NetworkRecipe
from recognizer.voters.cnn import Cnn
from recognizer.voters.mobilenet import MobileNet

LABELS = tuple("0123456789")
_ABOUT = {
    "MNIST": "scanned American forms",
    "pendigits": "written on a tablet",
    "Swiss": "scans, with hooked 1s and crossed 7s",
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
    present = [name for name, (folder, reader) in SETS.items() if reader.is_present(data / folder)]
    if "MNIST" not in present:
        raise DataError(f"MNIST is not in {data}. Run: recognizer fetch digits")
    sources = ", ".join(f"{name} ({_ABOUT[name]})" for name in present)
    notes = [f"The digits come from {sources}."] + [
        f"{name} is not in {data / folder}; with it the models read real handwriting better."
        for name, (folder, _) in SETS.items()
        if name not in present
    ]
    foreign = cache(partial(_foreign, data))
    return Corpus(LABELS, CHARACTER, partial(_split, data), foreign, tuple(notes))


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
        {source: (character_maps(drawn), classes) for source, (drawn, classes) in parts.items()}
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
    return character_maps(source for kind in kinds for source in kind)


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


TASK = Task(
    "digits",
    LABELS,
    CHARACTER,
    corpus,
    Files(
        "MNIST",
        folder="mnist",
        megabytes=12,
        mirrors=(
            "https://ossci-datasets.s3.amazonaws.com/mnist/",
            "https://storage.googleapis.com/cvdf-datasets/mnist/",
        ),
        hashes=idx.by_file_name(
            "sha256:440fcabf73cc546fa21475e81ea370265605f56be210a4024d2ca8f203523609",
            "sha256:3552534a0a558bbed6aed32b30c495cca23d567ec52cac8be1a0730e8010255c",
            "sha256:8d422c7b0a1c1c79245a5bcf07fe86e33eeafee792b84584aec276f5a2dbc4e6",
            "sha256:f7ae60f92e00ec6debd23a6088c31dbd2371eca3ffa0defaefb259924204aec6",
        ),
        is_sound=idx.is_readable,
    ),
    roster=(
        *CLASSICAL_ROSTER,
        # One network reads the digit as written and one deskewed, so their mistakes differ.
        Cnn("pen_maps", NetworkRecipe("pen_cnn", epochs=14, batch_size=256)),
        MobileNet("image_maps", NetworkRecipe("digit_mobilenet", 16, 384, distortion=0.7)),
    ),
    abilities=Ability.READS_NUMBERS,
)

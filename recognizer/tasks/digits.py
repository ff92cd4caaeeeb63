"""Digits: MNIST, the optional handwriting sets, and made-up digits."""

import string
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from recognizer.datasets import characters, idx
from recognizer.datasets.corpus import Corpus, Split
from recognizer.datasets.digit_sets import SETS, originals
from recognizer.datasets.download import Files
from recognizer.errors import DataError
from recognizer.ink.framing import CHARACTER
from recognizer.tasks import handwriting
from recognizer.tasks.rosters import CLASSICAL_ROSTER
from recognizer.tasks.task import Ability, Task
from recognizer.training.networks.recipe import NetworkRecipe
from recognizer.voters.cnn import Cnn
from recognizer.voters.mobilenet import MobileNet
from recognizer.voters.vgg import Vgg

LABELS = tuple("0123456789")
_ABOUT = {
    "MNIST": "scanned American forms",
    "pendigits": "written on a tablet",
    "Swiss": "scans, with hooked 1s and crossed 7s",
}
_MADE_UP_SHARE = 0.2  # of MNIST's size
_UNLIKE_DIGITS = "AEFKMNPRWXkmwx"

Digits = tuple[Sequence[Any], np.ndarray]


def corpus(data: Path) -> Corpus:
    present = [name for name, (folder, reader) in SETS.items() if reader.is_present(data / folder)]
    if "MNIST" not in present:
        raise DataError(f"MNIST is not in {data}. Run: recognizer fetch digits")
    sources = ", ".join(f"{name} ({_ABOUT[name]})" for name in present)
    more = characters.is_present(data / "characters")
    note = f"The digits come from {sources}{', and from several small sets' * more}."
    advice = tuple(
        f"{name} is not in {data / folder}; with it the models read real handwriting better."
        for name, (folder, _) in SETS.items()
        if name not in present
    )
    foreign = cache(partial(_foreign, data))
    return Corpus(LABELS, CHARACTER, partial(_split, data), foreign, (note,), advice=advice)


def _split(data: Path, name: str) -> Split:
    parts = originals(data, name)
    if name == "train":
        parts |= _more_to_learn(data, parts)
    return Split.of_images(
        {
            source: (handwriting.framed(drawn, CHARACTER, name), classes)
            for source, (drawn, classes) in parts.items()
        }
    )


def _more_to_learn(data: Path, parts: dict[str, Digits]) -> dict[str, Digits]:
    random, count = np.random.default_rng(0), round(_MADE_UP_SHARE * len(parts["MNIST"][1]))
    written, scanned = handwriting.written_and_scanned(data, "train", string.digits)
    invented = handwriting.invented(string.digits, count, random)
    drawings, values = parts.get("pendigits", ([], []))
    by_pen = [*zip(drawings, map(str, values), strict=True), *written * 3, *invented[: count // 2]]
    more = {
        "small sets": written + scanned,
        "made up": invented[count // 2 :]
        + handwriting.in_other_hands(by_pen, count * 3 // 2, random),
    }
    return {
        source: ([sample for sample, _ in pairs], np.array([int(digit) for _, digit in pairs]))
        for source, pairs in more.items()
        if pairs
    }


def _foreign(data: Path) -> np.ndarray:
    digits, _ = idx.read_split(data / "mnist", "train")
    count = len(digits) // 25
    written, _ = handwriting.written_and_scanned(data, "train", _UNLIKE_DIGITS)
    letters = written + handwriting.invented(_UNLIKE_DIGITS, count // 3, np.random.default_rng(2))
    others = handwriting.no_characters(data, list(digits), count)
    return handwriting.framed([*others, *(sample for sample, _ in letters)], CHARACTER, "train")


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
        # Two networks read the digit as written and one deskewed, so their mistakes differ.
        Cnn("pen_maps", NetworkRecipe("pen_cnn", epochs=11, batch_size=256)),
        MobileNet("image_maps", NetworkRecipe("digit_mobilenet", 7, 384, distortion=0.7)),
        Vgg("pen_maps", NetworkRecipe("pen_vgg", epochs=13, batch_size=384, distortion=0.8)),
    ),
    abilities=Ability.READS_NUMBERS,
)

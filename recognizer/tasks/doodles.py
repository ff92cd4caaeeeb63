"""Doodles: whichever Quick, Draw! categories are at hand."""

import string
from functools import partial
from pathlib import Path

import numpy as np

from recognizer.datasets import quickdraw
from recognizer.datasets.corpus import Corpus, Split
from recognizer.datasets.download import QuickDraw
from recognizer.datasets.habits import unit
from recognizer.errors import DataError
from recognizer.ink.framing import DOODLE
from recognizer.ink.strokes.drawings import Drawings
from recognizer.ink.strokes.forms import as_strokes
from recognizer.ink.strokes.geometry import simplified
from recognizer.tasks import handwriting
from recognizer.tasks.task import Ability, Task
from recognizer.training.networks.recipe import NetworkRecipe
from recognizer.voters.cnn import Cnn
from recognizer.voters.forest import Forest
from recognizer.voters.knn import Neighbours
from recognizer.voters.logistic import Logistic
from recognizer.voters.mlp import Perceptron
from recognizer.voters.mobilenet import MobileNet
from recognizer.voters.transformer import Transformer

_ONLY_RECOGNIZED = (
    "Only drawings that Google's game recognized are used, so scores on them run "
    "4 to 5 points above scores on unfiltered drawings."
)
_UNSUITABLE = "Google warns that some of the drawings may be inappropriate."
_UNLIKE_DOODLES = "".join(sorted(set(string.ascii_letters + string.digits) - set("0Oo1Il")))
_WRITING = 7_500


def corpus(data: Path) -> Corpus:
    files = sorted((data / "quickdraw").glob("*.bin"), key=lambda file: file.stem)
    if len(files) < 2:
        raise DataError(f"Quick, Draw! is not in {data}. Run: recognizer fetch doodles")
    source = f"The doodles are {len(files)} categories of Google's Quick, Draw! game."
    notes = (source, _ONLY_RECOGNIZED, _UNSUITABLE)
    labels = tuple(file.stem for file in files)
    return Corpus(labels, DOODLE, partial(_split, files), partial(_writing, data), notes)


def _split(files: list[Path], name: str) -> Split:
    """Read file by file, so that a small split needs little memory."""
    parts = [quickdraw.read_split(file, name) for file in files]
    classes = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    return Split(Drawings.join(parts), classes, {"Quick, Draw!": slice(0, len(classes))})


def _writing(data: Path) -> Drawings:
    """Return characters, alone and in rows, which are no doodles."""
    random = np.random.default_rng(0)
    written, _ = handwriting.written_and_scanned(data, "train", _UNLIKE_DOODLES)
    samples = written + handwriting.invented(_UNLIKE_DOODLES, _WRITING // 2, random)
    singles = [
        as_strokes(each) for each, _ in handwriting.in_other_hands(samples, _WRITING, random)
    ]
    rows = [
        [
            np.add(stroke, (place * pitch, 0))
            for place, index in enumerate(random.integers(len(singles), size=random.integers(2, 6)))
            for stroke in unit(singles[index])
        ]
        for pitch in random.uniform(0.7, 1.4, _WRITING // 3)
    ]
    return Drawings.pack([simplified(strokes) for strokes in singles + rows])


TASK = Task(
    "doodles",
    quickdraw.CATEGORIES,
    DOODLE,
    corpus,
    QuickDraw(
        "Quick, Draw!",
        folder="quickdraw",
        megabytes=40,
        mirrors=("https://storage.googleapis.com/quickdraw_dataset/full/binary/",),
    ),
    roster=(
        Neighbours(samples=200_000, k=15, prototypes=10_000),
        Logistic(samples=100_000, iterations=40),
        Forest("hog", samples=60_000, trees=30, leaves=1_500),
        Perceptron("hog", samples=300_000, hidden=(512,), epochs=4),
        Cnn("maps", NetworkRecipe("doodle_cnn", epochs=2.4, batch_size=1024)),
        MobileNet("shape_maps", NetworkRecipe("doodle_mobilenet", 0.8, 768)),
        Transformer("segments", NetworkRecipe("transformer", 2.3, 1024, 0.004)),
    ),
    abilities=Ability.PLAYS_GAME | Ability.EMBEDS_SYMBOLS,
)

"""Number a user's classes, and share their samples among the three splits."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from recognizer.datasets.own.samples import Sample
from recognizer.errors import DataError
from recognizer.walking import natural_order

MAX_CLASSES = 1_000
LEAST_PER_CLASS = 3  # one for each split
_HELD_OUT_SHARE = 0.1


def labels_of(samples: Sequence[Sample]) -> tuple[str, ...]:
    """Return the labels as people sort them, 2 before 10, if there is enough to learn each."""
    counts = Counter(sample.label for sample in samples if sample.part == "train")
    if len(counts) > MAX_CLASSES:
        raise DataError(f"The data has {len(counts):,} classes; the limit is {MAX_CLASSES:,}.")
    for sample in samples:
        if counts[sample.label] < LEAST_PER_CLASS:
            raise DataError(
                f"Each class needs at least {LEAST_PER_CLASS} samples to train on, "
                f"but {sample.label!r} ({sample.place}) has {counts[sample.label]}."
            )
    if len(counts) < 2:
        found = f"only {next(iter(counts))!r}" if counts else "no sample"
        raise DataError(f"Training needs at least two classes, but the data has {found}.")
    return tuple(sorted(counts, key=natural_order))


def split_rows(classes: np.ndarray, parts: np.ndarray, seed: int) -> dict[str, np.ndarray]:
    """Keep the splits that the data came with, and take each missing one from every class."""
    parts = parts.astype(object)
    random = np.random.default_rng(seed)
    missing = [name for name in ("test", "validation") if name not in parts]
    order = random.permutation(len(classes))
    training = order[parts[order] == "train"]
    for index in range(classes.max() + 1):
        members = training[classes[training] == index]
        held_out = math.ceil(_HELD_OUT_SHARE * len(members))
        for turn, name in enumerate(missing):
            parts[members[turn * held_out : (turn + 1) * held_out]] = name
    # Shuffled, because whatever scores only some rows takes them at even steps.
    return {name: order[parts[order] == name] for name in ("train", "validation", "test")}

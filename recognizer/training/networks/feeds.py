"""Serve a corpus to a network, balanced and augmented."""

import numpy as np

from recognizer.datasets.corpus import Corpus, Split
from recognizer.features import STROKE_VIEW, Features
from recognizer.features.segments import segments
from recognizer.ink.framing import OBJECT
from recognizer.ink.strokes.drawings import Drawings
from recognizer.training.networks.doodle_augment import augmented_maps, augmented_strokes
from recognizer.training.networks.image_augment import vary_handwriting, vary_object
from recognizer.training.networks.recipe import Feed

_CURVE_SAMPLES = 3_000
_MOST_SOURCE_REPEATS = 2


def feed_of(corpus: Corpus, view: str, distortion: float = 1.0) -> Feed:
    train, validation = corpus["train"], corpus["validation"]
    samples, classes, repeats = train.samples, train.classes, _repeats(train)
    if corpus.foreign is not None and isinstance(samples, np.ndarray):
        foreign = np.asarray(corpus.foreign())
        samples = np.concatenate([samples, foreign])
        classes = np.append(classes, np.full(len(foreign), len(corpus.labels)))
        repeats = np.append(repeats, np.ones(len(foreign), int))
    everything = Split(samples, classes, {})

    def inputs(rows: np.ndarray, random: np.random.Generator) -> np.ndarray:
        if isinstance(samples, Drawings) and view == STROKE_VIEW:
            return segments(augmented_strokes(samples, rows, random))
        if isinstance(samples, Drawings):
            return Features(augmented_maps(samples, rows, random), corpus.framing)[view]
        maps = everything.maps(rows)
        if corpus.flips:
            flipped = random.random(len(maps)) < 0.5
            maps[flipped] = maps[flipped, :, ::-1]
        images = Features(maps, corpus.framing)[view]
        if corpus.framing is OBJECT:
            return vary_object(images, random)
        return vary_handwriting(images, random, distortion)

    epoch = np.repeat(np.arange(len(classes)), repeats)
    rows = validation.spread(_CURVE_SAMPLES)
    checks = validation.features(rows, corpus.framing)[view]
    lengths = samples.lengths if isinstance(samples, Drawings) and view == STROKE_VIEW else None
    return Feed(inputs, classes, epoch, checks, validation.classes[rows], lengths)


def _repeats(train: Split) -> np.ndarray:
    """Show thin classes and small data sets more than once an epoch."""
    counts = np.bincount(train.classes)
    repeats = np.rint(np.sqrt(counts.max() / counts[train.classes])).astype(int)
    sizes = [rows.stop - rows.start for rows in train.sources.values()]
    for rows, size in zip(train.sources.values(), sizes, strict=True):
        repeats[rows] *= int(np.clip(max(sizes) // (4 * size), 1, _MOST_SOURCE_REPEATS))
    return repeats

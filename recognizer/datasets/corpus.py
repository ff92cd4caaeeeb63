"""Labelled samples in the one form that training, evaluation and the dashboards read."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from recognizer.features import Features
from recognizer.ink.downsampling import SIDE
from recognizer.ink.framing import CHARACTER, Framing
from recognizer.ink.sources import Source
from recognizer.ink.strokes.drawings import Drawings
from recognizer.ink.strokes.pen import with_pen_channels
from recognizer.ink.strokes.raster import rasterise

LEARNED = "learned.json"  # where a trained folder keeps its `Corpus.digests`


@dataclass(frozen=True)
class Split:
    """Framed samples: uint8 images or maps, or simplified drawings to rasterise when needed."""

    samples: np.ndarray | Drawings
    classes: np.ndarray
    sources: dict[str, slice]  # the rows that came from each data set

    @classmethod
    def of_images(cls, parts: dict[str, tuple[np.ndarray, np.ndarray]]) -> "Split":
        """Join the images and classes of several data sets, but for blank images."""
        images, classes = zip(*(_inked(*part) for part in parts.values()), strict=True)
        bounds = np.cumsum([0, *map(len, classes)]).tolist()
        sources = dict(zip(parts, map(slice, bounds, bounds[1:]), strict=True))
        return cls(np.concatenate(images), np.concatenate(classes), sources)

    def __len__(self) -> int:
        return len(self.classes)

    def maps(self, rows: np.ndarray) -> np.ndarray:
        if isinstance(self.samples, Drawings):
            return rasterise(self.samples.take(rows))
        images = self.samples[rows].astype(np.float32) / 255
        return images if images.ndim == 4 else images[..., None]

    def features(self, rows: np.ndarray, framing: Framing) -> Features:
        strokes = self.samples.take(rows) if isinstance(self.samples, Drawings) else None
        return Features(self.maps(rows), framing, strokes)

    def spread(self, most: int) -> np.ndarray:
        """Return at most this many rows, evenly spaced."""
        return np.linspace(0, len(self) - 1, min(most, len(self))).astype(np.int64)

    def balanced(self, most: int, seed: int = 0) -> np.ndarray:
        """Return at most this many random rows, as evenly over the classes as their sizes allow."""
        shuffled = np.random.default_rng(seed).permutation(len(self))
        by_class = shuffled[np.argsort(self.classes[shuffled], kind="stable")]
        ordered = self.classes[by_class]
        turn = np.arange(len(self)) - np.searchsorted(ordered, ordered)
        return by_class[np.argsort(turn, kind="stable")[:most]]

    @property
    def fingerprint(self) -> str:
        """Tells one download's rows from another's, however the samples were framed."""
        digest = hashlib.sha256(self.classes.astype("<i8").tobytes())
        if isinstance(self.samples, Drawings):
            digest.update(self.samples.lengths.astype("<i8").tobytes())
        return digest.hexdigest()[:16]

    @cached_property
    def digest(self) -> str:
        """Equal for two splits only if they hold the same samples, framed alike."""
        samples = self.samples
        arrays = vars(samples).values() if isinstance(samples, Drawings) else [samples]
        starts = np.array([rows.start for rows in self.sources.values()], "<i8")
        return digest_of(self.classes.astype("<i8"), starts, *arrays)


@dataclass(frozen=True)
class Corpus:
    """A task's data. Its splits, "train", "validation" and "test", are read when first asked for.

    `foreign` gives images or drawings that are none of the labels, for the networks to refuse.
    """

    labels: tuple[str, ...]
    framing: Framing
    read_split: Callable[[str], Split]
    foreign: Callable[[], np.ndarray | Drawings] | None = None
    notes: tuple[str, ...] = ()  # about the data; a report keeps them, and the pages show them
    flips: bool = False  # whether a mirror image keeps its label
    least_sure: float = 0.5  # no less certain an answer is called sure
    advice: tuple[str, ...] = ()  # for whoever trains on this machine, and no one else
    digests: dict[str, list[str]] = field(default_factory=dict)  # of a user's samples, by split
    _splits: dict[str, Split] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Split:
        if name not in self._splits:
            self._splits[name] = self.read_split(name)
        return self._splits[name]

    def features(self, name: str, rows: np.ndarray) -> Iterator[Features]:
        """Yield the features of some rows of a split, a batch at a time."""
        for start in range(0, len(rows), 128):
            yield self[name].features(rows[start : start + 128], self.framing)

    def view(self, name: str, rows: np.ndarray, view: str) -> np.ndarray:
        return np.concatenate([features[view] for features in self.features(name, rows)])


def _inked(images: np.ndarray, classes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rows = images.any(axis=tuple(range(1, images.ndim)))
    return (images, classes) if rows.all() else (images[rows], classes[rows])


def digest_of(*arrays: np.ndarray) -> str:
    digest = hashlib.sha256()
    for array in arrays:
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()[:16]


def character_maps(sources: Iterable[Source], framing: Framing = CHARACTER) -> np.ndarray:
    """Frame characters as the uint8 maps of a `Split`, with pen channels. No ink gives zeros."""
    maps = []
    for crop in map(framing.crop, sources):
        framed = np.zeros((1, SIDE, SIDE, 1), np.float32) if crop is None else framing.maps([crop])
        maps.append(np.rint(with_pen_channels(framed) * 255).astype(np.uint8))
    return np.concatenate(maps)


def as_images(maps: np.ndarray) -> np.ndarray:
    """Store one-channel maps as the uint8 images of a `Split`."""
    return np.rint(maps[..., 0] * 255).astype(np.uint8)

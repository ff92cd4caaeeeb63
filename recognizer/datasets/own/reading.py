"""From a user's path to a corpus, framed exactly as `predict` will frame their files."""

import hashlib
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from textwrap import shorten
from typing import Any

import cv2
import numpy as np

from recognizer.datasets.corpus import Corpus, Split, as_images
from recognizer.datasets.own.class_folders import is_picture, read_class_folders
from recognizer.datasets.own.files import File, files_in
from recognizer.datasets.own.idx_pairs import is_idx, pair_name, read_idx
from recognizer.datasets.own.samples import Found, Sample
from recognizer.datasets.own.splitting import labels_of, split_rows
from recognizer.datasets.own.stroke_files import is_stroke_file, read_stroke_files
from recognizer.datasets.own.tables import is_table, read_tables
from recognizer.errors import DataError, InputError
from recognizer.ink.downsampling import resized
from recognizer.ink.framing import CHARACTER, DOODLE, OBJECT, Framing
from recognizer.ink.sources import read_source
from recognizer.ink.strokes.drawings import Drawings

MAX_SAMPLES = 1_000_000
_LOOKED_AT = 60  # samples, to choose the framing
_FILLED_ABOVE = 0.3  # thickness over length: about 0.2 for handwriting, 0.5 for garments
_COARSE = 16  # pixels a side, below which every line looks thick
_FRAMED_AS = {CHARACTER: "characters", DOODLE: "line drawings", OBJECT: "filled objects"}


class OwnSplit(Split):
    """Users change their pictures and keep the labels, so the fingerprint covers every sample."""

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(super().fingerprint.encode())
        is_strokes = isinstance(self.samples, Drawings)
        for array in vars(self.samples).values() if is_strokes else [self.samples]:
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()[:16]


def read_corpus(
    path: Path,
    *,
    framing: Framing | None = None,
    label_column: str | None = None,
    seed: int = 0,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Corpus:
    """Read, frame and split the data at ``path``. Its `notes` say what was found and chosen."""
    with files_in(path) as files:
        found = _find(path, files, label_column)
        if len(found.samples) > MAX_SAMPLES:
            raise DataError(f"{path} has more samples than the limit of {MAX_SAMPLES:,}.")
        # A Mac's file names spell é as two characters.
        samples = [
            sample._replace(label=unicodedata.normalize("NFC", sample.label))
            for sample in found.samples
        ]
        labels_of(samples)  # refuse before the slow part
        framing = framing or _fitting_framing(samples)
        framed = []
        for done, sample in enumerate(samples, start=1):
            framed.append(_framed(sample, framing))
            progress(done, len(samples))

    notes = list(found.notes)
    if blank := [one.place for one, ink in zip(samples, framed, strict=True) if ink is None]:
        if len(blank) > len(samples) / 2:
            raise DataError(f"{len(blank):,} of {len(samples):,} samples are blank, as {blank[0]}.")
        notes.append(f"Blank samples, passed over: {len(blank):,}. The first is {blank[0]}.")
    samples = [one for one, ink in zip(samples, framed, strict=True) if ink is not None]
    inked = [ink for ink in framed if ink is not None]

    labels = labels_of(samples)
    numbers = {label: number for number, label in enumerate(labels)}
    classes = np.array([numbers[sample.label] for sample in samples])
    splits = {}
    for name, rows in split_rows(classes, np.array([one.part for one in samples]), seed).items():
        chosen = [inked[row] for row in rows]
        joined = Drawings.join(chosen) if framing is DOODLE else np.stack(chosen)
        splits[name] = OwnSplit(joined, classes[rows], {"Own data": slice(0, len(rows))})
    sizes = ", ".join(f"{name} {len(split):,}" for name, split in splits.items())
    notes += [
        f"{len(labels)} classes: {shorten(', '.join(map(repr, labels)), 150, placeholder=' …')}",
        f"The samples are framed as {_FRAMED_AS[framing]}, and split: {sizes}.",
    ]
    return Corpus(labels, framing, splits.__getitem__, notes=tuple(notes))


def _find(path: Path, files: list[File], label_column: str | None) -> Found:
    """Read the first kind of data that is there: downloads often hold the same in two forms."""
    if path.is_file() and len(files) == 1 and is_idx(files[0]):
        beside = (File.at(file, path.parent) for file in sorted(path.parent.iterdir()))
        files = [file for file in beside if is_idx(file) and pair_name(file) == pair_name(files[0])]
    pictures = read_class_folders(list(filter(is_picture, files)))
    if len({sample.label for sample in pictures.samples}) > 1:
        return pictures
    if stroke_files := list(filter(is_stroke_file, files)):
        return read_stroke_files(stroke_files)
    if idx_files := list(filter(is_idx, files)):
        return read_idx(idx_files)
    if tables := [file for file in files if is_table(file, alone=len(files) == 1)]:
        return read_tables(tables, label_column)
    if any(map(is_picture, files)):
        raise DataError(f"Put the pictures of {path} in a folder per class, two classes or more.")
    raise DataError(
        f"{path} holds no data in a known form: "
        "a folder or zip of pictures by class, CSV, IDX or ndjson."
    )


@contextmanager
def _blaming(sample: Sample) -> Iterator[None]:
    try:
        yield
    except DataError:
        raise
    except InputError as error:
        raise DataError(f"{sample.place}: {error}") from None


def _fitting_framing(samples: Sequence[Sample]) -> Framing:
    thicknesses = []
    for sample in samples[:: len(samples) // _LOOKED_AT + 1]:
        with _blaming(sample):
            picture = read_source(sample.load())
        if not isinstance(picture, np.ndarray):
            return DOODLE
        ink = CHARACTER.crop_picture(picture)
        ink = OBJECT.crop_picture(picture) if ink is None else ink
        if ink is not None and max(picture.shape) >= _COARSE:
            thicknesses.append(_thickness(ink))
    return OBJECT if thicknesses and np.median(thicknesses) > _FILLED_ABOVE else CHARACTER


def _thickness(ink: np.ndarray, side: int = 64) -> float:
    """The width of the largest disc that fits in the ink, as a share of the ink's length."""
    mask = np.pad(resized(ink, side) > 0.25, 1).astype(np.uint8)
    return 2 * float(cv2.distanceTransform(mask, cv2.DIST_L2, 3).max()) / side


def _framed(sample: Sample, framing: Framing) -> Any | None:
    """Return a sample as a `Split` keeps it: a small image, or one drawing."""
    with _blaming(sample):
        crop = framing.crop(sample.load())
    if crop is None:
        return None
    return Drawings.pack([crop[0]]) if framing is DOODLE else as_images(framing.maps([crop]))[0]

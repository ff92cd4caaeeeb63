"""From a user's path to a corpus, framed exactly as `predict` will frame their files."""

import hashlib
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import cv2
import numpy as np

from recognizer.datasets.corpus import Corpus, Split, as_images, digest_of
from recognizer.datasets.own.class_folders import is_picture, read_class_folders
from recognizer.datasets.own.files import File, Listing, files_in
from recognizer.datasets.own.idx_pairs import is_idx, pair_name, read_idx
from recognizer.datasets.own.samples import Found, Sample, blaming, in_brief
from recognizer.datasets.own.splitting import labels_of, split_rows
from recognizer.datasets.own.stroke_files import is_stroke_file, read_stroke_files
from recognizer.datasets.own.tables import is_table, read_tables
from recognizer.errors import DataError
from recognizer.ink.downsampling import resized
from recognizer.ink.framing import CHARACTER, DOODLE, OBJECT, Framing, Lines
from recognizer.ink.sources import read_source
from recognizer.ink.strokes.drawings import Drawings, Strokes
from recognizer.walking import natural_order, passed_over

MAX_SAMPLES = 1_000_000
_LOOKED_AT = 60  # samples, to choose the framing
_FILLED_ABOVE = 0.3  # thickness over length: about 0.2 for handwriting, 0.5 for garments
_COARSE = 16  # pixels a side, below which every line looks thick
_FRAMED_AS = {CHARACTER: "characters", DOODLE: "line drawings", OBJECT: "filled objects"}


class OwnSplit(Split):
    """Users change their pictures and keep the labels, so the fingerprint covers every sample.

    Released reports hold this value, so it must be worked out as it always was.
    """

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(super().fingerprint.encode())
        is_strokes = isinstance(self.samples, Drawings)
        for array in vars(self.samples).values() if is_strokes else [self.samples]:
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()[:16]


@dataclass(frozen=True)
class FramedSamples:
    """A user's samples that have ink, not yet split."""

    framing: Framing
    samples: list[Sample]
    inks: list[np.ndarray | Drawings]  # each as a `Split` keeps it: a small image, or one drawing
    digests: list[str]  # of each as it was given, so that its name and the framing may change
    notes: list[str]

    def corpus(self, seed: int) -> Corpus:
        """Split them for training."""
        labels = labels_of(self.samples)
        parts = np.array([sample.part for sample in self.samples])
        rows = split_rows(self._classes(labels), parts, seed)
        sizes = ", ".join(f"{name} {len(own):,}" for name, own in rows.items())
        framed_as = _FRAMED_AS.get(self.framing, f"{self.framing.name}s")
        notes = [
            f"{len(labels)} classes: {in_brief(labels)}",
            f"The samples are framed as {framed_as}, and split: {sizes}.",
        ]
        return self.corpus_of(rows, notes)

    def corpus_of(self, rows: dict[str, np.ndarray], notes: Sequence[str]) -> Corpus:
        """Make a split of each of these sets of rows."""
        labels = tuple(sorted({sample.label for sample in self.samples}, key=natural_order))
        classes = self._classes(labels)
        splits = {}
        for name, own in rows.items():
            inks = [self.inks[row] for row in own]
            drawings = [ink for ink in inks if isinstance(ink, Drawings)]
            joined = Drawings.join(drawings) if drawings else np.array(inks)
            splits[name] = OwnSplit(joined, classes[own], {"Own data": slice(0, len(own))})
        digests = {name: [self.digests[row] for row in own] for name, own in rows.items()}
        return Corpus(
            labels, self.framing, splits.__getitem__, notes=(*self.notes, *notes), digests=digests
        )

    def _classes(self, labels: Sequence[str]) -> np.ndarray:
        numbers = {label: number for number, label in enumerate(labels)}
        return np.array([numbers[sample.label] for sample in self.samples])


def read_corpus(
    path: Path,
    *,
    framing: Framing | None = None,
    label_column: str | None = None,
    classes: str | None = None,
    seed: int = 0,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Corpus:
    """Read, frame and split the data at ``path``. Its `notes` say what was found and chosen."""
    return read_samples(path, framing, label_column, classes, progress, labels_of).corpus(seed)


def read_samples(
    path: Path,
    framing: Framing | None,
    label_column: str | None,
    classes: str | None,
    progress: Callable[[int, int], None],
    check: Callable[[Sequence[Sample]], object] = lambda samples: None,
) -> FramedSamples:
    """Read and frame the data at ``path``. ``check`` may refuse it before the slow part."""
    with files_in(path) as listing:
        found = _find(path, listing, label_column, classes)
        if len(found.samples) > MAX_SAMPLES:
            raise DataError(f"{path} has more samples than the limit of {MAX_SAMPLES:,}.")
        if not found.samples:
            raise DataError(f"{path} holds no sample.")
        # A Mac's file names spell é as two characters.
        samples = [
            sample._replace(label=unicodedata.normalize("NFC", sample.label))
            for sample in found.samples
        ]
        check(samples)
        framing = framing or _fitting_framing(samples)
        inked, inks, digests, blank = [], [], [], []
        for done, sample in enumerate(samples, start=1):
            with blaming(sample.place):
                drawing = read_source(sample.load())
                ink = _framed(drawing, framing)
            if ink is None:
                blank.append(sample.place)
            else:
                inked.append(sample)
                inks.append(ink)
                digests.append(digest_of(*drawing if isinstance(drawing, list) else [drawing]))
            progress(done, len(samples))

    if len(blank) > len(samples) / 2:
        raise DataError(f"{len(blank):,} of {len(samples):,} samples are blank, as {blank[0]}.")
    lost = {sample.label for sample in samples} - {sample.label for sample in inked}
    notes = [
        *found.notes,
        *passed_over("blank samples", blank),
        *passed_over("classes with only blank samples", sorted(lost)),
    ]
    return FramedSamples(framing, inked, inks, digests, notes)


def _find(path: Path, listing: Listing, label_column: str | None, classes: str | None) -> Found:
    """Read the first kind of data that is there: downloads often hold the same in two forms."""
    files = listing.files
    if path.is_file() and len(files) == 1 and is_idx(files[0]):
        beside = (File.at(file, path.parent) for file in sorted(path.parent.iterdir()))
        files = [file for file in beside if is_idx(file) and pair_name(file) == pair_name(files[0])]
    pictures = read_class_folders(listing, classes)
    if len({sample.label for sample in pictures.samples}) > 1:
        return pictures
    for is_of_kind, read in (
        (is_stroke_file, read_stroke_files),
        (is_idx, read_idx),
        (partial(is_table, alone=len(files) == 1), partial(read_tables, label_column=label_column)),
    ):
        if chosen := list(filter(is_of_kind, files)):
            found = read(chosen)
            others = [file.name for file in files if not is_of_kind(file)]
            return Found(
                found.samples, [*found.notes, *passed_over("files of other kinds", others)]
            )
    if pictures.samples:
        return pictures
    if any(map(is_picture, files)):
        raise DataError(f"Put the pictures of {path} in a folder per class, two classes or more.")
    raise DataError(
        f"{path} holds no data in a known form: "
        "a folder or zip of pictures by class, CSV, IDX or ndjson."
    )


def _fitting_framing(samples: Sequence[Sample]) -> Framing:
    thicknesses = []
    for sample in samples[:: len(samples) // _LOOKED_AT + 1]:
        with blaming(sample.place):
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


def _framed(drawing: Strokes | np.ndarray, framing: Framing) -> np.ndarray | Drawings | None:
    if isinstance(drawing, np.ndarray):
        crop = framing.crop_picture(drawing)
    else:
        crop = framing.crop_strokes(drawing) if drawing else None
    if crop is None:
        return None
    if isinstance(crop, Lines):
        return Drawings.pack([crop.strokes])
    return as_images(framing.maps([crop]))[0]

"""EMNIST's letters, by Cohen, Afshar, Tapson and van Schaik, in the zip that NIST publishes."""

import gzip
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import numpy as np

from recognizer.datasets import idx
from recognizer.errors import DataError

ARCHIVE = "gzip.zip"
_VALIDATION = 10_400


def is_present(folder: Path) -> bool:
    return (folder / ARCHIVE).is_file()


def read_split(folder: Path, split: str) -> tuple[np.ndarray, np.ndarray]:
    """Return upright images, and their classes from 0 for A, in either case, to 25 for Z."""
    names = idx.file_names(f"gzip/emnist-letters-{'test' if split == 'test' else 'train'}")
    try:
        with ZipFile(folder / ARCHIVE) as archive:
            images, labels = (idx.parse(gzip.decompress(archive.read(name))) for name in names)
    except (BadZipFile, KeyError, OSError, EOFError, ValueError, zlib.error) as error:
        raise DataError(f"{folder / ARCHIVE} cannot be read ({error}). Fetch it again.") from None
    cut = len(images) - min(_VALIDATION, len(images) // 10)
    rows = {"train": slice(cut), "validation": slice(cut, None), "test": slice(None)}[split]
    return images[rows].transpose(0, 2, 1), labels[rows].astype(np.int64) - 1

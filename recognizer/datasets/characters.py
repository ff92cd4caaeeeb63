"""Small public sets of letters, digits and signs, as ndjson strokes or 28 x 28 images."""

import gzip
import json
from collections.abc import Container
from pathlib import Path
from typing import Any

import numpy as np

_FOLDS = 12  # one is for testing and one for validation
_FEWEST_WRITERS = 20  # a set with fewer is all for training


def is_present(folder: Path) -> bool:
    return bool(_files(folder))


def read_split(
    folder: Path, split: str, wanted: Container[str]
) -> dict[str, tuple[list[Any], list[str]]]:
    """Return each set's samples of the wanted characters, and which character each one is.

    A sample is strokes ``[[xs, ys], ...]`` or an image. No writer is in two splits.
    """
    sets = {}
    for file in _files(folder):
        samples, characters, writers = _images(file) if file.suffix == ".npz" else _strokes(file)
        rows = np.flatnonzero(_splits(writers) == split).tolist()
        if rows := [row for row in rows if characters[row] in wanted]:
            name = file.name.partition(".")[0]
            sets[name] = [samples[row] for row in rows], [characters[row] for row in rows]
    return sets


def _files(folder: Path) -> list[Path]:
    return sorted([*folder.glob("*.ndjson.gz"), *folder.glob("*.npz")])


def _strokes(file: Path) -> tuple[list[Any], list[str], list[str]]:
    rows = [json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()]
    drawings, characters = ([row[key] for row in rows] for key in ("drawing", "word"))
    return drawings, characters, [str(row.get("writer")) for row in rows]


def _images(file: Path) -> tuple[list[Any], list[str], list[str]]:
    with np.load(file) as arrays:
        characters = arrays["labels"].tolist()
        writers = arrays["writers"].tolist() if "writers" in arrays else [""] * len(characters)
        # Ink at the very edge would be taken for a sheet's border.
        return list(np.pad(arrays["images"], [(0, 0), (2, 2), (2, 2)])), characters, writers


def _splits(writers: list[str]) -> np.ndarray:
    names, numbers = np.unique(writers, return_inverse=True)
    if len(names) < _FEWEST_WRITERS:
        return np.full(len(writers), "train")
    return np.array([*["train"] * (_FOLDS - 2), "validation", "test"])[numbers % _FOLDS]

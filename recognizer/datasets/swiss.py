"""Scanned Swiss handwriting: kensanata/numbers as it is published, or repacked in two zips."""

import re
from pathlib import Path

import numpy as np

from recognizer.datasets.own.files import files_in
from recognizer.errors import DataError
from recognizer.ink.pictures.decoding import MAX_BYTES

_PUBLISHED = r"(?P<writer>\d{4})_\w+/(?P<digit>\d)/[^/]+\.(png|jpg)"  # 0001_CH4M/7/number-12.png
_REPACKED = r"(?P<digit>\d)/w(?P<writer>\d+)-\d+\.jpg"
_NAMES = [re.compile(f"(.*/)?{pattern}") for pattern in (_PUBLISHED, _REPACKED)]
_VALIDATION_WRITERS = range(10, 12)
_TEST_WRITERS = range(12, 16)


def is_present(folder: Path) -> bool:
    return _is_zipped(folder) or any(folder.glob("**/[0-9][0-9][0-9][0-9]_*/[0-9]"))


def read_split(folder: Path, split: str) -> tuple[list[bytes], np.ndarray]:
    """Return the picture files and their digits. No writer is in two splits."""
    is_zipped = _is_zipped(folder)
    path = folder / ("test.zip" if split == "test" else "train.zip") if is_zipped else folder
    scans, digits = [], []
    with files_in(path) as listing:
        for file in listing.files:
            for match in filter(None, (name.fullmatch(str(file.name)) for name in _NAMES)):
                if _split_of(int(match["writer"]), path) == split:
                    scans.append(file.read(MAX_BYTES))
                    digits.append(int(match["digit"]))
    if not scans:
        raise DataError(
            f"{path} holds no {split} scans. Put all of kensanata/numbers in {folder}, "
            "with its folders such as 0001_CH4M/7/, or move that folder away."
        )
    return scans, np.array(digits)


def _is_zipped(folder: Path) -> bool:
    return (folder / "train.zip").is_file() and (folder / "test.zip").is_file()


def _split_of(writer: int, path: Path) -> str:
    if path.name == "test.zip":
        return "test"
    if path.name == "train.zip":
        return "validation" if writer >= _VALIDATION_WRITERS.start else "train"
    if writer in _TEST_WRITERS:
        return "test"
    return "validation" if writer in _VALIDATION_WRITERS else "train"

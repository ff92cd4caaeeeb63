"""MNIST and Fashion-MNIST, which share the IDX format and their file names."""

import gzip
import zlib
from pathlib import Path

import numpy as np

from recognizer.errors import DataError

_VALIDATION = 5_000


def parse(content: bytes) -> np.ndarray:
    """Read an IDX file of bytes: two zeros, the type, the number of dimensions, their sizes."""
    if len(content) < 4 or content[:3] != b"\0\0\x08":
        raise ValueError("it does not start like an IDX file of bytes")
    shape = np.frombuffer(content, ">u4", count=content[3], offset=4)
    return np.frombuffer(content, np.uint8, offset=4 + 4 * len(shape)).reshape(shape)


def file_names(part: str) -> tuple[str, str]:
    return f"{part}-images-idx3-ubyte.gz", f"{part}-labels-idx1-ubyte.gz"


def by_file_name(*values: str) -> dict[str, str]:
    """Name values given for the training images and labels, then the test images and labels."""
    return dict(zip(file_names("train") + file_names("t10k"), values, strict=True))


def is_present(folder: Path) -> bool:
    return all((folder / name).is_file() for name in file_names("train") + file_names("t10k"))


def read_part(folder: Path, part: str) -> tuple[np.ndarray, np.ndarray]:
    """Return the images and classes of an official part: "train" or "t10k"."""
    images, classes = (_read(folder / name) for name in file_names(part))
    return images, classes.astype(np.int64)


def read_split(folder: Path, split: str) -> tuple[np.ndarray, np.ndarray]:
    """Like `read_part`, with the end of the training part set aside for validation."""
    images, classes = read_part(folder, "t10k" if split == "test" else "train")
    cut = len(images) - min(_VALIDATION, len(images) // 10)
    rows = {"train": slice(cut), "validation": slice(cut, None), "test": slice(None)}[split]
    return images[rows], classes[rows]


def is_readable(path: Path) -> bool:
    """Judge by content, since packagers compress the same data to different bytes."""
    try:
        _read(path)
    except DataError:
        return False
    return True


def _read(path: Path) -> np.ndarray:
    try:
        return parse(gzip.decompress(path.read_bytes()))
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise DataError(f"{path} cannot be read ({error}). Fetch it again.") from None

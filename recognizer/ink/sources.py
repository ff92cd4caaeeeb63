"""Everything that `predict` accepts, reduced to two kinds: strokes and pictures."""

from collections.abc import Sequence
from io import BufferedIOBase, BytesIO
from os import PathLike
from typing import Any

import numpy as np
from PIL import Image

from recognizer.errors import InputError
from recognizer.ink.pictures.decoding import MAX_BYTES, decode
from recognizer.ink.strokes.drawings import Strokes
from recognizer.ink.strokes.forms import as_strokes

Source = str | PathLike[str] | bytes | BufferedIOBase | Image.Image | np.ndarray | Sequence[Any]
"""A path, encoded bytes, an open file, a PIL image, an array, or strokes ``[[xs, ys], ...]``."""


def read_source(source: Source) -> Strokes | np.ndarray:
    """Return checked strokes, or a decoded picture."""
    strokes_in_an_array = isinstance(source, np.ndarray) and source.shape[1:-1] == (2,)
    if isinstance(source, list | tuple) or strokes_in_an_array:
        return as_strokes(source)
    if isinstance(source, bytearray | memoryview):
        return decode(bytes(source))
    if isinstance(source, BufferedIOBase):
        return decode(
            source.getvalue() if isinstance(source, BytesIO) else source.read(MAX_BYTES + 1)
        )
    if isinstance(source, str | PathLike | bytes | Image.Image | np.ndarray):
        return decode(source)
    raise InputError(
        "Expected a path, encoded bytes, a PIL image, an array or strokes [[xs, ys], ...], "
        f"not {type(source).__name__}."
    )

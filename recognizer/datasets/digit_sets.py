"""The public sets of handwritten digits, each with its folder and the reader of its format."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from recognizer.datasets import idx, pendigits, swiss

SETS = {
    "MNIST": ("mnist", idx),
    "pendigits": ("pendigits", pendigits),
    "Swiss": ("swiss-digits", swiss),
}


def originals(data: Path, split: str) -> dict[str, tuple[Sequence[Any], np.ndarray]]:
    """Return the digits of each set that is present, as a user would pass them to `predict`."""
    return {
        name: reader.read_split(data / folder, split)
        for name, (folder, reader) in SETS.items()
        if reader.is_present(data / folder)
    }

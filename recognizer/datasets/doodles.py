"""The doodles corpus: whichever Quick, Draw! categories are at hand."""

from functools import partial
from pathlib import Path

import numpy as np

from recognizer.datasets import quickdraw
from recognizer.datasets.corpus import Corpus, Split
from recognizer.errors import DataError
from recognizer.ink.framing import DOODLE
from recognizer.ink.strokes.drawings import Drawings

_ONLY_RECOGNIZED = (
    "This sample holds only drawings that Google's game recognized, so scores on it run "
    "4 to 5 points above scores on unfiltered drawings."
)
_UNSUITABLE = "Google warns that some of the drawings may be inappropriate."


def corpus(data: Path) -> Corpus:
    files = sorted((data / "quickdraw").glob("*.bin"), key=lambda file: file.stem)
    if len(files) < 2:
        raise DataError(f"Quick, Draw! is not in {data}. Run: recognizer fetch doodles")
    # The game missed about one drawing in twelve, so an unfiltered sample soon shows one.
    filtered = all(quickdraw.recognized(file.read_bytes(), 200).all() for file in files[:5])
    notes = [f"Using {len(files)} Quick, Draw! categories."]
    notes += [_ONLY_RECOGNIZED, _UNSUITABLE] if filtered else [_UNSUITABLE]
    labels = tuple(file.stem for file in files)
    return Corpus(labels, DOODLE, partial(_split, files), notes=tuple(notes))


def _split(files: list[Path], name: str) -> Split:
    """Read file by file, so that a small split needs little memory."""
    parts = [quickdraw.read_split(file, name) for file in files]
    classes = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    return Split(Drawings.join(parts), classes, {"Quick, Draw!": slice(0, len(classes))})

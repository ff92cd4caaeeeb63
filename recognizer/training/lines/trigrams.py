"""Count which letters follow which."""

import io
import re
from pathlib import Path

import numpy as np

from recognizer.reading.language import EDGE
from recognizer.training.lines.texts import english

_PRIOR_COUNT = 15  # a context that was seen less often leans on the shorter one
_ANYTHING = 0.15  # the share of letters that follow no rule


def trigram_table(data: Path) -> bytes:
    """Return log probabilities by three letters, as a NumPy file, from ``words.txt`` if present."""
    listed = data / "words.txt"
    words = {*english()[0], *(listed.read_text("utf-8").lower().split() if listed.exists() else ())}
    counts = np.zeros((EDGE + 1,) * 3)
    for word in filter(re.compile("[a-z]+").fullmatch, words):
        letters = [EDGE, EDGE, *(ord(letter) - ord("a") for letter in word), EDGE]
        for trigram in zip(letters, letters[1:], letters[2:], strict=False):
            counts[trigram] += 1
    chances = np.full(EDGE + 1, 1 / (EDGE + 1))
    for seen in (counts.sum(axis=(0, 1)), counts.sum(axis=0), counts):
        chances = (seen + _PRIOR_COUNT * chances) / (
            seen.sum(axis=-1, keepdims=True) + _PRIOR_COUNT
        )
    file = io.BytesIO()
    np.save(file, np.log((1 - _ANYTHING) * chances + _ANYTHING / (EDGE + 1)).astype(np.float16))
    return file.getvalue()

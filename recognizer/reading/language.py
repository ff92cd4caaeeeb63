"""Which letters follow which in English: a trigram model that settles twins such as U and V."""

import math
from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np

from recognizer.reading.network import trigrams
from recognizer.reading.readings import Choices

EDGE = len(ascii_uppercase)  # stands before and after a word
_WEIGHT = 0.5  # low, so that names, initials and other languages are read as they are written
_USUAL = -2.6  # the log probability of a letter of an ordinary word
_BEAM = 12


def in_context(letters: Sequence[Choices]) -> tuple[list[Choices], float, float]:
    """Return the letters of the likeliest word, its probability, and its odds as English."""
    table = trigrams()
    beam: list[tuple[tuple[int, ...], float]] = [((EDGE, EDGE), 0.0)]
    for choices in letters:
        options = [(ascii_uppercase.index(label), math.log(p + 1e-12)) for label, p in choices]
        grown = [
            ((*word, letter), score + seen + _WEIGHT * (table[word[-2], word[-1], letter] - _USUAL))
            for word, score in beam
            for letter, seen in options
        ]
        beam = sorted(grown, key=lambda pair: -pair[1])[:_BEAM]
    words = np.array([word for word, _ in beam])
    scores = (
        np.array([score for _, score in beam]) + _WEIGHT * table[words[:, -2], words[:, -1], EDGE]
    )
    chances = np.exp(scores - np.logaddexp.reduce(scores))
    best = chances.argmax()
    settled = []
    for column in words.T[2:]:
        shares = np.bincount(column, chances)
        order = dict.fromkeys([column[best], *np.argsort(-shares)[:2]])
        settled.append(tuple((ascii_uppercase[n], float(shares[n])) for n in order if shares[n]))
    return settled, float(chances[best]), math.exp(min(np.logaddexp.reduce(scores), 50))

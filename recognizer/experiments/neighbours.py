"""k-NN for every k, and for every amount of training data, from one search."""

from collections.abc import Sequence

import numpy as np

from recognizer.experiments.runner import Labelled

_TILE = 6_000_000  # distances held at once
_ROWS_IN_CACHE = 32


def nearest(known: np.ndarray, queries: np.ndarray, k: int, ends: Sequence[int]) -> np.ndarray:
    """Return each query's k nearest rows of ``known[:end]``, nearest first, for each rising end.

    The result is shaped (ends, queries, k). Each distance is computed once: the nearest rows up
    to an end are among those up to the end before it and the nearest in between.
    """
    found = np.empty((len(ends), len(queries), k), np.int64)
    rows, gaps = np.empty((len(queries), 0), np.int64), np.empty((len(queries), 0), known.dtype)
    for index, (start, end) in enumerate(zip([0, *ends], ends, strict=False)):
        new_rows, new_gaps = _search(known[start:end], queries, min(k, end - start))
        rows, gaps = np.hstack([rows, start + new_rows]), np.hstack([gaps, new_gaps])
        best = np.argsort(gaps, axis=1, kind="stable")[:, :k]
        rows, gaps = np.take_along_axis(rows, best, 1), np.take_along_axis(gaps, best, 1)
        found[index] = rows
    return found


def _search(known: np.ndarray, queries: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Rank by |known|² / 2 - known · query, which orders as the distance does."""
    half_norms = np.einsum("ij,ij->i", known, known) / 2
    rows, gaps = np.empty((len(queries), k), np.int64), np.empty((len(queries), k), known.dtype)
    step = max(_TILE // len(known), 256)
    for start in range(0, len(queries), step):
        products = queries[start : start + step] @ known.T
        for offset in range(0, len(products), _ROWS_IN_CACHE):
            tile = half_norms - products[offset : offset + _ROWS_IN_CACHE]
            own = np.arange(len(tile))
            # For a small k, taking the minimum k times is much faster than argpartition.
            for rank in range(k):
                least = tile.argmin(axis=1)
                rows[start + offset + own, rank] = least
                gaps[start + offset + own, rank] = tile[own, least]
                tile[own, least] = np.inf
    return rows, gaps


def right_by_k(neighbour_classes: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Count the right answers for k = 1, 2, ... A tie goes to the lowest class, as in sklearn."""
    ballots = neighbour_classes[..., None] == np.arange(neighbour_classes.max() + 1)
    answers = ballots.cumsum(axis=-2, dtype=np.int16).argmax(axis=-1)
    return (answers == truth[:, None]).sum(axis=-2)


def accuracy_by_k(train: Labelled, test: Labelled, most_k: int) -> np.ndarray:
    """Return k-NN's accuracy for k = 1 to ``most_k``."""
    (known, classes), (queries, truth) = train, test
    rows = nearest(known, queries, most_k, [len(known)])[0]
    return right_by_k(classes[rows], truth) / len(truth)

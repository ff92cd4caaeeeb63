"""The framing and the features as scikit-learn transformers. Each gives a flat row per sample.

>>> from sklearn.naive_bayes import GaussianNB
>>> from sklearn.pipeline import make_pipeline
>>> ones = [[[[0, x], [0, 99]]] for x in (0, 9)]
>>> sevens = [[[[0, 60, x], [0, 0, 99]]] for x in (9, 30)]
>>> model = make_pipeline(Frame("digits"), Hog(), GaussianNB()).fit(ones + sevens, [1, 1, 7, 7])
>>> model.predict(sevens).tolist()
[7, 7]
"""

from collections.abc import Iterable
from math import isqrt
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags, check_array
from sklearn.utils.validation import check_is_fitted, validate_data

from recognizer.errors import InputError
from recognizer.features import Features
from recognizer.features.hog import CELL, STRIDE, hog
from recognizer.features.rows import check_view, rows_of
from recognizer.features.templates import class_means, overlaps
from recognizer.ink.downsampling import deskewed
from recognizer.ink.framing import Framing
from recognizer.ink.sources import Source
from recognizer.loading import load

__all__ = ["Deskew", "Frame", "Hog", "TemplateOverlaps"]


class _Stateless(TransformerMixin, BaseEstimator):
    def fit(self, X: Any, y: Any = None) -> Self:
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        return tags


class Frame(_Stateless):
    """From anything that `predict` takes to the rows that `recognizer.samples` gives.

    ``task`` is a built-in task or a trained folder, and ``features`` is as for `samples`.
    """

    def __init__(self, task: str = "digits", features: str = "pixels"):
        self.task = task
        self.features = features

    def transform(self, X: Iterable[Source]) -> np.ndarray:
        framing = load(self.task).framing
        check_view(self.features, framing)
        sources = X.to_numpy() if hasattr(X, "to_numpy") else X  # a table iterates over its names
        rows = []
        for index, source in enumerate(sources):
            try:
                rows.append(self._row(source, framing))
            except InputError as error:
                raise InputError(f"Item {index}: {error}") from None
        return np.concatenate(rows)

    def _row(self, source: Source, framing: Framing) -> np.ndarray:
        if (crop := framing.crop(source)) is None:
            raise InputError("There is no ink.")
        return rows_of(Features.of([crop], framing), self.features)


class Deskew(_Stateless):
    """Shear square images upright. `Frame` already does so for characters."""

    def transform(self, X: Any) -> np.ndarray:
        return np.stack([deskewed(image).ravel() for image in _images(X)])


class Hog(_Stateless):
    """Histograms of oriented gradients, of square images."""

    def transform(self, X: Any) -> np.ndarray:
        images = _images(X)
        if (side := images.shape[1]) < CELL or side % STRIDE:
            raise InputError(
                f"Hog takes a side of {CELL}, {CELL + STRIDE}, ... pixels, not {side}."
            )
        return hog(images)


class TemplateOverlaps(TransformerMixin, BaseEstimator):
    """How much a sample overlaps the mean of each class, which `fit` learns."""

    def fit(self, X: Any, y: Any) -> Self:
        rows, labels = validate_data(self, X, y)
        self.templates_ = class_means(rows, np.unique(labels, return_inverse=True)[1])
        return self

    def transform(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return overlaps(validate_data(self, X, reset=False), self.templates_)


def _images(X: Any) -> np.ndarray:
    array = check_array(X, dtype=np.float32, allow_nd=True)
    side = isqrt(array[0].size)
    if array.shape[1:] not in ((side * side,), (side, side)):
        raise InputError(f"Give square images, or flat rows of them, not the shape {array.shape}.")
    if array.min() < -0.001 or array.max() > 1.001:
        raise InputError("Pixels must run from 0 for paper to 1 for ink, as Frame gives them.")
    return np.ascontiguousarray(array.reshape(-1, side, side))

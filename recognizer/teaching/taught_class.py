"""One taught class, and how far a drawing is from it.

The measure is the variance of a Gaussian process on the class's examples: the part of a drawing
that no blend of them explains. Classes know nothing of each other, so an example changes only one.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from recognizer.ink.strokes.drawings import Drawings
from recognizer.ink.strokes.raster import rasterise
from recognizer.teaching.embedding import WARPS, embed_warped
from recognizer.teaching.examples import Example

_ROWS = 70  # a small class is filled up to about this many vectors with warps of its examples
_NOISE = 0.02


class TaughtClass:
    """A class's examples, which never change. The rest is worked out when first needed."""

    def __init__(self, examples: Iterable[Example] = (), earlier: "TaughtClass | None" = None):
        """Vectors that an ``earlier`` form of the class has are not computed again."""
        self.examples = tuple(dict.fromkeys(examples))
        known = earlier._known if earlier else {}
        self._known: dict[Example, np.ndarray] = {
            example: known[example] for example in self.examples if example in known
        }
        self._distances_of: WeakKeyDictionary[TaughtClass, np.ndarray] = WeakKeyDictionary()

    def __getstate__(self) -> dict[str, Any]:
        """Only the vectors are slow to make again, and weak references cannot be pickled."""
        return {"examples": self.examples, "_known": self._known}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _distances_of=WeakKeyDictionary())

    @cached_property
    def vectors(self) -> np.ndarray:
        """Shaped (examples, warps, length); the first warp is the example as drawn."""
        warps = WARPS[: max(_ROWS // len(self.examples), 1)]
        if new := [one for one in self.examples if len(self._known.get(one, ())) < len(warps)]:
            vectors = embed_warped([example.lines for example in new], warps)
            self._known.update(zip(new, vectors, strict=True))
        return np.stack([self._known[example][: len(warps)] for example in self.examples])

    @cached_property
    def template(self) -> np.ndarray:
        drawings = Drawings.pack([example.lines for example in self.examples])
        return rasterise(drawings)[..., 0].mean(axis=0)

    @cached_property
    def _precision(self) -> np.ndarray:
        likeness = self._likeness(self.vectors.reshape(-1, self.vectors.shape[-1]))
        return np.linalg.inv(likeness + _NOISE * np.eye(len(likeness)))

    def _likeness(self, vectors: np.ndarray) -> np.ndarray:
        return np.exp(vectors @ self.vectors.reshape(-1, vectors.shape[-1]).T - 1)

    def distances(self, vectors: np.ndarray) -> np.ndarray:
        """0 is an example itself; beyond 1, a drawing is unlike the class."""
        likeness = self._likeness(vectors)
        unexplained = 1 - (likeness @ self._precision * likeness).sum(axis=1)
        return unexplained / _reach(len(self.examples))

    def distances_of(self, other: "TaughtClass") -> np.ndarray:
        """The distance of each of a class's examples. Its own are each left out in turn."""
        if other not in self._distances_of:
            found = self._left_out() if other is self else self.distances(other.vectors[:, 0])
            self._distances_of[other] = found
        return self._distances_of[other]

    def _left_out(self) -> np.ndarray:
        """No refitting: a block of the precision matrix is the inverse of that block's variance."""
        count, warps, _ = self.vectors.shape
        if count == 1:
            return np.array([np.inf])
        each = np.arange(count)
        blocks = self._precision.reshape(count, warps, count, warps)[each, :, each]
        return (np.linalg.inv(blocks)[:, 0, 0] - _NOISE) / _reach(count - 1)


def _reach(examples: int) -> float:
    """What is left unexplained of about 19 in 20 true members, at most; it falls with examples."""
    return 0.3 + 0.25 / examples**0.4

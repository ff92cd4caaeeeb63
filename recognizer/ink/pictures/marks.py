"""Choose the writing among the marks that the ink finder saw.

Lengths are in symbols: as a share of the height of a typical one.
"""

import cv2
import numpy as np

from recognizer.ink.pictures.pieces import Pieces, edge_of, square

_FLOOR = 0.2  # a pixel that is less likely to be ink is paper
_CERTAIN, _LIKELY, _POSSIBLE, _CONCEIVABLE = 0.9, 0.72, 0.6, 0.45
_SMALLEST_SYMBOL = 7  # pixels
_LARGEST_BLOT = 24  # pixels; a larger one may be a digit in a very broad pen
_LARGEST_SYMBOL = 120  # pixels; the network never saw a larger one whole
_SIGN = 0.4  # a smaller mark is a sign or a dot, and counts only beside a symbol
_ALONG, _ACROSS = 1.5, 0.4  # how far beside it, along the line and across
_BREAK = 0.08  # the gap that a skipping pen leaves in a stroke
_MOST_OF_A_SYMBOL = 0.7
_AT_THE_EDGE = 0.25  # the weight of a mark that runs out of the picture


class Marks(Pieces):
    """The pieces that the network saw in some looks at a photo, in a map of the given size.

    A look, which may have another size, says how likely each pixel is to be ink.
    """

    def __init__(self, looks: list[np.ndarray], size: tuple[int, ...]):
        probability = _mean(looks, size)
        super().__init__(probability * (probability > _FLOOR))
        # A stroke is as sure as its middle; its edges are always in doubt.
        middles = _mean([cv2.dilate(look, square(3)) for look in looks], size)
        self.confidence = self.total(self.ink * middles) / self.mass.clip(1e-9)
        self.is_cut = np.isin(np.arange(self.count), edge_of(self.labels))
        # Symbols that the pen joined are far wider than each is high.
        self.stature = np.maximum(self.height, self.width / 2.5) * (self.size > 0)
        self.weight = (
            self.size
            * self.stature.clip(max=_LARGEST_SYMBOL)
            * ((self.confidence - _POSSIBLE).clip(0) / (1 - _POSSIBLE)) ** 3
            * np.where(self.is_cut, _AT_THE_EDGE, 1)
            * (self.stature >= _SMALLEST_SYMBOL)
            * (self.confidence > _LIKELY)
            * ~(self.is_blot & (self.size < _LARGEST_BLOT))
        )

    @property
    def evidence(self) -> float:
        """About how many pixels lie under what is surely writing."""
        return float(self.weight.sum())

    @property
    def is_certain(self) -> bool:
        return bool(self.confidence[self.weight.argmax()] > _CERTAIN)

    @property
    def symbol_height(self) -> float:
        return float(np.quantile(self.stature, 0.5, weights=self.weight, method="inverted_cdf"))

    def writing(self) -> tuple[np.ndarray, bool]:
        """Return the ink map, and whether it lacks a mark that may well be writing."""
        height = self.symbol_height
        is_large = self.stature > _SIGN * height
        likely, possible = self.confidence > _LIKELY, self.confidence > _POSSIBLE
        symbols = is_large & (self.confidence > _CERTAIN) & ~self.is_cut
        symbols[self.weight.argmax()] = True
        # A symbol may be faint or graze the edge, but then it is in line with the others.
        in_line = is_large & self._in_line_with(symbols)
        kept = symbols | (in_line & likely)
        kept = self.chained(kept, likely, _ALONG * height, _ACROSS * height)
        kept = self.chained(kept, possible, _BREAK * height, _BREAK * height)
        is_tall = self.height > _MOST_OF_A_SYMBOL * height
        is_near = self.chained(kept, is_tall & ~self.is_cut, _ALONG * height, 0)
        doubtful = is_tall & (likely | ((in_line | is_near) & (self.confidence > _CONCEIVABLE)))
        return self.only(kept), bool((doubtful & ~kept).any())

    def _in_line_with(self, chosen: np.ndarray) -> np.ndarray:
        """Return which marks have their top and bottom near those of a chosen one."""
        in_line = np.zeros(self.count, bool)
        for top, bottom in set(zip(self.top[chosen], self.bottom[chosen], strict=True)):
            in_line |= abs(self.top - top) + abs(self.bottom - bottom) < bottom - top
        return in_line


def _mean(maps: list[np.ndarray], size: tuple[int, ...]) -> np.ndarray:
    return np.mean([cv2.resize(each, size) for each in maps], axis=0)

"""Choose the writing among the marks that the ink finder saw.

Lengths are in symbols: as a share of the height of a typical one.
"""

import numpy as np

from recognizer.ink.pictures.pieces import Pieces, edge_of

_FLOOR = 0.3  # a pixel that is less likely to be ink is paper
_CERTAIN, _LIKELY, _POSSIBLE = 0.9, 0.75, 0.6  # of the surest pixels of a mark
_CONCEIVABLE = 0.45
_SMALLEST_SYMBOL = 7  # pixels
_LARGEST_SYMBOL = 120  # pixels; the network never saw a larger one whole
_SIGN = 0.4  # a smaller mark is a sign or a dot, and counts only beside a symbol
_SIGN_REACH = 1.5, 0.4  # along the line and across it
_BREAK = 0.08  # the gap that a skipping pen leaves in a stroke
_MOST_OF_A_SYMBOL = 0.7
_AT_THE_EDGE = 0.25  # the weight of a mark that runs out of the picture


class Marks(Pieces):
    """The pieces of a map of how likely each pixel is to be ink."""

    def __init__(self, probability: np.ndarray):
        super().__init__(probability * (probability > _FLOOR))
        # The mean that strong pixels dominate, so that a stroke's soft edges do not count.
        self.confidence = self.total(self.ink**5) / self.total(self.ink**4).clip(1e-9)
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
        )

    @property
    def evidence(self) -> float:
        """About how many pixels lie under what is surely writing."""
        return float(self.weight.sum())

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
        kept = symbols | (in_line & possible)
        along, across = height * np.array(_SIGN_REACH)
        while (beside := likely & ~kept & self.within(kept, along, across)).any():
            kept |= beside
        kept |= possible & self.within(kept, _BREAK * height + 1)
        is_tall = self.height > _MOST_OF_A_SYMBOL * height
        doubtful = is_tall & (likely | (in_line & (self.confidence > _CONCEIVABLE)))
        return self.only(kept), bool((doubtful & ~kept).any())

    def _in_line_with(self, chosen: np.ndarray) -> np.ndarray:
        offset = abs(self.top[:, None] - self.top[chosen])
        offset += abs(self.bottom[:, None] - self.bottom[chosen])
        return (offset < self.height[chosen]).any(axis=1)

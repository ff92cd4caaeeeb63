"""From the line network's probabilities per frame to the likeliest texts: CTC prefix search."""

from dataclasses import dataclass

import numpy as np

_BEAM = 16
_NEGLIGIBLE = 2e-4


@dataclass(frozen=True)
class Spelling:
    text: str
    probability: float
    starts: tuple[int, ...]  # the frame at which each symbol begins


@dataclass(slots=True)
class _Prefix:
    starts: tuple[int, ...]
    after_blank: float = 0.0
    after_symbol: float = 0.0
    best_way: float = 0.0  # the most that one way to reach it gave; `starts` are that way's

    @property
    def probability(self) -> float:
        return self.after_blank + self.after_symbol


def spellings(frames: np.ndarray, alphabet: str) -> list[Spelling]:
    """Return texts, best first, whose probabilities sum to 1. Column 0 of the frames is blank."""
    beam = {"": _Prefix((), after_blank=1.0)}
    in_play = frames[:, 1:] > _NEGLIGIBLE
    busy = in_play.sum(axis=1) > 0
    # A run of blank frames does what its first does.
    for frame in np.flatnonzero(busy | np.append(False, busy[:-1])).tolist():
        row = frames[frame].tolist()
        symbols = [(alphabet[n + 1], row[n + 1]) for n in np.flatnonzero(in_play[frame]).tolist()]
        grown: dict[str, _Prefix] = {}
        for text, prefix in beam.items():
            _add(grown, text, prefix.starts, prefix.probability * row[0], 0)
            for symbol, chance in symbols:
                before = prefix.probability
                if text.endswith(symbol):  # only a blank between them makes two of one symbol
                    _add(grown, text, prefix.starts, 0, prefix.after_symbol * chance)
                    before = prefix.after_blank
                _add(grown, text + symbol, (*prefix.starts, frame), 0, before * chance)
        beam = _pruned(grown)
    return [Spelling(text, prefix.probability, prefix.starts) for text, prefix in beam.items()]


def _add(
    prefixes: dict[str, _Prefix], text: str, starts: tuple[int, ...], blank: float, symbol: float
) -> None:
    prefix = prefixes.get(text) or prefixes.setdefault(text, _Prefix(starts))
    prefix.after_blank += blank
    prefix.after_symbol += symbol
    if blank + symbol > prefix.best_way:
        prefix.starts, prefix.best_way = starts, blank + symbol


def _pruned(prefixes: dict[str, _Prefix]) -> dict[str, _Prefix]:
    ranked = sorted(prefixes.items(), key=lambda item: -item[1].probability)[:_BEAM]
    least = _NEGLIGIBLE * ranked[0][1].probability
    kept = {text: prefix for text, prefix in ranked if prefix.probability > least}
    total = sum(prefix.probability for prefix in kept.values())
    for prefix in kept.values():
        prefix.after_blank /= total
        prefix.after_symbol /= total
    return kept

"""Read one line: the network finds the symbols, and votes with a task's models on each one."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from recognizer.reading.alphabets import ALPHABETS, UNKNOWN
from recognizer.reading.arithmetic import calculate
from recognizer.reading.decoding import Spelling, spellings
from recognizer.reading.language import in_context
from recognizer.reading.layout import says_nothing
from recognizer.reading.network import Glance, glance
from recognizer.reading.page import Page
from recognizer.reading.readings import Choices, Symbol
from recognizer.voting.pooling import log_of, softmax
from recognizer.voting.prediction import Prediction
from recognizer.voting.recognizer import Recognizer

_ILL_FORMED = 0.05  # how likely a line is beforehand to be no number or sum, against one that is
_NETWORK_WEIGHT, _VOTE_WEIGHT = 0.6, 0.6  # powers in the product of their opinions
_RIVAL, _MOST_RIVALS = 0.05, 3  # of the best pattern's probability; such patterns are checked too
_MISFIT = 0.1  # the odds against a pattern for each way in which it does not fit the ink
_PLAIN = 0.75  # a reading as likely as this needs no second look
_STRETCHES = (1.3, 0.8)
_NO_FIT = 1e-100  # keeps the odds of a long scribble from rounding to zero
_CHOICES = 4
_MOSTLY = 0.75  # a mark goes whole to the symbol that claims this much of it
_REACH = 5  # frames; ink whose centre is farther from every symbol's was not read


@dataclass(frozen=True)
class LineReading:
    symbols: list[Symbol]
    confidence: float  # that all of it is right, if it is of this alphabet at all
    left_out: bool


def read_line(page: Page, line: Glance, script: str, recognizer: Recognizer) -> LineReading:
    """``script`` names the alphabet. A doubtful line is looked at again, wider and narrower."""
    votes: dict[bytes, Prediction] = {}
    readings = _Checker(page, line, script, recognizer, votes).readings()
    looks = 1
    if max(reading.confidence for reading in readings) < _PLAIN:
        for stretch in _STRETCHES:
            again = glance(page, line.rows, stretch)
            readings += _Checker(page, again, script, recognizer, votes).readings()
            looks += 1
    alike: dict[tuple[str, ...], list[LineReading]] = defaultdict(list)
    for reading in sorted(readings, key=lambda reading: -reading.confidence):
        alike[tuple(symbol.label for symbol in reading.symbols)].append(reading)
    pooled = (
        replace(group[0], confidence=sum(reading.confidence for reading in group) / looks)
        for group in alike.values()
    )
    return max(pooled, key=lambda reading: reading.confidence)


class _Checker:
    """Holds a spelling against the ink: each symbol needs ink of its own that looks right."""

    def __init__(
        self,
        page: Page,
        line: Glance,
        script: str,
        recognizer: Recognizer,
        votes: dict[bytes, Prediction],
    ):
        self._page, self._line, self._recognizer = page, line, recognizer
        self._alphabet, self._frames = ALPHABETS[script], line.frames[script]
        # Models of another script, such as a user's own, name each character without the network.
        self._is_shared = set(recognizer.labels) <= set(self._alphabet)
        self._is_word = self._is_shared and script == "word"
        self._script, self._votes = script, votes

    def readings(self) -> list[LineReading]:
        """Return the likeliest patterns of symbols, each with its best characters."""
        patterns = _patterns(_weighted(spellings(self._frames, self._alphabet), self._script))
        chances = np.array([each.probability for each in patterns])
        count = min(int(np.count_nonzero(chances >= _RIVAL * chances[0])), _MOST_RIVALS)
        readings, fits = zip(*map(self._check, patterns[:count]), strict=True)
        # A pattern that was not checked is taken to fit as well as the best one.
        chances[:count] *= np.divide(fits, fits[np.argmax(chances[:count] * fits)])
        shares = (chances / chances.sum()).tolist()
        return [
            replace(reading, confidence=reading.confidence * share)
            for reading, share in zip(readings, shares, strict=False)
        ]

    def _check(self, spelling: Spelling) -> tuple[LineReading, float]:
        """Return the reading, given that this is its pattern, and the odds that it fits."""
        peaks = self._peaks(spelling)
        parts, inkless, unread = _divided(self._page, self._line, np.array(peaks))
        votes = self._vote({place: parts[place] for place in self._characters(spelling.text)})
        fit = _MISFIT ** (inkless + unread)
        fit *= math.prod(max(1 - vote.foreign, _MISFIT) for vote in votes.values())
        choices = [
            self._choices(label, peak, votes.get(place))
            for place, (label, peak) in enumerate(zip(spelling.text, peaks, strict=True))
        ]
        confidence = math.prod(choices[place][0][1] for place in votes)
        if self._is_word:
            settled, confidence, as_english = in_context([choices[place] for place in votes])
            fit *= as_english
            for place, letter in zip(votes, settled, strict=True):
                choices[place] = letter
        symbols = [
            Symbol(choices[place], self._page.box(rows), votes.get(place))
            for place, rows in enumerate(parts)
            if choices[place][0][0] != UNKNOWN
        ]
        reading = LineReading(symbols, confidence, unread or len(symbols) < len(peaks))
        return reading, max(fit, _NO_FIT)

    def _characters(self, text: str) -> list[int]:
        return [
            n for n, s in enumerate(text) if s.isalnum() or (s == UNKNOWN and not self._is_shared)
        ]

    def _choices(self, label: str, peak: int, vote: Prediction | None) -> Choices:
        """The vote sees a character large and alone, and the network among its neighbours."""
        seen = self._frames[peak]
        if vote is None:
            return ((label, float(seen[self._alphabet.index(label)])),)
        if not self._is_shared:
            return tuple(vote.top(_CHOICES))
        network = seen[[self._alphabet.index(each) for each in vote.labels]]
        trust = _VOTE_WEIGHT * (1 - vote.foreign)
        pooled = softmax(_NETWORK_WEIGHT * log_of(network) + trust * log_of(vote.probabilities))
        # A user's models may know only some of the digits or letters that the network does.
        pooled *= network.sum() / seen[[each.isalnum() for each in self._alphabet]].sum()
        return tuple((vote.labels[n], float(pooled[n])) for n in np.argsort(-pooled)[:_CHOICES])

    def _peaks(self, spelling: Spelling) -> list[int]:
        ends = (*spelling.starts[1:], len(self._frames))
        return [
            start + int(self._frames[start:end, self._alphabet.index(symbol)].argmax())
            for symbol, start, end in zip(spelling.text, spelling.starts, ends, strict=False)
        ]

    def _vote(self, parts: dict[int, np.ndarray]) -> dict[int, Prediction]:
        """Rival patterns share most of their symbols, so each piece of ink is voted on once."""
        new = {key: rows for rows in parts.values() if (key := rows.tobytes()) not in self._votes}
        crops = [self._page.crop(rows, self._recognizer.framing) for rows in new.values()]
        self._votes.update(zip(new, self._recognizer.predict_crops(crops), strict=True))
        return {place: self._votes[rows.tobytes()] for place, rows in parts.items()}


def _weighted(candidates: list[Spelling], script: str) -> list[Spelling]:
    if script == "number" and len(candidates) > 1:
        candidates = [
            each
            if calculate(each.text.replace(UNKNOWN, "")).is_well_formed
            else replace(each, probability=each.probability * _ILL_FORMED)
            for each in candidates
        ]
    total = sum(each.probability for each in candidates)
    return [replace(each, probability=each.probability / total) for each in candidates]


def _patterns(candidates: list[Spelling]) -> list[Spelling]:
    """Merge the spellings that differ only in which digit or letter stands where. Best first."""
    alike: dict[str, list[Spelling]] = defaultdict(list)
    for each in sorted(candidates, key=lambda each: -each.probability):
        alike["".join("0" if symbol.isalnum() else symbol for symbol in each.text)].append(each)
    merged = [
        replace(group[0], probability=sum(each.probability for each in group))
        for group in alike.values()
    ]
    return sorted(merged, key=lambda each: -each.probability)


def _divided(page: Page, line: Glance, peaks: np.ndarray) -> tuple[list[np.ndarray], int, bool]:
    """Return each symbol's ink, how many had to borrow theirs, and whether any is left unread."""
    if not len(peaks):
        return [], 0, True
    owners = np.searchsorted((peaks[:-1] + peaks[1:]) / 2, line.centres)
    is_loose = line.strays | (abs(line.centres - peaks[owners]) > _REACH)
    _, marks = np.unique(page.mark_numbers[line.rows], return_inverse=True)
    claims = np.bincount(marks * len(peaks) + owners, minlength=(marks.max() + 1) * len(peaks))
    claims = claims.reshape(-1, len(peaks))
    sizes = claims.sum(axis=1)
    loose_marks = np.bincount(marks, is_loose) > _MOSTLY * sizes
    whole = np.where(
        (claims.max(axis=1) >= _MOSTLY * sizes)[marks], claims.argmax(axis=1)[marks], owners
    )
    whole[loose_marks[marks]] = -1

    inkless = np.setdiff1d(np.arange(len(peaks)), whole)
    for place in inkless:
        distances = abs(line.centres - peaks[place])
        whole[distances <= max(distances.min(), 1.5)] = place
    parts = [line.rows[whole == place] for place in range(len(peaks))]
    parts = [
        rows if len(rows) else line.rows[[abs(line.centres - peak).argmin()]]
        for rows, peak in zip(parts, peaks, strict=True)
    ]
    height = max(page.box(rows).height for rows in parts)
    loose = (line.rows[marks == mark] for mark in np.unique(marks[whole < 0]))
    return parts, len(inkless), not all(says_nothing(page.box(rows), height) for rows in loose)

"""Choose the samples of a user's data that a folder's models did not learn from."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from recognizer.datasets.corpus import LEARNED, Corpus
from recognizer.datasets.own.reading import FramedSamples
from recognizer.errors import DataError, InputError
from recognizer.reports.report import FACTS
from recognizer.reports.writing import RECORDS, read_records
from recognizer.stored import reading

_SCORE_ALL = "If the models learned from none of it, add --all."


@dataclass(frozen=True)
class _Seen:
    """The digests of the samples that trained the models, and of those that fitted their vote."""

    train: set[str]
    validation: set[str]
    caveat: str = ""

    @classmethod
    def of(cls, digests: dict[str, list[str]], caveat: str = "") -> "_Seen":
        return cls(set(digests["train"]), set(digests["validation"]), caveat)


def unseen(folder: Path, samples: FramedSamples, split: str, score_all: bool = False) -> Corpus:
    """Return, as ``split``, all that the models never saw, or else their validation samples."""
    seen = _Seen(set(), set()) if score_all else _seen(folder, samples)
    learned = seen.train | seen.validation
    if split == "validation":
        chosen = [digest in seen.validation for digest in samples.digests]
        others, none = "are not of the validation split", "None of the data is"
    else:
        chosen = [digest not in learned for digest in samples.digests]
        others, none = "were learned from", "The models learned from all of the data; none is"
    rows = np.flatnonzero(chosen)
    if not len(rows):
        raise InputError(f"{none} left for the {split} split.")
    rest = f"; the other {len(chosen) - len(rows):,} {others}" if len(rows) < len(chosen) else ""
    count = f"Scoring {len(rows):,} of {len(chosen):,} samples{rest}."
    return samples.corpus_of({split: rows}, [count, *filter(None, [seen.caveat])])


def as_trained_on(folder: Path, samples: FramedSamples) -> Corpus:
    """Split the data as training did, for a report. Other data would give false figures."""
    corpus = samples.corpus(_seed(folder))
    if (folder / LEARNED).exists():
        seen = _seen(folder, samples)
        is_same = _Seen.of(corpus.digests) == seen
    else:
        is_same = not (folder / FACTS).exists() or _counts(corpus) == _reported(folder)[0]
    if not is_same:
        raise InputError("A report needs the very data that the models learned from; this differs.")
    return corpus


def _seen(folder: Path, samples: FramedSamples) -> _Seen:
    if (folder / LEARNED).exists():
        with reading(folder / LEARNED):
            return _Seen.of(json.loads((folder / LEARNED).read_bytes()))
    # Built-in folders and those of earlier releases keep only their seed and their splits' sizes.
    unknown = "These models keep no list of the samples that they learned from"
    if (folder / FACTS).exists() and (folder / RECORDS).exists():
        counts, fingerprint = _reported(folder)
        with suppress(DataError):  # too little to have been trained on
            corpus = samples.corpus(_seed(folder))
            if _counts(corpus) == counts:
                guess = (
                    f"{unknown}, so this data is taken for theirs by its size. If files were "
                    f"renamed or replaced since, the scores are too high. {_SCORE_ALL}"
                )
                is_certain = corpus["test"].fingerprint == fingerprint
                return _Seen.of(corpus.digests, "" if is_certain else guess)
        if 2 * len(samples.digests) > sum(map(sum, counts.values())):
            raise InputError(
                f"{unknown}, and this data may hold many of them. Give the data just as it was "
                f"trained on, or only new samples. {_SCORE_ALL}"
            )
    return _Seen(set(), set(), f"{unknown}. Any of those among these make the scores too high.")


def _seed(folder: Path) -> int:
    return next(iter(read_records(folder).values()))["seed"]


def _reported(folder: Path) -> tuple[dict[str, list[int]], str]:
    """Read the JSON alone, since a report is rewritten when its arrays are damaged."""
    with reading(folder / FACTS):
        facts = json.loads((folder / FACTS).read_bytes())
        return facts["counts"], facts["fingerprint"]


def _counts(corpus: Corpus) -> dict[str, list[int]]:
    return {
        name: np.bincount(corpus[name].classes, minlength=len(corpus.labels)).tolist()
        for name in corpus.digests
    }

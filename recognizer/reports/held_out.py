"""Real test samples to show beside a report, where its public data set is on this machine."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from recognizer.datasets.corpus import Corpus, Split
from recognizer.progress import Progress, unreported
from recognizer.reports.answers import Answers
from recognizer.reports.report import Report
from recognizer.reports.scoring import MOST_RESCORED, answers_on, thinned, true_classes
from recognizer.voting.folder import read_folder


@dataclass(frozen=True, eq=False)
class HeldOut:
    test: Split  # its classes are numbered as the report's are
    rescored: dict[str, Answers] | None  # None where the report scored these very rows

    def answers(self, report: Report, model: str) -> Answers:
        return self.rescored[model] if self.rescored else report.models[model].answers


def read_held_out(
    folder: Path,
    read_corpus: Callable[[], Corpus],
    labels: list[str],
    fingerprint: str,
    progress: Progress = unreported,
) -> HeldOut:
    """Read the test split. If it is not the one that the folder's report scored, score it."""
    progress("Reading the data set", 0, None)
    corpus = read_corpus()
    test = corpus["test"]
    fewer = thinned(test, MOST_RESCORED)
    for split in (test, fewer):
        if split.fingerprint == fingerprint and list(corpus.labels) == labels:
            return HeldOut(split, None)
    progress("Scoring its samples", 0, None)
    recognizer, rows = read_folder(folder), test.spread(MOST_RESCORED)
    renumbered = replace(fewer, classes=true_classes(recognizer, corpus, "test")[rows])
    return HeldOut(renumbered, answers_on(recognizer, corpus, "test", rows))


def evenly(rows: np.ndarray, most: int) -> np.ndarray:
    """Return at most this many of the rows, from end to end."""
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).astype(int)]

"""Real test samples to show beside a report, where its public data set is on this machine."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from threading import Lock

import numpy as np
from joblib.externals.loky import ProcessPoolExecutor

from recognizer.datasets.corpus import Split
from recognizer.reports.answers import Answers
from recognizer.reports.report import Report
from recognizer.reports.scoring import MOST_RESCORED, answers_on, thinned, true_classes
from recognizer.voting.folder import load

DOODLES_PER_CATEGORY = 1_000  # 40 test drawings of each: enough to look at


@dataclass(frozen=True)
class PublicData:
    title: str
    folder: str
    megabytes: int


# By the name of a task, which is also that of its module in `datasets`. A user's task has none.
PUBLIC_DATA = {
    "digits": PublicData("MNIST", "mnist", 12),
    "doodles": PublicData("Quick, Draw!", "quickdraw", 40),
    "fashion": PublicData("Fashion-MNIST", "fashion", 31),
}


@dataclass(frozen=True, eq=False)
class HeldOut:
    test: Split  # its classes are numbered as the report's are
    rescored: dict[str, Answers] | None  # None where the report scored these very rows

    def answers(self, report: Report, model: str) -> Answers:
        return self.rescored[model] if self.rescored else report.models[model].answers


def read_held_out(
    folder: Path, task: str, data: Path, labels: list[str], fingerprint: str
) -> HeldOut:
    """Read the test split. If it is not the one that the report scored, score it."""
    corpus = import_module(f"recognizer.tasks.{task}").corpus(data)
    test = corpus["test"]
    fewer = thinned(test, MOST_RESCORED)
    for split in (test, fewer):
        if split.fingerprint == fingerprint and list(corpus.labels) == labels:
            return HeldOut(split, None)
    recognizer, rows = load(folder), test.spread(MOST_RESCORED)
    renumbered = replace(fewer, classes=true_classes(recognizer, corpus, "test")[rows])
    return HeldOut(renumbered, answers_on(recognizer, corpus, "test", rows))


class Reader:
    """Reads held_out once for all visitors, in a process of its own so that no page slows down."""

    def __init__(self) -> None:
        self._queue, self._lock = ThreadPoolExecutor(1), Lock()
        self._jobs: dict[Path, tuple[object, Future[HeldOut]]] = {}

    def read(self, folder: Path, task: str, data: Path, report: Report) -> Future[HeldOut] | None:
        """Return the reading, begun anew if the files changed, or None if there are no files."""
        if task not in PUBLIC_DATA or not (files := _listing(data / PUBLIC_DATA[task].folder)):
            return None
        state = (report, files)
        with self._lock:
            seen, job = self._jobs.get(folder, (None, None))
            if job is None or (job.done() and seen != state):
                arguments = (folder, task, data, report.labels, report.fingerprint)
                job = self._queue.submit(_read_apart, *arguments)
                self._jobs[folder] = state, job
            return job


def _listing(folder: Path) -> set[tuple[Path, int]]:
    files = (file for file in folder.glob("*") if file.suffix != ".part" and file.is_file())
    return {(file, file.stat().st_mtime_ns) for file in files}


def _read_apart(*arguments: object) -> HeldOut:
    # The standard library's pool would run the page's script again in the new process.
    with ProcessPoolExecutor(1) as process:
        return process.submit(read_held_out, *arguments).result()


def evenly(rows: np.ndarray, most: int) -> np.ndarray:
    """Return at most this many of the rows, from end to end."""
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).astype(int)]

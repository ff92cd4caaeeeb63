"""A task's data as the arrays that scikit-learn takes."""

from collections.abc import Callable
from functools import lru_cache
from os import PathLike
from pathlib import Path

import numpy as np

from recognizer.datasets.cache import data_folder
from recognizer.datasets.corpus import Corpus
from recognizer.errors import InputError
from recognizer.features.rows import check_view, rows_of
from recognizer.tasks import TASKS, Task, task_of
from recognizer.voting.folder import load_folder

MOST_SAMPLES = 100_000
_SPLITS = ("train", "validation", "test")


def samples(
    task: str | PathLike[str] = "digits",
    split: str = "train",
    *,
    features: str = "pixels",
    most: int = MOST_SAMPLES,
) -> tuple[np.ndarray, np.ndarray]:
    """Return a split's features, a row per sample, and its labels, as text.

    The task is a built-in one, or a folder made from one. The rows are shuffled, always alike, and
    the classes take turns, so any first rows are a balanced sample.
    """
    if split not in _SPLITS:
        raise InputError(f"There is no split {split!r}. Choose from: {', '.join(_SPLITS)}.")
    if most < 1:
        raise InputError("most must be 1 or more.")
    known = TASKS.get(task.lower()) if isinstance(task, str) else None
    if not (known := known or task_of(load_folder(task))):
        raise InputError(f"{task} was trained on your own data, which it does not hold.")
    check_view(features, known.framing)
    corpus = corpus_of(known)
    rows, classes = table(corpus, split, features, most)
    return rows, np.array(corpus.labels)[classes]


def corpus_of(task: Task) -> Corpus:
    """Framing takes seconds, so the latest corpus is kept for as long as its files stay."""
    data = data_folder()
    files = frozenset((file, file.lstat().st_mtime_ns) for file in data.glob("*/*"))
    return _corpus(task.corpus, data, files)


@lru_cache(maxsize=1)
def _corpus(read: Callable[[Path], Corpus], data: Path, files: object) -> Corpus:
    return read(data)


def table(corpus: Corpus, split: str, view: str, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Return some samples' features and classes."""
    chosen = corpus[split].balanced(most)
    rows = [rows_of(batch, view) for batch in corpus.features(split, chosen)]
    return np.concatenate(rows), corpus[split].classes[chosen]

"""A task's data as the arrays that scikit-learn takes."""

from os import PathLike

import numpy as np

from recognizer.datasets.cache import data_folder
from recognizer.datasets.corpus import Corpus
from recognizer.errors import InputError
from recognizer.features.rows import check_view, rows_of
from recognizer.tasks import TASKS, task_of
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
    corpus = known.corpus(data_folder())
    rows, classes = table(corpus, split, features, most)
    return rows, np.array(corpus.labels)[classes]


def table(corpus: Corpus, split: str, view: str, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Return some samples' features and classes."""
    chosen = corpus[split].balanced(most)
    rows = [rows_of(batch, view) for batch in corpus.features(split, chosen)]
    return np.concatenate(rows), corpus[split].classes[chosen]

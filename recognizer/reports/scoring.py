"""Run a recognizer over a split of a corpus."""

from collections.abc import Iterable

import numpy as np

from recognizer.datasets.corpus import Corpus
from recognizer.errors import InputError
from recognizer.features import Features
from recognizer.reports.answers import Answers
from recognizer.voting.recognizer import Recognizer

VOTE = "vote"


def opinions_on(
    recognizer: Recognizer, batches: Iterable[Features]
) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """`Recognizer.opinions`, over many batches."""
    opinions, foreign = zip(*map(recognizer.opinions, batches), strict=True)
    joined = {name: np.concatenate([batch[name] for batch in opinions]) for name in opinions[0]}
    return joined, np.concatenate(foreign)


def probabilities_on(recognizer: Recognizer, batches: Iterable[Features]) -> dict[str, np.ndarray]:
    """Return the probabilities of each model, and last those of the vote."""
    opinions, _ = opinions_on(recognizer, batches)
    return {**opinions, VOTE: recognizer.pool().combine(opinions)}


def true_classes(recognizer: Recognizer, corpus: Corpus, split: str) -> np.ndarray:
    """Return a split's classes by the recognizer's numbering; the corpus may have fewer labels."""
    if unknown := set(corpus.labels) - set(recognizer.labels):
        raise InputError(f"The data has a label that the models do not know: {min(unknown)!r}.")
    return np.array([recognizer.labels.index(label) for label in corpus.labels])[
        corpus[split].classes
    ]


def answers_on(
    recognizer: Recognizer, corpus: Corpus, split: str, rows: np.ndarray
) -> dict[str, Answers]:
    """Return the answers of each model and the vote, holding few probabilities at a time."""
    truth = true_classes(recognizer, corpus, split)
    parts: dict[str, list[Answers]] = {}
    for chunk in np.array_split(rows, len(rows) // 1024 + 1):
        for name, odds in probabilities_on(recognizer, corpus.features(split, chunk)).items():
            parts.setdefault(name, []).append(Answers.of(odds, truth[chunk]))
    return {name: Answers.join(own) for name, own in parts.items()}


def accuracies(recognizer: Recognizer, corpus: Corpus, split: str) -> dict[str, dict[str, float]]:
    """Return the top-1 accuracy of each model and the vote, on each data set of a split."""
    truth = true_classes(recognizer, corpus, split)
    answers = probabilities_on(recognizer, corpus.features(split, np.arange(len(truth))))
    return {
        name: {
            source: float(np.mean(odds[rows].argmax(axis=1) == truth[rows]))
            for source, rows in corpus[split].sources.items()
        }
        for name, odds in answers.items()
    }

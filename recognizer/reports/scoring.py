"""Run a recognizer over a split of a corpus."""

from collections.abc import Iterable

import numpy as np

from recognizer.datasets.corpus import Corpus, Split
from recognizer.errors import InputError
from recognizer.features import Features
from recognizer.ink.strokes.drawings import Drawings
from recognizer.reports.answers import Answers
from recognizer.voting.batching import threaded
from recognizer.voting.recognizer import Recognizer

VOTE, VOTE_TITLE = "vote", "The vote"
MOST_RESCORED = 16_000  # test samples, where someone is waiting for the scores


def thinned(split: Split, most: int) -> Split:
    """Return at most this many of a split's samples, evenly spaced."""
    rows = split.spread(most)
    samples = split.samples
    sources = {
        source: slice(*np.searchsorted(rows, [own.start, own.stop]).tolist())
        for source, own in split.sources.items()
    }
    return Split(
        samples.take(rows) if isinstance(samples, Drawings) else samples[rows],
        split.classes[rows],
        {source: own for source, own in sources.items() if own.stop > own.start},
    )


def opinions_on(
    recognizer: Recognizer, batches: Iterable[Features]
) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """`Recognizer.opinions`, over many batches."""
    opinions, foreign = zip(*threaded(recognizer.opinions, batches), strict=True)
    # Popping frees each model's parts as they are joined.
    joined = {
        name: np.concatenate([batch.pop(name) for batch in opinions]) for name in list(opinions[0])
    }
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
        for name, probabilities in probabilities_on(
            recognizer, corpus.features(split, chunk)
        ).items():
            parts.setdefault(name, []).append(Answers.of(probabilities, truth[chunk]))
    return {name: Answers.join(own) for name, own in parts.items()}


def accuracies(recognizer: Recognizer, corpus: Corpus, split: str) -> dict[str, dict[str, float]]:
    """Return the top-1 accuracy of each model and the vote, on each data set of a split."""
    truth = true_classes(recognizer, corpus, split)
    answers = probabilities_on(recognizer, corpus.features(split, np.arange(len(truth))))
    return {
        name: {
            source: float(np.mean(probabilities[rows].argmax(axis=1) == truth[rows]))
            for source, rows in corpus[split].sources.items()
        }
        for name, probabilities in answers.items()
    }

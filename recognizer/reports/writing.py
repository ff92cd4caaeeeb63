"""Measure a trained folder, and write the report that the dashboards show."""

import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from recognizer.datasets.corpus import Corpus, Split
from recognizer.errors import InputError
from recognizer.features import Features
from recognizer.reports import metrics, robustness
from recognizer.reports.answers import Answers, precision_recall_f1
from recognizer.reports.data_summary import data_summary, stroke_statistics
from recognizer.reports.report import (
    DataSummary,
    Report,
    Scorecard,
    StrokeStatistics,
    read_report,
    save_report,
)
from recognizer.reports.scoring import (
    MOST_RESCORED,
    VOTE,
    VOTE_TITLE,
    answers_on,
    probabilities_on,
    thinned,
)
from recognizer.stored import reading
from recognizer.voting.recognizer import Recognizer

RECORDS = "training.json"
_SPLITS = ("train", "validation", "test")
_TRAINING_SAMPLES = 7_000
_DISTURBED_SAMPLES = 700
_TIMED_SAMPLES, _TIMED_SECONDS = 40, 0.06


def write_report(folder: Path, recognizer: Recognizer, corpus: Corpus) -> None:
    """Score the folder's models on the corpus that they were trained on, and describe its data."""
    _check_labels(recognizer, corpus)
    _write(folder, recognizer, corpus, *_described(recognizer, corpus))


def update_report(folder: Path, recognizer: Recognizer, corpus: Corpus) -> None:
    """Score every model again after one was added: sooner than `write_report`, on less data.

    The corpus need not be the one of the folder's report, whose description of the data stays.
    """
    _check_labels(recognizer, corpus)
    try:
        earlier = read_report(folder)
        described = earlier.summary, earlier.strokes
    except InputError:  # the earliest trained folders have no report
        described = _described(recognizer, corpus)
    splits = {name: corpus[name] for name in _SPLITS}
    splits["test"] = thinned(splits["test"], MOST_RESCORED)
    smaller = Corpus(corpus.labels, corpus.framing, splits.__getitem__, notes=corpus.notes)
    _write(folder, recognizer, smaller, *described)


def _check_labels(recognizer: Recognizer, corpus: Corpus) -> None:
    if corpus.labels != recognizer.labels:
        raise InputError("A report needs the data that the models learned from: its labels differ.")


def _described(
    recognizer: Recognizer, corpus: Corpus
) -> tuple[DataSummary, StrokeStatistics | None]:
    strokes = stroke_statistics(corpus["train"], len(corpus.labels))
    return data_summary(corpus, recognizer.templates), strokes


def _write(
    folder: Path,
    recognizer: Recognizer,
    corpus: Corpus,
    summary: DataSummary,
    strokes: StrokeStatistics | None,
) -> None:
    count = len(corpus.labels)
    report = Report(
        labels=list(corpus.labels),
        notes=list(corpus.notes),
        counts={
            name: np.bincount(corpus[name].classes, minlength=count).tolist() for name in _SPLITS
        },
        sources={
            name: {source: int(s.stop - s.start) for source, s in corpus[name].sources.items()}
            for name in _SPLITS
        },
        fingerprint=corpus["test"].fingerprint,
        disturbances=robustness.LEVELS,
        disturbed_samples=min(_DISTURBED_SAMPLES, len(corpus["test"])),
        models=_scorecards(folder, recognizer, corpus),
        summary=summary,
        strokes=strokes,
    )
    save_report(folder, report)


def read_records(folder: Path) -> dict[str, Any]:
    """Return how each of the folder's models was trained."""
    with reading(folder / RECORDS):
        return json.loads((folder / RECORDS).read_bytes())


def _scorecards(folder: Path, recognizer: Recognizer, corpus: Corpus) -> dict[str, Scorecard]:
    test, records = corpus["test"], read_records(folder)
    train_accuracies = _train_accuracies(recognizer, corpus, records)
    disturbed = test.spread(_DISTURBED_SAMPLES)
    robust = robustness.robustness(recognizer, test, disturbed, test.classes[disturbed])
    seconds = _answer_seconds(recognizer, test)

    cards = {}
    batches = corpus.features("test", np.arange(len(test)))
    for name, probabilities in probabilities_on(recognizer, batches).items():
        members = list(recognizer.models) if name == VOTE else [name]
        record = records.get(name, {})  # the vote has none
        times = [records.get(member, {}).get("seconds") for member in members]
        cards[name] = Scorecard(
            title=VOTE_TITLE if name == VOTE else recognizer.models[name].title,
            answers=Answers.of(probabilities, test.classes),
            rankings=metrics.rankings(probabilities, test.classes),
            calibration=metrics.calibration_bins(probabilities, test.classes),
            robustness=robust[name],
            train_accuracy=train_accuracies[name],
            training_seconds=None if None in times else sum(times),
            answer_seconds=seconds[name],
            file_bytes=sum((folder / f"{member}.onnx").stat().st_size for member in members),
            recipe=record.get("recipe") or "",
            curve=record.get("curve") or [],
        )
    return cards


def _train_accuracies(
    recognizer: Recognizer, corpus: Corpus, records: dict[str, Any]
) -> dict[str, float]:
    """Score samples that every model learned from, with the classes weighted as in the test."""
    draws = [
        (own["samples"], own.get("seed") or 0) for own in records.values() if own.get("samples")
    ]
    fewest, seed = min(draws, default=(_TRAINING_SAMPLES, 0))
    count = len(corpus.labels)
    rows = corpus["train"].balanced(int(np.clip(fewest, count, _TRAINING_SAMPLES)), seed)
    weights = np.bincount(corpus["test"].classes, minlength=count)
    return {
        name: float(np.average(precision_recall_f1(answers.confusion(count))[1], weights=weights))
        for name, answers in answers_on(recognizer, corpus, "train", rows).items()
    }


def _answer_seconds(recognizer: Recognizer, test: Split) -> dict[str, float]:
    """The mean time from one framed sample to its answer, features included.

    It is processor time, which a busy machine does not stretch.
    """
    samples = [test.features(row[None], recognizer.framing) for row in test.spread(_TIMED_SAMPLES)]

    def timed(answer: Callable[[Features], object]) -> float:
        started, answered = time.thread_time(), 0
        while (spent := time.thread_time() - started) < _TIMED_SECONDS:
            sample = samples[answered % len(samples)]
            answer(Features(sample.maps, recognizer.framing, sample.strokes))
            answered += 1
        return spent / answered

    seconds = {name: timed(model.scores) for name, model in recognizer.models.items()}
    return {**seconds, VOTE: timed(recognizer.predict_features)}

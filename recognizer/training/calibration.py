"""Fit the vote to the exported models, as they will be served."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from recognizer.datasets.corpus import Corpus
from recognizer.features import STROKE_VIEW
from recognizer.features.templates import class_means
from recognizer.voting.batching import threaded
from recognizer.voting.calibration import ValidationOpinions, fit_pool, fit_temperature
from recognizer.voting.model import Model
from recognizer.voting.recognizer import Recognizer, opinions_from

_VALIDATION_SAMPLES = 20_000
_TEMPLATE_SAMPLES = 70_000
_DOUBTED_SHARE = 0.008  # of real samples; writers who were never seen are doubted more often
_STRICTEST = 0.8


def calibrated(
    name: str,
    corpus: Corpus,
    models: Sequence[Model],
    *,
    settled: Collection[str] = (),
    templates: np.ndarray | None = None,
    most: int = _VALIDATION_SAMPLES,
) -> Recognizer:
    """The models that ``settled`` names keep their temperatures."""
    validation = corpus["validation"]
    rows = validation.spread(most)
    classes, count = validation.classes[rows], len(corpus.labels)
    features = corpus.features("validation", rows)
    batches = threaded(lambda batch: [model.scores(batch) for model in models], features)
    scores = dict(zip(models, map(np.concatenate, zip(*batches, strict=True)), strict=True))
    for model in models:
        if model.name not in settled:
            model.temperature = fit_temperature(scores[model][:, :count], classes)
    opinions, foreign = opinions_from(
        {model.name: scores.pop(model) / model.temperature for model in models}, count
    )

    # The usual two votes are fitted now, on all there is: that on strokes and that on pictures.
    everyone = tuple(opinions)
    on_pictures = tuple(model.name for model in models if model.view != STROKE_VIEW)
    pools = {
        frozenset(voters): fit_pool({voter: opinions[voter] for voter in voters}, classes)
        for voters in dict.fromkeys([everyone, on_pictures or everyone])
    }
    certainty = pools[frozenset(everyone)].combine(opinions).max(axis=1) * (1 - foreign)
    sources = [
        slice(*np.searchsorted(rows, [s.start, s.stop])) for s in validation.sources.values()
    ]
    return Recognizer(
        name,
        corpus.labels,
        corpus.framing,
        {model.name: model for model in models},
        pools,
        max(fit_sure_threshold(certainty, sources), corpus.least_sure),
        _templates(corpus) if templates is None else templates,
        validation=ValidationOpinions.of(opinions, classes),
    )


def fit_sure_threshold(certainty: np.ndarray, sources: Iterable[slice]) -> float:
    """Be as strict as possible while doubting few real samples of any data set."""
    strictest = min(np.quantile(certainty[rows], _DOUBTED_SHARE) for rows in sources)
    return round(float(min(strictest, _STRICTEST)), 4)


def _templates(corpus: Corpus) -> np.ndarray:
    rows = corpus["train"].balanced(_TEMPLATE_SAMPLES)
    return class_means(corpus.view("train", rows, "images"), corpus["train"].classes[rows])

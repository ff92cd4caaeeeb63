"""A set of models that vote."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from recognizer.errors import InputError
from recognizer.features import Features
from recognizer.ink.framing import Crop, Framing
from recognizer.ink.sources import Source
from recognizer.voting.batching import in_batches
from recognizer.voting.calibration import ValidationOpinions
from recognizer.voting.model import Model
from recognizer.voting.pooling import Pool, softmax
from recognizer.voting.prediction import Prediction


@dataclass(frozen=True, eq=False, repr=False)
class Recognizer:
    """Recognizes one task's labels. It holds no drawing, and threads may share it."""

    name: str
    labels: tuple[str, ...]
    framing: Framing
    models: dict[str, Model]
    pools: dict[frozenset[str], Pool]  # the choices of voters that have been fitted so far
    sure_above: float  # the least confidence x (1 - foreign) that counts as sure
    templates: np.ndarray  # the mean image of each label
    validation: ValidationOpinions | None = field(default=None, kw_only=True)  # to fit the rest

    def predict(self, source: Source, voters: Iterable[str] | None = None) -> Prediction:
        """Recognize a path, encoded bytes, a PIL image, an array, or strokes ``[[xs, ys], ...]``.

        ``voters`` names the models that vote; by default all do.
        """
        crop = self.framing.crop(source)
        return replace(self.predict_crops([crop], voters)[0], drawing=crop)

    def predict_many(
        self, sources: Iterable[Source], voters: Iterable[str] | None = None
    ) -> list[Prediction]:
        """Recognize many sources, in batches and on every core."""
        if isinstance(sources, str | bytes) or not isinstance(sources, Iterable):
            raise InputError("predict_many takes a list of drawings; predict takes one.")
        chosen = list(self.pool(voters).weights)
        return list(in_batches(partial(self.predict_crops, voters=chosen), self._crops(sources)))

    def _crops(self, sources: Iterable[Source]) -> Iterator[Crop | None]:
        for index, source in enumerate(sources):
            try:
                yield self.framing.crop(source)
            except InputError as error:
                raise InputError(f"Item {index}: {error}") from None

    def predict_crops(
        self, crops: Sequence[Crop | None], voters: Iterable[str] | None = None
    ) -> list[Prediction]:
        """Recognize one batch of what `framing.crop` returns."""
        answers = [Prediction(self.labels, np.zeros(len(self.labels), np.float32))] * len(crops)
        # Pictures go apart from strokes, because fewer models can read them.
        kinds: dict[bool, dict[int, Crop]] = {}
        for row, crop in enumerate(crops):
            if crop is not None:
                kinds.setdefault(self.framing.pen_strokes(crop) is None, {})[row] = crop
        for alike in kinds.values():
            features = self.features(list(alike.values()))
            for row, answer in zip(alike, self.predict_features(features, voters), strict=True):
                answers[row] = answer
        return answers

    def features(self, crops: Sequence[Crop]) -> Features:
        return Features.of(crops, self.framing)

    def predict_features(
        self, features: Features, voters: Iterable[str] | None = None
    ) -> list[Prediction]:
        chosen = self.pool(voters).weights
        opinions, foreign = self.opinions(features)
        if not chosen.keys() & opinions:
            raise InputError("The chosen models read strokes, and a picture has none.")
        pool = self.pool(chosen.keys() & opinions)
        probabilities = pool.combine(opinions)
        sure = probabilities.max(axis=1) * (1 - foreign) >= self.sure_above
        titles = {name: model.title for name, model in self.models.items()}
        images = features.maps[..., 0].copy()
        return [
            Prediction(
                self.labels,
                probabilities[row],
                bool(sure[row]),
                float(foreign[row]),
                {name: opinion[row] for name, opinion in opinions.items()},
                dict(pool.weights),
                titles,
                images[row],
            )
            for row in range(len(features))
        ]

    def opinions(self, features: Features) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """Return each model's calibrated probabilities, and those of "none of these".

        Every model that can read the features is asked, so that a scribble is noticed whichever
        models vote.
        """
        scores = {
            name: model.scores(features) / model.temperature
            for name, model in self.models.items()
            if features.has(model.view)
        }
        return opinions_from(scores, len(self.labels)) if scores else ({}, np.zeros(len(features)))

    def pool(self, voters: Iterable[str] | None = None) -> Pool:
        """Return the weights and calibration for these voters, fitted when first asked for.

        Each choice has its own, because a model's worth depends on its company.
        """
        chosen = frozenset(self.models if voters is None else voters)
        if chosen not in self.pools:
            if not (self.validation and chosen and chosen <= self.models.keys()):
                raise InputError(f"Choose one or more voters from: {', '.join(self.models)}.")
            self.pools[chosen] = self.validation.fit(
                [name for name in self.models if name in chosen]
            )
        return self.pools[chosen]

    def __repr__(self) -> str:
        return f"<Recognizer {self.name!r}: {len(self.labels)} labels, {len(self.models)} models>"


def opinions_from(
    scores: dict[str, np.ndarray], labels: int
) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """Turn calibrated scores into probabilities of the labels, and of "none of these"."""
    opinions = {name: softmax(own[:, :labels]) for name, own in scores.items()}
    foreign = [softmax(own)[:, -1] for own in scores.values() if own.shape[1] > labels]
    samples = len(next(iter(scores.values())))
    return opinions, np.mean(foreign, axis=0) if foreign else np.zeros(samples)

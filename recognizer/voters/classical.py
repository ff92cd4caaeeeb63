"""What the scikit-learn voters share.

Each writes its own ONNX graph: the usual converter's are too large at 345 classes, and too slow
for a live answer.
"""

from __future__ import annotations

import time
import warnings
from abc import abstractmethod
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from recognizer.training.estimators import interruptible
from recognizer.training.networks.recipe import Curve
from recognizer.training.voter import Assignment, Fitted, Voter

if TYPE_CHECKING:
    from recognizer.training.graph import Graph

_VALIDATION_SAMPLES = 5_000


@dataclass(frozen=True)
class TrainingSet:
    """What a model learns from. A model that learns in epochs adds to `curve`."""

    features: np.ndarray
    classes: np.ndarray
    validation_features: np.ndarray
    validation_classes: np.ndarray
    seed: int
    curve: Curve = field(default_factory=list)


@dataclass(frozen=True)
class ClassicalVoter(Voter):
    half_size: ClassVar[bool] = True  # whether its weights may be stored as float16

    samples: int = 80_000  # the most training samples to use

    @abstractmethod
    def learn(self, graph: Graph, data: TrainingSet) -> str:
        """Fit the model, write it into the graph, and return the value that holds its scores."""

    def fit(self, assignment: Assignment) -> Fitted:
        from sklearn.exceptions import ConvergenceWarning

        from recognizer.training.graph import Graph, halved

        corpus = assignment.corpus
        rows = corpus["train"].balanced(self.samples, assignment.seed)
        checks = corpus["validation"].spread(_VALIDATION_SAMPLES)
        data = TrainingSet(
            corpus.view("train", rows, self.view),
            corpus["train"].classes[rows],
            corpus.view("validation", checks, self.view),
            corpus["validation"].classes[checks],
            assignment.seed,
        )
        started, graph = time.monotonic(), Graph(data.features.shape[1])
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning), interruptible():
            model = graph.finish(self.learn(graph, data), len(corpus.labels))
        content = (halved(model) if self.half_size else model).SerializeToString()
        return Fitted(content, time.monotonic() - started, len(rows), data.curve)


def principal_components(graph: Graph, data: TrainingSet, most: int) -> tuple[str, np.ndarray]:
    """Return the projection as a value of the graph, and the projected training features."""
    from sklearn.decomposition import PCA

    pca = PCA(min(most, *data.features.shape), random_state=data.seed).fit(data.features)
    axes = pca.components_.T
    return graph.affine(graph.input, axes, -pca.mean_ @ axes), pca.transform(data.features)

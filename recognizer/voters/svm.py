"""A support vector machine with a Gaussian kernel, on principal components."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from recognizer.voters.classical import ClassicalVoter, TrainingSet, principal_components

if TYPE_CHECKING:
    from sklearn.svm import SVC

    from recognizer.training.graph import Graph


@dataclass(frozen=True)
class SupportVectors(ClassicalVoter):
    name, title = "svm", "SVM"
    explanation = (
        "For each pair of classes, a support vector machine finds the border with the widest "
        "margin. The border is a weighted sum of bell curves around the support vectors s, the "
        "hardest cases, so it can bend."
    )
    formula = r"f(x) = \sum_i \alpha_i y_i \, e^{-\gamma \lVert x - s_i \rVert^2} + b"

    view: str = "hog"
    samples: int = 50_000
    components: int = 64

    def learn(self, graph: Graph, data: TrainingSet) -> str:
        from sklearn.svm import SVC

        value, features = principal_components(graph, data, self.components)
        gamma = 0.8 / max(float(features.var(axis=0).sum()), 1e-6)
        model = SVC(C=6, gamma=gamma, cache_size=500).fit(features, data.classes)
        return export(graph, value, model)


def export(graph: Graph, value: str, model: SVC) -> str:
    """Score each class by its worst margin against any other class."""
    vectors, count = model.support_vectors_, len(model.classes_)
    owners = np.repeat(np.arange(count), model.n_support_)
    pairs = list(combinations(range(count), 2))
    weights = np.zeros((len(vectors), len(pairs)))
    for pair, (first, second) in enumerate(pairs):
        weights[owners == first, pair] = model.dual_coef_[second - 1, owners == first]
        weights[owners == second, pair] = model.dual_coef_[first, owners == second]
    sign = -1 if count == 2 else 1  # scikit-learn flips the margin of a two-class model

    closeness = graph.affine(value, 2 * vectors.T, -(vectors**2).sum(axis=1))
    closeness = graph("Sub", closeness, graph("ReduceSumSquare", value, [1]))
    kernel = graph("Exp", graph("Mul", closeness, float(model.gamma)))
    margins = graph.affine(kernel, sign * weights, sign * model.intercept_)
    duels = [[pair for pair, both in enumerate(pairs) if one in both] for one in range(count)]
    sides = np.where(np.array(pairs)[duels, 0] == np.arange(count)[:, None], 1.0, -1.0)
    return graph(
        "ReduceMin", graph("Mul", graph("Gather", margins, duels, axis=1), sides), [2], keepdims=0
    )

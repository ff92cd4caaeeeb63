"""Multinomial logistic regression."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from recognizer.voters.classical import ClassicalVoter, TrainingSet

if TYPE_CHECKING:
    from sklearn.linear_model import LogisticRegression

    from recognizer.training.graph import Graph


@dataclass(frozen=True)
class Logistic(ClassicalVoter):
    name, title = "logistic", "Logistic regression"
    explanation = (
        "Each class has one weight per feature. The weighted sums become probabilities through "
        "the softmax function. It is tiny and fast, but can only draw flat borders between "
        "classes."
    )
    formula = r"P(c \mid x) = \frac{e^{w_c \cdot x + b_c}}{\sum_j e^{w_j \cdot x + b_j}}"

    view: str = "hog"
    iterations: int = 100

    def learn(self, graph: Graph, data: TrainingSet) -> str:
        from sklearn.linear_model import LogisticRegression

        mean = data.features.mean(axis=0)  # centred features take far fewer iterations
        model = LogisticRegression(max_iter=self.iterations)
        # Half weights double the penalty, whose own parameter scikit-learn 1.10 renames.
        model.fit(data.features - mean, data.classes, np.full(len(data.classes), 0.5))
        return export(graph, graph("Sub", graph.input, mean), model)


def export(graph: Graph, value: str, model: LogisticRegression) -> str:
    return graph.output_layer(value, model.coef_.T, model.intercept_)

"""A multilayer perceptron."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from recognizer.training.networks.recipe import curve_point
from recognizer.voters.classical import ClassicalVoter, TrainingSet

if TYPE_CHECKING:
    from sklearn.neural_network import MLPClassifier

    from recognizer.training.graph import Graph

_CURVE_SAMPLES = 5_000


@dataclass(frozen=True)
class Perceptron(ClassicalVoter):
    name, title = "mlp", "MLP"
    explanation = (
        "A multilayer perceptron is the plainest neural network. Each layer takes weighted sums "
        "of all of the layer before, and sets the negative ones to zero. It does not know which "
        "inputs are neighbours in the image."
    )
    formula = r"h_{l+1} = \max(0,\; W_l h_l + b_l)"

    view: str = "pixels"
    hidden: tuple[int, ...] = (256, 128)
    epochs: int = 12

    def learn(self, graph: Graph, data: TrainingSet) -> str:
        from sklearn.metrics import log_loss
        from sklearn.neural_network import MLPClassifier

        mean = data.features.mean(axis=0)
        features, labels = data.features - mean, np.unique(data.classes)
        model = MLPClassifier(
            self.hidden,
            alpha=0.02,
            batch_size=min(256, len(features) // 20 + 1),
            learning_rate_init=0.002,
            random_state=np.random.RandomState(data.seed),  # a bare seed would repeat one shuffle
        )
        stride = len(features) // _CURVE_SAMPLES + 1
        checks = [
            (features[::stride], data.classes[::stride]),
            (data.validation_features - mean, data.validation_classes),
        ]
        for epoch in range(1, self.epochs + 1):
            model.partial_fit(features, data.classes, classes=labels)
            figures = []
            for inputs, truth in checks:
                probabilities = model.predict_proba(inputs)
                accuracy = np.mean(probabilities.argmax(axis=1) == truth)
                figures += [log_loss(truth, probabilities, labels=labels), accuracy]
            data.curve.append(curve_point(epoch, *figures))
        return export(graph, graph("Sub", graph.input, mean), model)


def export(graph: Graph, value: str, model: MLPClassifier) -> str:
    *hidden, (weights, bias) = zip(model.coefs_, model.intercepts_, strict=True)
    for layer in hidden:
        value = graph("Relu", graph.affine(value, *layer))
    return graph.output_layer(value, weights, bias)

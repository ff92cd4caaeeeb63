"""The scikit-learn models. Each recipe fits itself and returns its ONNX graph."""

import warnings
from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np
import onnx
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC

from recognizer.features.templates import class_means, overlaps, unit_rows
from recognizer.training import exports
from recognizer.training.graph import Graph, halved
from recognizer.training.networks.recipe import Curve, curve_point


@dataclass(frozen=True)
class Lesson:
    """What a model learns from. A model that learns in epochs adds to `curve`."""

    features: np.ndarray
    classes: np.ndarray
    validation_features: np.ndarray
    validation_classes: np.ndarray
    seed: int
    curve: Curve


@dataclass(frozen=True)
class ClassicalRecipe(ABC):
    samples: int  # the most training samples to use

    def fit(self, lesson: Lesson) -> onnx.ModelProto:
        graph = Graph(lesson.features.shape[1])
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            scores = self._fit(graph, lesson)
        return self._stored(graph.finish(scores, int(lesson.classes.max()) + 1))

    @abstractmethod
    def _fit(self, graph: Graph, lesson: Lesson) -> str: ...

    def _stored(self, model: onnx.ModelProto) -> onnx.ModelProto:
        return halved(model)


@dataclass(frozen=True)
class Neighbours(ClassicalRecipe):
    """k-NN among cluster centres of each class, so that no training sample is kept."""

    k: int = 5
    prototypes: int = 3_000
    components: int = 64

    def _fit(self, graph: Graph, lesson: Lesson) -> str:
        value, features = self._reduce(graph, lesson)
        count = lesson.classes.max() + 1
        centres = []
        for index in range(count):
            members = features[lesson.classes == index]
            clusters = max(min(self.prototypes // count, len(members) // 3), 1)
            means = KMeans(clusters, init="random", n_init=1, max_iter=20, random_state=lesson.seed)
            centres.append(means.fit(members).cluster_centers_)
        classes = np.repeat(np.arange(count), [len(own) for own in centres])
        k = min(self.k, len(classes) // count)
        return exports.neighbours(graph, value, np.concatenate(centres), classes, k)

    def _reduce(self, graph: Graph, lesson: Lesson) -> tuple[str, np.ndarray]:
        return _principal_components(graph, lesson, self.components)


@dataclass(frozen=True)
class TemplateNeighbours(Neighbours):
    """k-NN whose only features are the overlaps with each class's mean image."""

    def _reduce(self, graph: Graph, lesson: Lesson) -> tuple[str, np.ndarray]:
        templates = class_means(lesson.features, lesson.classes)
        features = overlaps(lesson.features, templates)
        mean = features.mean(axis=0)  # small numbers lose less when stored at half size
        unit = graph("LpNormalization", graph.input, axis=1)
        return graph.affine(unit, unit_rows(templates).T, -mean), features - mean


@dataclass(frozen=True)
class Logistic(ClassicalRecipe):
    iterations: int = 100

    def _fit(self, graph: Graph, lesson: Lesson) -> str:
        mean = lesson.features.mean(axis=0)  # centred features take far fewer iterations
        model = LogisticRegression(max_iter=self.iterations)
        # Half weights double the penalty, whose own parameter scikit-learn 1.10 renames.
        model.fit(lesson.features - mean, lesson.classes, np.full(len(lesson.classes), 0.5))
        return exports.logistic(graph, graph("Sub", graph.input, mean), model)


@dataclass(frozen=True)
class Forest(ClassicalRecipe):
    trees: int = 50
    leaves: int = 700

    def _fit(self, graph: Graph, lesson: Lesson) -> str:
        model = RandomForestClassifier(
            self.trees,
            max_depth=18,
            max_leaf_nodes=self.leaves,
            n_jobs=-1,
            random_state=lesson.seed,
        )
        return exports.forest(graph, graph.input, model.fit(lesson.features, lesson.classes))

    def _stored(self, model: onnx.ModelProto) -> onnx.ModelProto:
        return model  # a rounded threshold would send some samples down the wrong branch


@dataclass(frozen=True)
class SupportVectors(ClassicalRecipe):
    components: int = 64

    def _fit(self, graph: Graph, lesson: Lesson) -> str:
        value, features = _principal_components(graph, lesson, self.components)
        gamma = 0.8 / max(float(features.var(axis=0).sum()), 1e-6)
        model = SVC(C=6, gamma=gamma, cache_size=500).fit(features, lesson.classes)
        return exports.support_vectors(graph, value, model)


@dataclass(frozen=True)
class Perceptron(ClassicalRecipe):
    hidden: tuple[int, ...] = (256, 128)
    epochs: int = 12

    def _fit(self, graph: Graph, lesson: Lesson) -> str:
        mean = lesson.features.mean(axis=0)
        features, labels = lesson.features - mean, np.unique(lesson.classes)
        model = MLPClassifier(
            self.hidden,
            alpha=0.02,
            batch_size=min(256, len(features) // 20 + 1),
            learning_rate_init=0.002,
            random_state=np.random.RandomState(lesson.seed),  # a bare seed would repeat one shuffle
        )
        checks = [
            (
                features[:: len(features) // 5_000 + 1],
                lesson.classes[:: len(features) // 5_000 + 1],
            ),
            (lesson.validation_features - mean, lesson.validation_classes),
        ]
        for epoch in range(1, self.epochs + 1):
            model.partial_fit(features, lesson.classes, classes=labels)
            figures = []
            for inputs, truth in checks:
                odds = model.predict_proba(inputs)
                figures += [log_loss(truth, odds, labels=labels), np.mean(odds.argmax(1) == truth)]
            lesson.curve.append(curve_point(epoch, *figures))
        return exports.perceptron(graph, graph("Sub", graph.input, mean), model)


def _principal_components(graph: Graph, lesson: Lesson, most: int) -> tuple[str, np.ndarray]:
    pca = PCA(min(most, *lesson.features.shape), random_state=lesson.seed).fit(lesson.features)
    return exports.project(graph, pca), pca.transform(lesson.features)

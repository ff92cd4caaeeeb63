"""k nearest neighbours, among cluster centres so that no training sample is kept."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from recognizer.voters.classical import ClassicalVoter, TrainingSet, principal_components

if TYPE_CHECKING:
    from recognizer.training.graph import Graph


@dataclass(frozen=True)
class Neighbours(ClassicalVoter):
    name, title = "knn", "HOG k-NN"
    explanation = (
        "A histogram of oriented gradients (HOG), h, says which way the edges run in each part of "
        "the image. The model finds the k stored prototypes p whose histograms are nearest, and "
        "they vote. Prototypes are cluster centres, so no training sample is kept."
    )
    formula = r"d(x, p) = \lVert h(x) - p \rVert"

    view: str = "hog"
    k: int = 5
    prototypes: int = 3_000
    components: int = 64

    def learn(self, graph: Graph, data: TrainingSet) -> str:
        from sklearn.cluster import KMeans

        value, features = self._reduce(graph, data)
        count = data.classes.max() + 1
        centres = []
        for index in range(count):
            members = features[data.classes == index]
            clusters = max(min(self.prototypes // count, len(members) // 3), 1)
            means = KMeans(clusters, init="random", n_init=1, max_iter=20, random_state=data.seed)
            centres.append(means.fit(members).cluster_centers_)
        classes = np.repeat(np.arange(count), [len(own) for own in centres])
        k = min(self.k, len(classes) // count)
        return export(graph, value, np.concatenate(centres), classes, k)

    def _reduce(self, graph: Graph, data: TrainingSet) -> tuple[str, np.ndarray]:
        return principal_components(graph, data, self.components)


def export(graph: Graph, value: str, points: np.ndarray, classes: np.ndarray, k: int) -> str:
    """Log of each class's share of the k nearest points."""
    nearness = graph.affine(value, points.T, -(points**2).sum(axis=1) / 2)
    _, nearest = graph.several(2, "TopK", nearness, [k])
    found = graph("Gather", classes.astype(np.int64), nearest)
    ballots = graph("OneHot", found, int(classes.max()) + 1, [0.0, 1 / k])
    return graph.log_share(graph("ReduceSum", ballots, [1], keepdims=0), classes.max() + 1)

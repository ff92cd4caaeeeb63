"""A random forest."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from recognizer.voters.classical import ClassicalVoter, TrainingSet

if TYPE_CHECKING:
    from sklearn.ensemble import RandomForestClassifier

    from recognizer.training.graph import Graph

_CLASSES_PER_LEAF = 3


@dataclass(frozen=True)
class Forest(ClassicalVoter):
    name, title = "forest", "Random forest"
    explanation = (
        "Each of T decision trees asks a chain of yes-or-no questions about single features. Each "
        "tree grew on a different random draw of the samples and features, so their mistakes "
        "differ, and their mean is better than any one of them."
    )
    formula = r"P(c \mid x) = \frac{1}{T} \sum_{t=1}^{T} P_t(c \mid x)"
    half_size = False  # a rounded threshold would send some samples down the wrong branch

    view: str = "pixels"
    trees: int = 50
    leaves: int = 700

    def learn(self, graph: Graph, data: TrainingSet) -> str:
        from sklearn.ensemble import RandomForestClassifier

        model = RandomForestClassifier(
            self.trees, max_depth=18, max_leaf_nodes=self.leaves, n_jobs=-1, random_state=data.seed
        )
        return export(graph, graph.input, model.fit(data.features, data.classes))


def export(graph: Graph, value: str, model: RandomForestClassifier) -> str:
    """Walk all the trees at once, a level per step. A leaf keeps only its likeliest classes."""
    from onnx import TensorProto

    trees = [estimator.tree_ for estimator in model.estimators_]
    roots = np.cumsum([0] + [tree.node_count for tree in trees[:-1]])
    children, likeliest, shares = [], [], []
    for root, tree in zip(roots, trees, strict=True):
        pairs = np.stack([tree.children_left, tree.children_right], axis=1)
        # A leaf leads to itself, so shallow branches wait for the deep ones.
        children.append(root + np.where(pairs < 0, np.arange(tree.node_count)[:, None], pairs))
        likeliest.append(np.argsort(-tree.value[:, 0], axis=1)[:, :_CLASSES_PER_LEAF].copy())
        shares.append(np.take_along_axis(tree.value[:, 0], likeliest[-1], axis=1))

    def table(parts: list[np.ndarray], stored: type, used: int) -> str:
        return graph("Cast", np.concatenate(parts).astype(stored), to=used)

    child = table([pairs.ravel() for pairs in children], np.int32, TensorProto.INT32)
    feature = table([tree.feature.clip(0) for tree in trees], np.int16, TensorProto.INT32)
    threshold = table([tree.threshold for tree in trees], np.float32, TensorProto.FLOAT)
    zeros = graph("Mul", graph("ReduceMax", value, [1]), 0.0)
    node = graph("Add", graph("Cast", zeros, to=TensorProto.INT32), roots.astype(np.int32))
    for _ in range(max(tree.max_depth for tree in trees)):
        tested = graph("GatherElements", value, graph("Gather", feature, node), axis=1)
        goes_right = graph("Greater", tested, graph("Gather", threshold, node))
        branch = graph(
            "Add", graph("Add", node, node), graph("Cast", goes_right, to=TensorProto.INT32)
        )
        node = graph("Gather", child, branch)

    votes = [
        graph("Flatten", graph("Gather", leaves, node))
        for leaves in (
            table(likeliest, np.int16, TensorProto.INT32),
            table(shares, np.float16, TensorProto.FLOAT),
        )
    ]
    empty = graph("Add", zeros, np.zeros(model.n_classes_))
    tally = graph("ScatterElements", empty, *votes, axis=1, reduction="add")
    return graph.log_share(graph("Div", tally, float(len(trees))), model.n_classes_)

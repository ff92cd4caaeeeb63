"""k-NN whose only features are the overlaps with each class's mean image."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from recognizer.features.templates import class_means, overlaps, unit_rows
from recognizer.voters.classical import TrainingSet
from recognizer.voters.knn import Neighbours

if TYPE_CHECKING:
    from recognizer.training.graph import Graph


@dataclass(frozen=True)
class TemplateNeighbours(Neighbours):
    name, title = "template_knn", "Template k-NN"
    explanation = (
        "A template is the mean image of a class. The model measures how much an image x overlaps "
        "each template t, and knows nothing else about it. It then finds the k stored prototypes "
        "with the most similar overlaps, and they vote."
    )
    formula = r"f_c(x) = \frac{x \cdot t_c}{\lVert x \rVert \, \lVert t_c \rVert}"

    view: str = "pixels"
    samples: int = 60_000
    k: int = 9

    def _reduce(self, graph: Graph, data: TrainingSet) -> tuple[str, np.ndarray]:
        templates = class_means(data.features, data.classes)
        features = overlaps(data.features, templates)
        mean = features.mean(axis=0)  # small numbers lose less when stored at half size
        unit = graph("LpNormalization", graph.input, axis=1)
        return graph.affine(unit, unit_rows(templates).T, -mean), features - mean

"""What a network is trained on and for how long. Importing this does not import torch."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

Curve = list[dict[str, float]]


def curve_point(*figures: float) -> dict[str, float]:
    names = ("epoch", "loss", "accuracy", "validation_loss", "validation_accuracy")
    return {name: round(float(figure), 5) for name, figure in zip(names, figures, strict=True)}


@dataclass(frozen=True)
class NetworkRecipe:
    architecture: str
    epochs: float
    batch_size: int
    learning_rate: float = 0.005
    weight_decay: float = 0.1
    label_smoothing: float = 0.02
    distortion: float = 1.0  # how strongly handwriting is varied


@dataclass(frozen=True)
class Feed:
    """Training samples, made on demand so that they never all stand in memory."""

    inputs: Callable[[np.ndarray, np.random.Generator], np.ndarray]  # augmented, for these indices
    classes: np.ndarray
    epoch: np.ndarray  # the indices of one epoch; rare kinds of sample stand more than once
    validation_inputs: np.ndarray
    validation_classes: np.ndarray
    lengths: np.ndarray | None = None  # of samples that are padded to the longest of their batch

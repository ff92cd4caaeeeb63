"""Combine several models' probabilities into one answer."""

from dataclasses import dataclass

import numpy as np


def softmax(scores: np.ndarray) -> np.ndarray:
    exponentials = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return exponentials / exponentials.sum(axis=-1, keepdims=True)


def log_of(probabilities: np.ndarray) -> np.ndarray:
    return np.log(probabilities + 1e-12)


@dataclass(frozen=True)
class Pool:
    """A weighted mean of some models' probabilities, sharpened or softened to be calibrated."""

    weights: dict[str, float]
    temperature: float
    geometric: bool = False  # then a label needs every heavy voter's support, not just one's

    def log_mean(self, opinions: dict[str, np.ndarray]) -> np.ndarray:
        shares = self.weights.items()
        if self.geometric:
            return np.add.reduce([weight * log_of(opinions[name]) for name, weight in shares])
        return log_of(np.add.reduce([weight * opinions[name] for name, weight in shares]))

    def combine(self, opinions: dict[str, np.ndarray]) -> np.ndarray:
        return softmax(self.log_mean(opinions) / self.temperature)

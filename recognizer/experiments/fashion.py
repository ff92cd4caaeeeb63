"""Fashion from first principles: softmax regression and PCA, written out in NumPy."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from recognizer.datasets.fashion import LABELS
from recognizer.experiments.bench import Bench, Labelled, flat, timed
from recognizer.experiments.marks import fitted
from recognizer.experiments.neighbours import accuracy_by_k

_CURVE_POINTS = 60
_MAP_POINTS = 2_000
_SOLVER_ITERATIONS = 150


def descend(
    pixels: np.ndarray, classes: np.ndarray, rate: float
) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """Yield softmax regression's weights, biases and loss, at the start and after every step."""
    targets = np.eye(classes.max() + 1, dtype=pixels.dtype)[classes]
    weights = np.zeros((pixels.shape[1], targets.shape[1]), pixels.dtype)
    biases = np.zeros(targets.shape[1], pixels.dtype)
    while True:
        scores = pixels @ weights + biases
        scores -= scores.max(axis=1, keepdims=True)  # so that exp cannot overflow
        log_odds = scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))
        yield weights, biases, -float((targets * log_odds).sum(axis=1).mean())
        errors = (np.exp(log_odds) - targets) / len(pixels)
        weights = weights - rate * (errors.T @ pixels).T
        biases = biases - rate * errors.sum(axis=0)


def principal_plane(centred: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each sample's place along the two axes of most variance, and their shares of it."""
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    return centred @ axes[:, [-1, -2]], variances[[-1, -2]] / variances.sum()


def run(bench: Bench, samples: int, steps: int, rate: float, k: int, seed: int) -> dict[str, Any]:
    images, classes = bench.images("fashion", ["train"], samples, seed)
    test_images, truth = bench.images("fashion", ["t10k"], samples, seed)
    mean = images.mean(axis=0)  # centred pixels allow a larger learning rate
    train, test = (flat(images - mean), classes), (flat(test_images - mean), truth)

    (curve, weights), seconds = timed(_learning_curve, bench, train, test, steps, rate)
    rivals = {"scikit-learn regression": (_solved, train, test), "k-NN": (_voted, train, test, k)}
    results = bench.sweep("scikit-learn's regression, and k-NN", timed, list(rivals.values()))
    outcomes = {
        "NumPy regression": (curve[-1]["accuracy"], seconds),
        **dict(zip(rivals, results, strict=True)),
    }
    places, shares = principal_plane(train[0])
    return {
        "samples": len(classes),
        "tested": len(truth),
        "labels": LABELS,
        "curve": curve,
        "models": {name: {"accuracy": a, "seconds": s} for name, (a, s) in outcomes.items()},
        "weights": np.rint(weights.T / np.abs(weights).max() * 99).astype(int),
        "map": {
            "places": places[:_MAP_POINTS].astype(float).round(1),
            "classes": classes[:_MAP_POINTS],
            "variance": shares,
        },
    }


def _learning_curve(
    bench: Bench, train: Labelled, test: Labelled, steps: int, rate: float
) -> tuple[list[dict[str, float]], np.ndarray]:
    curve = []
    for step, (weights, biases, loss) in enumerate(islice(descend(*train, rate), steps + 1)):
        if step % max(steps // _CURVE_POINTS, 1) == 0 or step == steps:
            accuracy = np.mean((test[0] @ weights + biases).argmax(axis=1) == test[1])
            curve.append({"step": step, "loss": loss, "accuracy": accuracy})
            bench.progress("Gradient descent", step, steps)
    return curve, weights


def _solved(train: Labelled, test: Labelled) -> float:
    return fitted(LogisticRegression(max_iter=_SOLVER_ITERATIONS), train).score(*test)


def _voted(train: Labelled, test: Labelled, k: int) -> float:
    return accuracy_by_k(train, test, k)[-1]

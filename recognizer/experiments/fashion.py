"""Fashion from first principles: softmax regression and PCA, written out in NumPy."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from recognizer.experiments.experiment import Experiment
from recognizer.experiments.findings import UNPUBLISHED, Finding, Record, percentage
from recognizer.experiments.neighbours import accuracy_by_k
from recognizer.experiments.runner import Labelled, Runner, flat, timed
from recognizer.experiments.settings import (
    SEED,
    K,
    NumberSetting,
    samples_setting,
)
from recognizer.tasks import task_named
from recognizer.tasks.fashion import LABELS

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
        log_probabilities = scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))
        yield weights, biases, -float((targets * log_probabilities).sum(axis=1).mean())
        errors = (np.exp(log_probabilities) - targets) / len(pixels)
        weights = weights - rate * (errors.T @ pixels).T
        biases = biases - rate * errors.sum(axis=0)


def principal_plane(centred: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each sample's place along the two axes of most variance, and their shares of it."""
    variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
    return centred @ axes[:, [-1, -2]], variances[[-1, -2]] / variances.sum()


def run(runner: Runner, samples: int, steps: int, rate: float, k: int, seed: int) -> dict[str, Any]:
    images, classes = runner.images("fashion", ["train"], samples, seed)
    test_images, truth = runner.images("fashion", ["t10k"], samples, seed)
    mean = images.mean(axis=0)  # centred pixels allow a larger learning rate
    train, test = (flat(images - mean), classes), (flat(test_images - mean), truth)

    (curve, weights), seconds = timed(_learning_curve, runner, train, test, steps, rate)
    rivals = {"scikit-learn regression": (_solved, train, test), "k-NN": (_voted, train, test, k)}
    results = runner.sweep("scikit-learn's regression, and k-NN", timed, list(rivals.values()))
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
    runner: Runner, train: Labelled, test: Labelled, steps: int, rate: float
) -> tuple[list[dict[str, float]], np.ndarray]:
    curve = []
    for step, (weights, biases, loss) in enumerate(islice(descend(*train, rate), steps + 1)):
        if step % max(steps // _CURVE_POINTS, 1) == 0 or step == steps:
            accuracy = np.mean((test[0] @ weights + biases).argmax(axis=1) == test[1])
            curve.append({"step": step, "loss": loss, "accuracy": accuracy})
            runner.progress("Gradient descent", step, steps)
    return curve, weights


def _solved(train: Labelled, test: Labelled) -> float:
    from sklearn.linear_model import LogisticRegression

    from recognizer.experiments.evaluation import fitted

    return fitted(LogisticRegression(max_iter=_SOLVER_ITERATIONS), train).score(*test)


def _voted(train: Labelled, test: Labelled, k: int) -> float:
    return accuracy_by_k(train, test, k)[-1]


def findings(record: Record) -> list[Finding]:
    accuracies = {name: model["accuracy"] for name, model in record["models"].items()}
    leads = {name: 100 * (accuracies["k-NN"] - own) for name, own in accuracies.items()}
    return [
        Finding(
            "k-NN's lead over the NumPy regression",
            "about 3 points",
            f"{leads['NumPy regression']:.1f} points",
        ),
        Finding(
            "Its lead over scikit-learn's",
            UNPUBLISHED,
            f"{leads['scikit-learn regression']:.1f} points",
        ),
        *(Finding(name, UNPUBLISHED, percentage(own)) for name, own in accuracies.items()),
    ]


EXPERIMENT = Experiment(
    name="fashion",
    title="Fashion from first principles",
    question="How far does a classifier of a few lines of NumPy get?",
    set_up=(
        "Fit softmax regression to Fashion-MNIST's 60,000 training images by plain gradient "
        "descent, written out in NumPy. Test it beside scikit-learn's regression and k-NN, "
        "and flatten the images to two dimensions with PCA."
    ),
    remarks=(
        "The recorded lead is close to the published one, but much of it comes from stopping the "
        "descent early: the loss is still falling. scikit-learn's solver takes the same model "
        "further, and most of the lead goes."
    ),
    task=task_named("fashion"),
    settings=(
        samples_setting(60_000),
        NumberSetting("steps", "Descent steps", 300, (1, 100_000), (30, 100, 300, 1_000)),
        NumberSetting("rate", "Learning rate", 0.2, (1e-6, 100), (0.002, 0.02, 0.2, 0.5, 1.0, 5.0)),
        K,
        SEED,
    ),
    run=run,
    findings=findings,
)

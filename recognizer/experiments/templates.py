"""Templates: a digit described by ten numbers, its overlaps with the mean image of each digit."""

from typing import Any

import numpy as np

from recognizer.experiments.experiment import Experiment
from recognizer.experiments.findings import UNPUBLISHED, Finding, Record, percentage, winner
from recognizer.experiments.neighbours import accuracy_by_k, right_by_k
from recognizer.experiments.runner import Labelled, Runner, flat, split
from recognizer.experiments.settings import (
    SEED,
    ChoiceSetting,
    NumberSetting,
    samples_setting,
)
from recognizer.features.templates import class_means, overlaps
from recognizer.tasks import task_named

_FOLDS = 5
_PIXEL_K = 5


def _distances(pixels: np.ndarray, templates: np.ndarray) -> np.ndarray:
    from sklearn.metrics import euclidean_distances

    return euclidean_distances(pixels, templates)


_OVERLAPS = {
    "product": lambda pixels, templates: pixels @ templates.T,
    "cosine": overlaps,
    "distance": _distances,
}


def run(runner: Runner, samples: int, overlap: str, most_k: int, seed: int) -> dict[str, Any]:
    from recognizer.experiments.evaluation import evaluate

    images, classes = runner.images("mnist", ["train", "t10k"], samples, seed)
    train, test = split(flat(images), classes, 0.8)

    grid = [(train, fold, overlap, most_k) for fold in range(_FOLDS)]
    by_k = np.mean(runner.sweep("Searching for k", _fold_by_k, grid), axis=0)
    best_k = int(by_k.argmax()) + 1

    models = _five_algorithms(best_k, seed)
    described = _described(train, test, overlap)
    scores = runner.sweep("Five algorithms", evaluate, [(m, *described) for m in models.values()])
    by_overlap = runner.sweep(
        "Other overlaps",
        overlap_accuracy_by_k,
        [(train, test, kind, best_k) for kind in _OVERLAPS],
    )
    *pixel_folds, pixel_test = runner.sweep(
        "Raw-pixel baseline",
        _pixel_accuracy,
        [*((train, fold) for fold in range(_FOLDS)), (train, test)],
    )
    return {
        "samples": len(classes),
        "tested": len(test[1]),
        "labels": [str(digit) for digit in range(10)],
        "templates": np.rint(class_means(*train) * 99).astype(int),
        "validation_by_k": by_k,
        "best_k": best_k,
        "models": dict(zip(models, scores, strict=True)),
        "overlaps": {kind: scores[-1] for kind, scores in zip(_OVERLAPS, by_overlap, strict=True)},
        "pixels": {"k": _PIXEL_K, "validation": np.mean(pixel_folds), "test": pixel_test},
    }


def _five_algorithms(k: int, seed: int) -> dict[str, Any]:
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.linear_model import LogisticRegression
    from sklearn.naive_bayes import GaussianNB
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.tree import DecisionTreeClassifier

    return {
        "k-NN": KNeighborsClassifier(k),
        "Logistic regression": make_pipeline(StandardScaler(), LogisticRegression(max_iter=300)),
        "Naive Bayes": GaussianNB(),
        "Decision tree": DecisionTreeClassifier(random_state=seed),
        "Random forest": RandomForestClassifier(50, random_state=seed),
    }


def _described(train: Labelled, test: Labelled, overlap: str) -> tuple[Labelled, Labelled]:
    """Replace pixels by overlaps. The templates come from the training part alone."""
    templates, describe = class_means(*train), _OVERLAPS[overlap]
    return (describe(train[0], templates), train[1]), (describe(test[0], templates), test[1])


def _fold(whole: Labelled, fold: int) -> tuple[Labelled, Labelled]:
    from sklearn.model_selection import KFold

    pixels, classes = whole
    kept, held = list(KFold(_FOLDS).split(classes))[fold]
    return (pixels[kept], classes[kept]), (pixels[held], classes[held])


def _fold_by_k(whole: Labelled, fold: int, overlap: str, most_k: int) -> np.ndarray:
    return overlap_accuracy_by_k(*_fold(whole, fold), overlap, most_k)


def overlap_accuracy_by_k(train: Labelled, test: Labelled, overlap: str, most_k: int) -> np.ndarray:
    from sklearn.neighbors import KDTree

    (known, classes), (queries, truth) = _described(train, test, overlap)
    # In ten dimensions a tree is quicker than comparing every pair.
    rows = KDTree(known).query(queries, most_k, return_distance=False)
    return right_by_k(classes[rows], truth) / len(truth)


def _pixel_accuracy(train: Labelled, test_or_fold: Labelled | int) -> float:
    parts = _fold(train, test_or_fold) if isinstance(test_or_fold, int) else (train, test_or_fold)
    return accuracy_by_k(*parts, _PIXEL_K)[-1]


def findings(record: Record) -> list[Finding]:
    confusion = np.array(record["models"]["k-NN"]["confusion"])
    mistakes = confusion.sum(axis=0) + confusion.sum(axis=1) - 2 * confusion.diagonal()
    worst = "{}, {} and {}".format(*sorted(np.argsort(-mistakes, kind="stable")[:3]))
    return [
        Finding(
            "k-NN on the ten overlaps", "87.10%", percentage(record["models"]["k-NN"]["accuracy"])
        ),
        Finding("Best k", "14", str(record["best_k"])),
        Finding("Raw pixels, cross-validated", "97%", percentage(record["pixels"]["validation"])),
        Finding("Digits confused most", "3, 5 and 8", worst),
        Finding("Best of the five algorithms", UNPUBLISHED, winner(record)),
    ]


EXPERIMENT = Experiment(
    name="templates",
    title="Templates",
    question="Are ten numbers enough to tell the digits apart?",
    set_up=(
        "Average the training images of each digit into a template, and describe every image by "
        "nothing but its overlap with the ten templates. Five algorithms learn from those ten "
        "numbers, on four fifths of MNIST's 70,000 images, and are tested on the rest. "
        "k-NN on all 784 pixels is the baseline."
    ),
    remarks=(
        "The recorded k-NN does a little better. Overlap can be defined in several ways, and the "
        "choice moves the score by about as much as this gap. The top of the curve over k is "
        "nearly level, so small changes move the best k a long way. "
        "The digit 9 is among the most confused because it is mixed up with 4."
    ),
    task=task_named("digits"),
    settings=(
        samples_setting(70_000),
        ChoiceSetting("overlap", "Overlap", "product", tuple(_OVERLAPS)),
        NumberSetting("most_k", "Largest k to try", 30, (2, 100), (10, 20, 30, 50, 100)),
        SEED,
    ),
    run=run,
    findings=findings,
)

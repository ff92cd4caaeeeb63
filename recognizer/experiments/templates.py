"""Templates: a digit described by ten numbers, its overlaps with the mean image of each digit."""

from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import euclidean_distances
from sklearn.model_selection import KFold
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KDTree, KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from recognizer.experiments.bench import Bench, Labelled, flat, split
from recognizer.experiments.marks import examined
from recognizer.experiments.neighbours import accuracy_by_k, right_by_k
from recognizer.features.templates import class_means, overlaps

_FOLDS = 5
_PIXEL_K = 5
_OVERLAPS = {
    "product": lambda pixels, templates: pixels @ templates.T,
    "cosine": overlaps,
    "distance": euclidean_distances,
}


def run(bench: Bench, samples: int, overlap: str, most_k: int, seed: int) -> dict[str, Any]:
    images, classes = bench.images("mnist", ["train", "t10k"], samples, seed)
    train, test = split(flat(images), classes, 0.8)

    grid = [(train, fold, overlap, most_k) for fold in range(_FOLDS)]
    by_k = np.mean(bench.sweep("Searching for k", _fold_by_k, grid), axis=0)
    best_k = int(by_k.argmax()) + 1

    models = {
        "k-NN": KNeighborsClassifier(best_k),
        "Logistic regression": make_pipeline(StandardScaler(), LogisticRegression(max_iter=300)),
        "Naive Bayes": GaussianNB(),
        "Decision tree": DecisionTreeClassifier(random_state=seed),
        "Random forest": RandomForestClassifier(50, random_state=seed),
    }
    described = _described(train, test, overlap)
    marks = bench.sweep("Five algorithms", examined, [(m, *described) for m in models.values()])
    by_overlap = bench.sweep(
        "Other overlaps",
        _overlap_accuracy_by_k,
        [(train, test, kind, best_k) for kind in _OVERLAPS],
    )
    *pixel_folds, pixel_test = bench.sweep(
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
        "models": dict(zip(models, marks, strict=True)),
        "overlaps": {kind: scores[-1] for kind, scores in zip(_OVERLAPS, by_overlap, strict=True)},
        "pixels": {"k": _PIXEL_K, "validation": np.mean(pixel_folds), "test": pixel_test},
    }


def _described(train: Labelled, test: Labelled, overlap: str) -> tuple[Labelled, Labelled]:
    """Replace pixels by overlaps. The templates come from the training part alone."""
    templates, describe = class_means(*train), _OVERLAPS[overlap]
    return (describe(train[0], templates), train[1]), (describe(test[0], templates), test[1])


def _fold(whole: Labelled, fold: int) -> tuple[Labelled, Labelled]:
    pixels, classes = whole
    kept, held = list(KFold(_FOLDS).split(classes))[fold]
    return (pixels[kept], classes[kept]), (pixels[held], classes[held])


def _fold_by_k(whole: Labelled, fold: int, overlap: str, most_k: int) -> np.ndarray:
    return _overlap_accuracy_by_k(*_fold(whole, fold), overlap, most_k)


def _overlap_accuracy_by_k(
    train: Labelled, test: Labelled, overlap: str, most_k: int
) -> np.ndarray:
    (known, classes), (queries, truth) = _described(train, test, overlap)
    # In ten dimensions a tree is quicker than comparing every pair.
    rows = KDTree(known).query(queries, most_k, return_distance=False)
    return right_by_k(classes[rows], truth) / len(truth)


def _pixel_accuracy(train: Labelled, test_or_fold: Labelled | int) -> float:
    parts = _fold(train, test_or_fold) if isinstance(test_or_fold, int) else (train, test_or_fold)
    return accuracy_by_k(*parts, _PIXEL_K)[-1]

"""Fit a model and score its answers."""

import warnings
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import average_precision_score, confusion_matrix, recall_score, roc_auc_score

from recognizer.experiments.runner import Labelled, timed
from recognizer.training.estimators import interruptible


def fitted(model: Any, train: Labelled) -> Any:
    """Fit a scikit-learn model whose number of iterations is limited on purpose."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning), interruptible():
        return model.fit(*train)


def evaluate(model: Any, train: Labelled, test: Labelled) -> dict[str, Any]:
    """Fit anything with `fit` and `predict_proba`, and return its scores and CPU times."""
    _, fit_seconds = timed(fitted, model, train)
    probabilities, test_seconds = timed(model.predict_proba, test[0])
    seen, seen_classes = (part[: len(test[1])] for part in train)
    return {
        **classification_scores(probabilities, test[1]),
        "training_accuracy": np.mean(model.predict_proba(seen).argmax(axis=1) == seen_classes),
        "fit_seconds": fit_seconds,
        "test_seconds": test_seconds,
    }


def classification_scores(probabilities: np.ndarray, truth: np.ndarray) -> dict[str, Any]:
    """Averages give each class that is in the test an equal say."""
    answers, present = probabilities.argmax(axis=1), np.unique(truth)
    is_class, of_class = truth[:, None] == present, probabilities[:, present]
    return {
        "accuracy": np.mean(answers == truth),
        "recall": recall_score(truth, answers, labels=present, average="macro"),
        "mean_average_precision": average_precision_score(is_class, of_class),
        "auc": roc_auc_score(is_class, of_class),
        "confusion": confusion_matrix(truth, answers, labels=np.arange(probabilities.shape[1])),
    }

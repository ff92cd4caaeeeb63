"""The figures that need every probability, finished here so that a report need not keep them."""

import numpy as np
from sklearn.metrics import average_precision_score, roc_auc_score

from recognizer.reports.report import Rankings

# The recalls at which the curves are kept. Good models differ only near full recall.
_RECALLS = 1 - np.linspace(0.99, 0, 40) ** 2
_BINS = 10


def rankings(probabilities: np.ndarray, truth: np.ndarray) -> Rankings:
    """Score each class against the rest."""
    classes = probabilities.shape[1]
    hits, false_alarms = np.zeros((2, classes, len(_RECALLS)), np.uint32)
    auc, average_precision = np.full((2, classes), np.nan, np.float32)
    for index in np.unique(truth):
        is_own, scores = truth == index, np.ascontiguousarray(probabilities[:, index])
        hits[index], false_alarms[index] = _curve(scores[is_own], scores[~is_own])
        average_precision[index] = average_precision_score(is_own, scores)
        if not is_own.all():
            auc[index] = roc_auc_score(is_own, scores)
    return Rankings(hits, false_alarms, auc, average_precision)


def _curve(own: np.ndarray, others: np.ndarray) -> list[np.ndarray]:
    """Count the scores of each kind that reach the threshold of each recall."""
    own, others = np.sort(own), np.sort(others)
    thresholds = own[-np.ceil(_RECALLS * len(own)).astype(int)]
    return [len(scores) - np.searchsorted(scores, thresholds) for scores in (own, others)]


def calibration_bins(probabilities: np.ndarray, truth: np.ndarray) -> dict[str, list[float]]:
    """Group the answers into tenths by confidence. Empty groups are left out."""
    confidence, right = probabilities.max(axis=1), probabilities.argmax(axis=1) == truth
    bins = np.minimum((confidence * _BINS).astype(int), _BINS - 1)
    members = [bins == index for index in np.unique(bins)]
    return {
        "samples": [int(rows.sum()) for rows in members],
        "confidence": [round(float(confidence[rows].mean(dtype=float)), 5) for rows in members],
        "accuracy": [round(float(right[rows].mean()), 5) for rows in members],
    }

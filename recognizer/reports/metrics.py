"""The figures that need every probability, finished here so that a report need not keep them."""

import numpy as np

from recognizer.reports.report import Rankings

# The recalls at which the curves are kept. Good models differ only near full recall.
_RECALLS = 1 - np.linspace(0.99, 0, 40) ** 2
_BINS = 10


def rankings(probabilities: np.ndarray, truth: np.ndarray) -> Rankings:
    """Score each class against the rest as scikit-learn does, with one sort for all its figures."""
    classes = probabilities.shape[1]
    hits, false_alarms = np.zeros((2, classes, len(_RECALLS)), np.uint32)
    auc, average_precision = np.full((2, classes), np.nan, np.float32)
    for index in np.unique(truth):
        column = np.ascontiguousarray(probabilities[:, index])
        own, others = np.sort(column[truth == index]), np.sort(column[truth != index])
        thresholds = own[::-1]
        found = len(own) - np.searchsorted(own, thresholds)
        below, not_above = (np.searchsorted(others, thresholds, side) for side in ("left", "right"))
        alarms = len(others) - below
        auc[index] = np.mean(below + not_above) / 2 / max(len(others), 1)
        average_precision[index] = np.mean(found / (found + alarms))
        kept = np.ceil(_RECALLS * len(own)).astype(int) - 1
        hits[index], false_alarms[index] = found[kept], alarms[kept]
    return Rankings(hits, false_alarms, auc, average_precision)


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

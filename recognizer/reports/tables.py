"""A report's figures as tables. Shares are in percent."""

import numpy as np
import pandas as pd

from recognizer.reports.answers import confused_pairs, precision_recall_f1
from recognizer.reports.report import Report, Scorecard
from recognizer.reports.significance import confidence_interval


def leaderboard(report: Report) -> pd.DataFrame:
    """A row per model, by its name, the best first. The vote leads any model that it ties with."""
    rows = {name: _standing(card, len(report.labels)) for name, card in report.models.items()}
    frame = pd.DataFrame.from_dict(rows, orient="index")[::-1]
    return frame.sort_values("Accuracy", ascending=False, kind="stable")


def _standing(card: Scorecard, classes: int) -> dict[str, str | float]:
    confusion, right = card.answers.confusion(classes), card.answers.right
    tested = confusion.any(axis=1)
    precision, recall, f1 = 100 * precision_recall_f1(confusion)[:, tested].mean(axis=1)
    low, high = confidence_interval(right)
    return {
        "Model": card.title,
        "Accuracy": 100 * right.mean(),
        "95% from": 100 * low,
        "95% to": 100 * high,
        "Top-3": 100 * card.answers.in_top.mean(),
        "Precision": precision,
        "Recall": recall,
        "F1": f1,
        "mAP": 100 * float(card.rankings.average_precision[tested].mean()),
        "AUC": float(card.rankings.auc[tested].mean()),
        "Gap": 100 * (card.train_accuracy - right.mean()),
        "Training (s)": np.nan if card.training_seconds is None else card.training_seconds,
        "Answer (ms)": 1e3 * card.answer_seconds,
        "Size (MB)": card.file_bytes / 1e6,
    }


def by_source(report: Report) -> pd.DataFrame:
    """Each model's accuracy on each data set of the test split."""
    sizes = {source: size for source, size in report.sources["test"].items() if size}
    cuts = np.cumsum(list(sizes.values()))[:-1]
    rows = [
        [card.title, *(100 * part.mean() for part in np.split(card.answers.right, cuts))]
        for card in report.models.values()
    ]
    return pd.DataFrame(rows, list(report.models), ["Model", *sizes])


def by_class(report: Report, model: str) -> pd.DataFrame:
    """A row per tested class, by its number, the worst first."""
    card = report.models[model]
    confusion = card.answers.confusion(len(report.labels))
    precision, recall, f1 = 100 * precision_recall_f1(confusion)
    mistakes = confusion - np.diag(confusion.diagonal())
    frame = pd.DataFrame(
        {
            "Class": report.labels,
            "Samples": confusion.sum(axis=1),
            "Recall": recall,
            "Precision": precision,
            "F1": f1,
            "Average precision": 100 * card.rankings.average_precision,
            "AUC": card.rankings.auc,
            "Most often taken for": [
                report.labels[row.argmax()] if row.any() else "" for row in mistakes
            ],
        }
    )
    return frame[frame["Samples"] > 0].sort_values("Recall", kind="stable")


def confusions(report: Report, model: str) -> pd.DataFrame:
    """A row for each kind of mistake, the commonest first."""
    confusion = report.models[model].answers.confusion(len(report.labels))
    truth, given = confused_pairs(confusion).T
    labels, counts = np.array(report.labels, object), confusion[truth, given]
    shares = 100 * counts / confusion.sum(axis=1)[truth]
    return pd.DataFrame(
        {"True class": labels[truth], "Answer": labels[given], "Samples": counts, "Share": shares}
    )


def confusion_matrix(report: Report, model: str) -> pd.DataFrame:
    counts = report.models[model].answers.confusion(len(report.labels))
    frame = pd.DataFrame(counts, columns=report.labels)
    frame.insert(0, "True class", report.labels, allow_duplicates=True)
    return frame


def calibration_error(card: Scorecard) -> float:
    """The mean distance between confidence and accuracy, in points."""
    bins = card.calibration
    gaps = np.abs(np.subtract(bins["confidence"], bins["accuracy"]))
    return 100 * float(np.average(gaps, weights=bins["samples"]))


def balance(report: Report) -> pd.DataFrame:
    """A row per class, by its number, the smallest first."""
    counts = {split.capitalize(): sizes for split, sizes in report.counts.items()}
    frame = pd.DataFrame({"Class": report.labels, **counts})
    return frame.sort_values("Train", kind="stable")


def robustness(report: Report) -> pd.DataFrame:
    rows = [
        (card.title, kind, level, 100 * accuracy)
        for card in report.models.values()
        for kind, levels in report.disturbances.items()
        for level, accuracy in zip(levels, card.robustness[kind], strict=True)
    ]
    return pd.DataFrame(rows, columns=["Model", "Disturbance", "Level", "Accuracy"])

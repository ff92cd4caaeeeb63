"""A record's main figures, beside the commonly published ones."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from recognizer.experiments.records import Record

_UNPUBLISHED = "–"


class Finding(NamedTuple):
    what: str
    published: str
    measured: str


def findings(record: Record) -> list[Finding]:
    """The same rows for any settings, so that two runs can stand side by side."""
    return _FINDINGS[record["experiment"]](record)


def _templates(record: Record) -> list[Finding]:
    confusion = np.array(record["models"]["k-NN"]["confusion"])
    mistakes = confusion.sum(axis=0) + confusion.sum(axis=1) - 2 * confusion.diagonal()
    worst = "{}, {} and {}".format(*sorted(np.argsort(-mistakes, kind="stable")[:3]))
    return [
        Finding(
            "k-NN on the ten overlaps", "87.10%", _percent(record["models"]["k-NN"]["accuracy"])
        ),
        Finding("Best k", "14", str(record["best_k"])),
        Finding("Raw pixels, cross-validated", "97%", _percent(record["pixels"]["validation"])),
        Finding("Digits confused most", "3, 5 and 8", worst),
        Finding("Best of the five algorithms", _UNPUBLISHED, _winner(record)),
    ]


def _ladder(record: Record) -> list[Finding]:
    half = record["shares"].index(0.5)
    published = {"Raw pixels": "96.48%", "Deskewed": "near 98%", "HOG": _UNPUBLISHED}
    points = [
        (accuracy, f"{name}, k = {k}, {share:.0%} for training")
        for name, rows in record["accuracy"].items()
        for share, row in zip(record["shares"], rows, strict=True)
        for k, accuracy in enumerate(row, start=1)
    ]
    accuracy, where = max(points)
    return [
        *(
            Finding(f"{name}, k = 5, half for training", published[name], _percent(rows[half][4]))
            for name, rows in record["accuracy"].items()
        ),
        Finding("Best point", _UNPUBLISHED, f"{_percent(accuracy)} ({where})"),
    ]


def _fashion(record: Record) -> list[Finding]:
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
            _UNPUBLISHED,
            f"{leads['scikit-learn regression']:.1f} points",
        ),
        *(Finding(name, _UNPUBLISHED, _percent(own)) for name, own in accuracies.items()),
    ]


def _bake_off(record: Record) -> list[Finding]:
    by_trees, trees = record["validation_by_trees"], record["settings"]["trees"]
    gain = 100 * (by_trees[-1] - by_trees[trees - 1])
    return [
        Finding(
            "Gain from twice the trees",
            "none past 80",
            f"{gain:+.1f} points from {trees} to {len(by_trees)}",
        ),
        Finding("Best k", "5", str(np.argmax(record["validation_by_k"]) + 1)),
        Finding("Best of the five models", _UNPUBLISHED, _winner(record)),
        Finding("Drawings", "50,000", f"{record['samples']:,}"),
    ]


def _dense(record: Record) -> list[Finding]:
    dense, cnn = (
        f"{_percent(model['accuracy'])} ({model['parameters']:,} parameters)"
        for model in record["models"].values()
    )
    by_seed = record["dense_by_seed"]
    lowest = min(record["models"]["Dense"]["curve"], key=lambda point: point["validation_loss"])
    return [
        Finding("Dense network", "91.02% (8,600 parameters)", dense),
        Finding(
            f"The same from {len(by_seed)} random starts",
            _UNPUBLISHED,
            f"{_percent(min(by_seed))} to {_percent(max(by_seed))}",
        ),
        Finding("Its validation loss is lowest", _UNPUBLISHED, f"at epoch {lowest['epoch']:.0f}"),
        Finding("CNN", _UNPUBLISHED, cnn),
    ]


def _winner(record: Record) -> str:
    accuracy, name = max((model["accuracy"], name) for name, model in record["models"].items())
    return f"{name}, {_percent(accuracy)}"


def _percent(share: float) -> str:
    return f"{share:.2%}"


_FINDINGS: dict[str, Callable[[Record], list[Finding]]] = {
    "templates": _templates,
    "ladder": _ladder,
    "fashion": _fashion,
    "bake-off": _bake_off,
    "dense": _dense,
}

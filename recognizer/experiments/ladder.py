"""The k-NN ladder: three kinds of feature, by training share, by k."""

from typing import Any

import numpy as np

from recognizer.experiments.experiment import Experiment
from recognizer.experiments.findings import UNPUBLISHED, Finding, Record, percentage
from recognizer.experiments.neighbours import nearest, right_by_k
from recognizer.experiments.runner import Runner, flat
from recognizer.experiments.settings import (
    SEED,
    NumberSetting,
    samples_setting,
)
from recognizer.features.hog import hog
from recognizer.ink.downsampling import deskewed
from recognizer.tasks import task_named

_TENTHS = range(1, 10)


def run(runner: Runner, samples: int, most_k: int, seed: int) -> dict[str, Any]:
    images, classes = runner.images("mnist", ["train"], samples, seed)
    runner.progress("Deskewing, and computing HOG", 0, None)
    return {
        "samples": len(classes),
        "shares": [tenth / 10 for tenth in _TENTHS],
        "accuracy": {
            name: climb(runner, name, features, classes, most_k)
            for name, features in rungs(images).items()
        },
    }


def rungs(images: np.ndarray) -> dict[str, np.ndarray]:
    upright = np.stack([deskewed(image) for image in images])
    return {"Raw pixels": flat(images), "Deskewed": flat(upright), "HOG": hog(upright)}


def training_sizes(count: int) -> list[int]:
    return [count * tenth // 10 for tenth in _TENTHS]


def climb(
    runner: Runner, name: str, features: np.ndarray, classes: np.ndarray, most_k: int
) -> np.ndarray:
    """Return the accuracy for each training share and k.

    A share trains on the first tenths of the samples and tests on the others. So one search from
    a tenth, among all the samples before it, serves every share that tests on it, and every k.
    """
    sizes = training_sizes(len(classes))
    stops = [*sizes[1:], len(classes)]
    grid = [(features, classes, sizes[:tenth], stops[tenth - 1], most_k) for tenth in _TENTHS]
    right = np.zeros((len(sizes), most_k))
    for counts in runner.sweep(name, _right_in_tenth, grid):
        right[: len(counts)] += counts
    return right / (len(classes) - np.array(sizes))[:, None]


def _right_in_tenth(
    features: np.ndarray, classes: np.ndarray, sizes: list[int], stop: int, most_k: int
) -> np.ndarray:
    tenth = slice(sizes[-1], stop)
    return right_by_k(classes[nearest(features, features[tenth], most_k, sizes)], classes[tenth])


def findings(record: Record) -> list[Finding]:
    half = record["shares"].index(0.5)
    published = {"Raw pixels": "96.48%", "Deskewed": "near 98%", "HOG": UNPUBLISHED}
    points = [
        (accuracy, f"{name}, k = {k}, {share:.0%} for training")
        for name, rows in record["accuracy"].items()
        for share, row in zip(record["shares"], rows, strict=True)
        for k, accuracy in enumerate(row, start=1)
    ]
    accuracy, where = max(points)
    return [
        *(
            Finding(f"{name}, k = 5, half for training", published[name], percentage(rows[half][4]))
            for name, rows in record["accuracy"].items()
        ),
        Finding("Best point", UNPUBLISHED, f"{percentage(accuracy)} ({where})"),
    ]


EXPERIMENT = Experiment(
    name="ladder",
    title="k-NN ladder",
    question="What helps k-NN more: better features, more data or the right k?",
    set_up=(
        "Run k-NN on MNIST's 60,000 training images as raw pixels, then deskewed, then as HOG "
        "features of the deskewed image (8 px blocks and cells, stride 4, 9 signed bins). "
        "Try k from 1 to 9, train on 10% to 90% of the images and test on the rest: 243 points."
    ),
    remarks=(
        "Raw pixels agree to within what another shuffle would change. Deskewing gains about a "
        "point, and HOG takes the ladder past 98%."
    ),
    task=task_named("digits"),
    settings=(
        samples_setting(60_000),
        NumberSetting("most_k", "Largest k to try", 9, (5, 20), (5, 9, 15, 20)),
        SEED,
    ),
    run=run,
    findings=findings,
)

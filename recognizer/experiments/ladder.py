"""The k-NN ladder: three kinds of feature, by training share, by k."""

from typing import Any

import numpy as np

from recognizer.experiments.bench import Bench, flat
from recognizer.experiments.neighbours import nearest, right_by_k
from recognizer.features.hog import hog
from recognizer.ink.downsampling import deskewed

_TENTHS = range(1, 10)


def run(bench: Bench, samples: int, most_k: int, seed: int) -> dict[str, Any]:
    images, classes = bench.images("mnist", ["train"], samples, seed)
    bench.progress("Deskewing, and computing HOG", 0, None)
    return {
        "samples": len(classes),
        "shares": [tenth / 10 for tenth in _TENTHS],
        "accuracy": {
            name: climb(bench, name, features, classes, most_k)
            for name, features in rungs(images).items()
        },
    }


def rungs(images: np.ndarray) -> dict[str, np.ndarray]:
    upright = np.stack([deskewed(image) for image in images])
    return {"Raw pixels": flat(images), "Deskewed": flat(upright), "HOG": hog(upright)}


def training_sizes(count: int) -> list[int]:
    return [count * tenth // 10 for tenth in _TENTHS]


def climb(
    bench: Bench, name: str, features: np.ndarray, classes: np.ndarray, most_k: int
) -> np.ndarray:
    """Return the accuracy for each training share and k.

    A share trains on the first tenths of the samples and tests on the others. So one search from
    a tenth, among all the samples before it, serves every share that tests on it, and every k.
    """
    sizes = training_sizes(len(classes))
    stops = [*sizes[1:], len(classes)]
    grid = [(features, classes, sizes[:tenth], stops[tenth - 1], most_k) for tenth in _TENTHS]
    right = np.zeros((len(sizes), most_k))
    for counts in bench.sweep(name, _right_in_tenth, grid):
        right[: len(counts)] += counts
    return right / (len(classes) - np.array(sizes))[:, None]


def _right_in_tenth(
    features: np.ndarray, classes: np.ndarray, sizes: list[int], stop: int, most_k: int
) -> np.ndarray:
    tenth = slice(sizes[-1], stop)
    return right_by_k(classes[nearest(features, features[tenth], most_k, sizes)], classes[tenth])

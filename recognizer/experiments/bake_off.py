"""The doodle bake-off: five kinds of model on the same few categories, with grid searches."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier

from recognizer.datasets import quickdraw
from recognizer.errors import DataError
from recognizer.experiments.bench import Bench, Labelled, flat, split
from recognizer.experiments.catalog import doodle_file
from recognizer.experiments.marks import examined, fitted
from recognizer.experiments.neighbours import accuracy_by_k
from recognizer.ink.strokes import raster
from recognizer.ink.strokes.drawings import Drawings
from recognizer.training.networks.loop import train_network
from recognizer.training.networks.recipe import Feed, NetworkRecipe

_FEWEST_DRAWINGS = 100  # in all, so that every search has enough neighbours
_MOST_K = 15
_LAYERS = ((25,), (100,), (100, 100))
_ALPHAS = (0.0001, 0.01, 1.0)
_MLP_EPOCHS = 15
_NETWORKS = {"CNN": "image_cnn", "MobileNet": "image_mobilenet"}
_BATCH = 128


def run(
    bench: Bench,
    samples: int,
    categories: Sequence[str],
    trees: int,
    depth: int,
    k: int,
    epochs: int,
    seed: int,
) -> dict[str, Any]:
    pixels, classes = _pictures(bench, categories, samples, seed)
    train, test = split(pixels, classes, 0.7)
    tuning = split(*train, 0.8)
    forest = partial(
        RandomForestClassifier, criterion="entropy", max_depth=depth, random_state=seed
    )
    mlp = partial(MLPClassifier, max_iter=_MLP_EPOCHS, random_state=seed)

    by_trees, by_k = bench.sweep(
        "Searching over trees and neighbours",
        lambda search, *arguments: search(*tuning, *arguments),
        [(accuracy_by_trees, forest(2 * trees)), (accuracy_by_k, max(_MOST_K, k))],
    )
    shapes = list(product(_LAYERS, _ALPHAS))
    grid = [(*tuning, mlp(layers, alpha=alpha)) for layers, alpha in shapes]
    by_shape = bench.sweep("Searching over layers and alpha", _accuracy, grid)
    layers, alpha = shapes[int(np.argmax(by_shape))]

    models = {
        "Random forest": forest(trees),
        "k-NN": KNeighborsClassifier(k),
        "MLP": mlp(layers, alpha=alpha),
    }
    grid = [(model, train, test) for model in models.values()]
    marks = dict(zip(models, bench.sweep("Forest, k-NN and MLP", examined, grid), strict=True))
    batch = int(np.clip(len(train[1]) // 100, 8, _BATCH))  # a small sample needs its steps too
    for title, architecture in _NETWORKS.items():
        network = _Network(bench, title, NetworkRecipe(architecture, epochs, batch), seed)
        marks[title] = examined(network, train, test)
    return {
        "samples": len(classes),
        "tested": len(test[1]),
        "validated": len(tuning[1][1]),
        "labels": categories,
        "models": marks,
        "validation_by_trees": by_trees,
        "validation_by_k": by_k,
        "mlp": {
            "layers": _LAYERS,
            "alphas": _ALPHAS,
            "validation": np.reshape(by_shape, (len(_LAYERS), len(_ALPHAS))),
        },
    }


def accuracy_by_trees(
    train: Labelled, test: Labelled, forest: RandomForestClassifier
) -> np.ndarray:
    """Grow the forest once: its first n trees are the forest of n trees."""
    votes = np.cumsum([tree.predict_proba(test[0]) for tree in forest.fit(*train)], axis=0)
    return np.mean(votes.argmax(axis=2) == test[1], axis=1)


def _accuracy(train: Labelled, test: Labelled, model: MLPClassifier) -> float:
    return fitted(model, train).score(*test)


def _pictures(bench: Bench, categories: Sequence[str], most: int, seed: int) -> Labelled:
    """Return shuffled pictures of the ink alone, so that no model sees more than another."""
    bench.progress("Reading the data", 0, None)
    parts, fewest = [], _FEWEST_DRAWINGS / len(categories)
    for category in categories:
        file = doodle_file(bench.data, category)
        content = file.read_bytes()
        parts.append(quickdraw.parse(content, most // len(categories))[0])
        if len(parts[-1]) < fewest or not quickdraw.looks_right(content):
            raise DataError(f"{file} holds too few drawings. Run: recognizer fetch doodles")
    drawings = Drawings.join(parts)
    classes = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    rows = np.random.default_rng(seed).permutation(len(classes))
    batches = np.array_split(rows, len(rows) // _BATCH + 1)
    inks = [raster.rasterise(drawings.take(batch))[..., 0].copy() for batch in batches]
    return flat(np.concatenate(inks)), classes[rows]


@dataclass
class _Network:
    """One of the app's own networks, with the two methods of a scikit-learn model."""

    bench: Bench
    title: str
    recipe: NetworkRecipe
    seed: int

    def fit(self, pixels: np.ndarray, classes: np.ndarray) -> None:
        maps = _as_maps(pixels)
        # No learning curve is shown, so the loop gets a token validation set.
        feed = Feed(
            lambda rows, _: maps[rows], classes, np.arange(len(maps)), maps[:2], classes[:2]
        )
        progress = partial(self.bench.progress, self.title)
        with TemporaryDirectory() as folder:
            checkpoint = Path(folder, "checkpoint")
            self._network, _, _ = train_network(self.recipe, feed, self.seed, checkpoint, progress)

    @torch.no_grad()
    def predict_proba(self, pixels: np.ndarray) -> np.ndarray:
        batches = torch.from_numpy(_as_maps(pixels)).split(_BATCH)
        return torch.cat([self._network(batch)[0] for batch in batches]).softmax(dim=1).numpy()


def _as_maps(pixels: np.ndarray) -> np.ndarray:
    return pixels.reshape(-1, raster.SIDE, raster.SIDE, 1)

"""The doodle bake-off: five kinds of model on the same few categories, with grid searches."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from recognizer.datasets import quickdraw
from recognizer.errors import DataError
from recognizer.experiments.experiment import Experiment
from recognizer.experiments.findings import UNPUBLISHED, Finding, Record, winner
from recognizer.experiments.neighbours import accuracy_by_k
from recognizer.experiments.runner import Labelled, Runner, flat, split
from recognizer.experiments.settings import (
    SEED,
    K,
    NumberSetting,
    Settings,
    SubsetSetting,
    samples_setting,
)
from recognizer.ink.strokes import raster
from recognizer.ink.strokes.drawings import Drawings
from recognizer.tasks import task_named
from recognizer.voters.cnn import image_cnn
from recognizer.voters.mobilenet import image_mobilenet

_FEWEST_DRAWINGS = 100  # in all, so that every search has enough neighbours
_MOST_K = 15
_LAYERS = ((25,), (100,), (100, 100))
_ALPHAS = (0.0001, 0.01, 1.0)
_MLP_EPOCHS = 15
_NETWORKS = {"CNN": image_cnn.__name__, "MobileNet": image_mobilenet.__name__}
_BATCH = 128


def run(
    runner: Runner,
    samples: int,
    categories: Sequence[str],
    trees: int,
    depth: int,
    k: int,
    epochs: int,
    seed: int,
) -> dict[str, Any]:
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.neural_network import MLPClassifier

    from recognizer.experiments.evaluation import evaluate
    from recognizer.experiments.network_classifier import NetworkClassifier
    from recognizer.training.networks.recipe import NetworkRecipe

    pixels, classes = pictures(runner, categories, samples, seed)
    train, test = split(pixels, classes, 0.7)
    tuning = split(*train, 0.8)
    forest = partial(
        RandomForestClassifier, criterion="entropy", max_depth=depth, random_state=seed
    )
    mlp = partial(MLPClassifier, max_iter=_MLP_EPOCHS, random_state=seed)

    by_trees, by_k = runner.sweep(
        "Searching over trees and neighbours",
        lambda search, *arguments: search(*tuning, *arguments),
        [(accuracy_by_trees, forest(2 * trees)), (accuracy_by_k, max(_MOST_K, k))],
    )
    shapes = list(product(_LAYERS, _ALPHAS))
    grid = [(*tuning, mlp(layers, alpha=alpha)) for layers, alpha in shapes]
    by_shape = runner.sweep("Searching over layers and alpha", _accuracy, grid)
    layers, alpha = shapes[int(np.argmax(by_shape))]

    models = {
        "Random forest": forest(trees),
        "k-NN": KNeighborsClassifier(k),
        "MLP": mlp(layers, alpha=alpha),
    }
    grid = [(model, train, test) for model in models.values()]
    scores = dict(zip(models, runner.sweep("Forest, k-NN and MLP", evaluate, grid), strict=True))
    batch = int(np.clip(len(train[1]) // 100, 8, _BATCH))  # a small sample needs its steps too
    for title, architecture in _NETWORKS.items():
        recipe = NetworkRecipe(architecture, epochs, batch)
        network = NetworkClassifier(recipe, seed, partial(runner.progress, title))
        scores[title] = evaluate(network, train, test)
    return {
        "samples": len(classes),
        "tested": len(test[1]),
        "validated": len(tuning[1][1]),
        "labels": categories,
        "models": scores,
        "validation_by_trees": by_trees,
        "validation_by_k": by_k,
        "mlp": {
            "layers": _LAYERS,
            "alphas": _ALPHAS,
            "validation": np.reshape(by_shape, (len(_LAYERS), len(_ALPHAS))),
        },
    }


def accuracy_by_trees(train: Labelled, test: Labelled, forest: Any) -> np.ndarray:
    """Grow the forest once: its first n trees are the forest of n trees."""
    votes = np.cumsum([tree.predict_proba(test[0]) for tree in forest.fit(*train)], axis=0)
    return np.mean(votes.argmax(axis=2) == test[1], axis=1)


def _accuracy(train: Labelled, test: Labelled, model: Any) -> float:
    from recognizer.experiments.evaluation import fitted

    return fitted(model, train).score(*test)


def pictures(runner: Runner, categories: Sequence[str], most: int, seed: int) -> Labelled:
    """Return shuffled pictures of the ink alone, so that no model sees more than another."""
    runner.progress("Reading the data", 0, None)
    parts, fewest = [], _FEWEST_DRAWINGS / len(categories)
    for category in categories:
        file = runner.data / "quickdraw" / f"{category}.bin"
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


def _has_data(folder: Path, settings: Settings) -> bool:
    return all((folder / f"{category}.bin").is_file() for category in settings["categories"])


def findings(record: Record) -> list[Finding]:
    by_trees, trees = record["validation_by_trees"], record["settings"]["trees"]
    gain = 100 * (by_trees[-1] - by_trees[trees - 1])
    return [
        Finding(
            "Gain from twice the trees",
            "none past 80",
            f"{gain:+.1f} points from {trees} to {len(by_trees)}",
        ),
        Finding("Best k", "5", str(np.argmax(record["validation_by_k"]) + 1)),
        Finding("Best of the five models", UNPUBLISHED, winner(record)),
        Finding("Drawings", "50,000", f"{record['samples']:,}"),
    ]


EXPERIMENT = Experiment(
    name="bake-off",
    title="Doodle bake-off",
    question="Which kind of model tells five doodles apart best, and at what cost?",
    set_up=(
        "Give the same 32 × 32 pictures of five Quick, Draw! categories to a random forest "
        "(80 trees, depth 8, entropy), k-NN (k = 5), an MLP, a CNN and a MobileNet: 70% to train "
        "on and 30% to test. Grid searches hold back a fifth of the training part."
    ),
    remarks=(
        "Both findings hold: twice the trees gain less than the noise of the validation set, and "
        "k = 5 is best, though 3 and 7 are as good to within that noise. The recorded run had "
        "about half as many drawings, and its own choice of categories."
    ),
    task=task_named("doodles"),
    has_data=_has_data,
    settings=(
        samples_setting(50_000, (500, 1_000, 2_000, 5_000)),
        SubsetSetting(
            "categories",
            "Categories",
            ("bee", "cat", "fish", "rabbit", "sheep"),
            quickdraw.CATEGORIES,
            (2, 10),
        ),
        NumberSetting("trees", "Trees", 80, (5, 1_000), (10, 20, 40, 80)),
        NumberSetting("depth", "Depth of a tree", 8, (1, 100), (2, 4, 8, 16)),
        K,
        NumberSetting("epochs", "Epochs of CNN and MobileNet", 2, (1, 100), (1, 2, 3, 5)),
        SEED,
    ),
    run=run,
    findings=findings,
    needs_torch=True,
)

"""The built-in tasks: where each one's data comes from, and its roster of models."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from recognizer.datasets import digits, doodles, fashion
from recognizer.datasets.corpus import Corpus
from recognizer.errors import InputError
from recognizer.training.classical import (
    ClassicalRecipe,
    Forest,
    Logistic,
    Neighbours,
    Perceptron,
    SupportVectors,
    TemplateNeighbours,
)
from recognizer.training.networks.recipe import NetworkRecipe

TITLES = {
    "template_knn": "Template k-NN",
    "knn": "HOG k-NN",
    "logistic": "Logistic regression",
    "forest": "Random forest",
    "svm": "SVM",
    "mlp": "MLP",
    "cnn": "CNN",
    "mobilenet": "MobileNet",
    "transformer": "Transformer",
}


@dataclass(frozen=True)
class Entry:
    """A place on a roster."""

    name: str
    view: str  # the attribute of `Features` that the model reads
    recipe: ClassicalRecipe | NetworkRecipe


@dataclass(frozen=True)
class Task:
    corpus: Callable[[Path], Corpus]  # given the data folder
    roster: tuple[Entry, ...]


CLASSICAL_ROSTER = (
    Entry("template_knn", "pixels", TemplateNeighbours(60_000, k=9)),
    Entry("knn", "hog", Neighbours(80_000)),
    Entry("logistic", "hog", Logistic(80_000)),
    Entry("forest", "pixels", Forest(80_000)),
    Entry("svm", "hog", SupportVectors(50_000)),
    Entry("mlp", "pixels", Perceptron(80_000)),
)

TASKS = {
    "digits": Task(
        digits.corpus,
        (
            *CLASSICAL_ROSTER,
            # One network reads the digit as written and one deskewed, so their mistakes differ.
            Entry("cnn", "pen_maps", NetworkRecipe("pen_cnn", epochs=14, batch_size=256)),
            Entry(
                "mobilenet", "image_maps", NetworkRecipe("digit_mobilenet", 16, 384, distortion=0.7)
            ),
        ),
    ),
    "doodles": Task(
        doodles.corpus,
        (
            Entry("knn", "hog", Neighbours(200_000, k=15, prototypes=10_000)),
            Entry("logistic", "hog", Logistic(100_000, iterations=40)),
            Entry("forest", "hog", Forest(60_000, trees=30, leaves=1_500)),
            Entry("mlp", "hog", Perceptron(300_000, hidden=(512,), epochs=4)),
            Entry("cnn", "maps", NetworkRecipe("doodle_cnn", epochs=2.4, batch_size=1024)),
            Entry("mobilenet", "shape_maps", NetworkRecipe("doodle_mobilenet", 0.8, 768)),
            Entry("transformer", "segments", NetworkRecipe("transformer", 2.3, 1024, 0.004)),
        ),
    ),
    "fashion": Task(
        fashion.corpus,
        (
            *CLASSICAL_ROSTER,
            Entry("cnn", "maps", NetworkRecipe("image_cnn", epochs=20, batch_size=256)),
            Entry("mobilenet", "maps", NetworkRecipe("image_mobilenet", 8, 256)),
        ),
    ),
}


def task_named(name: str) -> Task:
    if name.lower() not in TASKS:
        raise InputError(f"There is no task {name!r}. Choose from: {', '.join(TASKS)}.")
    return TASKS[name.lower()]

"""The five experiments. Importing this loads neither scikit-learn nor torch."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from recognizer.datasets import idx, quickdraw
from recognizer.datasets.download import IDX_SETS
from recognizer.errors import DataError, InputError
from recognizer.experiments.settings import Choice, Choices, Number, Setting, Settings


@dataclass(frozen=True)
class Experiment:
    name: str
    title: str
    question: str
    set_up: str
    remarks: str  # on how the recorded result compares with the published one
    task: str  # whose data it reads
    settings: tuple[Setting, ...]
    needs_torch: bool = False

    def settled(self, changes: Mapping[str, Any] | None = None) -> Settings:
        """Return every setting, checked: those of the full run, but for the changes."""
        known = {setting.name: setting for setting in self.settings}
        if unknown := set(changes or {}) - set(known):
            raise InputError(
                f"{self.name} has no setting {min(unknown)!r}. It has: {', '.join(known)}."
            )
        return {
            name: setting.checked((changes or {}).get(name, setting.full))
            for name, setting in known.items()
        }

    def check_extras(self) -> None:
        if self.needs_torch and find_spec("torch") is None:
            from recognizer.training.pipeline import INSTALL_TORCH

            raise InputError(f"This experiment trains networks. To run it, {INSTALL_TORCH}.")

    def check_data(self, data: Path, settings: Settings) -> None:
        if self.task in IDX_SETS:
            present = idx.is_present(data / IDX_SETS[self.task].folder)
        else:
            present = all(doodle_file(data, name).is_file() for name in settings["categories"])
        if not present:
            raise DataError(f"The data is not in {data}. Run: recognizer fetch {self.task}")


def doodle_file(data: Path, category: str) -> Path:
    return data / "quickdraw" / f"{category}.bin"


def _samples(full: int, steps: tuple[int, ...] = (1_000, 2_000, 5_000, 10_000)) -> Number:
    return Number("samples", "Samples", full, (200, full), steps, trial=steps[-2])


_SEED = Number("seed", "Random seed", 0, (0, 2**31), tuple(range(10)))
_K = Number("k", "Neighbours (k)", 5, (1, 50), (1, 3, 5, 9, 15, 25))
OVERLAPS = ("product", "cosine", "distance")

_ALL = (
    Experiment(
        "templates",
        "Templates",
        "Are ten numbers enough to tell the digits apart?",
        "Average the training images of each digit into a template, and describe every image by "
        "nothing but its overlap with the ten templates. Five algorithms learn from those ten "
        "numbers, on four fifths of MNIST's 70,000 images, and are tested on the rest. "
        "k-NN on all 784 pixels is the baseline.",
        "The recorded k-NN does a little better. Overlap can be defined in several ways, and the "
        "choice moves the score by about as much as this gap. The top of the curve over k is "
        "nearly level, so small changes move the best k a long way. "
        "The digit 9 is among the most confused because it is mixed up with 4.",
        "digits",
        (
            _samples(70_000),
            Choice("overlap", "Overlap", "product", OVERLAPS),
            Number("most_k", "Largest k to try", 30, (2, 100), (10, 20, 30, 50, 100)),
            _SEED,
        ),
    ),
    Experiment(
        "ladder",
        "k-NN ladder",
        "What helps k-NN more: better features, more data or the right k?",
        "Run k-NN on MNIST's 60,000 training images as raw pixels, then deskewed, then as HOG "
        "features of the deskewed image (8 px blocks and cells, stride 4, 9 signed bins). "
        "Try k from 1 to 9, train on 10% to 90% of the images and test on the rest: 243 points.",
        "Raw pixels agree to within what another shuffle would change. Deskewing gains about a "
        "point, and HOG takes the ladder past 98%.",
        "digits",
        (_samples(60_000), Number("most_k", "Largest k to try", 9, (5, 20), (5, 9, 15, 20)), _SEED),
    ),
    Experiment(
        "fashion",
        "Fashion from first principles",
        "How far does a classifier of a few lines of NumPy get?",
        "Fit softmax regression to Fashion-MNIST's 60,000 training images by plain gradient "
        "descent, written out in NumPy. Test it beside scikit-learn's regression and k-NN, "
        "and flatten the images to two dimensions with PCA.",
        "The recorded lead is close to the published one, but much of it comes from stopping the "
        "descent early: the loss is still falling. scikit-learn's solver takes the same model "
        "further, and most of the lead goes.",
        "fashion",
        (
            _samples(60_000),
            Number("steps", "Descent steps", 300, (1, 100_000), (30, 100, 300, 1_000)),
            Number("rate", "Learning rate", 0.2, (1e-6, 100), (0.002, 0.02, 0.2, 0.5, 1.0, 5.0)),
            _K,
            _SEED,
        ),
    ),
    Experiment(
        "bake-off",
        "Doodle bake-off",
        "Which kind of model tells five doodles apart best, and at what cost?",
        "Give the same 32 × 32 pictures of five Quick, Draw! categories to a random forest "
        "(80 trees, depth 8, entropy), k-NN (k = 5), an MLP, a CNN and a MobileNet: 70% to train "
        "on and 30% to test. Grid searches hold back a fifth of the training part.",
        "Both findings hold: twice the trees gain less than the noise of the validation set, and "
        "k = 5 is best, though 3 and 7 are as good to within that noise. The recorded run had "
        "about half as many drawings, and its own choice of categories.",
        "doodles",
        (
            _samples(50_000, (500, 1_000, 2_000, 5_000)),
            Choices(
                "categories",
                "Categories",
                ("bee", "cat", "fish", "rabbit", "sheep"),
                quickdraw.CATEGORIES,
                (2, 10),
            ),
            Number("trees", "Trees", 80, (5, 1_000), (10, 20, 40, 80)),
            Number("depth", "Depth of a tree", 8, (1, 100), (2, 4, 8, 16)),
            _K,
            Number("epochs", "Epochs of CNN and MobileNet", 2, (1, 100), (1, 2, 3, 5)),
            _SEED,
        ),
        needs_torch=True,
    ),
    Experiment(
        "dense",
        "Dense against convolutional",
        "With the same number of weights, does it matter how they are wired?",
        "Train a dense network of 784-10-30-10-10 units (8,600 parameters) on MNIST: Adam at 0.01, "
        "batches of 200, 30 epochs, a tenth held back for validation. "
        "Train a CNN of about the same size in the same way.",
        "The recorded dense network does better from every start. The random start alone moves "
        "its score by more than a point, which may explain part of the gap; the rest is "
        "unexplained. Both networks overfit: their validation loss turns upward before the last "
        "epoch.",
        "digits",
        (
            _samples(60_000),
            Number("epochs", "Epochs", 30, (1, 1_000), (5, 10, 30, 60)),
            Number("rate", "Learning rate", 0.01, (1e-6, 1), (0.0001, 0.001, 0.01, 0.1)),
            Number("batch", "Batch size", 200, (1, 60_000), (50, 100, 200, 500)),
            Number("width", "Units in the first dense layer", 10, (1, 1_000), (3, 10, 30, 100)),
            _SEED,
        ),
        needs_torch=True,
    ),
)
EXPERIMENTS = {experiment.name: experiment for experiment in _ALL}


def experiment_named(name: str) -> Experiment:
    if name.lower() not in EXPERIMENTS:
        raise InputError(f"There is no experiment {name!r}. Choose from: {', '.join(EXPERIMENTS)}.")
    return EXPERIMENTS[name.lower()]

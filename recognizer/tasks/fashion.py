"""Garments: Zalando's Fashion-MNIST, whose images are framed already."""

from pathlib import Path

from recognizer.datasets import idx
from recognizer.datasets.corpus import Corpus, Split
from recognizer.datasets.download import Files
from recognizer.errors import DataError
from recognizer.ink.framing import OBJECT
from recognizer.tasks.rosters import CLASSICAL_ROSTER
from recognizer.tasks.task import Task
from recognizer.training.networks.recipe import NetworkRecipe
from recognizer.voters.cnn import Cnn
from recognizer.voters.mobilenet import MobileNet

LABELS = (
    "T-shirt/top",
    "Trouser",
    "Pullover",
    "Dress",
    "Coat",
    "Sandal",
    "Shirt",
    "Sneaker",
    "Bag",
    "Ankle boot",
)


def corpus(data: Path) -> Corpus:
    folder = data / TASK.download.folder
    if not idx.is_present(folder):
        raise DataError(f"Fashion-MNIST is not in {data}. Run: recognizer fetch fashion")
    return Corpus(
        LABELS,
        OBJECT,
        lambda name: Split.of_images({"Fashion-MNIST": idx.read_split(folder, name)}),
        flips=True,
    )


TASK: Task = Task(
    "fashion",
    LABELS,
    OBJECT,
    corpus,
    Files(
        "Fashion-MNIST",
        folder="fashion",
        megabytes=31,
        mirrors=("https://storage.googleapis.com/tensorflow/tf-keras-datasets/",),
        hashes=idx.by_file_name(
            "sha256:3aede38d61863908ad78613f6a32ed271626dd12800ba2636569512369268a84",
            "sha256:a04f17134ac03560a47e3764e11b92fc97de4d1bfaf8ba1a3aa29af54cc90845",
            "sha256:346e55b948d973a97e58d2351dde16a484bd415d4595297633bb08f03db6a073",
            "sha256:67da17c76eaffca5446c3361aaab5c3cd6d1c2608764d35dfb1850b086bf8dd5",
        ),
        is_sound=idx.is_readable,
    ),
    roster=(
        *CLASSICAL_ROSTER,
        Cnn("maps", NetworkRecipe("image_cnn", epochs=20, batch_size=256)),
        MobileNet("maps", NetworkRecipe("image_mobilenet", 8, 256)),
    ),
)

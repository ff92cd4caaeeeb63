"""The roster for a user's own data, sized to how much of it there is."""

from dataclasses import replace

from recognizer.datasets.corpus import Corpus
from recognizer.ink.framing import DOODLE
from recognizer.training.classical import Perceptron
from recognizer.training.networks.recipe import NetworkRecipe
from recognizer.training.tasks import CLASSICAL_ROSTER, Entry

MOST_CLASSES_FOR_SVM = 40  # it has a margin for every pair of classes
_BATCH = 128
_LEAST_STEPS = 120  # the learning rate takes 50 to warm up
_SAMPLES_SEEN = 50_000  # by each network, within these bounds:
_LEAST_EPOCHS, _MOST_EPOCHS = 4, 60
_PERCEPTRON_EPOCHS = 30


def own_roster(corpus: Corpus, networks: bool) -> list[Entry]:
    roster = []
    for entry in CLASSICAL_ROSTER:
        if isinstance(entry.recipe, Perceptron):
            entry = replace(entry, recipe=replace(entry.recipe, epochs=_PERCEPTRON_EPOCHS))
        if entry.name != "svm" or len(corpus.labels) <= MOST_CLASSES_FOR_SVM:
            roster.append(entry)
    if not networks:
        return roster

    size = len(corpus["train"])
    batch = min(_BATCH, size, max(size // 8, 16))
    epochs = min(max(_SAMPLES_SEEN / size, _LEAST_EPOCHS), _MOST_EPOCHS)
    epochs = round(max(epochs, _LEAST_STEPS * batch / size), 1)
    # The MobileNet reads what the other models do, and the CNN the maps in full.
    family, view = ("doodle", "shape_maps") if corpus.framing is DOODLE else ("image", "image_maps")
    return [
        *roster,
        Entry(
            "cnn",
            "maps" if family == "doodle" else "upright_maps",
            NetworkRecipe(f"{family}_cnn", epochs, batch),
        ),
        Entry("mobilenet", view, NetworkRecipe(f"{family}_mobilenet", epochs, batch)),
    ]

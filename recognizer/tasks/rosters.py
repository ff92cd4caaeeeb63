"""The roster that tasks share, and the one for a user's own data, sized to how much there is."""

from dataclasses import replace

from recognizer.datasets.corpus import Corpus
from recognizer.ink.framing import DOODLE
from recognizer.training.networks.recipe import NetworkRecipe
from recognizer.training.voter import Voter
from recognizer.voters.cnn import Cnn
from recognizer.voters.forest import Forest
from recognizer.voters.knn import Neighbours
from recognizer.voters.logistic import Logistic
from recognizer.voters.mlp import Perceptron
from recognizer.voters.mobilenet import MobileNet
from recognizer.voters.svm import SupportVectors
from recognizer.voters.template_knn import TemplateNeighbours

CLASSICAL_ROSTER = (
    TemplateNeighbours(),
    Neighbours(),
    Logistic(),
    Forest(),
    SupportVectors(),
    Perceptron(),
)

MOST_CLASSES_FOR_SVM = 40  # it has a margin for every pair of classes
_BATCH = 128
_LEAST_STEPS = 120  # the learning rate takes 50 to warm up
_SAMPLES_SEEN = 50_000  # by each network, within these bounds:
_LEAST_EPOCHS, _MOST_EPOCHS = 4, 60
_PERCEPTRON_EPOCHS = 30


def own_roster(corpus: Corpus, networks: bool) -> list[Voter]:
    roster: list[Voter] = [
        replace(voter, epochs=_PERCEPTRON_EPOCHS) if isinstance(voter, Perceptron) else voter
        for voter in CLASSICAL_ROSTER
        if len(corpus.labels) <= MOST_CLASSES_FOR_SVM or not isinstance(voter, SupportVectors)
    ]
    if not networks:
        return roster

    size = len(corpus["train"])
    batch = min(_BATCH, size, max(size // 8, 16))
    epochs = min(max(_SAMPLES_SEEN / size, _LEAST_EPOCHS), _MOST_EPOCHS)
    epochs = round(max(epochs, _LEAST_STEPS * batch / size), 1)
    # The MobileNet reads what the other models do, and the CNN the maps in full.
    family, full, shared = (
        ("doodle", "maps", "shape_maps")
        if corpus.framing is DOODLE
        else ("image", "upright_maps", "image_maps")
    )
    return [
        *roster,
        Cnn(full, NetworkRecipe(f"{family}_cnn", epochs, batch)),
        MobileNet(shared, NetworkRecipe(f"{family}_mobilenet", epochs, batch)),
    ]

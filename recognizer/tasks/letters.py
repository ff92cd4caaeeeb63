"""Letters, A to Z in either case: EMNIST, the small character sets, and made-up letters."""

import string
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from recognizer.datasets import characters, emnist, made_up
from recognizer.datasets.corpus import Corpus, Split
from recognizer.datasets.download import Files
from recognizer.errors import DataError
from recognizer.ink.framing import LETTER
from recognizer.tasks import handwriting
from recognizer.tasks.handwriting import Labelled
from recognizer.tasks.rosters import CLASSICAL_ROSTER
from recognizer.tasks.task import Ability, Task
from recognizer.training.networks.recipe import NetworkRecipe
from recognizer.voters.cnn import Cnn
from recognizer.voters.mobilenet import MobileNet
from recognizer.voters.svm import SupportVectors
from recognizer.voters.vgg import Vgg

LABELS = tuple(string.ascii_uppercase)
_UNLIKE_LETTERS = "34"
_LEAST_SURE = 0.93  # many letters have a twin: l and I, u and v, g and q
_MOST_INVENTED = 36_000
_TIMES_WRITTEN_AGAIN = 7


def corpus(data: Path) -> Corpus:
    sets = {
        "EMNIST (scanned American forms)": emnist.is_present(data / "emnist"),
        "several small sets of pen-written and scanned letters": characters.is_present(
            data / "characters"
        ),
    }
    if not any(sets.values()):
        raise DataError(f"No letters are in {data}. Run: recognizer fetch letters")
    note = f"The letters come from {' and '.join(name for name in sets if sets[name])}."
    return Corpus(
        LABELS,
        LETTER,
        partial(_split, data),
        cache(partial(_foreign, data)),
        (note,),
        least_sure=_LEAST_SURE,
    )


def _real(data: Path, split: str) -> dict[str, Labelled]:
    written, scanned = handwriting.written_and_scanned(data, split, string.ascii_letters)
    official: Labelled = []
    if emnist.is_present(data / "emnist"):
        images, classes = emnist.read_split(data / "emnist", split)
        official = [(image, LABELS[number]) for image, number in zip(images, classes, strict=True)]
    return {"EMNIST": official, "pen-written": written, "scanned": scanned}


def _split(data: Path, name: str) -> Split:
    parts, random = _real(data, name), np.random.default_rng(len(name))
    written = parts["pen-written"]
    again = handwriting.in_other_hands(written, _TIMES_WRITTEN_AGAIN * len(written), random)
    if name == "train":
        count = min(2 * sum(map(len, parts.values())), _MOST_INVENTED)
        invented = handwriting.invented(
            string.ascii_letters + string.ascii_lowercase, count, random
        )
        cursive = [
            (style, letter)
            for letter, ways in made_up.styles(cursive=True).items()
            for style in ways
        ]
        joined = [
            (made_up.in_style(style, random), letter)
            for style, letter in islice(cycle(cursive), count // 2)
        ]
        hurried = handwriting.in_other_hands(invented + joined, count, random)
        parts["made up"] = again + hurried + invented[: count // 6] + joined[: count // 6]
    elif name == "validation":  # the real ones alone are too few and too tidy to calibrate on
        parts["made up"] = again
    return Split.of_images(
        {
            source: (
                handwriting.framed((sample for sample, _ in pairs), LETTER, name),
                np.array([LABELS.index(letter.upper()) for _, letter in pairs]),
            )
            for source, pairs in parts.items()
            if pairs
        }
    )


def _foreign(data: Path) -> np.ndarray:
    real = _real(data, "train")
    scans = [image for image, _ in real["EMNIST"] or real["scanned"]]
    count = min(len(scans) // 12, 1_500) + 10
    digits = handwriting.invented(_UNLIKE_LETTERS, count // 3, np.random.default_rng(2))
    others = handwriting.no_characters(data, scans, count)
    return handwriting.framed([*others, *(sample for sample, _ in digits)], LETTER, "train")


TASK = Task(
    "letters",
    LABELS,
    LETTER,
    corpus,
    Files(
        "EMNIST",
        folder="emnist",
        megabytes=562,
        mirrors=("https://biometrics.nist.gov/cs_links/EMNIST/",),
        hashes={emnist.ARCHIVE: "md5:58c8d27c78d21e728a6bc7b3cc06412e"},
    ),
    roster=(
        # Each support vector has a weight for all 325 pairs of letters, so the SVM must keep few.
        *(
            SupportVectors(samples=8_000) if isinstance(voter, SupportVectors) else voter
            for voter in CLASSICAL_ROSTER
        ),
        Cnn("pen_maps", NetworkRecipe("pen_cnn", epochs=7, batch_size=256, distortion=0.7)),
        MobileNet(
            "image_maps", NetworkRecipe("image_mobilenet", epochs=3, batch_size=256, distortion=0.7)
        ),
        Vgg("pen_maps", NetworkRecipe("pen_vgg", epochs=8, batch_size=384, distortion=0.7)),
    ),
    abilities=Ability.READS_WORDS,
)

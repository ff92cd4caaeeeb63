"""Digit accuracy and refusals, through `predict_many` on the committed models."""

import numpy as np

import recognizer
from benchmarks.table import chosen_split, row
from recognizer.datasets import made_up
from recognizer.datasets.cache import data_folder
from recognizer.datasets.digit_sets import originals
from recognizer.tasks.handwriting import doodles_unlike_characters

TARGETS = {"MNIST": 0.997, "pendigits": 0.99, "Swiss": 0.992}


def main():
    digits = recognizer.load("digits")
    for name, (drawn, values) in originals(data_folder(), chosen_split(__doc__)).items():
        answers, truth = digits.predict_many(drawn), values.astype(str)
        row(f"{name}: the vote", np.mean([a.label for a in answers] == truth), least=TARGETS[name])
        members = {m: np.mean([a.votes.get(m) for a in answers] == truth) for m in digits.models}
        best = max(members, key=members.get)
        row(f"{name}: its best member ({best})", members[best])
        row(f"{name}: called not sure", doubted(answers), most=0.02)

    doodles = doodles_unlike_characters(data_folder(), held_out=True, per_category=50)
    row(
        "Doodles of unseen categories: called not sure",
        doubted(digits.predict_many(doodles)),
        least=0.8,
    )
    random = np.random.default_rng(2024)
    scribbles = [made_up.scribble(random) for _ in range(2000)]
    row("Scribbles: called not sure", doubted(digits.predict_many(scribbles)), least=0.8)


def doubted(answers):
    return np.mean([not answer.sure for answer in answers])


if __name__ == "__main__":
    main()

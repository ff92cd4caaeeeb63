"""How often `identify` gives the right first answer, against the right task chosen by hand."""

import numpy as np

import recognizer
from benchmarks.reading import plain, real_ink
from benchmarks.table import chosen_split, row
from recognizer.datasets import pendigits, quickdraw
from recognizer.datasets.cache import data_folder
from recognizer.ink.strokes.forms import as_lists

_DOODLES_PER_CATEGORY = 10


def identified(kind, drawings, labels):
    answers = map(recognizer.identify, drawings)
    pairs = zip(answers, labels, strict=True)
    return np.mean([a.kind == kind and plain(a.label) == plain(label) for a, label in pairs])


def against_hand(name, kind, drawings, labels, by_hand):
    right = np.mean([plain(a) == plain(b) for a, b in zip(by_hand, labels, strict=True)])
    first = identified(kind, drawings, labels)
    row(f"{name} ({len(labels):,})", first, form=".1%")
    row("  worse than by hand", right - first, most=0.03, form=".1%")


def main():
    split, data = chosen_split(__doc__), data_folder()
    drawings, digits = pendigits.read_split(data / "pendigits", split)
    row(
        f"pendigits ({len(digits):,})",
        identified("digit", drawings, digits.astype(str)),
        least=0.97,
    )

    letters = real_ink(split, "letter")
    capitals = [each for each in letters if each["word"].isupper() and each["word"] not in "IO"]
    first = identified("letter", *columns(capitals))
    row(f"Capitals but I and O ({len(capitals):,})", first, least=0.85)

    drawings, labels = columns(real_ink(split, "number") + real_ink(split, "sum"))
    by_hand = [recognizer.read_number(drawing).text for drawing in drawings]
    against_hand("Numbers and sums", "number", drawings, labels, by_hand)
    drawings, labels = columns(real_ink(split, "word"))
    by_hand = [recognizer.read_word(drawing).text for drawing in drawings]
    against_hand("Words", "word", drawings, labels, by_hand)

    drawings, labels = [], []
    for file in sorted(data.glob("quickdraw/*.bin")):
        some = quickdraw.read_split(file, split)
        count = min(len(some), _DOODLES_PER_CATEGORY)
        drawings += [as_lists(some[index]) for index in range(count)]
        labels += [file.stem] * count
    doodles = recognizer.load("doodles")
    answers = doodles.predict_many(drawings)
    against_hand("Doodles", "doodle", drawings, labels, [answer.label for answer in answers])

    row(
        "The doodles task: doodles called none of these",
        np.mean([a.foreign > 0.5 for a in answers]),
    )
    answers = doodles.predict_many(columns(capitals)[0])
    row("  capitals called a sure doodle", np.mean([answer.sure for answer in answers]))


def columns(rows):
    return [each["drawing"] for each in rows], [each["word"] for each in rows]


if __name__ == "__main__":
    main()

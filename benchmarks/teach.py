"""How well and how fast `teach` learns: python -m benchmarks.teach"""

import time

import numpy as np

import recognizer
from recognizer.datasets import made_up, pendigits, quickdraw, swiss
from recognizer.datasets.cache import data_folder
from recognizer.ink.strokes.forms import as_lists
from recognizer.teaching.editing.workbench import Workbench
from recognizer.teaching.examples import Example
from recognizer.ui.teach import board, views

TRIALS = 10
random = np.random.default_rng(0)


def recognizers(drawings, digits):
    """Yield recognizers that were each taught five random examples of every digit."""
    for _ in range(TRIALS):
        rows = {str(d): random.choice(np.flatnonzero(digits == d), 5, False) for d in range(10)}
        yield recognizer.teach(
            {label: [drawings[row] for row in own] for label, own in rows.items()}
        )


def answers(taught, drawings, digits, count):
    """Each recognizer answers its own random share of the other writers' digits."""
    found, truth = [], []
    for one in taught:
        rows = random.choice(len(digits), count, replace=False)
        found += one.predict_many([drawings[row] for row in rows])
        truth += digits[rows].tolist()
    right = np.mean(
        [answer.label == str(digit) for answer, digit in zip(found, truth, strict=True)]
    )
    return right, np.mean([not answer.sure for answer in found])


def accuracy(data):
    taught = list(recognizers(*pendigits.read_split(data / "pendigits", "train")))
    strokes, digits = pendigits.read_split(data / "pendigits", "test")
    right, doubted = answers(taught, strokes, digits, 700)
    print(
        f"pendigits, other writers: {right:.1%} (target: at least 92%); not sure of {doubted:.1%}"
    )
    backwards = [[stroke[:, ::-1] for stroke in drawing[::-1]] for drawing in strokes]
    print(f"  drawn backwards: {answers(taught, backwards, digits, 300)[0]:.1%}")

    scans = swiss.read_split(data / "swiss-digits", "test")
    print(f"Swiss scans, taught with pendigits' strokes: {answers(taught, *scans, 60)[0]:.1%}")
    from_scans = recognizers(*swiss.read_split(data / "swiss-digits", "train"))
    print(
        f"Swiss scans, taught with other writers' scans: {answers(from_scans, *scans, 60)[0]:.1%}"
    )

    doodles = [as_lists(d[0]) for d in categories(data, 345, 1)]
    scribbles = [made_up.scribble(random) for _ in range(300)]
    for name, others in (("doodles", doodles), ("scribbles", scribbles)):
        unsure = [not answer.sure for one in taught[:3] for answer in one.predict_many(others)]
        print(f"Not sure of {name}, when taught digits: {np.mean(unsure):.1%}")


def categories(data, count, each):
    files = sorted(data.glob("quickdraw/*.bin"))[:count]
    return [quickdraw.parse(file.read_bytes(), each)[0] for file in files]


def timed(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - started)


def speed(data):
    drawn = categories(data, 50, 51)
    examples = {str(n): [as_lists(d[row]) for row in range(50)] for n, d in enumerate(drawn)}
    started = time.process_time()
    taught = recognizer.teach(examples)
    print(f"Teaching 50 classes of 50: {time.process_time() - started:.1f} s of CPU")

    def add_on_the_page(label, strokes):
        bench.add_examples(ids[label], [Example.of(strokes)])
        views.guess_html(bench.recognizer, None)
        board.cards_html(bench, None)
        views.confusion_html(bench.support)

    bench = Workbench()
    bench.open(taught.support.items)
    ids = {one.name: one.id for one in bench.classes.values()}
    board.cards_html(bench, None)
    extra = [(str(number), as_lists(d[50])) for number, d in enumerate(drawn[:15])]
    for name, work, target in (
        ("Adding an example to them", taught.with_example, " (target: under 100)"),
        ("  with the page's cards and confusion matrix", add_on_the_page, ""),
        ("One answer", lambda _, strokes: taught.predict(strokes), ""),
    ):
        print(f"{name}: {np.median([timed(work, *one) for one in extra]):.0f} ms of CPU{target}")


if __name__ == "__main__":
    accuracy(data_folder())
    speed(data_folder())

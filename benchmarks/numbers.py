"""Numbers of 2 to 8 digits, put together from single digits, that are read exactly."""

import time

import numpy as np

import recognizer
from benchmarks.composing import DIGIT_HEIGHT, drawn_number, written_number
from benchmarks.table import chosen_split, row
from recognizer.datasets import pendigits, swiss
from recognizer.datasets.cache import data_folder
from tests.camera import coverage_of, photograph


def _photographed(scans, random, touching):
    ink = written_number([coverage_of(scan) for scan in scans], random, touching)
    return photograph(ink, random, DIGIT_HEIGHT)[0]


def _score(compose, samples, labels, count, touching):
    """Return the share that is read exactly, and the median milliseconds."""
    random = np.random.default_rng(0)
    right, seconds = [], []
    for _ in range(count):
        chosen = random.choice(len(labels), random.integers(2, 9))
        number = compose([samples[index] for index in chosen], random, touching)
        start = time.perf_counter()
        text = recognizer.read_number(number).text
        seconds.append(time.perf_counter() - start)
        right.append(text == "".join(map(str, labels[chosen])))
    return np.mean(right), 1000 * np.median(seconds)


def main():
    split = chosen_split(__doc__)
    kinds = (
        (
            "Strokes",
            drawn_number,
            pendigits.read_split(data_folder() / "pendigits", split),
            600,
            0.93,
        ),
        (
            "Photos",
            _photographed,
            swiss.read_split(data_folder() / "swiss-digits", split),
            300,
            0.88,
        ),
    )
    for name, compose, (samples, labels), count, target in kinds:
        exact, milliseconds = _score(compose, samples, labels, count, touching=False)
        row(f"{name}, {count} numbers", exact, least=target)
        row("  milliseconds each, median", milliseconds, form=".1f")
        exact, _ = _score(compose, samples, labels, count // 2, touching=True)
        row(f"  {count // 2} in which two digits touch", exact)


if __name__ == "__main__":
    main()

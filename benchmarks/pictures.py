"""Single digits in scans, in real and made-up photos, and the time that a phone's photo takes."""

import csv
import time
from collections import defaultdict

import cv2
import numpy as np

import recognizer
from benchmarks.table import chosen_split, row
from recognizer.datasets import swiss
from recognizer.datasets.cache import data_folder
from tests.camera import coverage_of, photograph

_SCAN_DIGIT_HEIGHT = 55
_SHEETS, _BLANKS = 400, 100


def _right(digits, pictures, labels):
    answers = digits.predict_many(pictures)
    return np.array(
        [answer.label == str(label) for answer, label in zip(answers, labels, strict=True)]
    )


def _phone_sized(photo, random):
    """Enlarge a photo to 12 megapixels, and give it a sensor's grain so that it is as heavy."""
    large = cv2.resize(cv2.imdecode(np.frombuffer(photo, np.uint8), cv2.IMREAD_COLOR), (4032, 3024))
    grain = random.integers(0, 9, large.shape[:2], np.uint8)
    return cv2.imencode(".jpg", cv2.add(large, cv2.merge([grain] * 3)))[1].tobytes()


def _seconds(read, photo):
    start = time.perf_counter()
    read(photo)
    return time.perf_counter() - start


def _real_photos(digits, folder):
    """The ink finder's design was chosen by looking at these, so they are no test set."""
    with (folder / "labels.csv").open(encoding="utf-8", newline="") as file:
        photos = [photo for photo in csv.DictReader(file) if photo["kind"] == "digit"]
    answers = digits.predict_many([folder / photo["file"] for photo in photos])
    right = np.equal([str(answer.label) for answer in answers], [it["label"] for it in photos])
    sure = np.array([answer.sure for answer in answers])
    row(f"Real photos of {len(photos)} digits (development figures)", right.mean(), least=0.97)
    row("  sure", sure.mean())
    row("  wrong yet sure", (sure & ~right).mean(), most=0.02)


def main():
    scans, labels = swiss.read_split(data_folder() / "swiss-digits", chosen_split(__doc__))
    digits, random = recognizer.load("digits"), np.random.default_rng(0)
    if (real := data_folder() / "real-photos").is_dir():
        _real_photos(digits, real)
    row("Swiss scans, from the JPEGs", _right(digits, scans, labels).mean(), least=0.992)

    inks = [coverage_of(scan) for scan in scans]
    photos, conditions = zip(
        *(photograph(ink, random, _SCAN_DIGIT_HEIGHT, close=True) for ink in inks), strict=True
    )
    right = _right(digits, photos, labels)
    row("The same with made-up shadows, rules, noise and tilt", right.mean(), least=0.97)
    by_condition = defaultdict(list)
    for names, is_right in zip(conditions, right, strict=True):
        for name in names:
            by_condition[name].append(is_right)
    for name in sorted(by_condition, key=lambda name: name.split()[::-1]):
        row(f"  {name}", np.mean(by_condition[name]))

    chosen = random.choice(len(inks), _SHEETS, replace=False)
    sheets = [photograph(inks[index], random, _SCAN_DIGIT_HEIGHT)[0] for index in chosen]
    row(
        "The same anywhere on a sheet, at times on a desk",
        _right(digits, sheets, labels[chosen]).mean(),
    )
    blanks = digits.predict_many(
        photograph(inks[0] * 0, random, _SCAN_DIGIT_HEIGHT)[0] for _ in range(_BLANKS)
    )
    row("Blank paper that gives no guess", np.mean([answer.label is None for answer in blanks]))

    large = [_phone_sized(photo, random) for photo in sheets[:5]]
    for name, read in (("predict", digits.predict), ("read_number", recognizer.read_number)):
        slowest = max(_seconds(read, photo) for photo in large)
        row(f"Seconds to {name} a 12-megapixel JPEG, slowest of 5", slowest, most=0.5, form=".2f")


if __name__ == "__main__":
    main()

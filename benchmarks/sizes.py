"""Each feature through the library and the command, at a usual size and at ten times that."""

import json
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import cv2
import numpy as np
import psutil

import recognizer
from benchmarks.composing import DIGIT_HEIGHT, drawn_number
from benchmarks.players import split_drawings
from benchmarks.speed import median_ms
from benchmarks.table import row
from recognizer.datasets import pendigits
from recognizer.datasets.cache import data_folder
from recognizer.ink.strokes.forms import as_strokes
from recognizer.ink.strokes.geometry import render
from tests.camera import photograph


def both(title, call, usual, tenfold):
    small, large = median_ms(call, usual), median_ms(call, tenfold)
    row(f"{title}: {small:.1f} ms; ten times that (ms)", large, form=".1f")


def groups(items, size, count):
    return [items[start : start + size] for start in range(0, size * count, size)]


def phone_photo(number, megapixels, random):
    ink = render(as_strokes(number), 6 * DIGIT_HEIGHT, 4)
    photo = np.frombuffer(photograph(ink, random, DIGIT_HEIGHT)[0], np.uint8)
    size = np.array([4, 3]) * round((megapixels * 1e6 / 12) ** 0.5)
    large = cv2.resize(cv2.imdecode(photo, cv2.IMREAD_COLOR), size)
    return cv2.imencode(".jpg", large)[1].tobytes()


def library(digits, doodles, photos, random):
    def taught(drawings):
        return recognizer.teach(dict(enumerate(groups(drawings, 5, len(drawings) // 5))))

    def together(drawings):
        return [stroke for drawing in drawings for stroke in drawing]

    model = recognizer.load("doodles")
    both("predict, a doodle", model.predict, doodles[:50], map(together, groups(doodles, 10, 50)))
    both("predict_many, 300 doodles", model.predict_many, groups(doodles, 300, 3), [doodles])
    numbers = ([drawn_number(g, random) for g in groups(digits, n, 9)] for n in (5, 50))
    both("read_number, five drawn digits", recognizer.read_number, *numbers)
    both("predict, a photo of 5 megapixels", recognizer.load("digits").predict, *photos)
    both("read_number, a photo of 5 megapixels", recognizer.read_number, *photos)
    both("teach, five classes of five", taught, groups(doodles, 25, 3), [doodles[:250]])


def command(*words):
    """Return the seconds and the peak megabytes of a whole process."""
    started, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen([sys.executable, "-m", "recognizer", *words], **quiet)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.02)
    assert not process.returncode
    return time.perf_counter() - started, peak / 1e6


def commands(doodles, photo, folder):
    for count in (10_000, 100_000):
        rows = ({"drawing": [s.tolist() for s in d]} for d in islice(cycle(doodles), count))
        (path := folder / "rows.ndjson").write_text("".join(f"{json.dumps(r)}\n" for r in rows))
        seconds, memory = command("predict", path, "--task", "doodles", "--json")
        row(f"recognizer predict, {count:,} doodles: {seconds:.0f} s; MB", memory, form=".0f")
    for count in (1, 10):
        for number in range(count):
            (folder / f"{number}.jpg").write_bytes(photo)
        for name in ("predict", "read"):
            seconds, _ = command(name, *folder.glob("*.jpg"))
            row(f"recognizer {name}, {count} × 5 megapixels (s)", seconds, form=".2f")


def main():
    random = np.random.default_rng(0)
    digits = pendigits.read_split(data_folder() / "pendigits", "test")[0]
    doodles = split_drawings("test", 3_000)[1]
    numbers = [drawn_number(group, random) for group in groups(digits, 5, 3)]
    photos = [[phone_photo(number, size, random) for number in numbers] for size in (5, 50)]
    library(digits, doodles, photos, random)
    with tempfile.TemporaryDirectory() as folder:
        commands(doodles, photos[0][0], Path(folder))


if __name__ == "__main__":
    main()

"""The library's and the command's speed, beside scikit-learn's k-NN on MNIST's pixels."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

import recognizer
from benchmarks.players import timed_drawings
from benchmarks.table import row
from recognizer.datasets import idx, pendigits
from recognizer.datasets.cache import data_folder
from tests.samples import digit, picture_of


def median_ms(call, inputs):
    times = []
    for value in inputs:
        started = time.perf_counter()
        call(value)
        times.append(time.perf_counter() - started)
    return 1000 * float(np.median(times))


def main():
    data = data_folder()
    images, values = idx.read_part(data / "mnist", "train")
    tests, _ = idx.read_part(data / "mnist", "t10k")
    knn = KNeighborsClassifier().fit(images.reshape(-1, 784) / 255, values)
    flat = tests.reshape(-1, 784) / 255
    baseline = median_ms(knn.predict, flat[:50, None])
    row("k-NN, one answer (ms)", baseline, form=".2f")

    doodles = [[stroke[:2].tolist() for stroke in d] for d in timed_drawings("test")[1][::6]]
    for task, inputs in {
        "digits": pendigits.read_split(data / "pendigits", "test")[0][:300],
        "doodles": doodles,
        "fashion": idx.read_part(data / "fashion", "t10k")[0][:300],
    }.items():
        vote = median_ms(recognizer.load(task).predict, inputs)
        row(
            f"One whole vote, {task}: {vote:.2f} ms; times faster",
            baseline / vote,
            least=5,
            form=".1f",
        )
    tenfold = [[stroke for drawing in doodles[n : n + 10] for stroke in drawing] for n in range(50)]
    row(
        "One whole vote, ten doodles' ink (ms)",
        median_ms(recognizer.load("doodles").predict, tenfold),
        form=".2f",
    )

    theirs = 1e7 / median_ms(knn.predict, [flat])
    ours = 1e7 / median_ms(recognizer.load("digits").predict_many, [tests])
    row("k-NN, 10,000 digits (a second)", theirs, form=".0f")
    row(
        f"All models, 10,000 digits: {ours:.0f} a second; times faster",
        ours / theirs,
        least=2,
        form=".1f",
    )

    with tempfile.TemporaryDirectory() as folder:
        picture_of(digit(3)).save(path := Path(folder, "three.png"))
        for words, target in ((["--help"], 300), (["predict", path], 600)):
            command = [sys.executable, "-m", "recognizer", *words]
            taken = median_ms(
                lambda c: subprocess.run(c, capture_output=True, check=True), [command] * 5
            )
            row(f"recognizer {words[0]}, whole process (ms)", taken, most=target, form=".0f")


if __name__ == "__main__":
    main()

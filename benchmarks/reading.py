"""Real handwriting and real photos, read exactly, beside RapidOCR where that is installed."""

import csv
import gzip
import json
import time
from importlib.util import find_spec

import cv2
import numpy as np

import recognizer
from benchmarks.table import chosen_split, row
from recognizer.datasets.cache import data_folder
from recognizer.ink.strokes.forms import as_strokes
from recognizer.ink.strokes.geometry import render

INK_TARGETS = {"number": 0.93, "sum": 0.85, "word": 0.80, "letter": 0.92}
PHOTO_TARGETS = {"digit": 0.97, "number": 0.93, "sum": 0.85}
_SAME = str.maketrans(",÷*X−", "./××-")


def real_ink(split, kind):
    with gzip.open(data_folder() / "real-ink.ndjson.gz") as lines:
        rows = [json.loads(line) for line in lines]
    return [each for each in rows if (each["split"], each["kind"]) == (split, kind)]


def plain(text):
    """Spaces and case do not count, nor which sign stands for a point, times or division."""
    return "".join((text or "").upper().split()).translate(_SAME)


def ours(kind, source):
    if kind in ("digit", "letter"):
        answer = recognizer.load(f"{kind}s").predict(source)
        return answer.label, answer.sure
    reading = (recognizer.read_word if kind == "word" else recognizer.read_number)(source)
    return reading.text, reading.sure


class Peer:
    """RapidOCR with its own models. Strokes are one line, so they skip its search for text."""

    def __init__(self):
        from rapidocr import RapidOCR

        self._engine = RapidOCR(params={"Global.log_level": "error", "Global.text_score": 0})

    def line(self, picture):
        return "".join(self._engine(picture, use_det=False, use_cls=False).txts or ())

    def photo(self, picture):
        found = self._engine(picture, use_det=True, use_cls=False).txts
        return "".join(found) if found else self.line(picture)

    @staticmethod
    def picture_of(drawing):
        strokes = as_strokes(drawing)
        width, height = np.ptp(np.concatenate(strokes), axis=0) + 1e-9
        ink = render(strokes, int(64 * np.clip(width / height, 1, 30)), pen_width=3)
        return cv2.cvtColor(np.uint8(255 - 255 * np.pad(ink, 10)), cv2.COLOR_GRAY2BGR)


def scores(name, labels, answers, peer_texts, target):
    truth = np.array([plain(label) for label in labels])
    right = np.array([plain(text) for text, _ in answers]) == truth
    sure = np.array([sure for _, sure in answers])
    row(f"{name} ({len(labels):,})", right.mean(), least=target)
    row("  called sure", sure.mean(), form=".1%")
    row("  wrong yet sure", (sure & ~right).mean(), most=0.02, form=".1%")
    if peer_texts:
        row("  RapidOCR", np.mean(np.array([*map(plain, peer_texts)]) == truth), form=".1%")


def score_ink(split, peer):
    for kind, target in INK_TARGETS.items():
        rows = real_ink(split, kind)
        answers = [ours(kind, each["drawing"]) for each in rows]
        theirs = peer and [peer.line(peer.picture_of(each["drawing"])) for each in rows]
        scores(f"Pen: {kind}s", [each["word"] for each in rows], answers, theirs, target)


def score_photos(peer):
    folder = data_folder() / "real-photos"
    with (folder / "labels.csv").open(encoding="utf-8") as file:
        photos = list(csv.DictReader(file))
    for kind, target in PHOTO_TARGETS.items():
        rows = [each for each in photos if each["kind"] == kind]
        labels = [each["label"] for each in rows]
        answers = [ours(kind, folder / each["file"]) for each in rows]
        theirs = peer and [peer.photo(cv2.imread(str(folder / each["file"]))) for each in rows]
        scores(f"Photos: {kind}s", labels, answers, theirs, target)
        if kind == "number":
            # Some cheques have a point after the thousands, which their labels leave out.
            answers = [
                (without_point(text, each), sure)
                for (text, sure), each in zip(answers, rows, strict=True)
            ]
            theirs = theirs and list(map(without_point, theirs, rows))
            scores(
                "The same, passing over a cheque's thousands point", labels, answers, theirs, target
            )


def without_point(text, photo):
    text = plain(text)
    return text[:-4] + text[-3:] if photo["paper"] == "cheque" and text[-4:-3] == "." else text


def time_lines(split, peer):
    lines = [
        each["drawing"]
        for kind in ("number", "sum")
        for each in real_ink(split, kind)
        if len(each["word"]) == 10
    ]
    mine = median_milliseconds(recognizer.read_number, lines)
    row(f"A line of ten symbols, median ms of {len(lines)}", mine, form=".1f")
    if peer:
        pictures = [peer.picture_of(line) for line in lines]
        row(
            "  RapidOCR, searching the picture for text",
            median_milliseconds(peer.photo, pictures[:3]),
            form=".1f",
        )
        theirs = median_milliseconds(peer.line, pictures)
        row("  RapidOCR, told that the picture is one line", theirs, form=".1f")
        row("  our share of its time", mine / theirs, most=0.5, form=".2f")


def median_milliseconds(read, sources):
    seconds = []
    for source in sources * 5:
        start = time.perf_counter()
        read(source)
        seconds.append(time.perf_counter() - start)
    return 1000 * np.median(seconds)


def main():
    split = chosen_split(__doc__)
    peer = Peer() if find_spec("rapidocr") else None
    score_ink(split, peer)
    score_photos(peer)
    time_lines(split, peer)


if __name__ == "__main__":
    main()

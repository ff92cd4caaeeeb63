"""How well the vote knows each class, on validation data. The game picks its words by this."""

import json
from pathlib import Path

import numpy as np

from recognizer.datasets.corpus import Corpus
from recognizer.stored import reading
from recognizer.voting.recognizer import Recognizer

CLASS_SCORES = "class_scores.json"


def read_class_scores(folder: Path) -> dict[str, dict[str, int]]:
    """Return each label's "samples", and how many of them were in the "top_1" and "top_3"."""
    with reading(folder / CLASS_SCORES):
        return json.loads((folder / CLASS_SCORES).read_bytes())


def write_class_scores(folder: Path, recognizer: Recognizer, corpus: Corpus) -> None:
    rows = corpus["validation"].balanced(150 * len(corpus.labels))
    classes = corpus["validation"].classes[rows]
    best = np.concatenate(
        [
            np.argsort(-recognizer.pool().combine(recognizer.opinions(batch)[0]))[:, :3].copy()
            for batch in corpus.features("validation", rows)
        ]
    )
    hits = best == classes[:, None]
    scores = {
        label: {
            "samples": int((classes == index).sum()),
            "top_1": int(hits[classes == index, 0].sum()),
            "top_3": int(hits[classes == index].sum()),
        }
        for index, label in enumerate(corpus.labels)
    }
    (folder / CLASS_SCORES).write_text(json.dumps(scores) + "\n")

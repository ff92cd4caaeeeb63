"""Train one model of a roster, and keep it so that a stopped run need not train it again."""

import hashlib
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import onnx

from recognizer.datasets.corpus import Corpus
from recognizer.training.classical import ClassicalRecipe, Lesson
from recognizer.training.networks.feeds import feed_of
from recognizer.training.networks.recipe import Curve, NetworkRecipe
from recognizer.training.tasks import Entry

Record = dict[str, Any]
"""How a model was trained: its recipe, seconds, samples and learning curve."""


def fit(
    entry: Entry, corpus: Corpus, seed: int, work: Path, progress: Callable[[int, int], None]
) -> Record:
    """Leave ``<name>.onnx`` in the work folder, and return the model's record."""
    identity = repr((entry, seed, corpus["train"].fingerprint))
    record_file = work / f"{entry.name}-{hashlib.sha256(identity.encode()).hexdigest()[:12]}.json"
    if not record_file.exists():
        for outdated in work.glob(f"{entry.name}-*.json"):
            outdated.unlink()
        if isinstance(entry.recipe, NetworkRecipe):
            checkpoint = record_file.with_suffix(".pt")
            graph, record = _fit_network(
                entry.recipe, entry.view, corpus, seed, checkpoint, progress
            )
        else:
            graph, record = _fit_classical(entry.recipe, entry.view, corpus, seed)
        onnx.save(graph, work / f"{entry.name}.onnx")
        unfinished = record_file.with_suffix(".tmp")
        unfinished.write_text(json.dumps({"recipe": repr(entry.recipe), "seed": seed, **record}))
        unfinished.replace(record_file)
    return json.loads(record_file.read_text())


def _fit_classical(
    recipe: ClassicalRecipe, view: str, corpus: Corpus, seed: int
) -> tuple[onnx.ModelProto, Record]:
    rows = corpus["train"].balanced(recipe.samples, seed)
    checks = corpus["validation"].spread(5_000)
    curve: Curve = []
    lesson = Lesson(
        corpus.view("train", rows, view),
        corpus["train"].classes[rows],
        corpus.view("validation", checks, view),
        corpus["validation"].classes[checks],
        seed,
        curve,
    )
    started = time.monotonic()
    graph = recipe.fit(lesson)
    return graph, {"seconds": time.monotonic() - started, "samples": len(rows), "curve": curve}


def _fit_network(
    recipe: NetworkRecipe,
    view: str,
    corpus: Corpus,
    seed: int,
    checkpoint: Path,
    progress: Callable[[int, int], None],
) -> tuple[onnx.ModelProto, Record]:
    import torch

    from recognizer.training.networks.loop import train_network

    feed = feed_of(corpus, view, recipe.distortion)
    network, curve, seconds = train_network(recipe, feed, seed, checkpoint, progress)
    graph = network.to_onnx(torch.from_numpy(feed.validation_inputs[:2]))
    return graph, {"seconds": seconds, "samples": len(corpus["train"]), "curve": curve}

"""Give a trained doodle network a score for "none of these", leaving its other scores as they are.

Those networks take hours to train, so a small probe on their last hidden layer learns it.
"""

import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import onnx
from onnx import helper, numpy_helper
from sklearn.neural_network import MLPClassifier

from recognizer.datasets.corpus import Corpus, Split, digest_of
from recognizer.features import Features
from recognizer.ink.strokes.drawings import Drawings
from recognizer.ink.strokes.raster import rasterise
from recognizer.training.estimators import interruptible
from recognizer.training.fitting import Member
from recognizer.voting.model import Model

_PREFIX = "probe."
_KNOWN = f"{_PREFIX}known"
_KNOWN_PER_FOREIGN = 3
_BATCH = 128


def refusing(members: Sequence[Member], corpus: Corpus) -> list[Member]:
    """A model with no hidden layer to probe, or whose probe is current, is returned as it is."""
    foreign = corpus.foreign and corpus.foreign()
    assert isinstance(foreign, Drawings)
    return [_with_probe(member, corpus, foreign) for member in members]


def _with_probe(member: Member, corpus: Corpus, foreign: Drawings) -> Member:
    digest = digest_of(foreign.points, foreign.bounds)
    network = onnx.load_from_string(member.graph)
    outputs = {output.name: output for output in network.graph.output}
    if (
        "embedding" not in outputs
        or member.record.get("added")
        or member.record.get("foreign") == digest
    ):
        return member

    model, train = Model(member.graph, member.name, member.title, member.view), corpus["train"]
    known = _embedded(model, corpus, train, train.balanced(_KNOWN_PER_FOREIGN * len(foreign)))
    split = Split(foreign, np.zeros(len(foreign), int), {})
    unknown = _embedded(model, corpus, split, np.arange(len(foreign)))
    probe = MLPClassifier((64,), alpha=0.03, max_iter=12, random_state=0)
    with interruptible(), warnings.catch_warnings(action="ignore"):
        probe.fit(np.vstack([known, unknown]), np.repeat([0, 1], [len(known), len(unknown)]))

    _remove_probe(network.graph)
    _add_probe(network.graph, probe)
    outputs["scores"].type.tensor_type.shape.dim[1].dim_value = len(corpus.labels) + 1
    record = {**member.record, "foreign": digest}
    return replace(member, graph=network.SerializeToString(), record=record)


def _embedded(model: Model, corpus: Corpus, split: Split, rows: np.ndarray) -> np.ndarray:
    """Every third drawing loses its order, as a picture does."""
    assert isinstance(split.samples, Drawings)
    batches = (split.samples.take(part) for part in np.array_split(rows, len(rows) // _BATCH + 1))
    features = (
        Features(rasterise(b, np.arange(len(b)) % 3 > 0), corpus.framing, b) for b in batches
    )
    return np.concatenate([model.embedding(batch) for batch in features])


def _add_probe(graph: onnx.GraphProto, probe: MLPClassifier) -> None:
    """The probe gives log odds against all labels together, so it is added to their log-sum-exp."""
    _rename_output(graph, "scores", _KNOWN)
    for name, weights in zip(
        ("w0", "w1", "b0", "b1"), probe.coefs_ + probe.intercepts_, strict=True
    ):
        graph.initializer.append(
            numpy_helper.from_array(weights.astype(np.float32), _PREFIX + name)
        )
    graph.initializer.append(numpy_helper.from_array(np.array([1]), f"{_PREFIX}axes"))
    steps = [
        ("Gemm", "embedding w0 b0", "hidden"),
        ("Relu", "hidden", "active"),
        ("Gemm", "active w1 b1", "log_odds"),
        ("ReduceLogSumExp", "known axes", "all_known"),
        ("Add", "all_known log_odds", "foreign"),
    ]
    for operator, inputs, output in steps:
        names = [name if name == "embedding" else _PREFIX + name for name in inputs.split()]
        graph.node.append(helper.make_node(operator, names, [_PREFIX + output], _PREFIX + output))
    columns = [_KNOWN, f"{_PREFIX}foreign"]
    graph.node.append(helper.make_node("Concat", columns, ["scores"], f"{_PREFIX}scores", axis=1))


def _remove_probe(graph: onnx.GraphProto) -> None:
    for parts in (graph.node, graph.initializer):
        for part in [part for part in parts if part.name.startswith(_PREFIX)]:
            parts.remove(part)
    _rename_output(graph, _KNOWN, "scores")


def _rename_output(graph: onnx.GraphProto, old: str, new: str) -> None:
    for node in graph.node:
        node.output[:] = [new if name == old else name for name in node.output]

"""Wrap someone's ONNX classifier so that it takes "features" and gives "scores", as ours do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from recognizer.errors import InputError
from recognizer.features import STROKE_VIEW
from recognizer.runtime import session_of
from recognizer.training.graph import Graph

_PREFIX = "own."
_LEAST_OPSET = 13  # of the operators that are added
_FLOATS = (TensorProto.FLOAT, TensorProto.DOUBLE, TensorProto.FLOAT16)
_FLOOR = 1e-6  # a class with no vote is unlikely, not impossible
_MOST_SCORE = 1e4


@dataclass(frozen=True)
class Probe:
    """A few samples to try a model on."""

    labels: tuple[str, ...]
    view: str
    rows: np.ndarray

    def scores(self, graph: bytes) -> np.ndarray:
        try:
            return session_of(graph).run(["scores"], {"features": self.rows})[0]
        except InputError:
            raise
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise InputError(f"The model fails on a batch of {self.view!r}: {error}") from None


def adapted(
    model: onnx.ModelProto, probe: Probe, classes: Sequence[object] | None = None
) -> Iterator[bytes]:
    """Yield a graph for each output that has a column per class.

    ``classes`` are the columns' labels or numbers. By default the model's own list is looked for.
    """
    columns = columns_of(
        _listed_classes(model, probe) if classes is None else classes, probe.labels
    )
    model = _with_operators(onnx.compose.add_prefix(model, _PREFIX))
    outputs = _without_dictionaries(model)
    for output in outputs:
        raw = probe.scores(_wrapped(model, probe, output).SerializeToString())
        if raw.shape == (len(probe.rows), len(columns)) and not np.isnan(raw).any():
            are_shares = raw.min() > -0.01 and np.allclose(raw.sum(axis=1), 1, atol=0.01)
            wrapper = _wrapped(model, probe, output, columns, bool(are_shares))
            yield wrapper.SerializeToString()


def columns_of(classes: Sequence[object], labels: Sequence[str]) -> list[int]:
    """Return the column of each label, among classes that are the labels or their numbers."""
    names = [str(int(each) if isinstance(each, float) else each) for each in classes]
    for wanted in (labels, [str(number) for number in range(len(labels))]):
        if sorted(names) == sorted(wanted):
            return [names.index(name) for name in wanted]
    odd = min(set(names) ^ set(labels), default="")
    raise InputError(
        f"The model has {len(names)} classes, which are not the task's {len(labels)} labels: "
        f"only one of the two has {odd!r}."
    )


def _listed_classes(model: onnx.ModelProto, probe: Probe) -> Sequence[object]:
    """scikit-learn sorts its classes, so their order may not be the task's."""
    lists = [
        numpy_helper.to_array(tensor).ravel().tolist()
        for tensor in model.graph.initializer
        if tensor.data_type == TensorProto.STRING
    ]
    lists += [
        [text.decode() for text in attribute.strings] or list(attribute.ints)
        for node in model.graph.node
        for attribute in node.attribute
        if attribute.name.startswith("classlabels")
    ]
    return next(filter(None, lists), probe.labels)


def _without_dictionaries(model: onnx.ModelProto) -> list[str]:
    """Undo the ZipMaps, which turn tables into dictionaries, and name every table of floats."""
    for node in model.graph.node:
        if node.op_type == "ZipMap":
            node.CopyFrom(helper.make_node("Identity", node.input, node.output))
    return [
        output.name
        for output in model.graph.output
        if output.type.HasField("sequence_type") or output.type.tensor_type.elem_type in _FLOATS
    ]


def _with_operators(model: onnx.ModelProto) -> onnx.ModelProto:
    version = max((each.version for each in model.opset_import if not each.domain), default=None)
    if version is None:
        model.opset_import.append(helper.make_opsetid("", _LEAST_OPSET))
    elif version < _LEAST_OPSET:
        try:
            return onnx.version_converter.convert_version(model, _LEAST_OPSET)
        except RuntimeError:
            raise InputError(f"Export the model with opset {_LEAST_OPSET} or later.") from None
    return model


def _wrapped(
    model: onnx.ModelProto,
    probe: Probe,
    output: str,
    columns: list[int] | None = None,
    are_shares: bool = False,
) -> onnx.ModelProto:
    width = probe.rows.shape[1]
    source, shape = _input_of(model, probe)
    graph = Graph(width)
    rows = graph("Flatten", graph.input)
    if probe.view == STROKE_VIEW:  # whose length varies with the drawings
        rows = graph("Slice", graph("Pad", rows, [0, 0, 0, width]), [0], [width], [1])
    shaped = graph("Reshape", rows, [-1, *shape])
    graph.include(model, {source.name: graph("Cast", shaped, to=source.type.tensor_type.elem_type)})
    scores = graph("Cast", output, to=TensorProto.FLOAT)
    if columns is not None:
        scores = graph("Gather", scores, columns, axis=1)
        scores = graph("Where", graph("IsNaN", scores), 0.0, scores)
        scores = graph("Clip", scores, 0.0 if are_shares else -_MOST_SCORE, _MOST_SCORE)
        scores = graph("Log", graph("Add", scores, _FLOOR)) if are_shares else scores
    wrapper = graph.finish(scores, len(probe.labels))
    wrapper.graph.input[0].type.tensor_type.ClearField("shape")  # a view need not be flat
    return wrapper


def _input_of(model: onnx.ModelProto, probe: Probe) -> tuple[onnx.ValueInfoProto, list[int]]:
    """Return the model's input, and the shape that it wants of one sample."""
    weights = {tensor.name for tensor in model.graph.initializer}
    inputs = [each for each in model.graph.input if each.name not in weights]
    if len(inputs) != 1 or inputs[0].type.tensor_type.elem_type not in _FLOATS:
        raise InputError("The model must have one input, of floating-point numbers.")
    batch, *shape = [axis.dim_value for axis in inputs[0].type.tensor_type.shape.dim] or [0, 0]
    if batch:
        raise InputError(
            f"The model takes batches of just {batch}. Export it with a dynamic first axis."
        )
    width = probe.rows.shape[1]
    if 0 in shape and len(shape) == 1:
        return inputs[0], [width]
    if 0 in shape or prod(shape) != width:
        raise InputError(
            f"The model takes samples shaped {tuple(axis or None for axis in shape)}, and "
            f"{probe.view!r} is {width} numbers. Pass the features that it was trained on."
        )
    return inputs[0], shape

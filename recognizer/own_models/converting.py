"""Convert a fitted scikit-learn classifier with skl2onnx, and check the result against it."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from textwrap import shorten
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper
from skl2onnx import to_onnx, update_registered_converter
from skl2onnx.algebra.onnx_ops import OnnxLpNormalization, OnnxMatMul
from skl2onnx.common.data_types import guess_numpy_type
from skl2onnx.common.exceptions import MissingShapeCalculator
from sklearn.pipeline import Pipeline

from recognizer.errors import InputError
from recognizer.features.templates import unit_rows
from recognizer.own_models.adapting import Probe, adapted, columns_of
from recognizer.transformers import TemplateOverlaps

_OPSETS = {"": 18, "ai.onnx.ml": 3}
_LEAST_AGREEMENT = 0.99  # rounding may tip a sample that lies on a border
_TIE = 1e-4


def converted(estimator: Any, probe: Probe) -> bytes:
    """Return the first export that answers as the estimator does."""
    classes = np.asarray(estimator.classes_).tolist()
    columns = columns_of(classes, probe.labels)
    try:
        is_answer = np.reshape(estimator.predict(probe.rows), (-1, 1)) == estimator.classes_
        if hasattr(estimator, "predict_proba"):  # it may tie, and an SVC's may differ from predict
            probabilities = estimator.predict_proba(probe.rows)
            is_answer |= probabilities > probabilities.max(axis=1, keepdims=True) - _TIE
    except ValueError as error:
        raise InputError(
            f"The estimator fails on the features {probe.view!r}: {shorten(str(error), 200)} "
            "Pass the features that it was fitted on."
        ) from None
    best = 0.0
    for model in _exports(estimator, probe.rows, classes):
        with suppress(InputError):  # ONNX Runtime lacks some operators in double precision
            for graph in adapted(model, probe, classes):
                given = np.take(columns, probe.scores(graph).argmax(axis=1))
                best = max(best, float(is_answer[np.arange(len(given)), given].mean()))
                if best >= _LEAST_AGREEMENT:
                    return graph
    raise InputError(
        f"The ONNX export of {_described(estimator)} gives the estimator's own answer on only "
        f"{best:.0%} of {len(probe.rows)} samples, so it was not added."
    )


def check_convertible(estimator: Any, rows: np.ndarray) -> onnx.ModelProto:
    try:
        return _export(estimator, rows, np.float32)
    except Exception as error:  # each converter fails in its own way
        reason = (
            "it has no converter"
            if isinstance(error, MissingShapeCalculator)
            else shorten(str(error), 200)
        )
        culprit = _culprit(estimator, rows)
        raise InputError(f"skl2onnx cannot convert {culprit}: {reason}") from None


def _exports(estimator: Any, rows: np.ndarray, classes: list[Any]) -> Iterator[onnx.ModelProto]:
    """Yield the usual export, then a more exact one, then one that gives only its answer."""
    yield (single := check_convertible(estimator, rows))
    with suppress(Exception):
        yield _export(estimator, rows, np.float64)
    yield _answering(single, classes)


def _export(estimator: Any, rows: np.ndarray, precision: type) -> onnx.ModelProto:
    with warnings.catch_warnings(action="ignore"):
        return to_onnx(estimator, rows[:1].astype(precision), target_opset=_OPSETS)


def _answering(model: onnx.ModelProto, classes: list[Any]) -> onnx.ModelProto:
    """Give the predicted class all the probability, for a classifier that has no usable scores."""
    label, graph = model.graph.output[0].name, model.graph
    are_text = isinstance(classes[0], str)
    listed = {"cats_strings": classes} if are_text else {"cats_int64s": list(map(int, classes))}
    graph.node.extend(
        [
            helper.make_node("OneHotEncoder", [label], ["ballots"], domain="ai.onnx.ml", **listed),
            helper.make_node("Flatten", ["ballots"], ["ballot"]),
        ]
    )
    del graph.output[:]
    graph.output.append(helper.make_tensor_value_info("ballot", TensorProto.FLOAT, None))
    if all(each.domain != "ai.onnx.ml" for each in model.opset_import):
        model.opset_import.append(helper.make_opsetid("ai.onnx.ml", 1))
    return model


def _culprit(estimator: Any, rows: np.ndarray) -> str:
    """Name the first step that cannot be converted by itself."""
    for name, step in estimator.steps if isinstance(estimator, Pipeline) else []:
        if step in (None, "passthrough"):
            continue
        try:
            _export(step, rows, np.float32)
        except Exception:
            return f"the step {name!r}, {_culprit(step, rows)}"
        rows = step.transform(rows[:1]) if hasattr(step, "transform") else rows
    return _described(estimator)


def _described(estimator: Any) -> str:
    return shorten(repr(estimator), 120, placeholder=" …")


def _overlaps_shape(operator: Any) -> None:
    shape = [None, len(operator.raw_operator.templates_)]
    operator.outputs[0].type = type(operator.inputs[0].type)(shape)


def _convert_overlaps(scope: Any, operator: Any, container: Any) -> None:
    [rows], version = operator.inputs, container.target_opset
    axes = unit_rows(operator.raw_operator.templates_).T.astype(guess_numpy_type(rows.type))
    unit = OnnxLpNormalization(rows, axis=1, op_version=version)
    OnnxMatMul(unit, axes, op_version=version, output_names=operator.outputs).add_to(
        scope, container
    )


update_registered_converter(
    TemplateOverlaps, "TemplateOverlaps", _overlaps_shape, _convert_overlaps
)

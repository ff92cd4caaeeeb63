"""Write ONNX graphs by hand, and store their weights at half size."""

from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

OPSET = 18
_IR_VERSION = 8
_WORTH_HALVING = 1_000  # numbers in a tensor


class Graph:
    """Builds a model from ``features`` to ``scores``. Calling it adds an operator."""

    input = "features"

    def __init__(self, feature_count: int):
        self._feature_count = feature_count
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._included: onnx.ModelProto | None = None

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """Return the name of the result. An input is such a name, or a constant."""
        return self.several(1, operator, *inputs, **attributes)[0]

    def several(self, count: int, operator: str, *inputs: Any, **attributes: Any) -> list[str]:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        outputs = [f"{operator}{len(self._nodes)}.{number}" for number in range(count)]
        self._nodes.append(helper.make_node(operator, names, outputs, **attributes))
        return outputs

    def constant(self, value: Any) -> str:
        array = np.asarray(value)
        name = f"constant{len(self._constants)}"
        narrowed = array.astype(np.float32) if array.dtype == np.float64 else array
        self._constants.append(numpy_helper.from_array(narrowed, name))
        return name

    def include(self, model: onnx.ModelProto, inputs: dict[str, str]) -> None:
        """Run one other model, its inputs fed by these values. Its versions become this graph's."""
        self._nodes += [helper.make_node("Identity", [fed], [name]) for name, fed in inputs.items()]
        self._nodes += model.graph.node
        self._constants += model.graph.initializer
        self._included = model

    def affine(self, value: str, weights: np.ndarray, bias: np.ndarray) -> str:
        return self("Add", self("MatMul", value, weights), bias)

    def output_layer(self, value: str, weights: np.ndarray, bias: np.ndarray) -> str:
        if len(bias) == 1:  # a two-class model scores only the second class
            weights, bias = np.pad(weights, [(0, 0), (1, 0)]), np.pad(bias, (1, 0))
        return self.affine(value, weights, bias)

    def log_share(self, shares: str, classes: int) -> str:
        """A class with no vote is unlikely, not impossible."""
        return self("Log", self("Add", shares, float(0.05 / classes)))

    def finish(self, scores: str, classes: int) -> onnx.ModelProto:
        self._nodes.append(helper.make_node("Identity", [scores], ["scores"]))
        ends = [
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, ["samples", width])]
            for name, width in ((self.input, self._feature_count), ("scores", classes))
        ]
        graph = helper.make_graph(self._nodes, "model", ends[0], ends[1], self._constants)
        if other := self._included:
            return helper.make_model(
                graph,
                opset_imports=other.opset_import,
                ir_version=max(other.ir_version, _IR_VERSION),
                functions=other.functions,
            )
        opsets = [helper.make_opsetid("", OPSET)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)


def halved(model: onnx.ModelProto) -> onnx.ModelProto:
    """Store large weights as float16. They are widened again once, when the model is loaded."""
    for tensor in model.graph.initializer:
        weights, name = numpy_helper.to_array(tensor), tensor.name
        if weights.dtype == np.float32 and weights.size >= _WORTH_HALVING:
            tensor.CopyFrom(numpy_helper.from_array(weights.astype(np.float16), f"{name}.half"))
            widen = helper.make_node("Cast", [tensor.name], [name], to=TensorProto.FLOAT)
            model.graph.node.insert(0, widen)
    return model

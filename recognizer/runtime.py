"""Open ONNX graphs, all with the same settings."""

import os
from typing import Any

import onnxruntime

from recognizer.errors import InputError

# The package sets the variable, but too late for a program that imported ONNX Runtime first.
if os.environ.get("ORT_DISABLE_TELEMETRY") == "1":
    onnxruntime.disable_telemetry_events()


def session_of(graph: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Threads cost more than they save on one drawing; batches are split among threads instead.
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # an arena would keep the largest batch's memory
    options.log_severity_level = 3
    try:
        if not _has_external_data(graph):
            return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors have no other base in common
        raise InputError(f"An ONNX model cannot be run: {' '.join(str(error).split())}") from None
    raise InputError(
        "An ONNX model keeps weights in another file (external data), which no checksum covers. "
        "Save it as one file: onnx.save(onnx.load(path), path)."
    )


def _has_external_data(graph: bytes) -> bool:
    # Such a tensor names its file under this key. Few other graphs need the slow import.
    if b"location" not in graph:
        return False
    import onnx
    from google.protobuf.message import Message

    def within(part: Any) -> bool:
        if isinstance(part, onnx.TensorProto):
            return part.data_location == onnx.TensorProto.EXTERNAL
        if isinstance(part, Message):
            return any(within(value) for field, value in part.ListFields() if field.message_type)
        return any(map(within, part))

    return within(onnx.load_from_string(graph))

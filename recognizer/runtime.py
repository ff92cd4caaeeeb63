"""Open ONNX graphs, all with the same settings."""

import onnxruntime


def session_of(graph: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Threads cost more than they save on one drawing; batches are split among threads instead.
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # an arena would keep the largest batch's memory
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

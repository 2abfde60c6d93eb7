"""Loading a neural network from an ONNX file."""

from importlib.resources.abc import Traversable

import onnxruntime


def load(file: Traversable) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # The inputs are too small to share among more threads, and spinning ones would slow a batch's other workers.
    options.intra_op_num_threads = 2
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    # Older releases for Windows take no notice of the variable that this package sets.
    onnxruntime.disable_telemetry_events()
    return onnxruntime.InferenceSession(str(file), options, ["CPUExecutionProvider"])

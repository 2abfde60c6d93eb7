"""Pixels to cells with their likely numbers. It knows nothing of words or solvers."""

import os

# Unless this is set before it loads, onnxruntime stores an identifier of the machine and reports its use to its makers.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

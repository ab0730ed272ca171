"""One shipped network, run by ONNX Runtime."""

import os
from zlib import crc32

from wsd_tui.algorithms.neural.inputs import WEIGHTS
from wsd_tui.algorithms.neural.packing import PackedRows, expand_layers
from wsd_tui.core.tables import Array, Cache

# ONNX Runtime reports its use to Microsoft, from the moment that it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()  # For Windows' own tracing, and if it was imported earlier.


class Graph:
    def __init__(self, name: str, cached: Cache) -> None:
        self._pieces = PackedRows(WEIGHTS / f"{name}-pieces")
        graph = (WEIGHTS / f"{name}.onnx").read_bytes()
        files = sorted(WEIGHTS.glob(f"{name}-layers-*.npz"))
        # A graph holds its layers' biases, so new weights change its checksum.
        layers = cached(f"neural-{name}-{crc32(graph):x}", lambda: expand_layers(files))
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in layers.values()]
        options = _session_options()
        options.add_external_initializers(list(layers), values)
        self._session = onnxruntime.InferenceSession(
            graph, options, providers=["CPUExecutionProvider"], enable_fallback=False
        )

    def run(self, ids: Array, **inputs: Array) -> list[Array]:
        return list(self._session.run(None, {"embedded": self._pieces[ids], **inputs}))


def _session_options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1  # See threads.py.
    options.enable_mem_pattern = False  # It keeps a plan for every length of input.
    return options

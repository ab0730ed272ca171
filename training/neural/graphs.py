"""A PyTorch module as an ONNX graph with integer layers, and those layers' packed weights."""

import io
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from training.neural.quantise import pack_layer, write_rows
from wsd_tui.algorithms.neural.packing import as_integers, unpack

LAYERS_IN_FILE = 36  # keeps each file small enough for git hosts


class Placeholder(torch.autograd.Function):
    """Stands for a Linear in the traced graph, until `_integer_layer` takes its place."""

    @staticmethod
    def forward(context: object, inputs: Tensor, name: str, outputs: int) -> Tensor:
        return inputs.new_zeros(*inputs.shape[:-1], outputs)

    @staticmethod
    def symbolic(graph: object, inputs: object, name: str, outputs: int) -> object:
        sizes = [None] * (inputs.type().dim() - 1) + [outputs]
        node = graph.op("wsd::Linear", inputs, layer_s=name)
        return node.setType(inputs.type().with_sizes(sizes))


def write_network(
    stem: Path, module: nn.Module, pieces: Tensor, sample: Tensor, others: dict[str, Tensor]
) -> None:
    """The module takes rows of `pieces` (here those of `sample`), and then the `others`."""
    write_rows(stem.with_name(f"{stem.name}-pieces"), pieces, outliers=4)
    inputs = {"embedded": pieces[sample], **others}
    names = {layer: name for name, layer in module.eval().named_modules()}
    constants, external, packed = {}, {}, {}

    def quantise(layer: nn.Linear, x: Tensor) -> Tensor:
        name, rows = names[layer], x.flatten(0, -2)
        # Large inputs are shrunk and their weights grown, or they would leave the others no bits.
        balance = rows.abs().amax(0).clamp(min=0.5).sqrt()
        weights = layer.weight
        if ".layer" in name:  # The heads are small, so they keep more bits, inside the graph.
            parts = pack_layer(weights, rows)
            packed[name] = parts | {"balance": balance.numpy()}
            weights = torch.from_numpy(unpack(**parts))
        integers = as_integers(name, (weights * balance).numpy())
        (external if name in packed else constants).update(integers)
        constants[f"{name}.balance"] = (1 / balance).numpy()
        constants[f"{name}.bias"] = (layer.bias + (layer.weight - weights) @ rows.mean(0)).numpy()
        return x @ layer.weight.T + layer.bias

    with patch.object(nn.Linear, "forward", quantise):
        module(*inputs.values())
    for number, start in enumerate(range(0, len(packed), LAYERS_IN_FILE)):
        layers = list(packed.items())[start : start + LAYERS_IN_FILE]
        arrays = {f"{name}.{part}": array for name, each in layers for part, array in each.items()}
        np.savez(f"{stem}-layers-{number}.npz", **arrays)

    graph = _trace(module, inputs, names)
    nodes = [new for node in graph.graph.node for new in _integer_layer(node)]
    graph.graph.ClearField("node")
    graph.graph.node.extend(nodes)
    constants |= {"one": np.float32(1), "middle": np.uint8(128), "largest": np.float32(127)}
    constants |= {"last_axis": np.array([-1])}
    graph.graph.initializer.extend(numpy_helper.from_array(v, k) for k, v in constants.items())
    graph.graph.initializer.extend(map(_external, external.items()))
    graph.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    onnx.save(graph, f"{stem}.onnx")


def _trace(
    module: nn.Module, inputs: dict[str, Tensor], names: dict[nn.Module, str]
) -> onnx.ModelProto:
    def stand_in(layer: nn.Linear, x: Tensor) -> Tensor:
        return Placeholder.apply(x, names[layer], layer.out_features)

    axes = {name: {n: f"{name}{n}" for n in range(min(2, x.dim()))} for name, x in inputs.items()}
    traced = io.BytesIO()
    with patch.object(nn.Linear, "forward", stand_in):
        torch.onnx.export(
            *(module, tuple(inputs.values()), traced),
            input_names=list(inputs),
            dynamic_axes=axes,
            opset_version=20,
            dynamo=False,
        )
    return onnx.load_from_string(traced.getvalue())


def _integer_layer(node: onnx.NodeProto) -> Iterator[onnx.NodeProto]:
    """Each row of input has its own scale, so that no result depends on the rest of its batch."""
    if node.op_type != "Linear":
        yield node
        return
    name, make = node.attribute[0].s.decode(), helper.make_node
    x, size, top, step, scaled, whole, product, out = (f"{name}.{n}" for n in range(8))
    yield make("Mul", [node.input[0], f"{name}.balance"], [x])
    yield make("Abs", [x], [size])
    yield make("ReduceMax", [size, "last_axis"], [top])
    yield make("Div", [top, "largest"], [step])
    yield make("Div", [x, step], [scaled])
    yield make("QuantizeLinear", [scaled, "one", "middle"], [whole])
    operands = [whole, f"{name}.integers", "one", f"{name}.steps", "middle"]
    yield make("MatMulIntegerToFloat", operands, [product], domain="com.microsoft")
    yield make("Mul", [product, step], [out])
    yield make("Add", [out, f"{name}.bias"], node.output)


def _external(named: tuple[str, np.ndarray]) -> onnx.TensorProto:
    """A tensor's name, type and shape. Its data is handed over when the graph is loaded."""
    tensor = numpy_helper.from_array(named[1], named[0])
    onnx.external_data_helper.set_external_data(tensor, "supplied-at-load")
    tensor.ClearField("raw_data")
    return tensor

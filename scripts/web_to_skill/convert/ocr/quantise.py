"""Make a copy of a network that multiplies small integers, which is quicker and nearly as exact.

Most of the time goes to convolutions of one pixel. They are matrix products, and ONNX Runtime has
a quick operator for those. Its own `quantize_dynamic` treats them as convolutions, and the reader
then makes many more mistakes.
"""

from typing import Any

import numpy as np

from web_to_skill.convert.ocr.onnx_format import FLOAT, INT8, INTS, Model, Node

_RUNTIME_OPERATORS = "com.microsoft"
_LEAST_WEIGHTS = 16_000  # A smaller layer gains little, and keeps its exact weights.
# Seven bits. With eight, the sums overflow on x86 processors that lack the VNNI instructions.
_LARGEST_WEIGHT = 63


def quantised(onnx_file: bytes) -> bytes:
    """Return an ONNX model with its large matrix products in integers."""
    model = Model.FromString(onnx_file)
    graph, nodes = model.graph, []
    weights = {tensor.name: tensor for tensor in graph.initializer}
    for node in graph.node:
        matrix = _matrix_of(node, weights)
        if matrix is None or matrix.size < _LEAST_WEIGHTS:
            nodes.append(node)
        elif node.op_type == "MatMul":
            nodes.append(_product(graph, node.input[0], matrix, node.output[0]))
        else:  # A convolution has its channels first, and a product has them last.
            before, after = f"{node.output[0]}.before", f"{node.output[0]}.after"
            nodes += [
                _transpose(node.input[0], [0, 2, 3, 1], before),
                _product(graph, before, matrix, after),
                _transpose(after, [0, 3, 1, 2], node.output[0]),
            ]
    graph.ClearField("node")
    graph.node.extend(nodes)
    model.opset_import.add(domain=_RUNTIME_OPERATORS, version=1)
    return bytes(model.SerializeToString())


def _matrix_of(node: Any, weights: dict[str, Any]) -> Any:
    """Return the matrix by which a node multiplies its input, or None if it does anything else."""
    tensor = weights.get(node.input[1]) if len(node.input) == 2 else None
    if tensor is None or tensor.data_type != FLOAT or not tensor.raw_data:
        return None
    values = np.frombuffer(tensor.raw_data, np.float32).reshape(tensor.dims)
    if node.op_type == "MatMul" and values.ndim == 2:
        return values
    if node.op_type == "Conv" and values.shape[2:] == (1, 1):
        settings = {setting.name: setting.ints or [setting.i] for setting in node.attribute}
        steps = {*settings.get("strides", ()), *settings.get("group", ())}
        if steps <= {1} and not any(settings.get("pads", ())):
            return values[:, :, 0, 0].T
    return None


def _product(graph: Any, source: str, matrix: Any, result: str) -> Any:
    """Add a matrix to the graph as integers, and return the node that multiplies by it."""
    scales = np.maximum(np.abs(matrix).max(axis=0) / _LARGEST_WEIGHT, np.finfo(np.float32).tiny)
    integers = np.round(matrix / scales).astype(np.int8)
    constants = {f"{result}.matrix": (integers, INT8), f"{result}.scales": (scales, FLOAT)}
    for name, (array, kind) in constants.items():
        graph.initializer.add(name=name, dims=array.shape, data_type=kind, raw_data=array.tobytes())
    return Node(
        op_type="DynamicQuantizeMatMul",
        domain=_RUNTIME_OPERATORS,
        input=[source, *constants],
        output=[result],
    )


def _transpose(source: str, axes: list[int], result: str) -> Any:
    order = {"name": "perm", "type": INTS, "ints": axes}
    return Node(op_type="Transpose", input=[source], output=[result], attribute=[order])

"""The few fields of the ONNX file format that `quantise` needs. Protobuf keeps the rest unchanged.

The library `onnx` has them all, but takes longer to import than a small picture takes to read.
"""

from typing import Any

from google.protobuf import descriptor_pb2, message_factory  # type: ignore[import-untyped]

FLOAT, INT8 = 1, 3  # Values of a tensor's `data_type`.
INTS = 7  # A value of an attribute's `type`.

# Each field's number and type, as in onnx.proto. A star marks a list.
_MESSAGES = {
    "Model": {"graph": (7, "Graph"), "opset_import": (8, "OperatorSet*")},
    "OperatorSet": {"domain": (1, "string"), "version": (2, "int64")},
    "Graph": {"node": (1, "Node*"), "initializer": (5, "Tensor*")},
    "Node": {
        "input": (1, "string*"),
        "output": (2, "string*"),
        "op_type": (4, "string"),
        "attribute": (5, "Attribute*"),
        "domain": (7, "string"),
    },
    "Attribute": {
        "name": (1, "string"),
        "i": (3, "int64"),
        "ints": (8, "int64*"),
        "type": (20, "int32"),
    },
    "Tensor": {
        "dims": (1, "int64*"),
        "data_type": (2, "int32"),
        "name": (8, "string"),
        "raw_data": (9, "bytes"),
    },
}


def _message_classes() -> Any:
    schema = descriptor_pb2.FileDescriptorProto(name="onnx_format.proto")
    for message_name, fields in _MESSAGES.items():
        message = schema.message_type.add(name=message_name)
        for name, (number, kind) in fields.items():
            label = "LABEL_REPEATED" if kind.endswith("*") else "LABEL_OPTIONAL"
            if (kind := kind.rstrip("*")) in _MESSAGES:
                typed = {"type": "TYPE_MESSAGE", "type_name": f".{kind}"}
            else:
                typed = {"type": f"TYPE_{kind.upper()}"}
            message.field.add(name=name, number=number, label=label, **typed)
    return message_factory.GetMessages([schema])


_CLASSES = _message_classes()
Model, Node = _CLASSES["Model"], _CLASSES["Node"]

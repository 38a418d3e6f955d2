"""Stands in for the module `onnxruntime`, on the WebAssembly build that web/src/site/onnx.ts drives."""

from collections.abc import Iterator, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# NumPy's types by ONNX's numbers for them.
_TYPES = {1: "float32", 2: "uint8", 3: "int8", 6: "int32", 7: "int64", 9: "bool", 10: "float16", 11: "float64"}
_NUMBERS = {name: number for number, name in _TYPES.items()}
_METADATA_FIELD, _VARINT = 14, 0

SessionOptions = SimpleNamespace


class InferenceSession:
    def __init__(self, model: bytes, *_: object, **__: object) -> None:
        from onnx_web import open_session

        # The web build gives no metadata, and would only keep several copies of it.
        self._metadata: dict[str, str] = {}
        network = []
        for field in _fields(memoryview(model)):
            if field.number == _METADATA_FIELD:
                entry = {part.number: str(part.content, "utf-8") for part in _fields(field.content)}
                self._metadata[entry[1]] = entry.get(2, "")
            else:
                network.append(field.whole)
        self._session = open_session(b"".join(network))

    def get_modelmeta(self) -> SimpleNamespace:
        return SimpleNamespace(custom_metadata_map=self._metadata)

    def get_inputs(self) -> list[SimpleNamespace]:
        return [SimpleNamespace(**each) for each in self._session.inputs.to_py()]

    def get_outputs(self) -> list[SimpleNamespace]:
        return [SimpleNamespace(**each) for each in self._session.outputs.to_py()]

    def run(self, outputs: Sequence[str] | None, inputs: Mapping[str, NDArray[Any]]) -> list[NDArray[Any]]:
        given = [[name, _NUMBERS[array.dtype.name], array.shape, array.tobytes()] for name, array in inputs.items()]
        return [
            np.frombuffer(content.to_memoryview(), _TYPES[number]).reshape(shape.to_py())
            for number, shape, content in self._session.run(list(outputs or []), given)
        ]


class _Field(NamedTuple):
    number: int
    content: memoryview
    whole: memoryview


def _fields(message: memoryview) -> Iterator[_Field]:
    """The fields of a Protocol Buffers message, each of which is a varint or has a length."""
    at = 0

    def varint() -> int:
        nonlocal at
        value = shift = 0
        while True:
            byte, at = message[at], at + 1
            value, shift = value | (byte & 0x7F) << shift, shift + 7
            if byte < 0x80:
                return value

    while at < len(message):
        start = at
        (number, kind), value = divmod(varint(), 8), varint()
        end = at if kind == _VARINT else at + value
        yield _Field(number, message[at:end], message[start:end])
        at = end

"""Prints the JSON Schema of every body and message, from which the client's types are generated."""

import json
from typing import Any

from pydantic import TypeAdapter

from holosign.server.app import api
from holosign.server.feeds import feeds
from holosign.server.wire import ClientMessage, ServerMessage

_REFERENCE = "#/components/schemas/{model}"


def wire_schema() -> dict[str, Any]:
    schemas: dict[str, Any] = api().openapi()["components"]["schemas"]
    sent = TypeAdapter(ServerMessage).json_schema(ref_template=_REFERENCE, mode="serialization")
    received = TypeAdapter(ClientMessage).json_schema(ref_template=_REFERENCE)
    frames = {feed.frame.__name__: feed.frame.model_json_schema(ref_template=_REFERENCE) for feed in feeds().values()}
    for name, schema in {"ServerMessage": sent, "ClientMessage": received, **frames}.items():
        schemas |= schema.pop("$defs", {}) | {name: schema}
    return {
        "anyOf": [{"$ref": _REFERENCE.format(model=name)} for name in schemas],
        "components": {"schemas": {name: _untitled(schema) | {"title": name} for name, schema in schemas.items()}},
    }


def _untitled(schema: Any) -> Any:
    """The generator would make a type of every titled field, and knows tuples only by their older keyword."""
    if isinstance(schema, list):
        return [_untitled(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    kept = {key: _untitled(value) for key, value in schema.items() if not (key == "title" and isinstance(value, str))}
    return {"items" if key == "prefixItems" else key: value for key, value in kept.items()}


if __name__ == "__main__":
    print(json.dumps(wire_schema()))

"""Prints the protocol's JSON Schema. `make schema` writes it to docs/."""

import json

import msgspec

from mastermind_shared.protocol import ClientMessage, ServerMessage


def schema() -> str:
    (client, server), parts = msgspec.json.schema_components([ClientMessage, ServerMessage])
    document = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Mastermind wire protocol, version 1",
        "anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/ServerMessage"}],
        "$defs": {"ClientMessage": client, "ServerMessage": server, **parts},
    }
    return json.dumps(document, indent=1) + "\n"


if __name__ == "__main__":
    print(schema(), end="")

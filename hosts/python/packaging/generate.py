"""Writes `callboard.protocol` and its type stub from the protocol's OpenRPC document."""

import ast
import json
import keyword
import textwrap
from typing import Any

Schema = dict[str, Any]

HEADING = '''"""The protocol's types and methods. This is generated from its schema as the wheel is built."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, cast'''

METHODS = '''class Methods(ABC):
    """Every method of the protocol, for whatever can carry a call."""

    @abstractmethod
    def call(self, method: str, /, **params: object) -> Any:
        """Calls any method by its name, and gives its result."""'''

PLAIN_TYPES = {"string": "str", "number": "float", "integer": "int", "boolean": "bool", "null": "None"}


def module(document: Schema) -> str:
    types = document["components"]["schemas"].items()
    records = [record(name, schema) for name, schema in types if not is_alias(schema)]
    aliases = [f"{name}: TypeAlias = {type_of(schema)}" for name, schema in types if is_alias(schema)]
    methods = "\n\n".join([METHODS, *(textwrap.indent(method(each), "    ") for each in document["methods"])])
    return "\n\n\n".join([HEADING, *records, *aliases, methods]) + "\n"


def stub_of(source: str) -> str:
    """The same module, with only its docstring left of each method. `stubgen` would drop the `Literal` aliases."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            del node.body[1:]
    return ast.unparse(tree) + "\n"


def is_alias(schema: Schema) -> bool:
    return "enum" in schema or "oneOf" in schema


def type_of(schema: Schema | bool) -> str:
    match schema:
        case {"$ref": str(reference)}:
            return reference.rpartition("/")[2]
        case {"oneOf": list(choices)} | {"anyOf": list(choices)}:
            return " | ".join(map(type_of, choices))
        case {"const": word}:
            return f"Literal[{word!r}]"
        case {"enum": list(words)}:
            return f"Literal{words!r}"
        case {"type": list(names)} if isinstance(schema, dict):
            return " | ".join(type_of({**schema, "type": name}) for name in names)
        case {"type": "array", "items": items}:
            return f"list[{type_of(items)}]"
        case {"type": "object", "additionalProperties": values}:
            return f"dict[str, {type_of(values)}]"
        case {"type": str(name)}:
            return PLAIN_TYPES[name]
    return "Any"


def docstring(text: str) -> str:
    return '"""' + text.replace("\\", "\\\\").replace('"', '\\"') + '"""'


def record(name: str, schema: Schema) -> str:
    fields = schema.get("properties", {})
    required = schema.get("required", [])
    types = {key: type_of(it) if key in required else f"NotRequired[{type_of(it)}]" for key, it in fields.items()}
    if any(map(keyword.iskeyword, fields)):
        return f"{name} = TypedDict({name!r}, {types!r})"
    lines = [docstring(schema.get("description", name))]
    for key, field in fields.items():
        lines.append(f"{key}: {types[key]}")
        if isinstance(field, dict) and "description" in field:
            lines.append(docstring(field["description"]))
    return f"class {name}(TypedDict):\n" + textwrap.indent("\n".join(lines), "    ")


def method(described: Schema) -> str:
    params = described["params"]
    result = type_of(described["result"]["schema"])
    signature = ", ".join(["self", *map(parameter, params)])
    arguments = ", ".join([json.dumps(described["name"]), *(f"{it['name']}={it['name']}" for it in params)])
    notes = [f"{it['name']}: {it['description']}" for it in params if "description" in it]
    text = "\n\n".join([described["description"], *notes])
    body = f"{docstring(text)}\nreturn cast({result!r}, self.call({arguments}))"
    return f"def {described['name'].removeprefix('rpc.')}({signature}) -> {result}:\n{textwrap.indent(body, '    ')}"


def parameter(described: Schema) -> str:
    name, schema = described["name"], described["schema"]
    if described["required"]:
        return f"{name}: {type_of(schema)}"
    if schema.get("default") is not None:
        return f"{name}: {type_of(schema)} = {schema['default']!r}"
    return f"{name}: {type_of(schema).removesuffix(' | None')} | None = None"

"""Check a study against the schema, fill in its defaults, and point errors at their lines."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match

from wordstrata.errors import InputError, suggest

PACKAGE = Path(__file__).parents[1]
# The folder that holds workflow/ and config/: inside an installed package, or a checkout.
HOME = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]

Key = Sequence[str | int]


class SettingError(InputError):
    """A fault in the value at `key`, a path of names and list positions."""

    def __init__(self, key: Key, problem: str) -> None:
        self.key = tuple(key)
        name = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in key)
        super().__init__(f"{name[1:]}: {problem}" if key else problem)

    def located(self, files: Iterable[str | Path]) -> str:
        """Return the message after the file and line that come nearest to the key."""
        depth, place = 0, ""
        for file in files:
            node = yaml.compose(Path(file).read_bytes())
            for level, part in enumerate(self.key, 1):
                if isinstance(node, yaml.MappingNode):
                    matches = [pair for pair in node.value if pair[0].value == part]
                elif isinstance(node, yaml.SequenceNode) and isinstance(part, int):
                    matches = [(item, item) for item in node.value[part : part + 1]]
                else:
                    break
                if not matches:
                    break
                start, node = matches[-1]
                if level >= depth:
                    depth, place = level, f"{file}, line {start.start_mark.line + 1}: "
        return f"{place}{self}"


def refuse_repeated_keys(file: str | Path) -> None:
    """YAML keeps only the last of two equal keys, and says nothing."""
    nodes, seen = [yaml.compose(Path(file).read_bytes())], set()
    while nodes:
        if id(node := nodes.pop()) in seen or not isinstance(node, yaml.CollectionNode):
            continue
        seen.add(id(node))
        if isinstance(node, yaml.SequenceNode):
            nodes += node.value
            continue
        names = [key.value for key, _ in node.value]
        for index, (key, value) in enumerate(node.value):
            if key.value in names[:index]:
                line = key.start_mark.line + 1
                raise InputError(f"{file}, line {line}: {key.value} is set twice. Keep one.")
            nodes.append(value)


@cache
def schema() -> dict[str, Any]:
    text = (HOME / "workflow/schemas/config.schema.yaml").read_bytes()
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def shape_of(node: Mapping[str, Any]) -> Mapping[str, Any]:
    """Follow a schema node to the one that lists its properties, if any does."""
    if "$ref" in node:
        return shape_of(schema()["$defs"][node["$ref"].rpartition("/")[2]])
    return next((s for s in map(shape_of, node.get("anyOf", [])) if "properties" in s), node)


def with_defaults(value: Any, node: Mapping[str, Any]) -> Any:
    node = shape_of(node)
    if isinstance(value, list) and "items" in node:
        return [with_defaults(item, node["items"]) for item in value]
    if isinstance(value, dict) and "properties" in node:
        parts = node["properties"]
        filled = {key: part["default"] for key, part in parts.items() if "default" in part} | value
        return {key: with_defaults(item, parts[key]) for key, item in filled.items()}
    return value


def _explain(error: ValidationError) -> SettingError:
    key, value = list(error.absolute_path), error.instance
    rules: Any = error.schema
    if error.validator == "additionalProperties":
        unknown = next(name for name in value if name not in rules["properties"])
        return SettingError(
            [*key, unknown], f"unknown key. {suggest(unknown, rules['properties'])}"
        )
    if error.validator == "required":
        missing = next(name for name in rules["required"] if name not in value)
        return SettingError(
            key, f"add the key {missing}: {rules['properties'][missing]['description']}"
        )
    if error.validator == "enum":
        return SettingError(
            key, f"{value!r} is unknown. {suggest(str(value), map(str, rules['enum']))}"
        )
    if rules == schema()["$defs"]["name"] and isinstance(value, str):
        return SettingError(key, f"{value!r} is no name. Use letters, digits, spaces and . _ + -")
    if error.validator == "type" and "string" in rules["type"] and isinstance(value, int | float):
        return SettingError(key, f"YAML reads this as {value!r}, not as text. Put it in quotes.")
    if error.validator == "type" and rules["type"] == "array":
        return SettingError(key, f"this must be a list. Write [{value}].")
    problem = f"{value!r} is not allowed" if error.validator == "anyOf" else error.message
    return SettingError(key, f"{problem}. {rules.get('description', 'See config/README.md.')}")


def complete(given: Mapping[str, Any]) -> dict[str, Any]:
    """Return a checked copy of a study, with every default filled in."""
    # A whole number stays one however it is typed, and a key left empty takes its default.
    plain = json.loads(
        json.dumps(given, default=str),
        parse_float=lambda text: int(float(text)) if float(text).is_integer() else float(text),
        object_hook=lambda items: {
            k: v for k, v in items.items() if v is not None or k == "max_count"
        },
    )
    errors = list(Draft202012Validator(schema()).iter_errors(plain))
    # A misspelt key also makes a required one missing, and is the better thing to hear about.
    errors = [error for error in errors if error.validator == "additionalProperties"] or errors
    if error := best_match(errors):
        raise _explain(error)
    return with_defaults(plain, schema())

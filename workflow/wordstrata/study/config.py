"""Check a study against the schema, fill in its defaults, and point errors at their lines."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match

from wordstrata.errors import InputError, suggest
from wordstrata.study.syntax import Key, place_of

PACKAGE = Path(__file__).parents[1]
# The folder that holds workflow/ and config/: inside an installed package, or a checkout.
HOME = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]


class SettingError(InputError):
    """A fault in the value at `key`, a path of names and list positions."""

    def __init__(self, key: Key, problem: str) -> None:
        self.key = tuple(key)
        name = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in key)
        super().__init__(f"{name[1:]}: {problem}" if key else problem)

    def located(self, files: Iterable[str | Path]) -> str:
        """Return the message after the file and line that come nearest to the key."""
        return f"{place_of(self.key, files)}{self}"


@cache
def schema() -> dict[str, Any]:
    text = (HOME / "workflow/schemas/config.schema.yaml").read_bytes()
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def _forms(node: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """Return the alternatives that a schema node allows."""
    if "$ref" in node:
        return _forms(schema()["$defs"][node["$ref"].rpartition("/")[2]])
    return [form for option in node.get("anyOf", []) for form in _forms(option)] or [node]


def shape_of(node: Mapping[str, Any], part: str = "properties") -> Mapping[str, Any]:
    """Follow a schema node to the alternative that has properties, or items, if any does."""
    forms = _forms(node)
    return next((form for form in forms if part in form), forms[0])


def _as_meant(value: Any, node: Mapping[str, Any]) -> Any:
    """Read a choice in any case, and a number given as text, as `--config layers=[1]` gives it.

    A key left empty takes its default, except that an empty `max_count` lifts the limit.
    """
    if isinstance(value, Mapping):
        parts = shape_of(node).get("properties", {})
        kept = {key: item for key, item in value.items() if item is not None or key == "max_count"}
        return {str(key): _as_meant(item, parts.get(key, {})) for key, item in kept.items()}
    if isinstance(value, list | tuple):
        return [_as_meant(item, shape_of(node, "items").get("items", {})) for item in value]
    if not isinstance(value, str | int | float | None):
        value = str(value)  # a path, or what YAML took for a date
    if isinstance(value, str) and shape_of(node).get("required") == ["path"]:
        return {"path": value}
    forms = _forms(node)
    kinds = str([form.get("type") for form in forms])
    if isinstance(value, str):
        word = value.strip().lower()
        if any(word in form.get("enum", [form.get("const")]) for form in forms):
            return word
        if re.search("integer|number|boolean", kinds):
            with suppress(ValueError):
                value = json.loads(word)
    return int(value) if isinstance(value, float) and value.is_integer() else value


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
    plain = _as_meant(given, schema())
    errors = list(Draft202012Validator(schema()).iter_errors(plain))
    # A misspelt key also makes a required one missing, and is the better thing to hear about.
    errors = [error for error in errors if error.validator == "additionalProperties"] or errors
    if error := best_match(errors):
        raise _explain(error)
    return with_defaults(plain, schema())

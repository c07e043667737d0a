"""Check the form of a study file, and find the line on which a key stands."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from pathlib import Path

import yaml

from wordstrata.errors import InputError
from wordstrata.files.text import read_text

Key = Sequence[str | int]


def _parse(file: str | Path) -> yaml.Node | None:
    text = read_text(file)
    if Path(file).suffix.lower() == ".json":
        text = text.replace("\t", " ")  # JSON may be indented with tabs, and YAML may not
    try:
        return yaml.compose(text)
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise InputError(f"{file}, line {line}: remove the control character.") from None
    except yaml.MarkedYAMLError as error:
        # An open bracket or quote shows only later, whereas a block may begin far from its fault.
        opening = None if "block" in str(error.context) else error.context_mark
        marks = (mark for mark in (opening, error.problem_mark) if mark)
        lines = " to ".join(dict.fromkeys(str(mark.line + 1) for mark in marks))
        raise InputError(
            f"{file}, line {lines}: not YAML ({error.problem}). Line up keys with spaces, close "
            "each bracket and quote, and quote text that holds a colon or starts with a symbol."
        ) from None


def check_syntax(file: str | Path) -> None:
    """Refuse what is not YAML, and two equal keys, of which YAML silently keeps the last."""
    nodes, seen = [_parse(file)], set()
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


def place_of(key: Key, files: Iterable[str | Path]) -> str:
    """Return the file and line that come nearest to a key, as the start of a message."""
    depth, place = 0, ""
    for file in files:
        node = _parse(file)
        for level, part in enumerate(key, 1):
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
    return place


def check_before_snakemake(arguments: list[str]) -> None:
    """Snakemake reads its study files before the workflow can, and names no file or line."""
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="*", default=[], type=Path)
    try:
        for file in filter(Path.is_file, parser.parse_known_args(arguments)[0].configfile):
            check_syntax(file)
    except InputError as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    check_before_snakemake(sys.argv[1:])

"""Read small tables as spreadsheets save them."""

import csv
import io
from collections.abc import Collection
from pathlib import Path
from typing import Any

from wordstrata.errors import InputError
from wordstrata.files.text import read_text

Row = tuple[int, list[str]]


def read_rows(path: str | Path) -> list[Row]:
    """Return the rows that hold anything, after their line numbers, split at tabs, ; or commas."""
    text = read_text(path)
    lines = text.split("\n")
    separator = max("\t,;|", key=lambda mark: sum(mark in line for line in lines))
    # In tab-separated text a lone quotation mark is a word, not the start of a quoted cell.
    lone_quote = separator == "\t" and any(line.count('"') % 2 for line in lines)
    quoting: Any = csv.QUOTE_NONE if lone_quote else csv.QUOTE_MINIMAL
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, quoting=quoting, skipinitialspace=True
    )
    rows, number = [], 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any("\n" in cell for cell in cells):
                raise csv.Error('a quotation mark is not closed on this line. Write it as """"')
            if any(cells):
                rows.append((number, cells))
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {number}: {error}.") from None
    return rows


def read_pairs(
    path: str | Path, keys: Collection[str], values: Collection[str]
) -> list[tuple[str, str]]:
    """Read two columns: those that a header names, or else the only two there are."""
    rows, columns = read_rows(path), None
    for index, (_, cells) in enumerate(rows[:10]):
        names = [cell.lower() for cell in cells]
        found = [
            [i for i, name in enumerate(names) if {name, name.removesuffix("s")} & {*known}]
            for known in (keys, values)
        ]
        if all(found) and found[0][0] != found[1][-1]:
            columns, header, rows = (found[0][0], found[1][-1]), cells, rows[index + 1 :]
            break
    wanted = f"{next(iter(keys))},{next(iter(values))}"
    pairs = []
    for number, cells in rows:
        filled = [cell for cell in cells if cell]
        if columns and cells == header:
            continue
        if columns and not any(cells[len(header) :]):
            filled = [cells[column] for column in columns if column < len(cells) and cells[column]]
        if len(filled) == 2:
            pairs.append((filled[0], filled[1]))
        elif not cells[0].startswith("#"):
            raise InputError(
                f"{path}, line {number}: expected two cells, {wanted}, but found {cells[:6]}. "
                f"Mend or remove the line. Titles and further columns need the header {wanted}."
            )
    if not pairs:
        raise InputError(f"{path} has no rows. Write one {wanted} on each line.")
    return pairs

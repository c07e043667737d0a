"""Write a table as CSV, Markdown and LaTeX, with users' words as plain text in each."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd

FORMULA = re.compile(r"^(?=[=+\-@\t\r].)(?![-+]?[\d.,]+$)")
MARKDOWN = re.compile(r"([\\`*_{}\[\]|~$!#])")
ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": " "})
LATEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {mark: f"{{{mark}}}" for mark in "[]*-'\","}  # no ligature, and no argument of \\
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}"}
)
PAGE = 40  # rows; a longer table needs LaTeX's longtable package


def spreadsheet_text(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would run as a formula."""
    return FORMULA.sub("'", text)


def _markdown_text(text: str) -> str:
    return MARKDOWN.sub(r"\\\1", text).translate(ENTITIES)


def _is_text(column: pd.Series) -> bool:
    return not pd.api.types.is_numeric_dtype(column)


def _writer(column: pd.Series, escape: Callable[[str], str]) -> Callable[[Any], str]:
    if column.dtype.kind != "f":
        return escape if _is_text(column) else str
    coarse = column.abs().max() > 1.5 or str(column.name).startswith(("percent", "chance", "cover"))
    return ("{:.1f}" if coarse else "{:.3f}").format


def _cells(table: pd.DataFrame, escape: Callable[[str], str]) -> list[tuple[str, ...]]:
    def shown(column: pd.Series) -> list[str]:
        write = _writer(column, escape)
        cells = {value: write(value) for value in column.dropna().unique().tolist()}
        return [escape(str(column.name)), *(cells.get(value, "") for value in column.tolist())]

    return list(zip(*(shown(table[name]) for name in table)))


def to_markdown(table: pd.DataFrame) -> str:
    header, *rows = _cells(table, _markdown_text)
    rule = tuple("---" if _is_text(table[name]) else "--:" for name in table)
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, rule, *rows))


def to_latex(table: pd.DataFrame) -> str:
    header, *rows = (
        " & ".join(row) + r" \\" for row in _cells(table, lambda t: t.translate(LATEX))
    )
    kind, repeat = ("tabular", "") if len(table) <= PAGE else ("longtable", r" \endhead")
    columns = "".join("l" if _is_text(table[name]) else "r" for name in table)
    start, end = rf"\begin{{{kind}}}{{{columns}}}", rf"\end{{{kind}}}"
    return "\n".join(
        [start, r"\toprule", header, r"\midrule" + repeat, *rows, r"\bottomrule", end, ""]
    )


def write_csv(table: pd.DataFrame, path: str | Path) -> None:
    def safe(value: object) -> object:
        return spreadsheet_text(value) if isinstance(value, str) else value

    texts = {name: table[name].map(safe) for name in table if _is_text(table[name])}
    table.assign(**texts).to_csv(path, index=False, float_format="%.7g")


def write_table(table: pd.DataFrame, csv: str, markdown: str, latex: str, parquet: str) -> None:
    """The Parquet file holds every word and number exactly."""
    table.to_parquet(parquet, index=False)
    write_csv(table, csv)
    Path(markdown).write_text(to_markdown(table), "utf-8")
    Path(latex).write_text(to_latex(table), "utf-8")

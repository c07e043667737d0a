import csv

import pandas as pd
import pytest
from scipy import stats

from wordstrata.tables.alignment import over_seeds
from wordstrata.tables.concepts import casing_concepts
from wordstrata.tables.writing import write_table

WORDS = [
    "</script>",
    "<img src=x>",
    "$x$",
    "_",
    "%",
    "=1+1",
    "a|b",
    "[1]",
    "\\input",
    "NA",
    "007",
    "-5",
]


def test_words_stay_text_in_every_format(tmp_path):
    paths = {form: tmp_path / form for form in ("csv", "markdown", "latex", "parquet")}
    write_table(pd.DataFrame({"the_word": WORDS, "score": -0.5}), **paths)
    assert pd.read_parquet(paths["parquet"])["the_word"].tolist() == WORDS
    rows = list(csv.reader(paths["csv"].read_text().splitlines()))[1:]
    assert rows == [["'=1+1" if word == "=1+1" else word, "-0.5"] for word in WORDS]

    from markdown_it import MarkdownIt

    tokens = MarkdownIt().enable("table").parse(paths["markdown"].read_text())
    cells = [token.children for token in tokens if token.type == "inline"][2::2]
    assert [(cell.type, cell.content) for (cell,) in cells] == [("text", word) for word in WORDS]

    latex = [line.split(" & ")[0] for line in paths["latex"].read_text().splitlines()]
    assert latex[2] == r"the\_word"
    assert latex[6:13] == [
        r"\$x\$",
        r"\_",
        r"\%",
        "=1+1",
        r"a\textbar{}b",
        "{[}1{]}",
        r"\textbackslash{}input",
    ]


def test_several_seeds_give_a_t_interval():
    table = pd.DataFrame({"sample": [*"aabbcc"], "model": "m", "percent": [1, 3, 4, 4, 8, 10]})
    (row,) = over_seeds(table, ["model"], ["percent"]).itertuples()
    assert (row.low, row.high) == pytest.approx(stats.t.interval(0.95, 2, 5, stats.sem([2, 4, 9])))
    assert "low" not in over_seeds(table[:2], ["model"], ["percent"])


def test_casing_concepts_count_as_names_by_their_commonest_tag():
    concepts = [(True, "NNP"), (True, "DT"), (False, "NNP"), (True, "NNPS")]
    rows = [
        ("m", 3, 4, cluster, *row)
        for cluster, (cased, tag) in enumerate(concepts)
        for row in [("casing", "title", cased), ("pos", tag, False)]
    ]
    columns = ["model", "layer", "k", "cluster", "concept_set", "label", "aligned"]
    table = casing_concepts(pd.DataFrame(rows, columns=columns), "pos")
    assert table.to_numpy().tolist() == [["m", 3, 3, 2]]

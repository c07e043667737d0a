"""Made-up tables in which every claim holds, and changes that must each overturn one."""

import numpy as np
import pandas as pd
import pytest

from wordstrata import InputError
from wordstrata.figures.across_models import across_models
from wordstrata.reproduction.claims import CLAIMS, FALLING, LINGUISTIC, judge
from wordstrata.reproduction.comparison import compare, published
from wordstrata.reproduction.gathering import gather_results, read_results

MODELS, LAYERS = published()["models"], np.arange(13)
GROUPS = published()["comparisons"][-1]


def curves(model):
    hill = 200 - (LAYERS - 9) ** 2 * (1 + 5 * (LAYERS > 9) * (model == "mBERT"))
    shapes = dict.fromkeys(FALLING, 300 - 20 * LAYERS) | {"position": 2, "prefix": 3}
    shapes |= dict.fromkeys(["casing", *LINGUISTIC], hill + 9 * (model == "BERT-uc"))
    table = pd.DataFrame(shapes) // 10 + 200 if model == "ALBERT" else pd.DataFrame(shapes)
    table = table.assign(position=2, prefix=3, layer=LAYERS)
    return table.melt("layer", var_name="concept_set", value_name="aligned").assign(model=model)


def per_model(**columns):
    return pd.concat(pd.DataFrame(columns).assign(model=model) for model in MODELS)


@pytest.fixture
def tables():
    cuts = [("main", 1000), ("main", 600), ("rare", 1000)]
    made_up = {
        "alignment": pd.concat(curves(m).assign(sample=s, k=k) for m in MODELS for s, k in cuts),
        "overall_alignment": pd.DataFrame(
            {"model": MODELS, "percent": [50.0, 50, 65, 70, 50, 50, 45]}
        ),
        "casing_concepts": per_model(casing=[10, 10], names=[9, 10]),
        "coarse_alignment": per_model(concept_set=["pos"], fine=[10.0], coarse=[21.0]),
        "compositional_alignment": per_model(
            tags=["1", "2", "3", "more"], percent=[20.0, 30, 20, 30]
        ),
        "score_summary": per_model(layer=LAYERS, mean=1 - LAYERS / 30),
        "functionality_continuum": per_model(
            group=GROUPS["columns"], observed=GROUPS["rows"]["BERT-c"]["published"]
        ),
    }
    return {name: table.reset_index(drop=True) for name, table in made_up.items()}


def test_all_claims_can_hold_and_none_does_without_results(tables):
    assert judge(tables)["verdict"].tolist() == ["Holds"] * len(CLAIMS)
    assert judge({})["verdict"].tolist() == ["Not run"] * len(CLAIMS)


@pytest.mark.parametrize(
    ("claim", "table", "rows", "column", "value"),
    [
        ("About half", "overall_alignment", "model == 'XLNet'", "percent", 33.0),
        ("Multilingual", "overall_alignment", "model == 'RoBERTa'", "percent", 67.0),
        ("Uncased", "alignment", "model == 'BERT-uc' and concept_set == 'sem'", "aligned", 20),
        ("N-gram", "alignment", "concept_set == 'ngram' and layer > 6", "aligned", 900),
        ("Casing and", "alignment", "concept_set == 'ccg' and layer == 12", "aligned", 900),
        ("mBERT", "alignment", "model == 'BERT-c' and layer == 12", "aligned", 0),
        ("ALBERT", "alignment", "model == 'ALBERT' and layer == 0", "aligned", 0),
        ("Position", "alignment", "concept_set == 'prefix'", "aligned", 10),
        ("Casing concepts", "casing_concepts", "names == 10", "names", 8),
        ("Coarse", "coarse_alignment", "model == 'mBERT'", "coarse", 15.0),
        ("Three", "compositional_alignment", "tags == 'more'", "percent", 60.0),
        ("K does", "alignment", "k == 600 and layer > 6", "aligned", 900),
        ("The vocabulary", "alignment", "sample == 'rare' and layer > 6", "aligned", 900),
        ("BERT's self", "score_summary", "layer > 6", "mean", 2.0),
        (
            "Neither",
            "functionality_continuum",
            "observed == 'low' and group != 'monosemous'",
            "observed",
            "high",
        ),
        ("Each word", "functionality_continuum", "group == 'articles'", "observed", "low"),
    ],
)
def test_each_claim_can_be_overturned(tables, claim, table, rows, column, value):
    tables[table].loc[tables[table].eval(rows), column] = value
    verdicts = judge(tables)
    assert verdicts.loc[verdicts["claim"].str.startswith(claim), "verdict"].item() in (
        "Partly",
        "Fails",
    )


def test_evidence_names_each_model_once_on_each_side():
    coarse = per_model(concept_set=["pos", "sem", "chunk"], fine=10.0, coarse=[21.0, 12, 30])
    row = judge({"coarse_alignment": coarse[:3]}).query("verdict != 'Not run'")
    assert row["evidence"].item() == "For: BERT-c pos 2.10, chunk 3.00. Against: BERT-c sem 1.20."


def test_the_figure_has_a_line_for_each_model_and_sample_at_the_largest_k(tables):
    rows = tables["alignment"].eval("clusters = k")
    panel = next(ax for ax in across_models(rows).axes if ax.get_title("left") == "N-gram")
    assert len(panel.lines) == 2 * len(MODELS)
    np.testing.assert_allclose(panel.lines[0].get_ydata(), 30 - 2 * LAYERS)


def test_the_comparison_finds_each_figure_or_leaves_it_empty(tables):
    rows = compare(tables).set_index(["table", "row", "column"])[["ours", "published"]]
    assert rows.loc["coarse_alignment", "Coarse POS", "mBERT"].tolist() == [21.0, 53]
    assert rows.loc["coarse_alignment", "SEM", "mBERT"].tolist() == [None, 16]


def test_a_model_that_runs_again_leaves_no_earlier_row(tables):
    new = {"overall_alignment": pd.DataFrame({"model": ["XLNet"], "percent": [1.0]})}
    joined = gather_results(new, tables)
    assert joined["overall_alignment"]["percent"].tolist() == [50, 50, 65, 70, 50, 50, 1]
    assert set(joined["alignment"]["model"]) == set(MODELS) - {"XLNet"}


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffmodel,percent\r\n\r\n007,5.5\r\n,\r\n",
        "Our results\nModel;Percent;\n 007 ;5.5;\n",
        "model\tpercent\n007\t5.5\n",
    ],
)
def test_tables_saved_by_a_spreadsheet_read_alike(write, text):
    table = read_results([write("overall_alignment.csv", text)])["overall_alignment"]
    assert table.to_dict("list") == {"model": ["007"], "percent": [5.5]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("percent\n5\n", "line 1: there is no column `model`"),
        ("model,percent\n\na,5,6\n", "line 3: there are 3 cells"),
        ("model;percent\na;5\nb;5,5\n", "line 3: `percent` is '5,5'"),
    ],
)
def test_a_damaged_table_is_refused(write, text, message):
    with pytest.raises(InputError, match=message):
        read_results([write("overall_alignment.csv", text)])

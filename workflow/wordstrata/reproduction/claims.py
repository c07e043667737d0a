"""The papers' claims, each as a test on the result tables.

A test yields a finding for each case that ran: whether it agrees, its subject, and the evidence.
"""

from collections.abc import Callable, Iterator

import pandas as pd

from wordstrata.reproduction.comparison import Tables, compare, published

Findings = Iterator[tuple[bool, str, str]]
Test = Callable[[Tables], Findings]

MULTILINGUAL = ["mBERT", "XLM-R"]
LINGUISTIC = ["pos", "sem", "chunk", "ccg"]
FALLING = ["ngram", "suffix", "wordnet", "liwc", "empath"]
VISIBLE = 1.0  # percent; the shape of a curve that stays below it is noise
CLAIMS: list[tuple[str, str, Test]] = []


def claim(statement: str, criterion: str) -> Callable[[Test], Test]:
    def register(test: Test) -> Test:
        CLAIMS.append((statement, criterion, test))
        return test

    return register


def _by_model(tables: Tables, name: str) -> Iterator[tuple[str, pd.DataFrame]]:
    """Yield the rows of each of the papers' models that was run."""
    for model in published()["models"] if name in tables else []:
        if len(own := tables[name][tables[name]["model"] == model]):
            yield model, own


def _curves(tables: Tables, sample: str = "main", k: int = 1000) -> dict[str, pd.DataFrame]:
    """Return each model's percentages of aligned clusters, by layer and set."""
    return {
        model: own.assign(percent=100 * own["aligned"] / k).pivot(
            index="layer", columns="concept_set", values="percent"
        )
        for model, rows in _by_model(tables, "alignment")
        if len(own := rows[(rows["sample"] == sample) & (rows["k"] == k)])
    }


def _each_curve(tables: Tables, sets: list[str]) -> Iterator[tuple[str, str, pd.Series]]:
    """ALBERT is left out, since the paper makes a claim of its own about it."""
    for model, curves in _curves(tables).items():
        if model != "ALBERT":
            yield from ((model, name, curves[name]) for name in sets if name in curves)


def _trend(curve: pd.Series) -> float:
    return curve.rank().corr(curve.index.to_series())


@claim("About half of the concepts align", "Within 10 points of Table 1")
def half_align(tables: Tables) -> Findings:
    rows = compare(tables).query("table == 'overall_alignment'").dropna()
    for model, ours, theirs in zip(rows["column"], rows["ours"], rows["published"]):
        yield abs(ours - theirs) <= 10, model, f"{ours:.1f}% against {theirs}%"


@claim("Multilingual models align more", "Above every other model")
def multilingual_align_more(tables: Tables) -> Findings:
    overall = {m: own["percent"].item() for m, own in _by_model(tables, "overall_alignment")}
    others = [percent for model, percent in overall.items() if model not in MULTILINGUAL]
    for model in (model for model in MULTILINGUAL if model in overall and others):
        own, best = overall[model], max(others)
        yield own > best, model, f"{own:.1f}% against {best:.1f}%"


@claim("Uncased BERT beats cased on the linguistic sets", "A higher mean over layers")
def uncased_beats_cased(tables: Tables) -> Findings:
    curves = _curves(tables)
    if {"BERT-c", "BERT-uc"} <= curves.keys():
        uncased, cased = curves["BERT-uc"].mean(), curves["BERT-c"].mean()
        for name in (name for name in LINGUISTIC if name in uncased and name in cased):
            own, theirs = uncased[name], cased[name]
            yield own > theirs, name, f"{own:.1f}% against {theirs:.1f}%"


@claim("N-gram, suffix and ontology sets fall with depth", "Spearman's ρ with the layer ≤ -0.5")
def lexical_sets_fall(tables: Tables) -> Findings:
    for model, name, curve in _each_curve(tables, FALLING):
        yield _trend(curve) <= -0.5, model, f"{name} {_trend(curve):.2f}"


@claim("Casing and the linguistic sets peak in the upper middle", "A peak in layers 7 to 11")
def linguistic_sets_peak(tables: Tables) -> Findings:
    for model, name, curve in _each_curve(tables, ["casing", *LINGUISTIC]):
        yield 7 <= curve.idxmax() <= 11, model, f"{name} {curve.idxmax()}"


@claim("mBERT drops in its last layers", "POS and chunks fall further than in BERT")
def mbert_drops(tables: Tables) -> Findings:
    kept = {model: own.iloc[-1] / own.max() for model, own in _curves(tables).items()}
    for other in (model for model in ("BERT-c", "BERT-uc") if {model, "mBERT"} <= kept.keys()):
        both = pd.concat([kept["mBERT"], kept[other]], axis=1).filter(["pos", "chunk"], axis=0)
        for name, own, theirs in both.dropna().itertuples():
            yield own < theirs, name, f"keeps {own:.0%} of its peak to {other}'s {theirs:.0%}"


@claim("ALBERT is flat", "The least range, relative to the peaks")
def albert_is_flat(tables: Tables) -> Findings:
    swing = {
        model: (1 - own.min() / own.max())[own.max() >= VISIBLE].mean()
        for model, own in _curves(tables).items()
    }
    if (albert := swing.pop("ALBERT", None)) is not None and swing:
        least = min(swing.values())
        yield albert < least, "ALBERT", f"spans {albert:.0%} of its peaks, and the next {least:.0%}"


@claim("Position and prefix stay under 1%", "The mean over layers")
def position_and_prefix_are_rare(tables: Tables) -> Findings:
    for model, curves in _curves(tables).items():
        for name, percent in curves.filter(["position", "prefix"]).mean().items():
            yield percent < 1, model, f"{name} {percent:.2f}%"


@claim("Casing concepts are nearly all names", "90% have NNP or NNPS as their commonest tag")
def casing_concepts_are_names(tables: Tables) -> Findings:
    for model, own in _by_model(tables, "casing_concepts"):
        names, casing = own["names"].sum(), own["casing"].sum()
        yield 0 < 0.9 * casing <= names, model, f"{names} of {casing}"


@claim("Coarse tags double the match", "At least 1.6 times, the least in Table 7")
def coarse_tags_double(tables: Tables) -> Findings:
    for model, own in _by_model(tables, "coarse_alignment"):
        for name, ratio in zip(own["concept_set"], own["coarse"] / own["fine"]):
            yield ratio >= 1.6, model, f"{name} {ratio:.2f}"


@claim("Three tags explain most of the rest", "Over half of the concepts that one tag does not")
def three_tags_explain_most(tables: Tables) -> Findings:
    for model, own in _by_model(tables, "compositional_alignment"):
        percent = own.set_index("tags")["percent"]
        share = percent[["2", "3"]].sum() / percent.drop("1").sum()
        yield share > 0.5, model, f"{share:.1%}"


def _trends_stay(tables: Tables, sample: str, k: int) -> Findings:
    usual = _curves(tables)
    for model, other in _curves(tables, sample, k).items():
        if model in usual:
            visible = usual[model].loc[:, usual[model].max() >= VISIBLE]
            alike = visible.corrwith(other, drop=True).fillna(0)
            if len(kept := alike[alike >= 0.7]):
                yield True, model, f"{len(kept)} sets by {kept.min():.2f} or more"
            for name, r in alike.drop(kept.index).items():
                yield False, model, f"{name} {r:.2f}"


@claim("K does not matter", "The curves for 600 and 1000 correlate by 0.7")
def k_does_not_matter(tables: Tables) -> Findings:
    return _trends_stay(tables, "main", 600)


@claim("The vocabulary does not matter", "The rare words' curves correlate by 0.7")
def vocabulary_does_not_matter(tables: Tables) -> Findings:
    return _trends_stay(tables, "rare", 1000)


@claim("BERT's self-similarity falls with depth", "Spearman's ρ with the layer ≤ -0.5")
def self_similarity_falls(tables: Tables) -> Findings:
    for model, own in _by_model(tables, "score_summary"):
        mean = own.set_index("layer")["mean"]
        if model.startswith("BERT"):
            trend = _trend(mean)
            yield trend <= -0.5, model, f"{mean.iloc[0]:.2f} to {mean.iloc[-1]:.2f}, ρ {trend:.2f}"


def _groups(tables: Tables) -> pd.DataFrame:
    return compare(tables).query("table == 'functionality_continuum'").dropna().set_index("column")


@claim(
    "Neither polysemy nor variety of context alone explains it", "Some word group goes against each"
)
def no_single_cause(tables: Tables) -> Findings:
    observed = _groups(tables)["ours"]
    for cause in ("many_senses", "varied_contexts") if len(observed) else ():
        contrary = observed.index.isin(published()[cause]) != (observed == "high")
        against = [
            f"{group} {level}" for group, level in observed[contrary].items() if "/" not in level
        ]
        yield bool(against), f"against {cause.replace('_', ' ')}:", ", ".join(against) or "none"


@claim("Each word group has its place", "The level in LMExplorer's Table 1")
def groups_take_their_places(tables: Tables) -> Findings:
    for group, row in _groups(tables).iterrows():
        yield row["ours"] == row["published"], group, row["ours"]


def _side(findings: list[tuple[bool, str, str]], agrees: bool) -> str:
    """Return the findings for or against a claim, naming each subject once."""
    texts: dict[str, list[str]] = {}
    for ok, subject, text in findings:
        if ok == agrees:
            texts.setdefault(subject, []).append(text)
    return "; ".join(f"{subject} {', '.join(own)}" for subject, own in texts.items())


def judge(tables: Tables) -> pd.DataFrame:
    """Return each claim's verdict on the models and sets that were run."""
    rows = []
    for statement, criterion, test in CLAIMS:
        findings = list(test(tables))
        agreeing, others = _side(findings, True), _side(findings, False)
        verdict = (
            ("Partly" if agreeing else "Fails") if others else "Holds" if agreeing else "Not run"
        )
        sides = (("For", agreeing), ("Against", others))
        evidence = " ".join(f"{side}: {text}." for side, text in sides if text)
        rows.append((statement, criterion, verdict, evidence))
    return pd.DataFrame(rows, columns=["claim", "test", "verdict", "evidence"])

"""Every table and figure: what it shows, what it is made from, and the function that makes it."""

from dataclasses import dataclass, replace
from typing import Literal

CONCEPTX, LMEXPLORER = "ConceptX", "LMExplorer"


@dataclass(frozen=True)
class Target:
    """`wordstrata.<kind>.<maker>` is called with the data and settings that `needs` names."""

    kind: Literal["tables", "figures"]
    name: str
    paper: str
    maker: str
    needs: tuple[str, ...]
    requires: str | None  # a key of `Study.lacks`
    caption: str
    sample: str = "main"
    k: str | None = None  # by default the sample's main K


def _listed(kind: Literal["tables", "figures"], paper: str, rows: list[tuple]) -> list[Target]:
    return [
        Target(kind, maker.partition(".")[2], paper, maker, tuple(needs.split()), requires, caption)
        for maker, needs, requires, caption in rows
    ]


# fmt: off
TARGETS = [
    *_listed("tables", CONCEPTX, [
        ("alignment.alignment", "all_summaries listed", None,
         "Aligned clusters for each sample, model, layer, K and concept set."),
        ("alignment.alignment_controls", "all_summaries", None,
         "The same counts with their chance level, small clusters and coverage."),
        ("alignment.overall_alignment", "summaries unions", None,
         "The share of clusters that align with any concept, averaged over layers (Table 1)."),
        ("alignment.concept_alignment", "summaries shown", None,
         "The share of clusters that align with each concept set, averaged over layers."),
        ("alignment.coarse_alignment", "summaries coarse", "coarse",
         "Alignment with fine tags beside that with their coarse classes (Table 7)."),
        ("alignment.overall_coarse_alignment", "summaries unions", "coarse",
         "Overall alignment when coarse classes count too (Table 8)."),
        ("alignment.compositional_alignment", "seed_concepts", "pos",
         "The share of clusters that N POS tags together explain, and no fewer (Table 9)."),
        ("concepts.casing_concepts", "labels pos", "names",
         "How many of the concepts that align with casing are names, in each layer."),
        ("concepts.concepts", "all_concepts all_labels shown", None,
         "Every encoded concept, with its words and the labels that it aligns with."),
        ("tags.tagsets", "tag_sets coarse_sets coarse", "tags",
         "Each tag with its coarse class and its count in the sample (Tables 2, 3, 5 and 6)."),
        ("tags.tagger_accuracy", "taggers", "taggers",
         "Held-out accuracy and split sizes of the trained taggers (Table 4)."),
        ("models.geometry", "geometry", "vectors",
         "Each layer's share of identical vectors, and of variance in its top dimension."),
        ("models.segmentation", "coverage summaries", "tokenizer",
         "How each tokenizer splits the words, and alignment for whole and split words."),
        ("robustness.choice_of_k", "sweeps theta", "sweep",
         "Distortion, silhouette and overall alignment for a range of K."),
        ("robustness.sensitivity", "sweeps", "sweep",
         "Overall alignment for a grid of θ and K, averaged over layers."),
        ("matching.concept_matching", "matches", "matching",
         "The share of concepts that persist, split, merge or appear, with the noise floor."),
        ("matching.concept_matches", "matches", "matching",
         "The fate of each concept in the next layer, and in the other model."),
    ]),
    *_listed("figures", CONCEPTX, [
        ("alignment.concept_alignment", "summaries shown", None,
         "Alignment with each concept set, with its controls (Figure 2)."),
        ("alignment.layerwise_alignment", "summaries shown", None,
         "Aligned clusters by layer: over each set's maximum, faint if that is under 5, and as "
         "counts (Figures 4 and 10)."),
        ("clouds.aligned_concepts", "concepts labels shown", None,
         "For each set, the aligned concept with the most word types (Figures 3, 6 and 7)."),
        ("clouds.unaligned_concepts", "concepts labels shown", None,
         "Concepts that no set explains, with their mix of labels (Figure 5)."),
        ("robustness.choice_of_k", "sweeps theta", "sweep",
         "Distortion and silhouette against K, for each layer (Appendix C.1)."),
        ("robustness.sensitivity", "sweeps", "sweep",
         "How overall alignment depends on θ and K."),
        ("matching.concept_matching", "matches", "matching",
         "What becomes of concepts between layers and between models, with the noise floor."),
    ]),
    *_listed("tables", LMEXPLORER, [
        ("scores.contextualization", "scores", "scores",
         "Every contextualization score, for each model, layer and word."),
        ("scores.score_summary", "scores", "scores",
         "The mean and spread of self-similarity in each layer, with its baseline."),
        ("scores.functionality_continuum", "scores groups", "groups",
         "Expected and observed contextualization of each word group (Table 1)."),
        ("scores.score_frequency", "scores", "scores",
         "Rank correlation of each score with the word's count in the corpus."),
        ("scores.neighbour_classes", "neighbours", "classes",
         "How far a word's nearest neighbours share its POS tag and WordNet class."),
    ]),
    *_listed("figures", LMEXPLORER, [
        ("projections.interlinked_projections", "projections", "scores",
         "Aligned projections of all layers, with each word linked through them (Figure 1)."),
        ("scores.score_distributions", "scores", "scores",
         "The distribution of self-similarity in each layer, with its baseline (Figure 2)."),
        ("scores.score_matrix", "scores", "scores",
         "Self-similarity of each word in each layer, with like profiles together (Figure 3)."),
        ("projections.layer_projection", "projections scores", "scores",
         "One upper layer, coloured by self-similarity, with its extremes named (Figure 4)."),
        ("groups.word_groups", "scores groups", "groups",
         "Self-similarity by layer for word groups along the functionality continuum (Figure 5)."),
        ("scores.score_frequency", "scores", "scores",
         "Self-similarity against the word's count in the corpus."),
        ("scores.neighbour_classes", "neighbours", "classes",
         "How far a word's nearest neighbours share its class, beside chance."),
    ]),
]
# The tables that are small and hold no sentences, which `reproduction` keeps.
GATHERED = [
    "alignment", "alignment_controls", "overall_alignment", "concept_alignment", "coarse_alignment",
    "overall_coarse_alignment", "compositional_alignment", "casing_concepts", "tagger_accuracy",
    "geometry", "segmentation", "choice_of_k", "sensitivity", "score_summary",
    "functionality_continuum", "score_frequency",
]
# fmt: on


def layerwise_variant(suffix: str, sample: str, k: str | None) -> Target:
    """Return the layer-wise figure for a further K or sample (Figures 8 and 9)."""
    usual = next(target for target in TARGETS if target.name == "layerwise_alignment")
    which = f"K = {k} (Figure 8)" if k else f"the sample {sample} (Figure 9)"
    caption = f"Aligned clusters by layer, for {which}."
    return replace(usual, name=f"{usual.name}_{suffix}", sample=sample, k=k, caption=caption)

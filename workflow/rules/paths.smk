# The grammar of every path.

import re

OUT = f"<results>/{STUDY.name}"
LOGS = f"<logs>/{STUDY.name}"
SCRATCH = STUDY.config["scratch"]
# Two projects may share a scratch folder and a study's name.
BULK = (
    f"{Path(SCRATCH).expanduser()}/{STUDY.name}-{digest(os.path.realpath(workflow.pathvars.apply(OUT)))}"
    if SCRATCH
    else OUT
)

DOWNLOAD = "<resources>/downloads/{download}"
CHECKPOINT = "<resources>/models/{checkpoint}.json"
TAGGER = "<resources>/taggers/{tagger}"

SAMPLE = f"{OUT}/samples/{{sample}}"
LABELS = f"{OUT}/labels/{{sample}}/{{concept_set}}.npz"
VECTORS = f"{BULK}/vectors/{{sample}}/{{model}}"
CLEARED = f"{OUT}/coverage/{{sample}}/{{model}}.cleared"
COVERAGE = f"{OUT}/coverage/{{sample}}/{{model}}.npz"
LAYER = f"{OUT}/layers/{{sample}}/{{model}}/layer-{{layer}}"
TREE = f"{LAYER}/tree.npy"
GEOMETRY = f"{LAYER}/geometry.json"
NOISE_TREE = f"{LAYER}/noise-tree.npy"
CUT = f"{LAYER}/k-{{k}}"
CLUSTERS = f"{CUT}/clusters.npy"
CENTROIDS = f"{CUT}/centroids.npz"
CUT_CONCEPTS = f"{CUT}/concepts.parquet"
CUT_LABELS = f"{CUT}/labels.parquet"
CUT_SUMMARY = f"{CUT}/summary.parquet"
CUT_QUALITY = f"{OUT}/sweeps/{{model}}/quality.parquet"
SWEEP = f"{OUT}/sweeps/{{model}}/sweep.parquet"
MATCHES = f"{OUT}/layers/matches.parquet"
SCORES = f"{OUT}/words/{{model}}/scores.parquet"
NEIGHBOURS = f"{OUT}/words/{{model}}/neighbours.parquet"
PROJECTION = f"{OUT}/words/{{model}}/projection.parquet"
EXPLORER = f"{OUT}/explorer.html"
PROVENANCE = f"{OUT}/provenance.json"
EXPORT = f"{OUT}/export"
FORMATS = {"tables": [".csv", ".md", ".tex"], "figures": [".pdf", ".png"]}

ENVIRONMENT = str(HOME / "envs/environment.yaml")


def one_of(names):
    """Return the wildcard constraint that admits these names, which may be none."""
    return "|".join(map(re.escape, names)) or "(?!)"


def still_missing(pattern, names):
    """Shared files appear whole, under a key of what they hold. No study ever makes one again."""
    folder = Path(workflow.pathvars.apply(pattern)).parent
    return one_of(name for name in names if not (folder / name).exists())


wildcard_constraints:
    download=still_missing(DOWNLOAD, STUDY.sources.downloads),
    checkpoint=one_of(STUDY.sources.models),
    tagger=still_missing(TAGGER, STUDY.sets.taggers),
    sample=one_of(STUDY.samples),
    concept_set=one_of(STUDY.sets.by_name),
    model=one_of(STUDY.models),
    layer=r"\d+",
    k=r"\d+|auto",

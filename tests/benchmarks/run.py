"""Time every stage beside its peers, through the workflow and the library. Use a quiet machine.

The default study is always timed. The options add larger inputs, and ones of your own.
The figures go to stdout, and progress to stderr.
"""

import argparse
import sys
from importlib import import_module
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from measure import Case

STAGES = ["workflow", "sampling", "extraction", "tagging", "ward", "scale", "align", "explorer"]
BERT = "google-bert/bert-base-cased"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("stages", nargs="*", metavar="STAGE", help=f"any of {', '.join(STAGES)}; by default all")
    add("--news", type=Path, help="a large corpus, with a sentence on each line")
    add("--news-study", type=Path, help="its results folder, if BERT-cased's vectors are there")
    add("--corpus", type=Path, help="another corpus, as text or CoNLL-U")
    add("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="the model for --corpus")
    add("--tagger", default="dslim/bert-base-NER", help="a Hub id or a folder")
    add("--tags", nargs=2, metavar=("WORDS", "JSON"), help="ConceptX files to compare it with")
    add("--only", choices=["default", "news", "other"], help="leave out the other inputs")
    add("--work", type=Path, default=Path("results/benchmark"), help="for studies and the plot")
    options = parser.parse_args()
    if unknown := set(options.stages) - set(STAGES):
        parser.error(f"unknown stage {min(unknown)}")
    work = options.work = options.work.resolve()
    work.mkdir(parents=True, exist_ok=True)

    cases = [Case("default", {"path": "builtin:sotu", "format": "prose"}, BERT, work / "default")]
    if options.news:
        corpus = {"path": str(options.news.resolve()), "space_words": True}
        cases.append(Case("news", corpus, BERT, work / "news", options.news_study))
    if options.corpus:
        form = "conllu" if ".conllu" in options.corpus.suffixes else "text"
        corpus = {"path": str(options.corpus.resolve()), "format": form}
        cases.append(Case("other", corpus, options.model, work / "other"))
    for stage in options.stages or STAGES:
        for case in cases:
            if options.only in (None, case.name):
                import_module(f"time_{stage}").run(case, options)


if __name__ == "__main__":
    main()

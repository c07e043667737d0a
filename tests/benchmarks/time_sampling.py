"""Reading and sampling a corpus, and for the news, one ten times as long."""

import tempfile
from pathlib import Path

from measure import apart, peak_gb, timed

from wordstrata.corpus.formats import Corpus
from wordstrata.corpus.sampling import draw_sample


def sampled(corpus):
    sample, seconds = timed(draw_sample, Corpus(**corpus))
    size = f"{len(sample.occurrences):,} occurrences in {len(sample.sentences):,} sentences"
    return f"{seconds:.1f} s, {peak_gb():.2f} GB, {size}"


def write_tenfold(corpus, path):
    """Rotate each sentence in ten ways, since repeats would be dropped."""
    with path.open("w", encoding="utf-8") as file:
        for sentence in Corpus(corpus["path"]):
            runs = sentence.text.split()
            file.writelines(" ".join(runs[n:] + runs[:n]) + "\n" for n in range(10))


def run(case, options):
    case.say(f"sampling: {apart(sampled, case.corpus)}")
    if case.name == "news":
        with tempfile.TemporaryDirectory() as folder:
            write_tenfold(case.corpus, path := Path(folder, "tenfold.txt"))
            case.say(f"at ten times the size: {apart(sampled, case.corpus | {'path': str(path)})}")

"""Penn tags from TextBlob's lexicon: no training, and wrong about one time in eight."""

from textblob.en import parser

from wordstrata.concepts.labels import Labels
from wordstrata.corpus.sample import Sample
from wordstrata.corpus.words import plain_spelling


def pos_textblob(sample: Sample) -> Labels:
    tagged = [parser.find_tags(list(map(plain_spelling, s.words))) for s in sample.sentences]
    return Labels.of([tag] for _, tag in sample.pick(tagged))

# The studies of both papers. Expect most of a day on two cores, and about 25 GB of disk.
study: paper
corpus:
  path: https://data.statmt.org/news-crawl/en/news.2018.en.shuffled.deduped.gz
  head: 250000 # the file is shuffled already, so only its start is downloaded
  space_words: true
models:
  - { name: BERT-c, source: google-bert/bert-base-cased }
  - { name: XLM-R, source: FacebookAI/xlm-roberta-base }
  - { name: BERT-uc, source: google-bert/bert-base-uncased }
  - { name: mBERT, source: google-bert/bert-base-multilingual-cased }
  - { name: RoBERTa, source: FacebookAI/roberta-base }
  - { name: ALBERT, source: albert/albert-base-v1 }
  - { name: XLNet, source: xlnet/xlnet-base-cased }
layers: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
sampling: { min_count: 10, per_word: 10 }
samples:
  - { name: rare, min_count: 2, max_count: 10, models: [BERT-c] }
clusters: [1000, 600]
theta: 0.9
concepts:
  - ngram
  - suffix
  - prefix
  - casing
  - position
  - pos
  - sem
  - chunk
  - ccg
  - pos_coarse
  - sem_coarse
  - wordnet
  - empath # if you own LIWC, add {name: liwc, dictionary: FILE}, which then counts in its place
contextualization:
  corpus:
    path: https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/rte.zip
    format: rte
    space_words: true
  sentences: 800
keep_vectors: false

# A wordstrata study. Only `study` and `corpus` are needed; the rest shows the defaults.
study: mine # the results go into results/mine/
corpus:
  path: builtin:sotu # your file, folder or URL, from where you run; compressed or not
  # format: text # text (a sentence on each line), prose, tokenized or conllu
  # language: en

models: # Hub ids or folders; the first is matched with each of the others
  - google-bert/bert-base-cased
  # - { source: google-bert/bert-base-cased, random_weights: true } # an untrained control
layers: all # or a list, such as [0, 6, 12]; 0 is the embedding output
pooling: last # which pieces give a word's vector: last, first or mean

sampling:
  min_count: 10 # lower it for a small corpus; raise it to make a large one cheaper
  per_word: 10
clusters: auto # one for each 25 word types, or a list of K with the main one first
theta: 0.9 # the share of a cluster that one label must cover
# seeds: [0, 1, 2] # several give intervals, and multiply the time

# By default, those of the first seven that suit the language.
# concepts:
#   - ngram
#   - suffix
#   - prefix
#   - casing
#   - position
#   - pos_textblob
#   - empath
#   - wordnet # downloads 10 MB
#   - pos # trains a tagger once; also sem, chunk and ccg
#   - { name: entities, tagger: dslim/bert-base-NER }
#   - { name: topics, words: topics.csv } # your own table of word and label

# contextualization:
#   sentences: 800 # score words on a random part of a large corpus

# scratch: /scratch/me # for the vectors, which are by far the largest files
# slurm: { account: my-lab, partition: cpu, gpu_partition: gpu, gpu_memory_gb: 40 }

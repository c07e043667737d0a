# The demo, which runs when you give no study of your own. It downloads only the two models.
study: sotu
corpus:
  path: builtin:sotu # the State of the Union addresses since 2017
models:
  - google-bert/bert-base-cased
  - albert/albert-base-v1
# These 68,000 words have too few types for the paper's 25 to a cluster, which would leave 33.
clusters: [100]
contextualization:
  sentences: 1200 # about as many words as the paper's 800 news sentences

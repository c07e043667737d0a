# Sajjad et al. (2022), Tables 1, 4, 7, 8 and 9, and Sevastjanova et al. (2021), Table 1.
# Each row of ours is found in `table`, by the column `key` and the row's `where`.
models: &models [BERT-c, BERT-uc, mBERT, XLM-R, RoBERTa, ALBERT, XLNet]
comparisons:
  - title: "Table 1: overall alignment, %"
    table: overall_alignment
    key: model
    columns: *models
    rows:
      Overall: { value: percent, published: [47.2, 50.4, 66.0, 72.4, 50.1, 51.6, 43.6] }
  - title: "Table 4: the taggers"
    table: tagger_accuracy
    key: concept_set
    columns: [pos, sem, chunk, ccg]
    rows:
      Accuracy, %: { value: accuracy, published: [96.69, 96.22, 96.91, 94.90] }
      Training sentences: { value: train, published: [36557, 36928, 8881, 39101] }
      Tags: { value: tags, published: [48, 73, 22, 1272] }
  - title: "Table 7: fine and coarse tags, %"
    table: coarse_alignment
    key: model
    columns: *models
    rows:
      POS: { where: { concept_set: pos }, value: fine, published: [13, 16, 26, 24, 18, 17, 17] }
      Coarse POS: { where: { concept_set: pos }, value: coarse, published: [42, 43, 53, 47, 43, 42, 39] }
      SEM: { where: { concept_set: sem }, value: fine, published: [7, 9, 16, 11, 10, 9, 10] }
      Coarse SEM: { where: { concept_set: sem }, value: coarse, published: [15, 18, 26, 21, 20, 17, 18] }
  - title: "Table 8: overall alignment with coarse tags, %"
    table: overall_coarse_alignment
    key: model
    columns: *models
    rows:
      Overall: { value: percent, published: [61.5, 63.6, 77.7, 81.0, 62.9, 64.0, 55.3] }
  - title: "Table 9: concepts that N POS tags explain, %"
    table: compositional_alignment
    key: model
    columns: *models
    rows:
      N = 1: { where: { tags: "1" }, value: percent, published: [13, 16, 26, 24, 18, 17, 17] }
      N = 2: { where: { tags: "2" }, value: percent, published: [11, 12, 20, 23, 13, 13, 12] }
      N = 3: { where: { tags: "3" }, value: percent, published: [14, 13, 14, 18, 11, 15, 9] }
      N = 4: { where: { tags: "4" }, value: percent, published: [6, 6, 4, 4, 5, 5, 3] }
      N = 5: { where: { tags: "5" }, value: percent, published: [2, 1, 1, 1, 2, 1, 1] }
      N = 6: { where: { tags: "6" }, value: percent, published: [1, 0, 0, 0, 1, 1, 0] }
  - title: "LMExplorer's Table 1: how contextual each word group is"
    table: functionality_continuum
    key: group
    columns: [homonymous, polysemous, monosemous, temporal adverbials, modals, quantifiers, prepositions, articles]
    rows:
      BERT-c: { where: { model: BERT-c }, value: observed, published: [high, low/high, low, low, low, low, high, high] }
# The groups that LMExplorer's Table 1 gives many senses, and varied contexts.
many_senses: [homonymous, modals, quantifiers, prepositions]
varied_contexts: [homonymous, temporal adverbials, modals, quantifiers, prepositions, articles]

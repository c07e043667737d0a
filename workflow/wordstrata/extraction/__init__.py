"""From sentences to word vectors, for any Hugging Face model."""

"""Train token classifiers from gold data, and tag a sample with any of them."""

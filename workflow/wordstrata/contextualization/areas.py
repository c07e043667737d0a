"""The names of the scores, and the areas into which a layer's scores fall."""

import numpy as np

SCORES = {
    "self_similarity": "Self-similarity",
    "self_similarity_standardized": "Self-similarity, standardised",
    "intra_sentence_similarity": "Intra-sentence similarity",
    "max_explainable_variance": "Maximum explainable variance",
    "no_context_similarity": "Similarity to the word alone",
    "reference_similarity": "Similarity to the reference layer",
}


def areas(scores: np.ndarray) -> np.ndarray:
    """Return `min`, `min-mid`, `mid`, `max-mid` or `max` for each of one layer's scores."""
    spread, offset = scores.std(), scores - scores.mean()
    if spread < 1e-6:  # equal but for rounding, as in the embeddings of a rotary model
        return np.full(len(scores), "mid")
    above, below = scores - scores.min(), scores.max() - scores
    tests = [
        (above <= spread) & (above <= below),
        below <= spread,
        abs(offset) <= spread,
        offset < 0,
    ]
    return np.select(tests, ["min", "max", "mid", "min-mid"], "max-mid")


def profile_order(profiles: np.ndarray) -> np.ndarray:
    """Order the words of a (layers, words) matrix along its main axis, from low scores to high."""
    centred = np.nan_to_num(profiles - profiles.mean(axis=1, keepdims=True))
    axis = np.linalg.eigh(centred @ centred.T)[1][:, -1]
    return np.argsort(np.copysign(1, axis.sum()) * axis @ centred, kind="stable")

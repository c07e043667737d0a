"""Made-up results of any size, for testing and timing the explorer without a model."""

import numpy as np
import pandas as pd

from wordstrata.contextualization.areas import SCORES
from wordstrata.corpus.sample import Sample
from wordstrata.corpus.sentence import Sentence
from wordstrata.explorer.payload import Payload

AWKWARD = ["</script>", "<img src=x>", "$x$", "_", "%", "=1+1", "__proto__", "🦩"]


def made_up_sample(types, rng):
    """Ten occurrences of each type, in sentences of 28 words whose others follow Zipf's law."""
    letters = rng.choice(list("eeettaaooiinnsshrdlcumwfgypb"), (types, 8))
    words = (
        AWKWARD
        + [f"{''.join(row[: 2 + n % 6])}{n}" for n, row in enumerate(letters)][len(AWKWARD) :]
    )
    count = types * 10 * 4 // 9
    codes = np.minimum(rng.zipf(1.25, (count, 28)), types) - 1
    places = np.stack(
        np.divmod(np.sort(rng.choice(codes.size, types * 10, replace=False)), 28), axis=1
    )
    codes[*places.T] = rng.permutation(np.arange(types * 10) % types)
    sentences = [Sentence.of_words([words[code] for code in row]) for row in codes.tolist()]
    return Sample.of(sentences, range(count), places, dict.fromkeys(words, 10)), words


def made_up_payload(
    models=2, layers=4, types=60, ks=(50, 10), points=60, sets=("pos", "<b>own</b>")
):
    """Return a payload, its sample, and its cuts. Each word falls into three clusters."""
    rng = np.random.default_rng(0)
    sample, words = made_up_sample(types, rng)
    payload, cuts = Payload("made-up", 0.9, list(sets), {"main": sample}), {}
    codes = pd.Index(words).get_indexer(sample.occurrences["word"])
    for model in (f"model-{n}" for n in range(models)):
        for layer in range(layers):
            fine = rng.integers(ks[0], size=(types, 3))[codes, rng.integers(3, size=len(codes))]
            fine[: ks[0]] = np.arange(ks[0])
            for k in ks:
                cuts[model, layer, k] = fine % k
                share = rng.uniform(0.3, 1, k * len(sets))
                names = rng.choice([*AWKWARD, *words[8:40]], len(share))
                table = {"concept_set": np.repeat(sets, k), "label": names, "share": share}
                payload.add_cut(
                    model, layer, fine % k, pd.DataFrame(table | {"aligned": share >= 0.9})
                )
        grid = pd.MultiIndex.from_product([range(layers), words[:points]], names=["layer", "word"])
        scores = {name: rng.uniform(0.2, 1, len(grid)) for name in SCORES}
        scores |= {f"{name}_baseline": 0.1 for name in SCORES} | {"count": 10}
        planes = {axis: rng.random(len(grid)) for axis in ("x", "y", "via")} | {"occurrence": -1}
        cuts[model] = pd.DataFrame(scores | planes, grid).reset_index()
        payload.add_words(model, "main", cuts[model], cuts[model])
    return payload, sample, cuts

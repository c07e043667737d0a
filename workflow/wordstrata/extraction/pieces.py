"""Tokenise a sentence as running text, and find the pieces of each word."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from tokenizers import Tokenizer

from wordstrata.corpus.sentence import Sentence

MAX_WINDOW = 2048  # pieces; attention over more costs memory that a sentence never needs
USUAL_WINDOW = 512


class Pieces(NamedTuple):
    """Word `w` has `ids[start[w] : stop[w]]`, which may be none, or shared with a neighbour."""

    ids: np.ndarray
    start: np.ndarray
    stop: np.ndarray


def _plain_text_tokenizer(tokenizer: Any) -> Tokenizer:
    """Return a copy that adds nothing, and for which no text spells a control token."""
    state = json.loads(tokenizer.backend_tokenizer.to_str())
    state.update(post_processor=None, truncation=None, padding=None)
    for token in state["added_tokens"]:
        if token["special"] or token["id"] in tokenizer.all_special_ids:
            token["special"] = True
            # Unigram vocabularies list control tokens as ordinary pieces too.
            if state["model"]["type"] == "Unigram" and token["id"] < len(state["model"]["vocab"]):
                token["content"] = state["model"]["vocab"][token["id"]][0] = f"\0 {token['id']}"
    plain = Tokenizer.from_str(json.dumps(state))
    plain.encode_special_tokens = True
    return plain


def _positions(tokenizer: Any, model: Any) -> int:
    """Return how many pieces the model takes at once."""
    stated = [getattr(model.config, "max_position_embeddings", 0), tokenizer.model_max_length]
    for name, module in model.named_modules():
        # RoBERTa and its kin number their positions from past the padding index.
        if name.endswith("position_embeddings") and getattr(module, "padding_idx", None):
            stated.append(module.num_embeddings - module.padding_idx - 1)
    return min(MAX_WINDOW, min((n for n in stated if n and 0 < n < 1e9), default=USUAL_WINDOW))


class Segmenter:
    """A model's tokenizer, with the control tokens that frame each of its inputs."""

    def __init__(self, tokenizer: Any, model: Any) -> None:
        self._plain = _plain_text_tokenizer(tokenizer)
        probe = tokenizer("a", return_special_tokens_mask=True)
        ids, text = probe["input_ids"], np.flatnonzero(np.equal(probe["special_tokens_mask"], 0))
        self.before, self.after = ids[: text[0]], ids[text[-1] + 1 :]
        kinds = probe.get("token_type_ids", [])
        self.kinds_after = kinds[text[-1] + 1 :] if any(kinds) else None  # XLNet marks its <cls>
        causal = not self.after or any(getattr(m, "is_causal", False) for m in model.modules())
        if causal and not self.before:
            # A decoder's first position has a huge norm, so no word may stand there.
            marks = (tokenizer.bos_token_id, tokenizer.eos_token_id)
            self.before = [mark for mark in marks if mark is not None][:1]
        self.pad = tokenizer.pad_token_id or 0
        self.unknown = -1 if tokenizer.unk_token_id is None else tokenizer.unk_token_id
        self.room = _positions(tokenizer, model) - len(self.before) - len(self.after)

    def _is_visible(self, word: str) -> bool:
        if not (word.isascii() and word.isprintable()) and self._plain.normalizer:
            word = self._plain.normalizer.normalize_str(word).replace("▁", " ")
        return bool(word.strip())

    def segment(self, sentences: Sequence[Sentence]) -> Iterator[Pieces]:
        """Give a piece to the first word that ends past its start, and to any more it overlaps."""
        for first in range(0, len(sentences), 1000):
            block = sentences[first : first + 1000]
            encodings = self._plain.encode_batch([sentence.text for sentence in block])
            for sentence, encoding in zip(block, encodings):
                visible = np.flatnonzero([self._is_visible(word) for word in sentence.words])
                spans = np.array(sentence.located(), int).reshape(-1, 2)[visible]
                offsets = np.array(encoding.offsets, int).reshape(-1, 2)
                owner = np.searchsorted(spans[:, 1], offsets[:, 0], "right")
                reach = np.maximum(owner, np.searchsorted(spans[:, 0], offsets[:, 1]) - 1)
                start, stop = np.zeros((2, len(sentence.words)), np.int32)
                start[visible] = np.searchsorted(reach, np.arange(len(visible)))
                stop[visible] = np.searchsorted(owner, np.arange(len(visible)), "right")
                yield Pieces(np.array(encoding.ids, np.int32), start, stop)

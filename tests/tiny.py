"""Tiny models and made-up text, for tests that run the whole workflow."""

import random
import string

import torch
import transformers
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

AWKWARD = [
    "</script>",
    "<img",
    "src=x>",
    "$x$",
    "_",
    "%",
    "=1+1",
    "NA",
    "null",
    "007",
    "|||",
    "a&b",
]
LEXICON = {
    "DT": ["the", "a", "some", "every"],
    "JJ": ["careful", "hopeful", "restless", "unkind", "green", "small"],
    "NN": ["otter", "river", "field", "kindness", "darkness", "teacher", "doctor", "money"],
    "NNP": ["Anna", "Oslo", "NATO", "Peru"],
    "MD": ["must", "may", "can"],
    "VB": ["carry", "set", "follow", "rebuild", "watch"],
    "IN": ["of", "in", "for"],
    "RB": ["today", "never", "slowly", "quickly"],
    "SYM": AWKWARD,
    ".": ["."],
}
FRAMES = ["NNP MD VB DT JJ NN RB .", "DT NN IN NNP MD VB SYM .", "RB DT JJ NN MD VB DT NN IN SYM ."]


def tagged_sentences(count, seed=0):
    rng = random.Random(seed)
    frames = (rng.choice(FRAMES).split() for _ in range(count))
    return [[(rng.choice(LEXICON[tag]), tag) for tag in frame] for frame in frames]


def write_corpus(folder, count=150, seed=0):
    """Write the same sentences as text.word, text.label and text.conllu."""
    sentences = tagged_sentences(count, seed)
    for part, ending in enumerate(("word", "label")):
        lines = (" ".join(pair[part] for pair in sentence) + "\n" for sentence in sentences)
        (folder / f"text.{ending}").write_text("".join(lines))
    blocks = (
        "".join(f"{i}\t{w}\t_\t_\t{t}\t_\t0\t_\t_\t_\n" for i, (w, t) in enumerate(sentence, 1))
        for sentence in sentences
    )
    (folder / "text.conllu").write_text("\n".join(blocks))


def tokenizer(template="[CLS] $A [SEP]"):
    """A WordPiece tokenizer that splits the longer words."""
    words = sorted(word for own in LEXICON.values() for word in own)
    letters = sorted(set("".join(words)) | set(string.ascii_letters + string.digits))
    pieces = [*letters, *(f"##{c}" for c in letters), *(w[:5] for w in words if w.isalpha())]
    special = {
        name: f"[{name[:3].upper()}]"
        for name in ("pad_token", "unk_token", "cls_token", "sep_token")
    }
    vocabulary = {piece: i for i, piece in enumerate(dict.fromkeys([*special.values(), *pieces]))}
    core = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    core.normalizer = normalizers.BertNormalizer(lowercase=False)
    core.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    core.post_processor = processors.TemplateProcessing(
        template, None, [("[CLS]", 2), ("[SEP]", 3)]
    )
    return transformers.PreTrainedTokenizerFast(tokenizer_object=core, **special)


def save_bert(folder, seed=0, hidden=32, layers=2):
    own = tokenizer()
    config = transformers.BertConfig(
        vocab_size=len(own),
        hidden_size=hidden,
        num_hidden_layers=layers,
        num_attention_heads=2,
        intermediate_size=2 * hidden,
        max_position_embeddings=64,
    )
    torch.manual_seed(seed)
    transformers.BertModel(config).save_pretrained(folder)
    own.save_pretrained(folder)
    return folder

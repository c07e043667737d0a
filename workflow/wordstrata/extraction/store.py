"""Stream a sample's vectors to disk, and resume after an interruption."""

import fcntl
import io
import os
import shutil
import time
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
from tqdm import tqdm

from wordstrata.corpus.sample import Sample
from wordstrata.corpus.sentence import Sentence
from wordstrata.errors import InputError
from wordstrata.extraction.batches import Plan, every_place, plan_windows
from wordstrata.extraction.coverage import Coverage
from wordstrata.extraction.encoder import Encoder
from wordstrata.files.fingerprint import digest
from wordstrata.files.staging import staged

SAVE_EVERY = 10.0  # seconds


def _npy_header(rows: int, hidden: int) -> bytes:
    header = io.BytesIO()
    fields = {"descr": "<f4", "fortran_order": False, "shape": (rows, hidden)}
    np.lib.format.write_array_header_1_0(header, fields)
    return header.getvalue()


def _write(encoder: Encoder, plan: Plan, folder: Path, kinds: list[str]) -> None:
    """Fill `<kind>-<layer>.npy`, starting after the batches that an earlier try finished."""
    context = len(kinds) > 1
    batches = encoder.batches(plan.windows, context)
    row_of, hidden = np.cumsum(plan.embedded) - 1, encoder.checkpoint.hidden
    header = _npy_header(int(plan.embedded.sum()), hidden)
    mark = folder / f".{kinds[0]}-{encoder.batch_tokens}.done"
    done = int(mark.read_text()) if mark.exists() else 0
    if done:
        print(f"Resuming after batch {done} of {len(batches)}.")
    with ExitStack() as stack:
        paths = [folder / f"{kind}-{layer}.npy" for kind in kinds for layer in encoder.layers]
        for path in paths:
            path.touch()
        files = [stack.enter_context(path.open("r+b")) for path in paths]
        for file in files:
            file.write(header)
        sizes = [sum(len(window.ids) for window in windows) for windows in batches]
        name = encoder.checkpoint.source
        bar = tqdm(desc=name, total=sum(sizes), initial=sum(sizes[:done]), unit=" pieces")
        stack.enter_context(bar)
        saved = time.monotonic()
        results = stack.enter_context(closing(encoder.encode_all(batches[done:], context)))
        for index, (occurrences, vectors) in enumerate(results, done):
            offsets = (len(header) + 4 * hidden * row_of[occurrences]).tolist()
            for file, rows in zip(files, vectors.reshape(len(files), -1, hidden)):
                for offset, row in zip(offsets, rows):
                    file.seek(offset)
                    file.write(row)
            bar.update(sizes[index])
            if time.monotonic() > saved + SAVE_EVERY:
                for file in files:
                    file.flush()
                    os.fsync(file.fileno())
                with staged(mark) as partial:
                    partial.write_text(str(index + 1))
                saved = time.monotonic()


def extract(sample: Sample, encoder: Encoder, folder: Path, key: str, baselines: bool) -> Coverage:
    """Write `layer-<L>.npy`, with one row for each occurrence that the model can embed.

    With `baselines`, `sentence-<L>.npy` holds the mean of each one's sentence, and `alone-<L>.npy`
    each word with no context, in the order of `alone.npy`, which gives one occurrence of each.
    Unfinished work is kept beside `folder`, and taken up again if `key` and the sample are equal.
    """
    places = sample.places
    plan = plan_windows(encoder.segmenter, sample.sentences, places)
    if plan.embedded.sum() < 2:
        source = encoder.checkpoint.source
        raise InputError(f"The tokenizer of {source} drops the sampled words. Use another model.")
    if skipped := int((~plan.embedded).sum()):
        print(f"{skipped} of {len(places)} occurrences have no pieces, or too many, and no vector.")

    content = digest(key, places.tolist(), [(s.text, s.words) for s in sample.sentences])
    home = folder.with_name(f".{folder.name}.partial")
    home.mkdir(parents=True, exist_ok=True)
    with (home / "lock").open("w") as lock:
        fcntl.lockf(lock, fcntl.LOCK_EX)  # a job that outlived its run may still be writing
        for other in home.glob("*/"):
            if other.name != content:
                shutil.rmtree(other)
        work = home / content
        work.mkdir(exist_ok=True)
        _write(encoder, plan, work, ["layer", "sentence"] if baselines else ["layer"])
        if baselines:
            words = sample.occurrences["word"][plan.embedded].drop_duplicates()
            alone = [Sentence.of_words([word]) for word in words]
            bare = plan_windows(encoder.segmenter, alone, every_place(alone))
            _write(encoder, bare, work, ["alone"])
            np.save(work / "alone.npy", words.index[bare.embedded])
        shutil.rmtree(folder, ignore_errors=True)
        work.rename(folder)
    return Coverage(plan.embedded, plan.pieces, plan.unknown)

import functools
import http.server
import itertools
import threading
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared/data"


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("needs the third-party data in ../shared/data")
    return SHARED


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    import tiny

    return tiny.save_bert(tmp_path_factory.mktemp("bert"))


@pytest.fixture(scope="session")
def bert_vectors():
    """BERT's vectors, by layer, for the first 2,000 or so words of the demo corpus."""
    from wordstrata import embed
    from wordstrata.corpus.formats import Corpus

    sentences = [s.words for s in itertools.islice(Corpus("builtin:sotu", "prose"), 100)]
    layers = [0, 6, 12]
    return dict(zip(layers, embed(sentences, "google-bert/bert-base-cased", layers).vectors))


@pytest.fixture
def three_threads():
    import torch

    before = torch.get_num_threads()
    torch.set_num_threads(3)
    yield
    torch.set_num_threads(before)


@pytest.fixture
def served(tmp_path):
    """A folder, and the loopback address at which it is served."""
    folder = tmp_path / "served"
    folder.mkdir()
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def write(tmp_path):
    def write_file(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return str(tmp_path / name)

    return write_file


@pytest.fixture
def sample_of():
    """Build the sample of every word of some space-separated sentences."""
    from wordstrata.corpus.sample import Sample
    from wordstrata.corpus.sentence import Sentence

    def build(*texts):
        sentences = [Sentence.of_words(text.split()) for text in texts]
        places = [(s, p) for s, own in enumerate(sentences) for p in range(len(own.words))]
        counts = dict.fromkeys(" ".join(texts).split(), 1)
        return Sample.of(sentences, range(len(texts)), places, counts)

    return build

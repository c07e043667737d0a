import gzip
import hashlib

import pytest

from wordstrata import InputError
from wordstrata.files.download import download


def test_saves_a_file_and_checks_it(served, tmp_path):
    folder, address = served
    (folder / "a.txt").write_bytes(b"one\n")
    download(f"{address}/a.txt", tmp_path / "to/a.txt", hashlib.sha256(b"one\n").hexdigest())
    assert (tmp_path / "to/a.txt").read_bytes() == b"one\n"


def test_a_wrong_checksum_leaves_nothing(served, tmp_path):
    folder, address = served
    (folder / "a.txt").write_bytes(b"one\n")
    with pytest.raises(InputError, match="has the checksum"):
        download(f"{address}/a.txt", tmp_path / "to/a.txt", "0" * 64)
    assert not list((tmp_path / "to").iterdir())


def test_takes_only_the_head_of_a_compressed_file(served, tmp_path):
    folder, address = served
    whole = gzip.compress(b"".join(b"line %d\n" % n for n in range(2_000_000)), 1)
    (folder / "a.gz").write_bytes(whole[:-1000])  # reading to the end would fail
    download(f"{address}/a.gz", tmp_path / "a", head=2)
    assert (tmp_path / "a").read_text() == "line 0\nline 1\n"


def test_a_failure_names_the_file_and_where_to_put_it(served, tmp_path):
    with pytest.raises(InputError, match=r"gone\.zip \(HTTP 404\).* save it as .*here\.zip"):
        download(f"{served[1]}/gone.zip", tmp_path / "here.zip")


def test_a_web_page_is_no_corpus(served, tmp_path):
    with pytest.raises(InputError, match="is a web page"):
        download(f"{served[1]}/", tmp_path / "corpus.txt")

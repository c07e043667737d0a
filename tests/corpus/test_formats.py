import bz2
import gzip
import lzma
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordstrata import InputError
from wordstrata.corpus.formats import Corpus
from wordstrata.corpus.words import splitter

TEXT = "Mo didn't go.\nNA null 007 |||\n"
WORDS = [["Mo", "did", "n't", "go", "."], ["NA", "null", "007", "|||"]]


def words(path, *options, **more):
    return [list(sentence.words) for sentence in Corpus(path, *options, **more)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "can't won't cannot I'd've dogs' O'Neil's",
            "ca n't wo n't can not I 'd 've dogs ' O'Neil 's",
        ),
        ('"Mr. Li," (U.S.-led) a.m. J. Doe...', '" Mr. Li , " ( U.S.-led ) a.m. J. Doe ...'),
        (
            "$1,250.75, 10:30; 5% two-week AT&T--yes",
            "$ 1,250.75 , 10:30 ; 5 % two-week AT&T -- yes",
        ),
        ("see https://a.org/b?c=1, or a@b.org.", "see https://a.org/b?c=1 , or a@b.org ."),
        ("'so' do n't Zoe\u0308 👩\u200d🔬!", "' so ' do n't Zoë 👩\u200d🔬 !"),
    ],
)
def test_penn_words(write, text, expected):
    assert words(write("a.txt", text)) == [expected.split()]
    assert words(write("b.txt", text.replace("'", "’"))) == [expected.replace("'", "’").split()]


def test_language_governs_splitting(write):
    path = write("a.txt", "L'homme n'a qu'un chat aujourd'hui")
    assert words(path, "text", "fr") == [
        ["L'", "homme", "n'", "a", "qu'", "un", "chat", "aujourd'hui"]
    ]


@settings(max_examples=300, derandomize=True, database=None, deadline=None)
@given(
    st.text(st.sampled_from("aSnt'’.-|1,:@/é\u0301\u200d") | st.characters()),
    st.sampled_from(["en", "fr", "xx"]),
)
def test_words_add_up_to_the_text(text, language):
    for run in text.split():
        assert "".join(splitter(language)(run)) == run and all(splitter(language)(run))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\ufeff" + TEXT.replace("\n", "\r\n")),
        ("a.txt", TEXT.replace("\n", "\r")),
        ("a.txt", "\n \n" + TEXT.replace("\n", " \t\n\n").replace(" ", " \u00a0")),
        ("a.gz", gzip.compress(TEXT.encode())),
        ("a.xz", lzma.compress(TEXT.encode())),
        ("a.bz2", bz2.compress(TEXT.encode())),
    ],
    ids=["bom-crlf", "cr", "spaces", "gz", "xz", "bz2"],
)
def test_files_as_people_save_them(write, name, content):
    assert list(Corpus(write(name, content))) == list(Corpus(write("clean.txt", TEXT)))
    assert words(write(name, content)) == WORDS


def test_an_archive_or_folder_is_all_its_files(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name, line in zip(("1.txt", "sub/2.txt", ".DS_Store"), [*TEXT.splitlines(), "junk"]):
            archive.writestr(name, line)
        archive.extractall(tmp_path / "folder")
    assert words(str(tmp_path / "a.zip")) == words(str(tmp_path / "folder")) == WORDS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("ok\ncafé\n".encode("latin-1"), "line 2: not UTF-8"),
        ("ok\n".encode("utf-16"), "line 1: not UTF-8"),
        (b"ok\n" + b"a" * 1_000_001, "line 2: longer than the limit"),
        (gzip.compress(TEXT.encode())[:-9], "cannot be read"),
    ],
    ids=["latin-1", "utf-16", "long", "truncated"],
)
def test_unreadable_text_is_refused(write, content, message):
    with pytest.raises(InputError, match=message):
        words(write("a.txt", content))


def test_prose(write):
    path = write("a.txt", 'Title\n\nDr. Mo came\nhome. "Why?" she asked. "Rain." It fell!')
    expected = ["Title", "Dr. Mo came home.", '"Why?" she asked.', '"Rain."', "It fell!"]
    assert [sentence.text for sentence in Corpus(path, "prose")] == expected


def test_conllu_spacing_and_multiword_tokens(write):
    rows = ["1-2 don't _", "1 do _", "2 n't _", "2.1 ghost _", "3-4 du _", "3 de _", "4 le _"]
    rows += ["5 pain SpaceAfter=No", "6 . _", "", "1 Next _"]
    lines = ["{}\t{}\t_\t_\t_\t_\t_\t_\t_\t{}".format(*row.split()) if row else "" for row in rows]
    path = write("a.conllu", "# text\n" + "\n".join(lines))
    first, second = Corpus(path, "conllu")
    assert (first.text, second.text) == ("don't du pain.", "Next")
    assert [first.text[a:b] for a, b in first.located()] == ["do", "n't", "du", "du", "pain", "."]
    assert next(iter(Corpus(path, "conllu", space_words=True))).text == "do n't de le pain ."
    with pytest.raises(InputError, match="line 2: a CoNLL-U line"):
        words(write("b.conllu", "# text\n1 spaces not tabs"), "conllu")


def test_conllu_spells_the_treebank_s_own_text(shared):
    path = shared / "ud-ewt/en_ewt-ud-dev.conllu"
    stated = [
        line[9:].split() for line in path.read_text().split("\n") if line.startswith("# text = ")
    ]
    assert [sentence.text.split() for sentence in Corpus(str(path), "conllu")] == stated

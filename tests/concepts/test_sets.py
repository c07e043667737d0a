import pytest

from wordstrata import InputError
from wordstrata.concepts import lexical
from wordstrata.concepts.annotations import conllu_column, label_file
from wordstrata.concepts.coarse import coarsen
from wordstrata.concepts.empath import empath
from wordstrata.concepts.labels import Labels
from wordstrata.concepts.liwc import liwc
from wordstrata.concepts.word_list import word_list
from wordstrata.corpus.formats import Corpus
from wordstrata.corpus.sampling import draw_sample


def shown(labels):
    return " ".join("+".join(own) or "-" for own in labels.listed())


def test_lexical_sets(sample_of, write):
    assert shown(lexical.ngram(sample_of("a aba"))) == "- ab+aba+ba"
    assert shown(lexical.suffix(sample_of("cats ing WALKING nation"))) == "- - ing ation+ion+tion"
    assert shown(lexical.prefix(sample_of("Undo un otter"))) == "un - -"
    assert (
        shown(lexical.casing(sample_of("I Mo NATO U.S. iPad 007"))) == "title title upper upper - -"
    )
    assert shown(lexical.position(sample_of("a b c", "d"))) == "first - last first+last"
    own = write("own.txt", "\ufeff# German\r\n-UNG\r\n\r\nheit, keit")
    assert shown(lexical.suffix(sample_of("Zeitung Freiheit walking"), own)) == "ung heit -"
    assert len(lexical.read_affixes(lexical.LISTS / "suffixes.txt")) > 100
    assert len(lexical.read_affixes(lexical.LISTS / "prefixes.txt")) > 30


def test_dictionary_sets(sample_of):
    from wordstrata.concepts.pos_textblob import pos_textblob

    assert shown(pos_textblob(sample_of("She did n’t see otters"))) == "PRP VBD RB VB NNS"
    doctor, the = empath(sample_of("Doctor the")).listed()
    assert "health" in doctor and not the


def test_wordnet_covers_all_senses_of_the_base_form(sample_of, shared):
    from wordstrata.concepts.wordnet import wordnet

    labels = wordnet(sample_of("Geese the tsunamis"), shared / "nltk_data/corpora/wordnet.zip")
    assert shown(labels) == "noun.animal+noun.food+noun.person - noun.event"


def test_coarse_classes():
    fine = Labels.of([["NNS"], ["VBG"], ["MD"], []])
    assert shown(coarsen(fine, lexical.LISTS / "pos_coarse.tsv")) == "Noun Verb MD -"
    fine = Labels.of([["ENS"], ["GEO"], ["EXS"]])
    assert shown(coarsen(fine, lexical.LISTS / "sem_coarse.tsv")) == "TNS NAM EVE"


def test_labels_survive_storage(tmp_path):
    Labels.of([["007", "NA"], [], ["é\0"]]).save(tmp_path / "a.npz")
    assert Labels.load(tmp_path / "a.npz").listed() == [["007", "NA"], [], ["é\0"]]


@pytest.mark.parametrize(
    "text",
    [
        "otter,animal\nNA,null\n007,spy\notter,cute",
        "\ufeffWord;Label\r\nOtter ; animal\r\n;\r\nNA;null\r\n007;spy\r\notter;cute;\r\n",
        "List\n\nnote\tlabel\tword\nx\tanimal\totter\n\tnull\tNA\n\tspy\t007\n\tcute\totter",
        '"word", "label"\n"otter", "animal"\nNA,null\n007,spy\nOTTER,ANIMAL\notter,cute',
    ],
)
def test_word_lists_as_people_save_them(sample_of, write, text):
    labels = word_list(sample_of("Otter NA 007 7 word"), write("a.csv", text))
    assert shown(labels) == "animal+cute null spy - -"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\nc\n", "line 2: expected two cells"),
        ("a,b,c", "line 1"),
        ("", "has no rows"),
        ('a,b\n"c,d\ne,f', "line 2"),
    ],
)
def test_bad_word_lists(sample_of, write, text, message):
    with pytest.raises(InputError, match=message):
        word_list(sample_of("a"), write("a.csv", text))


def test_label_files(write):
    corpus = Corpus(write("a.word", "a b c d\n\na b c d\n"), "tokenized")
    sample = draw_sample(corpus, 1)
    good = write("a.label", "\ufeffB-X O X|||Y POS_UNK\r\nO O O O\r\n\r\n")
    assert shown(label_file(sample, corpus, good)) == "B-X - X+Y -"
    assert shown(label_file(sample, corpus, write("a.json", '["O B C D", "A B C D"]'))) == "O B C D"
    with pytest.raises(InputError, match="line 2: 3 labels for the 4 words"):
        label_file(sample, corpus, write("b.label", "A B C D\nA B C"))
    with pytest.raises(InputError, match="ends after 1 sentences"):
        label_file(sample, corpus, write("c.label", "A B C D"))


def test_conllu_columns_and_features(write):
    lines = "1\tWe\twe\tPRON\t_\tCase=Acc,Nom\t0\t_\t_\t_\n2\tgo\tgo\tVERB\t_\t_\t0\t_\t_\tNE=x"
    corpus = Corpus(write("a.conllu", lines), "conllu")
    sample = draw_sample(corpus, 1)
    found = [shown(conllu_column(sample, corpus, column)) for column in ("UPOS", "case", "NE")]
    assert found == ["PRON VERB", "Acc+Nom -", "- x"]
    with pytest.raises(InputError, match="has a value for 'xpos'"):
        conllu_column(sample, corpus, "xpos")


DIC = """A made-up dictionary
%
01\tself (Self)
\t\t2\t\tjoy
3\thedge
4\tverb
%
i\t1
happ*\t\t2
happen*\t4
happy\t02
happy\t3
don't\t4
kind\t<of>3/2
like\t(01 3)4/3
sort of\t3
(to) be\t4
"""


def test_liwc_dic(sample_of, write):
    path = write("a.dic", DIC.replace("\n", "\r\n"))
    sample = sample_of(
        "I like Happiness happened happy", "kind of kind like", "do n’t sort of do to be be"
    )
    expected = "self verb joy verb hedge+joy hedge - joy hedge verb verb hedge hedge - - verb -"
    assert shown(liwc(sample, path)) == expected
    with pytest.raises(InputError, match="line 18: category 9 is not listed"):
        liwc(sample, write("b.dic", DIC + "x\t9"))
    with pytest.raises(InputError, match="holds no LIWC terms"):
        liwc(sample, write("c.dic", "just words"))


def test_liwc_dicx(sample_of, write):
    path = write("a.dicx", "Title\nDicTerm;joy;verb\nhapp*;X;\ngo;0;0,5\nnull;x;X\n")
    assert shown(liwc(sample_of("happy go null no"), path)) == "joy verb joy+verb -"

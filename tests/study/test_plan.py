import pytest
import yaml

from wordstrata import InputError
from wordstrata.study.config import HOME, SettingError
from wordstrata.study.plan import Study

BASE = "study: s\ncorpus: {path: builtin:sotu}\n"


def test_two_keys_are_enough():
    study = Study(yaml.safe_load(BASE))
    assert (list(study.models), study.ks, study.theta) == (
        ["google-bert--bert-base-cased"],
        ["auto"],
        0.9,
    )
    assert not study.sources.downloads
    assert {target.name for target in study.catalogue} - {t.name for t in study.targets} == {
        "tagger_accuracy"
    }


def test_values_as_people_and_the_command_line_give_them():
    typed = {
        "layers": ["0", 6.0],
        "clusters": ["50"],
        "pooling": "Mean",
        "theta": "8e-1",
        "seeds": None,
    }
    typed["corpus"] = "builtin:sotu"
    clean = {"layers": [0, 6], "clusters": [50], "pooling": "mean", "theta": 0.8}
    assert Study(yaml.safe_load(BASE) | typed).config == Study(yaml.safe_load(BASE) | clean).config


def test_the_template_shows_the_defaults():
    template = Study(yaml.safe_load((HOME / "config/template.yaml").read_text()))
    usual = Study(yaml.safe_load(BASE))
    assert (template.samples, template.models, template.theta) == (
        usual.samples,
        usual.models,
        usual.theta,
    )


def test_another_language_keeps_only_what_suits_it():
    study = Study({"study": "s", "corpus": {"path": "builtin:sotu", "language": "de-AT"}})
    assert (list(study.sets.by_name), study.groups) == (["ngram", "casing", "position"], [])


def test_stand_ins_count_only_when_the_real_set_is_absent(write):
    sets = ["pos_textblob", "empath", {"name": "liwc", "dictionary": write("a.dic", "")}]
    study = Study(
        yaml.safe_load(BASE) | {"concepts": [*sets, {"name": "own", "words": write("a.csv", "")}]}
    )
    assert study.sets.unions["overall"] == ["pos_textblob", "liwc"]


def test_own_gold_data_replaces_every_default_split(write):
    settings = {"concepts": ["pos"], "taggers": {"pos": {"train": write("ptb.txt", "a B")}}}
    study = Study(yaml.safe_load(BASE) | settings)
    ((name, recipe),) = study.sets.taggers.items()
    assert list(recipe["splits"]) == ["train"] and not study.sources.downloads
    assert [name] == list(Study(yaml.safe_load(BASE) | settings | {"study": "other"}).sets.taggers)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "sampling:\n  min_cuont: 3",
            "line 4: sampling.min_cuont: unknown key. Did you mean 'min_count'",
        ),
        ("pooling: means", "line 3: pooling: 'means' is unknown. Did you mean 'mean'"),
        ("theta: 90", "line 3: theta: "),
        ("clusters: [60000]", "at most 50,000"),
        ("layers: [-1]", r"line 3: layers\[0\]: -1 is less than"),
        ("models: gpt2", r"must be a list. Write \[gpt2\]"),
        ("models:\n- a/b\n- a/b", r"line 5: models\[1\]: two models are called a--b"),
        ("models: [./nowhere]", "neither a folder nor a Hub id"),
        ("concepts: [sufix]", "Did you mean 'suffix'"),
        ("concepts: [liwc]", "LIWC is not free"),
        ("concepts: [{name: x, words: gone.csv}]", "gone.csv does not exist"),
        ("concepts: [{name: x, column: upos}]", "needs a CoNLL-U corpus"),
        ("concepts: [sem_coarse]", "needs the set sem"),
        ("sampling: {max_count: 5}", "below min_count"),
        ("samples: [{name: ../up}]", "is no name"),
        ("sweep_models: [gpt2]", "not one of the study's models"),
        ("corpus: {path: builtin:sotu, language: no}", "Put it in quotes"),
        ("corpus: {path: builtin:sotu, language: zh}", "Segment the corpus first"),
        (
            "corpus: {path: builtin:sotu, language: de}\nconcepts: [wordnet]",
            "wordnet is English only",
        ),
    ],
)
def test_a_fault_is_named_with_its_line(write, text, message):
    path = write("study.yaml", BASE + text)
    with pytest.raises(SettingError) as caught:
        Study(yaml.safe_load(BASE + text))
    with pytest.raises(InputError, match=message):
        raise InputError(caught.value.located([path]))

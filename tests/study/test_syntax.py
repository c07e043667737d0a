import json

import pytest

from wordstrata import InputError
from wordstrata.study.syntax import check_before_snakemake, check_syntax, place_of

BASE = "study: s\ncorpus: {path: builtin:sotu}\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("theta: 0.9\ntheta: 0.8", "line 4: theta is set twice"),
        ("sampling:\n\tper_word: 3", "line 4: not YAML"),
        ("layers: [0, 6\ntheta: 0.9", "line 3 to 4: not YAML"),
        ("sampling:\n  min_count: 2\n per_word: 3", "line 5: not YAML"),
        ("models:\n  - name: a: b", "line 4: not YAML"),
        ("theta: 0.9\n\x1b", "line 4: remove the control character"),
    ],
)
def test_a_broken_file_is_named_with_its_line(write, text, message):
    with pytest.raises(InputError, match=f"study.yaml, {message}"):
        check_syntax(write("study.yaml", BASE + text))


def test_lines_are_counted_as_an_editor_shows_them(write):
    saved = write("study.yaml", "\ufeff# mine\r\n\r\nstudy: s\r\nlayers:\r\n  - 1\r\n  - 2\r\n")
    assert place_of(["layers", 1], [saved]) == f"{saved}, line 6: "
    tabbed = write("study.json", json.dumps({"study": "s", "theta": 2}, indent="\t"))
    assert place_of(["theta"], [tabbed]) == f"{tabbed}, line 3: "


def test_every_file_on_the_command_line_is_checked(write):
    good, bad = str(write("good.yaml", BASE)), str(write("bad.yaml", "a: 'b"))
    check_before_snakemake([bad, "--config", "theta=0.8", "--configfile", good, "missing.yaml"])
    for arguments in (["-n", "--configfiles", good, bad, "-c1"], [f"--configfile={bad}"]):
        with pytest.raises(SystemExit, match=r"bad\.yaml, line 1: not YAML"):
            check_before_snakemake(arguments)

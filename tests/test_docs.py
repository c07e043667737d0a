"""The manual keeps step with the product."""

import doctest
import json
import re
from importlib import import_module

import pytest
import yaml

from runner import ROOT
from wordstrata.reproduction.claims import judge
from wordstrata.reproduction.comparison import as_markdown, compare
from wordstrata.reproduction.gathering import read_results
from wordstrata.study.config import complete, schema, shape_of
from wordstrata.study.targets import TARGETS

PAGES = [ROOT / "README.md", ROOT / "config/README.md", *sorted(ROOT.glob("docs/*.md"))]


def key_rows(node, path=""):
    """Yield the rows of the table of keys. Parts that repeat another's keys are listed once."""
    for name, part in shape_of(node).get("properties", {}).items():
        default = json.dumps(part.get("default")).replace('"', "")
        shown = "" if default in ("null", "{}", "[]") or len(default) > 70 else f"`{default}`"
        choices = ", ".join(f"`{value}`" for value in shape_of(part).get("enum", []) if value)
        meaning = part["description"] + (choices and f" One of {choices}.")
        row = f"| `{path}{name}` | {shown} | {meaning} |"
        if not re.match(r"taggers\.(sem|chunk|ccg)\.(train|dev|test|column)$", path + name):
            yield row
        if path + name != "contextualization.corpus":
            yield from key_rows(
                part.get("items", part), path + name + ("[]." if "items" in part else ".")
            )


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.DOTALL)


def test_every_key_is_documented():
    assert "\n".join(key_rows(schema())) in (ROOT / "config/README.md").read_text()


def test_every_target_is_documented():
    text = (ROOT / "docs/outputs.md").read_text()
    assert [target.name for target in TARGETS if f"`{target.name}`" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_settings_are_valid(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
    for block in blocks(page, "yaml"):
        complete({"study": "s", "corpus": {"path": "p"}} | yaml.safe_load(block))


def test_the_notebook_example():
    names = {}
    exec(blocks(ROOT / "docs/library.md", "python")[0], names)
    assert len(names["concepts"]) == 4 and names["concepts"]["aligned"].any()
    assert names["scores"]["bank"] < names["scores"]["Otters"]


@pytest.mark.parametrize(
    "name", ["clustering.ward", "clustering.cut", "alignment.align", "contextualization.scores"]
)
def test_docstring_examples(name):
    failed, tried = doctest.testmod(import_module(f"wordstrata.{name}"))
    assert tried and not failed


def test_the_reproduction_page_shows_what_its_tables_give():
    tables = read_results(ROOT.glob("docs/reproduction/*.csv"))
    assert "overall_alignment" in tables
    page = (ROOT / "docs/reproduction.md").read_text()
    assert as_markdown(compare(tables), judge(tables)) in page

"""Every interaction, in headless Chromium, with no console error and no request."""

import os
import shutil
from urllib.parse import parse_qsl, urlencode, urlsplit

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from made_up import AWKWARD, made_up_payload
from wordstrata.explorer.page import write_page

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
pytestmark = pytest.mark.skipif(not CHROMIUM and not os.getenv("CI"), reason="needs Chromium")

PAYLOAD, SAMPLE, RESULTS = made_up_payload()
WORDS = SAMPLE.occurrences["word"]
LAYER = RESULTS["model-0"].query("layer == 3").set_index("word")  # the one that opens first


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


class Explorer:
    def __init__(self, page, address):
        self.page, self.address = page, address

    def open(self, **state):
        self.page.goto(f"{self.address}#{urlencode(state)}")
        return self.settled()

    def settled(self):
        expect(self.page.locator('[aria-busy="true"]')).to_have_count(0)
        return self.page

    @property
    def state(self):
        return dict(parse_qsl(urlsplit(self.settled().evaluate("location.href")).fragment))

    def picture(self, plot):
        return self.settled().locator(plot).screenshot()

    def export(self, button):
        with self.settled().expect_download() as download:
            self.page.click(button)
        return pd.read_csv(download.value.path(), keep_default_na=False)

    def selected(self):
        return {word.removeprefix("'") for word in self.export("#export-words")["word"]}

    def in_plane(self, x, y):
        box = self.page.locator("#plane").bounding_box()
        return box["x"] + 14 + (box["width"] - 70) * x, box["y"] + 12 + (box["height"] - 24) * y

    def in_stack(self, x, y=0.5, layer=3):
        box = self.page.locator("#stack").bounding_box()
        down = (layer + 0.5 + 0.56 * (y - 0.5)) * (box["height"] - 14) / 4
        return box["x"] + 36 + (box["width"] - 186) * x, box["y"] + down

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()


@pytest.fixture
def explorer(browser, tmp_path):
    write_page(PAYLOAD, tmp_path / "explorer.html")
    address, faults = (tmp_path / "explorer.html").as_uri(), []
    with browser.new_context(viewport={"width": 1280, "height": 680}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda r: r.url.startswith(address) or faults.append(r.url))
        yield Explorer(page, address)
        assert page.locator("img").count() == 0
        size = page.evaluate("[document.body.scrollWidth, document.body.scrollHeight]")
    assert not faults and size == [1280, 680]


@pytest.mark.parametrize("word", AWKWARD)
def test_hover_shows_a_word_s_path_and_contexts(explorer, word):
    page, before = explorer.open(), explorer.picture("#stack")
    page.mouse.move(*explorer.in_plane(*LAYER.loc[word, ["x", "y"]]))
    expect(page.locator("#hovered mark")).to_have_text([word] * 10)
    assert explorer.picture("#stack") != before


def test_colour_shape_size_and_layer_each_change_the_picture(explorer):
    page, pictures = explorer.open(), [explorer.picture("#plane")]
    for act in (
        lambda: page.select_option("#colour", "concept"),
        lambda: page.select_option("#colour", "score"),
        lambda: page.select_option("#score", "no_context_similarity"),
        lambda: page.check("#squares"),
        lambda: page.check("#sized"),
        lambda: page.locator("#stack").click(position={"x": 10, "y": 60}),
        lambda: page.select_option("#model", "model-1"),
    ):
        act()
        pictures.append(explorer.picture("#plane"))
    assert len(set(pictures)) == len(pictures) and explorer.state["layer"] == "0"
    page.reload()
    assert explorer.picture("#plane") == pictures[-1]


def test_brush_a_group_and_drag_it_aside(explorer):
    page = explorer.open()
    explorer.drag(explorer.in_stack(-0.01, -0.05), explorer.in_stack(0.4, 1.05))
    inside = LAYER[LAYER["x"] < 0.4]
    assert explorer.selected() == set(inside.index)
    brushed = explorer.state["brushed"]
    explorer.drag(explorer.in_stack(*inside.iloc[0][["x", "y"]]), explorer.in_stack(0.95))
    assert explorer.state == {"aside": brushed}
    explorer.drag(explorer.in_plane(0.5, -0.02), explorer.in_plane(1.02, 1.02))
    assert explorer.selected() == set(LAYER.index[LAYER["x"] > 0.5])
    page.click("#reset")
    assert explorer.state == {}


def test_filter_by_range(explorer):
    page = explorer.open()
    explorer.drag(explorer.in_stack(1.15, layer=1), explorer.in_stack(1.25, layer=1))
    state, scores = (
        explorer.state,
        RESULTS["model-0"].query("layer == 1").set_index("word").round(3),
    )
    inside = scores["self_similarity"].between(float(state["low"]), float(state["high"]))
    assert state["layer"] == "1" and 0 < inside.sum() < 60
    assert explorer.selected() == set(scores.index[inside])
    page.fill("#low", "2")
    page.keyboard.press("Enter")
    expect(page.locator("#selected")).to_have_text("0 of 60 words")


def test_the_matrix_finds_like_profiles(explorer):
    explorer.open().locator("#matrix").click(position={"x": 300, "y": 20})
    profiles = (
        RESULTS["model-0"].pivot(index="word", columns="layer", values="self_similarity").round(3)
    )
    cosines = profiles @ profiles.loc[explorer.state["like"]] / np.linalg.norm(profiles, axis=1)
    assert explorer.selected() == set(cosines.nlargest(15).index)


def test_the_layers_view_works_by_keyboard(explorer):
    page, order = explorer.open(), LAYER.sort_values("x").index
    page.focus("#stack")
    for key in ("ArrowRight", "Space", "ArrowRight", "Space"):
        page.keyboard.press(key)
        explorer.settled()
    assert explorer.selected() == set(order[:2])
    page.press("#move-aside", "Enter")
    for key in ("ArrowUp", "Enter"):
        explorer.settled().press("#stack", key)
    assert {
        "layer": "2",
        "like": order[1],
    }.items() <= explorer.state.items() and "aside" in explorer.state


def test_filter_and_read_concepts(explorer):
    page = explorer.open(view="concepts")
    expect(page.locator(".tile")).to_have_count(36)
    page.click("#more")
    expect(page.locator(".tile")).to_have_count(50)
    everything = explorer.export("#export-concepts")
    for choice, rows in (("yes", everything["labels"] != ""), ("no", everything["labels"] == "")):
        page.select_option("#aligned", choice)
        assert set(explorer.export("#export-concepts")["cluster"]) == set(
            everything["cluster"][rows]
        )
    page.select_option("#aligned", "yes")
    page.select_option("#set", "<b>own</b>")
    explorer.settled().select_option("#label", index=1)
    label = f"<b>own</b>: {explorer.state['label']}"
    assert all(label in labels for labels in explorer.export("#export-concepts")["labels"])

    page = explorer.open(view="concepts", layer=1)
    page.select_option("#k", "10")
    explorer.settled().click("#tile-7")
    expected = WORDS[RESULTS["model-0", 1, 10] == 7]
    found = explorer.export("#export-concept")["word"]
    assert sorted(found) == sorted(expected.replace("=1+1", "'=1+1"))
    assert set(page.locator("#concept .cloud button").all_text_contents()) == set(expected)
    assert set(page.locator("#concept mark").all_text_contents()) <= set(expected)


@pytest.mark.parametrize(
    ("row", "there"), [(0, ("model-0", 0)), (1, ("model-0", 2)), (2, ("model-1", 1))]
)
def test_follow_a_concept(explorer, row, there):
    page = explorer.open(view="concepts", layer=1, concept=7)
    page.locator("#concept .chips").nth(row).locator("button").first.click()
    state, heirs = explorer.state, np.bincount(RESULTS[*there, 50][RESULTS["model-0", 1, 50] == 7])
    assert (state["model"], int(state["layer"])) == there and heirs[
        int(state["concept"])
    ] == heirs.max()
    page.go_back()
    expect(page.locator("#concept h2")).to_contain_text("Concept 7")


def test_names_outlast_a_reload_but_not_a_new_clustering(explorer, tmp_path):
    page = explorer.open(view="concepts", concept=3, aligned="")
    page.fill("#name", "=<img src=x>")
    page.reload()
    expect(page.locator("#name")).to_have_value("=<img src=x>")
    page.select_option("#aligned", "named")
    expect(page.locator(".tile b")).to_have_text(["=<img src=x>"])
    assert explorer.export("#export-names").to_numpy().tolist() == [
        ["model-0", 3, 50, 3, "'=<img src=x>", True]
    ]
    write_page(made_up_payload(types=61)[0], tmp_path / "explorer.html")
    page.reload()
    expect(page.locator("#listed")).to_have_text("0 of 50 concepts")
    assert explorer.export("#export-names")["current"].tolist() == [False]


def test_search_joins_scores_and_concepts(explorer):
    page = explorer.open()
    page.keyboard.press("/")
    page.keyboard.type("</SCRIPT>\n")
    expect(page.locator("#word-layers h2 span")).to_have_text("</script>")
    table = explorer.export("#export-word").query("layer == 3")
    expected = pd.Series(RESULTS["model-0", 3, 50][WORDS == "</script>"]).value_counts()
    assert dict(zip(table["cluster"], table["occurrences"])) == expected.to_dict()
    assert table["self_similarity"].iloc[0] == pytest.approx(
        LAYER["self_similarity"]["</script>"], abs=1e-3
    )
    page.locator("#word-layers .chip").first.click()
    expect(page.locator("#concept .cloud")).to_contain_text("</script>")
    page.fill("#search", "no such word")
    page.keyboard.press("Enter")
    expect(page.locator("#word-layers")).to_contain_text("is not in this study")


@pytest.mark.parametrize("view", ["layers", "concepts", "word", "constructor"])
def test_a_mangled_address_still_opens(explorer, view):
    keys = [
        "model",
        "layer",
        "k",
        "word",
        "colour",
        "score",
        "like",
        "brushed",
        "aside",
        "set",
        "label",
        "aligned",
        "concept",
        "other",
    ]
    page = explorer.open(view=view, **dict.fromkeys(keys, "constructor"))
    expect(page.locator("main:visible")).to_have_count(1)

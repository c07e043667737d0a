// The word view, which joins the two papers: a word's scores and concepts, layer by layer.
import { scoreColour, stretch } from "./colours.js";
import { conceptChips } from "./concept.js";
import {
  conceptsOf,
  loadContexts,
  loadCut,
  loadScores,
  loadVocabulary,
  occurrencesOf,
  UNIT,
} from "./data.js";
import { byId, context, counted, make, saveCsv } from "./dom.js";
import { current, go, state } from "./state.js";

/** Gives the words of either sample that are the text, or start with it, in any letter case.
 * @param {string} text */
export async function matchingWords(text) {
  const samples = await Promise.all(["main", current().model.scored ?? "main"].map(loadVocabulary));
  const start = text.toLowerCase();
  const found = new Set(
    samples.flatMap(({ words }) => words.filter((word) => word.toLowerCase().startsWith(start))),
  );
  return [...found]
    .sort((a, b) => a.length - b.length || +(b === text) - +(a === text))
    .slice(0, 12);
}

async function showNoWord() {
  const near = await matchingWords(state.word.slice(0, 3));
  const hint = state.word
    ? `“${state.word}” is not in this study's samples, which leave out rare words. These are:`
    : "Find a word above, or click one in another view, to see its scores and concepts in every layer.";
  const buttons = near.map((word) => make("button", { onclick: () => go({ word }) }, word));
  byId("word-layers").replaceChildren(
    make("p", {}, hint),
    make("p", { className: "cloud" }, ...(state.word ? buttons : [])),
  );
  byId("word-contexts").replaceChildren();
}

/** @param {import("./data.js").Score} score @param {number} row @param {number} w */
function scoreCell(score, row, w) {
  const share = stretch(score.values[row]).of(score.values[row][w]);
  const style = `background: ${scoreColour(share)}; color: ${Math.abs(share - 0.5) > 0.36 ? "white" : "inherit"}`;
  const title = `Baseline for different words: ${(score.baseline[row] / UNIT).toFixed(2)}`;
  return make("td", { className: "score", style, title }, (score.values[row][w] / UNIT).toFixed(2));
}

export async function showWord() {
  const { model, k } = current();
  const { word } = state;
  const [vocabulary, data] = await Promise.all([
    loadVocabulary("main"),
    model.scored ? loadScores(model) : null,
  ]);
  const occurrences = occurrencesOf(vocabulary, word);
  const w = data?.words.indexOf(word) ?? -1;
  if (!occurrences.length && w < 0) return showNoWord();
  const scores = data && w >= 0 ? data.scores : [];
  const cuts = await Promise.all(model.layers.map(({ layer }) => loadCut(model, layer, k)));

  const save = () => {
    const rows = cuts.flatMap((cut, row) =>
      (occurrences.length ? conceptsOf(occurrences, cut) : [["", 0]]).map((concept) => [
        ...[model.name, cut.layer, cut.k, word, ...concept],
        ...scores.map((score) => score.values[row][w] / UNIT),
      ]),
    );
    saveCsv("word.csv", [
      ["model", "layer", "k", "word", "cluster", "occurrences", ...scores.map((s) => s.name)],
      ...rows,
    ]);
  };
  const hints = [
    scores.length
      ? "Scores are brown where they are among a layer's lowest, and green among its highest."
      : "It has no scores, as it is outside the scored sample.",
    occurrences.length
      ? `Its ${counted(occurrences.length, "sampled occurrence")} fall into the concepts shown; click one to open it.`
      : "It is too rare to have been clustered.",
  ];
  const heads = scores.map((score) => make("th", { className: "score" }, score.title));
  const rows = cuts.map((cut, row) =>
    make(
      "tr",
      {},
      make("td", {}, `${cut.layer}`),
      ...scores.map((score) => scoreCell(score, row, w)),
      make("td", {}, conceptChips(occurrences, cut, vocabulary)),
    ),
  );
  byId("word-layers").replaceChildren(
    make(
      "h2",
      { className: "title" },
      make("span", { className: "gap" }, word),
      make("button", { id: "export-word", onclick: save }, "Export CSV"),
    ),
    make("p", { className: "hint" }, hints.join(" ")),
    make(
      "table",
      {},
      make(
        "tr",
        {},
        make("th", { style: "width: 40px" }, "Layer"),
        ...heads,
        make("th", {}, "Concepts"),
      ),
      ...rows,
    ),
  );
  const sample = occurrences.length ? "main" : (model.scored ?? "main");
  const contexts = await loadContexts(sample);
  const own = occurrencesOf(await loadVocabulary(sample), word).slice(0, 50);
  byId("word-contexts").replaceChildren(
    make("h3", { style: "margin-top: 0" }, "In context"),
    ...own.map((at) => context(contexts, at)),
  );
}

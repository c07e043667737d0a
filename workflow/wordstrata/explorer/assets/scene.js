// What the state means for the points of the layers view: their look, and which are selected.
import { conceptColour, positionColour, scoreColour, stretch } from "./colours.js";
import { conceptsOf, loadCut, loadScores, loadVocabulary, occurrencesOf, UNIT } from "./data.js";
import { current, state, unpackPoints } from "./state.js";

/** @typedef {Awaited<ReturnType<typeof loadScene>>} Scene */

/** Finds the points whose scores over the layers have the highest cosine with a word's.
 * @param {import("./data.js").Scores} data @param {number[][]} values @param {number} word */
function likeProfile(data, values, word) {
  const dot = (/** @type {number} */ a, /** @type {number} */ b) =>
    values.reduce((sum, row) => sum + row[a] * row[b], 0);
  const words = [...new Set(data.word)];
  const ranked = words.map((other) => [
    other,
    dot(word, other) / Math.sqrt(dot(other, other) || 1),
  ]);
  ranked.sort((a, b) => b[1] - a[1]);
  return new Set([
    word,
    ...ranked.slice(0, Math.min(20, Math.ceil(words.length / 4))).map(([other]) => other),
  ]);
}

/** @param {import("./data.js").Scores} data @param {number} row */
async function fixedColours(data, row) {
  if (state.colour !== "concept") {
    return data.x[row].map((x, point) => positionColour(x / UNIT, data.y[row][point] / UNIT));
  }
  const { model, layer, k } = current();
  const [cut, vocabulary] = await Promise.all([loadCut(model, layer, k), loadVocabulary("main")]);
  return data.word.map((w) =>
    conceptColour(conceptsOf(occurrencesOf(vocabulary, data.words[w]), cut)[0]?.[0]),
  );
}

export async function loadScene() {
  const { model, layer, k } = current();
  const data = await loadScores(model);
  const row = data.layers.indexOf(layer);
  const score = data.scores.find((own) => own.name === state.score) ?? data.scores[0];
  const points = data.word.map((_, point) => point);
  const value = (/** @type {number} */ r, /** @type {number} */ point) =>
    score.values[r][data.word[point]];
  const scales = score.values.map(stretch);
  const ranges = stretch(score.range);
  const fixed = await fixedColours(data, row);
  const { colour, squares, sized } = state;

  const brushed = unpackPoints(state.brushed, points.length);
  const liked = data.words.indexOf(state.like);
  const alike = liked < 0 ? null : likeProfile(data, score.values, liked);
  const low = state.low ? Math.round(UNIT * Number(state.low)) : -Infinity;
  const high = state.high ? Math.round(UNIT * Number(state.high)) : Infinity;
  const filtered = Boolean(brushed.size || alike || state.low || state.high);
  const chosen = (/** @type {number} */ point) =>
    (!brushed.size || brushed.has(point)) &&
    (!alike || alike.has(data.word[point])) &&
    value(row, point) >= low &&
    value(row, point) <= high;

  return {
    model,
    data,
    row,
    score,
    points,
    value,
    scales,
    overall: stretch(scales.flatMap((own) => [own.low, own.high])),
    low,
    high,
    filtered,
    selected: points.filter(chosen),
    aside: unpackPoints(state.aside, points.length),
    // Changes when the points themselves must be drawn again, which a filter does not need.
    look: [
      model.name,
      colour === "score" || layer,
      k,
      score.name,
      colour,
      squares,
      sized,
      state.aside,
    ].join(),
    colour: (/** @type {number} */ r, /** @type {number} */ point) =>
      colour === "score" ? scoreColour(scales[r].of(value(r, point))) : fixed[point],
    square: (/** @type {number} */ r, /** @type {number} */ point) =>
      Boolean(squares && score.extreme[r][data.word[point]]),
    size: (/** @type {number} */ point) =>
      sized ? 0.55 + 1.3 * ranges.of(score.range[data.word[point]]) : 1,
  };
}

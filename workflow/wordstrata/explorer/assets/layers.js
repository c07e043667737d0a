// The layers view: its controls, and what the pointer and the keys do in its three plots.
import { SCORE_GRADIENT } from "./colours.js";
import { loadContexts, loadVocabulary, occurrencesOf, UNIT } from "./data.js";
import { bind, byId, context, counted, fillSelect, make, saveCsv } from "./dom.js";
import { drawMatrix, markInMatrix, matrix, matrixPoint } from "./matrix.js";
import { drawPlane, markInPlane, plane, planePlace } from "./plane.js";
import { brushBox, nearest, within } from "./plot.js";
import { loadScene } from "./scene.js";
import { drawStack, ghostInStack, markInStack, stack, stackLayout } from "./stack.js";
import { go, packPoints, state, unpackPoints } from "./state.js";

/** @typedef {import("./plot.js").Spot} Spot */

const UNFILTERED = { low: "", high: "", like: "", brushed: "" };

/** @type {import("./scene.js").Scene} */
let scene;
let marked = -1;

/** @param {number} point */
const wordAt = (point) => scene.data.words[scene.data.word[point]] ?? "";

/** Gives the point of the word that was clicked or searched for. */
function pinned() {
  if (marked >= 0 && wordAt(marked) === state.word) return marked;
  return scene.data.word.indexOf(scene.data.words.indexOf(state.word));
}

/** @param {number} point */
async function describe(point) {
  const panel = byId("hovered");
  if (point < 0) {
    const keys =
      "In the stack, ← → choose a word, ↑ ↓ a layer, Space selects, and Enter finds like profiles.";
    panel.replaceChildren(
      make(
        "p",
        { className: "hint" },
        `Hover over a word to read it in context, and click to keep it. ${keys}`,
      ),
    );
    return;
  }
  const { data, score, row, model } = scene;
  const [word, single] = [wordAt(point), data.occurrence[point]];
  const facts = `${score.title} ${(scene.value(row, point) / UNIT).toFixed(2)} in layer ${data.layers[row]}`;
  const seen = `seen ${counted(data.counts[data.word[point]], "time")}`;
  const open = make("button", { onclick: () => go({ view: "word", word }) }, "Its concepts →");
  panel.replaceChildren(
    make(
      "h2",
      {},
      make("span", {}, make("b", {}, word), make("small", {}, ` · ${facts} · ${seen}`)),
      open,
    ),
  );
  const sample = model.scored ?? "main";
  const [vocabulary, contexts] = await Promise.all([loadVocabulary(sample), loadContexts(sample)]);
  const occurrences = single < 0 ? occurrencesOf(vocabulary, word) : [single];
  if (open.isConnected)
    panel.append(...occurrences.slice(0, 12).map((at) => context(contexts, at, 42)));
}

/** @param {number} point */
function mark(point, again = false) {
  const shown = point < 0 ? pinned() : point;
  if (shown === marked && !again) return Promise.resolve();
  marked = shown;
  for (const draw of [markInStack, markInPlane, markInMatrix]) draw(scene, shown);
  return describe(shown);
}

/** @param {Spot} at */
function pointInStack(at) {
  const { place, rowAt } = stackLayout(scene);
  return nearest(scene.selected, (point) => place(rowAt(at.y), point), at);
}

/** @param {Spot} at */
const pointInPlane = (at) => nearest(scene.selected, (point) => planePlace(scene, point), at);

/** @param {number} point */
const pin = (point) => go(point < 0 ? { word: "", brushed: "" } : { word: wordAt(point) });

/** @param {number} point */
const findAlike = (point) => go({ ...UNFILTERED, like: wordAt(point), word: wordAt(point) });

/** @param {import("./plot.js").Plot} plot @param {(point: number) => Spot[]} places
 * @param {Spot} from @param {Spot} to @param {boolean} done */
function brush(plot, places, from, to, done) {
  if (!done) return brushBox(plot.clear("pointer"), from, to);
  const inside = scene.points.filter((point) => places(point).some((at) => within(at, from, to)));
  go({ ...UNFILTERED, brushed: packPoints(inside) });
}

function moveAside(out = true) {
  const moved = new Set(scene.selected);
  const aside = scene.points.filter((point) => (moved.has(point) ? out : scene.aside.has(point)));
  go({ ...UNFILTERED, aside: packPoints(aside) });
}

/** @param {Spot} from @param {Spot} to @param {boolean} done */
function dragInStack(from, to, done) {
  const { zone, rowAt, place, scoreAt, middle, pitch } = stackLayout(scene);
  const row = rowAt(from.y);
  if (zone(from.x) === "spread") {
    const [low, high] = [from.x, to.x]
      .sort((a, b) => a - b)
      .map((x) => (scoreAt(x) / UNIT).toFixed(2));
    if (done) go({ low, high, layer: String(scene.data.layers[row]) });
    else
      brushBox(
        stack.clear("pointer"),
        { x: from.x, y: middle(row) - pitch / 2 },
        { x: to.x, y: middle(row) + pitch / 2 },
      );
  } else if (scene.filtered && pointInStack(from) >= 0) {
    if (done) moveAside(to.x > from.x || !scene.aside.has(pointInStack(from)));
    else ghostInStack(scene, to.x - from.x);
  } else {
    brush(stack, (point) => scene.data.layers.map((_, r) => place(r, point)), from, to, done);
  }
}

/** @param {KeyboardEvent} event */
function pressInStack(event) {
  const { data, row, points } = scene;
  const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const brushed = unpackPoints(state.brushed, points.length);
  if (across) {
    const order = (brushed.size ? points : scene.selected).toSorted(
      (a, b) => data.x[row][a] - data.x[row][b],
    );
    marked = order.at((order.indexOf(marked) + across) % order.length) ?? -1;
    pin(marked);
  } else if (down) go({ layer: String(data.layers[row + down] ?? data.layers[row]) });
  else if (event.key === "Enter" && marked >= 0) findAlike(marked);
  else if (event.key === " " && marked >= 0) {
    if (!brushed.delete(marked)) brushed.add(marked);
    go({ brushed: packPoints(brushed) });
  } else if (event.key === "Escape") go({ ...UNFILTERED, word: "" });
  else return;
  event.preventDefault();
}

function exportWords() {
  const { data, model } = scene;
  const rows = scene.selected.flatMap((point) =>
    data.layers.map((layer, row) => [
      ...[model.name, layer, wordAt(point), data.x[row][point] / UNIT, data.y[row][point] / UNIT],
      ...data.scores.map((score) => score.values[row][data.word[point]] / UNIT),
    ]),
  );
  saveCsv("words.csv", [
    ["model", "layer", "word", "x", "y", ...data.scores.map((score) => score.name)],
    ...rows,
  ]);
}

function wireLayers() {
  stack.listen({
    hover: (at) => mark(at ? pointInStack(at) : -1),
    drag: dragInStack,
    click(at) {
      const { zone, rowAt } = stackLayout(scene);
      if (zone(at.x) === "points") pin(pointInStack(at));
      else go({ layer: String(scene.data.layers[rowAt(at.y)]), low: "", high: "" });
    },
  });
  plane.listen({
    hover: (at) => mark(at ? pointInPlane(at) : -1),
    click: (at) => pin(pointInPlane(at)),
    drag: (from, to, done) => brush(plane, (point) => [planePlace(scene, point)], from, to, done),
  });
  matrix.listen({
    hover: (at) => mark(at ? matrixPoint(scene, at.x) : -1),
    click: (at) => findAlike(matrixPoint(scene, at.x)),
  });
  stack.element.onkeydown = pressInStack;
  for (const id of /** @type {const} */ (["colour", "low", "high", "squares", "sized"])) bind(id);
  bind("score", { low: "", high: "" });
  byId("move-aside").onclick = () => moveAside();
  byId("export-words").onclick = exportWords;
  byId("reset").onclick = () => go({ ...UNFILTERED, aside: "", word: "" });
}

function legend() {
  const { low, high } = scene.scales[scene.row];
  if (state.colour === "concept")
    return ["Coloured by the concept that holds most of a word's occurrences"];
  if (state.colour !== "score") return ["All layers are coloured by position in this one"];
  const ramp = make("span", { className: "ramp", style: `background: ${SCORE_GRADIENT}` });
  return [`${scene.score.title} ${(low / UNIT).toFixed(2)}`, ramp, (high / UNIT).toFixed(2)];
}

export async function showLayers() {
  const before = scene?.model;
  scene = await loadScene();
  if (!before) wireLayers();
  if (before !== scene.model) marked = -1;
  fillSelect(
    "score",
    scene.data.scores.map((score) => [score.name, score.title]),
    scene.score.name,
  );
  for (const id of /** @type {const} */ (["colour", "low", "high"])) byId(id).value = state[id];
  for (const id of /** @type {const} */ (["squares", "sized"]))
    byId(id).checked = Boolean(state[id]);
  const total = counted(scene.points.length, scene.data.occurrence[0] < 0 ? "word" : "occurrence");
  byId("selected").textContent = scene.filtered ? `${scene.selected.length} of ${total}` : total;
  byId("move-aside").disabled = !scene.filtered || !scene.selected.length;
  byId("plane-title").textContent = `Layer ${scene.data.layers[scene.row]}`;
  byId("legend").replaceChildren(...legend());
  for (const draw of [drawStack, drawPlane, drawMatrix]) draw(scene);
  await mark(-1, true);
}

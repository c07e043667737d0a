// All layers, one above another, with the words linked through them and a distribution beside each.
import { scoreColour } from "./colours.js";
import { UNIT } from "./data.js";
import { dot, haloText, Plot } from "./plot.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./plot.js").Pen} Pen */

const [NUMBERS, SPREAD, AXIS, BINS] = [28, 132, 14, 40];
const FILLED = 0.56; // of a layer's row, by its points
const MOST_LINKS = 70; // of a selection, so that filters stay quick
const MOST_DOTS = 500; // a larger one is drawn as specks

export const stack = new Plot("stack");

/** @param {Scene} scene */
export function stackLayout({ data, aside, overall }) {
  const pitch = (stack.height - AXIS) / data.layers.length;
  const spread = stack.width - SPREAD;
  const room = spread - NUMBERS - 26;
  const main = aside.size ? 0.66 * room : room;
  const middle = (/** @type {number} */ row) => (row + 0.5) * pitch;
  const across = (/** @type {number} */ point, /** @type {number} */ x) =>
    NUMBERS + 8 + (aside.has(point) ? 0.72 * room + (0.28 * room * x) / UNIT : (main * x) / UNIT);
  return {
    pitch,
    spread,
    middle,
    across,
    lane: NUMBERS + 8 + 0.69 * room,
    zone: (/** @type {number} */ x) =>
      x < NUMBERS ? "number" : x < spread - 8 ? "points" : "spread",
    rowAt: (/** @type {number} */ y) =>
      Math.min(Math.max(Math.floor(y / pitch), 0), data.layers.length - 1),
    place: (/** @type {number} */ row, /** @type {number} */ point) => ({
      x: across(point, data.x[row][point]),
      y: middle(row) + FILLED * pitch * (data.y[row][point] / UNIT - 0.5),
    }),
    scoreX: (/** @type {number} */ value) =>
      spread + (SPREAD - 6) * Math.min(Math.max(overall.of(value), 0), 1),
    scoreAt: (/** @type {number} */ x) =>
      overall.low + ((x - spread) / (SPREAD - 6)) * (overall.high - overall.low),
  };
}

/** Draws the links from a row to the next.
 * @param {Pen} pen @param {Scene} scene @param {number} row @param {number[]} points */
function links(pen, scene, row, points, colour = "") {
  if (row + 1 === scene.data.layers.length) return;
  const { place, across, pitch } = stackLayout(scene);
  const y = (row + 1) * pitch;
  for (const point of points) {
    const [from, to, x] = [
      place(row, point),
      place(row + 1, point),
      across(point, scene.data.via[row][point]),
    ];
    pen.strokeStyle = colour || scene.colour(row, point);
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.bezierCurveTo(from.x, (from.y + y) / 2, x, (from.y + y) / 2, x, y);
    pen.bezierCurveTo(x, (to.y + y) / 2, to.x, (to.y + y) / 2, to.x, to.y);
    pen.stroke();
  }
}

/** Draws a row in each frame, so that the page answers meanwhile. @param {Scene} scene */
function drawAllPoints(scene) {
  const [pen, drawn, { place }] = [stack.clear("all"), stack.drawn, stackLayout(scene)];
  const crowd = Math.sqrt(scene.points.length);
  const turn = {};
  drawing = turn;
  stack.element.ariaBusy = "true";
  const step = (/** @type {number} */ row) => {
    if (drawing !== turn || drawn !== stack.drawn) return;
    Object.assign(pen, { globalAlpha: Math.min(0.6, 4.2 / crowd), lineWidth: 0.8 });
    links(pen, scene, row, scene.points);
    pen.globalAlpha = 0.9;
    const radius = Math.min(3, 1 + 14 / crowd);
    for (const point of scene.points) dot(pen, scene, row, point, place(row, point), radius);
    if (row + 1 < scene.data.layers.length) requestAnimationFrame(() => step(row + 1));
    else stack.element.ariaBusy = "false";
  };
  step(0);
}
let drawing = {};

/** @param {Pen} pen @param {Scene} scene @param {number} row */
function distribution(pen, scene, row) {
  const { spread, middle, pitch, scoreX, scoreAt } = stackLayout(scene);
  const [floor, tall, wide] = [middle(row) + 0.38 * pitch, 0.76 * pitch, (SPREAD - 6) / BINS];
  const bin = (/** @type {number} */ value) =>
    Math.min(BINS - 1, Math.floor(BINS * scene.overall.of(value)));
  const [all, chosen] = [new Array(BINS).fill(0), new Array(BINS).fill(0)];
  for (const point of scene.points) all[bin(scene.value(row, point))]++;
  for (const point of scene.selected) chosen[bin(scene.value(row, point))]++;
  const scale = tall / Math.max(...all);
  for (let b = 0; b < BINS; b++) {
    const x = spread + b * wide;
    pen.fillStyle = "#e6e6e1";
    pen.fillRect(x, floor + 1, wide, -1 - scale * all[b]);
    pen.fillStyle = scene.filtered
      ? "#01665e"
      : scoreColour(scene.scales[row].of(scoreAt(x + wide / 2)));
    pen.fillRect(x, floor, wide - 0.4, -scale * chosen[b]);
  }
  if (row === scene.row && (scene.low > -Infinity || scene.high < Infinity)) {
    const [left, right] = [scoreX(Math.max(scene.low, -UNIT)), scoreX(Math.min(scene.high, UNIT))];
    pen.fillStyle = "#d68a1c38";
    pen.fillRect(left, floor, right - left, -tall);
  }
}

/** @param {Scene} scene */
export function drawStack(scene) {
  if (stack.measure(scene.look)) drawAllPoints(scene);
  stack.fade(scene.filtered);
  const pen = stack.clear("chosen");
  const { place, middle, pitch, spread, lane } = stackLayout(scene);
  const every = Math.ceil(scene.selected.length / MOST_LINKS);
  const linked = scene.selected.filter((_, index) => index % every === 0);
  scene.data.layers.forEach((layer, row) => {
    if (scene.filtered) {
      Object.assign(pen, { globalAlpha: 0.5, lineWidth: 1 });
      links(pen, scene, row, linked);
      pen.globalAlpha = 1;
      for (const point of scene.selected) {
        const at = place(row, point);
        if (scene.selected.length <= MOST_DOTS) dot(pen, scene, row, point, at, 2.2);
        else {
          pen.fillStyle = scene.colour(row, point);
          pen.fillRect(at.x - 1, at.y - 1, 2, 2);
        }
      }
    }
    distribution(pen, scene, row);
    if (row === scene.row) {
      Object.assign(pen, { fillStyle: "#01665e", strokeStyle: "#01665e66", lineWidth: 1 });
      pen.strokeRect(NUMBERS, middle(row) - 0.38 * pitch, spread - NUMBERS - 10, 0.76 * pitch);
      pen.beginPath();
      pen.roundRect(0, middle(row) - 9, 22, 18, 5);
      pen.fill();
    }
    Object.assign(pen, { fillStyle: row === scene.row ? "white" : "#626b78", textAlign: "center" });
    pen.fillText(String(layer), 11, middle(row) + 1);
  });
  const foot = stack.height - AXIS / 2 + 1;
  Object.assign(pen, { fillStyle: "#626b78", textAlign: "left" });
  pen.fillText((scene.overall.low / UNIT).toFixed(2), spread, foot);
  if (scene.aside.size) {
    pen.fillText("set aside", lane + 10, foot);
    pen.fillRect(lane, 0, 0.5, stack.height);
  }
  pen.textAlign = "right";
  pen.fillText((scene.overall.high / UNIT).toFixed(2), stack.width - 6, foot);
}

/** Marks a point's path, or nothing for -1. @param {Scene} scene @param {number} point */
export function markInStack(scene, point) {
  const pen = stack.clear("pointer");
  if (point < 0) return;
  const { place, middle, pitch, scoreX } = stackLayout(scene);
  for (const [colour, width] of /** @type {const} */ ([
    ["white", 4.5],
    ["#1f2530", 1.8],
  ])) {
    pen.lineWidth = width;
    for (const row of scene.data.layers.keys()) links(pen, scene, row, [point], colour);
  }
  for (const row of scene.data.layers.keys()) {
    dot(pen, scene, row, point, place(row, point), 4);
    pen.stroke();
    pen.fillStyle = "#1f2530";
    pen.fillRect(
      scoreX(scene.value(row, point)) - 0.75,
      middle(row) - 0.3 * pitch,
      1.5,
      0.68 * pitch,
    );
  }
  const { x, y } = place(scene.row, point);
  pen.font = "bold 13px system-ui, sans-serif";
  haloText(pen, scene.data.words[scene.data.word[point]], x + 9, y);
}

/** Shows the selection as it is dragged. @param {Scene} scene @param {number} shift */
export function ghostInStack(scene, shift) {
  const [pen, { place }] = [stack.clear("pointer"), stackLayout(scene)];
  pen.translate(shift, 0);
  for (const row of scene.data.layers.keys()) {
    for (const point of scene.selected) dot(pen, scene, row, point, place(row, point), 2.2);
  }
}

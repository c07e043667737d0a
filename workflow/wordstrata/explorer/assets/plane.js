// One layer, enlarged, with as many words named as fit.
import { UNIT } from "./data.js";
import { dot, haloText, Plot } from "./plot.js";

/** @typedef {import("./scene.js").Scene} Scene */

const MOST_TRIED = 400;

export const plane = new Plot("plane");

/** @param {Scene} scene @param {number} point */
export const planePlace = ({ data, row }, point) => ({
  x: 14 + ((plane.width - 70) * data.x[row][point]) / UNIT,
  y: 12 + ((plane.height - 24) * data.y[row][point]) / UNIT,
});

/** @param {Scene} scene */
export function drawPlane(scene) {
  const radius = Math.min(5, 1.8 + 26 / Math.sqrt(scene.points.length));
  const paint = (/** @type {import("./plot.js").Pen} */ pen, /** @type {number[]} */ points) => {
    for (const point of points) dot(pen, scene, scene.row, point, planePlace(scene, point), radius);
  };
  if (plane.measure(scene.look + scene.row)) paint(plane.clear("all"), scene.points);
  plane.fade(scene.filtered);
  const pen = plane.clear("chosen");
  if (scene.filtered) paint(pen, scene.selected);
  /** @type {number[][]} */
  const taken = [];
  const air = scene.selected.length > 60 ? 5 : 0;
  for (const point of scene.selected.slice(0, MOST_TRIED)) {
    const word = scene.data.words[scene.data.word[point]].slice(0, 24);
    const { x, y } = planePlace(scene, point);
    const width = pen.measureText(word).width;
    const left = x + width + 5 > plane.width ? x - width - 5 : x + 5;
    const clear = (/** @type {number[]} */ [l, r, at]) =>
      Math.abs(at - y) > 12 + air || l > left + width + 2 * air || r < left - 2 * air;
    if (!taken.every(clear)) continue;
    taken.push([left - 2, left + width + 2, y]);
    haloText(pen, word, left, y);
  }
}

/** @param {Scene} scene @param {number} point */
export function markInPlane(scene, point) {
  const pen = plane.clear("pointer");
  if (point < 0) return;
  const at = planePlace(scene, point);
  dot(pen, scene, scene.row, point, at, 6);
  Object.assign(pen, {
    strokeStyle: "#1f2530",
    lineWidth: 2,
    font: "bold 14px system-ui, sans-serif",
  });
  pen.stroke();
  pen.textAlign = at.x > plane.width / 2 ? "right" : "left";
  const word = scene.data.words[scene.data.word[point]];
  haloText(pen, word, at.x + (pen.textAlign === "left" ? 11 : -11), at.y);
}

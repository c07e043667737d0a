// The score matrix: a row for each layer and a column for each point, with like profiles together.
import { scoreRgb } from "./colours.js";
import { make } from "./dom.js";
import { Plot } from "./plot.js";

/** @typedef {import("./scene.js").Scene} Scene */

const [MARGIN, TICKS] = [20, 7];

export const matrix = new Plot("matrix");

/** @param {Scene} scene */
const columnWidth = (scene) => (matrix.width - MARGIN) / scene.points.length;

/** @param {Scene} scene @param {number} x */
export const matrixPoint = (scene, x) =>
  scene.score.order[Math.floor((x - MARGIN) / columnWidth(scene))] ?? -1;

/** @param {Scene} scene */
export function drawMatrix(scene) {
  const { order } = scene.score;
  const { layers } = scene.data;
  const stale = matrix.measure(scene.model.name + scene.score.name);
  const tall = matrix.height - TICKS;
  if (stale) {
    const pixels = new ImageData(order.length, layers.length);
    for (const row of layers.keys()) {
      order.forEach((point, column) => {
        const rgb = scoreRgb(scene.overall.of(scene.value(row, point)));
        pixels.data.set([...rgb, 255], 4 * (row * order.length + column));
      });
    }
    const cells = make("canvas", { width: order.length, height: layers.length });
    cells.getContext("2d")?.putImageData(pixels, 0, 0);
    const pen = matrix.clear("all");
    Object.assign(pen, { imageSmoothingEnabled: false, fillStyle: "#626b78", textAlign: "right" });
    pen.drawImage(cells, MARGIN, 0, matrix.width - MARGIN, tall);
    pen.fillText(String(layers[0]), MARGIN - 5, 6);
    if (layers.length > 1) pen.fillText(String(layers.at(-1)), MARGIN - 5, tall - 5);
  }
  const [pen, wide, chosen] = [matrix.clear("chosen"), columnWidth(scene), new Set(scene.selected)];
  pen.fillStyle = "#1f2530";
  order.forEach((point, column) => {
    if (scene.filtered && chosen.has(point))
      pen.fillRect(MARGIN + column * wide, tall + 1, Math.max(wide, 1), TICKS);
  });
}

/** @param {Scene} scene @param {number} point */
export function markInMatrix(scene, point) {
  const [pen, wide] = [matrix.clear("pointer"), columnWidth(scene)];
  if (point < 0) return;
  pen.strokeStyle = "#1f2530";
  pen.strokeRect(
    MARGIN + scene.score.order.indexOf(point) * wide - 1,
    0.5,
    wide + 2,
    matrix.height - TICKS,
  );
}

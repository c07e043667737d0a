// Canvases on top of each other, so that a hover or a filter never redraws all the points.
import { byId, make } from "./dom.js";

/** @typedef {{x: number, y: number}} Spot */
/** @typedef {CanvasRenderingContext2D} Pen */

export class Plot {
  /** @param {string} id */
  constructor(id) {
    this.element = byId(id);
    this.sheets = {
      all: make("canvas", {}),
      chosen: make("canvas", {}),
      pointer: make("canvas", {}),
    };
    this.element.append(...Object.values(this.sheets));
    this.width = 0;
    this.height = 0;
    this.drawn = "";
  }

  /** Returns whether the sheet of all points is out of date. @param {string} look */
  measure(look) {
    this.width = this.element.clientWidth;
    this.height = this.element.clientHeight;
    const before = this.drawn;
    this.drawn = [look, this.width, this.height, devicePixelRatio].join();
    return before !== this.drawn;
  }

  /** @param {keyof Plot["sheets"]} name */
  clear(name) {
    const sheet = this.sheets[name];
    sheet.width = Math.round(this.width * devicePixelRatio);
    sheet.height = Math.round(this.height * devicePixelRatio);
    const pen = /** @type {Pen} */ (sheet.getContext("2d"));
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "11px system-ui, sans-serif";
    pen.textBaseline = "middle";
    pen.lineJoin = "round";
    return pen;
  }

  /** @param {boolean} faded */
  fade(faded) {
    this.sheets.all.style.opacity = faded ? "0.2" : "1";
  }

  /** @param {{hover: (at: Spot | null) => void, click: (at: Spot) => void,
   *   drag?: (from: Spot, to: Spot, done: boolean) => void}} handlers */
  listen({ hover, click, drag }) {
    /** @type {Spot | null} */
    let from = null;
    let dragging = false;
    const spot = (/** @type {PointerEvent} */ event) => {
      const box = this.element.getBoundingClientRect();
      return { x: event.clientX - box.left, y: event.clientY - box.top };
    };
    this.element.onpointerdown = (event) => {
      if (event.button) return;
      [from, dragging] = [spot(event), false];
      this.element.setPointerCapture(event.pointerId);
    };
    this.element.onpointermove = (event) => {
      const at = spot(event);
      dragging ||= Boolean(drag && from && Math.hypot(at.x - from.x, at.y - from.y) > 4);
      if (from && dragging) drag?.(from, at, false);
      else hover(at);
    };
    this.element.onpointerup = (event) => {
      if (from && dragging) drag?.(from, spot(event), true);
      else if (from) click(from);
      [from, dragging] = [null, false];
    };
    this.element.onpointerleave = () => hover(null);
  }
}

/** @param {Pen} pen @param {import("./scene.js").Scene} scene
 * @param {number} row @param {number} point @param {Spot} at @param {number} radius */
export function dot(pen, scene, row, point, { x, y }, radius) {
  const r = radius * scene.size(point);
  pen.fillStyle = scene.colour(row, point);
  pen.beginPath();
  if (scene.square(row, point)) pen.rect(x - r, y - r, 2 * r, 2 * r);
  else pen.arc(x, y, r, 0, 2 * Math.PI);
  pen.fill();
}

/** @param {Pen} pen @param {string} text @param {number} x @param {number} y */
export function haloText(pen, text, x, y) {
  Object.assign(pen, { strokeStyle: "#ffffffd9", lineWidth: 3, fillStyle: "#1f2530" });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

/** @param {Pen} pen @param {Spot} from @param {Spot} to */
export function brushBox(pen, from, to) {
  Object.assign(pen, { fillStyle: "#01665e1c", strokeStyle: "#01665e", lineWidth: 1 });
  pen.fillRect(from.x, from.y, to.x - from.x, to.y - from.y);
  pen.strokeRect(from.x, from.y, to.x - from.x, to.y - from.y);
}

/** @param {Spot} at @param {Spot} from @param {Spot} to */
export const within = (at, from, to) =>
  (at.x - from.x) * (at.x - to.x) <= 0 && (at.y - from.y) * (at.y - to.y) <= 0;

/** Gives the nearest point within reach, or -1.
 * @param {number[]} points @param {(point: number) => Spot} place @param {Spot} at */
export function nearest(points, place, at, reach = 14) {
  let [best, least] = [-1, reach];
  for (const point of points) {
    const { x, y } = place(point);
    const distance = Math.hypot(x - at.x, y - at.y);
    if (distance < least) [best, least] = [point, distance];
  }
  return best;
}

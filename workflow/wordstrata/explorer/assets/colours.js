// The same colours as the figures have.

const RAMP = [
  [127, 74, 11],
  [207, 154, 72],
  [217, 214, 200],
  [90, 180, 172],
  [1, 102, 94],
];
const CORNERS = [
  [51, 34, 136],
  [204, 60, 110],
  [20, 165, 170],
  [232, 170, 40],
];

/** @param {number[]} a @param {number[]} b @param {number} share */
const blend = (a, b, share) => a.map((value, i) => Math.round(value + share * (b[i] - value)));

/** Runs from brown at 0 to green at 1. @param {number} share */
export function scoreRgb(share) {
  const along = Math.min(Math.max(share, 0), 0.9999) * (RAMP.length - 1);
  return blend(RAMP[Math.floor(along)], RAMP[Math.floor(along) + 1], along % 1);
}

const SHADES = Array.from({ length: 65 }, (_, step) => `rgb(${scoreRgb(step / 64)})`);

/** @param {number} share */
export const scoreColour = (share) => SHADES[Math.round(64 * Math.min(Math.max(share, 0), 1))];

export const SCORE_GRADIENT = `linear-gradient(90deg, ${RAMP.map((rgb) => `rgb(${rgb})`)})`;

/** @param {number} x @param {number} y */
export const positionColour = (x, y) =>
  `rgb(${blend(blend(CORNERS[0], CORNERS[1], x), blend(CORNERS[2], CORNERS[3], x), y)})`;

/** @param {number | undefined} cluster */
export const conceptColour = (cluster) =>
  cluster === undefined
    ? "#c9ccd1"
    : `hsl(${(cluster * 137.5) % 360} 62% ${34 + 11 * (cluster % 3)}%)`;

/** Gives the function from a value to its share of the way from the lowest to the highest.
 * @param {number[]} values */
export function stretch(values) {
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  return {
    low,
    high,
    of: (/** @type {number} */ value) => (high > low ? (value - low) / (high - low) : 0.5),
  };
}

// The view lives in the URL's fragment, so it can be bookmarked, shared and stepped back through.
import { about } from "./data.js";

const START = {
  view: "",
  model: "",
  layer: "",
  k: "",
  word: "",
  colour: "position",
  score: "",
  squares: "",
  sized: "",
  low: "",
  high: "",
  like: "",
  brushed: "",
  aside: "",
  set: "",
  label: "",
  aligned: "",
  concept: "",
  other: "",
};
/** @typedef {typeof START} State */
const KEYS = /** @type {(keyof State)[]} */ (Object.keys(START));

export const state = { ...START };

export function readUrl() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const key of KEYS) state[key] = given.get(key) ?? START[key];
}

/** @param {Partial<State>} changes */
export function go(changes) {
  Object.assign(state, changes);
  const set = KEYS.filter((key) => state[key] !== START[key]).map((key) => [key, state[key]]);
  const isStep = ["view", "concept", "word"].some((key) => key in changes);
  history[isStep ? "pushState" : "replaceState"](null, "", `#${new URLSearchParams(set)}`);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Gives the model, layer and K that the state means, whatever a hand has done to the URL. */
export function current() {
  const model = about.models.find((own) => own.name === state.model) ?? about.models[0];
  const usual = model.layers[Math.round(((model.layers.length - 1) * 5) / 6)];
  const { layer, cuts } = model.layers.find((own) => String(own.layer) === state.layer) ?? usual;
  const { k } = cuts.find((own) => String(own.k) === state.k) ?? cuts[0];
  return { model, layer, k, cuts };
}

/** @param {Iterable<number>} points */
export const packPoints = (points) => [...points].map((point) => point.toString(36)).join(".");

/** @param {string} text @param {number} count */
export const unpackPoints = (text, count) =>
  new Set(
    text
      .split(".")
      .map((part) => Number.parseInt(part, 36))
      .filter((p) => p >= 0 && p < count),
  );

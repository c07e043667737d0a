// The names that users give concepts. Each is tied to its clustering, and so to no later one.
import { about } from "./data.js";
import { saveCsv } from "./dom.js";

const PREFIX = `wordstrata/${about.study}/`;

/** @type {Map<string, string>} */
const given = new Map();
try {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(PREFIX)) given.set(key, localStorage[key]);
  }
} catch {
  // Storage is switched off. `rename` says so when it matters.
}

/** @param {import("./data.js").Cut} cut @param {number} cluster */
const nameKey = (cut, cluster) =>
  PREFIX + [cut.model.name, cut.layer, cut.k, cluster, cut.mark].join("/");

/** @param {import("./data.js").Cut} cut @param {number} cluster */
export const nameOf = (cut, cluster) => given.get(nameKey(cut, cluster)) ?? "";

/** Returns whether the name will outlast a reload.
 * @param {import("./data.js").Cut} cut @param {number} cluster @param {string} name */
export function rename(cut, cluster, name) {
  const key = nameKey(cut, cluster);
  if (name) given.set(key, name);
  else given.delete(key);
  try {
    if (name) localStorage.setItem(key, name);
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

export function exportNames() {
  const marks = new Set(
    about.models.flatMap((m) => m.layers.flatMap((l) => l.cuts.map((c) => c.mark))),
  );
  const rows = [...given].sort().map(([key, name]) => {
    const [model, layer, k, cluster, mark] = key.slice(PREFIX.length).split("/");
    return [model, Number(layer), Number(k), Number(cluster), name, marks.has(mark)];
  });
  saveCsv("concept-names.csv", [["model", "layer", "k", "cluster", "name", "current"], ...rows]);
}

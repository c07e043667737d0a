// The concepts view: a filtered list of one cut's concepts.
import { showConcept, topWords } from "./concept.js";
import { about, loadCut, loadLabels, loadVocabulary } from "./data.js";
import { bind, byId, counted, fillSelect, make, saveCsv } from "./dom.js";
import { exportNames, nameOf } from "./names.js";
import { current, go, state } from "./state.js";

const PAGE = 36;

bind("set", { label: "", concept: "" });
bind("label", { concept: "" });
bind("aligned", { concept: "" });
byId("export-names").onclick = exportNames;
byId("concepts-hint").textContent =
  `A concept is a cluster of word occurrences. It aligns with a label that covers ${+(100 * about.theta).toFixed(2)}% of it.`;

let listing = "";
let detailed = "";

/** @param {import("./data.js").Cut} cut @param {import("./data.js").SetLabels[]} labels */
function filterConcepts(cut, labels) {
  const set = labels[about.sets.findIndex(([name]) => name === state.set)];
  const aligns = (/** @type {number} */ c) => (set ? [set] : labels).some((own) => own.aligned[c]);
  const tests = /** @type {Record<string, (c: number) => unknown>} */ ({
    yes: aligns,
    no: (c) => !aligns(c),
    named: (c) => nameOf(cut, c),
  });
  const passes = Object.hasOwn(tests, state.aligned) ? tests[state.aligned] : () => true;
  const labelOf = (/** @type {number} */ c) => set?.names[set.label[c]];
  const all = Array.from({ length: cut.k }, (_, c) => c);
  const candidates = all.filter(
    (c) => passes(c) && (!set || state.aligned === "no" || labelOf(c) !== undefined),
  );
  const options = [...new Set([...candidates.map(labelOf), set && state.label])]
    .filter(Boolean)
    .sort();
  fillSelect("set", [["", "any"], ...about.sets], set ? state.set : "");
  fillSelect("label", [["", "any"], ...options.map((label) => [label])], set ? state.label : "");
  byId("label").disabled = !set;
  byId("aligned").value = state.aligned;
  const rank = all.map((c) =>
    set ? set.percent[c] : Math.max(...labels.map((own) => own.percent[c])),
  );
  return candidates
    .filter((c) => !set || !state.label || labelOf(c) === state.label)
    .sort(
      (a, b) =>
        +aligns(b) - +aligns(a) ||
        (aligns(a) ? 0 : rank[b] - rank[a]) ||
        cut.members(b).length - cut.members(a).length,
    );
}

export async function showConcepts() {
  const { model, layer, k } = current();
  const cut = await loadCut(model, layer, k);
  const [labels, vocabulary] = await Promise.all([loadLabels(cut), loadVocabulary("main")]);
  const clusters = filterConcepts(cut, labels);
  const asked = Number.parseInt(state.concept, 10);
  const chosen = asked >= 0 && asked < k ? asked : clusters[0];
  const list = byId("concept-list");
  const aligned = (/** @type {number} */ c) =>
    labels.flatMap((set, s) =>
      set.aligned[c] ? [`${about.sets[s][1]}: ${set.names[set.label[c]]}`] : [],
    );

  const tile = (/** @type {number} */ c) => {
    const badges = aligned(c).map((text) => make("span", { className: "badge" }, text));
    const facts = make("small", {}, ` · ${counted(cut.members(c).length, "occurrence")}`);
    return make(
      "button",
      {
        id: `tile-${c}`,
        className: `tile${badges.length ? " aligned" : ""}`,
        onclick: () => go({ concept: `${c}` }),
      },
      make("span", { className: "line" }, make("b", {}, nameOf(cut, c) || `#${c}`), facts),
      make("span", { className: "words" }, topWords(cut, c, vocabulary, 14).join(" ")),
      make("span", { className: "line" }, ...badges),
    );
  };
  const addPage = (/** @type {number} */ start) => {
    const tiles = clusters.slice(start, start + PAGE).map(tile);
    list.append(...tiles);
    if (start + PAGE < clusters.length) {
      const more = make(
        "button",
        { id: "more" },
        `Show more (${clusters.length - start - PAGE} left)`,
      );
      more.onclick = () => {
        more.remove();
        addPage(start + PAGE)[0].focus();
      };
      list.append(more);
    }
    return tiles;
  };
  const wanted = [model.name, layer, k, clusters].join();
  if (listing !== wanted) {
    listing = wanted;
    list.replaceChildren();
    addPage(0);
    list.scrollTop = 0;
  }
  for (const own of list.children) own.ariaCurrent = String(own.id === `tile-${chosen}`);

  byId("listed").textContent = `${clusters.length} of ${counted(k, "concept")}`;
  byId("export-concepts").onclick = () =>
    saveCsv("concepts.csv", [
      ["model", "layer", "k", "cluster", "name", "occurrences", "labels", "words"],
      ...clusters.map((c) => [
        ...[model.name, layer, k, c, nameOf(cut, c), cut.members(c).length, aligned(c).join("; ")],
        topWords(cut, c, vocabulary, Infinity).join(" "),
      ]),
    ]);

  const detail = [model.name, layer, k, chosen, state.other].join();
  if (detail === detailed) return;
  detailed = detail;
  if (chosen === undefined)
    byId("concept").replaceChildren(
      make("p", { className: "hint" }, "No concept passes these filters."),
    );
  else
    await showConcept(cut, chosen, () =>
      byId(`tile-${chosen}`)
        ?.querySelector("b")
        ?.replaceChildren(nameOf(cut, chosen) || `#${chosen}`),
    );
}

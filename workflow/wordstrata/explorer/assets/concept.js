// One concept: its words, labels and sentences, and where its occurrences go.
import {
  about,
  conceptsOf,
  loadContexts,
  loadCut,
  loadLabels,
  loadVocabulary,
  tally,
} from "./data.js";
import { byId, context, counted, make, saveCsv } from "./dom.js";
import { nameOf, rename } from "./names.js";
import { go, state } from "./state.js";

/** @typedef {import("./data.js").Cut} Cut */
/** @typedef {import("./data.js").Vocabulary} Vocabulary */

const [CLOUD, SENTENCES] = [80, 40];

/** @param {Cut} cut @param {number} cluster @param {Vocabulary} vocabulary @param {number} most */
export const topWords = (cut, cluster, vocabulary, most) =>
  tally(cut.members(cluster), vocabulary.wordOf)
    .slice(0, most)
    .map(([w]) => vocabulary.words[w]);

/** Gives buttons that lead to the concepts which hold most of some occurrences.
 * @param {ArrayLike<number> & Iterable<number>} occurrences @param {Cut} cut @param {Vocabulary} vocabulary */
export function conceptChips(occurrences, cut, vocabulary) {
  const concepts = conceptsOf(occurrences, cut);
  const chips = concepts.slice(0, 3).map(([cluster, count]) => {
    const share = `${Math.round((100 * count) / occurrences.length)}%`;
    const text = nameOf(cut, cluster) || topWords(cut, cluster, vocabulary, 7).join(" ");
    const where = {
      model: cut.model.name,
      layer: `${cut.layer}`,
      k: `${cut.k}`,
      concept: `${cluster}`,
    };
    const onclick = () =>
      go({ view: "concepts", ...where, label: "", aligned: "", brushed: "", aside: "" });
    const look = {
      className: "chip",
      style: `--share: ${share}`,
      title: `Concept ${cluster}: ${text}`,
    };
    return make("button", { ...look, onclick }, make("b", {}, share), ` ${text}`);
  });
  const rest =
    concepts.length > 3
      ? [make("small", { style: "white-space: nowrap" }, `+${concepts.length - 3}`)]
      : [];
  return make("div", { className: "chips" }, ...chips, ...rest);
}

/** @param {Cut} cut @param {number} cluster @param {Vocabulary} vocabulary */
async function follow(cut, cluster, vocabulary) {
  const { model, layer, k } = cut;
  const at = model.layers.findIndex((own) => own.layer === layer);
  const near = [model.layers[at - 1], model.layers[at + 1]].filter(Boolean);
  const steps = near.map((own) => [
    make("span", {}, `Layer ${own.layer}`),
    loadCut(model, own.layer, k),
  ]);
  const others = about.models.filter(
    (own) => own !== model && own.layers.some((l) => l.layer === layer),
  );
  const other = others.find((own) => own.name === state.other) ?? others[0];
  if (other) {
    const options = others.map((own) => new Option(own.title, own.name, false, own === other));
    const choice = make("select", { id: "other", ariaLabel: "Another model" }, ...options);
    choice.onchange = () => go({ other: choice.value });
    steps.push([choice, loadCut(other, layer, k)]);
  }
  const rows = make("div", { className: "follow" });
  for (const [name, next] of /** @type {[HTMLElement, Promise<Cut>][]} */ (steps)) {
    rows.append(name, conceptChips(cut.members(cluster), await next, vocabulary));
  }
  return steps.length ? [make("h3", {}, "Where its occurrences go"), rows] : [];
}

/** @param {import("./data.js").SetLabels[]} labels @param {number} cluster */
function labelShares(labels, cluster) {
  const rows = labels
    .map((set, s) => ({ set, title: about.sets[s][1] }))
    .filter(({ set }) => set.label[cluster] >= 0);
  rows.sort((a, b) => b.set.percent[cluster] - a.set.percent[cluster]);
  const cells = rows.flatMap(({ set, title }) => {
    const [share, aligned] = [`${set.percent[cluster]}%`, set.aligned[cluster] ? " aligned" : ""];
    const bar = make("div", { className: `bar${aligned}`, style: `--share: ${share}` });
    return [
      make("small", {}, title),
      make("b", {}, set.names[set.label[cluster]]),
      bar,
      make("small", {}, share + aligned),
    ];
  });
  return cells.length
    ? make("div", { className: "shares" }, ...cells)
    : make("small", {}, "No occurrence has a label.");
}

/** @param {Cut} cut @param {number} cluster @param {() => void} renamed */
export async function showConcept(cut, cluster, renamed) {
  const [vocabulary, labels, contexts] = await Promise.all([
    loadVocabulary("main"),
    loadLabels(cut),
    loadContexts("main"),
  ]);
  const members = cut.members(cluster);
  const words = tally(members, vocabulary.wordOf);
  const size = make(
    "small",
    {},
    `${counted(members.length, "occurrence")} of ${counted(words.length, "word type")}`,
  );
  const name = make("input", {
    id: "name",
    value: nameOf(cut, cluster),
    placeholder: "Name it",
    ariaLabel: "Its name",
  });
  name.oninput = () => {
    if (!rename(cut, cluster, name.value.trim()))
      size.textContent = "This browser will not keep names. Export them before you leave.";
    renamed();
  };
  const save = () => {
    const where = [cut.model.name, cut.layer, cut.k, cluster];
    const rows = [...members].map((at) => [
      ...where,
      vocabulary.words[vocabulary.wordOf[at]],
      contexts.texts[contexts.sentence[at]],
    ]);
    saveCsv(`concept-${cluster}.csv`, [
      ["model", "layer", "k", "cluster", "word", "sentence"],
      ...rows,
    ]);
  };
  const cloud = words.slice(0, CLOUD).map(([w, count]) => {
    const [word, style] = [vocabulary.words[w], `font-size: ${12 + (8 * count) / words[0][1]}px`];
    return make(
      "button",
      { style, title: counted(count, "occurrence"), onclick: () => go({ view: "word", word }) },
      word,
    );
  });
  const every = Math.ceil(members.length / SENTENCES);
  const panel = byId("concept");
  const focused = panel.contains(document.activeElement) && document.activeElement?.id;
  panel.replaceChildren(
    make(
      "h2",
      { className: "title" },
      `Concept ${cluster}`,
      name,
      make("button", { id: "export-concept", onclick: save }, "Export CSV"),
    ),
    size,
    make("h3", {}, words.length > CLOUD ? `Its ${CLOUD} most frequent words` : "Words"),
    make("div", { className: "cloud" }, ...cloud),
    make("h3", {}, "The best label of each set"),
    labelShares(labels, cluster),
    ...(await follow(cut, cluster, vocabulary)),
    make("h3", {}, "Sentences"),
    ...[...members].filter((_, i) => i % every === 0).map((at) => context(contexts, at)),
  );
  panel.scrollTop = 0;
  if (focused) byId(focused)?.focus();
}

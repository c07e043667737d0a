// The header, and the choice of view.
import { showConcepts } from "./concepts.js";
import { about, loadContexts, loadCut } from "./data.js";
import { bind, byId, fillSelect } from "./dom.js";
import { showLayers } from "./layers.js";
import { current, go, readUrl, state } from "./state.js";
import { matchingWords, showWord } from "./word.js";

const VIEWS = { layers: showLayers, concepts: showConcepts, word: showWord };
const tabs = [...document.querySelectorAll("nav button")].map(
  (tab) => /** @type {HTMLButtonElement} */ (tab),
);

async function render() {
  readUrl();
  const { model, layer, k, cuts } = current();
  const usual = model.scored ? "layers" : "concepts";
  const view = state.view === "word" || state.view === "concepts" ? state.view : usual;
  fillSelect(
    "model",
    about.models.map((own) => [own.name, own.title]),
    model.name,
  );
  fillSelect(
    "layer",
    model.layers.map((own) => [own.layer]),
    layer,
  );
  fillSelect(
    "k",
    cuts.map((own) => [own.k]),
    k,
  );
  byId("layer-choice").hidden = view === "word";
  for (const tab of tabs) {
    tab.ariaCurrent = String(tab.dataset.view === view);
    tab.disabled = tab.dataset.view === "layers" && !model.scored;
    byId(`${tab.dataset.view}-view`).hidden = tab.dataset.view !== view;
  }
  await VIEWS[view]();
}

/** Unpacks, while nothing else is going on, what the next click is likely to need. */
async function prepare() {
  const { model, k } = current();
  await loadContexts(model.scored ?? "main");
  await loadContexts("main");
  for (const { layer } of model.layers) await loadCut(model, layer, k);
}

let waiting = 0;
let rendering = Promise.resolve();

/** Renders one state at a time, and skips those that a later one has replaced. */
function refresh() {
  const turn = ++waiting;
  document.body.ariaBusy = "true";
  rendering = rendering
    .then(() => (turn === waiting ? render() : undefined))
    .catch(reportError)
    .then(() => {
      if (turn !== waiting) return;
      document.body.ariaBusy = "false";
      setTimeout(prepare, 50);
    });
}

document.title = `${about.study} · wordstrata`;
byId("study").textContent = about.study;
for (const tab of tabs) tab.onclick = () => go({ view: tab.dataset.view });
bind("model", { concept: "", brushed: "", aside: "" });
bind("layer", { concept: "" });
bind("k", { concept: "" });

const search = byId("search");
search.oninput = async () => {
  const words = search.value ? await matchingWords(search.value) : [];
  byId("suggestions").replaceChildren(...words.map((word) => new Option("", word)));
};
byId("find").onsubmit = async (event) => {
  event.preventDefault();
  const typed = search.value.trim();
  const [best] = await matchingWords(typed);
  go({ view: "word", word: best?.length === typed.length ? best : typed });
};
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  search.focus();
  search.select();
});
addEventListener("popstate", refresh);
addEventListener("resize", refresh);
refresh();

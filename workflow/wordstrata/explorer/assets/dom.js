// Users' text reaches the page only as text nodes and property values.
import { go } from "./state.js";

/** @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Record<string, unknown>} properties @param {(Node | string)[]} children */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} id @param {(string | number)[][]} options @param {string | number} chosen */
export function fillSelect(id, options, chosen) {
  const select = byId(id);
  const key = JSON.stringify(options);
  if (select.dataset.options !== key) {
    select.dataset.options = key;
    select.replaceChildren(
      ...options.map(([value, text]) => new Option(`${text ?? value}`, `${value}`)),
    );
  }
  select.value = String(chosen);
}

/** Makes a control set the state of its own name.
 * @param {keyof import("./state.js").State} id @param {Record<string, string>} cleared */
export function bind(id, cleared = {}) {
  const control = byId(id);
  control.onchange = () =>
    go({
      ...cleared,
      [id]: control.type === "checkbox" ? (control.checked ? "1" : "") : control.value,
    });
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Shows a sentence with the word marked, and up to `before` characters before it.
 * @param {import("./data.js").Contexts} contexts @param {number} at */
export function context(contexts, at, before = 160) {
  const letters = Array.from(contexts.texts[contexts.sentence[at]]);
  const start = contexts.start[at];
  const end = start + contexts.length[at];
  const left =
    (start > before ? "…" : "") + letters.slice(Math.max(0, start - before), start).join("");
  const right = letters.slice(end, end + 240).join("") + (letters.length > end + 240 ? "…" : "");
  return make(
    "p",
    { className: "context" },
    left,
    make("mark", {}, letters.slice(start, end).join("")),
    right,
  );
}

/** Saves rows. An apostrophe goes before what a spreadsheet would run as a formula.
 * @param {string} name @param {(string | number | boolean)[][]} rows */
export function saveCsv(name, rows) {
  const cell = (/** @type {string | number | boolean} */ value) =>
    typeof value === "string"
      ? `"${value.replace(/^(?=[=+\-@\t\r].)(?![-+]?[\d.,]+$)/, "'").replaceAll('"', '""')}"`
      : value;
  const text = rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("");
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

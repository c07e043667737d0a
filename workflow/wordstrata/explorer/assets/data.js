// Unpacks the blocks that payload.py writes. Grids are [layer][word or point], in thousandths.

/** @typedef {{k: number, finer: number | null, mark: string}} CutInfo */
/** @typedef {{name: string, title: string, scored: string | null, layers: {layer: number, cuts: CutInfo[]}[]}} Model */
/** @typedef {{study: string, theta: number, sets: [string, string][], models: Model[]}} About */
/** @typedef {{name: string, title: string, values: number[][], baseline: number[], extreme: number[][], range: number[], order: number[]}} Score */
/** @typedef {{layers: number[], words: string[], counts: number[], word: number[], occurrence: number[], x: number[][], y: number[][], via: number[][], scores: Score[]}} Scores */
/** @typedef {{names: string[], label: number[], percent: number[], aligned: number[]}} SetLabels */
/** @typedef {{words: string[], index: Map<string, number>, first: number[], wordOf: Int32Array}} Vocabulary */
/** @typedef {{texts: string[], sentence: number[], start: number[], length: number[]}} Contexts */
/** @typedef {{model: Model, layer: number, k: number, mark: string, clusters: Uint16Array, members: (cluster: number) => Int32Array}} Cut */

export const UNIT = 1000;
export const NO_CLUSTER = 0xffff;

/** @type {Map<string, Promise<any>>} */
const remembered = new Map();

/** @template T @param {string} key @param {() => Promise<T>} make @returns {Promise<T>} */
function once(key, make) {
  const known = remembered.get(key) ?? make();
  remembered.set(key, known);
  return known;
}

/** @param {string} name */
function unpack(name) {
  const binary = atob(document.getElementById(`data/${name}`)?.textContent ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip")));
}

/** @param {string} name */
const block = (name) => once(name, () => unpack(name).json());

/** @type {About} */
export const about = await block("about");

/** @param {Model} model @returns {Promise<Scores>} */
export const loadScores = (model) => block(`${about.models.indexOf(model)}/scores`);

/** @param {string} sample @returns {Promise<Contexts>} */
export const loadContexts = (sample) => block(`${sample}/contexts`);

/** @param {Cut} cut @returns {Promise<SetLabels[]>} */
export const loadLabels = (cut) =>
  block(`${about.models.indexOf(cut.model)}/${cut.layer}/${cut.k}/labels`);

/** @param {string} sample @returns {Promise<Vocabulary>} */
export const loadVocabulary = (sample) =>
  once(`${sample}/vocabulary`, async () => {
    /** @type {{words: string[], sizes: number[]}} */
    const { words, sizes } = await block(`${sample}/words`);
    const first = [0];
    for (const size of sizes) first.push(first[first.length - 1] + size);
    const wordOf = new Int32Array(first[words.length]);
    for (let w = 0; w < words.length; w++) wordOf.fill(w, first[w], first[w + 1]);
    return { words, first, wordOf, index: new Map(words.map((word, w) => [word, w])) };
  });

/** @param {Vocabulary} vocabulary @param {string} word */
export function occurrencesOf({ index, first }, word) {
  const w = index.get(word);
  return w === undefined
    ? []
    : Array.from({ length: first[w + 1] - first[w] }, (_, i) => first[w] + i);
}

/** Sorts the occurrences by cluster. @param {Uint16Array} clusters @param {number} k */
function membership(clusters, k) {
  const ends = new Int32Array(k + 1);
  const sorted = new Int32Array(clusters.length);
  for (let i = 0; i < clusters.length; i++) if (clusters[i] < k) ends[clusters[i] + 1]++;
  for (let c = 0; c < k; c++) ends[c + 1] += ends[c];
  const next = ends.slice();
  for (let i = 0; i < clusters.length; i++) if (clusters[i] < k) sorted[next[clusters[i]]++] = i;
  return (/** @type {number} */ cluster) => sorted.subarray(ends[cluster], ends[cluster + 1]);
}

/** Gives a layer's cut for a K, or else its main one.
 * @param {Model} model @param {number} layer @param {number} wanted @returns {Promise<Cut>} */
export function loadCut(model, layer, wanted) {
  const cuts = model.layers.find((own) => own.layer === layer)?.cuts ?? [];
  const { k, finer, mark } = cuts.find((own) => own.k === wanted) ?? cuts[0];
  const name = `${about.models.indexOf(model)}/${layer}/${k}/clusters`;
  return once(`cut ${name}`, async () => {
    const merged = finer ? await block(name) : null;
    const source = finer
      ? (await loadCut(model, layer, finer)).clusters
      : new Uint8Array(await unpack(name).arrayBuffer());
    const count = merged ? source.length : source.length / 2;
    const clusters = new Uint16Array(count);
    for (let i = 0; i < count; i++) {
      clusters[i] = merged
        ? (merged[source[i]] ?? NO_CLUSTER)
        : source[i] | (source[count + i] << 8);
    }
    return { model, layer, k, mark, clusters, members: membership(clusters, k) };
  });
}

/** Counts the values that some occurrences have, the most frequent first.
 * @param {Iterable<number>} occurrences @param {ArrayLike<number>} values */
export function tally(occurrences, values) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const at of occurrences) counts.set(values[at], (counts.get(values[at]) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** @param {Iterable<number>} occurrences @param {Cut} cut */
export const conceptsOf = (occurrences, cut) =>
  tally(occurrences, cut.clusters).filter(([cluster]) => cluster !== NO_CLUSTER);

// A pipeline description (pipeline.json), worked out for one sea. Nothing here needs a GPU.

import { evaluate, evaluateWhole, FUNCTIONS } from "./expression.js";
import { bandOf } from "./state.js";

/** @import { Names } from "./expression.js" */
/** @import { Sea } from "./state.js" */
/** @typedef {number | string} Expression */

/**
 * @typedef {object} ResourceEntry
 * @property {string} [format]
 * @property {Expression[]} [size]
 * @property {Expression} [layers]
 * @property {Expression} [bytes]
 * @property {string} [file]
 * @property {string} [fill]
 * @property {string[]} [values]
 */

/**
 * @typedef {object} PassEntry
 * @property {string} [shader]
 * @property {Expression[]} [groups]
 * @property {Record<string, string>} [bindings]
 * @property {string[]} [push]
 * @property {string[]} [swap]
 * @property {Record<string, Expression>} [repeat]
 * @property {PassEntry[]} [passes]
 */

/**
 * @typedef {object} Description
 * @property {number} format
 * @property {number} [n]
 * @property {Record<string, Expression>} [constants]
 * @property {Record<string, Expression>} [defines]
 * @property {Record<string, string | {file: string, entry?: string}>} shaders
 * @property {Record<string, ResourceEntry>} [buffers]
 * @property {Record<string, ResourceEntry>} [textures]
 * @property {PassEntry[]} [setup]
 * @property {PassEntry[]} frame
 * @property {PassEntry[]} [foam]
 * @property {Record<string, string[]>} fields
 * @property {{up?: string, "time-sign"?: string, scale?: number, "flip-y"?: boolean, dc?: string}} [conventions]
 * @property {string} [fp16_rounding]
 * @property {{rel_l2?: number, until?: number}} [accuracy]
 */

/**
 * @typedef {object} Resource
 * @property {string} name
 * @property {ResourceEntry} entry
 * @property {boolean} isTexture
 * @property {Format | undefined} format
 * @property {number} width
 * @property {number} height
 * @property {number} layers
 * @property {number} layerBytes
 */

/** @typedef {{name: GPUTextureFormat, channels: number, isHalf: boolean}} Format */
/** @typedef {{resource: Resource, layer?: number}} Reference */
/** @typedef {{group: number, binding: number, target: Reference | "linear" | "nearest"}} Binding */
/** @typedef {{shader: string, groups: number[], bindings: Binding[], names: Names}} Pass */
/** @typedef {Required<Reference> & {cascade: number, channels: string[]}} Output */

/**
 * @typedef {object} Plan
 * @property {Description} description
 * @property {Record<string, number>} defines
 * @property {Resource[]} resources
 * @property {{setup: Pass[], frame: Pass[], foam: Pass[]}} passes
 * @property {Output[]} outputs
 */

const KEYS = {
  top:
    "format n scenario constants defines shaders buffers textures setup frame foam fields conventions " +
    "fp16_rounding accuracy",
  resource: "format size layers bytes file fill values",
  pass: "shader groups bindings swap repeat passes push",
  conventions: "up time-sign scale flip-y dc",
  accuracy: "rel_l2 until",
};
const MAX_PASSES = 4096, MAX_CLAIMED_ERROR = 0.05;
const DEEP = 1e9;

/**
 * Says where an error arose.
 * @template T
 * @param {string} place
 * @param {() => T} work
 */
export function within(place, work) {
  try {
    return work();
  } catch (cause) {
    throw new Error(`${place}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

function checkKeys(/** @type {object} */ entry, /** @type {string} */ known) {
  const stray = Object.keys(entry).find((key) => !`about ${known}`.split(" ").includes(key));
  if (stray) throw new Error(`"${stray}" is not a key; these are: ${known}`);
}

/** @returns {Names} */
function namesOf(/** @type {Sea} */ sea) {
  const [system] = sea.systems, seed = BigInt(sea.seed);
  return {
    ...FUNCTIONS,
    N: sea.n,
    CASCADES: sea.cascade_count,
    tile: (cascade) => sea.tiles[cascade],
    k_min: (cascade) => bandOf(sea, cascade)[0],
    k_max: (cascade) => bandOf(sea, cascade)[1],
    gravity: sea.gravity,
    depth: sea.depth ?? DEEP,
    choppiness: sea.choppiness,
    loop_period: sea.loop_period,
    wind: system.wind,
    from: system.from,
    seed_low: Number(seed & 0xffffffffn),
    seed_high: Number(seed >> 32n),
  };
}

/** @returns {Format} */
function formatOf(/** @type {string} */ name) {
  const [, channels, bits] = name.match(/^(r|rg|rgba)(16|32)f$/) ?? [];
  if (!channels) throw new Error(`"${name}" is not a format; write one such as rg32f or rgba16f`);
  const webName = /** @type {GPUTextureFormat} */ (`${name}loat`);
  return { name: webName, channels: channels.length, isHalf: bits === "16" };
}

/**
 * @param {string} name
 * @param {ResourceEntry} entry
 * @param {boolean} isTexture
 * @param {Names} names
 * @returns {Resource}
 */
function resourceOf(name, entry, isTexture, names) {
  checkKeys(entry, KEYS.resource);
  if (isTexture && !entry.format) throw new Error("a texture needs a format");
  if (!(entry.format || entry.bytes || entry.values || entry.fill)) {
    throw new Error("a buffer needs a format, bytes, values or a fill");
  }
  const format = entry.format ? formatOf(entry.format) : undefined;
  const [width, height] = (entry.size ?? ["N", "N"]).map((side) => evaluateWhole(side, names, 1));
  const layers = evaluateWhole(entry.layers ?? (format ? "CASCADES" : 1), names, 1);
  const layerBytes = format
    ? width * height * format.channels * (format.isHalf ? 2 : 4)
    : evaluateWhole(entry.bytes ?? 4 * (entry.values?.length ?? 0), names, 0);
  return { name, entry, isTexture, format, width, height, layers, layerBytes };
}

/**
 * @param {string} text such as "maps" or "maps[2*cascade]"
 * @param {Map<string, Resource>} resources
 * @param {Names} names
 * @returns {Reference}
 */
function referenceOf(text, resources, names) {
  const [, name, index] = text.match(/^([^[]*)(?:\[(.*)\])?$/) ?? [];
  const resource = resources.get(name);
  if (!resource) throw new Error(`there is no buffer or texture "${text}"`);
  const layer = index === undefined ? undefined : evaluateWhole(index, names, 0);
  if ((layer ?? 0) >= resource.layers) throw new Error(`${name} has no layer ${layer}`);
  return { resource, layer };
}

/**
 * Spells out the repeats, and carries the swaps out on `resources`.
 * @param {PassEntry[]} entries
 * @param {Map<string, Resource>} resources
 * @param {Names} names
 * @param {Pass[]} passes is added to
 */
function unroll(entries, resources, names, passes) {
  const repeat = (/** @type {PassEntry} */ entry) => {
    const [counter, ...inner] = Object.entries(entry.repeat ?? {});
    if (!counter) return unroll(entry.passes ?? [], resources, names, passes);
    const rest = [{ repeat: Object.fromEntries(inner), passes: entry.passes }];
    const count = evaluateWhole(counter[1], names, 0);
    if (count > MAX_PASSES) throw new Error(`there are more than ${MAX_PASSES} passes`);
    for (let i = 0; i < count; i++) unroll(rest, resources, { ...names, [counter[0]]: i }, passes);
  };
  const add = (/** @type {PassEntry} */ entry) => {
    if (entry.push) throw new Error("WebGPU has no push constants; bind a buffer of values");
    if (!entry.shader || !entry.groups) throw new Error("a pass needs a shader and groups");
    if (passes.length === MAX_PASSES) throw new Error(`there are more than ${MAX_PASSES} passes`);
    const bindings = Object.entries(entry.bindings ?? {}).map(([key, text]) => {
      const [, group = 0, binding] = key.match(/^(?:(\d+)\.)?(\d+)$/) ?? [];
      if (!binding) throw new Error(`write the binding "${key}" as "2" or "1.2"`);
      /** @type {Binding["target"]} */
      const target = text === "linear" || text === "nearest"
        ? text
        : within(`binding ${key}`, () => referenceOf(text, resources, names));
      return { group: Number(group), binding: Number(binding), target };
    });
    const groups = entry.groups.map((count) => evaluateWhole(count, names, 1));
    passes.push({ shader: entry.shader, groups, bindings, names });
    if (!entry.swap) return;
    const [first, second] = entry.swap.map((name) => referenceOf(name, resources, names).resource);
    resources.set(entry.swap[0], second).set(entry.swap[1], first);
  };
  for (const entry of entries) {
    checkKeys(entry, KEYS.pass);
    if (entry.repeat) repeat(entry);
    else within(`pass ${entry.shader}`, () => add(entry));
  }
  return passes;
}

/**
 * @param {Description} description
 * @param {Map<string, Resource>} resources
 * @param {Names} names
 * @returns {Output[]}
 */
function outputsOf(description, resources, names) {
  return Object.entries(description.fields).flatMap(([key, channels]) =>
    Array.from({ length: Number(names.CASCADES) }, (_, cascade) => {
      const text = key.includes("[") ? key : `${key}[cascade]`;
      const { resource, layer = 0 } = referenceOf(text, resources, { ...names, cascade });
      if (resource.width !== names.N || resource.height !== names.N) {
        throw new Error(`${key} is not N x N`);
      }
      if (channels.length > (resource.format?.channels ?? 0)) {
        throw new Error(`${key} has no format of ${channels.length} channels`);
      }
      return { resource, layer, cascade, channels };
    })
  );
}

/**
 * @param {Description} description
 * @param {Sea} sea
 * @returns {Plan}
 */
export function planOf(description, sea) {
  checkKeys(description, KEYS.top);
  checkKeys(description.conventions ?? {}, KEYS.conventions);
  checkKeys(description.accuracy ?? {}, KEYS.accuracy);
  const { rel_l2: claimed = 0, until = 1 } = description.accuracy ?? {};
  if (!(claimed <= MAX_CLAIMED_ERROR && until > 0)) {
    throw new Error(`accuracy: rel_l2 is at most ${MAX_CLAIMED_ERROR}, and until is above 0`);
  }
  if (description.format !== 1) throw new Error('"format" must be 1');
  if (!description.shaders || !description.frame || !description.fields) {
    throw new Error("a description needs shaders, frame and fields");
  }
  if ((description.n ?? sea.n) !== sea.n) {
    throw new Error(`it is written for N = ${description.n}; export with --n ${description.n}`);
  }
  const names = namesOf(sea);
  const [, defines] = [description.constants, description.defines].map((table) =>
    Object.fromEntries(
      Object.entries(table ?? {}).map(([name, text]) => {
        const value = within(name, () => evaluate(text, names));
        names[name] = value;
        return [name, value];
      }),
    )
  );

  const resources = [description.buffers, description.textures].flatMap((table, isTexture) =>
    Object.entries(table ?? {}).map(([name, entry]) =>
      within(name, () => resourceOf(name, entry, isTexture === 1, names))
    )
  );
  const named = new Map(resources.map((resource) => [resource.name, resource]));
  const setup = within("setup", () => unroll(description.setup ?? [], named, names, []));
  const frame = within("frame", () => unroll(description.frame, named, names, []));
  const outputs = within("fields", () => outputsOf(description, named, names));
  const foam = within("foam", () => unroll(description.foam ?? [], named, names, []));
  const passes = { setup, frame, foam };
  return { description, defines, resources, passes, outputs };
}

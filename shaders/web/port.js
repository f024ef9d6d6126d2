// Someone's pipeline on the sea of the vectors: starting it, verifying it and saving its textures.

import { planOf } from "./description.js";
import { EXPORTED, stateFill } from "./ocean.js";
import { guarded, Pipeline } from "./pipeline.js";
import { readJson } from "./shader.js";
import { judge } from "./vectors.js";

/** @import { Description, Output, Resource } from "./description.js" */
/** @import { Folder } from "./shader.js" */
/** @import { Sea } from "./state.js" */
/** @import { Tolerance, Vectors } from "./vectors.js" */
/** @typedef {ReturnType<typeof judge> & {name: string, cascade: number}} Row */

/**
 * One frame's verdict. `rows` is empty for a time that the description makes no claim for.
 * @typedef {{time: number, rows: Row[]}} Verdict
 */

/** The channels that are not fields, and that the vectors do not hold. */
const UNJUDGED = ["-", "variance", "h0_re", "h0_im"];

/**
 * Lays the reference's centred h0 or noise out as the description's conventions say.
 * @param {Description} description
 * @param {Sea} sea
 * @param {string} fill
 */
async function modeFill({ conventions = {} }, { n, cascade_count }, fill) {
  const file = await EXPORTED(fill === "noise" ? "noise.f32" : "h0.f32");
  const modes = new Float32Array(await file.arrayBuffer());
  const width = fill === "h0-pairs" ? 4 : 2, shift = conventions.dc === "corner" ? n / 2 : 0;
  const filled = new Float32Array(cascade_count * n * n * width);
  for (let texel = 0; texel < cascade_count * n * n; texel++) {
    const layer = texel - texel % (n * n), row = Math.floor(texel / n) % n;
    const x = (texel + shift) % n, y = ((conventions["flip-y"] ? n - 1 - row : row) + shift) % n;
    const own = 2 * (layer + y * n + x), mirror = 2 * (layer + (n - y) % n * n + (n - x) % n);
    const pair = [modes[own], modes[own + 1], modes[mirror], -modes[mirror + 1]];
    for (let i = 0; i < width; i++) filled[texel * width + i] = pair[i];
  }
  return filled.buffer;
}

/**
 * Compiles a description and runs its set-up.
 * @param {GPUDevice} device
 * @param {{description: Description, folder: Folder}} port
 */
export async function start(device, { description, folder }) {
  /** @type {Sea} */
  const sea = await readJson(EXPORTED, "sea.json");
  const fill = (/** @type {Resource} */ resource) => {
    const kind = resource.entry.fill ?? "", isModes = ["h0", "h0-pairs", "noise"].includes(kind);
    return isModes ? modeFill(description, sea, kind) : stateFill(sea, resource);
  };
  const plan = planOf({ ...description, foam: [] }, sea);
  const pipeline = await Pipeline.create(device, plan, folder, fill);
  await guarded(device, () => pipeline.run(["setup"], [{ time: 0 }]));
  return pipeline;
}

/** The outputs that hold fields. */
export function fieldOutputs(/** @type {Pipeline} */ { plan }) {
  return plan.outputs.filter(({ channels }) => channels.some((name) => !UNJUDGED.includes(name)));
}

/**
 * @param {Pipeline} pipeline
 * @param {Vectors["frames"][number]} frame
 * @param {Output} output
 * @returns {Tolerance}
 */
function toleranceOf({ plan }, frame, { resource }) {
  const { fp16_rounding, accuracy } = plan.description, isHalf = resource.format?.isHalf;
  const isGivenH0 = plan.resources.some(({ entry }) => entry.fill?.startsWith("h0"));
  const usual = isHalf ? frame.fp16 : isGivenH0 ? frame.from_h0 : frame.fp32;
  const cut = isHalf && fp16_rounding !== "nearest" ? 2 : 1;
  const claimed = accuracy?.rel_l2 ?? 0;
  const rel_l2 = Math.max(cut * usual.rel_l2, claimed);
  return { ...usual, rel_l2, max_over_rms: Math.max(cut * usual.max_over_rms, 10 * claimed) };
}

/**
 * @param {Pipeline} pipeline
 * @param {Vectors} vectors
 * @param {number} frame
 * @param {Output} output
 * @returns {Promise<Row[]>}
 */
async function judgeOutput(pipeline, vectors, frame, output) {
  const { up = "z", scale = 1, "flip-y": isFlipped } = pipeline.plan.description.conventions ?? {};
  const { cascade, channels, resource: { format } } = output, { n } = vectors;
  const pixels = await pipeline.read(output), stride = pixels.length / (n * n);
  return channels.flatMap((name, channel) => {
    if (UNJUDGED.includes(name)) return [];
    const field = vectors.fields.findIndex((names) => (up === "y" ? names.y : names.z) === name);
    if (field < 0) throw new Error(`fields: with ${up} up there is no field "${name}"`);
    const { rest } = vectors.fields[field];
    if (rest !== 0 && scale !== 1) {
      throw new Error(`fields: the vectors hold no scaled ${name}; write "-" in its place`);
    }
    const valueAt = (/** @type {number} */ texel) => {
      const stored = isFlipped ? (n - 1) * n - texel + 2 * (texel % n) : texel;
      return (pixels[stored * stride + channel] - rest) / scale;
    };
    // A field that rests at 1 is rounded to the last place of 1, however calm the sea.
    const forgiven = rest * (format?.isHalf ? 2 ** -10 : 2 ** -23);
    const tolerance = toleranceOf(pipeline, vectors.frames[frame], output);
    const which = { frame, cascade, field };
    return [{ name, cascade, ...judge(vectors, which, valueAt, tolerance, forgiven) }];
  });
}

/**
 * @param {Pipeline} pipeline
 * @param {Vectors} vectors
 * @returns {Promise<Verdict[]>}
 */
export async function verify(pipeline, vectors) {
  const { conventions, accuracy } = pipeline.plan.description, outputs = fieldOutputs(pipeline);
  if (outputs.length === 0) throw new Error("fields: no channel is a field, so nothing is judged");
  const verdicts = [];
  for (const [frame, { time }] of vectors.frames.entries()) {
    const rows = [];
    if (time <= (accuracy?.until ?? Infinity)) {
      const moment = { time: conventions?.["time-sign"] === "+" ? -time : time };
      await guarded(pipeline.device, () => pipeline.run(["frame"], [moment]));
      for (const output of outputs) {
        rows.push(...await judgeOutput(pipeline, vectors, frame, output));
      }
    }
    verdicts.push({ time, rows });
  }
  return verdicts;
}

/** The row that fails by most, or else comes nearest to failing. */
export function worstOf(/** @type {Row[]} */ rows) {
  const share = (/** @type {Row} */ row) =>
    Number.isNaN(row.rel_l2) ? Infinity : row.rel_l2 / row.rel_l2_limit + Number(!row.pass);
  return rows.reduce((worst, row) => share(row) > share(worst) ? row : worst);
}

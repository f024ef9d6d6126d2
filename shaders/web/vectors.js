// The reference's vectors, and how far a field is from them.
//
// Whole fields would be too much to download. A field's digest is its values at scattered texels,
// and a sum with random signs along every row and every column, so that each texel still counts.
// The sums are divided by sqrt(N), which makes their errors as large as the texels' own.

import { EXPORTED } from "./ocean.js";
import { readJson } from "./shader.js";

/** @typedef {{rel_l2: number, max_over_rms: number, rms_floor: number, share_floor: number}} Tolerance */

/**
 * The contents of vectors.json, with those of vectors.f32 as `numbers`.
 * @typedef {object} Vectors
 * @property {string} version of ocean-bench
 * @property {Record<string, unknown>} scenario
 * @property {number} n
 * @property {number} cascades
 * @property {number} samples
 * @property {{z: string, y: string, rest: number}[]} fields with their names for each up axis
 * @property {{time: number, fp32: Tolerance, fp16: Tolerance, from_h0: Tolerance}[]} frames
 * @property {Float32Array} numbers [frame][cascade][field]: the rms, and then the digest
 */

/** @returns {Promise<Vectors>} */
export async function loadVectors() {
  const vectors = await readJson(EXPORTED, "vectors.json");
  const { frames, cascades, fields, samples, n } = vectors;
  const bytes = await (await EXPORTED("vectors.f32")).arrayBuffer();
  if (bytes.byteLength !== 4 * frames.length * cascades * fields.length * (1 + samples + 2 * n)) {
    throw new Error("vectors.f32 does not fit vectors.json; export the folder again");
  }
  return { ...vectors, numbers: new Float32Array(bytes) };
}

/** Each run of N samples visits every row and every column. */
function texelOf(/** @type {number} */ sample, /** @type {number} */ n) {
  return (sample * 167 + Math.floor(sample / n) * 59) % n * n + sample % n;
}

function signOf(/** @type {number} */ texel) {
  const mixed = Math.imul(texel, 0x9E3779B1);
  return Math.imul(mixed ^ mixed >>> 15, 0x85EBCA77) < 0 ? -1 : 1;
}

/**
 * @param {Vectors} vectors
 * @param {(texel: number) => number} valueAt
 */
function digestOf({ n, samples }, valueAt) {
  const digest = new Float64Array(samples + 2 * n), weight = 1 / Math.sqrt(n);
  for (let i = 0; i < samples; i++) digest[i] = valueAt(texelOf(i, n));
  for (let y = 0; y < n; y++) {
    for (let x = 0; x < n; x++) {
      const term = weight * signOf(y * n + x) * valueAt(y * n + x);
      digest[samples + y] += term;
      digest[samples + n + x] += term;
    }
  }
  return digest;
}

/**
 * Errors are relative to the reference's rms, with the floors of `ocean-bench verify`.
 * @param {Vectors} vectors
 * @param {{frame: number, cascade: number, field: number}} which
 * @param {(texel: number) => number} valueAt the field less its value at rest, at y N + x
 * @param {Tolerance} tolerance
 * @param {number} forgiven is taken off each error first
 */
export function judge(vectors, { frame, cascade, field }, valueAt, tolerance, forgiven) {
  const { numbers, cascades, fields, samples, n } = vectors;
  const start = (/** @type {number} */ index) =>
    ((frame * cascades + index) * fields.length + field) * (1 + samples + 2 * n);
  const sizes = Array.from({ length: cascades }, (_, index) => numbers[start(index)]);
  const overall = Math.hypot(...sizes) / Math.sqrt(cascades);
  const rms = Math.max(sizes[cascade], tolerance.rms_floor, tolerance.share_floor * overall);
  const errors = digestOf(vectors, valueAt).map((value, i) =>
    Math.max(Math.abs(value - numbers[start(cascade) + 1 + i]) - forgiven, 0) / rms
  );
  const rmsOf = (/** @type {Float64Array} */ part) => Math.hypot(...part) / Math.sqrt(part.length);
  // Math.max passes a NaN on, and no comparison with it holds.
  const rel_l2 = Math.max(rmsOf(errors.subarray(0, samples)), rmsOf(errors.subarray(samples)));
  const max_over_rms = Math.max(...errors);
  const pass = rel_l2 <= tolerance.rel_l2 && max_over_rms <= tolerance.max_over_rms;
  return { rel_l2, max_over_rms, rel_l2_limit: tolerance.rel_l2, pass };
}

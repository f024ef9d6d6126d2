// Verifies and times shaders on a GPU, with or without a page.

import { ourShaders } from "./ocean.js";
import { start, verify, worstOf } from "./port.js";
import { saveTextures } from "./textures.js";
import { sweepCase, sweepResult, timeFrames } from "./timing.js";
import { loadVectors } from "./vectors.js";

/** @import { Description } from "./description.js" */
/** @import { Verdict } from "./port.js" */
/** @import { Folder } from "./shader.js" */
/** @typedef {{device: GPUDevice, info: GPUAdapterInfo}} OpenGpu */

/**
 * Shaders to try out, and what to do with them once they are verified.
 * @typedef {object} Candidate
 * @property {string} title
 * @property {Description} description
 * @property {Folder} folder
 * @property {boolean} [isTimed]
 * @property {boolean} [isSaved]
 */

/**
 * @typedef {object} Trial
 * @property {string} title
 * @property {Verdict[]} verdicts
 * @property {ReturnType<typeof sweepCase>} [timed]
 * @property {Blob} [textures]
 */

const DAY = 86400;

export const errorText = (/** @type {number} */ value) =>
  Number.isFinite(value) ? value.toExponential(1) : "not finite";
export const timeText = (/** @type {number} */ time) =>
  time < DAY ? `${time} s` : `${Math.round(time / DAY)} days`;

/** Asks for no limit above the defaults, so that what passes here fits any WebGPU device. */
export async function openGpu() {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) return;
  /** @type {GPUFeatureName[]} */
  const wanted = ["timestamp-query", "float32-filterable", "shader-f16"];
  const requiredFeatures = wanted.filter((name) => adapter.features.has(name));
  return { device: await adapter.requestDevice({ requiredFeatures }), info: adapter.info };
}

/** @returns {Promise<Candidate[]>} */
export async function ourCandidates() {
  const [half, single, fromH0] = await Promise.all([
    ourShaders(16),
    ourShaders(32),
    ourShaders(32),
  ]);
  // Without the spectrum's rounding, the frame is held to a tighter limit.
  const { buffers, setup } = fromH0.description;
  Object.assign(buffers?.h0 ?? {}, { fill: "h0" });
  fromH0.description.setup = setup?.filter(({ shader }) =>
    shader !== "spectrum" && shader !== "h0"
  );
  return [
    { title: "16-bit textures", ...half, isTimed: true },
    { title: "32-bit textures", ...single, isTimed: true },
    { title: "32-bit, frame alone", ...fromH0 },
  ];
}

/** The first frame that fails, in words; or nothing. */
function firstFailure(/** @type {Trial[]} */ trials) {
  for (const { title, verdicts } of trials) {
    for (const { time, rows } of verdicts) {
      const failed = rows.filter((row) => !row.pass);
      if (failed.length === 0) continue;
      const { cascade, name, rel_l2, max_over_rms } = worstOf(failed);
      const size = Number.isFinite(rel_l2)
        ? `is off by ${errorText(rel_l2)} of its rms, and by up to ${errorText(max_over_rms)}`
        : "has texels that are not finite, or were never written";
      return `${title}: ${failed.length} of ${rows.length} fields are wrong at ${
        timeText(time)
      }. ` +
        `The worst, ${name} of cascade ${cascade}, ${size}.`;
    }
  }
}

/**
 * `result` is the text of a sweep's JSON.
 * @param {OpenGpu} gpu
 * @param {Candidate[]} candidates
 * @param {(doing: string) => void} say
 */
export async function runTrials({ device, info }, candidates, say) {
  const vectors = await loadVectors();
  /** @type {Trial[]} */
  const trials = [];
  for (const { title, isTimed, isSaved, ...port } of candidates) {
    say(`Verifying ${title}…`);
    const pipeline = await start(device, port);
    try {
      const verdicts = await verify(pipeline, vectors);
      const isRight = verdicts.every(({ rows }) => rows.every((row) => row.pass));
      const textures = isSaved ? await saveTextures(pipeline) : undefined;
      if (isRight && isTimed) say(`Timing ${title}…`);
      const samples = isRight && isTimed ? await timeFrames(pipeline) : [];
      const timed = isTimed ? sweepCase(pipeline, vectors, verdicts, samples) : undefined;
      trials.push({ title, verdicts, timed, textures });
    } finally {
      pipeline.destroy();
    }
  }

  const failure = firstFailure(trials), cases = trials.flatMap(({ timed }) => timed ?? []);
  // A fault that any trial finds is a fault of the shaders that were timed.
  for (const timed of failure ? cases : []) timed.verified = false;
  const result = JSON.stringify(sweepResult(info, vectors, cases, !failure), null, 2);
  return { trials, failure, vectors, result };
}

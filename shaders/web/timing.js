// Times a pipeline's frames, and writes the result as `ocean-bench sweep --json` does.

import { guarded } from "./pipeline.js";
import { fieldOutputs, worstOf } from "./port.js";
import { download } from "./resources.js";

/** @import { Pipeline } from "./pipeline.js" */
/** @import { Verdict } from "./port.js" */
/** @import { Vectors } from "./vectors.js" */

// Browsers round their clocks to 0.1 ms or more, so a batch is long.
const BATCH_MS = 30, WARM_UP_MS = 1000, BUDGET_MS = 1500, FEWEST_SAMPLES = 7, MOST_SAMPLES = 31;

/** The GPU's own clock leaves out what the browser spends on passing the commands along. */
const hasGpuClock = (/** @type {GPUDevice} */ device) => device.features.has("timestamp-query");

const film = (/** @type {number} */ length) =>
  Array.from({ length }, (_, frame) => ({ time: frame / 60 }));

/** Milliseconds for so many frames, queued back to back, each at a new time. */
async function timeBatch(/** @type {Pipeline} */ pipeline, /** @type {number} */ frames) {
  const { device } = pipeline;
  const moments = film(frames);
  await device.queue.onSubmittedWorkDone();
  if (!hasGpuClock(device)) {
    const start = performance.now();
    pipeline.run(["frame"], moments);
    await device.queue.onSubmittedWorkDone();
    return performance.now() - start;
  }
  const querySet = device.createQuerySet({ type: "timestamp", count: 2 });
  const usage = GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC;
  const resolved = device.createBuffer({ size: 16, usage });
  const stamps = { querySet, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 };
  pipeline.run(["frame"], moments, stamps);
  const bytes = await download(device, 16, (encoder, buffer) => {
    encoder.resolveQuerySet(querySet, 0, 2, resolved, 0);
    encoder.copyBufferToBuffer(resolved, 0, buffer, 0, 16);
  });
  querySet.destroy();
  resolved.destroy();
  const [start, end] = new BigInt64Array(bytes);
  return Number(end - start) / 1e6;
}

/** Samples of a frame's time, in microseconds. */
export function timeFrames(/** @type {Pipeline} */ pipeline) {
  return guarded(pipeline.device, async () => {
    let frames = 1, batch = await timeBatch(pipeline, frames);
    while (2 * frames <= pipeline.mostFrames && batch < BATCH_MS) {
      batch = await timeBatch(pipeline, frames *= 2);
    }
    // A GPU slows its clocks while the verdicts are worked out, and only unbroken work raises them.
    const length = Math.floor(WARM_UP_MS / Math.max(batch, BATCH_MS));
    const warmUp = Array.from({ length }, () => pipeline.record(["frame"], film(frames)));
    pipeline.device.queue.submit(warmUp);
    await pipeline.device.queue.onSubmittedWorkDone();
    const samples = [], deadline = performance.now() + BUDGET_MS;
    while (samples.length < (performance.now() < deadline ? MOST_SAMPLES : FEWEST_SAMPLES)) {
      samples.push(1000 * await timeBatch(pipeline, frames) / frames);
    }
    if (samples.some((time) => !(time > 0))) throw new Error("the browser's clock did not advance");
    return samples;
  });
}

export function medianOf(/** @type {number[]} */ values) {
  const sorted = values.toSorted((a, b) => a - b), middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/**
 * @param {Pipeline} pipeline
 * @param {Vectors} vectors
 * @param {Verdict[]} verdicts
 * @param {number[]} samples none for a pipeline that failed
 */
export function sweepCase(pipeline, { n, cascades, scenario, fields }, verdicts, samples) {
  const { up = "z" } = pipeline.plan.description.conventions ?? {};
  const stored = fieldOutputs(pipeline).flatMap((output) => output.channels);
  const { rel_l2, rel_l2_limit, pass } = worstOf(verdicts.flatMap((verdict) => verdict.rows));
  const isHalf = fieldOutputs(pipeline).some((output) => output.resource.format?.isHalf);
  return {
    n,
    cascades,
    bands: scenario.bands,
    plan: "pipeline",
    precision: "fp32",
    storage: isHalf ? "fp16" : "native",
    judged: fields.filter(({ y, z }) => stored.includes(up === "y" ? y : z)).map(({ z }) => z),
    dispatches: pipeline.plan.passes.frame.length,
    frame_us: samples.length > 0 ? medianOf(samples) : null,
    samples_us: samples,
    clock: hasGpuClock(pipeline.device) ? "gpu" : "host",
    rel_l2,
    rel_l2_limit,
    verified: pass,
    accuracy: pipeline.plan.description.accuracy,
  };
}

/**
 * @param {GPUAdapterInfo} info
 * @param {Vectors} vectors
 * @param {ReturnType<typeof sweepCase>[]} cases
 * @param {boolean} pass
 */
export function sweepResult(info, { version, scenario }, cases, pass) {
  const type = info.isFallbackAdapter ? "cpu" : "gpu";
  const device = { name: `${nameOf(info)} (WebGPU)`, type, driver: navigator.userAgent };
  return { schema: 1, version, command: "sweep", pass, scenario, device, cases };
}

/** Browsers tell little of a GPU, so two of one family may have the same name. */
export function nameOf(/** @type {GPUAdapterInfo} */ info) {
  return info.description || `${info.vendor} ${info.architecture}`.trim() || "unnamed GPU";
}

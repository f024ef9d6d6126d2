// The page: opens the GPU, draws the sea, and verifies and times shaders when it is asked to.

import { downloadLink, element, make } from "./elements.js";
import { ourShaders } from "./ocean.js";
import { start, verify } from "./port.js";
import { errorTable, firstFailure, timeTiles } from "./results.js";
import { Scene } from "./scene.js";
import { readJson } from "./shader.js";
import { saveTextures } from "./textures.js";
import { nameOf, sweepCase, sweepResult, timeFrames } from "./timing.js";
import { loadVectors } from "./vectors.js";

/** @import { Description } from "./description.js" */
/** @import { Trial } from "./results.js" */
/** @import { Folder } from "./shader.js" */

/**
 * Shaders to try out, and what to do with them once they are verified.
 * @typedef {object} Candidate
 * @property {string} title
 * @property {Description} description
 * @property {Folder} folder
 * @property {boolean} [isTimed]
 * @property {boolean} [isSaved]
 */

/** @typedef {{device: GPUDevice, info: GPUAdapterInfo, scene?: Scene}} Gpu */

const verifyButton = element("verify", HTMLButtonElement);
const picker = element("own-files", HTMLInputElement);

/** @returns {Promise<Candidate[]>} */
async function ourCandidates() {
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

/**
 * Browsers give no paths for picked files, so they are known by their names alone.
 * @returns {Promise<Candidate[]>}
 */
async function ownCandidates(/** @type {File[]} */ files) {
  const described = files.filter((file) => file.name.endsWith(".json"));
  const chosen = described.length > 1
    ? described.find((f) => f.name === "pipeline.json")
    : described[0];
  if (!chosen) throw new Error("choose one JSON description together with its shaders");
  /** @type {Folder} */
  const folder = (path) => {
    const found = files.filter((file) => file.name === path.split("/").at(-1));
    if (found.length === 1) return Promise.resolve(found[0]);
    return Promise.reject(new Error(`${path} must be among the chosen files, once`));
  };
  const description = await readJson(folder, chosen.name);
  return [{ title: chosen.name, description, folder, isTimed: true, isSaved: true }];
}

/**
 * @param {Gpu} gpu
 * @param {Candidate[]} candidates
 * @param {(doing: string) => void} say
 * @returns {Promise<{pass: boolean, shown: Node[]}>}
 */
async function tryOut({ device, info }, candidates, say) {
  const vectors = await loadVectors(), links = [];
  /** @type {Trial[]} */
  const trials = [];
  for (const { title, isTimed, isSaved, ...port } of candidates) {
    say(`Verifying ${title}…`);
    const pipeline = await start(device, port);
    try {
      const verdicts = await verify(pipeline, vectors);
      const isRight = verdicts.every(({ rows }) => rows.every((row) => row.pass));
      if (isSaved) {
        links.push(downloadLink("Save the textures", "textures.tar", await saveTextures(pipeline)));
      }
      say(`Timing ${title}…`);
      const samples = isRight && isTimed ? await timeFrames(pipeline) : [];
      const timed = isTimed ? sweepCase(pipeline, vectors, verdicts, samples) : undefined;
      trials.push({ title, verdicts, timed });
    } finally {
      pipeline.destroy();
    }
  }

  const failure = firstFailure(trials), cases = trials.flatMap(({ timed }) => timed ?? []);
  // A fault that any trial finds is a fault of the shaders that were timed.
  for (const timed of failure ? cases : []) timed.verified = false;
  const count = trials.flatMap(({ verdicts }) => verdicts.flatMap(({ rows }) => rows)).length;
  const summary = failure ??
    `All ${count} comparisons agree with the reference on ${nameOf(info)}, ` +
      `at N = ${vectors.n} with ${vectors.cascades} cascade${vectors.cascades > 1 ? "s" : ""}.`;
  const isClaimed = candidates.some(({ description }) => description.accuracy);
  const caveat = isClaimed ? " It is held only to the accuracy that it claims." : "";
  const result = JSON.stringify(sweepResult(info, vectors, cases, !failure), null, 2);
  links.unshift(downloadLink("Download the result", "sweep.json", new Blob([result])));
  const verdict = make("p.verdict", make("b", failure ? "Fail" : "Pass"), summary + caveat);
  const tiles = failure ? [] : [timeTiles(trials)];
  return {
    pass: !failure,
    shown: [verdict, ...tiles, errorTable(trials), make("p.links", ...links)],
  };
}

/**
 * Has the GPU to itself meanwhile.
 * @param {Gpu} gpu
 * @param {HTMLElement} output
 * @param {() => Promise<Candidate[]>} listCandidates
 */
async function report(gpu, output, listCandidates) {
  const hold = (/** @type {boolean} */ isHeld) => {
    verifyButton.disabled = picker.disabled = isHeld;
    if (gpu.scene) gpu.scene.isHeld = isHeld;
  };
  for (const link of output.querySelectorAll("a")) URL.revokeObjectURL(link.href);
  output.dataset.state = "running";
  hold(true);
  try {
    const say = (/** @type {string} */ doing) => output.replaceChildren(make("p.doing", doing));
    const { pass, shown } = await tryOut(gpu, await listCandidates(), say);
    output.replaceChildren(...shown);
    output.dataset.state = pass ? "pass" : "fail";
  } catch (error) {
    const cause = make("code", /** @type {Error} */ (error).message);
    output.replaceChildren(make("p.verdict", make("b", "Error"), cause));
    output.dataset.state = "error";
  }
  hold(false);
}

/**
 * @param {string} headline
 * @param {string} advice
 */
function stop(headline, advice) {
  if (document.body.dataset.state === "stopped") return;
  element("notice", HTMLElement).replaceChildren(make("b", headline), make("span", advice));
  document.body.dataset.state = "stopped";
}

/** Asks for no limit above the defaults, so that what passes here fits any WebGPU device. */
async function openGpu() {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) return;
  /** @type {GPUFeatureName[]} */
  const wanted = ["timestamp-query", "float32-filterable", "shader-f16"];
  const requiredFeatures = wanted.filter((name) => adapter.features.has(name));
  return { device: await adapter.requestDevice({ requiredFeatures }), info: adapter.info };
}

async function main() {
  /** @type {Gpu | undefined} */
  const gpu = await openGpu();
  if (!gpu) {
    const advice = isSecureContext
      ? "Try a current Chrome, Edge, Firefox or Safari, with hardware acceleration turned on."
      : "Browsers offer it only to pages that come over HTTPS or from localhost.";
    return stop("This browser has no WebGPU.", advice);
  }
  gpu.device.lost.then(({ message }) => stop("The GPU stopped; reload the page.", message));
  gpu.device.onuncapturederror = ({ error }) => stop("The sea cannot be drawn.", error.message);
  element("device", HTMLElement).textContent = nameOf(gpu.info);
  verifyButton.onclick = () => report(gpu, element("our-result", HTMLElement), ourCandidates);
  picker.onchange = async () => {
    const files = [...picker.files ?? []];
    if (files.length > 0) {
      await report(gpu, element("own-result", HTMLElement), () => ownCandidates(files));
    }
    // The same files can then be chosen again, once they are mended.
    picker.value = "";
  };
  try {
    gpu.scene = await Scene.create(gpu.device);
  } finally {
    verifyButton.disabled = picker.disabled = false;
  }
  await gpu.scene.play();
}

main().catch((error) => stop("The sea cannot be drawn.", error.message));

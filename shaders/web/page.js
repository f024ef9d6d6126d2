// The page: opens the GPU, draws the sea, and verifies and times shaders when it is asked to.

import { downloadLink, element, make } from "./elements.js";
import { errorTable, timeTiles } from "./results.js";
import { Scene } from "./scene.js";
import { readJson } from "./shader.js";
import { nameOf } from "./timing.js";
import { openGpu, ourCandidates, runTrials } from "./trials.js";

/** @import { Folder } from "./shader.js" */
/** @import { Candidate, OpenGpu } from "./trials.js" */
/** @typedef {OpenGpu & {scene?: Scene}} Gpu */

const verifyButton = element("verify", HTMLButtonElement);
const picker = element("own-files", HTMLInputElement);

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
async function tryOut(gpu, candidates, say) {
  const { trials, failure, vectors, result } = await runTrials(gpu, candidates, say);
  const count = trials.flatMap(({ verdicts }) => verdicts.flatMap(({ rows }) => rows)).length;
  const summary = failure ??
    `All ${count} comparisons agree with the reference on ${nameOf(gpu.info)}, ` +
      `at N = ${vectors.n} with ${vectors.cascades} cascade${vectors.cascades > 1 ? "s" : ""}.`;
  const isClaimed = candidates.some(({ description }) => description.accuracy);
  const caveat = isClaimed ? " It is held only to the accuracy that it claims." : "";
  const links = [downloadLink("Download the result", "sweep.json", new Blob([result]))];
  for (const { textures } of trials) {
    if (textures) links.push(downloadLink("Save the textures", "textures.tar", textures));
  }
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

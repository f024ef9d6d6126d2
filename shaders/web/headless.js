// The page's verifying and timing without a browser, on wgpu, which is Deno's WebGPU.
//
//     deno run --allow-read headless.js [DESCRIPTION] > sweep.json

import { readJson } from "./shader.js";
import { openGpu, ourCandidates, runTrials } from "./trials.js";

const WRONG = 1, BAD_INPUT = 2, NO_DEVICE = 3;

async function candidatesIn(/** @type {string} */ path) {
  const title = path.replace(/.*[\\/]/, ""), beside = path.slice(0, path.length - title.length);
  const folder = async (/** @type {string} */ file) =>
    new Blob([await Deno.readFile(beside + file)]);
  return [{ title, description: await readJson(folder, title), folder, isTimed: true }];
}

/**
 * @param {number} code
 * @param {string} message
 * @returns {never}
 */
function end(code, message) {
  console.error(message);
  Deno.exit(code);
}

if (Deno.args.length > 1) end(BAD_INPUT, "Name one description, or none for the exported sea.");
const gpu = await openGpu() ?? end(NO_DEVICE, "WebGPU finds no device.");
gpu.device.lost.then(({ message }) => end(NO_DEVICE, `The GPU stopped: ${message}`));
try {
  const candidates = await (Deno.args.length > 0 ? candidatesIn(Deno.args[0]) : ourCandidates());
  const { failure, result } = await runTrials(gpu, candidates, console.error);
  console.log(result);
  end(failure ? WRONG : 0, failure ? `FAIL: ${failure}` : "PASS");
} catch (error) {
  end(BAD_INPUT, /** @type {Error} */ (error).message);
}

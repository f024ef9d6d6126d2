// A pipeline's textures as a tar archive of npy files, with a script that gives them to `check`.

import { EXPORTED } from "./ocean.js";
import { guarded } from "./pipeline.js";
import { fieldOutputs } from "./port.js";

/** @import { Pipeline } from "./pipeline.js" */

const TIMES = [0, 1.5, 100];
const TAR_BLOCK = 512, NPY_HEADER = 128;

function npyOf(/** @type {Float32Array<ArrayBuffer>} */ pixels, /** @type {number} */ n) {
  const shape = `(${n}, ${n}, ${pixels.length / (n * n)})`;
  const header = `{'descr': '<f4', 'fortran_order': False, 'shape': ${shape}}`;
  const start = [Uint8Array.of(0x93), "NUMPY", Uint8Array.of(1, 0, NPY_HEADER - 10, 0)];
  return new Blob([...start, header.padEnd(NPY_HEADER - 11) + "\n", pixels]);
}

function tarOf(/** @type {Map<string, Blob>} */ files) {
  const octal = (/** @type {number} */ value, /** @type {number} */ width) =>
    value.toString(8).padStart(width - 1, "0") + "\0";
  const entries = [...files].flatMap(([name, file]) => {
    const now = Math.floor(Date.now() / 1000);
    const start = name.padEnd(100, "\0") + octal(0o644, 8) + octal(0, 8) + octal(0, 8) +
      octal(file.size, 12) + octal(now, 12);
    const sum = [...`${start}        0`].reduce((total, letter) => total + letter.charCodeAt(0), 0);
    const header = `${start}${octal(sum, 8)}0`.padEnd(TAR_BLOCK, "\0");
    return [header, file, new Uint8Array(-file.size & (TAR_BLOCK - 1))];
  });
  return new Blob([...entries, new Uint8Array(2 * TAR_BLOCK)], { type: "application/x-tar" });
}

/** @returns {Promise<Blob>} */
export async function saveTextures(/** @type {Pipeline} */ pipeline) {
  const outputs = fieldOutputs(pipeline), files = new Map();
  const fileOf = (/** @type {number} */ index, /** @type {number} */ time) =>
    `texture${index}_cascade${outputs[index].cascade}_t${time}.npy`;
  for (const time of TIMES) {
    await guarded(pipeline.device, () => pipeline.run(["frame"], [{ time }]));
    for (const [index, output] of outputs.entries()) {
      files.set(fileOf(index, time), npyOf(await pipeline.read(output), output.resource.width));
    }
  }

  const quoted = (/** @type {unknown} */ word) => `'${String(word).replaceAll("'", "'\\''")}'`;
  const declared = Object.entries(pipeline.plan.description.conventions ?? {})
    .flatMap(([key, value]) =>
      key !== "flip-y" ? `--${key} ${quoted(value)}` : value ? "--flip-y" : []
    );
  const golden = ["ocean-bench golden scenario.ini --formats npy -o vectors", `--time ${TIMES}`];
  const checks = [...new Set(outputs.map((output) => output.cascade))].map((cascade) => {
    const own = [...outputs.keys()].filter((index) => outputs[index].cascade === cascade);
    const channels = own.flatMap((index) => {
      const { channels, resource } = outputs[index];
      return Array.from({ length: resource.format?.channels ?? 0 }, (_, i) => channels[i] ?? "-");
    });
    const sources = TIMES.map((time) => own.map((index) => fileOf(index, time)).join("+"));
    return `ocean-bench check ${sources.join(" ")} --channels=${
      quoted(channels)
    } --time ${TIMES} ` +
      `--golden vectors --cascade-index ${cascade} || status=$?`;
  });
  const script = ["status=0", `${[...golden, ...declared].join(" ")} || exit`, ...checks];
  files.set("check.sh", new Blob([`${script.join("\n")}\nexit $status\n`]));
  files.set("scenario.ini", await EXPORTED("scenario.ini"));
  return tarOf(files);
}

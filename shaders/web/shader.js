// WGSL files: reading them, their defines and includes, and the bindings that they declare.

/**
 * Gives a file of a folder, which may be on a server or among those that a visitor picked.
 * @typedef {(path: string) => Promise<Blob>} Folder
 */

/** @typedef {{text: string, place: string}} Line */
/** @typedef {{name: string, space: string, type: string}} Declaration */
/** @typedef {{module: GPUShaderModule, entryPoint: string, declarations: Map<string, Declaration>}} Shader */

/** @returns {Folder} */
export function folderAt(/** @type {URL | string} */ base) {
  return async (path) => {
    const response = await fetch(new URL(path, base));
    if (!response.ok) throw new Error(`cannot read ${path}: HTTP status ${response.status}`);
    return response.blob();
  };
}

/**
 * @param {Folder} folder
 * @param {string} path
 */
export async function readJson(folder, path) {
  const text = await (await folder(path)).text();
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`${path}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}

/**
 * WGSL has no include guards, so each file is put in once.
 * @param {Folder} folder
 * @param {string} path
 * @returns {Promise<Line[]>}
 */
async function readLines(folder, path, seen = new Set([path])) {
  const lines = [];
  for (const [index, text] of (await (await folder(path)).text()).split(/\r?\n/).entries()) {
    const name = text.match(/^#include "(.*)"/)?.[1], included = path.replace(/[^/]*$/, "") + name;
    if (!name) lines.push({ text, place: `${path}:${index + 1}` });
    else if (!seen.has(included)) {
      lines.push(...await readLines(folder, included, seen.add(included)));
    }
  }
  return lines;
}

/** The words of a function, and of all that it calls. */
function wordsOf(/** @type {string} */ code, /** @type {string} */ name) {
  const functions = [...code.matchAll(/\bfn\s+(\w+)(.*?)(?=\bfn\s|$)/gs)];
  const words = new Set([name]);
  for (const word of words) {
    const body = functions.find((found) => found[1] === word)?.[2];
    for (const inner of body?.match(/\w+/g) ?? []) words.add(inner);
  }
  return words;
}

/**
 * WebGPU does not tell what a shader binds, and its automatic layouts refuse unused bindings.
 * Entry points may give one binding different meanings, so the one that `entry` uses wins.
 * @param {string} code
 * @param {string} entry
 * @returns {Map<string, Declaration>} by "GROUP.BINDING"
 */
function declarationsOf(code, entry) {
  const bare = code.replace(/\/\/.*|\/\*[^]*?\*\//g, "");
  const pattern = /((?:@\w+\s*\([^)]*\)\s*)+)var\s*(?:<([^>]*)>)?\s*(\w+)\s*:\s*([^;]+);/g;
  const used = wordsOf(bare.replace(pattern, ""), entry), declarations = new Map();
  for (const [, attributes, space = "", name, written] of bare.matchAll(pattern)) {
    const key = ["group", "binding"]
      .map((word) => attributes.match(new RegExp(`@${word}\\s*\\(\\s*(\\d+)`))?.[1]).join(".");
    const alias = bare.match(new RegExp(`alias\\s+${written.match(/\w+/)}\\s*=([^;]+);`));
    if (used.has(name) || !declarations.has(key)) {
      declarations.set(key, { name, space, type: (alias?.[1] ?? written).trim() });
    }
  }
  return declarations;
}

/**
 * A define becomes a constant, in place of any that the file has of that name.
 * @param {GPUDevice} device
 * @param {Folder} folder
 * @param {string} path
 * @param {Record<string, number>} [defines]
 * @param {string} [entryPoint]
 * @returns {Promise<Shader>}
 */
export async function compile(device, folder, path, defines = {}, entryPoint = "main") {
  if (!path.endsWith(".wgsl")) {
    throw new Error(`${path} is not WGSL; ocean-bench verify --pipeline runs the other languages`);
  }
  const lines = (await readLines(folder, path))
    .filter(({ text }) => !Object.hasOwn(defines, text.match(/^const (\w+) = .*;/)?.[1] ?? ""));
  for (const [name, value] of Object.entries(defines)) {
    lines.push({ text: `const ${name} = ${value};`, place: `the define ${name}` });
  }
  const code = lines.map((line) => line.text).join("\n");
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code, label: path });
  const [refusal, { messages }] = await Promise.all([
    device.popErrorScope(),
    module.getCompilationInfo(),
  ]);
  const fault = messages.find((message) => message.type === "error");
  if (fault) throw new Error(`${lines[fault.lineNum - 1]?.place ?? path}: ${fault.message}`);
  if (refusal) throw new Error(`${path}: ${refusal.message}`);
  return { module, entryPoint, declarations: declarationsOf(code, entryPoint) };
}

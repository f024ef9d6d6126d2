// The open sea for WebGPU.
//
//     const ocean = await Ocean.create(device);
//     ocean.setSea({ systems: [jonswap(ocean.sea, { wind: 12 })], choppiness: 1.2 });
//     ocean.update(seconds); // every frame, before your own submission
//
// Then bind ocean.uniforms, ocean.displacement, ocean.derivatives and ocean.foam, and draw with the
// functions of sampling.wgsl.

import { planOf } from "./description.js";
import { Pipeline } from "./pipeline.js";
import { folderAt, readJson } from "./shader.js";
import { seaBlock } from "./state.js";

export { jonswap } from "./state.js";

/** @import { Description, Resource } from "./description.js" */
/** @import { Folder } from "./shader.js" */
/** @import { Sea } from "./state.js" */

/** The folder that `export` wrote. */
export const EXPORTED = folderAt(import.meta.url);

const MAX_CASCADES = 8, MAX_SYSTEMS = 8;

/**
 * Our shaders with textures of 16 or 32 bits, whichever they were exported with.
 * @param {16 | 32} [bits]
 * @returns {Promise<{description: Description, folder: Folder}>}
 */
export async function ourShaders(bits) {
  /** @type {Folder} */
  const folder = !bits ? EXPORTED : async (path) => {
    const text = await (await EXPORTED(path)).text();
    // A shader that stays the same need not be compiled again.
    if (!/rgba(16|32)f/.test(text)) return new Blob([text]);
    const chosen = text.replace(/rgba(16|32)f/g, `rgba${bits}f`);
    return new Blob([chosen.replace(/^const FP16 = \d/m, `const FP16 = ${Number(bits === 16)}`)]);
  };
  return { description: await readJson(folder, "pipeline.json"), folder };
}

/** The contents of the fills `sea` and `spectra`. */
export async function stateFill(/** @type {Sea} */ sea, /** @type {Resource} */ resource) {
  if (resource.entry.fill === "sea") return seaBlock(sea);
  if (resource.entry.fill === "spectra") return (await EXPORTED("spectra.bin")).arrayBuffer();
  throw new Error(`${resource.name}: "${resource.entry.fill}" is not a fill`);
}

export class Ocean {
  #pipeline;
  /** @type {{time: number, corner: number[]} | undefined} */
  #last;

  /**
   * Use `Ocean.create`.
   * @param {Pipeline} pipeline
   * @param {Sea} sea
   */
  constructor(pipeline, sea) {
    this.#pipeline = pipeline;
    /** Change it with `setSea`. */
    this.sea = sea;
    this.uniforms = /** @type {GPUBuffer} */ (pipeline.object("sea"));
    this.displacement = /** @type {GPUTexture} */ (pipeline.object("displacement"));
    this.derivatives = /** @type {GPUTexture} */ (pipeline.object("derivatives"));
    this.foam = /** @type {GPUTexture} */ (pipeline.object("foam"));
    this.setSea({});
  }

  /**
   * @param {GPUDevice} device
   * @param {object} [options]
   * @param {Partial<Sea>} [options.sea] changes to the exported sea
   * @param {16 | 32} [options.bits] of the textures; only 16 can be filtered on every device
   * @param {boolean} [options.mipmaps] leaves room for mipmaps, which are yours to fill
   */
  static async create(device, { sea: changes, bits, mipmaps } = {}) {
    /** @type {Sea} */
    const exported = await readJson(EXPORTED, "sea.json"), sea = { ...exported, ...changes };
    if (sea.n !== exported.n) throw new Error(`for another N, export with --n ${sea.n}`);
    const { description, folder } = await ourShaders(bits);
    // The description's foam stays round the origin; ours follows the camera.
    const corners = ["corner_x", "corner_y", "last_corner_x", "last_corner_y"];
    description.buffers?.frame.values?.splice(4, 4, ...corners.map((name) => `i32 ${name}`));
    const pipeline = await Pipeline.create(
      device,
      planOf(description, sea),
      folder,
      (resource) => stateFill(sea, resource),
      (resource) => mipmaps ? Math.log2(resource.width) + 1 : 1,
    );
    return new Ocean(pipeline, sea);
  }

  /**
   * Compiles nothing. Another number of cascades needs another Ocean.
   * @param {Partial<Sea>} changes
   */
  setSea(changes) {
    const sea = { ...this.sea, ...changes };
    if (sea.n !== this.sea.n || sea.cascade_count !== this.sea.cascade_count) {
      throw new Error("n and cascade_count are fixed; create another Ocean");
    }
    if (sea.cascade_count > Math.min(sea.tiles.length, MAX_CASCADES)) {
      throw new Error(`there are at most ${MAX_CASCADES} cascades, and each needs a tile`);
    }
    if (sea.systems.length > MAX_SYSTEMS) {
      throw new Error(`there are at most ${MAX_SYSTEMS} wave systems`);
    }
    if (sea.systems.some(({ tables }) => tables.length > 0 && tables.length < sea.cascade_count)) {
      throw new Error(`a tabulated spectrum needs an export with --cascades ${sea.cascade_count}`);
    }
    this.sea = sea;
    this.#pipeline.device.queue.writeBuffer(this.uniforms, 0, seaBlock(sea));
    this.#pipeline.run(["setup"], [{ time: 0 }]);
  }

  /**
   * Submits the textures' frame at a time in seconds. A time before the last clears the foam.
   * @param {number} time
   * @param {number[]} [centre] of the foam's window, in metres along the horizontal axes
   */
  update(time, centre = [0, 0]) {
    if (time === this.#last?.time) {
      return this.#pipeline.run(["frame"], [{ time, names: namesOf([0, 0], [0, 0]) }]);
    }
    const corner = centre.map((x) => Math.round(x / this.sea.foam_cell - this.foam.width / 2));
    const last = this.#last ?? { time, corner };
    const step = Math.max(time - last.time, 0);
    this.#pipeline.run(["frame", "foam"], [{ time, step, names: namesOf(corner, last.corner) }]);
    this.#last = { time, corner };
  }

  destroy() {
    this.#pipeline.destroy();
  }
}

function namesOf(/** @type {number[]} */ [x, y], /** @type {number[]} */ [lastX, lastY]) {
  return { corner_x: x, corner_y: y, last_corner_x: lastX, last_corner_y: lastY };
}

// Runs a pipeline description through WebGPU: ours, or anyone's.

import { within } from "./description.js";
import { evaluate } from "./expression.js";
import { create, read, write } from "./resources.js";
import { compile } from "./shader.js";

/** @import { Binding, Output, Pass, Plan, Resource } from "./description.js" */
/** @import { Declaration, Folder, Shader } from "./shader.js" */
/** @typedef {keyof Plan["passes"]} Stage */

/**
 * When a frame is, in seconds. `step` is the time since the foam last advanced, or 0 to clear it,
 * and `names` may give further values by name.
 * @typedef {{time: number, step?: number, names?: Record<string, number>}} Moment
 */

/**
 * @typedef {object} Dispatch
 * @property {Pass} pass
 * @property {GPUComputePipeline} pipeline
 * @property {{group: GPUBindGroup, blocks: string[][]}[]} groups each with its blocks of values
 */

export const TICKS_PER_SECOND = 2 ** 20;

// Each use of a block of values has a slot of its own, so that many frames go in one submission.
const SLOT_BYTES = 256, SLOTS = 8192;

/**
 * WebGPU reports its errors later and elsewhere; this throws them.
 * @template T
 * @param {GPUDevice} device
 * @param {() => T | Promise<T>} work
 */
export async function guarded(device, work) {
  device.pushErrorScope("out-of-memory");
  device.pushErrorScope("validation");
  const [outcome] = await Promise.allSettled([(async () => await work())()]);
  const errors = await Promise.all([device.popErrorScope(), device.popErrorScope()]);
  const error = errors.find(Boolean);
  if (error) throw new Error(error.message);
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}

/**
 * @param {Binding["target"]} target
 * @param {Declaration} declared
 * @returns {Omit<GPUBindGroupLayoutEntry, "binding" | "visibility">}
 */
function layoutOf(target, { name, space, type }) {
  const isSampler = typeof target === "string";
  const given = isSampler ? "sampler" : target.resource.isTexture ? "texture" : "buffer";
  const wanted = space ? "buffer" : type.startsWith("sampler") ? "sampler" : "texture";
  if (given !== wanted) throw new Error(`${name} is a ${wanted}, and is given a ${given}`);
  if (isSampler) return { sampler: { type: target === "linear" ? "filtering" : "non-filtering" } };
  const { entry, format } = target.resource;
  if (wanted === "buffer" || !format) {
    const storage = space.includes("read_write") ? "storage" : "read-only-storage";
    const type = space.includes("uniform") ? "uniform" : storage;
    return { buffer: { type, hasDynamicOffset: Boolean(entry.values) } };
  }
  const viewDimension = type.includes("_array") ? "2d-array" : "2d";
  const access = type.match(/^texture_storage.*,\s*(\w+)/s)?.[1];
  if (!access) {
    const sampleType = format.isHalf ? "float" : "unfilterable-float";
    return { texture: { viewDimension, sampleType } };
  }
  const mode = access === "read" ? "read-only" : access === "write" ? "write-only" : "read-write";
  return { storageTexture: { viewDimension, format: format.name, access: mode } };
}

export class Pipeline {
  /** @type {Map<Resource, GPUBuffer | GPUTexture>} */
  #objects = new Map();
  /** @type {Map<string, Shader>} */
  #shaders = new Map();
  /** @type {Map<string, Promise<GPUComputePipeline>>} */
  #compiled = new Map();
  /** @type {Record<Stage, Dispatch[]>} */
  #dispatches = { setup: [], frame: [], foam: [] };
  #slots;

  /**
   * Use `Pipeline.create`.
   * @param {GPUDevice} device
   * @param {Plan} plan
   */
  constructor(device, plan) {
    this.device = device;
    this.plan = plan;
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST;
    this.#slots = device.createBuffer({ size: SLOTS * SLOT_BYTES, usage });
  }

  /**
   * Compiles the shaders, and makes and fills the resources. No pass has run yet.
   * @param {GPUDevice} device
   * @param {Plan} plan
   * @param {Folder} folder holds the files that the description names
   * @param {(resource: Resource) => ArrayBuffer | Promise<ArrayBuffer>} fill gives a `fill`'s bytes
   * @param {(resource: Resource) => number} [levels] of a texture; passes see only the first
   */
  static async create(device, plan, folder, fill, levels = () => 1) {
    const pipeline = new Pipeline(device, plan);
    try {
      await guarded(device, async () => {
        await pipeline.#compileShaders(folder);
        for (const resource of plan.resources) {
          const { file, fill: kind } = resource.entry;
          const bytes = file ? (await folder(file)).arrayBuffer() : kind ? fill(resource) : null;
          pipeline.#addResource(resource, await bytes, levels(resource));
        }
        for (const stage of /** @type {Stage[]} */ (["setup", "frame", "foam"])) {
          const prepared = plan.passes[stage].map((pass) => pipeline.#prepare(pass));
          pipeline.#dispatches[stage] = await Promise.all(prepared);
        }
      });
      return pipeline;
    } catch (error) {
      pipeline.destroy();
      throw error;
    }
  }

  async #compileShaders(/** @type {Folder} */ folder) {
    const { description, passes, defines } = this.plan;
    const used = new Set(Object.values(passes).flat().map((pass) => pass.shader));
    await Promise.all([...used].map(async (name) => {
      const entry = description.shaders[name];
      if (!entry) throw new Error(`"shaders" has no ${name}`);
      const { file, entry: entryPoint } = typeof entry === "string" ? { file: entry } : entry;
      this.#shaders.set(name, await compile(this.device, folder, file, defines, entryPoint));
    }));
  }

  /**
   * @param {Pass} pass
   * @param {Binding} bound
   */
  #layoutOf(pass, { group, binding, target }) {
    return within(`pass ${pass.shader}: binding ${group}.${binding}`, () => {
      const declared = this.#shaders.get(pass.shader)?.declarations.get(`${group}.${binding}`);
      if (!declared) throw new Error("the shader does not declare it");
      const layout = { binding, visibility: GPUShaderStage.COMPUTE, ...layoutOf(target, declared) };
      if (layout.texture && this.device.features.has("float32-filterable")) {
        layout.texture.sampleType = "float";
      }
      return layout;
    });
  }

  /**
   * @param {Resource} resource
   * @param {ArrayBuffer | null} bytes
   * @param {number} levels
   */
  #addResource(resource, bytes, levels) {
    if (resource.entry.values) return;
    resource.layerBytes ||= bytes?.byteLength ?? 0;
    const isStored = Object.values(this.plan.passes).flat().some((pass) =>
      pass.bindings.some((bound) =>
        typeof bound.target !== "string" && bound.target.resource === resource &&
        this.#layoutOf(pass, bound).storageTexture
      )
    );
    const object = create(this.device, resource, { isStored, levels });
    this.#objects.set(resource, object);
    // All ones are NaN in either precision, so a sample that is never written fails.
    if (this.plan.outputs.some((output) => output.resource === resource)) {
      bytes ??= new Uint8Array(resource.layerBytes * resource.layers).fill(255).buffer;
    }
    if (bytes) write(this.device, resource, object, bytes);
  }

  /**
   * @param {Binding["target"]} target
   * @param {GPUBindGroupLayoutEntry} layout
   * @returns {GPUBindingResource}
   */
  #bindingResource(target, layout) {
    if (typeof target === "string") {
      const edges = /** @type {const} */ ({ addressModeU: "repeat", addressModeV: "repeat" });
      return this.device.createSampler({ ...edges, magFilter: target, minFilter: target });
    }
    const { resource, layer } = target, object = this.#objects.get(resource);
    if (!object) return { buffer: this.#slots, size: SLOT_BYTES };
    if (object instanceof GPUBuffer) {
      const size = resource.layerBytes;
      return { buffer: object, ...layer === undefined ? {} : { offset: layer * size, size } };
    }
    const dimension = (layout.texture ?? layout.storageTexture)?.viewDimension;
    const arrayLayerCount = layer === undefined ? resource.layers : 1;
    return object.createView({
      dimension,
      baseArrayLayer: layer,
      arrayLayerCount,
      mipLevelCount: 1,
    });
  }

  /** @returns {Promise<Dispatch>} */
  async #prepare(/** @type {Pass} */ pass) {
    const { device } = this, label = `pass ${pass.shader}`;
    const length = Math.max(-1, ...pass.bindings.map((bound) => bound.group)) + 1;
    const groups = Array.from({ length }, (_, index) => {
      const bindings = pass.bindings.filter((bound) => bound.group === index)
        .sort((a, b) => a.binding - b.binding);
      const layouts = bindings.map((bound) => this.#layoutOf(pass, bound));
      const layout = device.createBindGroupLayout({ label, entries: layouts });
      const entries = bindings.map(({ binding, target }, i) => (
        { binding, resource: this.#bindingResource(target, layouts[i]) }
      ));
      const blocks = bindings.flatMap(({ target }) =>
        typeof target !== "string" && target.resource.entry.values
          ? [target.resource.entry.values]
          : []
      );
      return { layouts, layout, blocks, group: device.createBindGroup({ label, layout, entries }) };
    });
    const key = JSON.stringify([pass.shader, groups.map((group) => group.layouts)]);
    const { module, entryPoint } = /** @type {Shader} */ (
      this.#shaders.get(pass.shader)
    );
    const compiling = this.#compiled.get(key) ?? device.createComputePipelineAsync({
      label,
      layout: device.createPipelineLayout({ bindGroupLayouts: groups.map((g) => g.layout) }),
      compute: { module, entryPoint },
    }).catch((cause) => Promise.reject(new Error(`${label}: ${cause.message}`, { cause })));
    this.#compiled.set(key, compiling);
    return { pass, pipeline: await compiling, groups };
  }

  /** How many frames one call of `run` can take. */
  get mostFrames() {
    const blocks = this.#dispatches.frame.flatMap(({ groups }) => groups.flatMap((g) => g.blocks));
    return Math.floor(SLOTS / Math.max(blocks.length, this.#dispatches.frame.length));
  }

  /**
   * Submits these stages at each moment in turn, and returns at once.
   * @param {Stage[]} stages
   * @param {Moment[]} moments
   * @param {GPUComputePassTimestampWrites} [timestampWrites]
   */
  run(stages, moments, timestampWrites) {
    this.device.queue.submit([this.record(stages, moments, timestampWrites)]);
  }

  /**
   * The same without submitting. It must be submitted before other moments are recorded.
   * @param {Stage[]} stages
   * @param {Moment[]} moments
   * @param {GPUComputePassTimestampWrites} [timestampWrites]
   */
  record(stages, moments, timestampWrites) {
    const encoder = this.device.createCommandEncoder();
    const compute = encoder.beginComputePass({ timestampWrites });
    /** @type {ArrayBuffer[]} */
    const slots = [];
    for (const moment of moments) {
      for (const { pass, pipeline, groups } of stages.flatMap((stage) => this.#dispatches[stage])) {
        compute.setPipeline(pipeline);
        groups.forEach(({ group, blocks }, index) => {
          const used = blocks.map((values) => slots.push(packValues(values, pass, moment)) - 1);
          compute.setBindGroup(index, group, used.map((slot) => slot * SLOT_BYTES));
        });
        compute.dispatchWorkgroups(pass.groups[0], pass.groups[1], pass.groups[2]);
      }
    }
    compute.end();
    const bytes = new Uint8Array(slots.length * SLOT_BYTES);
    slots.forEach((slot, index) => bytes.set(new Uint8Array(slot), index * SLOT_BYTES));
    // Deno 2.8 crashes on an empty write.
    if (slots.length > 0) this.device.queue.writeBuffer(this.#slots, 0, bytes);
    return encoder.finish();
  }

  /** The buffer or texture that was declared by this name. */
  object(/** @type {string} */ name) {
    return [...this.#objects].find(([resource]) => resource.name === name)?.[1];
  }

  /** One layer's samples, as [y][x][channel]. */
  read(/** @type {Output} */ { resource, layer }) {
    const source = /** @type {GPUBuffer | GPUTexture} */ (this.#objects.get(resource));
    return read(this.device, resource, source, layer);
  }

  destroy() {
    for (const object of [this.#slots, ...this.#objects.values()]) object.destroy();
  }
}

/**
 * @param {string[]} values such as "f32 time"
 * @param {Pass} pass
 * @param {Moment} moment
 */
function packValues(values, pass, moment) {
  const ticks = Math.round(moment.time * TICKS_PER_SECOND);
  const names = {
    ...pass.names,
    ...moment.names,
    time: ticks / TICKS_PER_SECOND,
    step: moment.step ?? 0,
    ticks_low: ticks >>> 0,
    ticks_high: Math.floor(ticks / 2 ** 32) >>> 0,
  };
  if (4 * values.length > SLOT_BYTES) throw new Error(`a block holds ${SLOT_BYTES / 4} values`);
  const block = new DataView(new ArrayBuffer(4 * values.length));
  values.forEach((value, index) => {
    const [, type, text] = value.match(/^([fiu]32) (.*)/) ?? [];
    if (!type) throw new Error(`the value "${value}" must start with f32, u32 or i32`);
    if (type === "f32") block.setFloat32(4 * index, evaluate(text, names), true);
    else block.setUint32(4 * index, evaluate(text, names), true);
  });
  return block.buffer;
}

// Draws an Ocean on a canvas, with view.wgsl.

import { EXPORTED } from "./ocean.js";
import { compile } from "./shader.js";

/** @import { Ocean } from "./ocean.js" */

// The camera looks a little to one side of the oncoming waves.
const OFF_THE_WIND = 0.45, FOAM_AHEAD = 0.8;
const SAMPLES = 4;

// A GPU that is only software would take seconds over the fine picture.
const FINE = { RINGS: 320, SPOKES: 192, anisotropy: 8 },
  COARSE = { RINGS: 64, SPOKES: 24, anisotropy: 1 };
const qualityOf = (/** @type {GPUDevice} */ device) =>
  device.adapterInfo?.isFallbackAdapter ? COARSE : FINE;

/** Strips of triangles, from the nearest ring outwards. */
function meshIndices(/** @type {typeof FINE} */ { RINGS, SPOKES }) {
  const indices = [];
  for (let ring = 0; ring < RINGS; ring++) {
    for (let spoke = 0; spoke <= SPOKES; spoke++) {
      indices.push(ring * (SPOKES + 1) + spoke, (ring + 1) * (SPOKES + 1) + spoke);
    }
    indices.push(0xffffffff);
  }
  return Uint32Array.from(indices);
}

/** The significant height of the wind's sea, or a guess for another, to place the camera by. */
function waveHeightOf(/** @type {Ocean} */ { sea }) {
  const heights = sea.systems.map(({ kind, alpha, peak_omega, wind }) =>
    kind === 2
      ? 2.2 * Math.sqrt(alpha) * sea.gravity / peak_omega ** 2
      : 0.21 * wind ** 2 / sea.gravity
  );
  return Math.hypot(...heights);
}

export class View {
  /** @type {GPUTexture[]} */
  #targets = [];

  /**
   * @param {GPUDevice} device
   * @param {HTMLCanvasElement} canvas
   * @param {Ocean} ocean tells where the waves come from
   */
  static async create(device, canvas, ocean) {
    const HEADING = (90 - ocean.sea.systems[0].from) * Math.PI / 180 + OFF_THE_WIND;
    const { RINGS, SPOKES } = qualityOf(device), defines = { HEADING, FOAM_AHEAD, RINGS, SPOKES };
    const [{ module }, mipmaps] = await Promise.all([
      compile(device, EXPORTED, "view.wgsl", defines),
      compile(device, EXPORTED, "mipmaps.wgsl"),
    ]);
    const format = navigator.gpu.getPreferredCanvasFormat();
    const drawing = ["water", "sky"].map((name) =>
      device.createRenderPipelineAsync({
        layout: "auto",
        vertex: { module, entryPoint: `${name}_vertex` },
        fragment: { module, entryPoint: `${name}_fragment`, targets: [{ format }] },
        primitive: { topology: "triangle-strip", stripIndexFormat: "uint32" },
        depthStencil: {
          format: "depth32float",
          depthWriteEnabled: true,
          depthCompare: "greater-equal",
        },
        multisample: { count: SAMPLES },
      })
    );
    const compute = { module: mipmaps.module };
    const shrinking = await device.createComputePipelineAsync({ layout: "auto", compute });
    const [water, sky] = await Promise.all(drawing);
    return new View(device, canvas, HEADING, { water, sky, shrinking });
  }

  /**
   * Use `View.create`.
   * @param {GPUDevice} device
   * @param {HTMLCanvasElement} canvas
   * @param {number} heading
   * @param {{water: GPURenderPipeline, sky: GPURenderPipeline, shrinking: GPUComputePipeline}} pipelines
   */
  constructor(device, canvas, heading, pipelines) {
    this.device = device;
    this.heading = heading;
    this.pipelines = pipelines;
    this.context = /** @type {GPUCanvasContext} */ (canvas.getContext("webgpu"));
    this.context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
    const { UNIFORM, INDEX, COPY_DST } = GPUBufferUsage, indices = meshIndices(qualityOf(device));
    this.uniforms = device.createBuffer({ size: 32, usage: UNIFORM | COPY_DST });
    this.indices = device.createBuffer({ size: indices.byteLength, usage: INDEX | COPY_DST });
    device.queue.writeBuffer(this.indices, 0, indices);
    this.sampler = device.createSampler({
      addressModeU: "repeat",
      addressModeV: "repeat",
      magFilter: "linear",
      minFilter: "linear",
      mipmapFilter: "linear",
      maxAnisotropy: qualityOf(device).anisotropy,
    });
  }

  /**
   * @param {GPURenderPipeline | GPUComputePipeline} pipeline
   * @param {Record<number, GPUBindingResource>} resources by binding
   */
  #groupOf(pipeline, resources) {
    const entries = Object.entries(resources).map(([key, resource]) => ({
      binding: +key,
      resource,
    }));
    return this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  }

  /** Where the foam's window is centred. */
  foamCentre(/** @type {Ocean} */ ocean) {
    const distance = FOAM_AHEAD * ocean.sea.foam_cell * ocean.foam.width / 2;
    return [distance * Math.cos(this.heading), distance * Math.sin(this.heading)];
  }

  /**
   * @param {GPUCommandEncoder} encoder
   * @param {Ocean} ocean
   */
  #makeMipmaps(encoder, ocean) {
    const pass = encoder.beginComputePass(), { shrinking } = this.pipelines;
    pass.setPipeline(shrinking);
    for (const maps of [ocean.displacement, ocean.derivatives, ocean.foam]) {
      for (let level = 1; level < maps.mipLevelCount; level++) {
        const [finer, coarser] = [level - 1, level].map((baseMipLevel) =>
          maps.createView({ dimension: "2d-array", baseMipLevel, mipLevelCount: 1 })
        );
        const groups = Math.ceil((maps.width >> level) / 8);
        pass.setBindGroup(0, this.#groupOf(shrinking, [finer, this.sampler, coarser]));
        pass.dispatchWorkgroups(groups, groups, maps.depthOrArrayLayers);
      }
    }
    pass.end();
  }

  /** The multisampled colour and depth that go with the canvas. */
  #targetsFor(/** @type {GPUTexture} */ { width, height, format }) {
    if (this.#targets[0]?.width !== width || this.#targets[0]?.height !== height) {
      for (const target of this.#targets) target.destroy();
      const usage = GPUTextureUsage.RENDER_ATTACHMENT;
      this.#targets = [format, /** @type {const} */ ("depth32float")].map((format) =>
        this.device.createTexture({ size: [width, height], format, sampleCount: SAMPLES, usage })
      );
    }
    return this.#targets.map((target) => target.createView());
  }

  /**
   * Draws the frame that the ocean's textures hold.
   * @param {Ocean} ocean with mipmaps
   * @param {number} time
   */
  draw(ocean, time) {
    const screen = this.context.getCurrentTexture(), { water, sky } = this.pipelines;
    const waveHeight = waveHeightOf(ocean), upwards = screen.width > screen.height ? 0.36 : 0.46;
    const lens = [upwards * screen.width / screen.height, upwards];
    const slopeVariance = 0.003 + 0.002 * ocean.sea.systems[0].wind;
    const values = [2.5 + 0.98 * waveHeight, waveHeight, ...lens, slopeVariance, time];
    this.device.queue.writeBuffer(this.uniforms, 0, Float32Array.from(values));

    const encoder = this.device.createCommandEncoder(), [colour, depth] = this.#targetsFor(screen);
    this.#makeMipmaps(encoder, ocean);
    const pass = encoder.beginRenderPass({
      colorAttachments: [
        { view: colour, resolveTarget: screen.createView(), loadOp: "clear", storeOp: "discard" },
      ],
      depthStencilAttachment: {
        view: depth,
        depthClearValue: 0,
        depthLoadOp: "clear",
        depthStoreOp: "discard",
      },
    });
    const uniforms = { buffer: this.uniforms };
    const maps = [ocean.displacement, ocean.derivatives]
      .map((texture) => texture.createView({ dimension: "2d-array" }));
    const bound = [
      { buffer: ocean.uniforms },
      uniforms,
      this.sampler,
      ...maps,
      ocean.foam.createView(),
    ];
    pass.setPipeline(water);
    pass.setBindGroup(0, this.#groupOf(water, bound));
    pass.setIndexBuffer(this.indices, "uint32");
    pass.drawIndexed(this.indices.size / 4);
    pass.setPipeline(sky);
    pass.setBindGroup(0, this.#groupOf(sky, { 1: uniforms }));
    pass.draw(3);
    pass.end();
    this.device.queue.submit([encoder.finish()]);
  }
}

// What the tests do with an export's module, without its page.

const adapter = await navigator.gpu.requestAdapter();
const device = await adapter.requestDevice({ requiredFeatures: ["float32-filterable"] });
const kept = [];

async function modulesOf(name) {
  const files = ["ocean", "pipeline", "port", "resources", "shader", "state", "vectors"];
  return Object.assign({}, ...await Promise.all(files.map((file) => import(`/${name}/${file}.js`))));
}

/** `edits` are [file, old text, new text]. Gives the verdicts, or the error's message. */
export async function verifyEdited(name, edits, lastOnly) {
  const { EXPORTED, loadVectors, readJson, start, verify } = await modulesOf(name);
  const folder = async (path) => {
    let text = await (await EXPORTED(path)).text();
    for (const [file, old, fresh] of edits) if (file === path) text = text.replace(old, fresh);
    return new Blob([text]);
  };
  try {
    const description = await readJson(folder, "pipeline.json");
    const pipeline = await start(device, { description, folder }), vectors = await loadVectors();
    // While a pipeline lives, the browser does not compile its shaders again.
    kept.push(pipeline);
    if (lastOnly) {
      vectors.numbers = vectors.numbers.slice(-vectors.numbers.length / vectors.frames.length);
      vectors.frames = vectors.frames.slice(-1);
    }
    return await verify(pipeline, vectors);
  } catch (error) {
    return error.message;
  }
}

/** Has the browser validate every shader, and build those of the frame if `isBuilt`. */
export async function validate(name, isBuilt) {
  const { compile, ourShaders, start } = await modulesOf(name);
  const { description, folder } = await ourShaders();
  for (const file of Object.values(description.shaders)) await compile(device, folder, file);
  if (isBuilt) await start(device, { description: { ...description, setup: [] }, folder });
}

/** Every texel of the fields at that time. */
export async function fieldsAt(name, time) {
  const { fieldOutputs, ourShaders, start } = await modulesOf(name);
  const pipeline = await start(device, await ourShaders());
  kept.push(pipeline);
  pipeline.run(["frame"], [{ time }]);
  return Promise.all(fieldOutputs(pipeline).map(async (output) => ({
    cascade: output.cascade,
    channels: output.channels,
    pixels: [...await pipeline.read(output)],
  })));
}

/** The uniform block, with the wave systems of `wind` in place of its own if that is given. */
export async function blockOf(name, wind) {
  const { EXPORTED, jonswap, readJson, seaBlock } = await modulesOf(name);
  const sea = await readJson(EXPORTED, "sea.json");
  if (wind) sea.systems = [jonswap(sea, { wind })];
  return [...new Uint32Array(seaBlock(sea))];
}

const SURFACE = `#include "sampling.wgsl"
@group(0) @binding(1) var repeating: sampler;
@group(0) @binding(2) var displacement: texture_2d_array<f32>;
@group(0) @binding(3) var derivatives: texture_2d_array<f32>;
@group(0) @binding(4) var foam: texture_2d<f32>;
@group(0) @binding(5) var<storage, read_write> found: array<mat2x4f>;
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let piece = ocean_vertex(CORNER + vec2f(id.xy) / 4.0, 0.0);
    found[id.y * SIDE + id.x] = mat2x4(
        vec4(ocean_position(displacement, repeating, piece), ocean_foam(foam, repeating, piece)),
        ocean_normal(displacement, derivatives, repeating, piece));
}`;

/** The sampling functions on a grid of 0.25 m, after updates of [time, the foam's centre]. */
export async function surfaceAfter(name, changes, updates, corner, side) {
  const { compile, download, EXPORTED, guarded, Ocean } = await modulesOf(name);
  const ocean = await Ocean.create(device, { sea: { choppiness: 0.1, seed: "5" } });
  const folder = (path) => path === "surface.wgsl" ? new Blob([SURFACE]) : EXPORTED(path);
  const { module } = await compile(device, folder, "surface.wgsl", { CORNER: corner, SIDE: side });
  return guarded(device, async () => {
    ocean.setSea(changes);
    for (const [time, centre] of updates) ocean.update(time, centre);
    const pipeline = device.createComputePipeline({ layout: "auto", compute: { module } });
    const size = 32 * side * side;
    const found = device.createBuffer({ size, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC });
    const edges = { addressModeU: "repeat", addressModeV: "repeat" };
    const entries = [
      { buffer: ocean.uniforms },
      device.createSampler({ ...edges, magFilter: "linear", minFilter: "linear" }),
      ...[ocean.displacement, ocean.derivatives, ocean.foam].map((texture) => texture.createView()),
      { buffer: found },
    ].map((resource, binding) => ({ binding, resource }));
    const bytes = await download(device, size, (encoder, buffer) => {
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
      pass.dispatchWorkgroups(side / 8, side / 8);
      pass.end();
      encoder.copyBufferToBuffer(found, 0, buffer, 0, size);
    });
    return [...new Float32Array(bytes)];
  });
}

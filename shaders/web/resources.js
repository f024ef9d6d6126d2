// A description's buffers and textures on the GPU: making, filling and reading them.

/** @import { Format, Resource } from "./description.js" */

const ROW_ALIGNMENT = 256;

/**
 * @param {GPUDevice} device
 * @param {Resource} resource
 * @param {{isStored: boolean, levels: number}} texture whether a shader writes it, and its mip levels
 */
export function create(device, resource, { isStored, levels }) {
  const { name: label, format, width, height, layers } = resource;
  if (!resource.isTexture || !format) {
    const { STORAGE, UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const size = 16 * Math.ceil(resource.layerBytes * layers / 16);
    return device.createBuffer({ label, size, usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST });
  }
  const { STORAGE_BINDING, TEXTURE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
  return device.createTexture({
    label,
    format: format.name,
    size: [width, height, layers],
    mipLevelCount: levels,
    usage: (isStored ? STORAGE_BINDING : 0) | TEXTURE_BINDING | COPY_SRC | COPY_DST,
  });
}

/**
 * @param {GPUDevice} device
 * @param {Resource} resource
 * @param {GPUBuffer | GPUTexture} target
 * @param {ArrayBuffer} bytes
 */
export function write(device, resource, target, bytes) {
  const { name, width, height, layers, layerBytes } = resource;
  if (bytes.byteLength !== layerBytes * layers) {
    throw new Error(`${name} has ${layerBytes * layers} bytes, its contents ${bytes.byteLength}`);
  }
  if (target instanceof GPUBuffer) return device.queue.writeBuffer(target, 0, bytes);
  const layout = { bytesPerRow: layerBytes / height, rowsPerImage: height };
  device.queue.writeTexture({ texture: target }, bytes, layout, [width, height, layers]);
}

/**
 * Submits the copy that `encode` makes into a new buffer, and gives its bytes.
 * @param {GPUDevice} device
 * @param {number} size
 * @param {(encoder: GPUCommandEncoder, buffer: GPUBuffer) => void} encode
 */
export async function download(device, size, encode) {
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const buffer = device.createBuffer({ size, usage });
  const encoder = device.createCommandEncoder();
  encode(encoder, buffer);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const bytes = buffer.getMappedRange().slice(0);
  buffer.destroy();
  return bytes;
}

const HALVES = Float32Array.from({ length: 1 << 16 }, (_, bits) => {
  const sign = bits >> 15 ? -1 : 1, exponent = bits >> 10 & 31, fraction = bits & 1023;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
});

/**
 * One layer of a resource that has a format, as [y][x][channel].
 * @param {GPUDevice} device
 * @param {Resource} resource
 * @param {GPUBuffer | GPUTexture} source
 * @param {number} layer
 */
export async function read(device, resource, source, layer) {
  const { width, height, layerBytes } = resource, rowBytes = layerBytes / height;
  const { channels, isHalf } = /** @type {Format} */ (resource.format);
  const alignment = source instanceof GPUBuffer ? 1 : ROW_ALIGNMENT;
  const pitch = alignment * Math.ceil(rowBytes / alignment);
  const bytes = await download(device, pitch * height, (encoder, buffer) => {
    if (source instanceof GPUBuffer) {
      encoder.copyBufferToBuffer(source, layer * layerBytes, buffer, 0, layerBytes);
    } else {
      const from = { texture: source, origin: [0, 0, layer] };
      encoder.copyTextureToBuffer(from, { buffer, bytesPerRow: pitch }, [width, height]);
    }
  });
  const count = width * channels, pixels = new Float32Array(count * height);
  for (let y = 0; y < height; y++) {
    const row = new (isHalf ? Uint16Array : Float32Array)(bytes, y * pitch, count);
    for (let i = 0; i < count; i++) pixels[y * count + i] = isHalf ? HALVES[row[i]] : row[i];
  }
  return pixels;
}

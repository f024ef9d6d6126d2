// A sea state, and the shaders' uniform block `sea` that is made from it. Units are SI.

/**
 * A wind sea or a swell.
 * @typedef {object} WaveSystem
 * @property {number} kind 0 flat, 1 Phillips, 2 peaked, 3 tabulated
 * @property {number} law of spreading: 0 cos2, 1 cos2s, 2 Mitsuyasu, 3 Hasselmann, 4 Donelan, 5 isotropic
 * @property {number} flags 1 TMA's depth factor, 2 two-sided Phillips, 4 a table's tail
 * @property {number} from degrees clockwise from north, which is the second horizontal axis
 * @property {number} alpha the spectrum's level
 * @property {number} peak_omega
 * @property {number} gamma
 * @property {number} shape s of cos2s, s at the peak for Mitsuyasu, or Hasselmann's exponent
 * @property {number} wind_length Phillips' U^2/g
 * @property {number} damping Phillips' l
 * @property {number[]} tables where each cascade's table starts in `spectra`
 * @property {number} wind for people; the shaders do not read it
 */

/**
 * The contents of sea.json.
 * @typedef {object} Sea
 * @property {number} n
 * @property {number} cascade_count
 * @property {number[]} tiles longest first
 * @property {number} band_edge a cascade starts this many of its own cells out; 0 lets them overlap
 * @property {number | null} depth null for deep water
 * @property {number} gravity
 * @property {number} surface_tension
 * @property {number} choppiness
 * @property {number} loop_period a whole number of 2^-20 s, or 0
 * @property {string} seed 64 bits, in decimal
 * @property {boolean} has_fixed_amplitudes
 * @property {number} foam_threshold
 * @property {number} foam_width
 * @property {number} foam_rate
 * @property {number} foam_lifetime
 * @property {number} foam_cell
 * @property {WaveSystem[]} systems
 */

const [FLAT, PHILLIPS, PEAKED, TABULATED] = [0, 1, 2, 3];
const MAX_SYSTEMS = 8, NO_LIMIT = 2 ** 31 - 1;

// Offsets and sizes in the block, which sea.wgsl declares.
const CASCADES_AT = 64, CASCADE_BYTES = 48, SYSTEMS_AT = 448, SYSTEM_BYTES = 64, SEA_BYTES = 4544;

// omega/omega_p at which each law of spreading changes.
const BREAKS = [[], [], [1], [1.05], [0.95, 1.6], []];

const spacingOf = (/** @type {number} */ tile) => 2 * Math.PI / tile;

/** The inverse of the dispersion relation, by halving an interval of ln k. */
function wavenumberOf(/** @type {Sea} */ sea, /** @type {number} */ omega) {
  let low = 1e-30, high = 1e30;
  for (let i = 0; i < 70; i++) {
    const k = Math.sqrt(low * high), tanh = Math.tanh(k * (sea.depth ?? Infinity));
    if ((sea.gravity + sea.surface_tension / 1025 * k * k) * k * tanh < omega ** 2) low = k;
    else high = k;
  }
  return high;
}

/** The least whole squared radius, in sixteenths of a cell, that is not below k. */
function thresholdOf(/** @type {number} */ k, /** @type {number} */ dk) {
  const radius = 16 * k / dk;
  return Math.min(Math.ceil(radius * radius), NO_LIMIT);
}

/**
 * The wavenumbers that a cascade owns.
 * @param {Sea} sea
 * @param {number} cascade
 * @returns {[number, number]}
 */
export function bandOf(sea, cascade) {
  const limit = (sea.n - 1) / 2 * spacingOf(sea.tiles[cascade]);
  if (sea.band_edge === 0) return [0, limit * Math.SQRT2];
  const isLast = cascade + 1 === sea.cascade_count;
  const next = isLast ? Infinity : sea.band_edge * spacingOf(sea.tiles[cascade + 1]);
  return [cascade > 0 ? bandOf(sea, cascade - 1)[1] : 0, Math.min(next, limit)];
}

/**
 * The sea that a wind raises when it has blown for long: JONSWAP with cos^2 spreading, unless a
 * height, a peak period or a peak enhancement is given.
 * @param {Sea} sea
 * @param {{wind: number, from?: number, hs?: number, tp?: number, gamma?: number}} waves
 * @returns {WaveSystem}
 */
export function jonswap({ gravity }, { wind, from = 270, hs, tp, gamma = 3.3 }) {
  const height = hs ?? 0.21 * wind ** 2 / gravity;
  const peak = tp ? 2 * Math.PI / tp : 0.877 * gravity / wind;
  // The spectrum's integral over ln(omega/omega_p).
  const step = 1e-3;
  let integral = 0;
  for (let i = -1500; i < 6000; i++) {
    const x = Math.exp(i * step), offPeak = (x - 1) / (x < 1 ? 0.07 : 0.09);
    integral += step * x ** -4 * gamma ** Math.exp(-offPeak * offPeak / 2) *
      Math.exp(-1.25 * x ** -4);
  }
  const kind = height > 0 && Number.isFinite(peak) ? PEAKED : FLAT;
  const alpha = (height / 4 * peak ** 2 / gravity) ** 2 / integral;
  const unused = { flags: 0, shape: 0, wind_length: 0, damping: 0, tables: [] };
  return { kind, law: 0, from, alpha, peak_omega: peak, gamma, wind, ...unused };
}

/** Writes runs of values into the block, from a byte offset on. */
function writerAt(/** @type {ArrayBuffer} */ block, /** @type {number} */ offset) {
  /** @param {Float32ArrayConstructor | Float64ArrayConstructor | Uint32ArrayConstructor} Type */
  const writerOf = (Type) => (/** @type {number[]} */ ...values) => {
    new Type(block, offset, values.length).set(values);
    offset += values.length * Type.BYTES_PER_ELEMENT;
  };
  return { f32: writerOf(Float32Array), f64: writerOf(Float64Array), u32: writerOf(Uint32Array) };
}

/**
 * @param {Sea} sea
 * @param {WaveSystem} system
 * @param {number} cascade
 * @param {ReturnType<typeof writerAt>} write
 */
function writeSystem(sea, system, cascade, write) {
  const { kind, alpha, peak_omega: peak } = system;
  const dk = spacingOf(sea.tiles[cascade]), unit = dk / 16, x2 = sea.gravity * unit / peak ** 2;
  const towards = [Math.sin, Math.cos].map((part) => -131072 * part(system.from * Math.PI / 180));
  write.f32(...towards.map(Math.round), ...towards.map((part) => part - Math.round(part)));
  write.u32(kind, system.law);
  for (const x of [BREAKS[system.law][0], BREAKS[system.law][1]]) {
    write.u32(x * peak > 0 ? thresholdOf(wavenumberOf(sea, x * peak), dk) : NO_LIMIT);
  }
  // level, cutoff, damping, unit_x2, log_gamma
  const constants = {
    [FLAT]: [0, 0, 0, 0, 0],
    [PHILLIPS]: [
      256 * alpha / unit ** 2,
      1 / (unit * system.wind_length),
      unit * system.damping,
      0,
      0,
    ],
    [PEAKED]: [128 * alpha / unit ** 2, 1.25 / x2 ** 2, 0, x2, Math.log(system.gamma)],
    [TABULATED]: [128 * alpha, 0, 0, x2, 0],
  };
  write.f32(...constants[kind], system.shape);
  write.u32(system.flags, system.tables[cascade] ?? 0);
}

/** The bytes of the uniform block. */
export function seaBlock(/** @type {Sea} */ sea) {
  const block = new ArrayBuffer(SEA_BYTES), head = writerAt(block, 0), seed = BigInt(sea.seed);
  head.u32(Number(seed & 0xffffffffn), Number(seed >> 32n));
  head.f64(sea.loop_period);
  head.u32(sea.cascade_count, sea.systems.length, Number(sea.has_fixed_amplitudes));
  head.f32(sea.choppiness, sea.foam_threshold, sea.foam_width, sea.foam_rate, sea.foam_lifetime);
  head.f32(sea.foam_cell);
  sea.tiles.slice(0, sea.cascade_count).forEach((tile, cascade) => {
    const write = writerAt(block, CASCADES_AT + cascade * CASCADE_BYTES);
    const dk = spacingOf(tile), band = bandOf(sea, cascade);
    write.f64(sea.gravity / (2 * Math.PI * tile));
    write.f64(Math.min((sea.depth ?? Infinity) * dk, 1e20));
    write.f64(sea.surface_tension / (1025 * sea.gravity) * dk * dk);
    write.u32(...band.map((k) => thresholdOf(k, dk)));
    write.f32(tile, dk);
    write.u32(Math.min(Math.floor(band[1] / dk + 0.5) + 1, sea.n / 2));
    write.u32(Math.round(sea.foam_cell / tile % 1 * 2 ** 32));
    sea.systems.forEach((system, index) => {
      const offset = SYSTEMS_AT + (cascade * MAX_SYSTEMS + index) * SYSTEM_BYTES;
      writeSystem(sea, system, cascade, writerAt(block, offset));
    });
  });
  return block;
}

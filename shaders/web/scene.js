// The moving sea at the top of the page, and its controls.

import { element } from "./elements.js";
import { jonswap, Ocean } from "./ocean.js";
import { guarded } from "./pipeline.js";
import { View } from "./view.js";

/** @import { Sea } from "./state.js" */

// Foam at the threshold that the statistics use is too rare to show what it does.
const LOOK = { foam_threshold: 0.85, foam_cell: 0.3 };
const MOST_PIXELS = 2.5e6, SLOW_MS = 40, QUICK_MS = 14, LEAST_SCALE = 0.35;
const OFFERED_CASCADES = 4, FOAM_WARM_UP_STEPS = 8, FOAM_WARM_UP_SECONDS = 2;

const canvas = element("sea", HTMLCanvasElement);
const pause = element("pause", HTMLButtonElement);
const [wind, choppiness, cascades] = ["wind", "choppiness", "cascades"]
  .map((id) => element(id, HTMLInputElement));

function showValues(/** @type {Sea} */ sea) {
  const tiles = sea.tiles.slice(0, cascades.valueAsNumber).map((tile) => +tile.toPrecision(3));
  element("wind-value", HTMLElement).textContent = `${wind.valueAsNumber.toFixed(1)} m/s`;
  element("choppiness-value", HTMLElement).textContent = choppiness.valueAsNumber.toFixed(2);
  element("cascades-value", HTMLElement).textContent = `${tiles.join(" · ")} m`;
  for (const slider of [wind, choppiness, cascades]) {
    const share = (slider.valueAsNumber - +slider.min) / (+slider.max - +slider.min);
    slider.style.setProperty("--filled", `${100 * share}%`);
  }
}

export class Scene {
  #time = 0;
  #scale = 1;
  #isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  #isVisible = true;
  #isStale = true;
  /** @type {Partial<Sea>} what the controls have changed since the last frame */
  #changes = {};
  /** Set this while the GPU is wanted for something else. */
  isHeld = false;

  static async create(/** @type {GPUDevice} */ device) {
    const ocean = await Ocean.create(device, { sea: LOOK, bits: 16, mipmaps: true });
    return new Scene(device, ocean, await View.create(device, canvas, ocean));
  }

  /**
   * @param {GPUDevice} device
   * @param {Ocean} ocean
   * @param {View} view
   */
  constructor(device, ocean, view) {
    this.device = device;
    this.ocean = ocean;
    this.view = view;
    const { sea } = ocean, [{ from, wind: speed }] = sea.systems;
    const isTabulated = sea.systems.some((system) => system.tables.length > 0);
    cascades.max = `${Math.max(sea.cascade_count, isTabulated ? 1 : OFFERED_CASCADES)}`;
    wind.max = `${Math.max(+wind.max, speed)}`;
    choppiness.max = `${Math.max(+choppiness.max, sea.choppiness)}`;
    wind.valueAsNumber = speed;
    choppiness.valueAsNumber = sea.choppiness;
    cascades.valueAsNumber = sea.cascade_count;
    showValues(sea);

    const follow = (
      /** @type {HTMLInputElement} */ slider,
      /** @type {() => Partial<Sea>} */ read,
    ) => {
      slider.disabled = false;
      slider.oninput = () => {
        Object.assign(this.#changes, read());
        this.#isStale = true;
        showValues(sea);
      };
    };
    follow(wind, () => ({ systems: [jonswap(sea, { wind: wind.valueAsNumber, from })] }));
    follow(choppiness, () => ({ choppiness: choppiness.valueAsNumber }));
    follow(cascades, () => ({ cascade_count: cascades.valueAsNumber }));
    pause.disabled = false;
    pause.textContent = this.#isPlaying ? "Pause" : "Play";
    pause.onclick = () => {
      this.#isPlaying = !this.#isPlaying;
      pause.textContent = this.#isPlaying ? "Pause" : "Play";
    };
    new ResizeObserver(() => this.#isStale = true).observe(canvas);
    new IntersectionObserver(([entry]) => this.#isVisible = entry.isIntersecting).observe(canvas);
  }

  async #applyChanges() {
    const sea = { ...this.ocean.sea, ...this.#changes },
      isNew = Object.keys(this.#changes).length > 0;
    this.#changes = {};
    const isRebuilt = sea.cascade_count !== this.ocean.sea.cascade_count;
    if (isRebuilt) {
      const rebuilt = await Ocean.create(this.device, { sea, bits: 16, mipmaps: true });
      this.ocean.destroy();
      this.ocean = rebuilt;
    } else if (isNew) {
      this.ocean.setSea(sea);
    }
    // A still picture, or a new one, is given the foam that it would have had by now.
    if (isRebuilt || !canvas.dataset.frames || (isNew && !this.#isPlaying)) {
      for (let step = FOAM_WARM_UP_STEPS; step > 0; step--) {
        const time = this.#time - FOAM_WARM_UP_SECONDS * step / FOAM_WARM_UP_STEPS;
        this.ocean.update(time, this.view.foamCentre(this.ocean));
      }
    }
  }

  /** Draws fewer pixels on a GPU that cannot keep up. */
  async #drawFrame() {
    this.#isStale = false;
    await this.#applyChanges();
    const { clientWidth, clientHeight } = canvas, start = performance.now();
    const sharpest = Math.min(
      devicePixelRatio,
      Math.sqrt(MOST_PIXELS / (clientWidth * clientHeight)),
    );
    const density = sharpest * (this.#isPlaying ? this.#scale : 1);
    const [width, height] = [clientWidth, clientHeight].map((side) => Math.ceil(side * density));
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    this.ocean.update(this.#time, this.view.foamCentre(this.ocean));
    this.view.draw(this.ocean, this.#time);
    await this.device.queue.onSubmittedWorkDone();
    const taken = performance.now() - start;
    const change = taken > SLOW_MS ? 0.9 : taken < QUICK_MS ? 1.02 : 1;
    this.#scale = Math.min(Math.max(this.#scale * change, LEAST_SCALE), 1);
    canvas.dataset.frames = `${Number(canvas.dataset.frames ?? 0) + 1}`;
  }

  /** Ends only with an error. */
  async play() {
    await guarded(this.device, () => this.#drawFrame());
    document.body.dataset.state = "drawing";
    for (let last = performance.now();;) {
      const now = await new Promise(requestAnimationFrame), elapsed = (now - last) / 1000;
      last = now;
      if (this.isHeld || !this.#isVisible || !(this.#isPlaying || this.#isStale)) continue;
      if (this.#isPlaying) this.#time += Math.min(Math.max(elapsed, 0), 0.25);
      await this.#drawFrame();
    }
  }
}

// Verdicts and times as elements of the page.

import { make } from "./elements.js";
import { worstOf } from "./port.js";

/** @import { Row, Verdict } from "./port.js" */
/** @import { sweepCase } from "./timing.js" */
/** @typedef {{title: string, verdicts: Verdict[], timed?: ReturnType<typeof sweepCase>}} Trial */

const DAY = 86400;

const errorText = (/** @type {number} */ value) =>
  Number.isFinite(value) ? value.toExponential(1) : "not finite";
const timeText = (/** @type {number} */ time) =>
  time < DAY ? `${time} s` : `${Math.round(time / DAY)} days`;

/** A frame's worst error, over a bar that is full at its limit. */
function errorCell(/** @type {Verdict} */ { rows }) {
  if (rows.length === 0) return make("td.unclaimed", "not claimed");
  const { name, cascade, rel_l2, rel_l2_limit, pass } = worstOf(rows), bar = make("span.bar");
  bar.style.setProperty("--filled", `${pass ? 100 * rel_l2 / rel_l2_limit : 100}%`);
  const cell = make(pass ? "td.pass" : "td.fail", errorText(rel_l2), bar);
  cell.title = `${name} of cascade ${cascade}; the limit is ${errorText(rel_l2_limit)}`;
  return cell;
}

export function errorTable(/** @type {Trial[]} */ trials) {
  const times = trials[0].verdicts.map(({ time }) => make("th", timeText(time)));
  const rows = trials.map(({ title, verdicts }) => {
    const limits = new Set(verdicts.flatMap(({ rows }) => rows.map((row) => row.rel_l2_limit)));
    const limit = make("small", `limit ${[...limits].map(errorText).join(" to ")}`);
    return make("tr", make("th", title, limit), ...verdicts.map(errorCell));
  });
  const head = make("thead", make("tr", make("th", "Worst relative error"), ...times));
  return make("table", head, make("tbody", ...rows));
}

/** The first frame that fails, in words; or nothing. */
export function firstFailure(/** @type {Trial[]} */ trials) {
  for (const { title, verdicts } of trials) {
    for (const { time, rows } of verdicts) {
      const failed = rows.filter((row) => !row.pass);
      if (failed.length === 0) continue;
      const { cascade, name, rel_l2, max_over_rms } = worstOf(failed);
      const size = Number.isFinite(rel_l2)
        ? `is off by ${errorText(rel_l2)} of its rms, and by up to ${errorText(max_over_rms)}`
        : "has texels that are not finite, or were never written";
      return `${title}: ${failed.length} of ${rows.length} fields are wrong at ${
        timeText(time)
      }. ` +
        `The worst, ${name} of cascade ${cascade}, ${size}.`;
    }
  }
}

/** Three digits in a suitable unit. */
function duration(/** @type {number} */ us) {
  const [value, unit] = us < 1000 ? [us, "µs"] : [us / 1000, "ms"];
  return [`${+value.toPrecision(3)}`, unit];
}

export function timeTiles(/** @type {Trial[]} */ trials) {
  const tiles = trials.flatMap(({ title, timed }) => {
    if (!timed?.frame_us) return [];
    const [value, unit] = duration(timed.frame_us);
    const [least, most] = [Math.min, Math.max].map((end) =>
      duration(end(...timed.samples_us)).join(" ")
    );
    const detail = `${timed.dispatches} dispatches · ${least} to ${most}`;
    const figure = make("strong", value, make("span", ` ${unit} a frame`));
    return [make("div.tile", make("small", title), figure, make("small", detail))];
  });
  return make("div.tiles", ...tiles);
}

// Verdicts and times as elements of the page.

import { make } from "./elements.js";
import { worstOf } from "./port.js";
import { errorText, timeText } from "./trials.js";

/** @import { Verdict } from "./port.js" */
/** @import { Trial } from "./trials.js" */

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

// The arithmetic of a pipeline description: + - * / % ^, brackets, names and functions.

/** @typedef {Record<string, number | ((...values: number[]) => number)>} Names */

/** @type {Names} */
export const FUNCTIONS = {
  log2: Math.log2,
  floor: Math.floor,
  ceil: Math.ceil,
  min: Math.min,
  max: Math.max,
};

/**
 * @param {number | string} text
 * @param {Names} names
 * @returns {number}
 */
export function evaluate(text, names) {
  if (typeof text === "number") return text;
  const tokens = String(text).match(/(\d+\.?\d*|\.\d+)(e[+-]?\d+)?|\w+|\S/gi) ?? [];
  let next = 0;
  const fail = (/** @type {string} */ cause) => new Error(`in "${text}": ${cause}`);
  const accept = (/** @type {string} */ token) => tokens[next] === token && ++next > 0;

  /** @returns {number} */
  function sum() {
    for (let value = product();;) {
      if (accept("+")) value += product();
      else if (accept("-")) value -= product();
      else return value;
    }
  }

  function product() {
    for (let value = power();;) {
      if (accept("*")) value *= power();
      else if (accept("/")) value /= power();
      else if (accept("%")) value %= power();
      else return value;
    }
  }

  /** @returns {number} */
  function power() {
    if (accept("-")) return -power();
    const base = operand();
    return accept("^") ? base ** power() : base;
  }

  function closed(/** @type {number} */ value) {
    if (!accept(")")) throw fail("a ) is missing");
    return value;
  }

  function operand() {
    if (accept("(")) return closed(sum());
    const token = tokens[next++] ?? "";
    if (/^\.?\d/.test(token)) return Number(token);
    if (!/^\w/.test(token)) throw fail("a number or a name is missing");
    if (!Object.hasOwn(names, token)) throw fail(`${token} is not known here`);
    const meaning = names[token];
    if (typeof meaning === "number") return meaning;
    if (!accept("(")) throw fail(`${token} needs brackets`);
    const values = [sum()];
    while (accept(",")) values.push(sum());
    return closed(meaning(...values));
  }

  const value = sum();
  if (next < tokens.length) throw fail(`${tokens[next]} is out of place`);
  if (!Number.isFinite(value)) throw fail("the value is not finite");
  return value;
}

/**
 * @param {number | string} text
 * @param {Names} names
 * @param {number} least
 */
export function evaluateWhole(text, names, least) {
  const value = evaluate(text, names);
  if (Number.isInteger(value) && value >= least) return value;
  throw new Error(`"${text}" is ${value}, and must be a whole number from ${least} on`);
}

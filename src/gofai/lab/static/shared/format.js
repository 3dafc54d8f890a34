// Numbers and words for people.

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 3 });

/**
 * Write a number with separators and at most three decimals.
 * @param {number | null | undefined} value
 */
export const numeral = (value) => (value == null ? "–" : NUMBERS.format(value));

/** @param {number} share from 0 to 1 */
export const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * Write a count with its noun, as in "1 move" or "2 moves".
 * @type {(count: number, noun: string, many?: string) => string}
 */
export const plural = (count, noun, many = `${noun}s`) =>
  `${numeral(count)} ${count === 1 ? noun : many}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

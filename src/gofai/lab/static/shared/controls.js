// Labelled controls. Each calls back when a person changes it, and has `set` for the page to use.

import { fill, h, s } from "./dom.js";
import { clamp } from "./format.js";

/**
 * @typedef {Record<string, string> | (string | string[])[]} Choices labels by their values, or a
 *   list of values or of [value, label] pairs
 */

/** Convert choices to [value, label] pairs. @param {Choices} choices */
function pairs(choices) {
  if (!Array.isArray(choices)) return Object.entries(choices);
  return choices.map((one) => (typeof one === "string" ? [one, one] : one));
}

/** Wrap an input in a visible label. @type {(label: string, input: HTMLElement) => HTMLElement} */
function field(label, input) {
  input.setAttribute("aria-label", label);
  return h("label", { class: "field" }, h("span", {}, label), input);
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {import("./dom.js").Attributes} [attributes] such as `{ class: "primary" }`
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick: () => onclick(), ...attributes }, label);
}

/** @type {(name: IconName, label: string, onclick: () => void) => HTMLButtonElement} */
export function iconButton(name, label, onclick) {
  const attributes = { class: "quiet", title: label, "aria-label": label };
  return fill(button("", onclick, attributes), icon(name));
}

/**
 * Make a drop-down menu. Its `offer` replaces the choices.
 * @param {string} label
 * @param {Choices} choices
 * @param {(value: string) => void} onChange
 */
export function select(label, choices, onChange) {
  const input = h("select", { onchange: () => onChange(input.value) });
  /** @param {Choices} offered */
  const offer = (offered) => {
    fill(
      input,
      pairs(offered).map(([value, text]) => h("option", { value }, text)),
    );
  };
  offer(choices);
  /** @param {string} value */
  const set = (value) => {
    input.value = value;
  };
  return { element: field(label, input), input, set, offer };
}

/**
 * Make a row of buttons of which one is pressed. It also serves as tabs.
 * @param {string} label
 * @param {Choices} choices
 * @param {(value: string) => void} onChange
 */
export function segmented(label, choices, onChange) {
  /** @param {string} value */
  const set = (value) => {
    for (const one of buttons) one.ariaPressed = String(one.value === value);
  };
  const buttons = pairs(choices).map(([value, text]) => {
    const choose = () => {
      set(value);
      onChange(value);
    };
    return button(text, choose, { value });
  });
  set(buttons[0].value);
  const element = h("div", { class: "segmented", role: "group", "aria-label": label }, buttons);
  return { element, set };
}

/**
 * Make a field for a number, which is brought within its bounds before `onChange` is called.
 * @param {string} label
 * @param {{min: number, max: number, step?: number}} bounds
 * @param {(value: number) => void} onChange
 */
export function numberField(label, { min, max, step = 1 }, onChange) {
  /** @param {number} value */
  const set = (value) => {
    input.value = String(value);
  };
  const onchange = () => {
    const typed = input.valueAsNumber || 0;
    set(clamp(Number.isInteger(step) ? Math.round(typed) : typed, min, max));
    onChange(input.valueAsNumber);
  };
  const input = h("input", { type: "number", min, max, step, onchange });
  return { element: field(label, input), input, set };
}

/**
 * @param {string} label
 * @param {(checked: boolean) => void} onChange
 */
export function checkbox(label, onChange) {
  const input = h("input", { type: "checkbox", onchange: () => onChange(input.checked) });
  /** @param {boolean} checked */
  const set = (checked) => {
    input.checked = checked;
  };
  return { element: h("label", { class: "field" }, input, h("span", {}, label)), input, set };
}

const PATHS = {
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  back: "m14 6-6 6 6 6",
  forward: "m10 6 6 6-6 6",
  first: "M6 6v12M18 6l-6 6 6 6",
  last: "M18 6v12M6 6l6 6-6 6",
  plus: "M5 12h14M12 5v14",
  minus: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  close: "m6 6 12 12M18 6 6 18",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  reset: "M5 4v5h5M5.5 9a7.5 7.5 0 1 1-1 4",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  theme: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16v16M15 5v14M17.5 7v10",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return s("svg", attributes, s("path", { d: PATHS[name] }));
}

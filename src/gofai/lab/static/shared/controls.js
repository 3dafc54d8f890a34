// Labelled controls. Each calls back when a person changes it, and has `set` for the page to use.

import { fill, h } from "./dom.js";
import { clamp } from "./format.js";
import { icon } from "./icons.js";

/** @typedef {(string | [string, string])[]} Choices values, or pairs of a value and its label */

/** @param {Choices} choices */
const pairs = (choices) => choices.map((one) => (typeof one === "string" ? [one, one] : one));

/** @type {(label: string, input: HTMLElement) => HTMLElement} */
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

/** @type {(name: import("./icons.js").IconName, label: string, onclick: () => void) => HTMLButtonElement} */
export function iconButton(name, label, onclick) {
  const attributes = { class: "quiet", title: label, "aria-label": label };
  return fill(button("", onclick, attributes), icon(name));
}

/**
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
 * A row of buttons of which one is down. It also serves as tabs.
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
 * A number, which is brought within its bounds before the page hears of it.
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

// Playing by hand: a button and a key for each action.

import { button } from "../shared/controls.js";
import { fill, h, set } from "../shared/dom.js";
import { shortcuts } from "../shared/keys.js";

/**
 * The actions of all the rule sets, in the order of their buttons.
 * @type {Record<string, string>}
 */
const KEYS = {
  TurnLeft: "A",
  Forward: "W",
  TurnRight: "D",
  Up: "W",
  Left: "A",
  Down: "S",
  Right: "D",
  Step: "F",
  Grab: "G",
  PickUp: "G",
  Shoot: "X",
  Toss: "T",
  Climb: "C",
  Exit: "C",
};

export class Hand {
  element = h("div", { class: "hand", role: "group", "aria-label": "Play by hand" });
  /** @type {HTMLButtonElement[]} */
  #buttons = [];

  /** @param {(action: string) => void} onAction */
  constructor(onAction) {
    this.onAction = onAction;
    /** @param {string} key */
    const press = (key) => () => this.#buttons.find((one) => KEYS[one.value] === key)?.click();
    const actions = Object.values(KEYS).map((key) => [key.toLowerCase(), press(key)]);
    shortcuts(this.element, Object.fromEntries(actions));
  }

  /**
   * Show a button for each action, and mark the agent's choice.
   * @param {string[]} choices
   * @param {string} [advised] the agent's choice; none once it is over
   */
  draw(choices, advised) {
    const actions = Object.keys(KEYS).filter((action) => choices.includes(action));
    if (`${actions}` !== `${this.#buttons.map((one) => one.value)}`) {
      this.#buttons = actions.map((action) => this.#button(action));
      fill(this.element, h("span", { class: "small muted" }, "By hand"), this.#buttons);
    }
    for (const one of this.#buttons) {
      const isAdvised = one.value === advised;
      const title = isAdvised && "The agent would do this";
      set(one, { disabled: !advised, class: isAdvised && "advised", title });
    }
  }

  /** @param {string} action */
  #button(action) {
    const attributes = { value: action, "aria-keyshortcuts": KEYS[action] };
    const key = h("kbd", { "aria-hidden": "true" }, KEYS[action]);
    return fill(
      button("", () => this.onAction(action), attributes),
      action,
      key,
    );
  }
}

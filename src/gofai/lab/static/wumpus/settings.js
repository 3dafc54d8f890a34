// What the page's address holds, and the controls that change it.

import { button, checkbox, numberField, segmented, select } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { Editor } from "../shared/editor.js";
import { PRACTICE } from "../shared/practice.js";

export const DEFAULTS = {
  ...PRACTICE,
  view: "play",
  cave: "textbook",
  size: 4,
  seed: 7,
  text: "",
  rules: "aima",
  policy: "cautious",
  walls: /** @type {boolean} */ (true),
  knowledge: "",
  moves: "", // Actions between dots. An empty one is the agent's own choice.
  step: 1, // The first breeze, and so the first chances worth a look.
  question: "",
  hide: /** @type {boolean} */ (false),
};

/** The defaults that differed in links of version 1. */
export const VERSION_1 = { seed: 1 };

/** @typedef {typeof DEFAULTS} Settings */

const CAVES = {
  textbook: "The textbook's",
  course: "The course's",
  random: "Random",
  guarded: "Random, gold guarded",
  empty: "Empty, to build in",
  own: "Your own",
};
/** The rule set that goes with a cave. @type {Record<string, string>} */
const RULES = { textbook: "aima", course: "course" };
const POLICIES = { cautious: "Cautious", bold: "Bold" };

/**
 * Make the controls that choose the cave, the rule set and the agent's policy.
 * @param {(changes: Partial<Settings>) => void} change alters the agent, and keeps the moves by hand
 * @param {(changes: Partial<Settings>) => void} restart alters the game, and so drops them
 * @param {{resume: () => void, empty: (size: number) => void, resize: (size: number) => void}} own
 *   what can be done to a cave of one's own
 */
export function toolbar(change, restart, own) {
  /**
   * Switch to a random cave, as a change of size or seed does.
   * @param {Partial<Settings>} changes
   */
  const redraw = (changes) => {
    const kind = cave.input.value === "guarded" ? "guarded" : "random";
    restart({ size: size.input.valueAsNumber || DEFAULTS.size, ...changes, cave: kind, text: "" });
  };
  const cave = select("Cave", CAVES, (cave) => {
    if (cave === "own") own.resume();
    else if (cave === "empty") own.empty(size.input.valueAsNumber || DEFAULTS.size);
    else restart({ cave, text: "", rules: RULES[cave] ?? rules.input.value });
  });
  const size = numberField("Size", { min: 2, max: 12 }, (size) =>
    cave.input.value === "own" ? own.resize(size) : redraw({ size }),
  );
  const seed = numberField("Seed", { min: 0, max: 1e9 }, (seed) => redraw({ seed }));
  const rules = select("Rule set", ["aima", "course", "rocks"], (rules) => restart({ rules }));
  const policy = segmented("Policy", POLICIES, (policy) => change({ policy }));
  const walls = checkbox("Agent knows the walls", (walls) => change({ walls }));

  /** @param {Settings} values */
  const set = (values) => {
    cave.set(values.text ? "own" : values.cave);
    size.set(values.size);
    seed.set(values.seed);
    rules.set(values.rules);
    policy.set(values.policy);
    walls.set(values.walls);
  };
  return { elements: [cave, size, seed, rules, policy, walls].map((one) => one.element), set };
}

/** An editor with a line of advice and a Reset button. */
export class Draft {
  /**
   * @param {string} label
   * @param {string} advice
   * @param {(text: string) => void} onChange receives "" for the usual text
   * @param {() => void} reveal brings the draft into view
   */
  constructor(label, advice, onChange, reveal) {
    this.editor = new Editor(label, onChange, reveal);
    const reset = button("Reset", () => onChange(""));
    const foot = h(
      "div",
      { class: "row small muted" },
      h("span", { class: "grow" }, advice),
      reset,
    );
    this.element = h("div", { class: "draft", hidden: true }, this.editor.element, foot);
  }
}

// The exercises, the notes that go with them, and the card of the current exercise.

import { button, iconButton } from "../shared/controls.js";
import { fill, h } from "../shared/dom.js";
import { panel, table } from "../shared/parts.js";

/**
 * @typedef {{title: string, question: string, hint: string, setup: object,
 *   tries: Record<string, Record<string, string | number>>}} Exercise
 */

const FORMULATIONS = [
  ["State", "x, y", "x, y, facing, has gold, has arrow, wumpus alive"],
  [
    "Actions",
    "N, E, S, W, each at cost 1",
    "Forward, TurnLeft, TurnRight, Grab at cost 1; Shoot at 11",
  ],
  ["Goal", "stand on the gold", "be back at [1,1] with the gold"],
  ["Blocked by", "walls, pits, the wumpus", "walls, pits, the wumpus while it lives"],
  ["States", "at most n²", "32n², of which at most 24n² can be reached"],
];

/**
 * Make the list of exercises, and the table of the cave's two formulations.
 * @param {import("./main.js").Page} page
 */
export function exercisesView({ settings, menu }) {
  const cards = menu.exercises.map(({ title, question, setup }, i) =>
    h(
      "a",
      { href: settings.link({ ...setup, exercise: i + 1 }) },
      h("h3", {}, h("span", { class: "number" }, i + 1), title),
      h("p", { class: "muted small" }, question),
    ),
  );
  const note =
    "The agent sees the whole cave, so only search is left, and the choice of state decides its shape. " +
    "A route visits a square in one state; a mission can be there in up to 24.";
  return h(
    "div",
    { class: "stack grow scroll" },
    panel("Exercises", { class: "catalogue" }, h("div", { class: "exercises" }, cards)),
    panel(
      "Two formulations",
      { class: "fixed" },
      h("p", {}, note),
      table(["", "Route", "Mission"], FORMULATIONS, 3),
    ),
  );
}

export class ExerciseCard {
  element = h("section", { class: "exercise", "aria-label": "Exercise", hidden: true });
  /** @type {Exercise | undefined} */
  #shown;

  /** @param {import("./main.js").Page} page */
  constructor(page) {
    this.page = page;
  }

  /** Show the current exercise, and mark the buttons that match the settings. */
  show() {
    /** @type {Record<string, any>} */
    const values = this.page.settings.values;
    const exercise = this.page.menu.exercises[values.exercise - 1];
    this.element.hidden = !exercise || values.view === "exercises";
    if (!exercise) return;
    if (exercise !== this.#shown) this.#build(exercise, values.exercise);
    const buttons = this.element.querySelectorAll("button.try");
    for (const [i, changes] of Object.values(exercise.tries).entries()) {
      buttons[i].ariaPressed = String(
        Object.entries(changes).every(([name, value]) => values[name] === value),
      );
    }
  }

  /**
   * Fill the card with an exercise's question, hint and buttons.
   * @param {Exercise} exercise
   * @param {number} number
   */
  #build(exercise, number) {
    this.#shown = exercise;
    const { settings } = this.page;
    const hint = h("p", { class: "muted", hidden: true }, exercise.hint);
    const toggle = () => {
      hint.hidden = !hint.hidden;
      reveal.ariaExpanded = String(!hint.hidden);
    };
    const reveal = button("Hint", toggle, { class: "quiet", "aria-expanded": "false" });
    fill(
      this.element,
      h(
        "div",
        { class: "row" },
        h("h3", { class: "grow" }, h("span", { class: "number" }, number), exercise.title),
        Object.entries(exercise.tries).map(([label, changes]) =>
          button(label, () => settings.alter(changes), { class: "try" }),
        ),
        reveal,
        iconButton("close", "Close the exercise", () => settings.change({ exercise: 0 })),
      ),
      h("p", {}, exercise.question),
      hint,
    );
  }
}

// What the page's address holds, and the controls that change it.

import { numberField, select } from "../shared/controls.js";
import { PRACTICE } from "../shared/practice.js";

export const DEFAULTS = {
  ...PRACTICE,
  task: "deadlocks",
  size: 10,
  seed: 1,
  text: "",
  mode: "watch",
  step: 0, // Of the plan.
  moves: "", // Made by hand, as in (A,0)(B,C).
  back: 0, // How many of those have been taken back.
};

/** @typedef {typeof DEFAULTS} Settings */

const TASKS = {
  deadlocks: "Two deadlocks",
  sussman: "Sussman's anomaly",
  ring: "A ring of three",
  random: "Random",
  own: "Your own",
};

/**
 * Make the controls that choose a task. `editTask` is called for "Your own".
 * @param {(changes: Partial<Settings>) => void} restart
 * @param {() => void} editTask
 */
export function toolbar(restart, editTask) {
  const random = { task: "random", text: "" };
  const task = select("Task", TASKS, (task) =>
    task === "own" ? editTask() : restart({ task, text: "" }),
  );
  const size = numberField("Blocks", { min: 1, max: 40 }, (size) => restart({ ...random, size }));
  const seed = numberField("Seed", { min: 0, max: 1e9 }, (seed) =>
    restart({ ...random, seed, size: size.input.valueAsNumber || DEFAULTS.size }),
  );

  /** @param {Settings} values */
  const set = (values) => {
    task.set(values.text ? "own" : values.task);
    size.set(values.size);
    seed.set(values.seed);
  };
  return { elements: [task, size, seed].map((one) => one.element), set };
}

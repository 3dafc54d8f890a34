// The BlockWorld page: set a task, then watch its shortest plan or try it by hand.

import { button, segmented } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { downloadButton } from "../shared/download.js";
import { Editor } from "../shared/editor.js";
import { showPage } from "../shared/frame.js";
import { panel } from "../shared/parts.js";
import { Practice } from "../shared/practice.js";
import { Setup } from "../shared/setup.js";
import { Task } from "../shared/task.js";
import { Ends } from "./ends.js";
import { Hand } from "./hand.js";
import { DEFAULTS, toolbar } from "./settings.js";
import { Stage } from "./stage.js";
import { Watch } from "./watch.js";

const MODES = { watch: "Watch the plan", hand: "Try it by hand", practice: "Practice" };

/** The plan of the task on show. @type {import("./watch.js").Plan | null} */
let shown = null;

const setup = new Setup(DEFAULTS, refresh);
const task = new Task(refresh);
const judging = new Task(refresh);
const controls = toolbar(restart, () => {
  if (setup.latest.text) restart({ text: setup.latest.text });
  else editor.input.focus();
});
const mode = segmented("Mode", MODES, (mode) => setup.change({ mode }));
const editor = new Editor("The task as text", (text) => restart({ text }));
const ends = new Ends((text) => restart({ text }));
// A move made while the plan is on show takes over from that step of it.
const stage = new Stage(ends.tables, (move) => {
  if (!task.busy) hand.keep([...(isByHand() ? hand : watch).moves, move]); // Else the blocks are the last task's.
});
const watch = new Watch(stage, (step) => setup.note({ step }));
const hand = new Hand(stage, (moves, back) => setup.change({ mode: "hand", moves, back }));

const practice = new Practice(setup, { blocks: { title: "Plans" } }, { mode: "practice" });
/**
 * Make the button that downloads a figure of the task or of the plan.
 * @param {"task" | "plan"} name
 */
const saving = (name) =>
  downloadButton(name, "figures/blocks", () => {
    const { task, size, seed, text, moves, back } = setup.values;
    const draw = name === "plan" && isByHand() ? "moves" : name;
    return { task, size, seed, text, moves, back, draw };
  }).element;
for (const end of ends.panels) end.querySelector("header")?.append(saving("task"));

const reminder = h("span", { class: "small muted" }, "top block first");
const typing = panel("As text", { class: "text", tools: reminder }, editor.element);
const table = panel(
  "Table",
  { class: "stage", tools: saving("plan") },
  stage.parts,
  watch.element,
  hand.element,
);
task.drawnIn(table, ...stage.panels, ...ends.tables.map((end) => end.element));
judging.drawnIn(...stage.parts, ...stage.results);
showPage(
  h(
    "div",
    { class: "toolbar" },
    practice.toolbar,
    controls.elements,
    h("div", { class: "grow" }, task.element, judging.element),
    mode.element,
  ),
  h(
    "div",
    { class: "panels" },
    h("div", { class: "stack ends" }, ends.panels, typing),
    table,
    h("div", { class: "stack reckoning" }, stage.panels),
  ),
  practice.element,
);
refresh();

/** Fetch the plan for the current settings, and redraw the page. */
async function refresh() {
  const { size, seed, text, moves, back } = setup.values;
  const query = { task: setup.values.task, size, seed, text };
  judging.cancelAndClear();
  watch.playback.pause();
  controls.set(setup.values);
  mode.set(setup.values.mode);
  if (practice.follow()) return task.cancel();
  if (text) editor.set(text);
  [watch.element.hidden, hand.element.hidden] = [isByHand(), !isByHand()];

  /** @type {import("./watch.js").Plan | undefined} */
  const plan = await task.run("blocks/plan", query, { editor });
  if (!plan) return;
  if (plan !== shown) {
    ends.show([plan.scenes[0].stacks, plan.goal]);
    stage.prepare(plan.scenes);
  }
  shown = plan;
  editor.set(text || plan.text);
  controls.set({ ...setup.values, size: plan.goal.flat().length });
  if (!isByHand()) return watch.show(plan, setup.values.step);
  const recovery = button("Forget the moves", () => restart({}));
  const attempt = await judging.run("blocks/try", { ...query, moves, back }, { recovery });
  if (attempt) hand.show(attempt);
}

/**
 * Change the task, and forget the moves made so far.
 * @param {Partial<import("./settings.js").Settings>} changes
 */
function restart(changes) {
  hand.clear();
  setup.change({ ...changes, moves: "", back: 0, step: 0 });
}

function isByHand() {
  return setup.values.mode === "hand";
}

// The BlockWorld page: set a task, then watch its shortest plan or try it by hand.

import { segmented } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { Editor } from "../shared/editor.js";
import { showPage } from "../shared/frame.js";
import { panel } from "../shared/parts.js";
import { Setup } from "../shared/setup.js";
import { Task } from "../shared/task.js";
import { Ends } from "./ends.js";
import { Hand } from "./hand.js";
import { DEFAULTS, toolbar } from "./settings.js";
import { Stage } from "./stage.js";
import { Watch } from "./watch.js";

const MODES = { watch: "Watch the plan", hand: "Try it by hand" };

/** The plan of the task on show, and the request that it answers.
 * @type {{plan: import("./watch.js").Plan, request: string} | null} */
let shown = null;

const setup = new Setup(DEFAULTS, refresh);
const task = new Task(refresh);
const controls = toolbar(restart, () => editor.input.focus());
const mode = segmented("Mode", Object.entries(MODES), (mode) => setup.change({ mode }));
const editor = new Editor("The task as text", (text) => restart({ text }));
const ends = new Ends((text) => restart({ text }));
// A move made while the plan is on show takes over from that step of it.
const stage = new Stage(ends.tables, (move) =>
  hand.keep([...(isByHand() ? hand : watch).moves, move]),
);
const watch = new Watch(stage, (step) => setup.note({ step }));
const hand = new Hand(stage, (moves) => setup.change({ mode: "hand", moves }));

const reminder = h("span", { class: "small muted" }, "top block first");
const typing = panel("As text", { class: "text", tools: reminder }, editor.element);
const table = panel("Table", {}, stage.parts, watch.element, hand.element);
showPage(
  h(
    "div",
    { class: "toolbar" },
    controls.elements,
    h("div", { class: "grow" }, task.element),
    mode.element,
  ),
  h(
    "div",
    { class: "panels" },
    h("div", { class: "stack" }, ends.panels, typing),
    table,
    h("div", { class: "stack" }, stage.panels),
  ),
);
refresh();

async function refresh() {
  const { size, seed, text, moves } = setup.values;
  const query = { task: setup.values.task, size, seed, text };
  task.cancel();
  watch.playback.pause();
  controls.set(setup.values);
  mode.set(setup.values.mode);
  editor.blame(null);
  if (text) editor.set(text);
  [watch.element.hidden, hand.element.hidden] = [isByHand(), !isByHand()];

  const plan = await planFor(query);
  if (task.busy) return; // A later refresh has taken over.
  for (const part of [table, ...stage.panels]) part.inert = !plan;
  if (!plan) return;
  editor.set(text || plan.text);
  controls.set({ ...setup.values, size: plan.goal.flat().length });
  if (!isByHand()) return watch.show(plan, setup.values.step);
  const attempt = await task.run("blocks/try", { ...query, moves });
  if (attempt) hand.show(attempt);
}

/**
 * The task's plan. If the task is a new one, it is solved and set out.
 * @param {{text: string}} query
 */
async function planFor(query) {
  const request = JSON.stringify(query);
  if (shown?.request === request) return shown.plan;
  /** @type {import("./watch.js").Plan | undefined} */
  const plan = await task.run("blocks/plan", query, query.text ? { editor } : {});
  if (!plan) return undefined;
  shown = { plan, request };
  ends.show([plan.scenes[0].stacks, plan.goal]);
  stage.prepare(plan.scenes);
  return plan;
}

/** @param {Partial<import("./settings.js").Settings>} changes */
function restart(changes) {
  hand.moves = [];
  setup.change({ ...changes, moves: "", step: 0 });
}

function isByHand() {
  return setup.values.mode === "hand";
}

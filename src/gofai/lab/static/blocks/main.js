// The BlockWorld page: set a task, then watch its shortest plan or try it by hand.

import { emblem } from "../shared/cave.js";
import { button, numberField, segmented, select } from "../shared/controls.js";
import { fill, h, isShortcut, s } from "../shared/dom.js";
import { Editor } from "../shared/editor.js";
import { showPage } from "../shared/frame.js";
import { badge, legend, panel } from "../shared/parts.js";
import { Playback } from "../shared/playback.js";
import { Setup } from "../shared/setup.js";
import { Task } from "../shared/task.js";
import { arranged, GROUND, tallest, written } from "./columns.js";
import { Grip } from "./grip.js";
import { Reasons } from "./reasons.js";
import { Table } from "./table.js";
import {
  attemptCaption,
  caption,
  isFinal,
  moveRows,
  planCaption,
  said,
  sum,
  waste,
} from "./telling.js";

/** @typedef {import("./columns.js").Stacks} Stacks */

const setup = new Setup(
  { task: "deadlocks", size: 8, seed: 1, text: "", mode: "watch", step: 0, moves: "" },
  refresh,
);

/** The plan, its columns at each step, and the request that it answers.
 * @type {{plan: import("./telling.js").Plan, layouts: Stacks[], key: string} | null} */
let shown = null;
/** @type {import("./telling.js").Attempt | null} */
let attempt = null;

/** @param {Partial<typeof setup.values>} changes */
const restart = (changes) => setup.change({ ...changes, moves: "", step: 0 });

const task = new Task();
const controls = {
  task: select(
    "Task",
    [
      ["deadlocks", "Two deadlocks"],
      ["sussman", "Sussman's anomaly"],
      ["ring", "A ring of three"],
      ["choice", "One block breaks two"],
      ["random", "Random"],
      ["own", "Your own"],
    ],
    (task) => (task === "own" ? editor.input.focus() : restart({ task, text: "" })),
  ),
  size: numberField("Blocks", { min: 1, max: 40 }, (size) =>
    restart({ size, task: "random", text: "" }),
  ),
  seed: numberField("Seed", { min: 0, max: 1e9 }, (seed) =>
    restart({ seed, task: "random", text: "" }),
  ),
};
const mode = segmented(
  "Mode",
  [
    ["watch", "Watch the plan"],
    ["hand", "Try it by hand"],
  ],
  (mode) => setup.change({ mode }),
);
const editor = new Editor("The task as text", (text) => restart({ text }));
const [start, goal, stage] = ["Start", "Goal", "Now"].map((label) => new Table(label));
const grips = [
  ...[start, goal].map((table) => new Grip(table, (_, columns) => edit(table, columns))),
  new Grip(stage, play, {
    onCovered: (block, above) =>
      fill(words, caption(`${block} is under ${above}.`, "Only a clear block can move.")),
  }),
];
const reasons = new Reasons(stage, [start, goal]);
const playback = new Playback(drawStep, {
  speeds: [0.5, 1, 2, 4],
  speed: 1,
  onRest: (step) => setup.note({ step }),
});
const words = h("p", { class: "caption", role: "status" });
const [verdict, tally, list] = [h("span"), h("div"), h("div", { class: "scroll grow" })];
const undo = button("Undo", () => keep(handMoves().slice(0, -1)), { title: "Undo (U)" });
const hint = button("Hint", showHint, { title: "Hint (H)" });
const again = button("Start again", () => keep([]));
const handTools = h(
  "div",
  { class: "row hand" },
  undo,
  hint,
  again,
  h(
    "span",
    { class: "small muted" },
    "Drag a block, or click it and then its place. Keys: arrows and Enter.",
  ),
);
const key = legend([
  [h("b", { class: "sample placed" }, "✓"), "in position"],
  [h("b", { class: "sample twice" }, "×2"), "moves twice"],
  [emblem(s("path", { class: "wait", d: "M-32-5H6v-13L34 0 6 18V5h-38z" })), "waits for"],
  [h("b", { class: "sample over" }), "what the wait is over"],
]);
const draggable = () => h("span", { class: "small muted" }, "drag any block");

showPage(
  h(
    "div",
    { class: "toolbar" },
    Object.values(controls).map((control) => control.element),
    task.element,
  ),
  h(
    "div",
    { class: "panels" },
    h(
      "div",
      { class: "stack" },
      panel("Start", { class: "grow", tools: draggable() }, start.element),
      panel("Goal", { class: "grow", tools: draggable() }, goal.element),
      panel(
        "As text",
        { class: "text", tools: h("span", { class: "small muted" }, "top block first") },
        editor.element,
      ),
    ),
    panel(
      "Table",
      { class: "stage", tools: mode.element },
      words,
      stage.element,
      key,
      playback.element,
      handTools,
    ),
    h(
      "div",
      { class: "stack" },
      panel("Moves", { class: "moves", tools: verdict }, tally, list),
      panel("Deadlocks", { class: "reasons" }, reasons.element),
    ),
  ),
);
addEventListener("keydown", (event) => {
  if (isShortcut(event) && !handTools.hidden) ({ u: undo, h: hint })[event.key]?.click();
});
refresh();

async function refresh() {
  const { task: name, size, seed, text, moves } = setup.values;
  const query = { task: name, size, seed, text };
  showSetup();
  if (shown?.key !== JSON.stringify(query)) {
    const plan = await task.run("blocks/plan", query, { editor: text ? editor : undefined });
    if (!plan) return;
    showTask(plan, JSON.stringify(query));
  } else task.cancel();
  editor.blame(null);
  if (setup.values.mode !== "hand") return showPlan();
  const judged = await task.run("blocks/try", { ...query, moves });
  if (judged) showAttempt(judged);
}

function showSetup() {
  const { values } = setup;
  playback.pause();
  controls.task.set(values.text ? "own" : values.task);
  controls.size.set(values.size);
  controls.seed.set(values.seed);
  mode.set(values.mode);
  editor.set(values.text || (shown?.plan.text ?? ""));
  handTools.hidden = values.mode !== "hand";
  playback.element.hidden = !handTools.hidden;
}

/** @param {import("./telling.js").Plan} plan @param {string} key */
function showTask(plan, key) {
  /** A table that a person has just set out stays as it is. @type {(table: Table, stacks: Stacks) => Stacks} */
  const settled = (table, stacks) =>
    written(table.columns) === written(stacks) ? table.columns : stacks;
  for (const grip of grips) grip.release();
  const height = tallest([...plan.scenes[0].stacks, ...plan.goal]);
  start.show(settled(start, plan.scenes[0].stacks), { height });
  goal.show(settled(goal, plan.goal), { height });
  /** @type {Stacks[]} */
  const layouts = [];
  for (const { stacks } of plan.scenes)
    layouts.push(arranged(stacks, layouts.at(-1) ?? start.columns));
  shown = { plan, layouts, key };
  stage.columns = [];
  editor.set(setup.values.text || plan.text);
}

/** Show columns on the stage, at one scale for the whole plan. @param {Stacks} columns */
function setStage(columns) {
  const layouts = shown?.layouts ?? [];
  stage.show(columns, {
    width: Math.max(5, layouts.at(-1)?.length ?? 0),
    height: tallest(layouts.flat()),
  });
}

function showPlan() {
  if (!shown) return;
  const { plan } = shown;
  const misplaced = plan.goal.flat().length - plan.scenes[0].placed.length;
  /** @param {number} step */
  const note = (step) =>
    !isFinal(plan, step) && h("span", { class: "fate small" }, "breaks a deadlock");
  attempt = null;
  fill(verdict, badge(plan.verdict, "good"));
  fill(
    tally,
    sum([
      [misplaced, "out of position"],
      [plan.twice.length, "move twice"],
      [plan.moves.length, "moves"],
    ]),
  );
  fill(
    list,
    moveRows(plan.moves, note, (step) => playback.go(step)),
  );
  reasons.list(plan.deadlocks, "There is none, so each block that is out of position moves once.");
  playback.load(plan.moves.length, setup.values.step);
}

/** @param {number} step */
function drawStep(step) {
  if (!shown) return;
  const { plan, layouts } = shown;
  const moved = plan.moves.slice(0, step).map(([what]) => what);
  const { placed } = plan.scenes[step];
  grips[2].release();
  setStage(layouts[step]);
  stage.mark({
    placed,
    twice: plan.twice.filter((one) => !placed.includes(one)),
    current: [moved.at(-1)],
  });
  reasons.advance(moved);
  fill(words, planCaption(plan, step));
  light(step);
}

/** @param {import("./telling.js").Attempt} judged */
function showAttempt(judged) {
  const { scene, moves, needed } = judged;
  const [made, left] = [moves.length, needed[moves.length]];
  const extra = made + left - needed[0];
  /** @param {number} step */
  const note = (step) =>
    waste(judged, step) ? badge(`+${waste(judged, step)}`, "bad") : badge("✓ best", "good");
  attempt = judged;
  setStage(arranged(scene.stacks, made && stage.columns.length ? stage.columns : start.columns));
  stage.mark({ placed: scene.placed, twice: [], current: [] });
  fill(words, attemptCaption(judged));
  fill(
    verdict,
    extra
      ? badge(`${extra} over the optimum of ${needed[0]}`, "warn")
      : badge(`level with the optimum of ${needed[0]}`, "good"),
  );
  fill(
    tally,
    sum([
      [made, "made"],
      [left, "still needed"],
      [made + left, "at best"],
    ]),
  );
  fill(
    list,
    moveRows(moves, note, (step) => keep(moves.slice(0, step))),
  );
  reasons.list([], left ? "Look for them yourself, or ask for a hint." : "None is left.");
  undo.disabled = again.disabled = made === 0;
  hint.disabled = left === 0;
  light(made);
}

function showHint() {
  if (!attempt?.hint) return;
  const [block] = attempt.hint;
  const why = attempt.twice.includes(block)
    ? "That breaks a deadlock."
    : "That puts it in position.";
  fill(words, caption(`Try ${said(attempt.hint)}.`, why));
  stage.mark({ current: [block], twice: attempt.twice });
  reasons.list(
    attempt.deadlocks,
    "None is left, so each block that is out of position moves once.",
  );
}

/** Light a move in the list. @param {number} step */
function light(step) {
  for (const [i, row] of [...list.children].entries()) row.classList.toggle("lit", i === step - 1);
  const row = list.children[Math.max(step - 1, 0)];
  if (row instanceof HTMLElement) list.scrollTop = row.offsetTop - list.clientHeight / 2;
}

/** @param {Table} table the start or the goal @param {Stacks} columns */
function edit(table, columns) {
  const before = written(table.columns);
  table.show(columns, { height: tallest([...start.columns, ...goal.columns]) });
  if (written(columns) !== before)
    restart({ text: `${written(start.columns)}\n-> ${written(goal.columns)}` });
}

/** A move on the stage. While the plan is on show, it takes over from there. @param {string[]} move @param {Stacks} columns */
function play(move, columns) {
  const isIdle = move[1] === GROUND && stage.columns.some((one) => `${one}` === move[0]);
  const before =
    setup.values.mode === "hand"
      ? handMoves()
      : (shown?.plan.moves.slice(0, playback.position) ?? []);
  setStage(columns);
  keep(isIdle ? before : [...before, move]);
}

/** The moves made by hand, some of which the server may not have judged yet. */
function handMoves() {
  if (attempt?.refusal) return attempt.moves;
  return [...setup.values.moves.matchAll(/\((.+?),(.+?)\)/g)].map((found) => found.slice(1));
}

/** @param {string[][]} moves */
function keep(moves) {
  attempt = null;
  setup.change({ mode: "hand", moves: moves.map((move) => `(${move})`).join("") });
}

// The Wumpus page. There is one line of play: a person may take over at any step of it, and the
// agent plays on from wherever they stop.

import {
  button,
  checkbox,
  iconButton,
  numberField,
  segmented,
  select,
} from "../shared/controls.js";
import { download, fill, h } from "../shared/dom.js";
import { Editor } from "../shared/editor.js";
import { showPage } from "../shared/frame.js";
import { panel, stats } from "../shared/parts.js";
import { Playback } from "../shared/playback.js";
import { Setup } from "../shared/setup.js";
import { Task } from "../shared/task.js";
import { Belief } from "./belief.js";
import { Hand } from "./hand.js";
import { Inquiry } from "./inquiry.js";
import { additions, goalBadge, happening, intention, senses } from "./thoughts.js";
import { Truth } from "./truth.js";

const setup = new Setup(
  {
    ...{ cave: "textbook", size: 5, seed: 1, text: "" },
    ...{ rules: "aima", policy: "cautious", walls: true, knowledge: "" },
    moves: "", // Actions between dots. An empty one is the agent's own choice.
    ...{ step: 1, question: "", dark: false },
  },
  refresh,
);

/** @type {{cave: import("../shared/cave.js").Cave, game: import("./game.js").Game, query: object} | null} */
let shown = null;

/** @param {Partial<typeof setup.values>} changes */
const restart = (changes) => setup.change({ ...changes, moves: "", step: 0 });

/** @param {Partial<typeof setup.values>} changes */
const redraw = (changes) =>
  restart({ ...changes, text: "", cave: setup.values.cave === "guarded" ? "guarded" : "random" });

const task = new Task();
const controls = {
  cave: select(
    "Cave",
    [
      ["textbook", "The textbook's"],
      ["course", "The course's"],
      ["random", "Random"],
      ["guarded", "Random, gold guarded"],
      ["own", "Your own"],
    ],
    (cave) => (cave === "own" ? openTab("cave") : restart({ cave, text: "" })),
  ),
  size: numberField("Size", { min: 2, max: 12 }, (size) => redraw({ size })),
  seed: numberField("Seed", { min: 0, max: 1e9 }, (seed) => redraw({ seed })),
  rules: select("Rule set", ["aima", "course", "rocks"], (rules) => restart({ rules })),
  policy: segmented(
    "Policy",
    [
      ["cautious", "Cautious"],
      ["bold", "Bold"],
    ],
    (policy) => restart({ policy }),
  ),
  walls: checkbox("Agent knows the walls", (walls) => restart({ walls })),
};
const dark = checkbox("Hide", (dark) => {
  setup.note({ dark });
  draw(playback.position);
});
const editors = {
  cave: new Editor("The cave as text", (text) => restart({ text })),
  rules: new Editor("The agent's rules", (knowledge) => restart({ knowledge })),
};
const truth = new Truth(askIfSafe);
const belief = new Belief(askIfSafe);
const hand = new Hand(act);
const inquiry = new Inquiry(ask, (names) => belief.mark(names));
const playback = new Playback(draw, { onRest: (step) => setup.note({ step }) });
const forget = button("Forget my moves", () => restart({}), { class: "quiet" });
const parts = {
  counters: h("div", { class: "counters" }),
  happening: h("p", { class: "happening", role: "status" }),
  senses: h("div", { class: "senses" }),
  additions: h("div"),
  goal: h("span"),
  intention: h("div"),
};

/** @type {(advice: string, editor: Editor, reset: () => void) => HTMLElement} */
const editing = (advice, editor, reset) =>
  h(
    "div",
    { class: "stack grow" },
    editor.element,
    h(
      "div",
      { class: "row small muted" },
      h("span", { class: "grow" }, advice),
      button("Reset", reset),
    ),
  );

/** @type {Record<string, HTMLElement>} */
const pages = {
  ask: inquiry.element,
  rules: editing("Change a rule, and the agent believes you.", editors.rules, () =>
    restart({ knowledge: "" }),
  ),
  cave: editing("P is a pit, W the wumpus, G the gold. JSON will do too.", editors.cave, () =>
    restart({ text: "" }),
  ),
};
const tabs = segmented(
  "View",
  [
    ["ask", "Ask"],
    ["rules", "Edit rules"],
    ["cave", "Edit cave"],
  ],
  openTab,
);
const save = iconButton(
  "download",
  "Save the game's trace",
  () => shown && download("trace.txt", shown.game.trace),
);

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
    panel(
      "The true cave",
      { class: "truth", tools: dark.element },
      truth.view.element,
      truth.key,
      parts.counters,
    ),
    panel(
      "What the agent knows",
      { class: "belief" },
      belief.view.element,
      belief.key,
      belief.readout,
    ),
    panel(
      "Play",
      { class: "play", tools: [forget, save] },
      parts.happening,
      hand.element,
      playback.element,
    ),
    h(
      "div",
      { class: "stack thoughts" },
      panel("Percept", { class: "percept", tools: parts.senses }, parts.additions),
      panel("Goal", { class: "goal", tools: parts.goal }, parts.intention),
      panel("Knowledge base", { class: "grow", tools: tabs.element }, Object.values(pages)),
    ),
  ),
);
openTab("ask");
refresh();

async function refresh() {
  const { cave, size, seed, text, rules, policy, walls, knowledge } = setup.values;
  playback.pause();
  showSetup();
  const layout = { cave, size, seed, text };
  const laid = await task.run("wumpus/cave", layout, { editor: blamed("cave", text) });
  if (!laid) return;
  editors.cave.set(text || laid.text);
  editors.rules.set(knowledge || laid.knowledge);
  const query = { ...layout, rules, policy, walls_known: walls, knowledge };
  const game = await task.run(
    "wumpus/play",
    { ...query, moves: moves() },
    { editor: blamed("rules", knowledge) },
  );
  if (!game) return;
  shown = { cave: laid.cave, game, query };
  playback.load(game.frames.length - 1, setup.values.step);
  setup.note({ step: playback.position });
}

function showSetup() {
  const { values } = setup;
  controls.cave.set(values.text ? "own" : values.cave);
  controls.size.set(values.size);
  controls.seed.set(values.seed);
  controls.rules.set(values.rules);
  controls.policy.set(values.policy);
  controls.walls.set(values.walls);
  dark.set(values.dark);
  inquiry.set(values.question);
  forget.hidden = !values.moves;
}

/**
 * Where the errors in a text go: to its editor, which comes forward. With no text, to the toolbar.
 * @param {"cave" | "rules"} name
 * @param {string} text
 */
function blamed(name, text) {
  const editor = editors[name];
  if (!text) return void editor.blame(null);
  editor.set(text);
  /** @param {import("../shared/api.js").Fault | null} fault */
  const blame = (fault) => {
    editor.blame(fault);
    if (fault) openTab(name);
  };
  return { blame };
}

/** @param {string} name */
function openTab(name) {
  tabs.set(name);
  for (const [other, page] of Object.entries(pages)) page.hidden = other !== name;
}

function moves() {
  return setup.values.moves ? setup.values.moves.split(".") : [];
}

/** Take an action at the present step, in place of all that followed it. @param {string} action */
function act(action) {
  if (playback.playing) playback.toggle();
  const [{ step }, before] = [setup.values, moves()];
  const kept = Array.from({ length: step }, (_, i) => before[i] ?? "");
  setup.change({ moves: [...kept, action].join("."), step: step + 1 });
}

/** @param {string} question */
function ask(question) {
  setup.note({ question });
  inquiry.set(question);
  openTab("ask");
  answer(playback.position);
}

/** @param {import("./game.js").Square} square */
function askIfSafe([x, y]) {
  ask(`Safe(Cell ${x}${Math.max(x, y) < 10 ? "" : "_"}${y})`);
}

/** @param {number} step */
function answer(step) {
  if (!shown) return;
  const [{ game, query }, { question }] = [shown, setup.values];
  if (question) inquiry.ask({ ...query, ...{ moves: game.actions.slice(0, step) }, question });
  else inquiry.explain(game.frames[step].plan);
}

/** @param {number} step */
function draw(step) {
  if (!shown) return;
  const { cave, game } = shown;
  const frame = game.frames[step];
  const { state, plan } = frame;
  truth.draw(cave, game.frames.slice(0, step + 1), setup.values.dark && plan !== null);
  belief.draw(game.maps[frame.map], frame);
  hand.draw(game.choices, plan?.actions[0]);
  /** @type {[string, string | number][]} */
  const counters = [
    ["Score", state.score],
    ["Gold", state.has_gold ? "held" : "no"],
    ["Arrows", state.arrows],
    ["Rocks", state.rocks],
  ];
  fill(parts.counters, stats(counters.slice(0, game.has_rocks ? 4 : 3)));
  fill(parts.happening, happening(frame, game.actions[step - 1], Boolean(moves()[step - 1])));
  fill(parts.senses, senses(frame));
  fill(parts.additions, additions(frame, { ask, mark: (names) => inquiry.mark(names) }));
  fill(parts.goal, goalBadge(frame));
  fill(parts.intention, intention(frame));
  answer(step);
}

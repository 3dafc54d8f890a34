// The Wumpus page. There is one line of play: a person may take over at any step of it, and the
// agent plays on from wherever they stop.

import { emptyCave, resized } from "../shared/cave.js";
import { button, checkbox, iconButton, segmented } from "../shared/controls.js";
import { download, fill, h } from "../shared/dom.js";
import { downloadButton } from "../shared/download.js";
import { showPage } from "../shared/frame.js";
import { panel } from "../shared/parts.js";
import { Playback } from "../shared/playback.js";
import { Practice } from "../shared/practice.js";
import { Setup } from "../shared/setup.js";
import { Task } from "../shared/task.js";
import { Belief } from "./belief.js";
import { cellName } from "./game.js";
import { Hand } from "./hand.js";
import { Inquiry } from "./inquiry.js";
import { DEFAULTS, Draft, toolbar, VERSION_1 } from "./settings.js";
import { happening, Thoughts } from "./thoughts.js";
import { Truth } from "./truth.js";

const VIEWS = { play: "The agent", practice: "Practice" };
const OWN_CAVE = ". . P .\n. G . .\nW . . .\n. . P .";

/** The game on show, the request that sets it up, and the moves by hand that it follows.
 * @type {{game: import("./game.js").Game, query: object, moves: string[]} | null} */
let shown = null;

const setup = new Setup(DEFAULTS, refresh, { former: { 1: VERSION_1 }, covers: ["hide"] });
const task = new Task(refresh);
const controls = toolbar((changes) => setup.change(changes), restart, {
  resume() {
    editCave(true);
    if (setup.latest.text) restart({ text: setup.latest.text });
  },
  empty: (size) => build(emptyCave(size)),
  resize: (size) => shown && build(resized(shown.game.cave, size)),
});
const truth = new Truth((square) => ask(`Safe(${cellName(square)})`));
const belief = new Belief((square) => ask(`Safe(${cellName(square)})`));
const inquiry = new Inquiry(ask, (names) => belief.mark(names));
const thoughts = new Thoughts(ask, (names) => inquiry.mark(names));
const hand = new Hand(act);
const playback = new Playback(draw, { onPause: (step) => setup.note({ step }) });
const pay = h("p", { class: "pay small muted" });
const story = h("p", { class: "happening", role: "status" });

const caveDraft = new Draft(
  "The cave as text",
  "P pit, W wumpus, G gold",
  (text) => restart({ text }),
  () => editCave(true),
);
const rulesDraft = new Draft(
  "The agent's rules",
  "Change a rule, and the agent believes you.",
  (knowledge) => setup.change({ knowledge }),
  () => openTab("Rules"),
);
const edit = checkbox("Edit", editCave);
const hide = checkbox("Hide", (hide) => {
  setup.note({ hide });
  followHide();
  draw(playback.position);
});
const tabs = segmented("View", ["Ask", "Rules"], openTab);
const edited = button("Edited rules", () => openTab("Rules"), { class: "badge warn" });
const forget = button("Forget my moves", () => restart({}), { class: "quiet" });
const save = iconButton("download", "Save the game's trace", () => {
  if (shown) download("trace.txt", shown.game.trace);
});

const [caveSaving, mapSaving] = ["cave", "known"].map((draw) =>
  downloadButton(draw === "cave" ? draw : "map", "figures/wumpus", () =>
    shown && !(draw === "cave" && setup.values.hide)
      ? { ...shown.query, moves: shown.moves, step: playback.position, draw }
      : null,
  ),
);
/** A hidden cave must not show in Practice's editor, so the example stands in for it. */
const ownCave = () => (!setup.values.hide && caveDraft.editor.input.value) || OWN_CAVE;
const practice = new Practice(setup, {
  wumpus: { title: "Safe squares", own: { noun: "cave", text: ownCave } },
  chaining: { title: "Forward chaining" },
  resolution: { title: "Resolution" },
});
const views = segmented("Page view", VIEWS, (view) => setup.change({ view }));

const caveTools = [edit.element, hide.element, caveSaving.element];
const base = [inquiry.element, rulesDraft.element];
task.drawnIn(
  ...truth.parts,
  ...belief.parts,
  ...thoughts.panels,
  inquiry.element,
  story,
  hand.element,
  playback.element,
  pay,
);
showPage(
  h(
    "div",
    { class: "toolbar" },
    practice.toolbar,
    controls.elements,
    edited,
    h("div", { class: "grow" }, task.element),
    views.element,
  ),
  h(
    "div",
    { class: "panels" },
    panel("The true cave", { class: "truth", tools: caveTools }, truth.parts, caveDraft.element),
    panel("What the agent knows", { class: "belief", tools: mapSaving.element }, belief.parts),
    panel(
      "Play",
      { class: "play", tools: [forget, save] },
      story,
      hand.element,
      playback.element,
      pay,
    ),
    h(
      "div",
      { class: "stack thoughts" },
      thoughts.panels,
      panel("Knowledge base", { class: "base grow", tools: tabs.element }, base),
    ),
  ),
  practice.element,
);
refresh();

/** Fetch the cave and the game for the current settings, and redraw the page. */
async function refresh() {
  const { cave, size, seed, text, knowledge, question } = setup.values;
  playback.pause();
  controls.set(setup.values);
  followHide();
  views.set(setup.values.view);
  if (practice.follow()) {
    task.cancel();
    return inquiry.task.cancel();
  }
  inquiry.follow(question);
  forget.hidden = moves().length === 0;
  edited.hidden = !knowledge;
  if (text) caveDraft.editor.set(text);

  const editor = setup.values.hide ? undefined : caveDraft.editor;
  const usual = await task.run("wumpus/texts", { cave, size, seed, text }, { editor });
  if (!usual) return;
  caveDraft.editor.set(text || usual.cave);
  rulesDraft.editor.set(knowledge || usual.knowledge);
  controls.set({ ...setup.values, size: usual.size });

  const query = gameQuery();
  const isMove = isShown(query) && moves().length > 0;
  const last = isMove ? Math.max(setup.values.step, moves().length) : null;
  if (!(await fetchFrames(query, last))) return;
  playback.load(playback.last, setup.values.step);
  setup.note({ step: playback.position });
}

/** Return the request for the game of the set-up, less its moves. */
function gameQuery() {
  const { cave, size, seed, text, rules, policy, walls, knowledge } = setup.values;
  return { cave, size, seed, text, rules, policy, walls_known: walls, knowledge };
}

/** Say whether the game on show is the one of this request. @param {object} query */
function isShown(query) {
  return JSON.stringify(query) === JSON.stringify(shown?.query);
}

/**
 * Get the frames that are missing, up to a step or else to the end. After a move by hand that is
 * one frame: the agent plays on only when someone wants to see it.
 * @param {object} query
 * @param {number | null} last
 */
async function fetchFrames(query, last) {
  const line = moves();
  const kept = isShown(query) ? shown : null;
  const known = kept?.game.frames ?? [];
  const firstChange = known.findIndex((_, i) => (kept?.moves[i] || "") !== (line[i] || ""));
  const first = Math.min(firstChange < 0 ? known.length : firstChange + 1, last ?? Infinity);
  const editor = setup.values.knowledge ? rulesDraft.editor : undefined;
  if (!editor) rulesDraft.editor.showFault(null);
  const more = await task.run("wumpus/play", { ...query, moves: line, first, last }, { editor });
  if (!more) return false;
  const frames = [
    ...known.slice(0, first),
    ...more.frames.map((/** @type {any} */ frame) => ({ ...frame, map: more.maps[frame.map] })),
  ];
  shown = { game: { ...more, frames }, query, moves: line };
  playback.loadRest = frames.at(-1).plan ? () => fetchFrames(query, null) : null;
  playback.extend(frames.length - 1);
  fill(pay, more.pay);
  return true;
}

/**
 * Convert a cave to a text grid, and restart with it open in the editor.
 * @param {import("../shared/cave.js").Cave} cave
 */
async function build(cave) {
  const drawn = await task.run("wumpus/texts", { text: JSON.stringify(cave) });
  editCave(true);
  if (drawn) restart({ text: drawn.cave });
}

/** @param {number} step */
function draw(step) {
  if (!shown) return;
  const { game } = shown;
  const frame = game.frames[step];
  truth.draw(game, step, setup.values.hide);
  belief.draw(frame.map, frame);
  thoughts.draw(frame);
  hand.draw(game.choices, frame.plan?.actions[0]);
  fill(story, happening(frame, game.actions[step - 1], Boolean(moves()[step - 1])));
  answer(step);
}

/**
 * Change the settings, and forget the moves made by hand.
 * @param {Partial<import("./settings.js").Settings>} changes
 */
function restart(changes) {
  setup.change({ ...changes, moves: "", step: 0 });
}

/** List the moves made by hand. An empty one is the agent's own choice. */
function moves() {
  return setup.values.moves ? setup.values.moves.split(".") : [];
}

/**
 * Cut or pad the moves to a length. An empty move is the agent's own choice.
 * @type {(line: string[], length: number) => string[]}
 */
function padded(line, length) {
  return Array.from({ length }, (_, i) => line[i] ?? "");
}

/**
 * Take an action at the current step, and discard the later ones. The step is read from the set-up,
 * not the screen, so that quick keys are not lost while the server is still at work.
 * @param {string} action
 */
function act(action) {
  if (!isShown(gameQuery())) return; // The buttons still belong to the last game.
  if (playback.playing) playback.toggle();
  const { step } = setup.values;
  setup.change({ moves: [...padded(moves(), step), action].join("."), step: step + 1 });
}

/** Note a question in the address, and answer it at the current step. @param {string} question */
function ask(question) {
  setup.note({ question });
  inquiry.set(question);
  openTab("Ask");
  answer(playback.position);
}

/**
 * Answer the standing question at a step, or with none explain the goal.
 * @param {number} step
 */
function answer(step) {
  if (!shown) return;
  const [{ game, query }, { question }] = [shown, setup.values];
  if (question)
    inquiry.ask(question, { ...query, moves: padded(shown.moves, step) }, playback.playing);
  else inquiry.explain(game.frames[step].plan);
}

/** @param {string} name */
function openTab(name) {
  tabs.set(name);
  inquiry.element.hidden = name !== "Ask";
  rulesDraft.element.hidden = name !== "Rules";
}

/** Follow the Hide box. It closes and disables Edit, since the cave's text would give it away. */
function followHide() {
  hide.set(setup.values.hide);
  edit.input.disabled = caveSaving.opener.disabled = setup.values.hide;
  edit.element.title = setup.values.hide ? "Untick Hide to edit the cave" : "";
  editCave(edit.input.checked);
}

/**
 * Open or close the cave's editor. It stays closed while the cave is hidden.
 * @param {boolean} isWanted
 */
function editCave(isWanted) {
  const isEditing = isWanted && !setup.values.hide;
  edit.set(isEditing);
  caveDraft.element.hidden = !isEditing;
}

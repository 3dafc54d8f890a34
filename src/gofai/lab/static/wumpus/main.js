// The Wumpus page. There is one line of play: a person may take over at any step of it, and the
// agent plays on from wherever they stop.

import { button, checkbox, iconButton, segmented } from "../shared/controls.js";
import { download, fill, h } from "../shared/dom.js";
import { showPage } from "../shared/frame.js";
import { panel } from "../shared/parts.js";
import { Playback } from "../shared/playback.js";
import { Setup } from "../shared/setup.js";
import { Task } from "../shared/task.js";
import { Belief } from "./belief.js";
import { Draft } from "./draft.js";
import { cellName } from "./game.js";
import { Hand } from "./hand.js";
import { Inquiry } from "./inquiry.js";
import { DEFAULTS, toolbar } from "./settings.js";
import { happening, Thoughts } from "./thoughts.js";
import { Truth } from "./truth.js";

/** The game on show, and the request that sets it up.
 * @type {{game: import("./game.js").Game, query: object} | null} */
let shown = null;

const setup = new Setup(DEFAULTS, refresh);
const task = new Task(refresh);
const controls = toolbar(restart, () => editCave(true));
const truth = new Truth((square) => ask(`Safe(${cellName(square)})`));
const belief = new Belief((square) => ask(`Safe(${cellName(square)})`));
const inquiry = new Inquiry(ask, (names) => belief.mark(names));
const thoughts = new Thoughts(ask, (names) => inquiry.mark(names));
const hand = new Hand(act);
const playback = new Playback(draw, { onRest: (step) => setup.note({ step }) });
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
  draw(playback.position);
});
const tabs = segmented("View", ["Ask", "Rules"], openTab);
const forget = button("Forget my moves", () => restart({}), { class: "quiet" });
const save = iconButton("download", "Save the game's trace", () => {
  if (shown) download("trace.txt", shown.game.trace);
});

const caveTools = [edit.element, hide.element];
const base = [inquiry.element, rulesDraft.element];
showPage(
  h("div", { class: "toolbar" }, controls.elements, task.element),
  h(
    "div",
    { class: "panels" },
    panel("The true cave", { class: "truth", tools: caveTools }, truth.parts, caveDraft.element),
    panel("What the agent knows", { class: "belief" }, belief.parts),
    panel("Play", { class: "play", tools: [forget, save] }, story, hand.element, playback.element),
    h(
      "div",
      { class: "stack thoughts" },
      thoughts.panels,
      panel("Knowledge base", { class: "grow", tools: tabs.element }, base),
    ),
  ),
);
refresh();

async function refresh() {
  const { cave, size, seed, text, rules, policy, walls, knowledge, question } = setup.values;
  playback.pause();
  controls.set(setup.values);
  hide.set(setup.values.hide);
  inquiry.set(question);
  forget.hidden = moves().length === 0;

  const layout = { cave, size, seed, text };
  const usual = await task.run("wumpus/texts", layout, caveDraft.reading(text));
  if (!usual) return task.busy || setStale(true);
  caveDraft.editor.set(text || usual.cave);
  rulesDraft.editor.set(knowledge || usual.knowledge);

  const query = { ...layout, rules, policy, walls_known: walls, knowledge };
  const options = rulesDraft.reading(knowledge);
  const game = await task.run("wumpus/play", { ...query, moves: moves() }, options);
  if (!game) return task.busy || setStale(true);
  setStale(false);
  shown = { game, query };
  controls.set({ ...setup.values, size: Math.max(...[game.cave.size].flat()) });
  playback.load(game.frames.length - 1, setup.values.step);
  setup.note({ step: playback.position });
}

/** After an error or Cancel, the game on show is not that of the set-up. @param {boolean} isStale */
function setStale(isStale) {
  const controls = [story, hand.element, playback.element, inquiry.element];
  for (const part of [...truth.parts, ...belief.parts, ...thoughts.panels, ...controls])
    part.inert = isStale;
}

/** @param {number} step */
function draw(step) {
  if (!shown) return;
  const { game } = shown;
  const frame = game.frames[step];
  truth.draw(game, step, setup.values.hide);
  belief.draw(game.maps[frame.map], frame);
  thoughts.draw(frame);
  hand.draw(game.choices, frame.plan?.actions[0]);
  fill(story, happening(frame, game.actions[step - 1], Boolean(moves()[step - 1])));
  answer(step);
}

/** @param {Partial<import("./settings.js").Settings>} changes */
function restart(changes) {
  setup.change({ ...changes, moves: "", step: 0 });
}

function moves() {
  return setup.values.moves ? setup.values.moves.split(".") : [];
}

/**
 * Take an action in place of all that followed. The step comes from the set-up and not from the
 * screen, so that quick keys are not lost while the server is still at work.
 * @param {string} action
 */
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
  openTab("Ask");
  answer(playback.position);
}

/**
 * A question stands until it is cleared, so its answer can be watched as the game goes on.
 * @param {number} step
 */
function answer(step) {
  if (!shown) return;
  const [{ game, query }, { question }] = [shown, setup.values];
  if (question) inquiry.ask(question, { ...query, moves: game.actions.slice(0, step) });
  else inquiry.explain(game.frames[step].plan);
}

/** @param {string} name */
function openTab(name) {
  tabs.set(name);
  inquiry.element.hidden = name !== "Ask";
  rulesDraft.element.hidden = name !== "Rules";
}

/** @param {boolean} isEditing */
function editCave(isEditing) {
  edit.set(isEditing);
  caveDraft.element.hidden = !isEditing;
}

// The Games page. Its views share one game and one match: walk.js, play.js, replay.js and tree.js.

import { call } from "../shared/api.js";
import { segmented, select } from "../shared/controls.js";
import { fill, h } from "../shared/dom.js";
import { showPage } from "../shared/frame.js";
import { Practice } from "../shared/practice.js";
import { Task } from "../shared/task.js";
import { Settings } from "./match.js";
import { Play } from "./play.js";
import { Replay } from "./replay.js";
import { Source } from "./source.js";
import { Tree } from "./tree.js";
import { Walk } from "./walk.js";

/**
 * @typedef {{name: string, summary: string, text: string}} Game
 * @typedef {{settings: Settings, source: Source, games: Game[]}} Page
 */

const TABS = {
  walk: "Walk the rules",
  play: "Play",
  replay: "Replay",
  tree: "Game tree",
  practice: "Practice",
};

/** @type {Game[]} */
const games = await call("games/menu", {});
const settings = new Settings(refresh);
const source = new Source((text) => settings.reset({ game: "own", text, view: "walk" }));
const page = { settings, source, games };
const views = {
  walk: new Walk(page),
  play: new Play(page),
  replay: new Replay(page),
  tree: new Tree(page),
};
const practice = new Practice(settings, {
  tree: { title: "Alpha-beta", own: { noun: "tree", text: () => settings.values.tree } },
  game: { title: "Legal moves and next state" },
});
const reading = new Task(refresh);
/** The rules that are listed. @type {import("./match.js").Rules | undefined} */
let listed;

const titles = games.map(({ name, summary }) => [name, summary.split(/[:,]/)[0]]);
const picker = select("Game", [...titles, ["own", "Paste your own…"]], (game) => {
  source.edit(game === "own");
  settings.reset(
    game === "own" ? { game, text: settings.latest.text ?? "", view: "walk" } : { game },
  );
  if (game === "own") source.editor.input.focus();
});
const tabs = segmented("View", TABS, (view) => settings.change({ view }));
const summary = h("span", { class: "muted small" });
const stage = h(
  "div",
  { class: "stack views" },
  Object.values(views).map((view) => view.element),
);
const layout = h("div", { class: "panels games" }, stage, source.element);
reading.drawnIn(stage, ...Object.values(views).map((view) => view.toolbar));

/** Find the rules of the set-up, once the server has read them. Faults show in the editor. */
async function rulesOnShow() {
  const text =
    games.find(({ name }) => name === settings.values.game)?.text ?? settings.values.text;
  source.editor.set(text);
  if (!text.trim()) {
    reading.cancelAndBlur();
    source.editor.showFault(null);
    source.editor.reveal();
    return undefined;
  }
  /** @type {import("./match.js").Rules | undefined} */
  const rules = await reading.run("games/rules", { text }, { editor: source.editor });
  if (rules && rules !== listed) source.load(rules);
  listed = rules ?? listed;
  return rules;
}

/** Show the view that the settings name, and load the game's rules into it. */
async function refresh() {
  if (!practice.follow() && !Object.hasOwn(views, settings.values.view))
    settings.note({ view: "walk" });
  if (!games.some(({ name }) => name === settings.values.game)) settings.note({ game: "own" });
  const view = views[/** @type {keyof typeof views} */ (settings.values.view)];
  picker.set(settings.values.game);
  tabs.set(settings.values.view);
  const about = games.find(({ name }) => name === settings.values.game)?.summary;
  fill(
    summary,
    about?.replace(/^.*?: (.)/, (_, first) => first.toUpperCase()),
  ).hidden = view !== views.walk;
  for (const other of Object.values(views)) {
    other.suspend();
    other.element.hidden = other.toolbar.hidden = other !== view;
  }
  source.element.hidden = view !== views.walk;

  const isLists = view === views.tree && settings.values.source !== "game";
  picker.element.hidden = isLists;
  if (!view || isLists) {
    reading.cancelAndClear();
    return isLists && views.tree.load();
  }
  const rules = await rulesOnShow();
  if (rules) view.load(rules);
}

showPage(
  h(
    "div",
    { class: "toolbar" },
    practice.toolbar,
    picker.element,
    summary,
    Object.values(views).map((view) => view.toolbar),
    h("div", { class: "grow" }, reading.element),
    tabs.element,
  ),
  layout,
  practice.element,
);
refresh();

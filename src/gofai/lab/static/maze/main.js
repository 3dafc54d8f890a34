// The Mazes page. Play, Analyse and Local search share the maze on the left (column.js);
// the two learners bring a left side of their own.

import { CodePanel } from "../shared/code.js";
import { segmented } from "../shared/controls.js";
import { h } from "../shared/dom.js";
import { showPage } from "../shared/frame.js";
import { Practice } from "../shared/practice.js";
import { Analyse } from "./analyse.js";
import { Bandit } from "./bandit.js";
import { Column } from "./column.js";
import { Play } from "./play.js";
import { Sarsa } from "./sarsa.js";
import { Search } from "./search.js";
import { settingsFor } from "./settings.js";

/** @typedef {{settings: import("./settings.js").Settings, column: Column}} Page */

const TABS = {
  play: "Play",
  analyse: "Analyse",
  search: "Local search",
  bandit: "Bandit",
  sarsa: "SARSA",
  practice: "Practice",
};

const EXAMPLES = {
  "An objective": `# objective(maze) is a maze's energy: local search makes it low.
# maze.grid holds the rows of numbers.
from gofai.maze import solve

def objective(maze):
    moves = solve(maze).moves
    if moves is None:
        return 1000
    ones = sum(row.count(1) for row in maze.grid)
    return ones - moves  # A long solution, and few jumps of 1.
`,
};

const settings = settingsFor(refresh);
const column = new Column(settings);
const code = new CodePanel("maze", EXAMPLES, settings, (code) =>
  settings.change({ code, view: "search", objective: "own", frame: -1 }),
);
const page = { settings, column };
const onMaze = { play: new Play(page), analyse: new Analyse(page), search: new Search(page) };
const learners = { bandit: new Bandit(page), sarsa: new Sarsa(page) };
const views = { ...onMaze, ...learners };
const sides = [column, ...Object.values(learners)];

const practice = new Practice(settings, { maze: { title: "Distances" } });
const tabs = segmented("View", TABS, (view) => settings.change({ view, frame: -1 }));

column.task.drawnIn(...column.parts, ...Object.values(onMaze).flatMap((view) => view.parts));

/** Show the view that the settings name, and load the maze if it needs one. */
async function refresh() {
  if (!practice.follow() && !Object.hasOwn(views, settings.values.view))
    settings.note({ view: "play" });
  const view = views[/** @type {keyof typeof views} */ (settings.values.view)];
  code.follow();
  if (!view) code.element.hidden = true;
  tabs.set(settings.values.view);
  for (const other of Object.values(views)) {
    other.suspend();
    other.element.hidden = other !== view;
  }
  column.suspend();
  if (!view) return;
  const side = "left" in view ? view : column;
  for (const other of sides) other.left.hidden = other.toolbar.hidden = other !== side;
  if ("left" in view) return view.load();
  const maze = await column.load();
  if (maze) view.load(maze);
}

showPage(
  h(
    "div",
    { class: "toolbar" },
    practice.toolbar,
    sides.map((side) => side.toolbar),
    h("div", { class: "grow" }, column.task.element, column.editing.element),
    tabs.element,
  ),
  code.element,
  h(
    "div",
    { class: "panels mazes" },
    sides.map((side) => side.left),
    Object.values(views).map((view) => view.element),
  ),
  practice.element,
).after(code.button);
refresh();

// The Search page. A world stands on the left, and a view on the right: watch.js, compare.js,
// audit/ (the heuristic lab), exercises.js or yours.js. Practice takes the whole page.

import { call } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { showPage } from "../shared/frame.js";
import { Practice } from "../shared/practice.js";
import { Audit } from "./audit/audit.js";
import { Compare } from "./compare.js";
import { ExerciseCard, exercisesView } from "./exercises.js";
import { codePanel } from "./own.js";
import { Selection } from "./selection.js";
import { SEARCHES, Settings } from "./settings.js";
import { Toolbar } from "./toolbar.js";
import { Watch } from "./watch.js";
import { WorldColumn } from "./world-column.js";
import { Yours } from "./yours.js";

/**
 * @typedef {{algorithms: Record<string, import("./run.js").Algorithm>,
 *   meanings: Record<string, string>, limit: number, exercises:
 * import("./exercises.js").Exercise[]}} Menu
 * @typedef {{menu: Menu, settings: Settings, selection: Selection, column: WorldColumn}} Page
 * @typedef {Settings["world"] & {heuristic: string, depth: number, weight: number}} Question
 */

const OWN_GRAPH = `start: S
goal: G
S -> A 1
S -> B 4
A -> B 2
A -> G 7
B -> G 3
h(S) = 5
h(A) = 4
h(B) = 2
h(G) = 0`;

/** @type {Menu} */
const menu = await call("search/menu", {});
const settings = new Settings(refresh);
const selection = new Selection(highlight);
const column = new WorldColumn(settings, selection);
const page = { menu, settings, selection, column };

const graph = { noun: "graph", text: () => settings.values.graph || OWN_GRAPH };
const practice = new Practice(settings, {
  ...Object.fromEntries(SEARCHES.map((name) => [name, { ...menu.algorithms[name], own: graph }])),
  heuristic: { title: "Heuristics", own: graph },
});
const yours = new Yours(page);
const toolbar = new Toolbar(settings, menu.algorithms);
const code = codePanel(settings);
const card = new ExerciseCard(page);
const [watch, compare, audit] = [new Watch(page), new Compare(page), new Audit(page)];
const views = {
  watch: watch.element,
  compare: compare.element,
  audit: audit.element,
  exercises: exercisesView(page),
  yours: yours.element,
};
const right = h("div", { class: "stack views" }, card.element, Object.values(views));
const layout = h("div", { class: "panels search" }, column.element, right);
column.task.drawnIn(...column.parts, right);

/** Return the view that draws on the world. Beside the exercises, that is Watch. */
function activeView() {
  return { audit, compare, yours }[settings.values.view] ?? watch;
}

/** Redraw what depends on the selection. */
function highlight() {
  activeView().highlight();
}

/** Show the view that the settings name, load the world, and then load the view. */
async function refresh() {
  const isPractice = practice.follow();
  if (!isPractice && !Object.hasOwn(views, settings.values.view)) settings.note({ view: "watch" });
  const { view, kind, depth, weight } = settings.values;
  for (const [name, element] of Object.entries(views)) element.hidden = name !== view;
  layout.dataset.kind = kind === "own" ? "graph" : kind;
  code.follow();
  if (isPractice || (view === "yours" && !settings.values.code)) code.element.hidden = isPractice;
  toolbar.show();
  card.show();
  for (const one of [watch, audit, compare, yours]) one.suspend();
  if (isPractice) return column.task.cancel();

  const heuristics = await column.load();
  if (!heuristics) return;
  const question = { ...settings.world, heuristic: toolbar.offer(heuristics), depth, weight };
  column.question = question;
  activeView().load(question);
}

toolbar.element.prepend(practice.toolbar);
showPage(toolbar.element, code.element, layout, practice.element).after(code.button);
refresh();

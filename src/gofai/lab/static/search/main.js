// The Search page. A world stands on the left, and one of four views on the right:
// watch.js, compare.js, audit/ (the heuristic lab) or exercises.js.

import { call } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { showPage } from "../shared/frame.js";
import { Audit } from "./audit/audit.js";
import { Compare } from "./compare.js";
import { ExerciseCard, exercisesView } from "./exercises.js";
import { codePanel } from "./own.js";
import { Selection } from "./selection.js";
import { Settings } from "./settings.js";
import { Toolbar } from "./toolbar.js";
import { Watch } from "./watch.js";
import { WorldColumn } from "./world-column.js";

/**
 * @typedef {{algorithms: Record<string, import("./run.js").Algorithm>,
 *   meanings: Record<string, string>, limit: number, exercises: import("./exercises.js").Exercise[]}} Menu
 * @typedef {{menu: Menu, settings: Settings, selection: Selection, column: WorldColumn}} Page
 * @typedef {Settings["world"] & {heuristic: string, depth: number, weight: number}} Question
 */

/** @type {Menu} */
const menu = await call("search/menu", {});
const settings = new Settings(refresh);
const selection = new Selection(highlight);
const column = new WorldColumn(settings, selection);
const page = { menu, settings, selection, column };

const toolbar = new Toolbar(settings, menu.algorithms);
const code = codePanel(settings);
const card = new ExerciseCard(page);
const [watch, compare, audit] = [new Watch(page), new Compare(page), new Audit(page)];
const views = {
  watch: watch.element,
  compare: compare.element,
  audit: audit.element,
  exercises: exercisesView(page),
};
const right = h("div", { class: "stack views" }, card.element, Object.values(views));
const layout = h("div", { class: "panels search" }, column.element, right);
column.task.drawnIn(...column.parts, right);

/** Give the view that draws on the world. Beside the exercises, that is Watch. */
function onShow() {
  return { audit, compare }[settings.values.view] ?? watch;
}

function highlight() {
  onShow().highlight();
}

async function refresh() {
  if (!Object.hasOwn(views, settings.values.view)) settings.note({ view: "watch" });
  const { view, kind, depth, weight } = settings.values;
  for (const [name, element] of Object.entries(views)) element.hidden = name !== view;
  layout.dataset.kind = kind === "own" ? "graph" : kind;
  code.follow();
  toolbar.show();
  card.show();
  watch.suspend();
  audit.suspend();
  compare.suspend();

  const heuristics = await column.load();
  if (!heuristics) return;
  const question = { ...settings.world, heuristic: toolbar.offer(heuristics), depth, weight };
  onShow().load(question);
}

showPage(toolbar.element, code.element, layout).after(code.button);
refresh();

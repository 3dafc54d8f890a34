// The left column: the world, the means to change it, and what is known of the selection.

import { emptyCave, resized, sides } from "../shared/cave.js";
import { button, numberField, segmented } from "../shared/controls.js";
import { fill, h, isTouch } from "../shared/dom.js";
import { downloadButton } from "../shared/download.js";
import { Editor } from "../shared/editor.js";
import { panel } from "../shared/parts.js";
import { Task } from "../shared/task.js";
import { notation } from "./settings.js";
import { BlocksWorld } from "./worlds/blocks.js";
import { CaveWorld, edited } from "./worlds/cave.js";
import { GraphWorld } from "./worlds/graph.js";
import { MazeWorld } from "./worlds/maze.js";
import { NOTHING } from "./worlds/overlay.js";

const TOOLS = {
  pit: "Pit",
  wumpus: "Wumpus",
  gold: "Gold",
  select: "Select",
};

/** A user's problem that is too large for a graph: only its current state is shown, as text. */
class TextWorld {
  element = h("pre", { class: "scroll grow state", "aria-label": "The state" });
  #initial = "";

  /** @param {{initial: string}} drawing */
  load({ initial }) {
    this.#initial = initial;
  }

  /** @param {import("./worlds/overlay.js").Overlay} overlay */
  draw({ path }) {
    fill(this.element, path.at(-1)?.text ?? this.#initial);
  }
}

export class WorldColumn {
  task = new Task(() => this.settings.onChange());
  /** A view writes here about the selection. */
  details = h("div", { class: "details scroll grow" });
  /** The request of the view on show. @type {import("./main.js").Question | undefined} */
  question;
  #tool = "pit";
  /** The exercise and the view, when they were last looked at. */
  #context = "";
  #stage = h("div", { class: "stack grow" });
  #caption = h("p", { class: "muted small caption" });
  /** @type {import("./worlds/overlay.js").World | undefined} */
  #world;
  /** What `#world` was drawn from. @type {object | undefined} */
  #scene;
  /** The parts that show the world. */
  parts = [this.#stage, this.#caption, this.details];

  /**
   * @param {import("./settings.js").Settings} settings
   * @param {import("./selection.js").Selection} selection
   */
  constructor(settings, selection) {
    this.settings = settings;
    this.selection = selection;
    /** @type {import("./worlds/overlay.js").Listeners} */
    const listeners = {
      onHover: (place) => selection.point(place === null ? null : { place }),
      onPick: (place) => this.#pick(place),
    };
    this.worlds = {
      cave: new CaveWorld(listeners),
      graph: new GraphWorld(listeners),
      maze: new MazeWorld(listeners),
      blocks: new BlocksWorld(),
      own: new TextWorld(),
    };
    this.editor = new Editor(
      "The world as text",
      (text) => settings.alter({ [notation(settings.values)]: text }),
      () => this.#open("text"),
    );
    this.tabs = segmented("Details", { details: "Selection", text: "Edit as text" }, (tab) =>
      this.#open(tab),
    );
    this.tools = segmented("What a click does", TOOLS, (tool) => this.#chooseTool(tool));
    this.#chooseTool(isTouch ? "select" : "pit");
    this.size = numberField("Size", { min: 2, max: 30 }, (size) => {
      const own = settings.values.cave && this.worlds.cave.cave;
      if (own) settings.alter({ cave: JSON.stringify(resized(own, size)) });
      else settings.alter({ size, seed: settings.values.seed || 1, cave: "" });
    });
    const size = () => this.size.input.valueAsNumber || settings.values.size;
    this.seed = numberField("Seed", { min: 0, max: 999_999 }, (seed) =>
      settings.alter({ seed, cave: "", size: seed ? size() : 4 }),
    );
    const another = button("New cave", () =>
      settings.alter({ seed: settings.values.seed + 1, cave: "", size: size() }),
    );
    const empty = button("Empty", () =>
      settings.alter({ cave: JSON.stringify(emptyCave(size())) }),
    );
    empty.title = "A cave with no pit, to build in";
    this.seed.element.title = "Seed 0 is the textbook's cave";
    this.tools.element.title = "What a click on a square does";
    this.generator = h(
      "div",
      { class: "row generator" },
      this.size.element,
      this.seed.element,
      another,
      empty,
    );
    this.element = h(
      "div",
      { class: "stack column" },
      panel(
        "World",
        { class: "world", tools: [this.tools.element, this.downloader("plan").element] },
        this.task.element,
        this.#stage,
        this.#caption,
        this.generator,
      ),
      panel(
        "Details",
        { class: "lower", tools: this.tabs.element },
        this.details,
        this.editor.element,
      ),
    );
    this.#open("details");
  }

  /**
   * Show the world of the settings.
   * @returns {Promise<[string, string][] | undefined>} its heuristics, unless it cannot be shown
   */
  async load() {
    const { values, world } = this.settings;
    this.question = undefined;
    const kind = values.kind === "own" ? "own" : notation(values);
    this.tabs.element.hidden = kind === "own";
    if (kind === "own") this.#open("details");
    this.tools.element.hidden = this.generator.hidden = kind !== "cave";
    this.seed.set(values.seed);
    // Where a click is a look at a result, it edits only once a tool has been picked there.
    const context = `${values.exercise} ${values.view}`;
    const isForLooking = values.exercise || ["audit", "compare"].includes(values.view);
    if (isForLooking && context !== this.#context) this.#chooseTool("select");
    this.#context = context;
    if (world.text) this.editor.set(world.text);
    const scene = await this.task.run(
      "search/world",
      world,
      kind === "own" ? {} : { editor: this.editor },
    );
    if (!scene) return undefined;
    this.editor.set(scene.text);
    if (kind === "cave") this.size.set(Math.max(...sides(scene.drawing)));
    if (scene === this.#scene) return scene.heuristics;
    this.#scene = scene;
    this.selection.clear();
    this.#world = this.worlds[scene.drawing.nodes ? "graph" : kind];
    this.#world.load(scene.drawing);
    this.#world.draw(NOTHING);
    if (!this.#stage.contains(this.#world.element)) fill(this.#stage, this.#world.element);
    return scene.heuristics;
  }

  /**
   * Draw a view's marks on the world, with a caption that explains them.
   * @param {import("./worlds/overlay.js").Overlay} overlay
   */
  draw(overlay) {
    this.#stage.classList.toggle("selected", overlay.selected);
    this.#world?.draw(overlay);
    const numbers = overlay.colour === "red" ? "states at fault" : "expansions";
    fill(
      this.#caption,
      ![this.worlds.blocks, this.worlds.own].some((one) => one === this.#world) &&
        overlay.heat.size > 0 &&
        `Shading counts ${numbers}. `,
      this.#world === this.worlds.own && "The problem has too many states to draw as a graph.",
      overlay.estimates.size > 0 && "h is in purple.",
      this.#world === this.worlds.cave && (this.#tool === "select" ? "" : "Click to edit."),
    );
  }

  /**
   * Make the button that downloads one of the figures of `gofai search`.
   * @param {"plan" | "tree" | "audit"} draw
   * @param {() => object} [more] the rest of the request
   */
  downloader(draw, more = () => ({})) {
    return downloadButton(draw, "figures/search", () => {
      const { algorithm } = this.settings.values;
      return this.question && { ...this.question, algorithm, draw, ...more() };
    });
  }

  /** Show the world with no search on it. */
  clear() {
    fill(this.details);
    this.draw(NOTHING);
  }

  /** @param {string} tool */
  #chooseTool(tool) {
    this.#tool = tool;
    this.tools.set(tool);
    if (this.#world) this.selection.onChange();
  }

  /** Switch the lower panel between the selection and the text editor. @param {string} tab */
  #open(tab) {
    this.tabs.set(tab);
    this.details.hidden = tab !== "details";
    this.editor.element.hidden = tab !== "text";
  }

  /**
   * Handle a click on a place: edit the cave with the current tool, or select the place.
   * @param {string} place
   */
  #pick(place) {
    const caves = this.worlds.cave;
    const isHazardAtHome = place === "1,1" && this.#tool !== "gold";
    if (this.#world !== caves || !caves.cave || this.#tool === "select" || isHazardAtHome) {
      this.selection.choose({ place });
    } else {
      caves.cave = edited(caves.cave, this.#tool, place);
      this.settings.alter({ cave: JSON.stringify(caves.cave) });
    }
  }
}

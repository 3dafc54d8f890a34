// Playing one role against the computer.

import { button, checkbox, numberField, select } from "../shared/controls.js";
import { download, fill, h } from "../shared/dom.js";
import { shortcuts } from "../shared/keys.js";
import { panel } from "../shared/parts.js";
import { Task } from "../shared/task.js";
import { listSteps, playersText, withPlayers } from "./history.js";
import { ending, movesMade, perceived, seal, seatOf, stateButton, stepsOf } from "./match.js";
import { Picker } from "./picker.js";
import { stageOf } from "./stages.js";
import { Values } from "./values.js";

/**
 * @typedef {import("./match.js").Position} Position
 * @typedef {import("./match.js").Decision} Decision
 */

const PLAYERS = {
  auto: "Auto (strongest)",
  mcts: "MCTS",
  uct: "Textbook UCT",
  alphabeta: "Alpha-beta",
  minimax: "Textbook minimax",
  flat: "Flat Monte Carlo",
  random: "Random",
  legal: "First legal move",
};

const MAX_NAME = 200;

/** Say how to make a move like this one. @param {import("./match.js").Term | undefined} move */
function advice(move) {
  if (move?.column != null) return " Click a column.";
  return ["", " Click a square.", " Click a piece, then its target."][move?.squares.length ?? 0];
}

export class Play {
  #following = new Task(() => this.settings.onChange());
  #thinking = new Task();
  #saving = new Task(() => this.#save());
  #picker = new Picker((move) => this.#step(move));
  #values = new Values();
  #status = h("p", { class: "turn", role: "status" });
  #summary = h("p", { class: "muted small" });
  #history = h("ol", { class: "steps scroll grow" });
  /** @type {Position[]} */
  #positions = [];
  /** @type {Map<string, Decision>} The computer's decisions, by the match that each led to. */
  #thoughts = new Map();
  /** @type {import("./match.js").Rules} */
  #rules = /** @type {any} */ (null);

  /** @param {import("./main.js").Page} page */
  constructor({ settings, games }) {
    this.settings = settings;
    this.games = games;
    this.role = select("You play", [], (role) =>
      // Another seat would show another role's secrets, so it begins another match.
      settings.change({
        role,
        ...(settings.isSealed ? { moves: "", players: "", seed: settings.values.seed + 1 } : {}),
      }),
    );
    this.against = select("Against", PLAYERS, (against) => settings.change({ against }));
    this.depth = numberField("Depth", { min: 0, max: 150 }, (depth) => settings.change({ depth }));
    this.depth.element.title = "How many steps minimax looks ahead; with 0, as far as time allows";
    this.prune = checkbox("Prune", (prune) => settings.change({ prune }));
    this.seconds = select(
      "Thinking",
      [0.1, 0.3, 1, 3, 10].map((seconds) => [`${seconds}`, `${seconds} s`]),
      (seconds) => settings.change({ seconds: Number(seconds) }),
    );
    this.hints = checkbox("Value my moves", (hints) => settings.change({ hints }));
    this.undo = button("Undo", () => this.#undo(), { title: "Take back your last move (U)" });
    this.planner = button("Find a plan", () => this.#plan());
    const again = button("New game", () =>
      settings.change({ moves: "", players: "", seed: settings.values.seed + 1 }),
    );
    const fields = [this.role, this.against, this.depth, this.prune, this.seconds];
    this.toolbar = h(
      "div",
      { class: "toolbar" },
      fields.map((field) => field.element),
    );
    const tasks = [this.#following.element, this.#thinking.element];
    const footer = h("div", { class: "row footer" }, this.#status, tasks);
    this.picture = stateButton(() =>
      this.#isSecret ? null : { rules: this.#rules, steps: stepsOf(this.#positions) },
    );
    const buttons = [this.planner, this.undo, again, this.picture.element];
    const tools = h("div", { class: "row" }, this.hints.element, buttons);
    const save = button("Save", () => this.#save(), { title: "Save the match, to replay it" });
    this.element = h(
      "div",
      { class: "panels playing" },
      panel("Board", { tools }, this.#picker.board.element, this.#picker.list, footer),
      this.#values.element,
      panel("Match", { tools: save }, this.#saving.element, this.#summary, this.#history),
    );
    const drawn = [this.#picker.board.element, this.#picker.list, this.#status, this.#history];
    this.#following.drawnIn(...drawn, this.#values.element);
    shortcuts(this.element, { u: () => this.#undo() });
  }

  /** List the roles that a person can play: all but chance. */
  get #seats() {
    return this.#rules.roles.filter((role) => role !== this.#rules.chance);
  }

  /** Whether the state is hidden from the person. */
  get #isSecret() {
    return this.#rules?.hidden && (this.#positions.at(-1)?.playable ?? true);
  }

  /** The person's place among the roles. */
  get #me() {
    return seatOf(this.#rules, this.settings.values.role);
  }

  /** The computer's player, as a command names it. */
  get #player() {
    const { against, depth, prune } = this.settings.values;
    const constants = [depth > 0 && `depth=${depth}`, !prune && "prune=no"].filter(Boolean);
    return against === "minimax" && constants.length ? `${against}:${constants}` : against;
  }

  /** Who would make each role's next move. */
  get #names() {
    const { roles, chance } = this.#rules;
    return roles.map((role, i) =>
      i === this.#me ? "person" : role === chance ? "chance" : this.#player,
    );
  }

  get #query() {
    const { seconds, seed } = this.settings.values;
    return { text: this.#rules.text, steps: this.settings.steps, seconds, seed };
  }

  /** Cancel the requests and stop taking moves, while the settings change. */
  suspend() {
    for (const task of [this.#following, this.#thinking, this.#saving]) task.cancel();
    this.#picker.withdraw();
    this.#positions = [];
  }

  /**
   * Set the controls from the settings, and resume the match under these rules.
   * @param {import("./match.js").Rules} rules
   */
  load(rules) {
    if (rules !== this.#rules) this.#thoughts.clear();
    this.#rules = rules;
    const { game, against, depth, prune, seconds, hints } = this.settings.values;
    fill(this.#summary, this.games.find(({ name }) => name === game)?.summary);
    this.role.offer(this.#seats);
    this.role.set(rules.roles[this.#me]);
    this.against.set(against);
    this.depth.set(depth);
    this.prune.set(prune);
    this.depth.element.hidden = this.prune.element.hidden = against !== "minimax";
    this.seconds.set(String(seconds));
    this.hints.set(hints);
    this.planner.hidden = rules.roles.length > 1 || rules.hidden;
    this.against.element.hidden = rules.roles.length === 1;
    this.#picker.board.load(rules);
    this.#values.load(rules);
    this.#follow();
  }

  /**
   * Return the computer's decisions for some roles.
   * @param {string[]} roles
   * @param {string} player
   * @returns {Promise<Decision[] | undefined>}
   */
  async #decide(roles, player) {
    this.#thinking.again = () => this.settings.onChange();
    const answer = await this.#thinking.run("games/decide", { ...this.#query, roles, player });
    return answer?.decisions;
  }

  /** Show the match so far, and go on until the person has a choice. */
  async #follow() {
    const [{ text, steps }, { recovery }] = [this.#query, this.settings];
    if (!(await this.#following.run("games/follow", { text, steps }, { recovery }))) return;
    /** @type {Position[]} */
    const positions = this.#following.pieces("games/follow").flat();
    this.#positions = positions;
    this.picture.opener.disabled = this.#isSecret;
    const here = positions[positions.length - 1];
    const [mine, moves] = [here.legal[this.#me], steps.join(";")];
    this.settings.note({ moves: this.#rules.hidden && here.playable ? seal(moves) : moves });
    this.#show(here, mine.length > 1 && here.playable ? mine : []);
    const stage = stageOf("Legal", steps.length);
    const why = button("Why?", () => this.settings.change({ view: "walk", stage, fact: "" }));
    if (!here.playable)
      fill(this.#status, h("b", {}, ending(this.#rules, here)), " ", !here.terminal && why);
    else if (mine.length === 1) this.#step(mine[0].text);
    else if (this.settings.values.hints) this.#advise(here);
  }

  /**
   * Make the person's move, together with the computer's for the other roles.
   * @param {string} mine
   */
  async #step(mine) {
    const here = this.#positions[this.#positions.length - 1];
    const roles = this.#rules.roles.filter((_, i) => i !== this.#me);
    this.#show(here, []);
    const decisions = await this.#decide(roles, this.#player);
    if (!decisions) return this.#thinking.busy || this.#offerAgain(here);
    const moves = decisions.map(({ move }) => move);
    moves.splice(this.#me, 0, mine);
    const match = [...this.settings.steps, moves.join(" ")].join(";");
    const thought = decisions.find(({ values }) => values.length);
    if (thought) this.#thoughts.set(match, thought);
    else this.#thoughts.delete(match);
    const players = withPlayers(
      this.settings.values.players,
      this.settings.steps.length,
      this.#names,
    );
    // Undo goes back to the person's last choice, and so skips the steps in which they had none.
    const hadChoice = here.legal[this.#me].length > 1;
    this.settings[hadChoice ? "record" : "note"]({
      moves: this.#written(match),
      players,
      step: -1,
    });
    this.#follow();
  }

  /**
   * Offer the person's moves again, after the computer's thinking was cut short.
   * @param {Position} here
   */
  #offerAgain(here) {
    if (here !== this.#positions.at(-1)) return;
    if (here.legal[this.#me].length > 1) this.#show(here, here.legal[this.#me]);
  }

  /** Write moves as the address holds them. @param {string} moves */
  #written(moves) {
    return this.#rules.hidden ? seal(moves) : moves;
  }

  /** Have `auto` evaluate the user's moves, and show their values. @param {Position} here */
  async #advise(here) {
    const [decision] = (await this.#decide([this.#rules.roles[this.#me]], "auto")) ?? [];
    if (!decision) return;
    this.#picker.advise(decision);
    const isOnBoard = here.legal[this.#me].some(
      (move) => this.#picker.board.squaresOf(move).length,
    );
    if (!isOnBoard || !this.#thought()) this.#values.show(decision, here, true);
  }

  /** Search for a plan that solves the puzzle from here, and show it. */
  async #plan() {
    this.#thinking.again = () => this.#plan();
    const { text, steps } = this.#query;
    /** @type {import("./values.js").Plan | undefined} */
    const plan = await this.#thinking.run("games/plan", { text, steps });
    if (!plan) return;
    this.#values.plan(plan, () =>
      this.settings.change({
        view: "replay",
        moves: [...steps, ...(plan.moves ?? []).map((move) => move.text)].join(";"),
        players: withPlayers(this.settings.values.players, steps.length, ["planner"]),
        step: steps.length,
      }),
    );
  }

  /** Return the computer's latest decision in this match, with the position that it was made in. */
  #thought() {
    const { steps } = this.settings;
    for (let made = steps.length; made > 0; made--) {
      const decision = this.#thoughts.get(steps.slice(0, made).join(";"));
      if (decision) return { decision, position: this.#positions[made - 1] };
    }
  }

  /**
   * Draw the board, the status, the move values and the history.
   * @param {Position} here
   * @param {import("./match.js").Term[]} legal the person's choice, if any
   */
  #show(here, legal) {
    const [rules, positions] = [this.#rules, this.#positions];
    const isHidden = rules.hidden && here.playable;
    const before = positions.at(-2);
    const last = before ? movesMade(rules, before).map(({ move }) => move) : [];
    if (isHidden) this.#picker.show(perceived(positions, this.#me), {}, legal);
    else this.#picker.show(here, { before, last }, legal);
    const turn = [
      h("b", {}, `Your move, as ${rules.roles[this.#me]}.`),
      isHidden ? " The state is hidden from you." : h("span", { class: "muted" }, advice(legal[0])),
    ];
    fill(this.#status, legal.length ? turn : "The computer's move.");
    const thought = !isHidden && this.#thought();
    if (thought) this.#values.show(thought.decision, thought.position, false);
    else
      this.#values.clear(
        "Once the computer has weighed a choice, the value that it gave each move appears here. “Value my moves” has it weigh yours.",
      );
    this.undo.disabled = this.#lastChoice < 0;
    this.planner.disabled = legal.length === 0;
    const onPick = (/** @type {number} */ step) => this.settings.change({ view: "replay", step });
    const seenBy = isHidden ? this.#me : undefined;
    listSteps(this.#history, rules, positions, { onPick, current: positions.length - 1, seenBy });
  }

  /** The last step at which the person had a choice, or -1. */
  get #lastChoice() {
    const free = this.#positions.slice(0, -1).map(({ legal }) => legal[this.#me].length > 1);
    return free.lastIndexOf(true);
  }

  #undo() {
    if (this.#lastChoice < 0) return;
    const moves = this.#written(this.settings.steps.slice(0, this.#lastChoice).join(";"));
    this.settings.change({ moves, step: -1, ...(moves ? {} : { players: "" }) });
  }

  async #save() {
    const { text, steps, seed } = this.#query;
    const { players: credits, game } = this.settings.values;
    const players = this.#names.map((name, role) =>
      steps.length ? playersText(credits, role, steps.length).slice(0, MAX_NAME) : name,
    );
    const record = await this.#saving.run("games/save", { text, steps, seed, players });
    if (record) download(`${game}-match.json`, record, "application/json");
  }
}

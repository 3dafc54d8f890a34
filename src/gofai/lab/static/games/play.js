// Playing one role against the computer.

import { button, checkbox, select } from "../shared/controls.js";
import { download, fill, h, isLive, isShortcut } from "../shared/dom.js";
import { panel } from "../shared/parts.js";
import { Task } from "../shared/task.js";
import { listSteps } from "./history.js";
import { chosen, ending } from "./match.js";
import { Picker } from "./picker.js";
import { Values } from "./values.js";

/**
 * @typedef {import("./match.js").Position} Position
 * @typedef {import("./match.js").Decision} Decision
 */

/** @type {[string, string][]} */
const PLAYERS = [
  ["mcts", "MCTS"],
  ["alphabeta", "Alpha-beta"],
  ["flat", "Flat Monte Carlo"],
  ["random", "Random"],
  ["legal", "First legal move"],
];

/** How to make a move like this one. @param {import("./match.js").Term | undefined} move */
function advice(move) {
  if (move?.column != null) return " Click a column.";
  return ["", " Click a square.", " Click a piece, then its target."][move?.squares.length ?? 0];
}

export class Play {
  #task = new Task();
  #saving = new Task();
  #picker = new Picker((move) => this.#step(move));
  #values = new Values();
  #status = h("p", { class: "turn", role: "status" });
  #notice = h("p", { class: "notice small" });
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
    this.role = select("You play", [], (role) => settings.change({ role }));
    this.against = select("Against", PLAYERS, (against) => settings.change({ against }));
    this.seconds = select(
      "Thinking",
      [0.1, 0.3, 1, 3, 10].map((seconds) => [`${seconds}`, `${seconds} s`]),
      (seconds) => settings.change({ seconds: Number(seconds) }),
    );
    this.hints = checkbox("Value my moves", (hints) => settings.change({ hints }));
    this.undo = button("Undo", () => this.#undo(), { title: "Take back your last move (U)" });
    this.resume = button("Go on", () => this.#follow(), { class: "primary", hidden: true });
    const again = button("New game", () =>
      settings.change({ moves: "", players: "", seed: settings.values.seed + 1 }),
    );
    const fields = [this.role, this.against, this.seconds].map((field) => field.element);
    this.toolbar = h("div", { class: "toolbar" }, fields);
    const footer = h("div", { class: "row footer" }, this.#status, this.#task.element, this.resume);
    const tools = h("div", { class: "row" }, this.hints.element, this.undo, again);
    const save = button("Save", () => this.#save(), { title: "Save the match, to replay it" });
    this.element = h(
      "div",
      { class: "panels playing" },
      panel(
        "Board",
        { tools },
        this.#picker.board.element,
        this.#picker.list,
        this.#notice,
        footer,
      ),
      this.#values.element,
      panel("Match", { tools: save }, this.#saving.element, this.#summary, this.#history),
    );
    addEventListener("keydown", (event) => {
      if (event.key.toLowerCase() === "u" && isShortcut(event) && isLive(this.element))
        this.#undo();
    });
  }

  get #seats() {
    return this.#rules.roles.filter((role) => role !== this.#rules.chance);
  }

  /** The person's place among the roles. */
  get #me() {
    const role = this.#seats.find((role) => role === this.settings.values.role) ?? this.#seats[0];
    return Math.max(0, this.#rules.roles.indexOf(role));
  }

  get #query() {
    const { seconds, seed } = this.settings.values;
    return { text: this.#rules.text, steps: this.settings.steps, seconds, seed };
  }

  suspend() {
    this.#task.cancel();
  }

  /** @param {import("./match.js").Rules} rules */
  load(rules) {
    if (rules !== this.#rules) this.#thoughts.clear();
    this.#rules = rules;
    const { game, against, seconds, hints } = this.settings.values;
    fill(this.#summary, this.games.find(({ name }) => name === game)?.summary);
    this.role.offer(this.#seats);
    this.role.set(rules.roles[this.#me]);
    this.against.set(against);
    this.seconds.set(String(seconds));
    this.hints.set(hints);
    this.#picker.board.load(rules);
    this.#values.load(rules);
    fill(this.#notice);
    this.#follow();
  }

  /** Ask the server. If that fails or is cancelled, play waits for a word to go on. @param {string} operation @param {object} query @param {object} [options] */
  async #ask(operation, query, options) {
    this.resume.hidden = true;
    const answer = await this.#task.run(operation, query, options);
    if (!answer && !this.#task.busy) {
      this.resume.hidden = false;
      fill(this.#status);
    }
    if (answer) fill(this.#notice, answer.notice ?? this.#notice.textContent);
    return answer;
  }

  /** Show the match so far, and go on until the person has a choice. */
  async #follow() {
    /** @type {Position[]} */
    const positions = [];
    const onPartial = (/** @type {Position[]} */ more) => positions.push(...more);
    const { text, steps } = this.#query;
    if (!(await this.#ask("games/follow", { text, steps }, { onPartial }))) return;
    this.#positions = positions;
    const here = positions[positions.length - 1];
    const mine = here.legal[this.#me];
    this.#show(here, mine.length > 1 && here.playable ? mine : []);
    if (!here.playable) fill(this.#status, h("b", {}, ending(this.#rules, here)));
    else if (mine.length === 1) this.#step(mine[0].text);
    else if (this.settings.values.hints) this.#advise(here);
  }

  /** Make the person's move, together with the computer's for the other roles. @param {string} mine */
  async #step(mine) {
    const here = this.#positions[this.#positions.length - 1];
    const roles = this.#rules.roles.filter((_, i) => i !== this.#me);
    this.#show(here, []);
    const player = this.settings.values.against;
    const answer = await this.#ask("games/decide", { ...this.#query, roles, player });
    if (!answer) return;
    /** @type {Decision[]} */
    const decisions = answer.decisions;
    const moves = decisions.map(({ move }) => move);
    moves.splice(this.#me, 0, mine);
    const match = [...this.settings.steps, moves.join(" ")].join(";");
    const thought = decisions.find(({ values }) => values.length);
    if (thought) this.#thoughts.set(match, thought);
    else this.#thoughts.delete(match);
    this.#go(match);
  }

  /** @param {string} moves */
  #go(moves) {
    this.settings.note({ moves, players: "", step: -1 });
    this.#picker.withdraw();
    this.#follow();
  }

  /** @param {Position} here */
  async #advise(here) {
    const roles = [this.#rules.roles[this.#me]];
    const answer = await this.#task.run("games/decide", { ...this.#query, roles });
    if (!answer) return;
    this.#picker.advise(answer.decisions[0]);
    const isOnBoard = here.legal[this.#me].some(
      (move) => this.#picker.board.squaresOf(move).length,
    );
    if (!isOnBoard || !this.#thought()) this.#values.show(answer.decisions[0], here, true);
  }

  /** The computer's latest decision in this match, with the position that it was made in. */
  #thought() {
    const { steps } = this.settings;
    for (let made = steps.length; made > 0; made--) {
      const decision = this.#thoughts.get(steps.slice(0, made).join(";"));
      if (decision) return { decision, position: this.#positions[made - 1] };
    }
  }

  /** @param {Position} here @param {import("./match.js").Term[]} legal the person's choice, if any */
  #show(here, legal) {
    const [rules, positions] = [this.#rules, this.#positions];
    const veiled = rules.hidden && here.playable;
    const before = positions.at(-2);
    const last = before ? chosen(rules, before).map(({ move }) => move) : [];
    const percepts = positions.flatMap(({ sees }) => sees?.[this.#me] ?? []);
    const seen = percepts.map((percept) => ({ text: `(seen ${percept})`, squares: [] }));
    if (veiled) this.#picker.show({ facts: seen, grid: null }, {}, legal);
    else this.#picker.show(here, { before, last }, legal);
    const turn = [
      h("b", {}, `Your move, as ${rules.roles[this.#me]}.`),
      veiled ? " The state is hidden from you." : h("span", { class: "muted" }, advice(legal[0])),
    ];
    fill(this.#status, legal.length ? turn : "The computer's move.");
    const thought = !veiled && this.#thought();
    if (thought) this.#values.show(thought.decision, thought.position, false);
    else
      this.#values.clear(
        "Once the computer has weighed a choice, the value that it gave each move appears here. “Value my moves” has it weigh yours.",
      );
    this.undo.disabled = this.#lastChoice < 0;
    const onPick = (/** @type {number} */ step) => this.settings.change({ view: "replay", step });
    const seenBy = veiled ? this.#me : undefined;
    listSteps(this.#history, rules, positions, { onPick, current: positions.length - 1, seenBy });
  }

  /** The last step at which the person had a choice, or -1. */
  get #lastChoice() {
    const free = this.#positions.slice(0, -1).map(({ legal }) => legal[this.#me].length > 1);
    return free.lastIndexOf(true);
  }

  #undo() {
    if (this.#lastChoice >= 0) this.#go(this.settings.steps.slice(0, this.#lastChoice).join(";"));
  }

  async #save() {
    const { text, steps, seed } = this.#query;
    const { roles, chance } = this.#rules;
    const { against, game } = this.settings.values;
    const players = roles.map((role, i) =>
      i === this.#me ? "person" : role === chance ? "chance" : against,
    );
    const record = await this.#saving.run("games/save", { text, steps, seed, players });
    if (record) download(`${game}-match.json`, record, "application/json");
  }
}

// Replaying a match: one from a file, the one just played, or else a random one.

import { button } from "../shared/controls.js";
import { fill, h } from "../shared/dom.js";
import { panel, table } from "../shared/parts.js";
import { Playback } from "../shared/playback.js";
import { Task } from "../shared/task.js";
import { BoardView } from "./board.js";
import { listSteps, personsRole, playersText } from "./history.js";
import { ending, movesMade, perceived, seal, seatOf, stateButton, stepsOf } from "./match.js";
import { stageOf } from "./stages.js";

const MAX_TEXT = 500_000;

export class Replay {
  #task = new Task(() => this.settings.onChange());
  #opening = new Task();
  #board = new BoardView("The board");
  #words = h("p", { class: "turn" });
  #about = h("div", { class: "stack" });
  #history = h("ol", { class: "steps scroll grow" });
  /** @type {import("./match.js").Position[]} */
  #positions = [];
  /** @type {{moves: string, faults: string[]}} What the host noted of the match last opened. */
  #opened = { moves: "", faults: [] };
  /** @type {import("./match.js").Rules} */
  #rules = /** @type {any} */ (null);

  /** @param {import("./main.js").Page} page */
  constructor({ settings, games }) {
    this.settings = settings;
    this.games = games;
    this.playback = new Playback((step) => this.#show(step), {
      onPause: (step) => settings.note({ step }),
    });
    const file = h("input", { type: "file", hidden: true, accept: ".json,application/json" });
    file.onchange = async () => {
      if (file.files?.[0]) await this.#open(file.files[0]);
      file.value = "";
    };
    const open = button("Open a saved match…", () => file.click());
    this.toolbar = h(
      "div",
      { class: "row" },
      file,
      open,
      this.#opening.element,
      this.#task.element,
    );
    this.explain = button("Explain this step", () => this.#leave("walk"));
    this.saving = stateButton(() => {
      const steps = stepsOf(this.#positions.slice(0, this.playback.position));
      return settings.isSealed ? null : { rules: this.#rules, steps };
    });
    const onward = button("Play on from here", () => this.#leave("play"));
    const tools = [this.explain, onward, this.saving.element];
    this.element = h(
      "div",
      { class: "panels replaying" },
      panel("Board", { tools }, this.#board.element, this.#words, this.playback.element),
      h(
        "div",
        { class: "stack pairs" },
        panel("Players", { class: "fixed" }, this.#about),
        panel("Match", { class: "grow" }, this.#history),
      ),
    );
    this.#task.drawnIn(this.element);
  }

  suspend() {
    this.playback.pause();
    this.#task.cancel();
    if (this.settings.values.moves !== this.#opened.moves) this.#opening.cancel();
  }

  /**
   * Fetch the positions of the match, or of a random one if there is none.
   * @param {import("./match.js").Rules} rules
   */
  async load(rules) {
    const [{ steps, recovery }, { seed, step, players }] = [this.settings, this.settings.values];
    [this.#rules, this.#positions] = [rules, []];
    this.#board.load(rules);
    const query = {
      text: rules.text,
      steps,
      onward: steps.length || players ? "stop" : "random",
      seed,
    };
    if (!(await this.#task.run("games/follow", query, { recovery }))) return;
    const positions = this.#task.pieces("games/follow").flat();
    this.#positions = positions;
    this.playback.load(positions.length - 1, step < 0 ? positions.length : step);
  }

  /** Read a saved match, have Python check it, and put it in the settings. @param {File} file */
  async #open(file) {
    const bytes = new Uint8Array(await file.slice(0, 4 * MAX_TEXT).arrayBuffer());
    const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8"; // By its byte order mark.
    const text = new TextDecoder(encoding).decode(bytes);
    const match = await this.#opening.run("games/load", { text: text.slice(0, MAX_TEXT + 1) });
    if (!match) return;
    const known = this.games.find((game) => game.text.trim() === match.text.trim());
    const rules = known ? { game: known.name } : { game: "own", text: match.text };
    const [moves, players] = [match.steps.join(";"), match.players.join("\n")];
    this.#opened = { moves: match.has_secrets ? seal(moves) : moves, faults: match.faults };
    this.settings.reset({
      ...rules,
      moves: this.#opened.moves,
      players,
      role: match.roles[personsRole(players, match.steps.length)] ?? "",
      step: 0,
    });
  }

  /** Take the match to another view. @param {"walk" | "play"} view */
  #leave(view) {
    const [step, steps] = [this.playback.position, stepsOf(this.#positions)];
    const stage = step ? stageOf("Next", step - 1) : stageOf("State", 0);
    const moves = steps.slice(0, view === "play" ? step : undefined).join(";");
    const { isSealed, values } = this.settings;
    const players =
      values.moves || values.players
        ? values.players
        : this.#rules.roles.map(() => "random").join("\n");
    const role = view === "play" && !isSealed ? this.#seatAt(step) : values.role;
    this.settings.change({
      view,
      moves: isSealed ? seal(moves) : moves,
      players,
      role,
      stage,
      fact: "",
    });
  }

  /**
   * Choose the person's role from a step on: the one they had, or else the one to move.
   * @param {number} step
   */
  #seatAt(step) {
    const [{ roles, chance }, { players, role }] = [this.#rules, this.settings.values];
    const toMove = roles.filter(
      (one, i) => one !== chance && this.#positions[step]?.legal[i].length > 1,
    );
    return (
      roles[personsRole(players, step)] ?? (toMove.includes(role) ? role : (toMove[0] ?? role))
    );
  }

  /** @param {number} step */
  #show(step) {
    const [rules, positions] = [this.#rules, this.#positions];
    const [before, here] = [positions[step - 1], positions[step]];
    if (!here) return;
    const { isSealed, values } = this.settings;
    const seenBy = isSealed ? seatOf(rules, values.role) : undefined;
    const made = (before ? movesMade(rules, before) : []).filter(
      ({ role }) => seenBy === undefined || role === rules.roles[seenBy],
    );
    if (seenBy !== undefined) this.#board.draw(perceived(positions.slice(0, step), seenBy));
    else this.#board.draw(here, { before, last: made.map(({ move }) => move) });
    const moves = made.map(({ role, move }) => `${role} does ${move.label}`).join(" and ");
    fill(
      this.#words,
      step ? `Step ${step}${moves && `: ${moves}`}. ` : "The initial state. ",
      isSealed && "The state is hidden from you until the game ends.",
      !here.playable && h("b", {}, ending(rules, here)),
    );
    this.explain.disabled = this.saving.opener.disabled = isSealed;

    const { players, moves: match } = values;
    const rows = rules.roles.map((role, i) => [
      role,
      match || players ? playersText(players, i, positions.length - 1) : "random",
      (!isSealed && here.goals[i].join(" or ")) || "–",
    ]);
    const faults = match === this.#opened.moves ? this.#opened.faults : [];
    fill(
      this.#about,
      table(["Role", "Player", "Goal now"], rows, 2),
      !match &&
        !players &&
        h(
          "p",
          { class: "muted small" },
          "This is a random match. Save one of your own in Play, and open it here.",
        ),
      faults.length > 0 &&
        h(
          "div",
          { class: "notice small scroll faults" },
          faults.map((fault) => h("p", {}, fault)),
        ),
    );
    listSteps(this.#history, rules, positions, {
      onPick: (n) => this.playback.go(n),
      current: step,
      seenBy,
    });
  }
}

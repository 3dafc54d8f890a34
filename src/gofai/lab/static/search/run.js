// A recorded search, and how things stand after any of its steps.

/**
 * @typedef {{text: string, place: string, detail: any}} State
 * @typedef {"expanded" | "frontier" | "current" | "skipped" | "rejected"} Mark
 *
 * @typedef {object} Algorithm
 * @property {string} title
 * @property {string} guarantee
 * @property {{text: string, kinds: string[]}[]} lines
 * @property {"queue" | "stack" | "priority"} frontier
 * @property {boolean} informed
 * @property {boolean} remembers
 *
 * @typedef {object} Node
 * @property {number} id its place in the order of generation
 * @property {Node | null} parent
 * @property {Node[]} children
 * @property {State} state
 * @property {string} [action]
 * @property {number | null} [bound] of a root, in a bounded search
 * @property {number} depth
 * @property {number} g
 * @property {number | null} h null is infinite
 * @property {number | null} f
 * @property {Step[]} steps what happens to it: at most its generation and its leaving the frontier
 *
 * @typedef {{time: number, kind: string, mark: Mark, node: Node, line: number}} Step
 * @typedef {ReturnType<Run["moment"]>} Moment
 */

/** What a node is after each kind of step. @type {Record<string, Mark>} */
export const MARK_AFTER = {
  start: "frontier",
  push: "frontier",
  improve: "frontier",
  reject: "rejected",
  expand: "expanded",
  stale: "skipped",
  cycle: "skipped",
  cutoff: "skipped",
  goal: "current",
  "early-goal": "current",
  end: "frontier",
  join: "current",
  forget: "skipped",
  "back-up": "frontier",
};

/** Find the nodes from the root to this one. @param {Node} node */
export function pathTo(node) {
  const path = [];
  for (let /** @type {Node | null} */ on = node; on; on = on.parent) path.push(on);
  return path.reverse();
}

/** Count how often each place occurs. @param {State[]} states */
export function tally(states) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { place } of states) counts.set(place, (counts.get(place) ?? 0) + 1);
  return counts;
}

export class Run {
  /** @type {Node[]} */
  nodes = [];

  /**
   * @param {{states: State[], nodes: any[], steps: [string, number, number][], order: number[],
   *   outcome: any, estimates: Record<string, number | null>}} recording see
   * lab/api/search/recording.py
   * @param {Algorithm} algorithm
   */
  constructor({ states, nodes, steps, order, outcome, estimates }, algorithm) {
    this.algorithm = algorithm;
    /** The library's result, or null if the tree was cut. */
    this.outcome = outcome;
    this.estimates = new Map(Object.entries(estimates));
    for (const [id, { state, action, bound, g, h, f, ...rest }] of nodes.entries()) {
      const parent = this.nodes[rest.parent] ?? null;
      const depth = parent ? parent.depth + 1 : 0;
      this.nodes.push({
        id,
        parent,
        children: [],
        steps: [],
        state: states[state],
        action,
        bound,
        depth,
        g,
        h,
        f,
      });
      parent?.children.push(this.nodes[id]);
    }
    /** @type {Step[]} */
    this.steps = steps.map(([kind, id, line], time) => ({
      time,
      kind,
      mark: MARK_AFTER[kind],
      node: this.nodes[id],
      line,
    }));
    for (const step of this.steps) step.node.steps.push(step);
    /** The root of each round of a bounded search. */
    this.rounds = this.nodes.filter((node) => node.bound != null);
    this.order = order.map((id) => this.nodes[id]);
  }

  /** Work out how things stand after a step. @param {number} time */
  moment(time) {
    const step = this.steps[time];
    /** The mark of each node generated so far, by its id. @type {Mark[]} */
    const marks = [];
    const counters = { expanded: 0, generated: 0, rejected: 0, skipped: 0, peak: 0, reached: 0 };
    /** @type {State[]} */
    const expanded = [];
    let waiting = 0;
    for (let t = 0; t <= time; t++) {
      const { kind, mark, node } = this.steps[t];
      const isNew = node.id === marks.length;
      marks[node.id] = mark;
      if (mark === "frontier") counters.peak = Math.max(counters.peak, ++waiting);
      else if (!isNew) waiting--;
      if (isNew && node.parent && kind !== "join" && kind !== "back-up") counters.generated++;
      if (mark === "expanded") counters.expanded = expanded.push(node.state);
      else if (mark === "rejected") counters.rejected++;
      else if (mark === "skipped") counters.skipped++;
      else if (this.algorithm.remembers && ["push", "start", "end"].includes(kind))
        counters.reached++;
    }
    const frontier = this.order.filter(
      (node) => node.id < marks.length && marks[node.id] === "frontier",
    );
    const solved = step.mark === "current";
    const expanding =
      step.kind === "expand" ? step.node : step.node.steps[0] === step && step.node.parent;
    for (const node of solved ? pathTo(step.node) : expanding ? [expanding] : [])
      marks[node.id] = "current";
    const ended = time === this.steps.length - 1;
    return { step, marks, frontier, solved, ended, counters, heat: tally(expanded) };
  }
}

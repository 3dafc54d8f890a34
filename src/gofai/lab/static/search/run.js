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
 * @property {Step[]} steps what happens to it: at most its birth and its leaving the frontier
 *
 * @typedef {{time: number, kind: string, node: Node, line: number}} Step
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
};

/** The nodes from the root to this one. @param {Node} node */
export function pathTo(node) {
  const path = [];
  for (let /** @type {Node | null} */ on = node; on; on = on.parent) path.push(on);
  return path.reverse();
}

/** How often each place occurs. @param {State[]} states */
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
   *   outcome: any}} recording see lab/api/search/recording.py
   * @param {Algorithm} algorithm
   */
  constructor({ states, nodes, steps, order, outcome }, algorithm) {
    this.algorithm = algorithm;
    /** The library's result, or null if the tree was cut. */
    this.outcome = outcome;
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
      node: this.nodes[id],
      line,
    }));
    for (const step of this.steps) step.node.steps.push(step);
    this.order = order.map((id) => this.nodes[id]);
  }

  /** How things stand after a step. @param {number} time */
  moment(time) {
    const step = this.steps[time];
    /** The mark of each node generated so far, by its id. @type {Mark[]} */
    const marks = [];
    const count = {
      start: 0,
      push: 0,
      expanded: 0,
      frontier: 0,
      skipped: 0,
      rejected: 0,
      current: 0,
    };
    let [waiting, peak] = [0, 0];
    for (let t = 0; t <= time; t++) {
      const { kind, node } = this.steps[t];
      const mark = MARK_AFTER[kind];
      waiting += mark === "frontier" ? 1 : node.id < marks.length ? -1 : 0;
      peak = Math.max(peak, waiting);
      marks[node.id] = mark;
      count[kind === "start" || kind === "push" ? kind : mark]++;
    }
    const frontier = this.order.filter(
      (node) => node.id < marks.length && marks[node.id] === "frontier",
    );
    const expanded = this.nodes.filter(
      (node) => node.id < marks.length && marks[node.id] === "expanded",
    );
    const solved = MARK_AFTER[step.kind] === "current";
    const inHand =
      step.kind === "expand" ? step.node : step.node.steps[0] === step && step.node.parent;
    for (const node of solved ? pathTo(step.node) : inHand ? [inHand] : [])
      marks[node.id] = "current";
    return {
      step,
      marks,
      frontier,
      solved,
      ended: time === this.steps.length - 1,
      heat: tally(expanded.map((node) => node.state)),
      counters: {
        expanded: count.expanded,
        generated: marks.length - count.start,
        rejected: count.rejected,
        skipped: count.skipped,
        peak,
        reached: this.algorithm.remembers ? 1 + count.push : 0,
      },
    };
  }
}

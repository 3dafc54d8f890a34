// The one selection that the world, the tree, the frontier and the pseudocode share.

/**
 * One node; or all the nodes at a place; or all that a line of the pseudocode has handled.
 * @typedef {{node?: import("./run.js").Node, place?: string, line?: number}} Subject
 */

export class Selection {
  /** @type {Subject | null} */
  #pointed = null;
  /** @type {Subject | null} */
  #chosen = null;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    addEventListener("keydown", (event) => event.key === "Escape" && this.choose(null));
  }

  /** What is under the pointer, or else what was last clicked. @returns {Subject} */
  get subject() {
    return this.#pointed ?? this.#chosen ?? {};
  }

  /** Set what is under the pointer, or with null clear it. @param {Subject | null} subject */
  point(subject) {
    if (same(subject, this.#pointed)) return;
    this.#pointed = subject;
    this.onChange();
  }

  /** Select a subject, or deselect it if it is selected already. @param {Subject | null} subject */
  choose(subject) {
    this.#chosen = same(subject, this.#chosen) ? null : subject;
    this.#pointed = null;
    this.onChange();
  }

  /** Forget the nodes of a run that has been replaced. */
  clear() {
    this.#chosen = null;
    if (this.#pointed?.node) this.#pointed = null;
  }

  /** Make the attributes that let an element stand for a subject. @param {() => Subject} subject */
  handlers(subject) {
    return {
      onpointerenter: () => this.point(subject()),
      onpointerleave: () => this.point(null),
      ...clickable(() => this.choose(subject())),
    };
  }

  /**
   * Return those of the nodes that are selected, as of a time.
   * @param {import("./run.js").Node[]} nodes
   * @param {number} time
   */
  among(nodes, time) {
    const { node, place, line } = this.subject;
    if (node) return nodes.includes(node) ? [node] : [];
    if (place !== undefined) return nodes.filter(({ state }) => state.place === place);
    if (line === undefined) return [];
    return nodes.filter(({ steps }) => steps.some((one) => one.line === line && one.time <= time));
  }
}

/** Make the attributes that make a row answer to a click or to Enter. @param {() => void} action */
export const clickable = (action) => ({
  tabindex: 0,
  onclick: action,
  onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && action(),
});

/** @type {(a: Subject | null, b: Subject | null) => boolean} */
const same = (a, b) => a?.node === b?.node && a?.place === b?.place && a?.line === b?.line;

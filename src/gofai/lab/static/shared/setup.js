// A page's set-up, kept after the # of its address so that a link reproduces it.
//
// A link leaves out every default, and states the version whose defaults it means. To change a
// default, raise VERSION and give the page's former default. tests/lab/test_links.py pins them all.

import { forgetCrash } from "./crash.js";
import { writeHistory } from "./undo.js";
import { postWarnings } from "./warnings.js";

const VERSION = 3; // A link that states none is of version 1.
const NEWER = "This link is from a newer version of the lab, so it may show something else here.";

/** @template {Record<string, string | number | boolean>} Values */
export class Setup {
  /** The last value of each setting that was not its default. @type {Partial<Values>} */
  latest = history.state?.latest ?? {};

  /**
   * @param {Values} defaults each also gives the type of its value; none is written in the address
   * @param {() => void} draw makes the page follow the set-up
   * @param {{former?: Record<number, Partial<Values>>, covers?: (keyof Values)[]}} [options]
   *   by version, the defaults that the next version changed; and the checkboxes that hide
   *   something, which Undo must not turn off
   */
  constructor(defaults, draw, { former = {}, covers = [] } = {}) {
    this.defaults = defaults;
    this.former = former;
    /**
     * Make the page follow the set-up. It runs after `change`, Undo, and a link within the page.
     */
    this.onChange = () => {
      forgetCrash();
      draw();
    };
    this.values = this.#read(location.href);
    this.note({});
    /**
     * Return the ticked checkboxes that hide something, so that they can stay ticked.
     * @type {() => Partial<Values>}
     */
    const covering = () =>
      /** @type {any} */ (
        Object.fromEntries(covers.filter((name) => this.values[name]).map((name) => [name, true]))
      );
    // This event is asynchronous, and a `note` may have written the old values over the
    // address by then.
    addEventListener("hashchange", ({ newURL }) => {
      const isUndo = Boolean(history.state?.latest); // A link makes an entry with no state.
      const kept = isUndo ? covering() : {};
      this.values = this.#read(newURL);
      this.note(kept);
      this.onChange();
    });
    addEventListener("redraw", this.onChange);
    addEventListener("startafresh", () => this.change({ ...defaults, ...covering() }));
  }

  /**
   * Alter the set-up, and have the page follow. Undo takes it back.
   * @param {Partial<Values>} changes
   */
  change(changes) {
    this.record(changes);
    this.onChange();
  }

  /**
   * Record a move that the view draws by itself. Undo takes it back.
   * @param {Partial<Values>} changes
   */
  record(changes) {
    const before = this.link(this.values);
    this.#write(changes, this.link({ ...this.values, ...changes }) !== before);
  }

  /**
   * Record a change of view, such as the current step. Undo skips it.
   * @param {Partial<Values>} changes
   */
  note(changes) {
    this.#write(changes, false);
  }

  /**
   * Return the `href` of this page with these values, and defaults for the rest.
   * @param {Partial<Values>} values
   */
  link(values) {
    const unusual = Object.entries(values).filter(([name, value]) => value !== this.defaults[name]);
    const pairs = [["v", VERSION], ...unusual].map((pair) => pair.map(String));
    return `#${new URLSearchParams(pairs)}`;
  }

  /**
   * Apply changes, and write the new address to the browser's history.
   * @param {Partial<Values>} changes
   * @param {boolean} canUndo
   */
  #write(changes, canUndo) {
    this.values = { ...this.values, ...changes };
    for (const name in this.values) {
      if (this.values[name] !== this.defaults[name]) this.latest[name] = this.values[name];
    }
    writeHistory(location.pathname + this.link(this.values), canUndo, { latest: this.latest });
  }

  /**
   * Parse the settings in an address, with its version's defaults for the rest.
   * @param {string} address
   */
  #read(address) {
    const hash = new URL(address).hash.slice(1);
    const given = new URLSearchParams(hash);
    const version = Number(given.get("v") ?? (hash ? 1 : VERSION));
    postWarnings("link", version > VERSION ? [{ warning: { message: NEWER } }] : []);
    const defaults = { ...this.defaults };
    for (let older = VERSION - 1; older >= Math.max(1, version); older--) {
      Object.assign(defaults, this.former[older]);
    }
    const entries = Object.entries(defaults).map(([name, usual]) => {
      const text = given.get(name);
      if (text === null) return [name, usual];
      if (typeof usual === "number") return [name, Number.isFinite(+text) ? +text : usual];
      return [name, typeof usual === "boolean" ? text === "true" : text];
    });
    return /** @type {Values} */ (Object.fromEntries(entries));
  }
}

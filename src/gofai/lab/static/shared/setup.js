// A page's set-up, kept after the # of its address so that a link reproduces it.
// A link leaves out every default, so names and defaults never change: see tests/lab/test_links.py.

import { record } from "./undo.js";

/** @template {Record<string, string | number | boolean>} Values */
export class Setup {
  /** The last value of each setting that was not its default. @type {Partial<Values>} */
  latest = history.state?.latest ?? {};

  /**
   * @param {Values} defaults each also gives the type of its value; none is written in the address
   * @param {() => void} onChange called after `change`, and when a link or Back alters the address
   */
  constructor(defaults, onChange) {
    this.defaults = defaults;
    this.onChange = onChange;
    this.values = this.#read(location.href);
    this.#write(location.href, false);
    // This event comes late, and a `note` may have written the old values over the address by then.
    addEventListener("hashchange", ({ newURL }) => {
      this.values = this.#read(newURL);
      this.#write(newURL, false);
      onChange();
    });
  }

  /** Alter the set-up, and have the page follow. Undo takes it back. @param {Partial<Values>} changes */
  change(changes) {
    const before = this.#address;
    this.values = { ...this.values, ...changes };
    this.#write(this.#address, this.#address !== before);
    this.onChange();
  }

  /** Record what the page already shows. It must replace no work. @param {Partial<Values>} changes */
  note(changes) {
    this.values = { ...this.values, ...changes };
    this.#write(this.#address, false);
  }

  /** The `href` of this page with other values, and defaults for the rest. @param {Partial<Values>} values */
  link(values) {
    const unusual = Object.entries(values).filter(([name, value]) => value !== this.defaults[name]);
    return `#${new URLSearchParams(unusual.map(([name, value]) => [name, String(value)]))}`;
  }

  /** @param {string} address @param {boolean} isChange */
  #write(address, isChange) {
    for (const name in this.values) {
      if (this.values[name] !== this.defaults[name]) this.latest[name] = this.values[name];
    }
    record(address, isChange, { latest: this.latest });
  }

  get #address() {
    return location.pathname + this.link(this.values).replace(/^#$/, "");
  }

  /** @param {string} address */
  #read(address) {
    const given = new URLSearchParams(new URL(address).hash.slice(1));
    const entries = Object.entries(this.defaults).map(([name, usual]) => {
      const text = given.get(name);
      if (text === null) return [name, usual];
      if (typeof usual === "number") return [name, Number.isFinite(+text) ? +text : usual];
      return [name, typeof usual === "boolean" ? text === "true" : text];
    });
    return /** @type {Values} */ (Object.fromEntries(entries));
  }
}

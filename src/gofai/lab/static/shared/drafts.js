// The drafts of a user's code, and which code they have allowed to run.
//
// A draft has a key of its own, to which only the page that began it writes, so no tab can
// overwrite another's. Version 1 kept everything under one key, which is still read.

import { keysFrom, load, save } from "./storage.js";

/** @typedef {{text: string, link: string, time: number}} Draft `link` is the code that the address held */

const MOST_DRAFTS = 100;
const MOST_ALLOWED = 30;

export class Drafts {
  /** The key of the draft that is being written, once it has one. */
  #key = "";
  /** What has run since the page was opened, in case the browser keeps nothing. @type {string[]} */
  #allowed = [];

  /** @param {string} page */
  constructor(page) {
    this.prefix = `draft 2 ${page} `;
    this.allowedKey = `allowed 2 ${page}`;
    /** @type {{draft?: string, beside?: string, earlier?: string[], ran?: string[]}} */
    this.version1 = load("localStorage", `code 1 ${page}`) ?? {};
  }

  /** List the drafts of all tabs, the newest first. @returns {Draft[]} */
  list() {
    const { draft, beside = "", earlier = [] } = this.version1;
    const old = [draft ?? [], earlier].flat().map((text) => ({ text, link: beside, time: 0 }));
    const all = [...this.#stored().map(({ draft }) => draft), ...old];
    return all.filter(({ text }, i) => all.findIndex((other) => other.text === text) === i);
  }

  /** Return the draft that this tab last wrote, or else the newest. @returns {Draft | undefined} */
  latest() {
    return load("sessionStorage", this.prefix) ?? this.list()[0];
  }

  /** Leave the present draft as it is. The next `write` begins another. */
  close() {
    this.#key = "";
  }

  /**
   * Save the draft that is being written. Returns whether it was kept.
   * @type {(text: string, link: string) => boolean}
   */
  write(text, link) {
    if (!this.#key) {
      this.#key = this.prefix + crypto.getRandomValues(new Uint32Array(2)).join("-");
      for (const { key } of this.#stored().slice(MOST_DRAFTS - 1)) save("localStorage", key, null);
    }
    const draft = { text, link, time: Date.now() };
    save("sessionStorage", this.prefix, draft);
    return save("localStorage", this.#key, draft);
  }

  /** Remember that the user has pressed Run on this code. @param {string} code */
  allow(code) {
    const others = load("localStorage", this.allowedKey) ?? [];
    this.#allowed = [...new Set([code, ...this.#allowed, ...others])];
    save("localStorage", this.allowedKey, this.#allowed.slice(0, MOST_ALLOWED));
  }

  /** @param {string} code */
  isAllowed(code) {
    const lists = [this.#allowed, load("localStorage", this.allowedKey), this.version1.ran];
    return lists.some((list) => list?.includes(code));
  }

  /**
   * Read this page's drafts from localStorage.
   * @returns {{key: string, draft: Draft}[]} the newest first
   */
  #stored() {
    const all = keysFrom(this.prefix).map((key) => ({ key, draft: load("localStorage", key) }));
    return all.filter(({ draft }) => draft).sort((a, b) => b.draft.time - a.draft.time);
  }
}

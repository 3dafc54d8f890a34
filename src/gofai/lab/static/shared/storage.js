// What the browser keeps for the lab. It may refuse, as in a private window or with a full disk.
//
// Each tab sees a copy of localStorage that may be behind the others'. So a tab that reads a value,
// changes it and writes it back can undo another tab's write: give each piece of work its own key.

/** @typedef {"localStorage" | "sessionStorage"} Store the second is for this tab alone */

const PREFIX = "gofai ";

/** Read a value, or null if there is none. @type {(store: Store, key: string) => any} */
export function load(store, key) {
  try {
    return JSON.parse(window[store].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** Write a value, or remove it if it is null. Returns whether the browser allowed that.
 * @type {(store: Store, key: string, value: unknown) => boolean} */
export function save(store, key, value) {
  try {
    if (value === null) window[store].removeItem(PREFIX + key);
    else window[store].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** List the keys of localStorage that begin with `start`. @param {string} start */
export function keysFrom(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

// The keyboard. A control keeps its keys only if it was reached by Tab or is being typed in:
// after a click on one, the keys belong to the page.

/** The step of each arrow key: down, and to the right. @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const CONTROLS = "button, select, summary, [type=checkbox]";
const FIELDS = "textarea, select, input:not([type=range], [type=checkbox])";
const NEUTRAL = ["Tab", "Enter", "Shift"];

/** @type {{owner: HTMLElement, actions: Record<string, (event: KeyboardEvent) => void>}[]} */
const tables = [];
/** What the pointer last went down on, unless Tab has been pressed since. @type {Element | null} */
let pressed = null;
let lastKey = "";

/**
 * Give keys their actions, for as long as a part of the page is on show and in use.
 * @param {HTMLElement} owner
 * @param {Record<string, (event: KeyboardEvent) => void>} actions letters are in lower case
 */
export function shortcuts(owner, actions) {
  tables.push({ owner, actions });
}

/** Tell whether an element got its focus from a click. @param {Element} element */
export const wasClicked = (element) => (element.closest("label") ?? element).contains(pressed);

/**
 * Tell whether a key press is for the field or control that has the focus.
 * @param {KeyboardEvent} event
 */
export function isTaken({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches(CONTROLS) && wasClicked(target)) return false;
  if (target.matches("[type=number]")) return !/^[ a-df-z]$/i.test(key);
  return target.matches(FIELDS) || (key === " " && target.matches(CONTROLS));
}

/** Run a key's shortcuts, unless the focused control needs the key. @param {KeyboardEvent} event */
function press(event) {
  const { target, key } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (NEUTRAL.includes(key) || isTaken(event)) return;
  if (target instanceof HTMLElement && target.matches(CONTROLS) && wasClicked(target)) {
    target.blur();
    if (key.length === 1 || key.startsWith("Arrow")) event.preventDefault();
  }
  for (const { owner, actions } of tables) {
    const action = actions[key.length === 1 ? key.toLowerCase() : key];
    if (!action || owner.offsetParent === null || owner.closest("[inert]")) continue;
    event.preventDefault();
    action(event);
  }
}

/**
 * Take the focus from a menu or a number once it is set, unless the keyboard set it.
 * @param {Event} event
 */
function release({ target }) {
  if (!(target instanceof HTMLElement && target.matches("select, [type=number]"))) return;
  if (!lastKey || (lastKey === "Enter" && wasClicked(target))) target.blur();
}

/**
 * Remember the last key. After Tab, the focus no longer counts as clicked.
 * @param {KeyboardEvent} event
 */
function noteKey({ key }) {
  lastKey = key;
  if (key === "Tab") pressed = null;
}

/** Remember which control was clicked, for `wasClicked`. @param {PointerEvent} event */
function notePointer({ target }) {
  // A button's own content may be replaced by the click, as Play is by Pause.
  [pressed, lastKey] = [
    target instanceof Element ? (target.closest(CONTROLS) ?? target) : null,
    "",
  ];
}

addEventListener("keydown", noteKey, { capture: true });
addEventListener("pointerdown", notePointer, { capture: true });
addEventListener("keydown", press);
addEventListener("change", release);

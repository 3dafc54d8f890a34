// What a view asks any world to show, and the helpers that the worlds share.

/**
 * @typedef {object} Overlay
 * @property {Map<string, number>} heat a count for each place
 * @property {"blue" | "red"} colour of the heat: expansions, or faults
 * @property {Set<string>} frontier
 * @property {import("../run.js").State[]} path its last state is the one to draw in full
 * @property {boolean} selected whether the path is the selection's, rather than the search's
 * @property {Set<string>} lit the places that are selected
 * @property {Map<string, number | null>} estimates h at each node of a graph
 *
 * @typedef {{onHover: (place: string | null) => void, onPick: (place: string) => void}} Listeners
 * @typedef {{element: HTMLElement, load(drawing: any): void, draw(overlay: Overlay): void}} World
 */

/** @type {Overlay} */
export const NOTHING = {
  heat: new Map(),
  colour: "blue",
  frontier: new Set(),
  path: [],
  selected: false,
  lit: new Set(),
  estimates: new Map(),
};

/** Return the fill of each place: the greater its count, the stronger. @param {Overlay} overlay */
export function shading({ heat, colour }) {
  const most = Math.max(4, ...heat.values());
  return (/** @type {string} */ place) => {
    const count = heat.get(place);
    const grade = Math.round((10 * (count ?? 0)) / most); // Few grades, so that few squares change.
    const share = count ? 10 + (colour === "red" ? 2 : 4) * grade : 0;
    return `color-mix(in srgb, var(--${colour}) ${share}%, var(--sunken))`;
  };
}

/**
 * Make the attributes that let a shape stand for a place, to the pointer and to the keyboard.
 * @param {string} place
 * @param {Listeners} listeners
 */
export const placeAttributes = (place, { onHover, onPick }) => ({
  tabindex: 0,
  role: "button",
  "aria-label": place,
  onpointerenter: () => onHover(place),
  onpointerleave: () => onHover(null),
  onfocus: () => onHover(place),
  onblur: () => onHover(null),
  onclick: () => onPick(place),
  onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && onPick(place),
});

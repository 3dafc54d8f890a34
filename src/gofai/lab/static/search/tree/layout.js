// Where each node stands: a tidy tree, after Reingold and Tilford, in linear time.

/**
 * The least and greatest x at each level of a subtree, deepest first. Each is less by `shift` than
 * the true distance from the subtree's root, so that moving a subtree costs nothing.
 * @typedef {{left: number[], right: number[], shift: number}} Outline
 */

const BETWEEN_TREES = 2.5;

/**
 * Find the x of each node, from 0, with neighbours at least 1 apart. A parent comes
 * before its children.
 * An iterative search has a tree for each round, and they stand side by side.
 * @param {import("../run.js").Node[]} nodes
 */
export function layOut(nodes) {
  const x = new Float64Array(nodes.length); // At first from the parent, and then from the left.
  /** @type {Outline[]} */
  const outlines = new Array(nodes.length);
  for (const { id, children } of nodes.toReversed()) {
    let outline = children.length ? outlines[children[0].id] : { left: [], right: [], shift: 0 };
    for (const child of children.slice(1)) {
      x[child.id] = clearance(outline, outlines[child.id]);
      outlines[child.id].shift += x[child.id];
      outline = joined(outline, outlines[child.id]);
    }
    const middle = children.length ? x[children[children.length - 1].id] / 2 : 0;
    for (const child of children) x[child.id] -= middle;
    outline.shift -= middle;
    outline.left.push(-outline.shift);
    outline.right.push(-outline.shift);
    outlines[id] = outline;
  }
  let edge = 0;
  for (const { id, parent } of nodes) {
    if (parent) {
      x[id] += x[parent.id];
    } else {
      const { left, right, shift } = outlines[id];
      x[id] = edge - shift - left.reduce((a, b) => Math.min(a, b));
      edge = x[id] + shift + right.reduce((a, b) => Math.max(a, b)) + BETWEEN_TREES;
    }
  }
  return x;
}

/** Find how far b must move right to clear a. @type {(a: Outline, b: Outline) => number} */
function clearance(a, b) {
  let needed = 0;
  for (let i = a.right.length - 1, j = b.left.length - 1; i >= 0 && j >= 0; i--, j--) {
    needed = Math.max(needed, a.right[i] + a.shift + 1 - b.left[j] - b.shift);
  }
  return needed;
}

/**
 * Merge the outlines of a and b, by altering the deeper one.
 * @type {(a: Outline, b: Outline) => Outline}
 */
function joined(a, b) {
  const [deep, shallow] = a.left.length >= b.left.length ? [a, b] : [b, a];
  const side = deep === a ? "right" : "left";
  const below = deep.left.length - shallow.left.length;
  for (const [level, x] of shallow[side].entries()) {
    deep[side][below + level] = x + shallow.shift - deep.shift;
  }
  return deep;
}

// Where stacks stand. To the library their order means nothing; on a screen they should keep still.

/** @typedef {string[][]} Stacks each top first. As columns, some may be empty. */

export const GROUND = "0";

const FEWEST = 4;

/**
 * Arrange stacks as columns: each where its lowest block stood before, or else in the
 * first free place.
 * @param {Stacks} stacks
 * @param {Stacks} [before]
 * @returns {Stacks}
 */
export function arranged(stacks, before = []) {
  const columns = before.map((old) => stacks.find((stack) => stack.at(-1) === old.at(-1)) ?? []);
  for (const stack of stacks.filter((stack) => !columns.includes(stack))) {
    const free = columns.findIndex((column) => !column.length);
    columns[free < 0 ? columns.length : free] = stack;
  }
  return columns;
}

/**
 * Pad the columns, so that there is room on the ground for one more block.
 * @param {Stacks} columns
 */
export function withRoom(columns, width = FEWEST) {
  const needed = Math.max(width, columns.length + Number(columns.every((one) => one.length)));
  return Array.from({ length: needed }, (_, i) => columns[i] ?? []);
}

/**
 * Return the columns once a block is taken from wherever it is, and put on top of one of them.
 * @type {(columns: Stacks, block: string, target: number) => Stacks}
 */
export const shifted = (columns, block, target) =>
  columns.map((column, i) => [
    ...(i === target ? [block] : []),
    ...column.filter((one) => one !== block),
  ]);

/** Return each block's column, and its level from 0 on the ground. @param {Stacks} columns */
export const places = (columns) =>
  new Map(
    columns.flatMap((stack, column) =>
      stack.map((block, i) => [block, [column, stack.length - 1 - i]]),
    ),
  );

/** Return the height of the tallest column. @param {Stacks} columns */
export const tallest = (columns) => Math.max(0, ...columns.map((column) => column.length));

/** Write stacks in the arrow notation. @param {Stacks} columns */
export const stacksText = (columns) =>
  `[${columns
    .filter((column) => column.length)
    .map((column) => `[${column.join(", ")}]`)
    .join(", ")}]`;

// The lecture's steps: three for the game's vocabulary, and then four for each state.

import { plural } from "../shared/format.js";
import { ending, movesMade } from "./match.js";

/**
 * @typedef {import("./match.js").Term} Term
 * @typedef {import("./match.js").Position} Position
 * @typedef {{title: string, count: number, terms: Term[]}} Listing
 * @typedef {{declared: Record<string, boolean>, ungrounded: string | null, propositions: Listing[],
 *   actions: Listing[]}} Vocabulary `ungrounded` says why, if the rules had to be and were not
 *
 * @typedef {Term & {atom: string, fresh?: boolean, mover?: number}} Claim something to explain:
 *   the atom that says it, whether it is new, and for a legal move the role that may make it
 * @typedef {{title: string, claims: Claim[], more?: number}} Group
 * @typedef {{words: string, groups: Group[], steps: number, moving?: boolean}} Lesson the atoms
 *   hold after so many steps, or while the last of them is `moving`
 */

export const VOCABULARY = ["Roles", "Propositions", "Actions"];
export const ROUND = ["State", "Legal", "Goals", "Next"];
const MAX_SHOWN = 600;

/** Find a stage's name, and the number of its state. @param {number} stage */
export function placeOf(stage) {
  const round = stage - VOCABULARY.length;
  if (round < 0) return { name: VOCABULARY[stage], number: 0 };
  return { name: ROUND[round % ROUND.length], number: Math.floor(round / ROUND.length) };
}

/** The inverse of `placeOf`. @type {(name: string, number: number) => number} */
export const stageOf = (name, number) =>
  VOCABULARY.includes(name)
    ? VOCABULARY.indexOf(name)
    : VOCABULARY.length + number * ROUND.length + ROUND.indexOf(name);

/** Make a term that names no square. @type {(text: string) => Term} */
const plain = (text) => ({ text, label: text, squares: [] });

/**
 * Make a titled list of claims, one atom of `relation` for each term, up to MAX_SHOWN.
 * @type {(title: string, relation: string, terms: (Term & Partial<Claim>)[], count?: number) => Group}
 */
const group = (title, relation, terms, count = terms.length) => ({
  title,
  claims: terms
    .slice(0, MAX_SHOWN)
    .map((term) => ({ ...term, atom: `(${relation} ${term.text})` })),
  more: count - Math.min(terms.length, MAX_SHOWN),
});

/**
 * Make a `group`. If it is empty, it gets the entry "none", which can be asked for its reason.
 * @type {(relation: string, terms: (Term & Partial<Claim>)[]) => Group}
 */
const expected = (relation, terms) =>
  terms.length
    ? group(relation, relation, terms)
    : { title: relation, claims: [{ ...plain("none"), atom: `(${relation} ?x)` }] };

/**
 * Return a position's facts, marking as `fresh` those that were not true before.
 * @type {(position: Position, before?: Position) => (Term & {fresh: boolean})[]}
 */
function markNew({ facts }, before) {
  const old = new Set((before?.facts ?? facts).map((fact) => fact.text));
  return facts.map((fact) => ({ ...fact, fresh: !old.has(fact.text) }));
}

/**
 * Say how many propositions or actions there are, and how they were found.
 * @type {(kind: "propositions" | "actions", vocabulary: Vocabulary, isEpilog: boolean) => string}
 */
function counted(kind, vocabulary, isEpilog) {
  const keyword = kind === "propositions" ? "base" : isEpilog ? "action" : "input";
  const counts = vocabulary[kind].map((listing) => listing.count);
  const count = isEpilog && vocabulary.ungrounded ? counts[0] : counts.reduce((a, b) => a + b, 0);
  const total = `There are ${plural(count, kind.slice(0, -1))}`;
  if (!count)
    return `The rules list none by ${keyword}, and are not grounded. ${vocabulary.ungrounded ?? ""}`;
  if (vocabulary.declared[kind]) return `${total}.`;
  if (vocabulary.ungrounded) return `${total}, as the rules for ${keyword} list them.`;
  return `${total}, which grounding found.`;
}

/**
 * Build what the page says and lists at a stage.
 * @param {number} stage
 * @param {import("./match.js").Rules} rules
 * @param {Position[]} positions
 * @param {Vocabulary | null} vocabulary
 * @returns {Lesson}
 */
export function lesson(stage, rules, positions, vocabulary) {
  const [{ name, number }, { roles }] = [placeOf(stage), rules];
  const [before, here, after] = [-1, 0, 1].map((offset) => positions[number + offset]);
  if (name === "Roles") {
    const turns = rules.epilog ? "the one in control moves" : "each moves on every step";
    const words = `The game has ${plural(roles.length, "role")}, and ${turns}.`;
    return { words, groups: [group("role", "role", roles.map(plain))], steps: 0 };
  }
  if (VOCABULARY.includes(name)) {
    if (!vocabulary) return { words: "", groups: [], steps: 0 };
    const { propositions, actions } = vocabulary;
    const [words, listings] =
      name === "Actions"
        ? [
            `An action is a move that a role might ever make. ${counted("actions", vocabulary, rules.epilog)}`,
            actions,
          ]
        : [
            `A state is a set of propositions. ${counted("propositions", vocabulary, rules.epilog)}`,
            propositions,
          ];
    const groups = listings.map(({ title, terms, count }) => {
      const relation = name === "Actions" ? `input ${title}` : "base";
      return group(relation, relation, terms, count);
    });
    return { words, groups, steps: 0 };
  }
  if (name === "State") {
    const derived = rules.epilog
      ? "The last move left them so"
      : "The next rules derived them on the last step";
    const origin = number ? derived : "The init rules give them";
    const words = `${plural(here.facts.length, "proposition is", "propositions are")} true. ${origin}; all others are false.`;
    const groups = [group("true", number ? "next" : "init", markNew(here, before))];
    return { words, groups, steps: number, moving: number > 0 };
  }
  if (name === "Legal") {
    /** @param {number} role */
    const waits = (role) => here.legal[role][0]?.label === "";
    const counts = roles.map((role, i) =>
      waits(i) ? `${role} waits` : `${role} has ${plural(here.legal[i].length, "move")}`,
    );
    const groups = roles.flatMap((role, mover) => {
      if (waits(mover)) return [];
      const moves = here.legal[mover].map((move) => ({
        ...move,
        mover,
        fresh: move.text === here.moves?.[mover],
      }));
      const relation = `legal ${role}`;
      return here.terminal ? group(relation, relation, []) : expected(relation, moves);
    });
    const words = here.terminal
      ? "The game is over, so nobody moves."
      : `Here ${counts.join(" and ")}.`;
    return { words, groups, steps: number };
  }
  if (name === "Goals" || !after) {
    const goals = roles.map((role, i) => expected(`goal ${role}`, here.goals[i].map(plain)));
    const end = { ...plain(here.terminal ? "yes" : "no"), atom: "terminal", fresh: here.terminal };
    const words = here.playable
      ? "The state is not terminal, so play goes on, and goals do not count yet."
      : ending(rules, here);
    return { words, groups: [...goals, { title: "terminal", claims: [end] }], steps: number };
  }
  const made = movesMade(rules, here).map(({ role, move }) => `${role} does ${move.label}`);
  const percepts = roles.map((role, i) =>
    group(`sees ${role}`, `sees ${role}`, (here.sees?.[i] ?? []).map(plain)),
  );
  return {
    words: `When ${made.join(" and ")}, ${rules.epilog ? "its operation removes and adds facts, and the others stay" : "the next state is just what the next rules derive"}.`,
    groups: [
      group("next", "next", markNew(after, here)),
      ...percepts.filter((one) => one.claims.length),
    ],
    steps: number + 1,
    moving: true,
  };
}

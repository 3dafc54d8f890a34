"""Read PDDL problems as tasks, and write plans as actions. With a hand, a move is two actions."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from gofai.blocks.domain import (
    ARITY,
    IPC_2000,
    IPC_2023,
    TEXTBOOK,
    THREE_OPERATORS,
    Domain,
    parse_domain,
)
from gofai.blocks.facts import Facts, before_lifting, complete, last_in_hand, stacked
from gofai.blocks.heuristics import Goal
from gofai.blocks.pddl_syntax import Atom, as_atom, conjuncts, definition, head, untyped
from gofai.blocks.world import GROUND, Block, Move, Stacks, Task, checked
from gofai.errors import InputError, at_line, excerpt, warn
from gofai.sexpr import Group
from gofai.text import counted

TABLES = "table", "floor", "ground"


@dataclass(frozen=True)
class PddlTask(Task):
    """A PDDL problem as a `Task`, in which a pick-up and its put-down count as one move.

    A block that is held at the start or in the goal is kept in `first` or `last`.
    """

    domain: Domain = field(hash=False)
    wanted: Facts = field(hash=False)  # The partial goal, which `goal` completes.
    first: Move | None = None  # Where a block that starts in the hand goes.
    last: Block | None = None  # A block that ends in the hand.
    # The problem's own initial state and goal, including the hand, for checking a plan of actions.
    stated: tuple[Facts, Facts] | None = field(default=None, compare=False, repr=False)

    def actions(self, plan: Iterable[Move]) -> list[str]:
        """Write a plan in the domain's own words, such as `(unstack a b)`."""
        return [self.domain.action(*step) for step in self._steps(plan)]

    def _steps(self, plan: Iterable[Move]) -> Iterator[tuple[Any, ...]]:
        """Yield the domain's actions for a plan: two for each move if the domain has a hand."""
        support = self.start.supports
        if self.first is not None:
            yield release(*self.first)
        for what, where in plan:
            if self.domain.has_hand:
                yield lift(what, support[what])
                yield release(what, where)
            else:
                yield carry(what, support[what], where)
            support[what] = where
        if self.last is not None:
            yield lift(self.last, support[self.last])


def lift(block: Block, below: Block) -> tuple[str, Block, Block]:
    """Return the action that lifts a block: `pick-up` from the ground, or else `unstack`."""
    return "pick-up" if below == GROUND else "unstack", block, below


def release(block: Block, below: Block) -> tuple[str, Block, Block]:
    """Return the action that sets a block down: `put-down` on the ground, or else `stack`."""
    return "put-down" if below == GROUND else "stack", block, below


def carry(block: Block, old: Block, new: Block) -> tuple[str, Block, Block, Block]:
    """Name the operator that moves a block in one action, in a domain with no hand."""
    operator = "to-table" if new == GROUND else "from-table" if old == GROUND else "move"
    return operator, block, old, new


def whole_moves(init: Facts, goal: Facts, domain: Domain) -> PddlTask:
    """Turn PDDL facts into a task of moves, setting apart a first put-down and a last pick-up."""
    in_hand = [] if init.held is None else [(init.held,)]
    start = Stacks([*stacked(init.support), *in_hand])
    if init.include(goal):
        return PddlTask(start, start, domain, goal)
    last = last_in_hand(start, goal)
    wanted = goal if last is None else before_lifting(last, start, goal)
    end = complete(start, wanted)
    if init.held is None:
        return PddlTask(start, end, domain, wanted, last=last)
    first = best_release(init.held, start, Goal(end))
    return PddlTask(start.after(first), end, domain, wanted, first, last)


def best_release(held: Block, start: Stacks, goal: Goal) -> Move:
    """Put the held block in position if that is possible, and otherwise on the ground."""
    ready = {stack[0] for stack in start if not goal.misplaced(stack)}
    return Move(held, goal.support[held] if goal.support[held] in ready else GROUND)


def parse_pddl(text: str, domain: Domain | None = None) -> PddlTask:
    """Read a PDDL problem. Without a domain, its predicates tell which usual one it is for."""
    section = sections_of(text)
    if domain is None and re.search(r"^[^;\n]*\(\s*:action\s", text, re.IGNORECASE | re.MULTILINE):
        domain = parse_domain(text)
    names = checked([untyped(section[":objects"])[1:]], "list of objects").blocks
    objects = {str(name).lower(): name for name in names}
    atoms = [atom for atom in map(as_atom, conjuncts(*section[":init"][1:])) if atom]
    table = (domain and domain.table) or table_in(atoms, domain)
    domain = domain or usual_domain({atom[0] for atom in atoms}, table)
    if table:
        domain = replace(domain, table=str(objects.get(table, table)))
        objects[table] = GROUND
    init, goal = (read_facts(section[key], objects, domain) for key in (":init", ":goal"))
    if not domain.has_hand:
        init.hand_empty = goal.hand_empty = True
    init.check("initial state")
    goal.check("goal")
    if gap := omission(init, [block for block in objects.values() if block != GROUND]):
        raise InputError(f"the initial state does not say {gap}", line=section[":init"].line)
    return replace(whole_moves(init, goal, domain), stated=(init, goal))


def sections_of(text: str) -> dict[str, Group]:
    """Return a problem's sections by name. Refuse one that is unknown, repeated or missing."""
    section: dict[str, Group] = {}
    for group in definition(text, "problem"):
        if section.setdefault(head(group), group) is not group:
            raise InputError(f"({head(group)} ...) is given twice", line=group.line)
        if head(group) in (":metric", ":length"):
            warn(f"{head(group)} is passed over: the plan has the fewest actions", line=group.line)
        elif head(group) not in (":domain", ":requirements", ":objects", ":init", ":goal"):
            raise InputError(f"the blocks world has no {excerpt(head(group))}", line=group.line)
    for needed in (":objects", ":init", ":goal"):
        if needed not in section:
            raise InputError(f"the problem has no ({needed} ...)")
    return section


def table_in(atoms: list[Atom], domain: Domain | None) -> str | None:
    """Find the object that is the table, by a `table` fact, by its name or by how it is used."""
    meaning = (domain or TEXTBOOK).meaning
    facts = [(meaning.get(word), *names) for word, *names in atoms if names]
    placed = {fact[1] for fact in facts if fact[0] in ("on", "ontable", "holding")}
    loads = Counter(fact[-1] for fact in facts if fact[0] == "on" and fact[-1] not in placed)
    bears_all = len(loads) == 1 and all(fact[0] != "ontable" for fact in facts)
    bases = {base for base, load in loads.items() if base in TABLES or (bears_all and load > 1)}
    said = {fact[1] for fact in facts if fact[0] == "table"}
    return min(map(str, said or bases), default=None)


def usual_domain(predicates: set[str], table: str | None) -> Domain:
    """Choose the standard domain that a problem's predicates suggest."""
    if {IPC_2000.meaning.get(word) for word in predicates} & {"handempty", "holding"}:
        return IPC_2023 if predicates & {"on-table", "arm-empty"} else IPC_2000
    warn("says nothing of a hand, so a move is one action: --domain gives the actions' names")
    return TEXTBOOK if table else THREE_OPERATORS


def read_facts(section: Group, objects: dict[str, Block], domain: Domain) -> Facts:
    """Read the atoms of an `:init` or `:goal` section as `Facts`."""
    facts = Facts()
    for group in conjuncts(*section[1:]):
        with at_line(group.line):
            record(facts, *read_atom(group, objects, domain))
    return facts


def read_atom(group: Group, objects: dict[str, Block], domain: Domain) -> tuple[str, list[Block]]:
    """Return an atom's standard predicate and its blocks."""
    word, *names = as_atom(group) or [""]
    if word not in domain.meaning:
        raise InputError(f"{excerpt(head(group))} is not a predicate of the blocks world")
    if len(names) != (arity := ARITY[domain.meaning[word]]):
        raise InputError(f"{excerpt(word)} takes {counted(arity, 'block')}")
    for name in names:
        if name not in objects:
            raise InputError(f"{excerpt(name)} is not among the objects")
    return domain.meaning[word], [objects[name] for name in names]


def record(facts: Facts, predicate: str, blocks: list[Block]) -> None:
    """Add one atom to the facts. Refuse it if it contradicts them."""
    if blocks[:1] == [GROUND] and predicate not in ("clear", "table"):
        raise InputError("the table is not a block")
    match predicate:
        case "on" | "ontable":
            block, below, *_ = *blocks, GROUND
            if facts.support.setdefault(block, below) != below:
                raise InputError(f"{excerpt(block)} cannot stand in two places")
        case "clear" if blocks != [GROUND]:
            facts.clear.add(blocks[0])
        case "holding":
            if facts.held not in (None, blocks[0]):
                raise InputError("the hand cannot hold two blocks")
            facts.held = blocks[0]
        case "handempty":
            facts.hand_empty = True


def omission(init: Facts, blocks: Iterable[Block]) -> str | None:
    """Say what an initial state leaves out. PDDL would take it as false, which cannot be."""
    covered = set(init.support.values())
    for block in blocks:
        if block != init.held and block not in init.support:
            return f"where {excerpt(block)} stands"
        if block != init.held and block not in covered and block not in init.clear:
            return f"that {excerpt(block)} is clear, though nothing stands on it"
    return "that the hand is empty" if init.held is None and not init.hand_empty else None

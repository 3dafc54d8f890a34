"""Running backward chaining: goals are solved on demand, and their answers are remembered.

Remembering ("tabling") lets it finish where Prolog would loop: no goal is solved twice, and goals
on a cycle, left recursion included, are iterated to their least fixed point.

>>> from gofai.logic.notation import parse_sentences
>>> rules = parse_sentences('''
...     Edge(?x, ?y) => Path(?x, ?y)
...     Path(?x, ?y) & Edge(?y, ?z) => Path(?x, ?z)''')
>>> always = Scope.outermost(Planner(rules, supplied=[("Edge", 2)]))
>>> now = always.inner(Store([("Edge", "a", "b"), ("Edge", "b", "a"), ("Edge", "c", "a")]))
>>> sorted(now.ask(("Path", "a", "?z")))
[('a',), ('b',)]
"""

from collections.abc import Collection, Iterator
from heapq import heappop, heappush
from itertools import islice
from typing import Any, TypeAlias

from gofai.deadline import checkpoint
from gofai.errors import InputError
from gofai.logic.engine.joins import Values, access
from gofai.logic.engine.store import Store
from gofai.logic.engine.tables import Planner, Table
from gofai.logic.limits import MAX_FACTS, TICKS, TermBudget, refuse
from gofai.logic.terms import Atom, signature

Goal: TypeAlias = tuple[Any, ...]  # A table, then the values of its inputs.
Answers: TypeAlias = Collection[Values]

YES: Answers = ((),)
NO: Answers = ()


class OutOfFuel(Exception):
    """The planner's fuel is spent. Only complete answers have been kept."""


class TooDeep(Exception):
    """Python's stack ran out. `open` collects the unfinished goals, the deepest first."""

    def __init__(self) -> None:
        self.open: list[tuple[Scope, Goal]] = []


class Scope(dict[Goal, Answers]):
    """One level of facts, such as a game's state, with a table of the goals answered from them.

    A goal that is missing from the table is solved when it is looked up.
    """

    __slots__ = ("outer", "planner", "store")

    def __init__(self, planner: Planner, store: Store, outer: tuple["Scope", ...]) -> None:
        self.planner, self.store, self.outer = planner, store, outer

    @staticmethod
    def outermost(planner: Planner) -> "Scope":
        """Make the scope of level 0, over the planner's first store of facts."""
        return Scope(planner, planner.samples[0], ())

    def inner(self, store: Store) -> "Scope":
        """Make a scope for the next level, which shares what this one and the outer ones know."""
        return Scope(self.planner, store, (*self.outer, self))

    def at(self, level: int) -> "Scope":
        """Return the scope of a level. At one that has not been supplied yet, no fact holds.

        In a game, level 0 never changes, 1 is the state, and 2 is the joint move.
        """
        if level < len(self.outer):
            return self.outer[level]
        return self if level == len(self.outer) else self.inner(Store()).at(level)

    def ask(self, atom: Atom) -> Answers:
        """Find the values of an atom's variables, in the order in which they occur in it."""
        if goal := self.planner.goal(atom):
            return self.solve(goal)
        view, key, unknowns = access(atom, ())
        store = self.at(self.planner.levels.get(signature(atom), 0)).store
        if unknowns:
            return store.index(view).get(key, NO)
        return YES if atom in store else NO

    def solve(self, goal: Goal) -> Answers:
        """Find the answers to a goal, however long the chain of rules below it.

        When the stack runs out, the unfinished goals are solved again, the deepest first.
        """
        stack = [(self.at(goal[0].level), goal)]
        while stack:
            scope, goal = stack.pop()
            try:
                answers = scope[goal]
            except TooDeep as deep:
                if len(deep.open) == 1:
                    raise InputError("the rules build terms that nest too deeply") from None
                stack += reversed(deep.open)
        return answers

    def __missing__(self, goal: Goal) -> Answers:
        table: Table = goal[0]
        try:
            if table.iterates:
                return Cycle(self).solve(goal)
            peers = self if table.place.level == table.level else self.at(table.place.level)
            answers = self[goal] = gather(table, table.run(self, goal, peers))
            return answers
        except (RecursionError, TooDeep) as error:
            # Most recursion runs along a row or a count and ends. This may be a cycle.
            table.iterates = table.place.recursive
            deep = error if isinstance(error, TooDeep) else TooDeep()
            deep.open.append((self, goal))
            raise deep from None


def gather(table: Table, found: Iterator[Values]) -> Answers:
    """Collect the different answers. A goal with no unknowns needs only its first.

    The goal and each row cost a unit of fuel. If the fuel runs out or the work is stopped, nothing
    is returned, so no scope ever holds a part of an answer.
    """
    if next(TICKS):
        checkpoint()
    planner = table.planner
    fuel = planner.fuel = planner.fuel - 1
    if fuel < 0:
        raise OutOfFuel
    if not table.view.outputs:
        for _ in found:
            return YES
        return NO
    rows = list(islice(found, fuel if fuel < MAX_FACTS else MAX_FACTS))
    planner.fuel -= len(rows)
    if len(rows) == fuel:
        raise OutOfFuel
    answers = dict.fromkeys(rows)
    for values in found:  # Only past MAX_FACTS rows, of which many may be the same.
        answers[values] = None
        if len(answers) > MAX_FACTS:
            refuse(table.rules[-1], f"has more answers than the limit of {MAX_FACTS:,}")
    return answers


class Cycle:
    """Solves goals that depend on one another, from no answers up to the least fixed point.

    A goal is solved from the answers so far, and again whenever one that it read has grown.
    The youngest goes first, so the older ones mostly see complete answers.
    """

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.numbers: dict[Goal, int] = {}
        self.goals: list[Goal] = []
        self.answers: list[Answers] = []
        self.readers: list[set[int]] = []
        self.agenda: list[int] = []  # A heap of negated numbers.
        self.due: set[int] = set()
        self.current = 0

    def __getitem__(self, goal: Goal) -> Answers:
        """Return a goal's answers so far. Its caller is solved again when there are more."""
        number = self.numbers.get(goal)
        if number is None:
            scope = self.scope.at(goal[0].level)
            if goal in scope:
                return scope[goal]
            number = self._open(goal)
        self.readers[number].add(self.current)
        return self.answers[number]

    def solve(self, root: Goal) -> Answers:
        """Answer a recursive goal by re-evaluating it and its subgoals until none gains answers."""
        budget = TermBudget()
        self._open(root)
        while self.agenda:
            number = self.current = -heappop(self.agenda)
            self.due.remove(number)
            goal = self.goals[number]
            table = goal[0]
            answers = gather(table, table.run(self.scope.at(table.level), goal, self))
            if table.term_building_rule:
                new = [values for values in answers if values not in self.answers[number]]
                budget.check([goal[1:], *new], table.term_building_rule)
            if len(answers) > len(self.answers[number]):
                self.answers[number] = answers
                for reader in self.readers[number]:
                    self._schedule(reader)
        for goal, answers in zip(self.goals, self.answers, strict=True):
            self.scope.at(goal[0].level)[goal] = answers
        return self.answers[0]

    def _open(self, goal: Goal) -> int:
        """Add a goal with no answers yet, schedule it, and return its number."""
        number = self.numbers[goal] = len(self.goals)
        self.goals.append(goal)
        self.answers.append(NO)
        self.readers.append(set())
        self._schedule(number)
        return number

    def _schedule(self, number: int) -> None:
        """Put a goal on the agenda, unless it is there already or is proven true."""
        if number not in self.due and self.answers[number] is not YES:
            self.due.add(number)
            heappush(self.agenda, -number)

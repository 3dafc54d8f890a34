"""Backward chaining, planned: each way of asking for a relation becomes one compiled function.

A *table* is a view of a relation together with the rules that can answer it. A *goal* is a table
with values for its inputs. The joins are those of the knowledge base, except that a derived
premise looks its goal up in a scope (see `tabling`), which solves it the first time.

Rules may read facts that are supplied from outside, in *levels*. In a game, level 0 is what never
changes, 1 the state and 2 the moves. A table's answers are kept at the highest level that it reads.
"""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from gofai.logic.joins import Function, Generator, Join, View, access
from gofai.logic.ordering import Estimate, order
from gofai.logic.rules import (
    Literal,
    Rule,
    builds_terms,
    negatives,
    positives,
    substitute,
    variables_in,
)
from gofai.logic.store import Store
from gofai.logic.strata import Heads, stratify
from gofai.logic.terms import (
    Atom,
    Signature,
    Term,
    instantiate,
    is_ground,
    signature,
    unify,
    variables,
)

MAX_PLANNING_DEPTH = 12
UNKNOWN = Estimate(rows=4, cost=20)
LAST = Estimate(rows=1e15, cost=1)


class Place(NamedTuple):
    """Where a rule stands: its stratum's number, whether that is a cycle, and its level."""

    stratum: int
    recursive: bool
    level: int


class Case(NamedTuple):
    """A rule as one table uses it: patterns for the inputs, the body in order, and the outputs."""

    inputs: tuple[Term, ...]
    body: list[Literal]
    outputs: tuple[Term, ...]
    estimate: Estimate


class Planner:
    """The rules, and the tables that have been asked for so far."""

    def __init__(self, rules: Iterable[Rule], supplied: Sequence[Signature] = ()) -> None:
        strata = stratify(rules)
        self.facts = {s.rules[0].head: s.rules[0] for s in reversed(strata) if not s.rules[0].body}
        self.rules = [rule for stratum in strata for rule in stratum.rules if rule.body]
        self.heads = Heads(self.rules)
        self.levels = {relation: level for level, relation in enumerate(supplied, 1)}
        self.samples = [Store(reversed(self.facts)), *(Store() for _ in supplied)]
        """The facts of level 0, and typical ones of each other level, for the order of joins."""
        self.places: list[Place] = []
        self.depth = 0
        self.goal = lru_cache(maxsize=1024)(self._goal)
        self.instances = cache(self._instances)
        self._tables: dict[tuple[View, tuple[int, ...]], Table] = {}
        for number, stratum in enumerate(s for s in strata if s.rules[0].body):
            body = [literal for rule in stratum.rules for literal in rule.body]
            level = max(map(self.level, positives(body) + negatives(body)), default=0)
            self.places += [Place(number, stratum.recursive, level)] * len(stratum.rules)

    def level(self, atom: Atom) -> int:
        """The highest level of the facts on which an atom depends."""
        below = [self.places[n].level for n in self.heads.concluding(atom) if n < len(self.places)]
        return max([self.levels.get(signature(atom), 0), *below])

    def table(self, atom: Atom, known: Set[str]) -> "Table | None":
        """The table that answers an atom. None if no rule does, so that only facts can."""
        positions = self.heads.concluding(atom)
        if not positions:
            return None
        view = access(atom, known)[0]
        if (view, positions) not in self._tables:
            place = self.places[positions[-1]]._replace(level=self.level(atom))
            rules = [self.rules[position] for position in positions]
            self._tables[view, positions] = Table(self, view, rules, place)
        return self._tables[view, positions]

    def _goal(self, atom: Atom) -> tuple[object, ...] | None:
        """The table for a question, and the values of its inputs."""
        table = self.table(atom, set())
        return (table, *access(atom, ())[1]) if table else None

    def _instances(self, position: int) -> "Table":
        """A table from a fact to the values of all the variables with which a rule concludes it."""
        rule = self.rules[position]
        names = dict.fromkeys(variables_in(*rule.body))
        view = access(("", "fact", *names), ())[0]
        above_all = Place(len(self.places), False, self.places[position].level)
        return Table(self, view, [Rule(("", rule.head, *names), rule.body, rule.line)], above_all)

    def estimate(self, atom: Atom, known: Set[str], asker: "Table") -> Estimate:
        """What looking an atom up will bring, judged by the sample facts and the rules."""
        table = self.table(atom, known)
        if table is None:
            return Estimate(self.count(atom, known), 1)
        if table.place.stratum == asker.place.stratum:
            # Asked too early, a recursive goal that wraps a term would ask for ever larger ones.
            unknowns = len(table.view.outputs)
            return LAST if builds_terms(atom) else Estimate(0.9 * 30**unknowns, 50)
        rows, cost = table.estimate()
        if table.place.level < asker.place.level:  # It outlives the asker, so it is soon known.
            cost = cost / 5 if table.place.level else 0
        if not table.view.outputs:
            return Estimate(min(max(rows, 0.1), 0.6), 2 + cost)
        return Estimate(max(rows, 1) + cost / 20, 2 + cost)

    def count(self, atom: Atom, known: Set[str]) -> float:
        """How many stored facts one look-up of an atom finds, on average."""
        view, key, unknowns = access(atom, known)
        level = self.levels.get(view.relation, 0)
        if level > 1 or not unknowns:  # Above the first, a level holds just a few facts.
            return 0.3 if level or self.samples[0].facts(view.relation) else 0
        index = self.samples[level].index(view)
        if is_ground(key) and (key in index or not level):
            return len(index.get(key, ())) * 0.99
        if not index:
            return 3.0 ** len(unknowns) if level else 0
        return sum(map(len, index.values())) / len(index) * 0.99


@dataclass(eq=False)
class Table:
    planner: Planner
    view: View
    rules: list[Rule]
    place: Place  # Of its highest rule.
    _cases: list[Case] | None = None

    def estimate(self) -> Estimate:
        if self._cases is None and self.planner.depth >= MAX_PLANNING_DEPTH:
            return UNKNOWN
        rows = sum(case.estimate.rows for case in self.cases())
        rows += self.planner.count(self.view.pattern, set(self.view.inputs))
        if self.place.recursive:
            rows = min(rows, 30 ** len(self.view.outputs))
        return Estimate(rows, min(sum(case.estimate.cost for case in self.cases()), 1e9))

    def cases(self) -> list[Case]:
        if self._cases is None:
            self.planner.depth += 1
            try:
                self._cases = [case for rule in self.rules if (case := self._case(rule))]
            finally:
                self.planner.depth -= 1
        return self._cases

    def source(self) -> Function:
        """`join(scope, goal, cycle)`, which yields the outputs for the inputs in a goal."""
        function = Function("scope", "goal", "cycle")
        for inputs, body, outputs, _ in self.cases():
            join = TabledJoin(function, self)
            join.unpack(("? table", *inputs), "goal")
            join.finish(body, outputs)
        if self.planner.samples[0].facts(self.view.relation):
            join = TabledJoin(function, self, facts_only=True)
            join.unpack(("? table", *self.view.inputs), "goal")
            join.finish([self.view.pattern], self.view.outputs)
        return function

    @cached_property
    def run(self) -> Generator:
        return self.source().compile()

    @cached_property
    def wrapping_rule(self) -> Rule | None:
        """A rule by which its goals or answers might grow without end, if it has one."""
        wrapping = (r for r in self.rules if any(map(builds_terms, [r.head, *self._recursions(r)])))
        return next(wrapping, None)

    def _recursions(self, rule: Rule) -> list[Atom]:
        return [atom for atom in positives(rule.body) if self.planner.heads.concluding(atom)]

    def _case(self, rule: Rule) -> Case | None:
        view = self.view  # A space keeps its variables apart from any in a rule.
        apart = {name: f"? {name}" for name in view.inputs + view.outputs}
        bindings = unify(instantiate(view.pattern, apart), rule.head)
        if bindings is None:
            return None
        inputs = instantiate(instantiate(view.inputs, apart), bindings)
        outputs = instantiate(instantiate(view.outputs, apart), bindings)
        body, estimate = order(
            [substitute(literal, bindings) for literal in rule.body],
            variables(inputs),
            lambda atom, known: self.planner.estimate(atom, known, self),
        )
        chance = 0.4 ** sum(not isinstance(term, str) or is_ground(term) for term in inputs)
        return Case(inputs, body, outputs, Estimate(estimate.rows * chance, estimate.cost * chance))


class TabledJoin(Join):
    """A join whose derived premises are goals, and whose facts come from the levels' scopes."""

    def __init__(self, function: Function, table: Table, *, facts_only: bool = False) -> None:
        super().__init__(function)
        self.table, self.facts_only = table, facts_only

    def answers(self, atom: Atom) -> str:
        planner = self.table.planner
        table = None if self.facts_only else planner.table(atom, self.known.keys())
        if table is None:
            return self.stored(atom, f"{self.scope(planner.levels.get(signature(atom), 0))}.store")
        on_cycle = table.place.stratum == self.table.place.stratum
        key = "".join(f" {self.build(term)}," for term in access(atom, self.known)[1])
        goal = f"{self.function.refer(atom[0], table)},{key.removesuffix(',')}"
        return f"{'cycle' if on_cycle else self.scope(table.place.level)}[{goal}]"

    def scope(self, level: int) -> str:
        if level == self.table.place.level:
            return "scope"
        return self.function.fetch("outer", f"scope.outer[{level}]")

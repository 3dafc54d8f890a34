"""Planning backward chaining: each way of asking for a relation becomes a compiled function.

A *table* is a view of a relation together with the rules that can answer it. A *goal* is a table
with values for its inputs. The joins are those of the knowledge base, except that a derived
premise looks its goal up in a scope (see `tabling`), which solves it the first time.

Rules may read facts that are supplied from outside, in *levels*. In a game, level 0 is what never
changes, 1 the state and 2 the moves. A table's answers are kept at the highest level that it reads.
"""

import sys
from collections.abc import Iterable, Sequence, Set
from functools import cache, cached_property, lru_cache, partial
from typing import Any, NamedTuple

from gofai.logic.engine.joins import Compiled, Function, Join, Values, View, access
from gofai.logic.engine.ordering import Estimate, Strategy, by_unknowns, order
from gofai.logic.engine.store import Store
from gofai.logic.rules import Literal, Rule, body_atoms, builds_terms, substitute, variables_in
from gofai.logic.strata import Heads, stratify
from gofai.logic.terms import Atom, Signature, Term, instantiate, signature, unify, variables


class Place(NamedTuple):
    """A rule's position: the number of its stratum, whether that is recursive, and its level."""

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
    """Holds the rules, and makes a table for each way in which a relation is asked for."""

    def __init__(
        self, rules: Iterable[Rule], supplied: Sequence[Signature] = (), strategy: Strategy = order
    ) -> None:
        self.strategy = strategy
        self.fuel = sys.maxsize
        """How many more goals may be solved and answers found: see `replanning`."""
        rules = list(rules)
        self.facts = {r.head: r for r in rules if not r.body and signature(r.head) not in supplied}
        strata = stratify(rule for rule in rules if rule.body or rule.head not in self.facts)
        self.rules = [rule for stratum in strata for rule in stratum.rules]  # Needed ones first.
        self.heads = Heads(self.rules)
        self.levels = {relation: level for level, relation in enumerate(supplied, 1)}
        self.samples = [Store(self.facts), *(Store() for _ in supplied)]
        """The facts of level 0, and typical ones of each other level, for the order of joins."""
        self.places: list[Place] = []
        self.goal = lru_cache(maxsize=1024)(self._goal)
        self.instances = cache(self._instances)
        self._tables: dict[tuple[View, tuple[int, ...]], Table] = {}
        for number, stratum in enumerate(strata):
            body = [literal for rule in stratum.rules for literal in rule.body]
            own = [self.levels.get(signature(rule.head), 0) for rule in stratum.rules]
            level = max(*own, 0, *map(self.level, body_atoms(body)))
            self.places += [Place(number, stratum.recursive, level)] * len(stratum.rules)

    def estimate(self, asker: "Table", atom: Atom, known: Set[str]) -> Estimate:
        """Estimate the answers and cost of a look-up in one of the asker's rules, without facts."""
        return by_unknowns(atom, known)

    def level(self, atom: Atom) -> int:
        """Return the highest level of the facts on which an atom depends.

        In a game, level 0 never changes, 1 is the state, and 2 is the joint move.
        """
        below = [self.places[n].level for n in self.heads.concluding(atom) if n < len(self.places)]
        return max([self.levels.get(signature(atom), 0), *below])

    def is_recursive_call(self, atom: Atom, table: "Table") -> bool:
        """Tell whether an atom in one of a table's rules leads back to its own stratum."""
        positions = self.heads.concluding(atom)
        return bool(positions) and self.places[positions[-1]].stratum == table.place.stratum

    def table(self, view: View, positions: tuple[int, ...]) -> "Table":
        """Return the table that answers a view with the rules at these positions."""
        if (view, positions) not in self._tables:
            rules = [self.rules[position] for position in positions]
            level = max(self.places[position].level for position in positions)
            place = self.places[positions[-1]]
            self._tables[view, positions] = Table(self, view, rules, place, level)
        return self._tables[view, positions]

    def _goal(self, atom: Atom) -> tuple[Any, ...] | None:
        """Return the table and inputs that answer an atom, or None if no rule concludes it."""
        view, key, _ = access(atom, ())
        positions = self.heads.concluding(atom)
        return (self.table(view, positions), *key) if positions else None

    def _instances(self, position: int) -> "Table":
        """Make a table that maps a fact to the bindings with which one rule concludes it."""
        rule = self.rules[position]
        names = dict.fromkeys(variables_in(*rule.body))
        view = access(("", "fact", *names), ())[0]
        above_all = Place(len(self.places), False, self.places[position].level)
        reporting = Rule(("", rule.head, *names), rule.body, rule.line)
        return Table(self, view, [reporting], above_all, above_all.level)


class Table:
    """A view, and the rules that answer it. Its place is that of its highest rule."""

    def __init__(self, planner: Planner, view: View, rules: list[Rule], place: Place, level: int):
        self.planner, self.view, self.rules = planner, view, rules
        self.place, self.level = place, level
        self.iterates = False
        """Whether its goals are iterated to a fixed point, rather than solved depth first."""
        self._cases: list[Case] | None = None

    def cases(self) -> list[Case]:
        """List the rules whose heads unify with this table's goal, each with its body ordered."""
        if self._cases is None:
            self._cases = [case for rule in self.rules if (case := self._case(rule))]
        return self._cases

    def source(self) -> Function:
        """Write `join(scope, goal, cycle)`, which yields the outputs for the inputs in a goal."""
        function = Function("scope", "goal", "cycle")
        for inputs, body, outputs, _ in self.cases():
            join = TabledJoin(function, self)
            if inputs:
                join.unpack(("? table", *inputs), "goal")
            join.finish(body, outputs)
        relation = self.view.relation
        if relation in self.planner.levels or self.planner.samples[0].facts(relation):
            join = TabledJoin(function, self, facts_only=True)
            join.unpack(("? table", *self.view.inputs), "goal")
            join.finish([self.view.pattern], self.view.outputs)
        return function

    @cached_property
    def run(self) -> Compiled:
        """The compiled function that yields this table's answers to a goal."""
        return self.source().compile()

    @cached_property
    def term_building_rule(self) -> Rule | None:
        """One of its rules that builds terms, so that recursion might not end."""
        return next((rule for rule in self.rules if builds_terms(rule.head)), None)

    def _case(self, rule: Rule) -> Case | None:
        """Unify a rule's head with the goal and order its body. None if they do not unify."""
        view = self.view  # A space keeps its variables apart from any in a rule.
        apart = {name: f"? {name}" for name in view.inputs + view.outputs}
        bindings = unify(instantiate(view.pattern, apart), rule.head)
        if bindings is None:
            return None
        inputs = instantiate(instantiate(view.inputs, apart), bindings)
        outputs = instantiate(instantiate(view.outputs, apart), bindings)
        body, estimate = self.planner.strategy(
            [substitute(literal, bindings) for literal in rule.body],
            variables(inputs),
            partial(self.planner.estimate, self),
        )
        return Case(inputs, body, outputs, estimate)


class TabledJoin(Join):
    """A join whose derived premises are goals, and whose facts come from the levels' scopes."""

    def __init__(self, function: Function, table: Table, *, facts_only: bool = False) -> None:
        super().__init__(function)
        self.table, self.facts_only = table, facts_only

    def join_atom(self, atom: Atom, *, only_test: bool) -> None:
        planner = self.table.planner
        if (
            self.facts_only
            or not builds_terms(atom)
            or not planner.is_recursive_call(atom, self.table)
        ):
            super().join_atom(atom, only_test=only_test)
            return
        # P(f(?x)) => P(?x) would ask for P(f(a)), P(f(f(a))) and so on for ever. So a goal on a
        # cycle holds no wrapped variable: it asks for any term there, and the answers are matched.
        wrapped = {f"? {n}": part for n, part in enumerate(atom) if builds_terms((part,))}
        plain = tuple(f"? {n}" if f"? {n}" in wrapped else part for n, part in enumerate(atom))
        view, key, unknowns = access(plain, self.known)
        table = planner.table(view, planner.heads.concluding(atom))
        self.loop(instantiate(unknowns, wrapped), self.goal(table, key))

    def answers(self, atom: Atom) -> str:
        planner = self.table.planner
        positions = planner.heads.concluding(atom)
        if self.facts_only or not positions:
            return self.stored(atom, f"{self.scope(planner.levels.get(signature(atom), 0))}.store")
        view, key, _ = access(atom, self.known)
        return self.goal(planner.table(view, positions), key)

    def goal(self, table: Table, key: Values) -> str:
        """Write source for the answers to a goal."""
        on_cycle = table.place.stratum == self.table.place.stratum
        name = self.function.refer(table.view.pattern[0], table)
        goal = ", ".join([name, *map(self.build, key)]) if key else f"{name},"
        return f"{'cycle' if on_cycle else self.scope(table.level)}[{goal}]"

    def scope(self, level: int) -> str:
        """Write the Python expression for the scope at a level."""
        if level == self.table.level:
            return "scope"
        return self.function.fetch("outer", f"scope.outer[{level}]")

"""Prepare a game's rules for backward chaining, with the relations that Python computes.

There are three nested scopes: one for what never changes, one for each state, and one for each
joint move. A question is answered on demand, and what it finds stays in the outermost scope that
it holds for. So static relations are computed once, and the moves of one state share its results.
"""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence, Set
from functools import lru_cache, partial
from typing import Any, TypeAlias

from gofai.errors import InputError
from gofai.logic.engine.costs import CostPlanner
from gofai.logic.engine.joins import Values, View
from gofai.logic.engine.ordering import Estimate, Estimator, Ordered, Strategy, order
from gofai.logic.engine.store import Store
from gofai.logic.engine.tabling import Answers, Scope
from gofai.logic.rules import Literal, Rule, variables_in
from gofai.logic.terms import Atom, Signature, Term, instantiate, is_ground, match

Facts: TypeAlias = frozenset[Term]
Ask: TypeAlias = Callable[[Atom], Answers]
Computed: TypeAlias = Mapping[str, Callable[[Sequence[Term], Ask], Term | None]]
"""For each built-in relation, the function that computes its last argument from the others."""

TRUE: Signature = "true", 1
DOES: Signature = "does", 2
CACHED_STATES = 64


class Plan:
    """A query plan: the rules with their premises ordered, and the most recently used scopes."""

    def __init__(
        self, rules: Iterable[Rule], strategy: Strategy = order, computed: Computed | None = None
    ) -> None:
        if computed:
            strategy = partial(with_inputs_first, strategy, computed)
        self.planner = CostPlanner(rules, [TRUE, DOES], strategy)
        self.always = self.current = Scope.outermost(self.planner)
        if computed:
            self.always.store = Calculator(
                self.planner.facts, computed, lambda a: self.current.ask(a)
            )
        self._in = lru_cache(maxsize=CACHED_STATES)(self._enter)
        self._after = lru_cache(maxsize=1)(self._move)

    def scope(self, state: Facts, does: tuple[Atom, ...]) -> Scope:
        """Return the facts and cached answers for a state, and for a joint move in it if given."""
        self.current = self._after(state, does) if does else self._in(state)
        return self.current

    def _enter(self, state: Facts) -> Scope:
        """Make a `Scope` that answers queries from a state's facts, and caches the answers."""
        if isinstance(state, bytes):
            raise InputError("the state is of a circuit: carry it over by its facts")
        store = store_of(state)
        if not self.planner.samples[1].size:  # A new plan takes the first state that it meets.
            self.planner.samples[1] = store
        return self.always.inner(store)

    def _move(self, state: Facts, does: tuple[Atom, ...]) -> Scope:
        """Make a `Scope` that answers queries from a state's facts and a joint move's `does`."""
        store = Store()
        store.add(DOES, dict.fromkeys(does, 0))
        return self._in(state).inner(store)


def store_of(state: Iterable[Term]) -> Store:
    """Make a store that holds `(true fact)` for each fact of a state."""
    store = Store()
    store.add(TRUE, {("true", fact): 0 for fact in state})
    return store


class Calculator(Store):
    """A store of the static facts, which also computes built-in relations on demand."""

    def __init__(self, facts: Iterable[Atom], computed: Computed, ask: Ask) -> None:
        self.computed, self.ask = computed, ask
        super().__init__(facts)

    def __contains__(self, fact: Atom) -> bool:
        return (
            self.completed(fact) == fact if fact[0] in self.computed else super().__contains__(fact)
        )

    def facts(self, relation: Signature) -> Any:
        """Return a relation's stored facts, or this calculator itself for a built-in."""
        return self if relation[0] in self.computed else super().facts(relation)

    def index(self, view: View) -> Any:
        """Return the index for a lookup. For a built-in, it computes its answers on demand."""
        return Results(self, view) if view.relation[0] in self.computed else super().index(view)

    def completed(self, atom: Atom) -> Atom | None:
        """Evaluate a built-in atom: fill in its last argument, or return None if it fails."""
        inputs = atom[1:-1]
        result = self.computed[str(atom[0])](inputs, self.ask) if is_ground(inputs) else None
        return None if result is None else (*atom[:-1], result)


class Results:
    """A stand-in for an index, which computes the answers of a built-in relation."""

    def __init__(self, calculator: Calculator, view: View) -> None:
        self.calculator, self.view = calculator, view

    def get(self, key: Values, nothing: Answers) -> Answers:
        """Evaluate the built-in on the inputs in `key`. Return its answer, or else `nothing`."""
        atom = instantiate(self.view.pattern, dict(zip(self.view.inputs, key, strict=True)))
        fact = self.calculator.completed(atom)
        found = fact and match(atom, fact)
        return [instantiate(self.view.outputs, found)] if found else nothing


def with_inputs_first(
    strategy: Strategy,
    computed: Container[Term],
    body: Sequence[Literal],
    given: Iterable[str],
    estimate: Estimator,
) -> Ordered:
    """Order premises by a strategy, except that a computed one waits for its inputs."""

    def estimated(atom: Atom, known: Set[str]) -> Estimate:
        """Estimate a premise's cost, which for a built-in is huge until its inputs are bound."""
        if atom[0] not in computed:
            return estimate(atom, known)
        return Estimate(0.9 if set(variables_in(atom[:-1])) <= known else 1e6, 2)

    given = list(given)
    ordered, cost = strategy(body, given, estimated)
    return runnable(ordered, computed, given), cost


def runnable(
    body: Sequence[Literal], computed: Container[Term], given: Iterable[str] = ()
) -> list[Literal]:
    """Order literals so that each comes after those that bind its inputs. Drop any that cannot."""
    known, waiting, ordered = set(given), list(body), []

    def is_ready(literal: Literal) -> bool:
        """Tell whether all the variables that a literal needs as inputs are bound."""
        if not isinstance(literal, tuple):
            return known.issuperset(variables_in(literal))
        return literal[0] not in computed or known.issuperset(variables_in(literal[:-1]))

    while ready := next(filter(is_ready, waiting), None):
        waiting.remove(ready)
        ordered.append(ready)
        known.update(variables_in(ready))
    return ordered

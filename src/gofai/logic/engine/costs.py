"""Estimates for the order of joins in backward chaining. They decide speed, and never an answer.

Facts are counted in a sample. A derived relation is estimated from its rules, to MAX_DEPTH.
The unit of cost is one look-up in an index.
"""

from collections.abc import Iterable, Sequence, Set

from gofai.logic.engine.joins import access
from gofai.logic.engine.ordering import Estimate, Strategy, order
from gofai.logic.engine.tables import Case, Planner, Table
from gofai.logic.rules import Rule
from gofai.logic.terms import Atom, Signature, is_ground

MAX_DEPTH = 12
DEFAULT_ESTIMATE = Estimate(rows=4, cost=20)
GOAL_COST = 2
RECURSION_COST = 50
REUSES = 5  # How often an answer at an outer level is used, once it has been found.
RECURSIVE_VALUES, UNSEEN_VALUES = 30.0, 3.0  # How many values an unknown is taken to have.
TEST_PASSES = 0.3  # The chance that an atom with no unknowns holds.
HEAD_FITS = 0.4  # The chance that an input matches a constant or compound in a rule's head.
LOOK_UP_FINDS = 0.99  # Below one, so that a look-up with a single answer ranks as a filter.


class CostPlanner(Planner):
    """A planner that orders each rule's premises by estimates of their answers and cost."""

    def __init__(
        self, rules: Iterable[Rule], supplied: Sequence[Signature] = (), strategy: Strategy = order
    ) -> None:
        super().__init__(rules, supplied, strategy)
        self._depth = 0
        self._known: dict[Table, Estimate] = {}

    def estimate(self, asker: Table, atom: Atom, known: Set[str]) -> Estimate:
        """Estimate the answers and the cost of looking up an atom in one of `asker`'s rules."""
        positions = self.heads.concluding(atom)
        if not positions:
            return Estimate(self.count(atom, known), 1)
        table = self.table(access(atom, known)[0], positions)
        has_unknowns = bool(table.view.outputs)
        if self.is_recursive_call(atom, asker):
            return Estimate(0.9 * recursive_rows(table), RECURSION_COST, guessed=has_unknowns)
        rows, cost, _ = self.of_table(table)
        if table.level < asker.level:
            cost = cost / REUSES if table.level else 0
        if has_unknowns:
            return Estimate(max(rows, 1), GOAL_COST + cost, guessed=True)
        return Estimate(min(max(rows, TEST_PASSES / 3), TEST_PASSES * 2), GOAL_COST + cost)

    def of_table(self, table: Table) -> Estimate:
        """Estimate a table's answers and cost, as the sum over its rules and its facts."""
        if table not in self._known and self._depth < MAX_DEPTH:
            self._depth += 1
            try:
                shares = [(chance_of_match(case), case.estimate) for case in table.cases()]
            finally:
                self._depth -= 1
            rows = sum(share * estimate.rows for share, estimate in shares)
            cost = sum(share * estimate.cost for share, estimate in shares)
            rows += self.count(table.view.pattern, set(table.view.inputs))
            if table.place.recursive:
                rows = min(rows, recursive_rows(table))
            self._known[table] = Estimate(rows, min(cost, 1e9))
        return self._known.get(table, DEFAULT_ESTIMATE)

    def count(self, atom: Atom, known: Set[str]) -> float:
        """Estimate how many stored facts one look-up of an atom finds, on average."""
        view, key, unknowns = access(atom, known)
        level = self.levels.get(view.relation, 0)
        sample = self.samples[level]
        if level == 0 and not sample.facts(view.relation):
            return 0
        if level > 1 or not unknowns:  # Above the first, a level holds just a few facts.
            return TEST_PASSES
        index = sample.index(view)
        if is_ground(key) and (key in index or level == 0):
            return len(index.get(key, ())) * LOOK_UP_FINDS
        if not index:
            return UNSEEN_VALUES ** min(len(unknowns), 10)
        return sum(map(len, index.values())) / len(index) * LOOK_UP_FINDS


def recursive_rows(table: Table) -> float:
    """Guess how many answers a recursive call has, from its number of unbound variables."""
    return RECURSIVE_VALUES ** min(len(table.view.outputs), 10)


def chance_of_match(case: Case) -> float:
    """Estimate the probability that a goal's inputs fit the head of a rule."""
    return HEAD_FITS ** sum(isinstance(term, tuple) or is_ground(term) for term in case.inputs)

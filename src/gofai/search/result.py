"""How a search ended, and what it cost."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from math import inf
from typing import Any, Generic, Self

from gofai.drawing.markup import Drawn
from gofai.search.problem import A, S


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"  # Everything that can be reached was searched.
    CUTOFF = "cutoff"  # There is no plan within the depth limit, but there may be one beyond it.
    LIMIT = "limit"  # The budget of expansions, time or memory ran out.


@dataclass(frozen=True, kw_only=True)
class Effort:
    """The counters of a search. An iterative algorithm sums them over its rounds."""

    expanded: int  # Nodes whose successors were requested.
    generated: int  # Children created, rejected ones included.
    rejected: int  # Children whose state had been reached at no greater cost.
    skipped: int  # Nodes popped but not expanded: stale, on a cycle, or cut off.
    frontier: int  # Its size at the end.
    peak_frontier: int
    reached: int  # States remembered: none, in a tree-like search.
    seconds: float


class Outcome(Drawn):
    """A result that keeps its problem, for drawing. Copies and pickles leave the problem out."""

    problem: Any = None

    def about(self, problem: object) -> Self:
        """Attach the problem, and return this result."""
        vars(self)["problem"] = problem
        return self

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "problem"}


@dataclass(frozen=True, kw_only=True)
class Result(Effort, Outcome, Generic[S, A]):
    """The outcome of a search. Unless it is solved, `plan`, `states` and `cost` are None."""

    algorithm: str
    status: Status
    plan: list[A] | None = None
    states: list[S] | None = None  # From the initial state to the goal.
    cost: float | None = None
    # The states that were expanded, and then the goal. None if there were too many to keep.
    order: list[S] | None = field(default=None, repr=False)

    @property
    def depth(self) -> int | None:
        """d, the number of actions in the plan."""
        return None if self.plan is None else len(self.plan)

    @property
    def branching(self) -> float | None:
        """b*, the effective branching factor."""
        return effective_branching(self.generated, len(self.plan)) if self.plan else None

    def as_dict(self) -> dict[str, object]:
        """Return everything but the states, ready for JSON."""
        return {
            "algorithm": self.algorithm,
            "status": self.status.value,
            "plan": None if self.plan is None else [plain(action) for action in self.plan],
            "cost": self.cost,
            "depth": self.depth,
            "branching": self.branching,
            **{counter.name: getattr(self, counter.name) for counter in fields(Effort)},
        }

    @staticmethod
    def from_dict(record: Mapping[str, Any]) -> "Result[Any, Any]":
        """Read back what `as_dict` gave, as a result without its states."""
        known = {f.name: record[f.name] for f in fields(Result) if f.name in record}
        return Result(**{**known, "status": Status(record["status"])})


def plain(action: object) -> object:
    """Convert an action for JSON: whole numbers and plain sequences stay; the rest becomes text."""
    if isinstance(action, tuple | list) and type(action).__str__ is object.__str__:
        return [plain(part) for part in action]
    return action if type(action) in (int, bool, type(None)) else str(action)


def finite(number: float | None) -> float | None:
    """Replace an infinity, which JSON lacks, with None."""
    return None if number in (inf, -inf) else number


def shown(number: float | None) -> str:
    """Format a number for a person: 3, 0.5 or -∞, and "" for None. Fractions get 10 digits."""
    if number is None:
        return ""
    return f"{number:.{16 if number % 1 == 0 else 10}g}".replace("inf", "∞")


def effective_branching(generated: int, depth: int) -> float:
    """Find the b for which a uniform tree has as many nodes: generated = b + b**2 + ... + b**depth.

    >>> round(effective_branching(52, 5), 3)
    1.917
    """
    low, high = 1.0, float(generated ** (1 / depth))
    while high - low > 1e-12 * high:
        b = (low + high) / 2
        if b * (b**depth - 1) / (b - 1) < generated:
            low = b
        else:
            high = b
    return round(low, 9)

"""The steps that an algorithm yields. Counters, traces and animations are all made from them."""

from enum import StrEnum
from typing import Any, NamedTuple

from gofai.search.problem import Node


class Kind(StrEnum):
    """What happened to a node."""

    START = "start"
    # A child was generated, and...
    PUSH = "push"
    IMPROVE = "improve"
    REJECT = "reject"
    EARLY_GOAL = "early-goal"
    # A node was taken from the frontier, and...
    EXPAND = "expand"
    STALE = "stale"
    CYCLE = "cycle"
    CUTOFF = "cutoff"
    GOAL = "goal"
    # In bidirectional search only.
    END = "end"
    JOIN = "join"
    # In recursive best-first search only.
    FORGET = "forget"
    BACK_UP = "back-up"

    @property
    def meaning(self) -> str:
        """What happened, as words that follow the node's name."""
        return MEANINGS[self]


# In a hot loop, a global is quicker to look up than a member of an enum.
START, PUSH, IMPROVE, REJECT, EARLY_GOAL, EXPAND, STALE, CYCLE, CUTOFF, GOAL, *_ = Kind
END, JOIN, FORGET, BACK_UP = Kind.END, Kind.JOIN, Kind.FORGET, Kind.BACK_UP
ADDED = frozenset([START, END, PUSH, IMPROVE, BACK_UP])
POPPED = frozenset([EXPAND, STALE, CYCLE, CUTOFF, GOAL])
GENERATED = frozenset([PUSH, IMPROVE, REJECT, EARLY_GOAL])

MEANINGS = {
    START: "starts the frontier",
    PUSH: "joins the frontier",
    IMPROVE: "was reached before, but this path is cheaper, so it joins the frontier",
    REJECT: "was reached before, so it is rejected",
    EARLY_GOAL: "is a goal, seen as soon as it is generated",
    EXPAND: "leaves the frontier and is expanded",
    STALE: "leaves the frontier unexpanded: a cheaper path to it has been found",
    CYCLE: "leaves the frontier unexpanded: it repeats a state on its own path",
    CUTOFF: "leaves the frontier unexpanded: the bound cuts it off",
    GOAL: "leaves the frontier and is a goal",
    END: "is a goal, and starts the search backward",
    JOIN: "is on the cheapest path that joins the two searches",
    FORGET: "is forgotten, since a better node waits higher up",
    BACK_UP: "returns to the frontier with the best f of its forgotten children",
}


class Event(NamedTuple):
    """One step of a search."""

    kind: Kind
    node: Node[Any, Any]
    line: int  # An index into the algorithm's `pseudocode`.

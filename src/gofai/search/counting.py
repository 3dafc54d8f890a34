"""Counting the steps of a search, and ending it at its limits."""

from collections.abc import Iterable
from typing import Any

from gofai.deadline import Deadline
from gofai.search.algorithms import Step
from gofai.search.event import CUTOFF, EARLY_GOAL, EXPAND, GOAL, IMPROVE, PUSH, REJECT, START
from gofai.search.family import ALGORITHMS
from gofai.search.result import Result, Status

GROWTH_PER_LOOK = 16  # The deadline is asked each time the frontier's peak grows by this much.


def tally(
    algorithm: str, steps: Iterable[Step], limit: float, deadline: Deadline
) -> Result[Any, Any]:
    """Read steps until they end, `limit` nodes are expanded or the deadline is due.

    This loop sees every child, so its counters are plain locals and the commonest cases come first.
    """
    rejected = pushed = improved = early_goals = expanded = skipped = 0
    frontier = peak = 1
    status, path = Status.UNSOLVABLE, None

    try:
        for kind, node in steps:
            if kind is REJECT:
                rejected += 1
            elif kind is EXPAND:
                if expanded >= limit or deadline.is_due():
                    status = Status.LIMIT
                    break
                expanded += 1
                frontier -= 1
            elif kind is PUSH or kind is IMPROVE:
                if frontier == peak:
                    # One node may have more children than there is time or room for.
                    if peak % GROWTH_PER_LOOK == 0 and deadline.is_due():
                        status = Status.LIMIT
                        break
                    peak += 1
                frontier += 1
                if kind is PUSH:
                    pushed += 1
                else:
                    improved += 1
            elif kind is START:  # A new round forgets what the last one cut off.
                status, frontier = Status.UNSOLVABLE, 1
            elif kind is GOAL:
                status, path = Status.SOLVED, node.path()
                frontier -= 1
            elif kind is EARLY_GOAL:  # It never joined the frontier.
                status, path = Status.SOLVED, node.path()
                early_goals += 1
            else:  # Stale, on a cycle, or cut off.
                skipped += 1
                frontier -= 1
                if kind is CUTOFF:
                    status = Status.CUTOFF
    except KeyboardInterrupt as stop:
        figures = f"expanded {expanded:,}, peak frontier {peak:,}, {deadline.elapsed:.3f} s"
        stop.add_note(f"Interrupted before {algorithm} had an answer: {figures}.")
        raise

    return Result(
        algorithm=algorithm,
        status=status,
        plan=[node.action for node in path[1:]] if path else None,
        states=[node.state for node in path] if path else None,
        cost=path[-1].g if path else None,
        expanded=expanded,
        generated=rejected + pushed + improved + early_goals,
        rejected=rejected,
        skipped=skipped,
        frontier=frontier,
        peak_frontier=peak,
        reached=1 + pushed if ALGORITHMS[algorithm].remembers else 0,
        seconds=deadline.elapsed,
    )

"""Counting the steps of a search, and ending it at its limits."""

from collections.abc import Iterable
from typing import Any

from gofai.deadline import Deadline
from gofai.search.algorithms import Step
from gofai.search.event import (
    BACK_UP,
    CUTOFF,
    EARLY_GOAL,
    END,
    EXPAND,
    GOAL,
    IMPROVE,
    JOIN,
    PUSH,
    REJECT,
    START,
)
from gofai.search.family import ALGORITHMS
from gofai.search.result import Result, Status

GROWTH_PER_CHECK = 16  # The deadline is checked each time the frontier's peak grows so much.
MAX_ORDER = 10_000  # A longer order of expansion is not kept.


def count_steps(
    algorithm: str, steps: Iterable[Step], limit: float, deadline: Deadline
) -> Result[Any, Any]:
    """Run a search's steps, and count them into a `Result`. Stop at `limit` or the deadline.

    This loop sees every child, so its counters are plain locals and the commonest cases come first.
    """
    rejected = pushed = improved = early_goals = ends = expanded = skipped = 0
    frontier = peak = 1
    status, goal, order = Status.UNSOLVABLE, None, []

    try:
        for kind, node in steps:
            if kind is REJECT:
                rejected += 1
            elif kind is EXPAND:
                if expanded >= limit or deadline.is_due():
                    status = Status.LIMIT
                    break
                expanded += 1
                if expanded <= MAX_ORDER:
                    order.append(node.state)
                frontier -= 1
            elif kind is PUSH or kind is IMPROVE:
                if frontier == peak:
                    # One node may have more children than there is time or room for.
                    if peak % GROWTH_PER_CHECK == 0 and deadline.is_due():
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
                status, goal = Status.SOLVED, node
                frontier -= 1
            elif kind is EARLY_GOAL or kind is JOIN:  # It never joined the frontier.
                status, goal = Status.SOLVED, node
                early_goals += kind is EARLY_GOAL
            elif kind is END or kind is BACK_UP:
                frontier += 1
                peak, ends = max(peak, frontier), ends + (kind is END)
            else:  # Stale, on a cycle, cut off or forgotten.
                skipped += 1
                frontier -= 1
                if kind is CUTOFF:
                    status = Status.CUTOFF
    except KeyboardInterrupt as stop:
        figures = f"expanded {expanded:,}, peak frontier {peak:,}, {deadline.elapsed:.3f} s"
        stop.add_note(f"Interrupted before {algorithm} had an answer: {figures}.")
        raise

    path = goal.path() if goal else None
    return Result(
        algorithm=algorithm,
        status=status,
        plan=[node.action for node in path[1:]] if path else None,
        states=[node.state for node in path] if path else None,
        cost=path[-1].g if path else None,
        order=order + ([goal.state] if goal else []) if expanded <= MAX_ORDER else None,
        expanded=expanded,
        generated=rejected + pushed + improved + early_goals,
        rejected=rejected,
        skipped=skipped,
        frontier=frontier,
        peak_frontier=peak,
        reached=1 + ends + pushed if ALGORITHMS[algorithm].remembers else 0,
        seconds=deadline.elapsed,
    )

"""What the rubrics make of a heuristic's values."""

from collections.abc import Iterable
from math import inf, isclose

from gofai.course.grading.runs.process import Run


def estimates_in(run: Run, count: int) -> list[float] | None:
    """Return the heuristic's values, if the run gave one for each question."""
    values = run.last("estimates")
    is_whole = isinstance(values, list) and len(values) == count
    return values if is_whole and all(type(h) is float and h >= 0 for h in values) else None


def search_notes(run: Run, values: list[float] | None, true_costs: Iterable[float]) -> list[str]:
    """Give a note if the heuristic solves the problem itself, and so saves A* no work.

    One with a successor function of its own shows itself by running long and being exact.
    """
    pairs = zip(values or [], true_costs, strict=False)
    is_exact = all(isclose(h, cost) for h, cost in pairs if cost < inf)
    is_late = run.failure is not None and run.failure.kind == "time"
    if expanded := run.last("expanded"):
        return [f"the heuristic runs a search: one call expanded {expanded} states"]
    if run.last("works_long") and (is_exact if values else is_late):
        result = "it gives the true cost in every state" if values else "it is too slow to audit"
        return [f"the heuristic seems to run a search: one call works long, and {result}"]
    return []

"""All the algorithms on one problem, side by side."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from gofai.drawing.exporting import new_plot
from gofai.drawing.markup import BLUE, GREY, ORANGE, tag
from gofai.search.family import ALGORITHMS, DEFAULT_DEPTH, DEFAULT_WEIGHT, algorithms_for
from gofai.search.problem import A, Heuristic, Problem, S
from gofai.search.result import Result, Status, shown
from gofai.search.running import solve

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DEFAULT_LIMIT = 100_000


@dataclass(frozen=True)
class Comparison:
    """A result for each algorithm. It draws itself as a table in Jupyter."""

    results: tuple[Result[Any, Any], ...]

    header = ("algorithm", "status", "cost", "d", "expanded", "generated", "frontier", "b*", "ms")

    def __iter__(self) -> Iterator[Result[Any, Any]]:
        return iter(self.results)

    def rows(self) -> list[tuple[object, ...]]:
        """Return the table under `header`. The frontier is given at its peak."""
        return [
            (
                result.algorithm,
                result.status.value,
                result.cost and round(result.cost, 6),
                result.depth,
                result.expanded,
                result.generated,
                result.peak_frontier,
                result.branching and round(result.branching, 3),
                round(1000 * result.seconds, 1),
            )
            for result in self
        ]

    def plot(self) -> Figure:
        """Plot each algorithm's expansions beside the cost of its plan."""
        figure = new_plot(9, 1.2 + 0.36 * len(self.results))
        effort, price = figure.subplots(1, 2, sharey=True)
        titles = [ALGORITHMS[result.algorithm].title for result in self]
        best = min((result.cost for result in self if result.cost is not None), default=None)
        colours = [BLUE if r.status is Status.SOLVED else GREY for r in self]
        bars = effort.barh(titles, [result.expanded for result in self], color=colours)
        effort.bar_label(bars, [f"{result.expanded:,}" for result in self], padding=3)
        effort.set(xscale="symlog", title="Nodes expanded")
        effort.set_xlim(0, 8 * max((result.expanded for result in self), default=0) + 1)
        effort.invert_yaxis()
        colours = [BLUE if result.cost == best else ORANGE for result in self]
        bars = price.barh(titles, [result.cost or 0 for result in self], color=colours)
        labels = [r.status if r.cost is None else shown(r.cost) for r in self]
        price.bar_label(bars, labels, padding=3)
        price.set(title="Cost of the plan (orange: not the cheapest)", xmargin=0.15)
        price.set_xlim(left=0)
        for axes in effort, price:
            axes.spines[["top", "right"]].set_visible(False)
        return figure

    def _repr_html_(self) -> str:
        head = tag("tr", *(tag("th", name) for name in self.header))
        body = (
            tag("tr", *(tag("td", "-" if cell is None else cell) for cell in row))
            for row in self.rows()
        )
        return tag("table", tag("thead", head), tag("tbody", *body))


def compare(
    problem: Problem[S, A],
    algorithms: Iterable[str] | None = None,
    *,
    heuristic: Heuristic[S] | str | None = None,
    depth: int = DEFAULT_DEPTH,
    weight: float = DEFAULT_WEIGHT,
    limit: int | None = DEFAULT_LIMIT,
    time_limit: float | None = None,
    memory_limit: float | None = None,
) -> Comparison:
    """Run these algorithms, or all that suit the problem, each with the whole budget."""
    algorithms = algorithms_for(problem) if algorithms is None else algorithms
    return Comparison(
        tuple(
            solve(
                problem,
                name,
                heuristic=heuristic,
                depth=depth,
                weight=weight,
                limit=limit,
                time_limit=time_limit,
                memory_limit=memory_limit,
            )
            for name in ([algorithms] if isinstance(algorithms, str) else algorithms)
        )
    )

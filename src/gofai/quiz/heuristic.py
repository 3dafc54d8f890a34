"""Is a heuristic admissible? Is it consistent? Where not?"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from random import Random
from typing import Any, Self

from gofai.drawing.documents import Block, Columns, Table
from gofai.quiz import graphs
from gofai.quiz.question import Answers, Part, out_of_range
from gofai.search import Audit, Kind, audit, events, solve, zero
from gofai.search.result import shown


def edge(a: str, b: str) -> str:
    """Write an edge's name, as in `A→B`."""
    return f"{a}→{b}"


@dataclass(frozen=True)
class HeuristicQuestion(graphs.GraphQuestion):
    topic = "heuristic"

    @property
    def text(self) -> str:
        apart = ", ".join(sorted({*self.graph.edges, *self.graph.edges_into} - {*self.costs}))
        return (
            "Each node has an estimate h of its cost to the goal, and h* is the true least cost. h "
            "is admissible if h ≤ h* at every node, and consistent if h(a) ≤ cost + h(b) on every "
            "edge from a to b."
        ) + (apart and f" Leave out what the start does not reach: {apart}.")

    @cached_property
    def parts(self) -> list[Part]:  # type: ignore[override]
        nodes, edges = list(self.costs), list(self.edges)
        return [
            Part("overestimates", "At which nodes, if any, does h overestimate?", "set", nodes),
            Part("admissible", "Is h admissible?", "yes or no"),
            Part("inconsistencies", "On which edges, if any, does consistency fail?", "set", edges),
            Part("consistent", "Is h consistent?", "yes or no"),
        ]

    @classmethod
    def random(cls, rng: Random) -> Self:
        graph = graphs.random_graph(rng, rng.choice([(2, 2), (3, 1), (2, 1, 1)]), 9)
        errors = rng.choice([(-1, 0), (-4, -2, 0), (-2, 0, 1), (-2, 0, 0, 2)])
        true = audit(graph, zero).estimates
        estimates = {node: max(1, min(cost, 30) + rng.choice(errors)) for node, _, cost in true}
        return cls(replace(graph, estimates=estimates | {"G": 0}))

    @cached_property
    def found(self) -> Audit[str, str]:
        """The audit of the heuristic's admissibility and consistency."""
        return audit(self.graph, self.graph.estimate)

    @cached_property
    def costs(self) -> dict[str, float]:
        """The true cost h* of each node that the start reaches."""
        return {node: cost for node, _, cost in self.found.estimates}

    @cached_property
    def edges(self) -> dict[str, tuple[str, str, float]]:
        """The (source, target, cost) of each edge that the start reaches, by the edge's name."""
        return {
            edge(a, b): (a, b, c) for a, b, c in graphs.edge_list(self.graph) if a in self.costs
        }

    def work_out(self) -> Answers:
        found = self.found
        return {
            "overestimates": sorted(each.state for each in found.overestimates),
            "admissible": found.admissible,
            "inconsistencies": sorted(edge(d.state, d.successor) for d in found.inconsistencies),
            "consistent": found.consistent,
        }

    def wrong_answers(self) -> Mapping[str, Answers]:
        h, edges = self.graph.estimate, self.edges.items()
        whole = replace(self.graph, goals=frozenset())
        g = {node.state: node.g for kind, node, _ in events(whole, "ucs") if kind is Kind.EXPAND}
        return {
            "h = h* is counted as an overestimate": {
                "overestimates": [node for node, cost in self.costs.items() if h(node) >= cost > 0]
            },
            "h is compared with the cost from the start, not to the goal": {
                "overestimates": [node for node in self.costs if h(node) > g[node]]
            },
            "a drop in h that equals the cost is counted as a fault": {
                "inconsistencies": [name for name, (a, b, cost) in edges if h(a) >= cost + h(b)]
            },
            "h(b) ≤ cost + h(a) is demanded too, though the edges are one-way": {
                "inconsistencies": [name for name, (a, b, cost) in edges if abs(h(a) - h(b)) > cost]
            },
        }

    def unsuitability(self) -> float:
        if inf in self.costs.values():
            return 100
        size = out_of_range(self.answer["overestimates"], 0, 2)
        size += out_of_range(self.answer["inconsistencies"], 0, 2)
        return size + self.undetected(self.answer)

    def working(self) -> list[Block]:
        h, nodes, edges = self.graph.estimate, [], []
        for node, cost in self.costs.items():
            mark = "✗" if node in self.answer["overestimates"] else "✓"
            nodes.append((node, shown(h(node)), shown(cost), self.path_from(node), mark))
        for name, (a, b, cost) in self.edges.items():
            mark = "✗" if name in self.answer["inconsistencies"] else "✓"
            bound = f"{shown(cost)} + {shown(h(b))} = {shown(cost + h(b))}"
            edges.append((name, shown(h(a)), bound, mark))
        tables = (
            Table(("Node", "h", "h*", "By", ""), nodes),
            Table(("Edge", "h(a)", "cost + h(b)", ""), edges),
        )
        return [Columns(tables)]

    def path_from(self, node: str) -> str:
        """Write the nodes of a cheapest path from this node to a goal, or "no path"."""
        return " ".join(solve(self.graph.between(node), "ucs").states or ["no path"])

    def explain(self, part: str, item: Any = None) -> str:
        h = self.graph.estimate
        if part == "overestimates":
            verdict = "overestimates" if item in self.answer[part] else "does not overestimate"
            true = f"h* = {shown(self.costs[item])}, by {self.path_from(item)}"
            return f"at {item}, h = {shown(h(item))} and {true}: so h {verdict} there"
        if part == "inconsistencies":
            (a, b, cost), sign = self.edges[item], ">" if item in self.answer[part] else "≤"
            return f"on {item}, h({a}) = {shown(h(a))} {sign} {shown(cost)} + {shown(h(b))}"
        faults = "overestimates" if part == "admissible" else "inconsistencies"
        if self.answer[faults]:
            return f"it is not {part}: {self.explain(faults, self.answer[faults][0])}"
        return f"it is {part}: no {'node' if part == 'admissible' else 'edge'} breaks the rule"

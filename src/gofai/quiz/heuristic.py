"""Is a heuristic admissible? Is it consistent? Where not?"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from random import Random
from typing import Any, Self

from gofai.drawing.documents import Block, Columns, Table
from gofai.drawing.markup import TooLarge
from gofai.quiz import graphs
from gofai.quiz.question import Answers, Part, Question, outside
from gofai.search import Audit, Graph, Kind, audit, events, solve, zero
from gofai.search.pictures import graph_svg
from gofai.search.result import shown


def edge(a: str, b: str) -> str:
    return f"{a}→{b}"


@dataclass(frozen=True)
class HeuristicQuestion(Question):
    graph: Graph

    topic = "heuristic"

    @property
    def text(self) -> str:
        apart = ", ".join(sorted({*self.graph.edges, *self.graph.edges_into} - {*self.true}))
        return (
            "Each node has an estimate h of its cost to the goal, and h* is the true least cost. h "
            "is admissible if h ≤ h* at every node, and consistent if h(a) ≤ cost + h(b) on every "
            "edge from a to b."
        ) + (apart and f" Leave out what the start does not reach: {apart}.")

    @cached_property
    def parts(self) -> list[Part]:  # type: ignore[override]
        return [
            Part(
                "overestimates",
                "At which nodes, if any, does h overestimate?",
                "set",
                list(self.true),
            ),
            Part("admissible", "Is h admissible?", "yes or no"),
            Part(
                "inconsistencies",
                "On which edges, if any, does consistency fail?",
                "set",
                list(self.edges),
            ),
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
        return audit(self.graph, self.graph.estimate)

    @cached_property
    def true(self) -> dict[str, float]:
        return {node: cost for node, _, cost in self.found.estimates}

    @cached_property
    def edges(self) -> dict[str, tuple[str, str, float]]:
        return {edge(a, b): (a, b, c) for a, b, c in graphs.edge_list(self.graph) if a in self.true}

    @property
    def problem(self) -> object:
        return graphs.graph_problem(self.graph)

    @property
    def listing(self) -> str:
        return graphs.graph_listing(self.graph)

    def figure(self) -> str | None:
        with suppress(TooLarge):
            return graph_svg(self.graph)
        return None

    def solved(self) -> Answers:
        found = self.found
        return {
            "overestimates": sorted(each.state for each in found.overestimates),
            "admissible": found.admissible,
            "inconsistencies": sorted(edge(d.state, d.successor) for d in found.inconsistencies),
            "consistent": found.consistent,
        }

    def slipped(self) -> Mapping[str, Answers]:
        h, edges = self.graph.estimate, self.edges.items()
        whole = replace(self.graph, goals=frozenset())
        g = {node.state: node.g for kind, node, _ in events(whole, "ucs") if kind is Kind.EXPAND}
        return {
            "h = h* is counted as an overestimate": {
                "overestimates": [node for node, cost in self.true.items() if h(node) >= cost > 0]
            },
            "h is compared with the cost from the start, not to the goal": {
                "overestimates": [node for node in self.true if h(node) > g[node]]
            },
            "a drop in h that equals the cost is counted as a fault": {
                "inconsistencies": [name for name, (a, b, cost) in edges if h(a) >= cost + h(b)]
            },
            "h(b) ≤ cost + h(a) is demanded too, though the edges are one-way": {
                "inconsistencies": [name for name, (a, b, cost) in edges if abs(h(a) - h(b)) > cost]
            },
        }

    def flaws(self) -> float:
        if inf in self.true.values():
            return 100
        size = outside(self.answer["overestimates"], 0, 2) + outside(
            self.answer["inconsistencies"], 0, 2
        )
        return size + self.unnoticed(self.answer)

    def working(self) -> list[Block]:
        h, answer = self.graph.estimate, self.answer
        nodes = [
            (
                node,
                shown(h(node)),
                shown(cost),
                self.path_from(node),
                "✗" if node in answer["overestimates"] else "✓",
            )
            for node, cost in self.true.items()
        ]
        edges = [
            (
                name,
                shown(h(a)),
                f"{cost:g} + {shown(h(b))} = {shown(cost + h(b))}",
                "✗" if name in answer["inconsistencies"] else "✓",
            )
            for name, (a, b, cost) in self.edges.items()
        ]
        tables = (
            Table(("Node", "h", "h*", "By", ""), nodes),
            Table(("Edge", "h(a)", "cost + h(b)", ""), edges),
        )
        return [Columns(tables)]

    def path_from(self, node: str) -> str:
        return " ".join(solve(self.graph.between(node), "ucs").states or ["no path"])

    def explain(self, part: str, item: Any = None) -> str:
        h = self.graph.estimate
        if part == "overestimates":
            verdict = "overestimates" if item in self.answer[part] else "does not overestimate"
            true = f"h* = {shown(self.true[item])}, by {self.path_from(item)}"
            return f"at {item}, h = {shown(h(item))} and {true}: so h {verdict} there"
        if part == "inconsistencies":
            (a, b, cost), sign = self.edges[item], ">" if item in self.answer[part] else "≤"
            return f"on {item}, h({a}) = {shown(h(a))} {sign} {cost:g} + {shown(h(b))}"
        faults = "overestimates" if part == "admissible" else "inconsistencies"
        if self.answer[faults]:
            return f"it is not {part}: {self.explain(faults, self.answer[faults][0])}"
        return f"it is {part}: no {'node' if part == 'admissible' else 'edge'} breaks the rule"

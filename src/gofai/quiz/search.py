"""In what order does a search algorithm take the nodes of a small graph?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from math import isclose
from random import Random
from typing import Any, Self

from gofai.drawing.documents import Block, Figure, Table
from gofai.drawing.markup import number
from gofai.quiz import graphs
from gofai.quiz.question import Answers, Part, out_of_range
from gofai.search import ALGORITHMS, Kind, Verdict, audit, events, runs, verify, zero
from gofai.search.auditing import excess
from gofai.search.result import shown
from gofai.search.runs import CLOSED_SET, METHODS, REOPENING, AnyNode, Form, Method, Run
from gofai.search.slips import SLIPS
from gofai.search.verifying import Replay, method_named

# How the key checks for repeated states. The other algorithms reopen them.
KEY_FORMS = {"bfs": runs.FIRST_PATH, "dfs": CLOSED_SET, "greedy": runs.FIRST_PATH}
ONCE = "No node is expanded twice."
AGAIN = "h is not consistent: an expanded node waits again if a cheaper path to it is found."
LATE_GOAL = "Test for the goal when a node is taken from the frontier."
CHEAPER = "If a cheaper path to a waiting node is found, it replaces the old one."
CONVENTIONS = {
    "bfs": "breadth-first search, ignoring costs. Queue children in alphabetical order. Test "
    "for the goal when a node is generated.",
    "dfs": f"depth-first search, ignoring costs. Try children in alphabetical order. {LATE_GOAL}",
    "ucs": f"uniform-cost search. {CHEAPER} {LATE_GOAL}",
    "greedy": f"greedy best-first search with the estimates h. {LATE_GOAL}",
    "astar": f"A* search with the estimates h. {CHEAPER} {LATE_GOAL}",
}

DFS = METHODS["dfs"]
REPLACING = Form("cheaper and unexpanded", "stale")


@dataclass(frozen=True)
class SearchQuestion(graphs.GraphQuestion):
    algorithm: str = "astar"

    topic = "search"
    parts = (
        Part(
            "order",
            "List the nodes in the order in which they are expanded, then the goal.",
            "order",
        ),
        Part("path", "Which path is returned?", "order"),
        Part("cost", "What does that path cost?", "number"),
    )

    def __post_init__(self) -> None:
        method_named(self.algorithm)

    @property
    def method(self) -> Method:
        """The rules by which the question's algorithm orders and expands nodes."""
        return METHODS[self.algorithm]

    @classmethod
    def random(cls, rng: Random, algorithm: str = "astar") -> Self:
        graph = graphs.random_graph(rng, rng.choice([(3, 3), (2, 2, 2), (3, 2, 1), (2, 3, 1)]), 12)
        if method_named(algorithm).measure in ("f", "h"):
            true = audit(graph, zero).estimates
            near = {node: min(12, max(1, int(0.6 * min(cost, 20)))) for node, _, cost in true}
            graph = replace(graph, estimates=dict.fromkeys(graph.edges, 1) | near | {"G": 0})
        return cls(graph, algorithm)

    def variation(self, rng: Random) -> Self:
        if self.method.measure == "depth":
            return self.random(rng, self.algorithm)
        changes_h = self.graph.estimates and rng.random() < 0.5
        vary = graphs.with_other_estimate if changes_h else graphs.with_other_cost
        return replace(self, graph=vary(self.graph, rng))

    @property
    def text(self) -> str:
        ends = f"From {self.graph.initial} to {' or '.join(sorted(self.graph.goals))}"
        ties = "" if self.method.measure == "depth" else " Break ties alphabetically."
        return f"{ends}, run {CONVENTIONS[self.algorithm]} {AGAIN if self.reopens else ONCE}{ties}"

    @cached_property
    def reopens(self) -> bool:
        """Whether this is A* with an inconsistent h, which has to reopen nodes."""
        h, edges = self.graph.estimate, graphs.edge_list(self.graph)
        return self.algorithm == "astar" and any(excess(h(a), cost + h(b)) for a, b, cost in edges)

    @property
    def forms(self) -> Sequence[Form]:
        """The ways of handling repeated states under which an answer is accepted."""
        return [REOPENING] if self.reopens else [REOPENING, CLOSED_SET]

    @property
    def given_json(self) -> dict[str, object]:
        return super().given_json | {"algorithm": self.algorithm}

    def frontiers(self) -> Iterator[list[AnyNode]]:
        """Search by the stated conventions, and yield the frontier before each step, next first."""
        method, form = self.method, KEY_FORMS.get(self.algorithm, REOPENING)
        edges = {node: dict(sorted(out.items())) for node, out in self.graph.edges.items()}
        graph = replace(self.graph, edges=edges)
        run = Run(graph, graph.estimate, method, form, early=self.algorithm == "bfs")
        while not run.goal and run.first():
            ages = {node: age for _, age, node in run.heap}
            nodes = [node for state in run.waiting for node in run.nodes_of(state)[-1:]]
            nodes.sort(key=lambda node: ages[node] if method.measure == "depth" else node.state)
            nodes.sort(key=method.priority)
            yield nodes
            run.take(nodes[0])

    def work_out(self) -> Answers:
        taken = [nodes[0] for nodes in self.frontiers()]
        order, last = [node.state for node in taken], taken[-1]
        path = [node.state for node in last.path()] if self.graph.is_goal(last.state) else []
        cost = sum(self.graph.edges[a][b] for a, b in pairwise(path)) if path else None
        return {"order": order, "path": path, "cost": cost}

    def wrong_answers(self) -> Mapping[str, Answers]:
        return {slip: self.answer_by(method) for slip, method in SLIPS[self.algorithm].items()}

    def answer_by(self, method: Method) -> Answers:
        """Return the order and the path of another method, under this question's conventions."""

        def rank(node: AnyNode) -> list[str]:
            """Return the key that breaks ties alphabetically: by path in searches by depth."""
            return [each.state for each in (node.path() if method.measure == "depth" else [node])]

        form, early = next(runs.variants(method, [CLOSED_SET if method is DFS else REPLACING]))
        run = Run(self.graph, self.graph.estimate, method, form, early)
        run.finish(lambda tied: min(tied, key=rank))
        return {"order": run.order, "path": run.path}

    def unsuitability(self) -> float:
        """Count flaws, also an inconsistent h in A*, and an answer that depends on tie-breaking."""
        graph, h, algorithm = self.graph, self.graph.estimate, self.algorithm
        order: list[str] = self.answer["order"]
        path: list[str] = self.answer["path"]
        shortest = 5 if algorithm in ("dfs", "greedy") else 6
        flaws = out_of_range(order, shortest, 7) + out_of_range(path, 4, 5)
        flaws += len(order) - len(set(order)) + (order == path)
        if algorithm == "astar":
            flaws += sum(h(a) > cost + h(b) for a, b, cost in graphs.edge_list(graph))
        if algorithm == "greedy":
            flaws += any(kind is Kind.IMPROVE for kind, *_ in events(graph, algorithm, heuristic=h))
        if algorithm == "dfs":  # Some courses do not add a child that is already waiting.
            flaws += self.answer_by(replace(DFS, keeps_first_path=(True,))) != self.answer_by(DFS)
        if flaws:
            return flaws + 10
        replay = Replay(graph, h, order)  # No mistake may give this order, with any ties.
        if flaws := sum(replay.judge(s, [CLOSED_SET]).valid for s in SLIPS[algorithm].values()):
            return flaws + 1
        if self.method.measure != "depth" and any(
            other != order for other in runs.all_expansion_orders(graph, h, self.method)
        ):
            return 1
        # No mistake may look like another way of breaking ties, and the path must be unique.
        wrong_answers = self.wrong_answers().values()
        excused: int = sum(self.mistake(self.parts[1], made, True).valid for made in wrong_answers)
        return (excused + any(other != path for other in self.paths_after(order))) / 10

    def working(self) -> list[Block]:
        rows = []
        for step, nodes in enumerate(self.frontiers(), 1):
            taken, frontier = nodes[0], ", ".join(map(self.entry, nodes))
            if self.algorithm == "bfs" and step > 1 and self.graph.is_goal(taken.state):
                frontier = "(the goal is generated)"
            rows.append((step, frontier, taken.state, " ".join(n.state for n in taken.path())))
        key = {"f": " (g + h = f)", "g": " (g)", "h": " (h)", "depth": ""}[self.method.measure]
        table = Table(("Step", f"Frontier{key}, the next first", "Taken", "By the path"), rows)
        picture = self.figure(self.answer["path"])
        return [table, Figure(picture, 190)] if picture else [table]

    def entry(self, node: AnyNode) -> str:
        """Write a node of the frontier: its state, and its priority if it has one."""
        g, h = number(node.g), number(node.h)
        priorities = {"f": f"{g}+{h}={number(node.g + node.h)}", "g": g, "h": h}
        priority = priorities.get(self.method.measure)
        return f"{node.state} ({priority})" if priority else str(node.state)

    def explain(self, part: str, item: Any = None) -> str:
        return f"{ALGORITHMS[self.algorithm].title} gives the {part} {self.answer[part]}"

    def mistake(self, part: Part, answers: Answers, complete: bool) -> Verdict:
        """Find the first mistake. Ties may break any way, and path and cost follow that order."""
        graph, given = self.graph, answers[part.name]
        order = answers.get("order", self.answer["order"])
        verdict = verify(
            graph,
            self.algorithm,
            order,
            heuristic=graph.estimate,
            forms=self.forms,
            complete=complete or part.name != "order",
        )
        if part.name == "order" or not verdict.valid:
            return verdict
        paths = self.paths_after(order)
        if part.name == "cost":
            path = answers["path"] if answers.get("path") in paths else paths[0]
            return self.check_cost(given, path)
        if any(list(given) == (path if complete else path[: len(given)]) for path in paths):
            return Verdict()
        agreeing = (
            n for path in paths for n in range(len(path) + 1) if list(given[:n]) == path[:n]
        )
        links = ", ".join(f"{b} from {a}" for a, b in reversed(list(pairwise(paths[0]))))
        reason = f"follow the parents back from the goal: {links or 'there are none'}"
        return Verdict(max(agreeing) + 1, reason)

    def check_cost(self, given: float | None, path: Sequence[str]) -> Verdict:
        """Judge whether the given cost is the sum of the costs along a path."""
        if not path:
            return Verdict() if given is None else Verdict(1, "there is no path")
        costs = [self.graph.edges[a][b] for a, b in pairwise(path)]
        if given is not None and isclose(given, sum(costs), rel_tol=1e-15, abs_tol=1e-9):
            return Verdict()
        added = " + ".join(map(shown, costs)) or "0"
        return Verdict(1, f"the path costs {added} = {shown(sum(costs))}")

    def paths_after(self, order: list[str]) -> list[list[str]]:
        """List the paths that this expansion order can lead to, the answer key's first."""
        replay = Replay(self.graph, self.graph.estimate, order)
        paths = [run.path for found, run in replay.runs(self.method, self.forms) if found.valid]
        return sorted(paths, key=lambda path: path != self.answer["path"])

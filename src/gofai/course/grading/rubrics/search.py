"""Grading `search.py`: four algorithms, each by its plans and by the order of its expansions."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from gofai.course.grading.downloads.submissions import Expected, Submission
from gofai.course.grading.marks import Assignment, Grade, Job, Part, first_loss, grade_of
from gofai.course.grading.rubrics.graphs import graded_graphs, graph_lines, kit_graphs
from gofai.course.grading.rubrics.series import run_each
from gofai.course.grading.runs.failures import WrongAnswer
from gofai.course.grading.runs.process import Limits, Run
from gofai.course.grading.trials.search import Roads
from gofai.course.handouts import starter
from gofai.errors import InputError
from gofai.search import Graph, solve
from gofai.search.observing import judge_calls, plan_fault, readings
from gofai.search.runs import CLOSED_SET, REOPENING, Method
from gofai.search.slips import SLIPS, likeliest_slip
from gofai.search.verifying import Replay

EXPECTED = Expected(
    "search.py", r"\bdef (bfs|dfs|ucs|astar)\b", documents=("answers.pdf", "heuristic.py")
)
ALGORITHMS = "bfs", "dfs", "ucs", "astar"
PLANS, ORDER = 2, 3  # The points of each algorithm.


def assignment(seed: int | None) -> Assignment:
    """Make the search assignment, on the graphs of a seed or, with None, on the kit's alone."""
    shipped = "search/algorithms.py", "search/frontier.py"
    work = partial(Job("grade search", grade), seed)
    return Assignment(EXPECTED, work, (starter("search", EXPECTED.name),), shipped)


def grade(seed: int | None, limits: Limits, submission: Submission) -> Grade:
    """Run each of the student's searches on the graphs, and mark its plans and expansion order."""
    graphs = kit_graphs() if seed is None else graded_graphs(seed)
    given = list(map(graph_record, graphs))
    requests = [("search:searches", {"algorithm": name, "graphs": given}) for name in ALGORITHMS]
    marks, runs = [], list(run_each(submission, limits, requests))
    for algorithm, tried in zip(ALGORITHMS, runs, strict=True):
        marks += [
            Part(f"{algorithm} plans", PLANS).judged(judge_plans, algorithm, graphs, tried),
            Part(f"{algorithm} order", ORDER).judged(judge_order, algorithm, graphs, tried),
        ]
    flaw = None if all(mark.is_full for mark in marks) else "method"
    summary = first_loss(marks, "all four algorithms are right")
    return grade_of(submission, marks, runs, summary, flaw=flaw)


def graph_record(graph: Graph) -> dict[str, object]:
    """Convert a graph to JSON values: its start, goal, edges and heuristic estimates."""
    ends = {"start": graph.initial, "goal": min(graph.goals)}
    return {**ends, "edges": graph.edges, "estimates": {s: graph.estimate(s) for s in graph.edges}}


def on_graph(graph: Graph, algorithm: str) -> str:
    """Write the words "on the graph [...]" that cite a test case in a message."""
    return f"on the graph [{'; '.join(graph_lines(graph, with_estimates=algorithm == 'astar'))}]"


def results(algorithm: str, graphs: Sequence[Graph], tried: Run) -> Iterator[tuple[Graph, Any]]:
    """Yield each graph with its result, and raise `WrongAnswer` at the first that has none."""
    found = tried.all("search")
    yield from zip(graphs, found, strict=False)
    if len(found) < len(graphs):
        where = f", {on_graph(graphs[len(found)], algorithm)}" if tried.last("searching") else ""
        raise WrongAnswer(tried.failure_or("gives no answer") + where)


def judge_plans(algorithm: str, graphs: Sequence[Graph], tried: Run) -> str:
    """Raise `WrongAnswer` unless each plan is valid and as good as the algorithm guarantees."""
    for graph, result in results(algorithm, graphs, tried):
        roads, plan = Roads(graph.edges, graph.initial, graph.goals), result["plan"]
        if isinstance(plan, str):
            fault = f"returns {plan}, not a list of actions"
        else:
            best = solve(roads, "bfs" if algorithm == "bfs" else "ucs")
            fault = plan_fault(roads, algorithm, plan, best)
        if fault:
            raise WrongAnswer(f"{fault}, {on_graph(graph, algorithm)}")
    return f"right on all {len(graphs)} graphs"


def judge_order(algorithm: str, graphs: Sequence[Graph], tried: Run) -> str:
    """Raise `WrongAnswer` unless states were expanded in an order that the algorithm allows."""
    for index, (graph, result) in enumerate(results(algorithm, graphs, tried)):
        calls = taken(graph, result)
        if not calls:
            raise WrongAnswer(f"expands no state, {on_graph(graph, algorithm)}")
        verdict, _ = judge_calls(graph, algorithm, calls, graph.estimate)
        if not verdict.valid:
            order = ", ".join(dict.fromkeys(calls))
            hint = likeliest_slip(
                SLIPS[algorithm], partial(explained, algorithm, graphs, tried), index
            )
            raise WrongAnswer(
                f"{verdict.reason}; it takes {order} {on_graph(graph, algorithm)}{hint}"
            )
    return f"right on all {len(graphs)} graphs"


def taken(graph: Graph, result: Any) -> list[str]:
    """List the states that were expanded, and then the goal if a plan was returned."""
    return [*result["expanded"], *(graph.goals if result["plan"] is not None else ())]


def explained(algorithm: str, graphs: Sequence[Graph], tried: Run, slip: str) -> list[bool]:
    """Tell for each graph whether a search with this mistake could have made the same calls."""
    found = zip(graphs, tried.all("search"), strict=False)
    return [follows(SLIPS[algorithm][slip], graph, taken(graph, result)) for graph, result in found]


def follows(method: Method, graph: Graph, calls: Sequence[str]) -> bool:
    """Tell whether a graph search by this method could make these calls."""
    with suppress(InputError):
        replays = (Replay(graph, graph.estimate, order) for order in readings(calls))
        return any(replay.judge(method, [CLOSED_SET, REOPENING]).valid for replay in replays)
    return False

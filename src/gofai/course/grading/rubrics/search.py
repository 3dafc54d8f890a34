"""Grading `search.py`: four algorithms, each by its plans and by the order of its expansions."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from gofai.course.grading.downloads.submissions import Expected, Submission
from gofai.course.grading.marks import Assignment, Grade, Part, first_loss, grade_of, grader
from gofai.course.grading.rubrics.graphs import graded_graphs, graph_lines, kit_graphs
from gofai.course.grading.rubrics.orders import likeliest_slip, readings, verdict_on
from gofai.course.grading.runs.failures import WrongAnswer
from gofai.course.grading.runs.process import Limits, Run, run
from gofai.course.handouts import starter
from gofai.errors import InputError, excerpt
from gofai.search import Graph, solve
from gofai.search.runs import CLOSED_SET, REOPENING, Method
from gofai.search.slips import SLIPS
from gofai.search.verifying import Replay

EXPECTED = Expected(
    "search.py", r"\bdef (bfs|dfs|ucs|astar)\b", documents=("answers.pdf", "heuristic.py")
)
ALGORITHMS = "bfs", "dfs", "ucs", "astar"
SHOWN = 10  # Actions of a wrong plan.
PLANS, ORDER = 2, 3  # The points of each algorithm.


def assignment(seed: int | None) -> Assignment:
    """Mark on the graphs of a seed, or with None, on the kit's alone."""
    shipped = "search/algorithms.py", "search/frontier.py"
    return Assignment(EXPECTED, partial(grade, seed), (starter("search", EXPECTED.name),), shipped)


@grader("grade search")
def grade(seed: int | None, limits: Limits, submission: Submission) -> Grade:
    graphs = kit_graphs() if seed is None else graded_graphs(seed)
    given = list(map(graph_record, graphs))
    marks, runs = [], []
    for algorithm in ALGORITHMS:
        runs.append(run(submission, "search:searches", limits, algorithm=algorithm, graphs=given))
        marks += [
            Part(f"{algorithm} plans", PLANS).judged(judge_plans, algorithm, graphs, runs[-1]),
            Part(f"{algorithm} order", ORDER).judged(judge_order, algorithm, graphs, runs[-1]),
        ]
    flaw = None if all(mark.is_full for mark in marks) else "method"
    summary = first_loss(marks, "all four algorithms are right")
    return grade_of(submission, marks, runs, summary, flaw=flaw)


def graph_record(graph: Graph) -> dict[str, object]:
    ends = {"start": graph.initial, "goal": min(graph.goals)}
    return {**ends, "edges": graph.edges, "estimates": {s: graph.estimate(s) for s in graph.edges}}


def shown(graph: Graph, algorithm: str) -> str:
    return f"on the graph [{'; '.join(graph_lines(graph, with_estimates=algorithm == 'astar'))}]"


def results(algorithm: str, graphs: Sequence[Graph], tried: Run) -> Iterator[tuple[Graph, Any]]:
    """Yield each graph with its result, and raise `WrongAnswer` at the first that has none."""
    found = tried.all("search")
    yield from zip(graphs, found, strict=False)
    if len(found) < len(graphs):
        where = f", {shown(graphs[len(found)], algorithm)}" if tried.last("searching") else ""
        raise WrongAnswer(tried.failure_or("gives no answer") + where)


def judge_plans(algorithm: str, graphs: Sequence[Graph], tried: Run) -> str:
    for graph, result in results(algorithm, graphs, tried):
        if fault := plan_fault(algorithm, graph, result["plan"]):
            raise WrongAnswer(f"{fault}, {shown(graph, algorithm)}")
    return f"right on all {len(graphs)} graphs"


def plan_fault(algorithm: str, graph: Graph, plan: list[str] | str | None) -> str:
    """Say what is wrong with a plan, if anything. Its actions are such as "to A"."""
    found = solve(graph, "bfs" if algorithm == "bfs" else "ucs")
    best = found.plan and [f"to {state}" for state in found.plan]
    if isinstance(plan, str):
        return f"returns {plan}, not a list of actions"
    returns = f"returns {plan and plan[:SHOWN]}{'...' * (len(plan or []) > SHOWN)}"
    if plan is None or best is None:
        return "" if plan == best else f"{returns}, where {best} is right"
    state, cost = graph.initial, 0.0
    for action in plan:
        if action not in [f"to {target}" for target in graph.edges[state]]:
            return f"{returns}, but {state} has no action {excerpt(action)}"
        state, cost = action[-1], cost + graph.edges[state][action[-1]]
    if not graph.is_goal(state):
        return f"{returns}, which ends in {state} and not in the goal"
    if algorithm == "bfs" and len(plan) > len(best):
        return f"{returns}, but {best} has fewer actions"
    if algorithm in ("ucs", "astar") and cost != found.cost:
        return f"{returns}, which costs {cost:g}, but {best} costs {found.cost}"
    return ""


def judge_order(algorithm: str, graphs: Sequence[Graph], tried: Run) -> str:
    for index, (graph, result) in enumerate(results(algorithm, graphs, tried)):
        calls = taken(graph, result)
        if not calls:
            raise WrongAnswer(f"expands no state, {shown(graph, algorithm)}")
        verdict = verdict_on(graph, algorithm, calls, graph.estimate, complete=True)
        if not verdict.valid:
            order = ", ".join(dict.fromkeys(calls))
            hint = likeliest_slip(
                SLIPS[algorithm], partial(explained, algorithm, graphs, tried), index
            )
            raise WrongAnswer(f"{verdict.reason}; it takes {order} {shown(graph, algorithm)}{hint}")
    return f"right on all {len(graphs)} graphs"


def taken(graph: Graph, result: Any) -> list[str]:
    """List the states that were expanded, and then the goal if a plan was returned."""
    return [*result["expanded"], *(graph.goals if result["plan"] is not None else ())]


def explained(algorithm: str, graphs: Sequence[Graph], tried: Run, slip: str) -> list[bool]:
    """Tell for each graph whether a search with this slip could have made the same calls."""
    found = zip(graphs, tried.all("search"), strict=False)
    return [follows(SLIPS[algorithm][slip], graph, taken(graph, result)) for graph, result in found]


def follows(method: Method, graph: Graph, calls: Sequence[str]) -> bool:
    with suppress(InputError):
        replays = (Replay(graph, graph.estimate, order) for order in readings(calls))
        return any(replay.judge(method, [CLOSED_SET, REOPENING]).valid for replay in replays)
    return False

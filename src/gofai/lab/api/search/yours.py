"""Run the user's own search function on the page's world, and verify its order and its plan."""

from collections.abc import Iterable
from typing import Any, NoReturn

from gofai.errors import InputError, excerpt
from gofai.lab import own_code
from gofai.lab.api.search.queries import Search
from gofai.lab.work import Job, operation
from gofai.search import ALGORITHMS, solve
from gofai.search.adapting import accepts
from gofai.search.comparison import DEFAULT_LIMIT
from gofai.search.observing import MAX_EXPANSIONS, Watched, followed, judge_calls, plan_fault
from gofai.search.runs import METHODS


class TooManyExpansions(BaseException):
    """Raised to stop a search after too many expansions. `except Exception` does not catch it."""


def stop() -> NoReturn:
    """Abort the user's search for making too many expansions."""
    raise TooManyExpansions


def function_named(name: str, code: str) -> Any:
    """Find the search function in the user's code, or raise an error that says what to write."""
    if name not in METHODS:
        raise InputError(f"a search of yours can be {', '.join(METHODS)}: choose one as Algorithm")
    arguments = ["problem", "h"][: 1 + ALGORITHMS[name].informed]
    function = own_code.load_quietly(code).get(name) if code else None
    if not accepts(function, len(arguments)):
        wanted = f"`def {name}({', '.join(arguments)})`"
        raise InputError(f"write {wanted} under Your code, and press Run")
    return function


@operation("search/yours")
def yours(query: Search, job: Job) -> dict[str, object]:
    """Run the user's search. Return its expansions, and verdicts on their order and its plan."""
    name, (scene, h) = query.algorithm, query.scene_and_heuristic(job.options)
    search, problem = function_named(name, job.options.code), scene.problem
    calls: list[Any] = []
    job.progress(f"Running your {name}")
    try:
        plan = search(Watched(problem, calls, stop), *[h] * ALGORITHMS[name].informed)
        has_ended = True
    except TooManyExpansions:
        plan, has_ended = None, False
    is_plan = isinstance(plan, Iterable) and not isinstance(plan, str)
    actions = list(plan) if is_plan else None
    end = followed(problem, actions or [])
    goal = [end.state] if is_plan and problem.is_goal(end.state) else []

    job.progress("Verifying its order")
    # A wrong plan hides which goal was taken, so then the order may stop short of one.
    complete = has_ended and (plan is None or bool(goal))
    verdict, order = judge_calls(
        problem, name, calls + goal, h, complete=complete, describe=lambda s: scene.shown(s)["text"]
    )
    if not has_ended:
        order, fault = calls, f"was stopped after {MAX_EXPANSIONS:,} expansions"
    elif plan is not None and not is_plan:
        fault = f"returns {excerpt(plan)}, not a list of actions"
    else:
        best = solve(problem, "bfs" if name == "bfs" else "ucs", limit=DEFAULT_LIMIT)
        fault = plan_fault(problem, name, actions, best)
    found = f"a right plan, of cost {end.g:g}" if is_plan else "None"
    children = {state: [child for _, child, _ in problem.successors(state)] for state in calls}
    return {
        "start": scene.shown(problem.initial),
        "steps": [
            {**scene.shown(s), "children": [scene.locate(c)[0] for c in children.get(s, ())]}
            for s in order
        ],
        "verdict": verdict.as_dict() | {"words": str(verdict)},
        "plan": {"isRight": not fault, "words": f"Your {name} {fault or f'returns {found}'}."},
        "path": [scene.shown(node.state) for node in end.path()] if is_plan else [],
        "estimates": scene.estimates(h) if ALGORITHMS[name].informed else {},
    }

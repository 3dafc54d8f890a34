"""The three methods. Each starts from the greedy plan, so it has an answer whenever it stops."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from math import inf
from time import perf_counter

from gofai import search
from gofai.blocks.building import build
from gofai.blocks.deadlocks import MAX_GRAPH_BLOCKS, waits_graph
from gofai.blocks.feedback import FeedbackSearch
from gofai.blocks.graph import members
from gofai.blocks.heuristics import Goal
from gofai.blocks.problem import BlocksProblem
from gofai.blocks.solution import Bounds, Solution, Stop
from gofai.blocks.world import Task
from gofai.errors import InputError, excerpt

METHODS = ("exact", "astar", "greedy")
POLL_SECONDS = 0.05
MAX_STACKS_HELD = 5_000_000  # Over all the states that A* keeps: about 1 GB.


def solve(
    task: Task,
    method: str = "exact",
    *,
    heuristic: str = "deadlock",
    forced: bool = True,
    time_limit: float | None = None,
    watch: Callable[[Bounds], object] | None = None,
    stop: Callable[[], bool] | None = None,
) -> Solution:
    """A plan for the task. `heuristic` and `forced` are for `astar`.

    `watch` is shown the bounds as they close. At the time limit, on Ctrl-C, or once `stop()` is
    true, the answer is the best plan so far with a lower bound.

    >>> solve(Task([["B", "A"], ["C"]], [["B", "A", "C"]])).verdict()
    '3 moves, proven shortest'
    """
    if method not in METHODS:
        raise InputError(f"there is no method {excerpt(method)}: use {', '.join(METHODS)}")
    run = Run(task, time_limit, watch, stop)
    try:
        if method == "astar":
            astar(run, BlocksProblem(task, forced=forced), heuristic)
        elif method == "exact" and run.lower < len(run.plan):
            exact(run)
    except KeyboardInterrupt:
        run.stopped = Stop.INTERRUPT
    except Halt:
        pass
    seconds = perf_counter() - run.began
    return Solution(task, method, run.plan, run.lower, seconds, run.stopped, run.expanded)


class Halt(Exception):
    """Unwinds a method that must stop."""


class Run:
    """The best plan and bound so far, and the reasons to stop."""

    def __init__(
        self,
        task: Task,
        time_limit: float | None,
        watch: Callable[[Bounds], object] | None,
        stop: Callable[[], bool] | None,
    ) -> None:
        self.task, self.watch, self.stop = task, watch, stop
        self.began = perf_counter()
        self.deadline = inf if time_limit is None else self.began + time_limit
        self.plan = build(task)
        self.lower = Goal(task.goal).count_with_deadlocks(task.start)
        self.stopped: Stop | None = None
        self.expanded: int | None = None
        self.shown: Bounds | None = None

    def check_in(self) -> None:
        """Show the bounds if they have changed, and halt if it is time to."""
        bounds = Bounds(self.lower, len(self.plan))
        if self.watch and bounds != self.shown:
            self.watch(bounds)
        self.shown = bounds
        if perf_counter() > self.deadline:
            self.halt(Stop.TIME)
        if self.stop and self.stop():
            self.halt(Stop.INTERRUPT)

    def halt(self, reason: Stop) -> None:
        self.stopped = reason
        raise Halt


def exact(run: Run) -> None:
    """Move each misplaced block once, and a least set that meets every deadlock once more.

    The search has a thread of its own, so that Ctrl-C never lands inside the SAT solver.
    """
    if run.task.size > MAX_GRAPH_BLOCKS:
        run.halt(Stop.SIZE)
    blocks, graph = waits_graph(run.task)
    cancelled = False

    def checkpoint() -> None:
        if cancelled:
            raise Halt

    def collect() -> None:
        needed, best = feedback.bounds()
        run.lower = max(run.lower, len(blocks) + needed)
        is_shorter = len(blocks) + best.bit_count() < len(run.plan)
        # A proven set replaces even an equal plan, which depended on when it was collected.
        if is_shorter or best.bit_count() == needed:
            run.plan = build(run.task, {blocks[v] for v in members(best)})

    feedback = FeedbackSearch(graph, checkpoint)
    with ThreadPoolExecutor(1) as thread:
        try:
            work = thread.submit(feedback.run)
            run.check_in()
            while wait([work], POLL_SECONDS).not_done:
                collect()
                run.check_in()
            work.result()
        finally:
            cancelled = True
            collect()


def astar(run: Run, problem: BlocksProblem, heuristic: str) -> None:
    """Search the states. No plan is shorter than the f of a node that A* expands."""
    estimates = {**problem.heuristics, "zero": search.zero}
    if heuristic not in estimates:
        raise InputError(f"there is no heuristic {excerpt(heuristic)}: use {', '.join(estimates)}")
    run.expanded = held = 0

    def watch(event: search.Event) -> None:
        nonlocal held
        if event.kind is not search.Kind.REJECT:
            held += len(event.node.state)
        if event.kind is search.Kind.EXPAND:
            run.lower = max(run.lower, int(event.node.g + event.node.h))
            run.expanded = (run.expanded or 0) + 1
        if held > MAX_STACKS_HELD:
            run.halt(Stop.SIZE)
        run.check_in()

    result = search.solve(problem, "astar", heuristic=estimates[heuristic], watch=watch)
    assert result.plan is not None  # Every configuration can be reached from every other.
    run.plan, run.lower = result.plan, len(result.plan)

"""Find plans. Each method starts from the greedy plan, so it has an answer whenever it stops."""

from collections.abc import Callable

from gofai import search
from gofai.blocks.building import build
from gofai.blocks.deadlocks import MAX_GRAPH_BLOCKS, waits_graph
from gofai.blocks.feedback import FeedbackSearch
from gofai.blocks.graph import members
from gofai.blocks.heuristics import Goal
from gofai.blocks.notation import as_task
from gofai.blocks.problem import BlocksProblem
from gofai.blocks.solution import Bounds, Solution, Stop
from gofai.blocks.world import Task
from gofai.deadline import Deadline
from gofai.errors import InputError, excerpt

METHODS = ("exact", "astar", "greedy")
WATCH_SECONDS = 0.05
MAX_STACKS_HELD = 5_000_000  # Over all the states that A* keeps: about 1 GB.


def solve(
    task: Task | str,
    method: str = "exact",
    *,
    heuristic: str = "deadlock",
    forced: bool = True,
    time_limit: float | None = None,
    watch: Callable[[Bounds], object] | None = None,
    stop: Callable[[], bool] | None = None,
) -> Solution:
    """Find a plan for the task. `heuristic` and `forced` are for `astar`.

    `watch` is called with the bounds when they change. At the time limit, on Ctrl-C, or once
    `stop()` is true, the answer is the best plan so far with a lower bound.

    >>> solve("[[B, A], [C]] -> [[B, A, C]]").verdict()
    '3 moves, proven shortest'
    """
    if method not in METHODS:
        raise InputError(f"there is no method {excerpt(method)}: use {', '.join(METHODS)}")
    task = as_task(task)
    deadline, best, reason = Deadline(time_limit, stop=stop), BestSoFar(task, watch), None
    try:
        with deadline:
            if method == "astar":
                reason = astar(best, BlocksProblem(task, forced=forced), heuristic)
            elif method == "exact" and best.lower < len(best.plan):
                reason = exact(best)
        if deadline.interrupted:
            reason = Stop.INTERRUPT if deadline.remaining else Stop.TIME
    except KeyboardInterrupt:
        reason = Stop.INTERRUPT
    return Solution(task, method, best.plan, best.lower, deadline.elapsed, reason, best.expanded)


class BestSoFar:
    """The shortest plan and the highest lower bound that are known."""

    def __init__(self, task: Task, watch: Callable[[Bounds], object] | None) -> None:
        self.task, self.watch = task, watch
        self.plan = build(task)
        self.lower = Goal(task.goal).count_with_deadlocks(task.start)
        self.expanded: int | None = None
        self.shown: Bounds | None = None

    def show(self) -> None:
        """Report the bounds on the plan's length to `watch`, if they have changed."""
        bounds = Bounds(self.lower, len(self.plan))
        if self.watch and bounds != self.shown:
            self.watch(bounds)
        self.shown = bounds


def exact(best: BestSoFar) -> Stop | None:
    """Find a shortest plan: misplaced blocks move once, and a minimum feedback set twice."""
    if best.task.size > MAX_GRAPH_BLOCKS:
        return Stop.SIZE
    blocks, graph = waits_graph(best.task)
    next_report = Deadline(0)

    def collect() -> None:
        """Update the lower bound and the best plan from the feedback set search."""
        needed, twice = feedback.bounds()
        best.lower = max(best.lower, len(blocks) + needed)
        is_shorter = len(blocks) + twice.bit_count() < len(best.plan)
        # A proven set replaces even an equal plan, which depended on when it was collected.
        if is_shorter or twice.bit_count() == needed:
            best.plan = build(best.task, {blocks[v] for v in members(twice)})

    def pause() -> None:
        """Check the time limit, and report the bounds if a report is due."""
        nonlocal next_report
        if next_report.is_due() and best.watch:  # Asking is also the checkpoint for the time limit.
            collect()
            best.show()
            next_report = Deadline(WATCH_SECONDS)

    feedback = FeedbackSearch(graph, pause)
    try:
        feedback.run()
    finally:
        collect()
    return None


def astar(best: BestSoFar, problem: BlocksProblem, heuristic: str) -> Stop | None:
    """Run A* on the states. The f of each expanded node is a lower bound on a plan's length."""
    best.expanded = 0
    room = Deadline(effort=MAX_STACKS_HELD)
    for kind, node, _ in search.events(problem, "astar", heuristic=heuristic):
        if kind is search.Kind.GOAL:  # Every configuration can be reached from every other.
            best.plan, best.lower = [step.action for step in node.path()[1:]], node.depth
            break
        if kind is not search.Kind.REJECT:
            room.spend(len(node.state))
        if kind is search.Kind.EXPAND:
            best.lower = max(best.lower, int(node.g + node.h))
            best.expanded += 1
        best.show()
        if room.is_due():
            return Stop.SIZE
    return None

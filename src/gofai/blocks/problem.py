"""BlockWorld as a problem for `gofai.search`."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from gofai.blocks.heuristics import Goal
from gofai.blocks.notation import as_task
from gofai.blocks.picture import draw, draw_plan, plan_svg, task_svg
from gofai.blocks.world import GROUND, Move, Stacks, Task
from gofai.drawing.markup import Svg, problem_svg


class BlocksProblem:
    """A task as a search problem. States are `Stacks`, and each move costs 1.

    The successors are all the legal moves or, with `forced`, only the few that some shortest
    plan is sure to begin with.
    """

    def __init__(self, task: Task | str, *, forced: bool = False) -> None:
        self.task = task = as_task(task)
        self.initial = task.start
        self.forced = forced
        self._goal = Goal(task.goal)
        self.heuristics: dict[str, Callable[[Stacks], float]] = {
            "deadlock": self._goal.count_with_deadlocks,
            "misplaced": self._goal.count_misplaced,
            "support": self._goal.count_wrong_supports,
        }

    def is_goal(self, state: Stacks) -> bool:
        return state == self.task.goal

    def successors(self, state: Stacks) -> Iterator[tuple[Move, Stacks, int]]:
        for move in forced_moves(state, self._goal) if self.forced else state.moves():
            yield move, state.after(move), 1

    def describe(self, state: Stacks) -> str:
        return str(state)

    def picture(self, plan: Iterable[Move] | None = None) -> str:
        task = self.task
        return draw(task.start, task.goal) if plan is None else draw_plan(task, list(plan))


def forced_moves(state: Stacks, goal: Goal) -> list[Move]:
    """Return moves of which at least one begins a shortest plan (Gupta and Nau, 1992).

    A move that puts a block in position is never wrong, and nor is grounding a block that must
    move twice anyway. Failing those, some misplaced block has to go to the ground.
    """
    unfinished = [stack for stack in state if goal.misplaced(stack)]
    ready = {GROUND, *(stack[0] for stack in state if not goal.misplaced(stack))}
    for top, *_ in unfinished:
        if goal.support[top] in ready:
            return [Move(top, goal.support[top])]
    for stack in unfinished:
        if stack[0] in goal.self_blocking(stack):
            return [Move(stack[0], GROUND)]
    return [Move(stack[0], GROUND) for stack in unfinished if len(stack) > 1]


@problem_svg.register
def blocks_svg(problem: BlocksProblem, plan: Sequence[Move] | None, caption: Sequence[str]) -> Svg:
    """Draw a plan for the problem, or its start and goal if there is no plan."""
    task = problem.task
    return task_svg(task, *caption) if plan is None else plan_svg(task, plan, *caption)

"""The operations of the BlockWorld page: plan a task, and judge a person's moves in it.

Blocks are named as in the arrow notation, so that the page can write tasks and moves in it.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from pydantic import Field

from gofai.blocks import Move, Solution, Stacks, Task, first_fault, parse_task, random_task, solve
from gofai.blocks.deadlocks import Deadlock
from gofai.blocks.heuristics import Goal
from gofai.blocks.notation import parse_plan
from gofai.blocks.solution import Bounds
from gofai.blocks.world import Block, spelled
from gofai.errors import InputError, excerpt
from gofai.lab.work import Job, Name, Query, Seed, Text, check_size, operation

MAX_BLOCKS = 40
MAX_MOVES = 500

EXAMPLES = {
    "deadlocks": "[[A, B, C, D], [E, F, G, H], [J, K]] -> [[E, K, C, B, J], [F, G, D], [A, H]]",
    "sussman": "[[C, A], [B]] -> [[A, B, C]]",
    "ring": "[[A, D], [B, E], [C, F]] -> [[A, E], [B, F], [C, D]]",
}


class TaskQuery(Query):
    """A request for a task: an example's name or "random", unless a text is given."""

    task: Name = "deadlocks"
    size: int = Field(10, ge=1, le=MAX_BLOCKS)
    seed: Seed = 1
    text: Text = ""

    def chosen(self) -> Task:
        """Parse the text, or else make the example or the random task."""
        text = self.text if self.text.strip() else EXAMPLES.get(self.task)
        if text is None and self.task != "random":
            raise InputError(f"there is no example {excerpt(self.task)}")
        task = parse_task(text) if text else random_task(self.size, seed=self.seed)
        check_size(task.size, MAX_BLOCKS, "blocks")
        return task


class Attempt(TaskQuery):
    """A request to check the moves that the user has made in a task."""

    moves: Text = ""
    back: int = Field(0, ge=0, le=MAX_MOVES)  # How many of the moves have been taken back.

    def legal_moves(self, task: Task) -> tuple[Sequence[Move], str | None]:
        """Return the moves before the first illegal one, and why that is illegal, or None."""
        if len(moves := parse_plan(self.moves)) > MAX_MOVES:
            raise InputError(f"the lab follows at most {MAX_MOVES} moves")
        fault = first_fault(task, moves)
        return (moves[: fault.number - 1], str(fault)) if fault and fault.number else (moves, None)


@operation("blocks/plan")
def plan(query: TaskQuery, job: Job) -> dict[str, object]:
    """Find a shortest plan, each configuration on its way, and the deadlocks that it breaks."""
    task = query.chosen()
    solution = shortest(task, job)
    way = accumulate(solution.plan, Stacks.after, initial=task.start)
    return {
        "text": f"{task.start}\n-> {task.goal}",
        "goal": list(map(names, task.goal)),
        "scenes": [scene(stacks, task) for stacks in way],
        "moves": list(map(names, solution.plan)),
        "verdict": solution.verdict(),
        "twice": names(solution.twice),
        "deadlocks": list(map(waits, solution.deadlocks)),
    }


@operation("blocks/try")
def attempt(query: Attempt, job: Job) -> dict[str, object]:
    """Replay the user's legal moves. Return the fewest still needed after each, and a hint."""
    task = query.chosen()
    moves, refusal = query.legal_moves(task)
    way = list(accumulate(moves, Stacks.after, initial=task.start))
    onward = {stacks: shortest(Task(stacks, task.goal), job) for stacks in set(way)}
    made = max(0, len(moves) - query.back)
    rest = onward[way[made]]
    return {
        "scene": scene(way[made], task),
        "made": made,
        "moves": list(map(names, moves)),
        "needed": [onward[stacks].length for stacks in way],
        "hint": names(rest.plan[0]) if rest.plan else None,
        "twice": names(rest.twice),
        "deadlocks": list(map(waits, rest.deadlocks)),
        "refusal": refusal,
    }


def shortest(task: Task, job: Job) -> Solution:
    """Find a plan that is proven shortest. The solver has no limit but the job's own."""

    def watch(bounds: Bounds) -> None:
        """Report the solver's bounds on the plan's length as progress."""
        job.progress(f"A shortest plan has {bounds.lower} to {bounds.upper} moves", *bounds)

    return solve(task, watch=watch)


def names(blocks: Iterable[Block]) -> list[str]:
    """Spell blocks as the arrow notation does."""
    return list(map(spelled, blocks))


def scene(stacks: Stacks, task: Task) -> dict[str, object]:
    """List the stacks, and those of their blocks that never need to move again."""
    goal = Goal(task.goal)
    placed = names(block for stack in stacks for block in goal.in_position(stack))
    return {"stacks": list(map(names, stacks)), "placed": placed}


def waits(deadlock: Deadlock) -> list[dict[str, str]]:
    """List which block waits for which in a deadlock, beginning with the block that moves twice."""
    return [
        dict(zip(wait._fields, names(wait), strict=True), text=str(wait)) for wait in deadlock.waits
    ]

"""What does a heuristic give for a BlockWorld task, and what is a shortest plan?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any, Self

from gofai.blocks import BlocksProblem, Move, Task
from gofai.blocks.heuristics import Goal
from gofai.blocks.picture import draw, plan_svg, task_svg
from gofai.blocks.world import GROUND, Stacks, random_stacks
from gofai.drawing.documents import Block, Figure, Paragraph, Table
from gofai.quiz.question import Answers, Part, Question, check_finished, out_of_range
from gofai.search import Verdict, solve

NAMES = "ABCDEF"


def move_text(move: Move) -> str:
    return f"{move.what}→{move.where or 'ground'}"


@dataclass(frozen=True)
class BlocksQuestion(Question):
    task: Task

    topic = "blocks"
    text = (
        "A move puts a clear block on the ground or on another clear block. The order of the "
        "stacks does not matter. A block is in position if it and all below it stand as in the "
        "goal, and h counts the blocks that are not. Put a block on another only if it is then "
        "in position."
    )
    parts = (
        Part("estimate", "What is h at the start?", "number"),
        Part("plan", "Give the shortest plan, in moves such as A→B and A→ground.", "order"),
    )

    @classmethod
    def random(cls, rng: Random) -> Self:
        ends = (random_stacks(len(NAMES), rng) for _ in range(2))
        return cls(Task(*([[NAMES[int(n) - 1] for n in stack] for stack in end] for end in ends)))

    @property
    def given_json(self) -> object:
        return {"start": list(self.task.start), "goal": list(self.task.goal)}

    @property
    def listing(self) -> str:
        return draw(self.task.start, self.task.goal)

    def figure(self) -> str:
        return task_svg(self.task)

    @cached_property
    def goal(self) -> Goal:
        return Goal(self.task.goal)

    def shortest(self, state: Stacks) -> list[Move]:
        """Find a shortest plan from a state to the goal."""
        problem = BlocksProblem(Task(state, self.task.goal), forced=True)
        return solve(problem, heuristic="deadlock").plan or []

    @cached_property
    def plan(self) -> list[Move]:
        """A shortest plan from the start to the goal."""
        return self.shortest(self.task.start)

    def work_out(self) -> Answers:
        return {
            "estimate": self.goal.count_misplaced(self.task.start),
            "plan": list(map(move_text, self.plan)),
        }

    def wrong_answers(self) -> Mapping[str, Answers]:
        start, goal = self.task.start, self.goal
        heights = [
            height != goal.height[b] for stack in start for height, b in enumerate(reversed(stack))
        ]
        return {
            "only the blocks that stand on the wrong thing are counted": {
                "estimate": goal.count_wrong_supports(start)
            },
            "the blocks at the wrong height are counted": {"estimate": sum(heights)},
            "every block is counted, also those in position": {"estimate": self.task.size},
        }

    def plans(self, state: Stacks, length: int) -> Iterator[None]:
        """Yield once per plan within `length` that puts blocks only on the ground or in place."""
        if state == self.task.goal:
            yield None
        elif (h := self.goal.count_misplaced(state)) <= length:
            for move in state.moves():
                if move.where == GROUND or self.goal.count_misplaced(state.after(move)) < h:
                    yield from self.plans(state.after(move), length - 1)

    def unsuitability(self) -> float:
        """Count flaws. The plan must be unique, move a block twice, and one only between stacks."""
        estimate = self.goal.count_misplaced(self.task.start)
        if flaws := out_of_range(estimate, 4, 5) + self.undetected({"estimate": estimate}):
            return flaws + 4
        raised = {block for block, below in self.task.start.supports.items() if below != GROUND}
        grounded = {move.what for move in self.plan if move.where == GROUND}
        all_use_ground = all(move.what in grounded for move in self.plan if move.what in raised)
        if flaws := out_of_range(self.plan, estimate + 1, 7) + all_use_ground:
            return flaws + 1
        return len([*islice(self.plans(self.task.start, len(self.plan)), 2)]) - 1

    def working(self) -> list[Block]:
        rows = [
            (
                " ".join(map(str, stack)),
                listed(list(self.goal.in_position(stack))[::-1]),
                listed(self.goal.misplaced(stack)),
            )
            for stack in self.task.start
        ]
        return [
            Table(("Stack, top first", "In position", "Not in position"), rows),
            Paragraph("Below, (A, B) is the move A→B, and (A, 0) is A→ground."),
            Figure(plan_svg(self.task, self.plan), 230),
        ]

    def explain(self, part: str, item: Any = None) -> str:
        misplaced = sorted(
            str(block) for stack in self.task.start for block in self.goal.misplaced(stack)
        )
        return f"the blocks out of position are {listed(misplaced)}, so h = {len(misplaced)}"

    def mistake(self, part: Part, answers: Answers, complete: bool) -> Verdict:
        """Find the first mistake in a part. Any shortest plan is right."""
        if part.name != "plan":
            return super().mistake(part, answers, complete)
        state, length = self.task.start, len(self.plan)
        for step, text in enumerate(answers["plan"], 1):
            legal = {move_text(move): move for move in state.moves()}
            if text not in legal:
                stacks = f"the stacks are {state}, top first"
                return Verdict(step, f"move {step}, {text}, is not legal: {stacks}")
            state = state.after(legal[text])
            if step + (left := len(self.shortest(state))) > length:
                rest = f"it takes {left} more, but {length} in all will do"
                return Verdict(step, f"after move {step}, {text}, {rest}")
        return check_finished(answers["plan"], length, "move") if complete else Verdict()


def listed(blocks: Sequence[object]) -> str:
    """Join the blocks' names with commas, or return "none"."""
    return ", ".join(map(str, blocks)) or "none"

"""How many jumps from the start is each cell of a maze, and what is its shortest solution?"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from random import Random
from typing import Any, Self

from gofai.drawing.documents import Block, Columns, Figure, Table
from gofai.errors import InputError
from gofai.maze import Maze
from gofai.maze.board import Position
from gofai.maze.maze import Solution
from gofai.maze.pictures import maze_svg
from gofai.maze.solving import solve_plain
from gofai.maze.tilings import Cell
from gofai.quiz.question import Answers, Part, Question, check_finished, out_of_range
from gofai.search import Verdict

SIZE = 4
CELLS = [(row, column) for row in range(SIZE) for column in range(SIZE)]
STEPS = (-1, 0), (1, 0), (0, -1), (0, 1)


def name(cell: Cell) -> str:
    """Write a cell's coordinates, as in `1,2`."""
    return f"{cell[0]},{cell[1]}"


def longest_jump(cell: Cell) -> int:
    """Return the longest jump from this cell that stays on the board in some direction."""
    return max(*cell, SIZE - 1 - min(cell))


@dataclass(frozen=True)
class MazeQuestion(Question):
    maze: Maze

    topic = "maze"
    text = (
        "From a cell that holds k, jump exactly k cells up, down, left or right, staying on the "
        "board. Go from the top left to the bottom right. Cells are (row, column), from 0."
    )
    parts = (
        Part(
            "distances",
            "Write in each cell the fewest jumps that reach it, or nothing if none do.",
            "table",
            list(map(name, CELLS)),
        ),
        Part("path", "Give the shortest solution, in the letters U, D, L and R.", "order"),
    )

    @classmethod
    def random(cls, rng: Random) -> Self:
        sides = range(SIZE)
        return cls(Maze.of([[rng.randint(1, longest_jump((r, c))) for c in sides] for r in sides]))

    def variation(self, rng: Random) -> Self:
        cell = rng.choice(CELLS[:-1])
        return type(self)(self.maze.with_jump(cell, rng.randint(1, longest_jump(cell))))

    @property
    def given_json(self) -> object:
        return {"grid": self.maze.grid, "start": self.maze.start, "goal": self.maze.goal}

    @property
    def listing(self) -> str:
        return "\n".join(" ".join(str(jump or "G") for jump in row) for row in self.maze.grid)

    def figure(self) -> str:
        return maze_svg(self.maze)

    @cached_property
    def solution(self) -> Solution:
        return solve_plain(self.maze)

    def work_out(self) -> Answers:
        table = {name((r, c)): self.solution.distances[r][c] for r, c in CELLS}
        reached = sorted((n, cell) for cell, n in table.items() if n is not None)
        return {"distances": {cell: n for n, cell in reached}, "path": self.solution.path}

    def distances(
        self, lengths: Callable[[int], Iterable[int]], *, wraps: bool = False, stack: bool = False
    ) -> Answers:
        """Find the distances that result if a cell that holds k allows jumps of `lengths(k)`."""
        found, waiting = {self.maze.start: 0}, [self.maze.start]
        while waiting:
            row, column = here = waiting.pop(-1 if stack else 0)
            for (down, right), k in product(STEPS, lengths(self.maze[here])):
                to = row + k * down, column + k * right
                to = (to[0] % SIZE, to[1] % SIZE) if wraps else to
                if to in CELLS and to not in found:
                    found[to] = found[here] + 1
                    waiting.append(to)
        return {"distances": {name(cell): n for cell, n in found.items()}}

    def wrong_answers(self) -> Mapping[str, Answers]:
        return {
            "the newest cell is followed first, so a longer way is kept": self.distances(
                lambda k: [k], stack=True
            ),
            "a jump may stop short": self.distances(lambda k: range(1, k + 1)),
            "a jump counts the cell that it starts from": self.distances(lambda k: [max(0, k - 1)]),
            "a jump wraps round the edge": self.distances(lambda k: [k], wraps=True),
        }

    def unsuitability(self) -> float:
        size = out_of_range(self.solution.path or (), 5, 6)
        size += out_of_range(self.answer["distances"], 12, 15)
        size += out_of_range(self.solution.shortest_paths, 1, 1)
        return size + 4 if size else self.undetected(self.answer)

    def working(self) -> list[Block]:
        table = self.answer["distances"]
        levels = [
            (n, " ".join(f"({cell})" for cell in table if table[cell] == n))
            for n in sorted({*table.values()})
        ]
        distances = {(r, c): table[name((r, c))] for r, c in CELLS if name((r, c)) in table}
        figure = Figure(maze_svg(self.maze, self.answer["path"], distances=distances), 160)
        return [Columns([Table(("Jumps", "Cells first reached"), levels), figure])]

    def explain(self, part: str, item: Any = None) -> str:
        table = self.answer["distances"]
        if item not in table:
            return f"no jumps from the start reach ({item})"
        if table[item] == 0:
            return f"({item}) is the start, at 0"
        row, column = next(
            cell
            for cell in CELLS
            if table.get(name(cell)) == table[item] - 1
            and item in (name(to.cell) for to in self.maze.moves(Position(cell)).values())
        )
        before = f"({row},{column}), which is at {table[item] - 1}"
        return f"({item}) is at {table[item]}: it is first reached from {before}"

    def mistake(self, part: Part, answers: Answers, complete: bool) -> Verdict:
        if part.name != "path":
            return super().mistake(part, answers, complete)
        here, left = self.maze.initial, len(self.answer["path"])
        for step, direction in enumerate(answers["path"], 1):
            try:
                here = self.maze.jump(here, direction)
            except InputError as error:
                return Verdict(step, f"at jump {step}, {error.cause}")
            if (moves := solve_plain(self.maze, here).moves) != left - step or left < step:
                landing = f"jump {step} lands on ({name(here.cell)}), from which the goal"
                if moves is None:
                    return Verdict(step, f"{landing} cannot be reached")
                too_long = f"takes {moves} more, where {left} in all are enough"
                return Verdict(step, f"{landing} {too_long}")
        return check_finished(answers["path"], left, "jump") if complete else Verdict()

    def written(self, part: Part, value: Any) -> str:
        if part.name != "distances":
            return super().written(part, value)
        return " / ".join(
            " ".join(str(value.get(name((r, c)), "-")) for c in range(SIZE)) for r in range(SIZE)
        )

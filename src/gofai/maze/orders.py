"""Orders: all the settings for generating a maze, so that a batch's worker needs only a seed."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gofai.errors import InputError
from gofai.maze.board import Board
from gofai.maze.engines import solve
from gofai.maze.generator import check_size, generating
from gofai.maze.maze import Maze
from gofai.maze.objectives import Design, length_energy, objective_named
from gofai.maze.obstacles import with_obstacles
from gofai.maze.records import solution_to_json
from gofai.maze.restarting import BOARD, RestartPolicy
from gofai.optimize import Method, Progress
from gofai.plugins import blaming_plugins


@dataclass(frozen=True)
class Order:
    """A board with obstacles to scatter, an objective by name, and a method or a restart policy."""

    board: Board
    walls: int = 0
    blocked: int = 0
    objective: str = "length"
    length: int | None = None
    method: Method | None = None
    policy: RestartPolicy | None = None
    time_limit: float | None = None

    def __post_init__(self) -> None:
        check_size(self.board)
        objective_named(self.objective, self.length)
        is_plain = (self.board, self.objective) == (BOARD, "length")
        if self.policy and (self.method or self.walls or self.blocked or not is_plain):
            raise InputError(
                "a policy makes plain 5x5 mazes: it takes no other board, method or objective"
            )

    def search(self, seed: int) -> Iterator[Progress[Maze]]:
        """Yield the progress of generating one maze."""
        if self.policy:
            maze, iterations = next(self.policy.runs(seed=seed, time_limit=self.time_limit))
            yield Progress(maze, length_energy(maze), maze, length_energy(maze), iterations)
            return
        with blaming_plugins(self.objective):
            yield from generating(
                with_obstacles(self.board, walls=self.walls, blocked=self.blocked, seed=seed),
                objective=objective_named(self.objective, self.length),
                method=self.method,
                seed=seed,
                time_limit=self.time_limit,
            )

    def record(self, now: Progress[Maze]) -> dict[str, Any]:
        """Return the best maze so far as JSON, with its solution and the effort spent."""
        record = solution_to_json(now.best, solve(now.best))
        record |= {"energy": now.best_energy, "iterations": now.iterations}
        if self.objective == "design":
            record["design_met"] = Design(self.length).is_met(now.best)
        return record

    def fill(self, seed: int) -> dict[str, Any]:
        """Generate one maze, and return its JSON record."""
        return self.record(deque(self.search(seed), maxlen=1).pop())

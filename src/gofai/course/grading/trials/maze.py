"""Asking `maze.py` for evaluations, searches, choices and what it learns."""

import json
import random
from collections.abc import Callable
from functools import cache
from itertools import chain, islice
from operator import ne
from typing import Any, TypeAlias

from gofai.course.grading.runs.child import Child, defined
from gofai.course.grading.runs.failures import Failure, WrongAnswer
from gofai.errors import excerpt

Grid: TypeAlias = tuple[tuple[int, ...], ...]
UNSOLVABLE = 1_000_000
NEAR = 3  # Two random mazes differ in more cells than this.


def loaded(child: Child, seed: int) -> dict[str, Any]:
    """The student's module, with a generator that it cannot seed again to repeat itself."""
    student = child.load("maze")
    random.seed(seed)
    vars(random)["seed"] = lambda *given, **named: None
    return student


def plain(value: Any) -> Any:
    """A value as JSON can hold it. A dictionary becomes its pairs, and an array its rows."""
    value = list(value.items()) if isinstance(value, dict) else value
    try:
        return json.loads(json.dumps(value, default=lambda array: array.tolist()))
    except (AttributeError, TypeError, ValueError):
        cause = f"gives {excerpt(value)}, which is not what the handout asks for"
        raise WrongAnswer(cause) from None


def calls(child: Child, name: str, arguments: list[list[Any]], seed: int = 0) -> None:
    """Report what a function gives for each of these lists of arguments."""
    function = defined(loaded(child, seed), name)
    child.report(answers=[plain(function(*each)) for each in arguments])


def variant(child: Child) -> None:
    child.report(variant=plain(child.load("maze").get("VARIANT")))


@cache
def distances(maze: Grid) -> dict[tuple[int, int], int]:
    found, queue, n = {(0, 0): 0}, [(0, 0)], len(maze)
    for r, c in queue:
        k = maze[r][c]
        for cell in (r - k, c), (r + k, c), (r, c - k), (r, c + k):
            if cell not in found and 0 <= cell[0] < n and 0 <= cell[1] < n:
                found[cell] = found[r, c] + 1
                queue.append(cell)
    return found


class Counted:
    """Stands in for the student's evaluation, and keeps the energy of each different maze."""

    def __init__(self, child: Child) -> None:
        self.child, self.budget = child, 0
        self.energies: dict[Grid, int] = {}
        self.starts: list[Grid] = []  # Those that are far from the last, and from one another.

    def distances(self, maze: Any) -> dict[tuple[int, int], int]:
        self.energy(maze)
        return dict(distances(tuple(map(tuple, maze))))

    def energy(self, maze: Any) -> int:
        grid = tuple(map(tuple, maze))
        if grid not in self.energies:
            earlier = chain(islice(reversed(self.energies), 1), self.starts)
            if all(sum(map(ne, chain(*grid), chain(*other))) > NEAR for other in earlier):
                self.starts.append(grid)
            self.energies[grid] = -distances(grid).get((len(grid) - 1, len(grid) - 1), -UNSOLVABLE)
            if len(self.energies) > self.budget:
                cause = f"evaluates more than its budget of {self.budget} mazes{self.child.where()}"
                self.child.end(Failure("answer", cause))
        return self.energies[grid]


def searches(child: Child, name: str, runs: list[tuple[list[Any], int]], seed: int) -> None:
    """Report the maze that each run returns, the least energy that it saw, and its starts."""
    student, counted = loaded(child, seed), Counted(child)
    originals = {key: student.get(key) for key in ("energy", "distances")}
    for namespace in student, *map(vars, child.own_modules()):
        for key, original in originals.items():
            if namespace is student or namespace.get(key, counted) is original:
                namespace[key] = getattr(counted, key)
    for arguments, budget in runs:
        counted.budget, counted.energies, counted.starts = budget, {}, []
        distances.cache_clear()
        found = plain(defined(student, name)(*arguments))
        least = min(counted.energies.values(), default=None)
        child.report(search={"maze": found, "least": least, "starts": len(counted.starts)})


def bandit(child: Child, arms: list[int], pulls: int, seed: int) -> None:
    """Report all that passes between the student's loop, the arms and a chooser of ours."""
    rng, log = random.Random(seed), list[list[Any]]()

    def pull(arm: int) -> float:
        log.append(["pull", plain(arm), rng.uniform(0, 2 * arm)])
        return float(log[-1][2])

    def choose(means: Any) -> int:
        log.append(["choose", plain(means), rng.randrange(len(arms))])
        return int(log[-1][2])

    means = defined(loaded(child, seed), "bandit")(list(arms), pull, choose, pulls)
    child.report(log=log, means=plain(means))


class World:
    """A quick likeness of the kit's `Restarting`, which keeps each episode's steps."""

    def __init__(self, seed: int) -> None:
        self.rng, self.state = random.Random(seed), (0, 12)
        self.episodes: list[list[tuple[Any, str, float]]] = []

    def reset(self) -> tuple[int, int]:
        self.episodes.append([])
        self.state = 0, 12
        return self.state

    def actions(self, state: tuple[int, int]) -> list[str]:
        return [] if state[1] >= 15 else ["RESTART"] if state[0] == 3 else ["GO", "RESTART"]

    def step(self, action: str) -> tuple[tuple[int, int], float]:
        if not self.episodes or action not in self.actions(self.state):
            raise WrongAnswer(f"takes the action {excerpt(action)} where it is not offered")
        before = t, depth = self.state
        self.state = (t + 1, depth + self.rng.randrange(3)) if action == "GO" else (0, 12)
        reward = (self.state[1] >= 15) - (action == "GO") - self.rng.random() / 10
        self.episodes[-1].append((before, action, reward))
        return self.state, reward


def sarsa(child: Child, settings: list[float], seed: int) -> None:
    learn: Callable[..., Any] = defined(loaded(child, seed), "sarsa")
    values = learn(world := World(seed), *settings)
    child.report(episodes=world.episodes, values=plain(values))

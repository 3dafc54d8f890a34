"""Asking `maze.py` for evaluations, searches, choices and what it learns."""

import json
import random
from collections.abc import Callable
from copy import deepcopy
from functools import cache
from itertools import chain, islice
from operator import ne
from typing import Any, TypeAlias

from gofai.course.grading.runs.child import Child, defined
from gofai.course.grading.runs.failures import Failure, WrongAnswer
from gofai.errors import excerpt

Grid: TypeAlias = tuple[tuple[int, ...], ...]
Call: TypeAlias = tuple[list[Any], int]  # A search's arguments, and its budget of evaluations.
UNSOLVABLE = 1_000_000
SEED = random.seed
NEAR = 3  # Two random mazes differ in more cells than this.


def loaded(child: Child, seed: int) -> dict[str, Any]:
    """Load the student's module, and seed `random` in a way that the module cannot undo."""
    vars(random)["seed"] = SEED
    student = child.load("maze")
    SEED(seed)
    vars(random)["seed"] = lambda *given, **named: None
    return student


def plain(value: Any) -> Any:
    """Convert a value for JSON. A dictionary becomes its pairs, and an array its rows."""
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
    """Report the code of the variant that the file says it solves."""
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


class Evaluation:
    """Stands in for the student's evaluation, and keeps the energy of each different maze."""

    def __init__(self, child: Child) -> None:
        self.child = child
        self.begin(0)

    def begin(self, budget: int, slope: int | None = None) -> None:
        """Begin a run. With a `slope`, each new maze is so much deeper than the one before."""
        self.budget, self.slope = budget, slope
        self.energies: dict[Grid, int] = {}
        self.starts: list[Grid] = []
        distances.cache_clear()

    def distances(self, maze: Any) -> dict[tuple[int, int], int]:
        last = len(maze) - 1
        depth, found = -self.energy(maze), distances(tuple(map(tuple, maze)))
        return dict(found) if self.slope is None else found | {(last, last): depth}

    def energy(self, maze: Any) -> int:
        grid = tuple(map(tuple, maze))
        if grid not in self.energies:
            if self.slope is None:
                self.note_start(grid)
                depth = distances(grid).get((len(grid) - 1, len(grid) - 1), -UNSOLVABLE)
            else:
                depth = 1 + self.slope * len(self.energies)
            self.energies[grid] = -depth
            if len(self.energies) > self.budget:
                cause = f"evaluates more than its budget of {self.budget} mazes{self.child.where()}"
                self.child.end(Failure("answer", cause))
        return self.energies[grid]

    def note_start(self, grid: Grid) -> None:
        """Count a maze as a fresh start if it is far from the last one, and from the starts."""
        for other in chain(islice(reversed(self.energies), 1), self.starts):
            if sum(map(ne, chain(*grid), chain(*other))) <= NEAR:
                return
        self.starts.append(grid)


def searches(child: Child, name: str, walk: Call, runs: list[Call], seed: int) -> None:
    """Report the result of each run, and then two walks under made-up energies."""
    student, evaluation = loaded(child, seed), Evaluation(child)
    originals = {key: student.get(key) for key in ("energy", "distances")}
    for namespace in student, *map(vars, child.own_modules()):
        for key, original in originals.items():
            if namespace is student or namespace.get(key, evaluation) is original:
                namespace[key] = getattr(evaluation, key)
    search = defined(student, name)
    for arguments, budget in runs:
        evaluation.begin(budget)
        found = plain(search(*arguments))
        least = min(evaluation.energies.values(), default=None)
        child.report(search={"maze": found, "least": least, "starts": len(evaluation.starts)})
    arguments, budget = walk
    evaluation.begin(budget, slope=0)
    search(*deepcopy(arguments))
    child.report(tied=len(evaluation.energies))
    evaluation.begin(budget, slope=1)
    search(*arguments)
    child.report(falling=plain(list(evaluation.energies)))


def bandit(child: Child, arms: list[int], pulls: int, seed: int = 0) -> None:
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
    """A fast stand-in for the kit's `Restarting`, which records each episode's steps."""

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


def sarsa(child: Child, settings: list[float], seed: int = 0) -> None:
    learn: Callable[..., Any] = defined(loaded(child, seed), "sarsa")
    values = learn(world := World(seed), *settings)
    child.report(episodes=world.episodes, values=plain(values))

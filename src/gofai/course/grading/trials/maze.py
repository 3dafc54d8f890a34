"""Calling the functions of `maze.py`: evaluation, local search, the bandit and SARSA."""

import json
import random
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


def load_seeded(child: Child, seed: int) -> dict[str, Any]:
    """Load the student's module, and seed `random` in a way that the module cannot undo."""
    vars(random)["seed"] = SEED
    student = child.load("maze")
    SEED(seed)
    vars(random)["seed"] = lambda *given, **named: None
    return student


def as_json(value: Any) -> Any:
    """Convert a value for JSON. A dictionary becomes its pairs, and an array its rows."""
    if type(value) is int:
        return value
    value = list(value.items()) if isinstance(value, dict) else value
    try:
        return json.loads(json.dumps(value, default=lambda array: array.tolist()))
    except (AttributeError, TypeError, ValueError):
        cause = f"gives {excerpt(value)}, which is not what the handout asks for"
        raise WrongAnswer(cause) from None


def calls(child: Child, name: str, arguments: list[list[Any]], seed: int = 0) -> None:
    """Report what a function gives for each of these lists of arguments."""
    function = defined(load_seeded(child, seed), name)
    child.report(answers=[as_json(function(*each)) for each in arguments])


def variant(child: Child) -> None:
    """Report the code of the variant that the file says it solves."""
    child.report(variant=as_json(child.load("maze").get("VARIANT")))


@cache
def distances(maze: Grid) -> dict[tuple[int, int], int]:
    """Find the fewest jumps to each cell, faster than `gofai.maze` builds a maze."""
    found, queue, n = {(0, 0): 0}, [(0, 0)], len(maze)
    for r, c in queue:
        k = maze[r][c]
        for cell in (r - k, c), (r + k, c), (r, c - k), (r, c + k):
            if cell not in found and 0 <= cell[0] < n and 0 <= cell[1] < n:
                found[cell] = found[r, c] + 1
                queue.append(cell)
    return found


class Evaluation:
    """Replaces the student's `energy` and `distances`, and records each maze evaluated."""

    def __init__(self, child: Child) -> None:
        self.child = child
        self.begin(0)

    def begin(self, budget: int, slope: int | None = None) -> None:
        """Begin a run. With a `slope`, energies are fake: each new maze is that much deeper."""
        self.budget, self.slope = budget, slope
        self.energies: dict[Grid, int] = {}
        self.starts: list[Grid] = []
        distances.cache_clear()

    def distances(self, maze: Any) -> dict[tuple[int, int], int]:
        """Stand in for the student's `distances`. With a `slope`, fake the goal's distance."""
        last = len(maze) - 1
        depth, found = -self.energy(maze), distances(tuple(map(tuple, maze)))
        return dict(found) if self.slope is None else found | {(last, last): depth}

    def energy(self, maze: Any) -> int:
        """Stand in for the student's `energy`. Record each new maze, and enforce the budget."""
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
        """Count a maze as a restart if it is far from the last one, and from earlier starts."""
        for other in chain(islice(reversed(self.energies), 1), self.starts):
            if sum(map(ne, chain(*grid), chain(*other))) <= NEAR:
                return
        self.starts.append(grid)


def searches(
    child: Child, name: str, runs: list[Call], tied: Call, falling: Call, seed: int
) -> None:
    """Run a student's local search on real energies, then on tied and falling ones, and report."""
    student, evaluation = load_seeded(child, seed), Evaluation(child)
    originals = {key: student.get(key) for key in ("energy", "distances")}
    for namespace in student, *map(vars, child.own_modules()):
        for key, original in originals.items():
            if namespace is student or namespace.get(key, evaluation) is original:
                namespace[key] = getattr(evaluation, key)
    search = defined(student, name)
    for arguments, budget in runs:
        evaluation.begin(budget)
        found = as_json(search(*arguments))
        least = min(evaluation.energies.values(), default=None)
        child.report(search={"maze": found, "least": least, "starts": len(evaluation.starts)})
    evaluation.begin(tied[1], slope=0)
    search(*tied[0])
    child.report(tied=len(evaluation.energies))
    evaluation.begin(falling[1], slope=1)
    search(*falling[0])
    child.report(falling=as_json(list(evaluation.energies)))


def bandit(child: Child, arms: list[int], pulls: int, seed: int = 0) -> None:
    """Run the student's bandit, and report its calls of `pull` and `choose`, and its means."""
    rng, log = random.Random(seed), list[list[Any]]()

    def pull(arm: int) -> float:
        """Return a random reward for an arm, and log the call."""
        log.append(["pull", as_json(arm), rng.uniform(0, 2 * arm)])
        return float(log[-1][2])

    def choose(means: Any) -> int:
        """Return a random arm's index, and log the means that the student passed."""
        log.append(["choose", as_json(means), rng.randrange(len(arms))])
        return int(log[-1][2])

    means = defined(load_seeded(child, seed), "bandit")(list(arms), pull, choose, pulls)
    child.report(log=log, means=as_json(means))


class Restarting:
    """A fast stand-in for the kit's class, with the same states. It records each episode."""

    def __init__(self, seed: int) -> None:
        self.rng, self.goes, self.depth = random.Random(seed), 0, 12
        self.episodes: list[list[tuple[Any, str, float]]] = []

    def reset(self) -> tuple[int, int]:
        """Begin a new episode, and return its first state."""
        self.episodes.append([])
        self.goes, self.depth = 0, 12
        return self.state()

    def state(self) -> tuple[int, int]:
        """Return the number of GO actions since the last restart, and the depth, capped at 18."""
        return self.goes, min(18, self.depth)

    def actions(self, state: tuple[int, int]) -> list[str]:
        """List a state's actions: none at depth 18, and only RESTART after five GO actions."""
        goes, depth = state
        return [] if depth == 18 else ["RESTART"] if goes == 5 else ["GO", "RESTART"]

    def step(self, action: str) -> tuple[tuple[int, int], float]:
        """Take and record an action, and return the next state and the reward."""
        if not self.episodes or action not in self.actions(before := self.state()):
            raise WrongAnswer(f"takes the action {excerpt(action)} where it is not offered")
        further = self.goes + 1, self.depth + self.rng.randrange(7)
        self.goes, self.depth = further if action == "GO" else (0, 12)
        reward = (self.depth >= 18) - (action == "GO") - self.rng.random() / 10
        self.episodes[-1].append((before, action, reward))
        return self.state(), reward


def sarsa(child: Child, settings: list[float], seed: int = 0) -> None:
    """Run the student's SARSA, and report each episode's steps and the learned values."""
    learn = defined(load_seeded(child, seed), "sarsa")
    values = learn(world := Restarting(seed), *settings)
    child.report(episodes=world.episodes, values=as_json(values))

"""Learn when to restart hill climbing, by the assignment's bandit and its SARSA, on 5x5 mazes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from random import Random
from statistics import fmean, stdev
from typing import Any, Literal, NamedTuple

from gofai.deadline import Deadline
from gofai.errors import InputError
from gofai.learn import Chooser, Episode, Tally, bandit, epsilon_greedy, sarsa
from gofai.maze.board import Board
from gofai.maze.engines import landscape
from gofai.maze.maze import Maze
from gofai.maze.methods import BANDIT, SARSA
from gofai.optimize import descent
from gofai.optimize.dice import Dice
from gofai.optimize.walking import advance, begin
from gofai.text import check_format, clean, parse_json, validated

BOARD = Board(5, 5)
ARMS = (100, 200, 400, 800, 1600, 3200)  # Iterations in a descent.

GO, RESTART = "GO", "RESTART"
STRETCH = 250  # The iterations of one GO.
MOST_GOS = 5  # After so many, a descent must be given up.
DEPTHS = range(12, 18)  # A lesser depth counts as the first of these.
TARGET = 18
INITIAL_Q = -20.0  # With 0, a rarely visited stage would stay overrated.
FORMAT, VERSION = "gofai-restart-policy", 1


class Descent:
    """A run of hill climbing that can be continued or restarted."""

    def __init__(self, seed: int) -> None:
        self.mazes, self.dice, self.method = landscape(BOARD), Dice(seed), descent(STRETCH)
        self.restart()

    def restart(self) -> None:
        """Begin a new hill descent from a random maze."""
        self.now = begin(self.mazes, self.mazes.random_state(self.dice))

    def go(self, iterations: int) -> None:
        """Continue the hill descent for some iterations."""
        self.now = advance(self.mazes, self.now, self.method, iterations, self.dice)

    @property
    def depth(self) -> int:
        """The length of the current maze's shortest solution, or 0 if it has none."""
        return max(0, -int(self.now.energy))


def restart_bandit(
    choose: Chooser, *, pulls: int = BANDIT["pulls"], seed: int = 0
) -> Iterator[Tally[int]]:
    """Learn how long a descent should be. Its utility is 2^depth / iterations, or else 0."""
    search = Descent(seed)

    def pull(iterations: int, _: Random) -> float:
        """Run a fresh descent of this length, and return its utility."""
        search.restart()
        search.go(iterations)
        return (1 << search.depth) / iterations if search.depth else 0.0

    return bandit(ARMS, pull, choose, pulls=pulls, seed=seed)


class Stage(NamedTuple):
    """A state for SARSA: how long the descent has run, and how deep its maze is."""

    gos: int  # Since the last restart.
    depth: int


class RestartWorld:
    """The task for SARSA: at each step, continue the hill descent (GO) or restart it.

    A GO costs 1. Reaching the target depth earns 1 and ends the episode.
    """

    def __init__(self, seed: int) -> None:
        self.search = Descent(seed)

    @property
    def stage(self) -> Stage:
        """The learner's state: how long the descent has run, and how deep its maze is."""
        return Stage(self.search.now.iterations // STRETCH, max(self.search.depth, DEPTHS[0]))

    def reset(self, _: Random | None = None) -> Stage:
        self.search.restart()
        return self.stage

    def actions(self, stage: Stage) -> Sequence[str]:
        """List the actions. A fresh maze cannot be restarted, or free restarts would never end."""
        if stage.depth >= TARGET:
            return ()
        return (GO,) if stage.gos == 0 else (RESTART,) if stage.gos == MOST_GOS else (GO, RESTART)

    def step(self, action: str, _: Random | None = None) -> tuple[Stage, float]:
        if action == GO:
            self.search.go(STRETCH)
        else:
            self.search.restart()
        return self.stage, (self.search.depth >= TARGET) - (action == GO)


def restart_sarsa(
    *,
    episodes: int = SARSA["episodes"],
    epsilon: float = SARSA["epsilon"],
    alpha: float | None = None,
    gamma: float = SARSA["gamma"],
    seed: int = 0,
) -> Iterator[Episode[Stage, str]]:
    """Learn when to restart. With no `alpha`, the step size shrinks as a pair is updated."""
    choose, rate = epsilon_greedy(epsilon), shrinking if alpha is None else alpha
    learn = partial(sarsa, RestartWorld(seed), choose, initial=INITIAL_Q, seed=seed)
    return learn(episodes=episodes, alpha=rate, gamma=gamma)


def shrinking(updates: int) -> float:
    """Return a step size that falls with the updates, to learn fast and then average out noise."""
    return 10 / (10 + updates)


@dataclass(frozen=True)
class RestartPolicy:
    """A policy: the stages at which to GO when there is a choice. At the others, RESTART."""

    go: frozenset[Stage]

    @classmethod
    def learned(cls, episode: Episode[Stage, str]) -> RestartPolicy:
        """Make the greedy policy of an episode. In a state never visited, it does not restart."""
        best = episode.policy
        return cls(frozenset(stage for stage in CHOICES if best.get(stage, GO) == GO))

    @classmethod
    def fixed(cls, gos: int) -> RestartPolicy:
        """Make the policy that restarts hill climbing after every `gos * STRETCH` iterations."""
        return cls(frozenset(stage for stage in CHOICES if stage.gos < gos))

    def action(self, stage: Stage) -> str:
        """Return what the policy does at a stage: GO on descending, or RESTART."""
        return GO if stage.gos == 0 or stage in self.go else RESTART

    def meets(self, stage: Stage) -> bool:
        """Tell whether the policy can lead to a stage. In a descent, depth never falls."""
        earlier = (Stage(stage.gos - 1, depth) for depth in DEPTHS if depth <= stage.depth)
        return stage.gos == 0 or any(self.action(s) == GO and self.meets(s) for s in earlier)

    def runs(self, *, seed: int = 0, time_limit: float | None = None) -> Iterator[tuple[Maze, int]]:
        """Yield mazes of the target depth (or the best in the time), with their iterations."""
        world = RestartWorld(seed)
        while True:
            stage, iterations, best = world.reset(), 0, world.search.now
            deadline = Deadline(time_limit)
            while world.actions(stage) and not deadline.is_due():
                action = self.action(stage)
                stage, _ = world.step(action)
                iterations += STRETCH * (action == GO)
                best = min(best, world.search.now, key=lambda now: now.energy)
            yield best.state, iterations

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, "version": VERSION, "go": list(map(list, sorted(self.go)))}


CHOICES = [Stage(*pair) for pair in product(range(1, MOST_GOS), DEPTHS)]
BEST_FIXED = RestartPolicy.fixed(MOST_GOS)  # The best of the policies that ignore the depth.


def cost_of(spent: Sequence[int]) -> dict[str, float]:
    """Return the mean iterations of two or more runs of a policy, with its standard error."""
    error = stdev(spent) / len(spent) ** 0.5
    return {"iterations": fmean(spent), "error": error, "runs": len(spent)}


@dataclass
class SavedPolicy:
    go: list[tuple[Literal[1, 2, 3, 4], Literal[12, 13, 14, 15, 16, 17]]]


def parse_policy(text: str) -> RestartPolicy:
    """Read a restart policy from its saved JSON."""
    record = parse_json(clean(text))
    if not isinstance(record, dict) or "go" not in record:
        raise InputError(
            "is not a restart policy: make one with `gofai maze learn sarsa --output FILE`"
        )
    check_format(record, FORMAT, VERSION)
    saved = validated(SavedPolicy, record)
    return RestartPolicy(frozenset(Stage(*pair) for pair in saved.go))

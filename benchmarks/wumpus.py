"""The Wumpus agent: its exact expected score, its record with the walls hidden, and its speed."""

import random
import time
import tracemalloc
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from benchmarks.measure import Table
from gofai.wumpus import Action, Agent, Cave, Episode, Evaluation, Experiment, State, Status, World
from gofai.wumpus.cave import HOME, Square, ahead, distance, in_line
from gofai.wumpus.generate import PIT_CHANCE, random_cave

POLICIES = "cautious", "bold"
TOURNAMENT_GAMES = 10_000


class Caves(NamedTuple):
    """All caves that agree with a history. It shares no reasoning with the agent's belief."""

    side: int
    layouts: np.ndarray  # Each a set of pits, with a bit for each of `squares`.
    lairs: list[Square]
    hoards: list[Square]

    @classmethod
    def all(cls, side: int) -> "Caves":
        squares = away_from_home(side)
        return cls(side, np.arange(2 ** len(squares)), squares, squares)

    def chance(self) -> float:
        count, pits = self.side**2 - 1, np.bitwise_count(self.layouts)
        weight = (PIT_CHANCE**pits * (1 - PIT_CHANCE) ** (count - pits)).sum()
        return float(weight) * len(self.lairs) * len(self.hoards) / count**2

    def example(self) -> Cave:
        layout, squares = int(self.layouts[0]), away_from_home(self.side)
        pits = frozenset(square for bit, square in enumerate(squares) if layout >> bit & 1)
        size = {"width": self.side, "height": self.side}
        return Cave(**size, pits=pits, wumpus=self.lairs[0], gold=self.hoards[0])

    def seen_from(self, square: Square) -> Iterator["Caves"]:
        """The parts that can be told apart by entering the square."""

        def has_pit(away: int) -> np.ndarray:
            squares = enumerate(away_from_home(self.side))
            return self.layouts & sum(1 << i for i, s in squares if distance(s, square) == away) > 0

        fatal, breezy = has_pit(0), has_pit(1)
        kinds = fatal, ~fatal & breezy, ~fatal & ~breezy
        for parts in product(
            [self.layouts[kind] for kind in kinds if kind.any()],
            grouped(self.lairs, lambda lair: min(distance(lair, square), 2)),
            grouped(self.hoards, square.__eq__),
        ):
            yield Caves(self.side, *parts)

    def shot_by(self, state: State) -> Iterator["Caves"]:
        for lairs in grouped(self.lairs, lambda lair: in_line(state.square, state.facing, lair)):
            yield self._replace(lairs=lairs)


def away_from_home(side: int) -> list[Square]:
    return list(product(range(1, side + 1), repeat=2))[1:]


def grouped(squares: Iterable[Square], key: Callable[[Square], object]) -> list[list[Square]]:
    groups: dict[object, list[Square]] = {}
    for square in squares:
        groups.setdefault(key(square), []).append(square)
    return list(groups.values())


def endings(agent: Agent, caves: Caves, state: State, seen: set) -> Iterator[tuple[float, State]]:
    """Each way that the game can end, with its chance. The agent is copied where histories part."""
    world = World(caves.example(), "aima")
    while not state.is_over:
        action, there = agent.act(world.percept(state)), ahead(state.square, state.facing)
        if action is Action.SHOOT:
            parts = caves.shot_by(state)
        elif action is Action.FORWARD and there not in seen:
            parts, seen = caves.seen_from(there), seen | {there}
        else:
            state = world.step(state, action)
            continue
        for part in parts:
            after = World(part.example(), "aima").step(state, action)
            yield from endings(agent if after.is_over else agent.copy(), part, after, seen)
        return
    yield caves.chance(), state


def expectation(policy: str, side: int = 4) -> tuple[float, float, float]:
    """The exact mean score, and the chances of the gold and of death."""
    mean = gold = death = 0.0
    for caves in Caves.all(side).seen_from(HOME):
        agent = Agent(rules="aima", size=side, policy=policy)
        for chance, end in endings(agent, caves, State(), {HOME}):
            mean += chance * end.score
            gold += chance * end.has_gold
            death += chance * (end.status is Status.DEAD)
    return mean, gold, death


def exact() -> Table:
    rows = []
    for policy in POLICIES:
        mean, gold, death = expectation(policy)
        rows.append([policy, f"{mean:.2f}", f"{gold:.1%}", f"{death:.1%}"])
    return Table(
        "Wumpus: the textbook's 4x4 cave",
        "The exact expectation under the `aima` rules, over every history of percepts."
        " No agent can expect more than 345.81.",
        ["Policy", "Expected score", "Gold", "Deaths"],
        rows,
    )


def tournament() -> Table:
    found = {
        policy: Evaluation.of(Experiment(policy=policy, size="tournament").games(TOURNAMENT_GAMES))
        for policy in POLICIES
    }
    records = {policy: evaluation.agent for policy, evaluation in found.items()}
    records["clairvoyant"] = found["bold"].clairvoyant
    rows = [
        [name, f"{record.mean:.1f}", "{:.1f} to {:.1f}".format(*record.interval)]
        + [f"{rate:.1%}" for rate in (record.gold_rate, record.death_rate)]
        for name, record in records.items()
    ]
    return Table(
        "Wumpus: size hidden",
        f"`gofai wumpus evaluate --tournament --games {TOURNAMENT_GAMES}`: caves of 4x4 to 7x7 as"
        " UC Irvine's class tournament of 2017 drew them. Its winner's published mean is 286.9."
        " That was on other caves, so a gap within these intervals says nothing.",
        ["Agent", "Mean score", "95% interval", "Gold", "Deaths"],
        rows,
    )


def wide_cave(side: int) -> Cave:
    """Few pits, none near home, and the gold in one of them: the agent has to look everywhere."""
    cave = random_cave(side, seed=random.Random(1), pit_chance=0.03)
    pits = frozenset(pit for pit in cave.pits if distance(pit, HOME) > 4)
    return replace(cave, pits=pits, gold=max(pits))


def large() -> Table:
    rows = []
    for walls_known in True, False:
        cave, began = wide_cave(50), time.process_time()
        episode = Episode(cave, rules="aima", walls_known=walls_known).finish()
        seconds, visited = time.process_time() - began, len(episode.agent.base.facts("Visited"))
        tracemalloc.start()
        Episode(cave, rules="aima", walls_known=walls_known).finish()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        walls = "known" if walls_known else "hidden"
        figures = f"{visited:,}", f"{len(episode.actions):,}", f"{seconds:.2f}", round(peak / 1e6)
        rows.append([f"50x50, walls {walls}", *figures])
    return Table(
        "Wumpus: a large cave",
        "The cautious agent visits every square that it can prove safe. 3% of the squares hold"
        " pits, and the gold lies in one. Memory is `tracemalloc`'s peak, in a second run.",
        ["Cave", "Squares visited", "Actions", "CPU seconds", "MB"],
        rows,
    )


def run() -> list[Table]:
    return [exact(), tournament(), large()]

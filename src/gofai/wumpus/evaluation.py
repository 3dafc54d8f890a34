"""The agent's scores on seeded caves, beside the best score that each cave allows."""

import random
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import product
from math import sqrt
from pathlib import Path
from statistics import NormalDist, fmean, stdev
from typing import Any

from gofai.batch import Series, run_batch, seed_at, stable_name
from gofai.batch.identity import identify
from gofai.batch.journal import read_results
from gofai.errors import InputError, warn
from gofai.search import solve
from gofai.text import FilePath
from gofai.wumpus.agent import Agent
from gofai.wumpus.cave import Cave, Facing, Size, dimensions, in_line
from gofai.wumpus.episode import Episode
from gofai.wumpus.generate import is_solvable, random_cave, reachable
from gofai.wumpus.problems import MissionProblem
from gofai.wumpus.rules import RuleSet
from gofai.wumpus.world import Status

EASIER_CAVES = (
    "holds games on caves about 60 points easier than the tournament's, so none is added:"
    " name another file for the true mix"
)
MAX_GAMES = 10_000_000
Z_95 = NormalDist().inv_cdf(0.975)

# UC Irvine's class tournament of 2017: a quarter of the caves are 4x4, and the other fifteen
# shapes up to 7x7 are equally common.
TOURNAMENT_SIZES = [(4, 4)] * 4 + list(product(range(4, 8), range(4, 8)))


def tournament_cave(seed: int) -> Cave:
    """Draw a tournament's cave. Its pits lie only in the largest square that holds the start."""
    rng = random.Random(seed)
    cave = random_cave(rng.choice(TOURNAMENT_SIZES), seed=rng)
    return replace(cave, pits=frozenset(pit for pit in cave.pits if max(pit) <= min(cave.size)))


def clairvoyant_score(cave: Cave, rules: RuleSet) -> int:
    """Return the best score that the cave allows."""
    if rules.action_cost:  # The textbook's rules: the cheapest mission, or climb out at once.
        mission = MissionProblem(cave)
        cost = solve(mission, heuristic=mission.turns).cost if is_solvable(cave) else None
        return max(0, 0 if cost is None else rules.escape_reward - int(cost)) - rules.action_cost
    poses = product(reachable(cave, wumpus_alive=True), Facing)
    can_kill = any(in_line(square, facing, cave.wumpus) for square, facing in poses)
    return is_solvable(cave) * rules.grab_reward + can_kill * rules.kill_reward


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """An agent, and the kind of cave to try it in. The size "tournament" hides the walls."""

    rules: str = "aima"
    policy: str = "cautious"
    size: Size = 4
    walls_known: bool = True
    knowledge: str | None = None

    def __post_init__(self) -> None:
        if self.size != "tournament":
            dimensions(self.size)

    def cave(self, seed: int) -> Cave:
        """Generate the random cave of the game with this seed."""
        if self.size == "tournament":
            return tournament_cave(seed)
        return random_cave(self.size, seed=seed)

    def games(
        self,
        count: int,
        *,
        seed: int = 0,
        jobs: int = 1,
        scheduler: str | None = None,
        results: FilePath | None = None,
    ) -> Iterator[dict[str, Any]]:
        """Yield each game's outcome. `jobs`, `scheduler` and `results` are as in `run_batch`."""
        if not 1 <= count <= MAX_GAMES:
            raise InputError(f"the number of games must be from 1 to {MAX_GAMES:,}")
        Agent(rules=self.rules, policy=self.policy, knowledge=self.knowledge)  # Refuse early.
        work, items = partial(outcome, self), Series(partial(seed_at, seed), count)
        if self.size == "tournament":
            header, kept = read_results(Path(results)) if results else ({}, [])
            old, work = work, partial(tournament_outcome, self)
            is_other = header and header["batch"] != identify(work, items)[0]
            if is_other and header["batch"] == identify(old, items, in_full=True)[0]:
                warn(EASIER_CAVES, file=str(results))
                return iter(kept)
        return run_batch(work, items, jobs=jobs, scheduler=scheduler, results=results)


@stable_name("tournament_outcome")
def tournament_outcome(experiment: Experiment, seed: int) -> dict[str, object]:
    """Play one tournament game. Its own name keeps these results apart from the older mix's."""
    return outcome(experiment, seed)


@stable_name("outcome")
def outcome(experiment: Experiment, seed: int) -> dict[str, object]:
    """Play one game. Its record has the number of its actions in place of their list."""
    cave = experiment.cave(seed)
    episode = Episode(
        cave,
        rules=experiment.rules,
        policy=experiment.policy,
        walls_known=experiment.walls_known and experiment.size != "tournament",
        knowledge=experiment.knowledge,
    ).finish()
    return {
        "seed": seed,
        **episode.as_dict(),
        "actions": len(episode.actions),
        "solvable": is_solvable(cave),
        "clairvoyant": clairvoyant_score(cave, episode.world.rules),
    }


@dataclass(frozen=True)
class Record:
    """A summary of games. The interval is the mean's, at 95%; one game gives none."""

    games: int
    mean: float
    interval: tuple[float, float] | None
    gold_rate: float
    death_rate: float

    @classmethod
    def of(cls, scores: list[int], *, gold: int, deaths: int) -> "Record":
        """Summarise scores by their mean, its 95% interval, and the rates of gold and death."""
        count, mean = len(scores), fmean(scores)
        margin = Z_95 * stdev(scores) / sqrt(count) if count > 1 else None
        interval = None if margin is None else (mean - margin, mean + margin)
        return cls(count, mean, interval, gold / count, deaths / count)


@dataclass(frozen=True)
class Evaluation:
    """The agent's record, and that of a clairvoyant player who sees the same caves.

    >>> found = Evaluation.of(Experiment(rules="aima", policy="cautious").games(20, seed=1))
    >>> found.agent.death_rate, found.agent.mean < found.clairvoyant.mean
    (0.0, True)
    """

    agent: Record
    clairvoyant: Record

    @classmethod
    def of(cls, games: Iterable[Mapping[str, Any]]) -> "Evaluation":
        """Summarise games' outcomes for the agent, and for a player who sees the whole cave."""
        scores, bounds, gold, solvable, deaths = [], [], 0, 0, 0
        for game in games:
            scores.append(game["score"])
            bounds.append(game["clairvoyant"])
            gold, solvable = gold + game["gold"], solvable + game["solvable"]
            deaths += game["status"] == Status.DEAD
        if not scores:
            raise InputError("there are no games to evaluate")
        agent = Record.of(scores, gold=gold, deaths=deaths)
        return cls(agent, Record.of(bounds, gold=solvable, deaths=0))

    def as_dict(self) -> dict[str, object]:
        return {**asdict(self.agent), "clairvoyant": asdict(self.clairvoyant)}

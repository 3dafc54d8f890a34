"""A round robin: in each round, the players meet in every seating."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import combinations, islice, permutations, product
from statistics import fmean
from typing import Any

from gofai.batch import Series, run_batch, seed_at, stable_name
from gofai.errors import InputError
from gofai.games.game import Game
from gofai.games.matches.match import Match
from gofai.games.matches.ratings import Rating, rate
from gofai.games.matches.seats import Clocks, check_players
from gofai.text import FilePath

MAX_MATCHES = 1_000_000


@dataclass(frozen=True)
class Fixture:
    """One match of a tournament, with its players in role order."""

    round: int
    players: tuple[str, ...]
    seed: int


@dataclass(frozen=True)
class Standing:
    """A player's results. Wins, draws and losses compare its goal with each opponent's."""

    player: str
    rating: Rating
    matches: int
    mean_goal: float
    wins: int
    draws: int
    losses: int
    faults: int

    def as_json(self) -> dict[str, Any]:
        figures = {**vars(self), "mean_goal": round(self.mean_goal, 1)}
        rating = {key: round(points) for key, points in vars(figures.pop("rating")).items()}
        return {"player": self.player, **rating, **figures}


def fixtures(
    game: Game, players: Sequence[str], *, rounds: int = 1, seed: int = 0
) -> Sequence[Fixture]:
    """List the matches of a round robin. With more roles than players, some take several."""
    if len(players) < 2 or len(set(players)) < len(players):
        raise InputError("a tournament needs two or more players, each named once")
    check_players(players)
    size = len(game.description.seated_roles)
    mixed = (seating for seating in product(players, repeat=size) if len(set(seating)) > 1)
    seatings = permutations(players, size) if len(players) >= size else mixed
    once = list(islice(seatings, MAX_MATCHES + 1))
    if len(once) * rounds > MAX_MATCHES:
        raise InputError(f"that makes more matches than the limit of {MAX_MATCHES:,}")

    def fixture(index: int) -> Fixture:
        """Make the tournament's match of this index, with its round, players and seed."""
        return Fixture(index // len(once) + 1, once[index % len(once)], seed_at(seed, index))

    return Series(fixture, rounds * len(once))


def play_fixtures(
    game: Game,
    matches: Sequence[Fixture],
    clocks: Clocks,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    results: FilePath | None = None,
) -> Iterator[dict[str, Any]]:
    """Play the matches and yield their results. Without a play clock, these are repeatable."""
    if jobs > 1 or scheduler:
        check_players([*{name for match in matches for name in match.players}], in_parallel=True)
    work = partial(play_fixture, game.description.text, game.engine, clocks)
    return run_batch(work, matches, jobs=jobs, scheduler=scheduler, results=results)


@lru_cache(maxsize=1)
def loaded(rules: str, engine: str) -> Game:
    """Build a game once in each worker. Grounding is known to end, so its limit is generous."""
    return Game.parse(rules, engine=engine, time_limit=600)


@stable_name("play_fixture")
def play_fixture(rules: str, engine: str, clocks: Clocks, fixture: Fixture) -> dict[str, Any]:
    """Play one match, and return its result as JSON values."""
    game = loaded(rules, engine)
    record = Match(game, fixture.players, clocks=clocks, seed=fixture.seed).run()
    roles = list(map(str, game.description.seated_roles))
    goals = dict(zip(record.roles, record.goals or (), strict=False))
    return {
        "round": fixture.round,
        "seed": fixture.seed,
        "players": fixture.players,
        "goals": [goals.get(role) for role in roles],
        "faults": [sum(fault.role == role for fault in record.faults) for role in roles],
        "steps": record.steps,
    }


def standings(players: Sequence[str], results: Iterable[Mapping[str, Any]]) -> list[Standing]:
    """Rank the players. In a puzzle, those of one round are each other's opponents."""
    fields: dict[int, list[tuple[str, int]]] = defaultdict(list)
    matches, faults = dict.fromkeys(players, 0), dict.fromkeys(players, 0)
    for number, result in enumerate(results):
        field = fields[number if len(result["players"]) > 1 else result["round"]]
        seats = zip(result["players"], result["goals"], result["faults"], strict=True)
        for player, goal, count in seats:
            field.append((player, goal or 0))
            faults[player] += count
        for player in set(result["players"]):
            matches[player] += 1
    duels = [
        (a, b, (x > y) + (x == y) / 2)
        for field in fields.values()
        for (a, x), (b, y) in combinations(field, 2)
        if a != b
    ]
    ratings = rate(players, duels)

    def standing(player: str) -> Standing:
        """Sum up a player's rating, mean goal, wins, draws, losses and faults."""
        goals = [goal for field in fields.values() for name, goal in field if name == player]
        scores = [s if a == player else 1 - s for a, b, s in duels if player in (a, b)]
        wins, draws, losses = map(scores.count, (1, 0.5, 0))
        mean = fmean(goals or [0])
        return Standing(
            player, ratings[player], matches[player], mean, wins, draws, losses, faults[player]
        )

    return sorted(map(standing, players), key=lambda standing: -standing.rating.elo)

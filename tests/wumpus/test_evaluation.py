"""The clairvoyant bound, the tournament's caves and the summary of games."""

from collections import Counter

import pytest

from gofai import InputError
from gofai.wumpus import Evaluation, Experiment, World, random_cave
from gofai.wumpus.evaluation import Record, clairvoyant_score, tournament_cave


def best_by_brute_force(world):
    """The highest score at any way out, by relaxing every action in every state."""
    best, queue = {world.initial: 0}, [world.initial]
    for state in queue:
        for action in () if state.is_over else world.rules.actions:
            after = world.step(state._replace(score=best[state]), action)
            key = after._replace(score=0, bump=False, scream=False)
            if after.score > best.get(key, -10_000):
                best[key] = after.score
                queue.append(key)
    return max(s for state, s in best.items() if state.is_over or not world.rules.action_cost)


@pytest.mark.parametrize("rules", ["course", "aima"])
def test_the_bound_is_the_best_score_that_the_simulator_allows(rules):
    for seed in range(20):
        world = World(random_cave((4, 3), seed=seed, pit_chance=0.3), rules)
        assert clairvoyant_score(world.cave, world.rules) == best_by_brute_force(world)


@pytest.mark.parametrize("rules", ["course", "rocks", "aima"])
def test_no_game_beats_its_bound(rules):
    games = list(Experiment(rules=rules, policy="bold").games(20, seed=2))
    assert all(game["score"] <= game["clairvoyant"] for game in games)
    found = Evaluation.of(games)
    assert found.agent.mean == sum(game["score"] for game in games) / 20
    assert found.agent.gold_rate == sum(game["gold"] for game in games) / 20
    assert found.agent.death_rate == sum(game["status"] == "dead" for game in games) / 20


def test_the_tournament_has_the_published_mix():
    caves = [tournament_cave(seed) for seed in range(2000)]
    shapes = Counter(cave.size for cave in caves)
    assert len(shapes) == 16
    assert shapes[4, 4] / 2000 == pytest.approx(0.25, abs=0.03)
    assert all(max(pit) <= min(cave.size) for cave in caves for pit in cave.pits)
    density = sum(len(cave.pits) for cave in caves) / sum(min(c.size) ** 2 - 1 for c in caves)
    assert density == pytest.approx(0.2, abs=0.01)


def test_the_interval_is_two_standard_errors_wide_each_way():
    assert Record.of([0, 10] * 50, gold=0, deaths=0).interval == pytest.approx((4.015, 5.985), 1e-3)
    assert Record.of([7], gold=0, deaths=0).interval is None


def test_a_faulty_experiment_is_refused_before_it_runs():
    for experiment, count in (Experiment(), 0), (Experiment(policy="rash"), 1):
        with pytest.raises(InputError):
            experiment.games(count)
    with pytest.raises(InputError, match="a size is"):
        Experiment(size="big")
    with pytest.raises(InputError, match="no games"):
        Evaluation.of([])

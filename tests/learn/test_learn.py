from collections import Counter
from math import e
from random import Random

import pytest

from gofai import InputError
from gofai.learn import bandit, epsilon_greedy, sarsa, softmax


def shares(choose, values):
    rng = Random(0)
    counts = Counter(choose(values, rng) for _ in range(5000))
    return [counts[index] / 5000 for index in range(len(values))]


def test_epsilon_greedy_shares():
    assert shares(epsilon_greedy(0.3), [1, 5, 2]) == pytest.approx([0.1, 0.8, 0.1], abs=0.02)


def test_softmax_shares_even_where_exp_would_overflow():
    expected = [1 / (1 + e), e / (1 + e)]
    assert shares(softmax(2), [9000, 9002]) == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("choose", [epsilon_greedy(0.2), softmax(0.5)])
def test_a_bandit_keeps_true_means_and_favours_the_best_arm(choose):
    paid = {-3: [], -1: [], -2: []}

    def pull(arm, rng):
        paid[arm].append(rng.gauss(arm, 1))
        return paid[arm][-1]

    first, *_, tally = bandit(list(paid), pull, choose, pulls=600)
    assert first.best == -3  # An untried arm is not the best.
    assert tally.counts == tuple(map(len, paid.values()))
    assert tally.means == pytest.approx([sum(rewards) / len(rewards) for rewards in paid.values()])
    assert tally.best == -1 and tally.counts[1] > 400


class Corridor:
    """From 0 to 3, at a cost of 1 a step."""

    def reset(self, rng):
        self.place = 0
        return 0

    def actions(self, place):
        return [] if place == 3 else [-1, 1]

    def step(self, move, rng):
        self.place = max(0, self.place + move)
        return self.place, -1


def test_greedy_sarsa_finds_the_discounted_cost_of_the_shortest_way():
    *_, last = sarsa(Corridor(), epsilon_greedy(0), episodes=100, alpha=0.5, gamma=0.9)
    assert (last.policy, last.reward) == ({0: 1, 1: 1, 2: 1}, -3)
    assert last.values[0, 1] == pytest.approx(-(1 + 0.9 + 0.81))


def test_sarsa_values_the_policy_it_follows_and_not_the_best_one():
    """A random walk takes 12, 10 and 6 steps from places 0, 1 and 2."""
    *_, last = sarsa(Corridor(), epsilon_greedy(1), episodes=3000, alpha=lambda n: 20 / (20 + n))
    assert [last.values[place, 1] for place in range(3)] == pytest.approx([-11, -7, -1], rel=0.1)


def test_an_episode_without_end_is_cut_short():
    [episode] = sarsa(Corridor(), lambda values, rng: 0, episodes=1, max_steps=50)
    assert episode.reward == -50


@pytest.mark.parametrize(
    "wrong",
    [
        lambda: epsilon_greedy(1.5),
        lambda: softmax(0),
        lambda: next(bandit([], max, softmax(1))),
        lambda: next(sarsa(Corridor(), softmax(1), alpha=0)),
        lambda: next(sarsa(Corridor(), softmax(1), gamma=2)),
    ],
)
def test_impossible_settings_are_refused(wrong):
    with pytest.raises(InputError):
        wrong()

import copy
from itertools import pairwise
from math import exp, inf, nan

import pytest

from gofai import InputError
from gofai.optimize import Method, annealing, descent, minimize, restarts, uphill_steps, watch
from gofai.optimize.dice import Dice


class Ring:
    """Heights around a ring, with a step to either side."""

    def __init__(self, *heights):
        self.heights = heights

    def random_state(self, rng):
        return rng.randrange(len(self.heights))

    def step(self, place, rng):
        return (place + rng.choice([-1, 1])) % len(self.heights)

    def energy(self, place):
        return self.heights[place]


TRAP = Ring(1, 3, 2, 0, 2, 3)


def test_descent_never_rises_and_so_stays_in_a_trap():
    energies = [now.energy for now in watch(TRAP, descent(50), start=1, every=1, seed=2)]
    assert all(after <= before for before, after in pairwise(energies))
    assert minimize(TRAP, descent(500), start=0).best == 0


@pytest.mark.parametrize("height", [1, inf])
def test_descent_crosses_a_plateau(height):
    assert minimize(Ring(*[height] * 4, 0, *[height] * 3), descent(500), start=0).best == 4


@pytest.mark.parametrize(
    "method", [restarts(10, 20), uphill_steps(500, 0.1), annealing(500, 3, 0.99)]
)
def test_the_other_methods_escape(method):
    found = minimize(TRAP, method, start=0)
    assert (found.best, found.best_energy) == (3, 0)
    assert (found.iterations, found.descents) == (
        method.iterations * method.descents,
        method.descents,
    )


@pytest.mark.parametrize(
    ("method", "chance"), [(annealing(8000, 2, 1), exp(-3 / 2)), (uphill_steps(8000, 0.4), 0.4)]
)
def test_time_is_shared_between_two_heights_as_the_chance_of_rising_says(method, chance):
    places = [now.state for now in watch(Ring(0, 3), method, every=1)]
    assert places.count(1) / places.count(0) == pytest.approx(chance, rel=0.1)


def test_the_temperature_may_sink_to_zero():
    assert minimize(TRAP, annealing(500, 1, 0.01)).temperature == 0


def test_reports_do_not_change_the_walk():
    method = Method(35, descents=3, temperature=2, decay=0.9)
    each = list(watch(TRAP, method, every=1))
    some = list(watch(TRAP, method, every=10))
    assert all(now in each for now in some) and some[-1] == each[-1] == minimize(TRAP, method)
    assert set(range(0, 105, 10)) <= {now.iterations for now in some}
    assert all(
        now.best_energy == min(n.energy for n in each[: i + 1]) for i, now in enumerate(each)
    )


def test_an_endless_search_stops_at_enough_or_at_its_time_limit():
    assert minimize(TRAP, Method(10**18, uphill=1, enough=0)).state == 3
    assert minimize(TRAP, descent(10**18), time_limit=0.01).iterations < 10**18


@pytest.mark.parametrize(
    "wrong", [{"uphill": 2}, {"decay": 0}, {"decay": 1.1}, {"temperature": nan}, {"descents": 0}]
)
def test_impossible_settings_are_refused(wrong):
    with pytest.raises(InputError):
        Method(10, **wrong)


def test_dice_are_splitmix64_and_can_be_copied():
    dice = Dice()
    dice.counter = 0
    twin = copy.copy(dice)
    assert dice.random() == twin.random() == (0xE220A8397B1DCDAF >> 11) / 2**53

"""What a player's own methods may return."""

import json
from itertools import count

import numpy as np
import pytest

from gofai import InputError
from gofai.games.matches import Clocks, Match
from gofai.games.players import PLAYERS, Budget, Decision, Player
from tests.games.built_in import built_in

NIM = built_in("nim", "interpreter")


@pytest.mark.parametrize(
    ("base", "hook", "result"),
    [
        ("alphabeta", "evaluate", None),
        ("minimax", "evaluate", "50"),
        ("mcts", "evaluate", float("nan")),
        ("auto", "estimate", [50]),
        ("uct", "estimate", [[50]]),
        ("flat", "estimate", []),
        ("legal", "think", ("leave", "a", "1")),
    ],
)
def test_a_wrong_result_is_blamed_on_its_method(base, hook, result):
    def method(*_):
        return result

    player = type("Own", (PLAYERS[base],), {hook: method})(NIM, "first", seed=1)
    with pytest.raises(InputError, match="method must return") as refusal:
        player.choose(NIM.initial, Budget(effort=200))
    assert (refusal.value.file, refusal.value.line) == (__file__, method.__code__.co_firstlineno)


def test_an_evaluation_that_is_a_setting_is_checked_too():
    player = PLAYERS["alphabeta"].configured(evaluation=lambda *_: None)(NIM, "first")
    with pytest.raises(InputError, match="a number from 0 to 100, not"):
        player.choose(NIM.initial, Budget(effort=200))


class Network(PLAYERS["mcts"]):
    def estimate(self, states, count, meter):
        return np.full((len(states), 2), 50, dtype=np.float32)


def test_numpys_numbers_reach_the_record():
    record = Match(NIM, [f"{__file__}:Network", "legal"], clocks=Clocks(effort=20), seed=1).run()
    assert json.loads(str(record))["values"][0][0] == 50


def test_a_move_may_be_given_as_text():
    class Typist(Player):
        def think(self, state, moves, meter):
            return Decision("(LEAVE a 1)")

    assert Typist(NIM, "first").choose(NIM.initial).move == ("leave", "a", "1")


@pytest.mark.parametrize("looks", [110, 130, 400, 409])
def test_the_move_at_which_the_clock_stops_does_not_stand_out(looks):
    """In the opening, Breakthrough's evaluation hardly depends on the move."""
    game, looked = built_in("breakthrough", "interpreter"), count()
    budget = Budget(stop=lambda: next(looked) > looks)
    decision = PLAYERS["auto"](game, "white", seed=1).choose(game.initial, budget)
    values = [found.value for found in decision.values.values()]
    assert max(values) - min(values) < 2

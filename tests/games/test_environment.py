import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

from gofai.games.environment import env, parallel_env
from tests.games.built_in import ENDLESS, PENNIES, built_in, interpreted

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # Advice, such as on agents' names.


@pytest.mark.parametrize(
    "name", ["tictactoe", "goofspiel", "trio", "montyhall", "eightpuzzle", None]
)
def test_passes_the_checkers_of_pettingzoo(name):
    game = built_in(name) if name else interpreted(PENNIES)
    parallel_api_test(parallel_env(game), num_cycles=30)
    parallel_seed_test(lambda: parallel_env(game), num_cycles=10)
    api_test(env(game), num_cycles=30)
    seed_test(lambda: env(game), num_cycles=10)


def test_a_game_of_tic_tac_toe():
    game = parallel_env(built_in("tictactoe"), render_mode="ansi")
    observations, _ = game.reset(seed=1)
    assert observations["white"]["observation"].shape == (29,)
    assert observations["black"]["action_mask"].tolist() == [0] * 9 + [1]
    for white, black in [(0, 9), (9, 3), (1, 9), (9, 4), (2, 9)]:
        _, rewards, ended, _, infos = game.step({"white": white, "black": black})
        assert not any(info["replaced"] for info in infos.values())
    assert (rewards, all(ended.values()), game.agents) == ({"white": 1, "black": 0}, True, [])
    assert "1 x x x" in game.render()


def test_what_is_hidden_is_not_observed():
    game, states, seen = parallel_env(built_in("montyhall")), set(), set()
    for seed in range(20):
        pick = game.reset(seed=seed)[0]["guest"]["action_mask"].argmax()
        seen.add(game.step({"guest": pick})[0]["guest"]["observation"].tobytes())
        states.add(game.position.state)
    assert (len(states), len(seen)) == (3, 1)


def test_an_illegal_action_is_replaced_and_an_endless_game_is_cut():
    game = parallel_env(interpreted(ENDLESS), max_steps=1)
    game.reset(seed=1)
    _, _, ended, cut, infos = game.step({"lamp": 77})
    assert (ended["lamp"], cut["lamp"], infos["lamp"]["replaced"]) == (False, True, True)

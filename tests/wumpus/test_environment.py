import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from gofai import InputError
from gofai.wumpus import COURSE_CAVE
from gofai.wumpus.environment import WumpusEnv

NAME = "gofai.wumpus.environment:gofai/WumpusWorld-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", ["course", "rocks", "aima"])
def test_gymnasiums_own_checker_passes(rules):
    check_env(gymnasium.make(NAME, rules=rules, size=(5, 3)).unwrapped)


def test_rewards_and_observations_follow_the_game():
    env = WumpusEnv(rules="rocks", cave=COURSE_CAVE, render_mode="ansi")
    env.reset()
    game = ["Up", "Shoot", "Right", "Step", "Toss", "Step"]
    seen, rewards, ended, *_ = zip(*(env.step(env.actions.index(a)) for a in game), strict=True)
    assert rewards == (0, 100, 0, 0, 0, 0)
    assert ended == (False,) * 5 + (True,)
    assert seen[1]["percept"].tolist() == [0, 0, 0, 0, 1]
    assert (seen[4]["toss"], *seen[4]["position"], *seen[4]["holding"]) == (2, 1, 0, 0, 0, 4)
    assert "P>" in env.render()
    with pytest.raises(InputError, match="from 0 to 8"):
        env.step(-1)


def test_a_seed_fixes_a_sequence_of_different_caves():
    def caves():
        env = WumpusEnv()
        return [env.reset(seed=seed) and env.world.cave for seed in (3, None, None)]

    assert caves() == caves()
    assert len(set(caves())) == 3

"""The Wumpus World as a Gymnasium environment. It needs the `rl` extra.

>>> env = gymnasium.make("gofai/WumpusWorld-v0", rules="aima", size=4)
>>> observation, info = env.reset(seed=1)
>>> climb = env.unwrapped.actions.index("Climb")
>>> observation, reward, terminated, truncated, info = env.step(climb)
>>> reward, terminated, info["status"]
(-1.0, True, 'left')
"""

from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces

from gofai.errors import InputError, excerpt
from gofai.wumpus.cave import HOME, Cave, Facing, Size, dimensions
from gofai.wumpus.generate import PIT_CHANCE, random_cave
from gofai.wumpus.notation import as_cave
from gofai.wumpus.pictures import draw_cave
from gofai.wumpus.rules import rule_set
from gofai.wumpus.world import World

__all__ = ["WumpusEnv"]

Observation: TypeAlias = dict[str, Any]
Info: TypeAlias = dict[str, Any]

MAX_EPISODE_STEPS = 1000


class WumpusEnv(gymnasium.Env[Observation, int]):
    """A new random cave at each reset, unless `cave` fixes one. A reward is a change of score.

    An action is an index into `actions`. An observation holds only what an agent could know:

    percept   stench, breeze, glitter, bump, scream
    toss      0 if no rock was tossed, 1 if it clinked, 2 if it fell into a pit
    position  squares east and north of home
    facing    0 to 3 for north, east, south, west
    holding   the gold (0 or 1), arrows, rocks
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        *,
        rules: str = "aima",
        size: Size = 4,
        pit_chance: float = PIT_CHANCE,
        solvable: bool = False,
        cave: Cave | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise InputError(f"unknown render mode {excerpt(render_mode)}: use ansi")
        self.rules, self.render_mode = rule_set(rules), render_mode
        self.actions = self.rules.actions
        self._cave = None if cave is None else as_cave(cave)
        self._pit_chance, self._solvable = pit_chance, solvable
        self._size = self._cave.size if self._cave else dimensions(size)
        self.action_space = spaces.Discrete(len(self.actions))  # type: ignore[assignment]
        self.observation_space = spaces.Dict(
            percept=spaces.MultiBinary(5),
            toss=spaces.Discrete(3),
            position=spaces.MultiDiscrete(list(self._size)),
            facing=spaces.Discrete(len(Facing)),
            holding=spaces.MultiDiscrete([2, self.rules.arrows + 1, self.rules.rocks + 1]),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        cave = self._cave or random_cave(
            self._size,
            seed=int(self.np_random.integers(2**63)),
            pit_chance=self._pit_chance,
            solvable=self._solvable,
        )
        self.world = World(cave, self.rules)
        self.state = self.world.initial
        return self._observation(), self._info()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        if not self.action_space.contains(action):
            raise InputError(f"an action is a number from 0 to {len(self.actions) - 1}")
        before, self.state = self.state, self.world.step(self.state, self.actions[action])
        reward = float(self.state.score - before.score)
        return self._observation(), reward, self.state.is_over, False, self._info()

    def render(self) -> Any:
        return draw_cave(self.world.cave, self.state) if self.render_mode else None

    def _observation(self) -> Observation:
        """Encode the percept, position, facing and inventory as Gymnasium's observation."""
        state = self.state
        *senses, clink = self.world.percept(state)
        return {
            "percept": np.array(senses, dtype=np.int8),
            "toss": np.int64([None, True, False].index(clink)),
            "position": np.array(state.square, dtype=np.int64) - HOME,
            "facing": np.int64(list(Facing).index(state.facing)),
            "holding": np.array([state.has_gold, state.arrows, state.rocks], dtype=np.int64),
        }

    def _info(self) -> Info:
        """Return Gymnasium's `info` dictionary: the score and the game's status."""
        return {"score": self.state.score, "status": self.state.status.value}


gymnasium.register(
    "gofai/WumpusWorld-v0",
    entry_point="gofai.wumpus.environment:WumpusEnv",
    max_episode_steps=MAX_EPISODE_STEPS,
)

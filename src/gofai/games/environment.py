"""Wrap any GDL game as a PettingZoo environment. This needs the `rl` extra.

Every role but chance is an agent, and all act on every step. An observation holds `observation`,
a bit for each proposition, and `action_mask`, a bit for each action. The reward is the goal as a
share of 100, at the end.
"""

import random
import zlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv, ParallelEnv
from pettingzoo.utils import parallel_to_aec

from gofai.errors import InputError
from gofai.games.game import MAX_STEPS, Game, as_game
from gofai.games.terms import kif
from gofai.games.tools.board import draw_state
from gofai.games.walk import look
from gofai.logic.terms import Term
from gofai.seeding import seeded
from gofai.text import FilePath

__all__ = ["env", "parallel_env"]

Observation: TypeAlias = dict[str, NDArray[np.int8]]
Infos: TypeAlias = dict[str, dict[str, Any]]

UNLISTED = 4096  # The number of bits or actions if the game has no list of them.


def parallel_env(
    game: Game | FilePath = "tictactoe",
    *,
    max_steps: int = MAX_STEPS,
    render_mode: str | None = None,
) -> "GameEnv":
    """Make an environment in which all agents act at once, from a game, a file or a name."""
    return GameEnv(as_game(game), max_steps=max_steps, render_mode=render_mode)


def env(
    game: Game | FilePath = "tictactoe",
    *,
    max_steps: int = MAX_STEPS,
    render_mode: str | None = None,
) -> AECEnv:
    """Make the environment in which agents act one after another."""
    return parallel_to_aec(parallel_env(game, max_steps=max_steps, render_mode=render_mode))


class GameEnv(ParallelEnv):  # type: ignore[misc]
    """A game as a parallel environment. An illegal action is replaced by a random legal one.

    If the game has no list of propositions, facts are hashed to bits. In a game with `sees`, an
    agent observes only its percepts and its own move, which are hashed too. If the game has no list
    of moves, action k is the k-th legal move.
    """

    def __init__(self, game: Game, *, max_steps: int, render_mode: str | None) -> None:
        self.metadata = {"name": "gofai_gdl_v0", "render_modes": ["ansi"]}
        self.game, self.max_steps, self.render_mode = game, max_steps, render_mode
        self.roles = {kif(role): role for role in game.description.seated_roles}
        self.possible_agents = list(self.roles)
        self.agents: list[str] = []
        self.hidden = game.description.hides_information
        listed = None if self.hidden else game.propositions
        self.bits = {fact: bit for bit, fact in enumerate(listed or ())}
        self.moves = {agent: (game.actions or {}).get(role) for agent, role in self.roles.items()}
        sizes = {agent: len(moves) if moves else UNLISTED for agent, moves in self.moves.items()}
        self.action_spaces = {agent: spaces.Discrete(size) for agent, size in sizes.items()}
        self.observation_spaces = {
            agent: spaces.Dict(observation=flags(len(self.bits) or UNLISTED), action_mask=flags(n))
            for agent, n in sizes.items()
        }
        self.rng = random.Random()
        self.position, self.steps = look(game, game.initial), 0

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Start a new game, and return each agent's observation and info."""
        if seed is not None:
            self.rng = seeded(seed)
        self.position, self.steps = look(self.game, self.game.initial), 0
        self.agents = list(self.possible_agents) if self.position.playable else []
        return {a: self.observe(a, ()) for a in self.agents}, {a: {} for a in self.agents}

    def step(
        self, actions: Mapping[str, int]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Make a joint move. Return observations, rewards, terminations, truncations and infos."""
        game, before, agents = self.game, self.position, self.agents
        if not agents:
            return {}, {}, {}, {}, {}
        chosen = {agent: self.legal(agent).get(int(actions.get(agent, -1))) for agent in agents}
        moves = [
            chosen.get(kif(role)) or self.rng.choice(legal)
            for role, legal in zip(game.roles, before.legal, strict=True)
        ]
        after = self.position = look(game, game.next(before.state, moves))
        self.steps += 1
        cut = not after.terminal and (not after.playable or self.steps >= self.max_steps)
        self.agents = [] if after.terminal or cut else agents
        observations, rewards, infos = {}, {}, {}
        for agent, role in self.roles.items():
            index = game.roles.index(role)
            percepts = game.sees(before.state, moves, role)
            observations[agent] = self.observe(agent, [("did", moves[index]), *percepts])
            rewards[agent] = (after.goals[index] or 0) / 100 if after.terminal else 0.0
            infos[agent] = {"move": kif(moves[index]), "replaced": chosen[agent] is None}
        ended = dict.fromkeys(agents, after.terminal)
        return observations, rewards, ended, dict.fromkeys(agents, cut), infos

    def legal(self, agent: str) -> dict[int, Term]:
        """Map the agent's legal actions to the moves that they stand for."""
        legal = self.position.legal[self.game.roles.index(self.roles[agent])]
        if not (listed := self.moves[agent]):
            return dict(enumerate(legal[:UNLISTED]))
        wanted = set(legal)
        found = {action: move for action, move in enumerate(listed) if move in wanted}
        if len(found) < len(wanted):
            raise InputError(f"{min(map(kif, wanted - set(listed)))} is legal, but is not an input")
        return found

    def observe(self, agent: str, percepts: Sequence[Term]) -> Observation:
        """Encode the state, or the percepts if it is hidden, with a mask of the legal actions."""
        terms = percepts if self.hidden else self.game.facts(self.position.state)
        return {
            "observation": bit_array(map(self.bit, terms), len(self.bits) or UNLISTED),
            "action_mask": bit_array(self.legal(agent), int(self.action_spaces[agent].n)),
        }

    def bit(self, term: Term) -> int:
        """Return a fact's index in an observation. If the game has no base, hash the fact."""
        if not self.bits:
            return zlib.crc32(kif(term).encode()) % UNLISTED
        if term not in self.bits:
            raise InputError(f"{kif(term)} is true, but is not in the base")
        return self.bits[term]

    def render(self) -> str:
        """Draw the current state as text."""
        return draw_state(self.game, self.position.state)


def flags(size: int) -> spaces.Box:
    """Make the space of vectors of `size` zeros and ones."""
    return spaces.Box(0, 1, (size,), np.int8)


def bit_array(ones: Iterable[int], size: int) -> NDArray[np.int8]:
    """Make a vector of `size` zeros, with ones at the given indices."""
    bits = np.zeros(size, np.int8)
    bits[list(ones)] = 1
    return bits

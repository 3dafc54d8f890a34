"""Step thousands of games at once, as numpy arrays, for reinforcement learning.

Inside, each fact and each move has a row of bits, with a bit for each game.
"""

from collections.abc import Sequence
from itertools import pairwise
from operator import index
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gofai.errors import InputError, warn
from gofai.games.circuit import layout
from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.lanes import LANES, WORDS
from gofai.games.circuit.machine import Program
from gofai.games.circuit.stepping import Stepper
from gofai.games.game import Game
from gofai.games.terms import kif, score
from gofai.logic.terms import Term
from gofai.text import FilePath

Bits: TypeAlias = NDArray[np.uint64]
Flags: TypeAlias = NDArray[np.bool_]
Integers: TypeAlias = NDArray[np.int64]

NO_MOVES = np.empty((0, 0), np.int64)


class Batch:
    """Many copies of one game, stepped together. A copy that ends starts again.

    >>> batch = Batch("tictactoe", 1000)
    >>> batch.facts.shape, batch.legal("white").shape
    ((1000, 29), (1000, 10))
    >>> for turn in range(7):  # Each role takes its first legal move.
    ...     first = [batch.legal(role).argmax(axis=1) for role in batch.game.roles]
    ...     ended, goals = batch.step(np.column_stack(first))
    >>> print(ended.all(), goals[0])
    True [100   0]
    """

    RANDOM = -1
    """The action that stands for a uniformly random legal one."""

    def __init__(self, game: Game | FilePath, size: int, *, seed: Any = None) -> None:
        """Start `size` copies of a game, a file or a name. `seed` goes to numpy's `default_rng`."""
        if index(size) < 1:
            raise InputError(f"a batch needs at least 1 game, not {size}")
        if not isinstance(game, Game):
            game = Game.load(game, engine="circuit")
        if not isinstance(game, Circuit):
            game = Game.of(game.description, engine="circuit")
        assert isinstance(game, Circuit)
        self.game, self.size, self.rng = game, index(size), np.random.default_rng(seed)
        net = game.blueprint
        self._bounds = layout.bounds(net.moves)
        self._propositions = Numbering(game.propositions, net.facts, "true, but is not in the base")
        self._actions = [
            Numbering(game.actions[role], moves, "legal, but is not an input")
            for role, moves in zip(game.roles, net.moves, strict=True)
        ]
        self._bytes, bits = np.divmod(np.arange(self.size), 8)  # Where each game is in a row.
        self._masks = (1 << bits).astype(np.uint8)
        self._stepper = Stepper(self.game.tables)
        self._all = self._packed(np.ones(self.size, bool))
        nothing = np.zeros((len(net.facts), len(self._all)), np.uint64)
        self._first_facts = self._run(self.game.tables.init, nothing)
        self._first_legal = self._run(self.game.tables.legal, self._first_facts)
        if self._over(self._first_legal).any():
            raise InputError("the game is over before its first move, so it cannot be stepped")
        self.reset()

    def __len__(self) -> int:
        return self.size

    def reset(self) -> None:
        """Put every game at the initial state."""
        self._facts, self._legal = self._first_facts, self._first_legal

    @property
    def facts(self) -> Flags:
        """For each game, which of `game.propositions` are true."""
        return self._unpacked(self._propositions.arrange(self._facts)).T

    def legal(self, role: Term) -> Flags:
        """Flag, for each game, which of `game.actions[role]` are legal."""
        return self._unpacked(self._legal_actions(self.game.roles.index(self.game.role(role)))).T

    def step(self, actions: ArrayLike) -> tuple[Flags, Integers]:
        """Make a joint move in each game. Return which games ended, and their goals (else 0).

        Actions and goals have a row for each game and a column for each role. Without a column
        for chance, its actions are drawn. If any action is illegal, no game moves.
        """
        columns = enumerate(self._columns(np.asarray(actions)))
        moves = np.column_stack([self._moves(role, column) for role, column in columns])
        facts = self._run(self.game.tables.next, self._facts, moves)
        legal = self._run(self.game.tables.legal, facts)
        over = self._over(legal)
        if (over & ~legal[-1]).any():
            warn("a role has no legal move before the end, so that game starts again")
        ended = self._unpacked(over)
        goals = self._goals(facts, over)
        self._facts = facts & ~over | self._first_facts & over
        self._legal = legal & ~over | self._first_legal & over
        return ended, goals

    def _columns(self, actions: NDArray[Any]) -> list[Integers]:
        """Split the actions into a column for each role."""
        roles, chance = self.game.roles, self.game.description.chance
        if actions.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {actions.dtype}")
        table = actions[:, None] if actions.ndim == 1 else actions
        columns = list(table.astype(np.int64).T) if table.ndim == 2 else []
        if chance is not None and len(columns) == len(roles) - 1:
            columns.insert(roles.index(chance), np.full(self.size, self.RANDOM))
        if len(columns) != len(roles) or table.shape[:1] != (self.size,):
            wanted = self.size, len(roles)
            raise InputError(f"actions must be games by roles, {wanted}, not {actions.shape}")
        return columns

    def _moves(self, role: int, actions: Integers) -> Integers:
        """Find the circuit's numbers for a role's actions, which must be legal."""
        numbering, legal = self._actions[role], self._legal_actions(role)
        if (drawn := actions == self.RANDOM).any():
            counts = self._unpacked(legal).cumsum(axis=0, dtype=np.int32)
            draws = (counts > self.rng.integers(counts[-1])).argmax(axis=0)
            actions = np.where(drawn, draws, actions)
        known = (actions >= 0) & (actions < len(legal))
        table = legal.view(np.uint8)
        bits = table.take(actions * table.shape[1] + self._bytes, mode="clip") & self._masks
        if not (allowed := known & (bits != 0)).all():
            game = allowed.argmin()
            move = kif(numbering.listed[actions[game]]) if known[game] else "no move"
            whose = f"for {self.game.roles[role]} in game {game}"
            raise InputError(f"action {actions[game]}, which is {move}, is not legal {whose}")
        return numbering.places.take(actions) + self._bounds[role]

    def _legal_actions(self, role: int) -> Bits:
        """Return a row for each of a role's actions, with a bit for each game where it is legal."""
        return self._actions[role].arrange(self._legal[self._bounds[role] : self._bounds[role + 1]])

    def _over(self, legal: Bits) -> Bits:
        """Flag the games that are terminal, or in which a role has no move."""
        over: Bits = legal[-1]
        for first, last in pairwise(self._bounds):
            over = over | ~np.bitwise_or.reduce(legal[first:last])
        return over & self._all

    def _goals(self, facts: Bits, over: Bits) -> Integers:
        """Find the goals of the games that are over. One that is no single number counts as 0."""
        values = self.game.blueprint.goals
        goals = np.zeros((self.size, len(values)), np.int64)
        if over.any():
            games = np.flatnonzero(self._unpacked(over))
            reached = self._unpacked(self._run(self.game.tables.goal, facts)).take(games, axis=1)
            for role, (first, last) in enumerate(pairwise(layout.bounds(values))):
                own, scores = reached[first:last], [score(value) or 0 for value in values[role]]
                goals[games, role] = (scores @ own) * (own.sum(axis=0) == 1)
        return goals

    def _run(self, program: Program, facts: Bits, moves: Integers = NO_MOVES) -> Bits:
        """Run one of the circuit's programs on all games, `LANES` games at a time."""
        stepper, parts = self._stepper, []
        for first in range(0, self.size, LANES):
            stepper.facts[:] = facts[:, first // 64 :][:, :WORDS]
            outputs = stepper.run(program, moves[first : first + LANES])
            parts.append(outputs & self._all[first // 64 :][:WORDS])
        return np.hstack(parts)

    def _packed(self, flags: Flags) -> Bits:
        """Pack one flag per game into 64-bit words, padded to a multiple of `LANES` bits."""
        padded = np.pad(flags, (0, -self.size % LANES))
        return np.packbits(padded, bitorder="little").view(np.uint64)

    def _unpacked(self, bits: Bits) -> Flags:
        """Unpack 64-bit words into one flag per game."""
        return np.unpackbits(bits.view(np.uint8), -1, self.size, "little").view(np.bool_)


class Numbering:
    """A map from the terms that grounding found to those that `base` or `input` declares."""

    def __init__(self, listed: Sequence[Term], found: Sequence[Term], error_text: str) -> None:
        numbers = {term: number for number, term in enumerate(found)}
        self.listed, self.found, self.error_text = listed, found, error_text
        self.places = np.array([numbers.get(term, len(found)) for term in listed], np.int64)
        self.unlisted = np.setdiff1d(np.arange(len(found)), self.places)

    def arrange(self, rows: Bits) -> Bits:
        """Reorder rows from grounding's order to the declared one. Refuse an undeclared term."""
        if (undeclared := rows[self.unlisted]).any():
            term = self.found[self.unlisted[undeclared.any(axis=1).argmax()]]
            raise InputError(f"{kif(term)} is {self.error_text}")
        return np.concatenate([rows, np.zeros((1, rows.shape[1]), np.uint64)])[self.places]

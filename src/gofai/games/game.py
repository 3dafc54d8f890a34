"""A game as a state machine: the interface that the interpreter and the circuit both implement."""

import random
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from numbers import Integral
from operator import index
from os import PathLike
from os.path import isfile
from typing import Any, NamedTuple, TypeAlias

from gofai.deadline import checkpoint
from gofai.drawing.markup import Drawn
from gofai.errors import InputError, blaming, excerpt, warn
from gofai.games.description import Description
from gofai.games.library import NAMES, locate
from gofai.games.terms import WORST, Catalogue, counted_goal, is_bad_goal, kif, score
from gofai.logic.terms import Atom, Term
from gofai.text import FilePath

State: TypeAlias = Any  # Immutable and hashable; its content depends on the engine.

TIME_LIMIT = 20.0
MEMORY_LIMIT = 4 * 2**30
MAX_STEPS = 10_000
MAX_BAD_GOALS = 3  # The most warnings about invalid goal values in one search.


class Caps(NamedTuple):
    """Limits on building a circuit: processor seconds, bytes, and a function that cancels it."""

    seconds: float = TIME_LIMIT
    memory: int = MEMORY_LIMIT
    stop: Callable[[], bool] | None = None


BUILDERS: dict[str, Callable[[Description, Caps], "Game"]] = {}
"""The function that builds each engine. `engines` fills it in, so that none is imported here."""


class Tally(NamedTuple):
    """The results of some playouts."""

    goals: list[list[float]]
    """The mean goals, by state and role."""
    steps: int
    """The joint moves in all the playouts."""
    cut_off: int
    """The playouts that had not ended after `max_steps`."""


class DrawnState(Drawn):
    """A state that a notebook can draw. Its class knows its game, so it needs no more memory."""

    __slots__ = ()
    game: "Game"


class Game(ABC):
    """A game's roles, initial state, legal moves, next states and goals.

    >>> game = Game.parse('''
    ...     (role robot) (init (at home))
    ...     (<= (legal robot (go shop)) (true (at home)))
    ...     (<= (next (at ?place)) (does robot (go ?place)))
    ...     (<= terminal (true (at shop)))
    ...     (goal robot 100)''', engine="interpreter")
    >>> [move] = game.legal(game.initial, "robot")
    >>> print(move)
    (go shop)
    >>> game.is_terminal(game.next(game.initial, [move]))
    True

    A role, a move or a fact may be given as KIF text, in any case.

    >>> print(*game.facts(game.next(game.initial, ["(GO shop)"])))
    (at shop)
    """

    engine: str
    initial: State
    notice: str | None = None
    """Why `auto` fell back to the interpreter, if it did."""

    def __init__(self, description: Description) -> None:
        if not isinstance(description, Description):
            raise TypeError("a game is made from a Description: see Game.load and Game.parse")
        self.description = description
        self.roles = description.roles
        chance = description.chance
        self.chance_index = None if chance is None else self.roles.index(chance)
        self._in_order = Catalogue().in_order
        self._symbols = {*description.spellings.values()}
        self.bad_goals: set[str] = set()  # The warnings that `payoff` has given in this search.

    @staticmethod
    def load(
        path: FilePath,
        *,
        engine: str = "auto",
        time_limit: float = TIME_LIMIT,
        memory_limit: int = MEMORY_LIMIT,
    ) -> "Game":
        """Load the game in a file, or the built-in game of that name.

        The limits, in seconds of processor time and in bytes, are for building its circuit.
        """
        if not isinstance(path, str | PathLike):
            raise TypeError(f"a game is loaded from a path or a name, not {excerpt(path)}")
        if str(path).lstrip().startswith(("(", ";")) and not isfile(path):  # noqa: PTH113
            raise InputError("these are rules, and not a file's name: give them to Game.parse")
        if str(path).isalnum() and not locate(path).exists():
            cause = f"is neither a file nor a built-in game ({', '.join(NAMES)})"
            raise InputError(cause, file=str(path))
        description = Description.load(locate(path))
        with blaming(path):
            return Game.of(
                description, engine=engine, time_limit=time_limit, memory_limit=memory_limit
            )

    @staticmethod
    def parse(
        text: str,
        *,
        format: str | None = None,
        engine: str = "auto",
        time_limit: float = TIME_LIMIT,
        memory_limit: int = MEMORY_LIMIT,
    ) -> "Game":
        """Read a game from the text of its rules."""
        if not isinstance(text, str):
            raise TypeError(f"rules are text, not {type(text).__name__}: Game.load reads a file")
        description = Description.parse(text, format=format)
        return Game.of(description, engine=engine, time_limit=time_limit, memory_limit=memory_limit)

    @staticmethod
    def of(
        description: Description,
        *,
        engine: str = "auto",
        time_limit: float = TIME_LIMIT,
        memory_limit: int = MEMORY_LIMIT,
        stop: Callable[[], bool] | None = None,
    ) -> "Game":
        """Build the game of a description. Building the circuit ends once `stop()` is true."""
        if not isinstance(description, Description):
            raise TypeError("Game.of takes a Description: see Game.load and Game.parse")
        if engine not in BUILDERS:
            raise InputError(f"{excerpt(engine)} is no engine: choose from {', '.join(BUILDERS)}")
        return BUILDERS[engine](description, Caps(time_limit, memory_limit, stop))

    def _state_class(self, plain: type) -> Any:
        """Subclass `bytes` or `frozenset` so that states draw, but pickle as the plain type."""
        members = {"__slots__": (), "game": self, "__reduce__": lambda s: (plain, (plain(s),))}
        return type(plain.__name__, (DrawnState, plain), members)

    # Each engine implements these. It returns terms through `_in_order`, which sorts them.

    @abstractmethod
    def legal(self, state: State, role: Term) -> Sequence[Term]:
        """List the moves that a role may make."""

    @abstractmethod
    def next(self, state: State, moves: Sequence[Term]) -> State:
        """Compute the state after one legal move by each role, in role order."""

    @abstractmethod
    def is_terminal(self, state: State) -> bool:
        """Tell whether the game is over. Ask this first: a terminal state may still have moves."""

    @abstractmethod
    def goal_values(self, state: State, role: Term) -> Sequence[Term]:
        """List every value that the rules give as the role's goal. There should be one."""

    @abstractmethod
    def sees(self, state: State, moves: Sequence[Term], role: Term) -> Sequence[Term]:
        """List what a role perceives when the moves are made."""

    @abstractmethod
    def facts(self, state: State) -> Sequence[Term]:
        """List what is true in a state."""

    @abstractmethod
    def state(self, facts: Iterable[Term]) -> State:
        """Make the state in which just these facts are true."""

    @abstractmethod
    def static_atoms(self, relation: str, arity: int) -> Iterable[Atom]:
        """List the atoms of a relation, such as `base`, that holds whatever the state."""

    # The rest is built on the methods above.

    def goal(self, state: State, role: Term) -> int | None:
        """Return the role's score, or None where the rules give no single number."""
        values = self.goal_values(state, role)
        return score(values[0]) if len(values) == 1 else None

    def goals(self, state: State) -> tuple[int | None, ...]:
        """Return each role's `goal`, in role order."""
        return tuple([self.goal(state, role) for role in self.roles])

    def payoff(self, end: State, role: Term) -> int:
        """Score a state in which play has stopped, as every search does: from 0 to 100.

        A deadlock, where the game is not over but a role has no move, is worth 0. A goal that is
        not one whole number in that range is counted by `counted_goal`, with a warning.
        """
        if not self.is_terminal(end):
            return WORST
        values = self.goal_values(end, role)
        counted = counted_goal(values)
        if is_bad_goal(values) and role != self.description.chance:
            goal = f"the goal {' and '.join(map(kif, values))[:60]}" if values else "no goal"
            cause = f"{role} can end with {goal}, which is counted as {counted}"
            if cause not in self.bad_goals and len(self.bad_goals) < MAX_BAD_GOALS:
                self.bad_goals.add(cause)
                warn(f"the rules have a fault: {cause}")
        return counted

    def payoffs(self, end: State) -> list[int]:
        """List each role's `payoff`."""
        return [self.payoff(end, role) for role in self.roles]

    def goals_so_far(self, state: State) -> list[int]:
        """Score the last state of a playout, which may have been cut off before the end."""
        if self.is_terminal(state):
            return self.payoffs(state)
        return [counted_goal(self.goal_values(state, role)) for role in self.roles]

    def term(self, text: str) -> Term:
        """Read a move, role or fact from KIF text in any case, and spell it as the game does."""
        return self.description.term(text)

    def role(self, name: Term) -> Term:
        """Find a role, from its text in any case."""
        if name not in self.roles and (name := self._read(name)) not in self.roles:
            roles = ", ".join(map(kif, self.roles))
            raise InputError(f"{excerpt(kif(name))} is not a role: choose from {roles}")
        return name

    def _read(self, given: object) -> Term:
        """Read the term that a caller means by a text, a whole number, or a tuple of these."""
        if isinstance(given, str):
            return given if given in self._symbols else self.term(given)
        if isinstance(given, tuple):
            return tuple(map(self._read, given))
        if isinstance(given, Integral):
            return str(given)
        raise TypeError(f"a role, a move or a fact is a term or its text, not {excerpt(given)}")

    def _listed_in(self, given: Iterable[Term]) -> Iterable[Term]:
        """Parse a text into terms. Return any other collection as it is."""
        if isinstance(given, str):
            return self.description.terms(given)
        return given

    def _joint_move(self, moves: Sequence[Term]) -> Sequence[Term]:
        """Read a joint move from a sequence in role order, one text, or a mapping by role."""
        if isinstance(moves, Mapping):
            by_role = {self.role(role): move for role, move in moves.items()}
            moves = [by_role[role] for role in self.roles if role in by_role]
        moves = list(self._listed_in(moves))
        if len(moves) != len(self.roles):
            raise InputError(f"expected {len(self.roles)} moves, one a role, not {len(moves)}")
        return moves

    @cached_property
    def propositions(self) -> Sequence[Term] | None:
        """The facts that a state may hold: the `base`, or else those that grounding finds.

        None if the rules neither declare them nor have been grounded.
        """
        return self._in_order(atom[1] for atom in self.static_atoms("base", 1)) or None

    @cached_property
    def actions(self) -> dict[Term, Sequence[Term]] | None:
        """The moves that each role may ever make: the `input`, or else as for `propositions`."""
        inputs = list(self.static_atoms("input", 2))
        if not inputs:
            return None
        return {
            role: self._in_order(move for _, mover, move in inputs if mover == role)
            for role in self.roles
        }

    def random_steps(self, state: State, rng: random.Random) -> Iterator[tuple[list[Term], State]]:
        """Yield uniformly random joint moves, each with the state after it, until play stops."""
        while not self.is_terminal(state):
            checkpoint()
            choices = [self.legal(state, role) for role in self.roles]
            if not all(choices):
                return
            moves = [rng.choice(legal) for legal in choices]
            yield moves, (state := self.next(state, moves))

    def playout(
        self, state: State, rng: random.Random, *, max_steps: int = MAX_STEPS
    ) -> tuple[State, int]:
        """Play at most `max_steps` random steps. Return the last state and the number of steps."""
        steps = 0
        for _, after in islice(self.random_steps(state, rng), min(max_steps, sys.maxsize)):
            state, steps = after, steps + 1
        return state, steps

    def playouts(
        self,
        states: Sequence[State],
        count: int = 1,
        seed: int | None = None,
        *,
        max_steps: int = MAX_STEPS,
    ) -> list[list[float]]:
        """Average each role's goal over `count` random playouts from each state."""
        return self.tally(states, count, seed, max_steps=max_steps).goals

    def tally(
        self,
        states: Sequence[State],
        count: int = 1,
        seed: int | None = None,
        *,
        max_steps: int = MAX_STEPS,
    ) -> Tally:
        """Play as `playouts` does, and also count the steps and the unfinished playouts."""
        if count < 1 or max_steps < 0:
            raise InputError("playouts need a count of at least 1, and max_steps of at least 0")
        if isinstance(states, bytes | frozenset):
            raise TypeError("playouts start from a list of states, such as [game.initial]")
        return self._tally(states, index(count), None if seed is None else index(seed), max_steps)

    def _tally(self, states: Sequence[State], count: int, seed: int | None, limit: int) -> Tally:
        """Run `count` random playouts from each state, and average each role's goals."""
        rng = random.Random(seed)
        means, steps, cut_off = [], 0, 0
        for state in states:
            totals = [0] * len(self.roles)
            for _ in range(count):
                end, length = self.playout(state, rng, max_steps=limit)
                totals = [a + b for a, b in zip(totals, self.goals_so_far(end), strict=True)]
                steps += length
                cut_off += length == limit and not self.is_terminal(end)
            means.append([total / count for total in totals])
        return Tally(means, steps, cut_off)


def as_game(game: Game | FilePath) -> Game:
    """Return a game as it is, or load it from a file or a built-in name."""
    return game if isinstance(game, Game) else Game.load(game)

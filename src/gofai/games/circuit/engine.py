"""`Circuit`, the game that runs a propositional net. It turns terms into numbers and back."""

import random
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, count
from operator import getitem
from struct import Struct
from threading import local
from typing import Any
from zlib import crc32

import numpy as np

from gofai.deadline import checkpoint
from gofai.errors import InputError, excerpt
from gofai.games.circuit.building.apart import build_apart
from gofai.games.circuit.building.cache import builder_source
from gofai.games.circuit.lanes import LANES
from gofai.games.circuit.layout import Blueprint, bounds
from gofai.games.circuit.machine import Code, Machine, Program, make_state, true_outputs
from gofai.games.circuit.parallel import Block
from gofai.games.circuit.playouts import Playouts, play
from gofai.games.description import Description
from gofai.games.game import Caps, Game, Tally
from gofai.games.interpreter import Interpreter
from gofai.games.terms import kif, printable
from gofai.logic.terms import Atom, Term

MOST_STEPS = 2**31 - 1
SLICE = 4 * 10**11  # Steps times the length of the code: about a quarter of a second.
OVERHEAD, USUAL_LENGTH = 4000, 100  # What a step costs beside its code; the steps of a playout.


class Numbers(dict[Term, int]):
    """The number of each of some terms, which `read` finds in a text. Any other is bad input."""

    def __init__(
        self, terms: Iterable[Term], read: Callable[[Term], Term], complaint: str, first: int = 0
    ) -> None:
        super().__init__(zip(terms, count(first)))
        self.read, self.complaint = read, complaint

    def __missing__(self, given: Term) -> int:
        """Parse a term that was given as text and look it up again, or else refuse it."""
        if (term := self.read(given)) not in self:
            raise InputError(f"{excerpt(kif(term))} {self.complaint}")
        return self[term]


class Workspace(local):
    """The memory that the kernels work in. Each thread sees its own."""

    def __init__(self, code: Code) -> None:
        self.machine = Machine.of(code)
        self.found, self.state = np.asarray(self.machine.found), np.asarray(self.machine.state)
        self.block: Block | None = None


class Circuit(Game):
    """A game whose rules are compiled to a logic circuit, as in a propositional network.

    A state is bytes: a row of integers laid out as `machine` says, then a stamp that identifies
    the game. Compiled code trusts its input, so a state with another stamp is refused.
    """

    engine = "circuit"
    parts: Sequence[Any] | None = None  # As `games.parts` finds them.

    def __init__(self, description: Description, blueprint: Blueprint) -> None:
        super().__init__(description)
        if blueprint.builder != builder_source():  # It was pickled by another version of gofai.
            blueprint = build_apart(description, Caps())
        self.blueprint = blueprint
        self.code = np.frombuffer(blueprint.code, np.int32)
        self.tables = Code.of(self.code)
        self._work = Workspace(self.tables)
        self._facts = list(map(printable, blueprint.facts))
        self._moves = list(map(printable, chain(*blueprint.moves)))
        self._goals = list(map(printable, chain(*blueprint.goals)))
        self._percepts = list(map(printable, chain(*blueprint.percepts)))
        self._goal_bounds = bounds(blueprint.goals)
        self._percept_bounds = bounds(blueprint.percepts)
        self._role_numbers = Numbers(self.roles, self.role, "is not a role")
        self._fact_numbers = Numbers(self._facts, self._read, "is never true in this game")
        self._move_numbers = [
            Numbers(moves, self._read, "is never a legal move of that role", first)
            for moves, first in zip(blueprint.moves, bounds(blueprint.moves), strict=False)
        ]
        self._pack = Struct(f"{len(self.roles)}i").pack
        self._new_state: type[bytes] = self._state_class(bytes)
        self._stamp = crc32(blueprint.code).to_bytes(4)
        self.initial = self._successor(self.tables.init, self.state([]), b"")

    def __reduce__(self) -> tuple[type["Circuit"], tuple[Description, Blueprint]]:
        return Circuit, (self.description, self.blueprint)

    def legal(self, state: bytes, role: Term) -> Sequence[Term]:
        numbers, part = memoryview(state).cast("i"), self._role_numbers[role] + 1
        moves = self._moves
        return tuple([moves[move] for move in numbers[numbers[part] : numbers[part + 1]]])

    def next(self, state: bytes, moves: Sequence[Term]) -> bytes:
        return self._successor(self.tables.next, self._checked(state), self._joint(moves))

    def is_terminal(self, state: bytes) -> bool:
        return not state.startswith(b"\0\0\0\0")

    def goal_values(self, state: bytes, role: Term) -> Sequence[Term]:
        true = self._true_outputs(self.tables.goal, state, b"")
        return self._of_role(role, true, self._goals, self._goal_bounds)

    def sees(self, state: bytes, moves: Sequence[Term], role: Term) -> Sequence[Term]:
        true = self._true_outputs(self.tables.sees, state, self._joint(moves))
        return self._of_role(role, true, self._percepts, self._percept_bounds)

    def facts(self, state: bytes) -> Sequence[Term]:
        numbers = memoryview(self._checked(state)).cast("i")
        return tuple([self._facts[fact] for fact in numbers[numbers[len(self.roles) + 1] : -1]])

    def state(self, facts: Iterable[Term]) -> bytes:
        numbers = sorted({self._fact_numbers[fact] for fact in self._listed_in(facts)})
        self._work.found[: len(numbers)] = numbers
        return self._state_found(len(numbers))

    def warn_of_bad_goal(self, block: Block) -> None:
        """Warn, through `payoffs`, if a playout ended without one goal value from 0 to 100."""
        if block.has_bad_end and not self.bad_goals:
            self.payoffs(self.state(self._facts[n] for n in np.asarray(block.bad_end).nonzero()[0]))
        block.has_bad_end = 0

    def static_atoms(self, relation: str, arity: int) -> Iterable[Atom]:
        return Interpreter(self.description).static_atoms(relation, arity)

    @cached_property
    def propositions(self) -> Sequence[Term]:
        return super().propositions or tuple(self._facts)

    @cached_property
    def actions(self) -> dict[Term, Sequence[Term]]:
        found = zip(self.roles, self.blueprint.moves, strict=True)
        return super().actions or {role: self._in_order(moves) for role, moves in found}

    def _tally(self, states: Sequence[bytes], count: int, seed: int | None, limit: int) -> Tally:
        """Play `count` random playouts from each state, and average each role's goal values."""
        row = b"".join(map(self._checked, states))
        totals = np.zeros((len(states), len(self.roles)), np.int64)
        limit, done = min(limit, MOST_STEPS), 0
        work = Playouts(totals=totals, owned=len(states), clock=limit.bit_length(), max_steps=limit)
        block = self._work.block = self._work.block or Block.of(self.tables)
        block.seed(random.Random(seed))
        while states and done < count:  # Slices are cut by work, not by time, so a seed repeats.
            checkpoint()
            length = work.steps / done + 1 if done else USUAL_LENGTH * len(states)
            fitting = int(SLICE / (len(self.code) + OVERHEAD) / length)
            share = min(count - done, max(fitting, LANES // len(states), 1))
            play(block, work, row, share)
            done += share
        self.warn_of_bad_goal(block)
        return Tally((totals / count).tolist(), work.steps, work.cut_off)

    def _joint(self, moves: Sequence[Term]) -> bytes:
        """Pack a joint move into bytes, as the number of each role's move."""
        if type(moves) not in (list, tuple) or len(moves) != len(self.roles):
            moves = self._joint_move(moves)
        return self._pack(*map(getitem, self._move_numbers, moves))

    def _true_outputs(self, program: Program, state: bytes, moves: bytes) -> list[int]:
        """Run a program on a state and a joint move, and list the outputs that are true."""
        count = true_outputs(self._work.machine, program, self._checked(state), moves)
        numbers: list[int] = self._work.found[:count].tolist()
        return numbers

    def _successor(self, program: Program, state: bytes, moves: bytes) -> bytes:
        """Run a program on a state and a packed joint move, and make a state of its outputs."""
        return self._state_found(true_outputs(self._work.machine, program, state, moves))

    def _state_found(self, facts: int) -> bytes:
        """Make a state from the first `facts` true outputs of the program that ran last."""
        work = self._work
        numbers = work.state[: make_state(work.machine, facts, b"")]
        return self._new_state(numbers.tobytes() + self._stamp)

    def _checked(self, state: object) -> bytes:
        """Return a state, or refuse it if it belongs to another game or engine."""
        if isinstance(state, bytes) and state.endswith(self._stamp):
            return state
        raise InputError("the state is not of this game on this engine: carry it over by its facts")

    def _of_role(
        self, role: Term, true: list[int], terms: list[Term], bounds: list[int]
    ) -> Sequence[Term]:
        """Return the terms of the true outputs that belong to one role."""
        first, last = bounds[self._role_numbers[role] :][:2]
        return tuple([terms[number] for number in true if first <= number < last])

"""The nodes of `Tree`, and the two kinds of choice that one can hold.

A choice does three things. `expand` makes children for untried moves. `select` says where to look
next: by a move's value, plus a bonus like UCB1's that shrinks as the move is tried. `update` then
works out what its node is worth.
"""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TypeAlias

from gofai.games.game import State
from gofai.games.players.player import WIN, Meter, MoveValue
from gofai.logic.terms import Term

Legal: TypeAlias = Sequence[Sequence[Term]]
Grow: TypeAlias = Callable[[State, Sequence[Term]], "Node"]

TURN_BONUS, JOINT_BONUS = 10 / 3, 2 / 3  # Times the exploration. A turn shares it among its moves.
AT_ONCE = 32  # The most children that a node gets at once.
EPSILON = 0.1  # How often a simultaneous move is random, or the roles' picks would correlate.


@dataclass(slots=True, eq=False)
class Node:
    """A state, however it is reached, and each role's expected goal there."""

    state: State
    value: Sequence[float] = ()
    proven: bool = False
    steps: int = 0  # To the end of the game, along the proof.
    waiting: bool = False  # Its children have no values until this batch's playouts are in.
    choice: "Turn | Joint | None" = None

    def prove(self, child: "Node") -> None:
        self.value, self.proven, self.steps = child.value, True, child.steps + 1


class Turn:
    """One role chooses. All its moves are tried before any twice, so no win in one is missed."""

    def __init__(
        self,
        node: Node,
        legal: Legal,
        role: int,
        grow: Grow,
        exploration: float,
        rng: random.Random,
    ) -> None:
        self.node, self.legal, self.role, self.grow = node, legal, role, grow
        self.exploration, self.moves = TURN_BONUS * exploration, legal[role]
        if len(self.moves) > AT_ONCE:  # There may be no time for all.
            self.moves = rng.sample(self.moves, len(self.moves))
        self.children: list[Node] = []
        self.visits: list[int] = []

    @property
    def has_untried(self) -> bool:
        return len(self.children) < len(self.moves)

    def expand(self, meter: Meter) -> None:
        for move in self.moves[len(self.children) :][:AT_ONCE]:
            joint = [move if r == self.role else own[0] for r, own in enumerate(self.legal)]
            self.children.append(self.grow(self.node.state, joint))
            self.visits.append(1)
            if meter.late:
                break

    def edges(self) -> Iterable[tuple[Node, int]]:
        return zip(self.children, self.visits, strict=True)

    def select(self) -> Node | None:
        """The child with the highest upper confidence bound, of those that are still open."""
        bonus = self.exploration * math.sqrt(math.log(sum(self.visits)) / len(self.visits))
        bounds = {
            i: child.value[self.role] + bonus / math.sqrt(self.visits[i])
            for i, child in enumerate(self.children)
            if not (child.proven or child.waiting)
        }
        if not bounds:
            return None
        best = max(bounds, key=bounds.__getitem__)
        self.visits[best] += len(self.children)  # About as many leaves as this visit will add.
        return self.children[best]

    def update(self) -> None:
        """The mean of the open children by their visits, unless a proven child is better.

        It is worked out afresh, since a child may also have been reached from elsewhere.
        """
        node, role = self.node, self.role
        proven = [child for child in self.children if child.proven]
        best = max(proven, key=lambda child: (child.value[role], -child.steps), default=None)
        unproven = [(child.value, n) for child, n in self.edges() if not child.proven]
        if best and (best.value[role] >= WIN or not unproven):
            node.value = best.value
            if best.value[role] >= WIN or not self.has_untried:
                node.prove(best)
            return
        total, roles = sum(n for _, n in unproven), range(len(self.legal))
        mean = [sum(value[r] * n for value, n in unproven) / total for r in roles]
        node.value = best.value if best and best.value[role] > mean[role] else mean

    def values(self, role: int) -> dict[Term, MoveValue]:
        if role != self.role:
            return {self.legal[role][0]: MoveValue(self.node.value[role], 1, self.node.proven)}
        return {
            move: MoveValue(c.value[role], visits, c.proven, c.steps + 1 if c.proven else None)
            for move, (c, visits) in zip(self.moves, self.edges(), strict=False)
        }


class Joint:
    """Several roles choose at once, or chance does. Each picks without knowing the others' picks.

    This is decoupled UCT: there may be too many joint moves, so each role keeps totals for its own.
    """

    def __init__(
        self,
        node: Node,
        legal: Legal,
        chance: int | None,
        grow: Grow,
        exploration: float,
        rng: random.Random,
    ) -> None:
        self.node, self.legal, self.chance, self.grow, self.rng = node, legal, chance, grow, rng
        self.visits = [[0] * len(moves) for moves in legal]
        self.totals = [[0.0] * len(moves) for moves in legal]
        self.children: dict[tuple[int, ...], Node] = {}
        self.tried: list[tuple[int, ...]] = []  # Selected, and not yet in the totals.
        self.wins: set[tuple[int, int]] = set()  # A role, and a move that wins whatever happens.
        self.exploration = exploration
        orders = [rng.sample(range(len(moves)), len(moves)) for moves in legal]
        turns = range(max(map(len, legal)))  # Each move is tried once.
        self.untried = [tuple(order[turn % len(order)] for order in orders) for turn in turns]

    @property
    def has_untried(self) -> bool:
        return bool(self.untried)

    def expand(self, meter: Meter) -> None:
        for _ in self.untried[:AT_ONCE]:
            self.child(self.untried.pop())
            if meter.late:
                break

    def edges(self) -> Iterable[tuple[Node, int]]:
        for picks, child in self.children.items():
            yield child, min(visits[move] for visits, move in zip(self.visits, picks, strict=True))

    def child(self, picks: tuple[int, ...]) -> Node:
        if picks not in self.children:
            joint = [moves[i] for moves, i in zip(self.legal, picks, strict=True)]
            self.children[picks] = self.grow(self.node.state, joint)
        self.tried.append(picks)
        return self.children[picks]

    def select(self) -> Node | None:
        child = self.child(tuple(map(self.pick, range(len(self.legal)))))
        return child if child.value and not (child.proven or child.waiting) else None

    def pick(self, role: int) -> int:
        visits, totals = self.visits[role], self.totals[role]
        if role == self.chance or self.rng.random() < EPSILON:
            return self.rng.randrange(len(visits))
        bonus = JOINT_BONUS * self.exploration * math.sqrt(math.log(sum(visits)))
        bounds = [t / n + bonus / math.sqrt(n) for t, n in zip(totals, visits, strict=True)]
        return bounds.index(max(bounds))

    def update(self) -> None:
        tried, self.tried = self.tried, []
        for picks in tried:
            for role, move in enumerate(picks):
                self.visits[role][move] += 1
                self.totals[role][move] += self.children[picks].value[role]
        if not self.node.proven:
            self.node.value = [
                sum(t) / sum(n) for t, n in zip(self.totals, self.visits, strict=True)
            ]
        for picks in set(tried):
            if self.children[picks].proven:
                self.seek_proof(picks)

    def seek_proof(self, picks: tuple[int, ...]) -> None:
        """Prove the node if a move wins whatever the others do, or chance picks among proofs."""
        joints, child = math.prod(map(len, self.legal)), self.children[picks]
        for role, move in enumerate(picks):
            replies = joints // len(self.legal[role])
            if role != self.chance and child.value[role] >= WIN and len(self.children) >= replies:
                ends = [end for other, end in self.children.items() if other[role] == move]
                if len(ends) == replies and all(e.proven and e.value == child.value for e in ends):
                    self.wins.add((role, move))
                    self.node.prove(max(ends, key=lambda end: end.steps))
        ends = list(self.children.values())
        only_chance = self.chance is not None and len(self.legal[self.chance]) == joints
        if only_chance and not self.untried and all(end.proven for end in ends):
            self.node.prove(max(ends, key=lambda end: end.steps))
            self.node.value = list(map(fmean, zip(*(end.value for end in ends), strict=True)))

    def values(self, role: int) -> dict[Term, MoveValue]:
        tallies = enumerate(zip(self.totals[role], self.visits[role], strict=True))
        return {
            self.legal[role][move]: MoveValue(WIN, n, True, self.node.steps)
            if (role, move) in self.wins
            else MoveValue(t / n, n)
            for move, (t, n) in tallies
            if n
        }

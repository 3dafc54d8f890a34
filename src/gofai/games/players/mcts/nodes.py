"""The nodes of MCTS, and the two ways in which play can fork from one.

A fork does two things. `select` says where to look next, by UCB1: a move's value, plus a bonus
that shrinks as the move is tried. `update` then works out what its node is worth.
"""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TypeAlias

from gofai.games.game import State
from gofai.games.players.player import WIN, MoveValue
from gofai.logic.terms import Term

Legal: TypeAlias = Sequence[Sequence[Term]]
Grow: TypeAlias = Callable[[State, Sequence[Term]], "Node"]

# The weight of the bonus, in goal points. A turn shares it among its moves, to get deep when wide.
EXPLORATION = 100.0
ROUGH_EXPLORATION = 200.0  # On the interpreter, where a leaf gets a single playout.
JOINT_EXPLORATION = 40.0
WHIM = 0.1  # How often a simultaneous move is tried at random, lest the roles fall into step.


@dataclass(slots=True, eq=False)
class Node:
    """A state, however it is reached, and each role's expected goal there."""

    state: State
    value: Sequence[float] = ()
    proven: bool = False
    steps: int = 0  # To the end of the game, along the proof.
    waiting: bool = False  # Its children have no values until this batch's playouts are in.
    fork: "Turn | Joint | None" = None

    def prove(self, child: "Node") -> None:
        self.value, self.proven, self.steps = child.value, True, child.steps + 1


class Turn:
    """One role chooses. All its moves are grown at once, so no win in one is overlooked."""

    def __init__(self, node: Node, legal: Legal, role: int, grow: Grow, exploration: float) -> None:
        self.node, self.role, self.moves, self.exploration = node, role, legal[role], exploration
        joints = (
            [move if r == role else own[0] for r, own in enumerate(legal)] for move in legal[role]
        )
        self.children = [grow(node.state, joint) for joint in joints]
        self.visits = [1] * len(self.children)

    def select(self) -> Node | None:
        """The most promising child that there is still something to learn of."""
        bonus = self.exploration * math.sqrt(math.log(sum(self.visits)) / len(self.visits))
        promise = {
            i: child.value[self.role] + bonus / math.sqrt(self.visits[i])
            for i, child in enumerate(self.children)
            if not (child.proven or child.waiting)
        }
        if not promise:
            return None
        best = max(promise, key=promise.__getitem__)
        self.visits[best] += len(self.children)  # About as many leaves as this visit will add.
        return self.children[best]

    def update(self) -> None:
        """The mean of the open children by their visits, unless a proven child is better.

        It is worked out afresh, since a child may also have been reached from elsewhere.
        """
        node, role = self.node, self.role
        proven = [child for child in self.children if child.proven]
        sure = max(proven, key=lambda child: (child.value[role], -child.steps), default=None)
        unsure = [
            (c.value, n) for c, n in zip(self.children, self.visits, strict=True) if not c.proven
        ]
        if sure and (sure.value[role] >= WIN or not unsure):
            node.prove(sure)
            return
        total = sum(n for _, n in unsure)
        mean = [sum(value[r] * n for value, n in unsure) / total for r in range(len(unsure[0][0]))]
        node.value = sure.value if sure and sure.value[role] > mean[role] else mean

    def values(self, role: int) -> list[MoveValue]:
        return [
            MoveValue(
                child.value[role], visits, child.proven, child.steps + 1 if child.proven else None
            )
            for child, visits in zip(self.children, self.visits, strict=True)
        ]


class Joint:
    """Several roles choose at once, or chance does. Each picks without knowing the others' picks.

    There may be too many joint moves to grow them all, so each role keeps totals for its own.
    """

    def __init__(
        self, node: Node, legal: Legal, chance: int | None, grow: Grow, rng: random.Random
    ) -> None:
        self.node, self.legal, self.chance, self.grow, self.rng = node, legal, chance, grow, rng
        self.visits = [[0] * len(moves) for moves in legal]
        self.totals = [[0.0] * len(moves) for moves in legal]
        self.children: dict[tuple[int, ...], Node] = {}
        self.tried: list[tuple[int, ...]] = []  # Selected, and not yet in the totals.
        self.wins: set[tuple[int, int]] = set()  # A role, and a move that wins whatever happens.
        orders = [rng.sample(range(len(moves)), len(moves)) for moves in legal]
        for turn in range(max(map(len, legal))):  # Each move is tried once.
            self.child(tuple(order[turn % len(order)] for order in orders))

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
        if role == self.chance or self.rng.random() < WHIM:
            return self.rng.randrange(len(visits))
        bonus = JOINT_EXPLORATION * math.sqrt(math.log(sum(visits)))
        promise = [t / n + bonus / math.sqrt(n) for t, n in zip(totals, visits, strict=True)]
        return promise.index(max(promise))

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
        """A role's move may win whatever the others do. Or chance alone may choose among ends."""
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
        if only_chance and all(end.proven for end in ends):
            self.node.prove(max(ends, key=lambda end: end.steps))
            self.node.value = list(map(fmean, zip(*(end.value for end in ends), strict=True)))

    def values(self, role: int) -> list[MoveValue]:
        tallies = enumerate(zip(self.totals[role], self.visits[role], strict=True))
        return [
            MoveValue(WIN, n, True, self.node.steps)
            if (role, move) in self.wins
            else MoveValue(t / n, n)
            for move, (t, n) in tallies
        ]

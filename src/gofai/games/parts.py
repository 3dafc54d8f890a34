"""Find the parts of a game that do not affect one another, such as two boards played at once.

Two facts are in one part if the next value of one depends on the other, or if a move that changes
one needs the other. The *clock*, such as a step counter or whose turn it is, belongs to every part.
A fact that affects neither the end nor a goal belongs to none.

That alone would make each square of tic-tac-toe a part. So groups that one gate of `terminal` or
`goal` reads are merged, smallest gates first, until each group behaves like a game of its own: with
the other facts frozen at their initial values, it must end, score and offer moves as the whole game
does in random play. That is evidence and not proof, so `solve` proves nothing by it.
"""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, permutations
from math import prod
from operator import and_
from typing import TYPE_CHECKING, cast

from gofai.games.circuit.building.build import bad_goal, members
from gofai.games.circuit.building.graph import FALSE, negation, node_of
from gofai.games.circuit.layout import Blueprint
from gofai.games.circuit.netlist import FactSet, MoveClass, Netlist, closure, size, union
from gofai.games.game import Game, State
from gofai.games.terms import counted_goal, kif
from gofai.games.walk import Position, random_moves, walk
from gofai.logic.terms import Term

if TYPE_CHECKING:
    from gofai.games.circuit.engine import Circuit

MAX_INSTRUCTIONS, MAX_PARTS = 60_000, 16
FEW_GAMES, MORE_GAMES, MAX_STEPS = 16, 100, 300  # To find the clock, and to test a division.
MIN_WITNESSES = 8  # Sample games that must reach a step before it shows a node to be a tick.
MAX_END_ERRORS, MAX_GOAL_ERRORS = 0.03, 0.2  # The share of the samples that may be mispredicted.


class Part:
    """Some facts and the clock, as a game in which the other facts never change.

    Moves that do the same to its facts are one move. It ends in a draw where a role has no move.
    """

    def __init__(self, whole: Game, netlist: Netlist, own: FactSet, clock: FactSet) -> None:
        self.whole, self.own, self.kept = whole, own, own | clock
        self.blueprint, names = netlist.blueprint, netlist.blueprint.facts
        self.facts = [names[fact] for fact in sorted(members(own))]
        self.changing = {names[fact] for fact in members(self.kept)}
        needed = (names[fact] for fact in members(netlist.needed))
        self.initial = set(needed).intersection(whole.facts(whole.initial))

    @cached_property
    def netlist(self) -> Netlist:
        """The game's gates, with the facts that this part cannot change fixed as at the start."""
        names = enumerate(self.blueprint.facts)
        frozen = {n: fact in self.initial for n, fact in names if fact not in self.changing}
        return Netlist(self.blueprint, frozen)

    @cached_property
    def classes(self) -> list[dict[Term, MoveClass]]:
        """For each role, a map from each move to the class of moves with the same effect here."""
        return self.netlist.move_classes(self.kept, self.whole.chance_index)

    def frozen(self, state: State) -> State:
        """Return a state of the whole game with the facts outside this part reset to the start."""
        own = self.changing.intersection(self.whole.facts(state))
        return self.whole.state(own | self.initial - self.changing)

    def project(self, state: State) -> State:
        """Turn a state of the whole game into one of `game`."""
        return self.game.state(self.changing.intersection(self.whole.facts(state)))

    @cached_property
    def game(self) -> Circuit:
        """This part as a game on a smaller circuit of its own."""
        from gofai.games.circuit.engine import Circuit

        netlist, graph = self.netlist, self.netlist.graph
        legal = [{move: graph.any_of(move.legal) for move in own.values()} for own in self.classes]
        acting = [graph.any_of(w for move, w in own.items() if move.sets) for own in legal]
        stalls = netlist.stalls(self.kept)
        for role, own in enumerate(legal):  # Leave out an idle move that would change nothing.
            alone = [acting[r] if r == role else negation(acting[r]) for r in range(len(legal))]
            futile = graph.all_of([stalls, *alone])
            own.update({m: graph.both(w, negation(futile)) for m, w in own.items() if not m.sets})
        stuck = negation(graph.all_of(graph.any_of(own.values()) for own in legal))
        stuck = graph.both(stuck, negation(netlist.terminal))
        neutral, goals = "50" if len(legal) > 1 else "0", []
        for role in range(len(legal)):
            given = netlist.goals_of(role)
            unclear = graph.either(stuck, bad_goal(graph, given))
            own_goals = {goal: graph.both(wire, negation(unclear)) for goal, wire in given.items()}
            own_goals[neutral] = graph.either(own_goals.get(neutral, FALSE), unclear)
            goals.append({goal: wire for goal, wire in own_goals.items() if wire != FALSE})
        terminal = graph.either(netlist.terminal, stuck)
        blueprint = netlist.cut_out(self.kept, legal, terminal, goals, self.initial)
        game = Circuit(self.whole.description, blueprint)
        game.parts = ()
        return game

    def affects_goal(self) -> bool:
        """Tell whether any goal value depends on this part's own facts."""
        return bool(self.netlist.facts_read(*self.netlist.goals) & self.own)

    def has_memory(self) -> bool:
        """Tell whether the next values of its facts depend on their present values."""
        following = (self.netlist.following[fact] for fact in members(self.own))
        return bool(self.netlist.facts_read(*following) & self.own)

    def is_contested(self, position: Position) -> bool:
        """Tell whether two roles choose at once in this part, and so may need to mix moves."""
        pairs = zip(self.classes, position.legal, strict=True)
        return sum(len({classes[move] for move in legal}) > 1 for classes, legal in pairs) > 1


@dataclass(frozen=True)
class Division:
    """A game's independent parts, if any, and the facts that affect neither end nor goal."""

    parts: Sequence[Part] = ()
    irrelevant: Sequence[Term] = ()


def divide(game: Game, blueprint: Blueprint) -> Division:
    """Find the parts of a game on either engine, from its circuit."""
    if size(blueprint) > MAX_INSTRUCTIONS or game.description.hides_information:
        return Division()
    netlist, rng = Netlist(blueprint), random.Random(0)
    games = [random_game(game, rng) for _ in range(FEW_GAMES)]
    clock = netlist.clock(ticks(netlist, games))
    outcome = netlist.facts_read(netlist.terminal, *netlist.goals)
    ignored = netlist.all_facts & ~closure(outcome, netlist.causes()) & ~clock
    irrelevant = [blueprint.facts[fact] for fact in sorted(members(ignored))]
    offering = netlist.facts_read(*netlist.legal) & ~clock
    for groups in groupings(netlist, clock, outcome):
        if 1 < len(groups) <= MAX_PARTS or (len(groups) == 1 and offering & ~groups[0]):
            parts = [Part(game, netlist, own, clock & netlist.needed) for own in sorted(groups)]
            if are_independent(game, parts, games[:FEW_GAMES]):
                games += [random_game(game, rng) for _ in range(MORE_GAMES - len(games))]
                if predict_outcomes(game, parts, [line[-1] for line in games]):
                    return Division(parts, irrelevant)
    return Division((), irrelevant)


def parts_of(game: Game) -> Sequence[Part]:
    """Find a game's independent parts, and cache them. A game on the interpreter has none."""
    if game.engine != "circuit":
        return ()
    circuit = cast("Circuit", game)
    if circuit.parts is None:
        circuit.parts = divide(game, circuit.blueprint).parts
    return circuit.parts


def random_game(game: Game, rng: random.Random) -> list[Position]:
    """Play one game at random, for at most `MAX_STEPS` steps, and list its positions."""
    return list(walk(game, random_moves(rng), max_steps=MAX_STEPS))


def ticks(netlist: Netlist, games: Sequence[Sequence[Position]]) -> set[int]:
    """Find the gates and inputs whose value in sample games depends only on the step's number."""
    moves = [(role, move) for role, own in enumerate(netlist.blueprint.moves) for move in own]
    made = dict.fromkeys(moves, 0)  # A bit for each step of each game, after one for no move.
    steps: dict[int, int] = defaultdict(int)
    played = ((step, at.moves) for line in games for step, at in enumerate(line) if at.moves)
    for bit, (step, joint) in enumerate(played, 1):
        steps[step] |= 1 << bit
        for move in enumerate(joint):
            made[move] |= 1 << bit
    sets = netlist.move_sets.items()
    values = {node_of(wire): union(made[moves[move]] for move in own) for wire, own in sets}
    for node, wires in enumerate(netlist.graph.operands):
        if len(wires) == 2 and all(node_of(wire) in values for wire in wires):
            a, b = (values[node_of(wire)] ^ -(wire % 2) for wire in wires)
            values[node] = a & b
    witnessed = union(bits for bits in steps.values() if bits.bit_count() >= MIN_WITNESSES)
    changes = {node: value ^ -(value & 1) for node, value in values.items()}
    return {
        node
        for node, changed in changes.items()
        if changed & witnessed and all(changed & bits in (0, bits) for bits in steps.values())
    }


def groupings(netlist: Netlist, clock: FactSet, outcome: FactSet) -> Iterator[list[FactSet]]:
    """Yield ways to group the facts that affect the outcome, the finer ones first.

    A move that is made on all boards at once needs a free square on each, which would link them. So
    the preconditions of moves are at first ignored. Then they link facts if all the moves of a move
    set have them, and last if any move does.
    """
    graph, seen = netlist.graph, []
    uses = graph.uses([netlist.terminal, *netlist.goals])
    operands = (wire for node, own in enumerate(graph.operands) if uses[node] for wire in own)
    # A gate that is not negated is only a piece of a wider AND, in which the order means nothing.
    gates = {netlist.supports[node_of(wire)] & ~clock for wire in operands if wire % 2}
    levels = [list(own) for _, own in groupby(sorted(gates, key=int.bit_count), int.bit_count)]
    reads = list(map(netlist.facts_read, netlist.following))
    causes = [[own & ~clock for own in x] for x in (reads, netlist.causes(and_), netlist.causes())]
    relevant = closure(outcome & ~clock, causes[-1])
    for links in causes:
        groups = joined([], (links[fact] | 1 << fact for fact in members(relevant)))
        for level in [[], *levels]:
            groups = joined(groups, level)
            if (found := {group for group in groups if group & outcome}) not in seen:
                seen.append(found)
                yield list(found)


def joined(groups: list[FactSet], links: Iterable[FactSet]) -> list[FactSet]:
    """Merge the groups that each link touches.

    >>> joined([0b001, 0b010, 0b100], [0b011])
    [4, 3]
    """
    for link in filter(None, links):
        touched = union(group for group in groups if group & link)
        groups = [*(group for group in groups if not group & link), link | touched]
    return groups


def are_independent(game: Game, parts: Sequence[Part], games: Sequence[Sequence[Position]]) -> bool:
    """Test on sample games that the parts are independent games, each affecting the goals."""
    firsts = [position for position in games[0][:2] if position.playable]
    middles = [line[(len(line) - 1) // 2] for line in games]
    return (
        predict_outcomes(game, parts, [line[-1] for line in games] + middles)
        and all(part.affects_goal() and part.has_memory() for part in parts)
        and not any(part.is_contested(position) for part in parts for position in firsts + middles)
        and all(
            moves_combine(game, parts, position.state, role)
            for position in middles
            for role in range(len(game.roles))
            if position.playable
        )
    )


def predict_outcomes(game: Game, parts: Sequence[Part], positions: Sequence[Position]) -> bool:
    """Test that the game ends when a part does, and that its goals rise with the sum of theirs."""
    errors, scores = 0, []
    for position in positions:
        views = [part.frozen(position.state) for part in parts]
        errors += any(map(game.is_terminal, views)) != position.terminal
        if errors > MAX_END_ERRORS * len(positions):
            return False
        if position.terminal:
            goals = [[counted_goal(game.goal_values(s, r)) for r in game.roles] for s in views]
            sums = map(sum, zip(*goals, strict=True))
            scores.append([(g or 0, total) for g, total in zip(position.goals, sums, strict=True)])
    for role in zip(*scores, strict=True):
        wrong = [(s < t) + (s == t) / 2 for (a, s), (b, t) in permutations(role, 2) if a > b]
        if sum(wrong) > MAX_GOAL_ERRORS * len(wrong):
            return False
    return True


def moves_combine(game: Game, parts: Sequence[Part], state: State, role: int) -> bool:
    """Test that a role's legal moves are a choice of one part, or a free choice in every part."""
    legal = game.legal(state, game.roles[role])
    joints = {tuple(part.classes[role][move] for part in parts) for move in legal}
    offered = [set(column) for column in zip(*joints, strict=True)]
    for part, moves in zip(parts, offered, strict=True):
        alone = {part.classes[role][m] for m in game.legal(part.frozen(state), game.roles[role])}
        if any(move.sets for move in alone ^ moves):
            return False
    return len(joints) == prod(map(len, offered)) or len(joints) <= sum(map(len, offered))


def name_facts(facts: Sequence[Term]) -> list[str]:
    """Summarise facts as one pattern for each relation, with `_` where arguments differ.

    >>> name_facts([("cell", "left", "1"), ("cell", "left", "2"), "lit"])
    ['(cell left _)', 'lit']
    """
    patterns: dict[object, Sequence[Term]] = {}
    for fact in facts:
        term = (fact,) if isinstance(fact, str) else fact
        known = patterns.setdefault(key := (term[0], len(term)), term)
        patterns[key] = [a if a == b else "_" for a, b in zip(known, term, strict=True)]
    return [kif(tuple(pattern)) for pattern in patterns.values()]

"""Planning as satisfiability: for the moves step by step, and for the last state alone."""

import random
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import count

from pysat.solvers import Solver

from gofai.games.circuit import layout
from gofai.games.circuit.building.graph import FALSE, TRUE, Graph, Wire, negation, node_of
from gofai.games.circuit.netlist import Netlist, run, size
from gofai.games.players.puzzles.beam import beam
from gofai.games.players.puzzles.plans import Puzzle, Work
from gofai.games.players.puzzles.rankings import nearest_to
from gofai.games.players.puzzles.space import Space
from gofai.logic.terms import Term

GATES_PER_MEGABYTE = 400
MAX_STEP_INSTRUCTIONS = 25_000
PROPAGATIONS = 100_000  # Between pauses.
PROPAGATIONS_PER_EFFORT = 50
PATIENCE = 20  # Pauses before a horizon is left for a longer one.
SAMPLE_STEPS = 2_000
TARGETS, TARGET_WIDTH = 3, 16


class Formula:
    """A graph whose gates become clauses, by Tseitin's encoding, when a question needs them.

    A loop of gates may hold itself true here. So "no" is certain, and "yes" must be replayed.
    """

    def __init__(self) -> None:
        self.graph, self.solver = Graph(), Solver(name="minisat22")
        self.encoded = {node_of(FALSE)}
        self.solver.add_clause([literal(TRUE)])
        self.model: list[int] = []

    def encode(self, wires: Iterable[Wire]) -> Work[None]:
        """Add Tseitin clauses for each gate that these wires depend on and that has none yet."""
        waiting, add = list(wires), self.solver.add_clause
        while waiting:
            node = node_of(waiting.pop())
            if node not in self.encoded:
                self.encoded.add(node)
                if operands := self.graph.operands[node]:
                    own, a, b = node + 1, literal(operands[0]), literal(operands[-1])
                    for clause in [-own, a], [-own, b], [own, -a, -b]:
                        add(clause)
                    waiting += operands
                if len(self.encoded) % 100 == 0:
                    yield 50

    def require(self, wire: Wire) -> Work[None]:
        """Add the clauses that force a wire to be true."""
        yield from self.encode([wire])
        self.solver.add_clause([literal(wire)])

    def can_hold(self, wires: Sequence[Wire], pauses: int | None = None) -> Work[bool | None]:
        """Decide whether the wires can all be true. Return None after `pauses` slices of work."""
        yield from self.encode(wires)
        for _ in count() if pauses is None else range(pauses):
            before = self.solver.accum_stats()["propagations"]
            self.solver.prop_budget(PROPAGATIONS)
            # To expect an interrupt is to let other threads run, and to leave Ctrl-C to Python.
            answer = self.solver.solve_limited(list(map(literal, wires)), expect_interrupt=True)
            yield (
                1 + (self.solver.accum_stats()["propagations"] - before) // PROPAGATIONS_PER_EFFORT
            )
            if answer is not None:
                self.model = self.solver.get_model() or []
                return bool(answer)
        return None

    def holds(self, wire: Wire) -> bool:
        """Tell whether a wire is true in the solver's last model."""
        node = node_of(wire)
        return (node < len(self.model) and self.model[node] > 0) != wire % 2


def literal(wire: Wire) -> int:
    """Convert a circuit's wire to a SAT literal: its node's number from 1, negative if negated."""
    return -(node_of(wire) + 1) if wire % 2 else node_of(wire) + 1


class Unrolling(Formula):
    """A formula with a copy of the circuit for each step from a puzzle's start, as in SATPlan."""

    def __init__(self, puzzle: Puzzle, netlist: Netlist) -> None:
        super().__init__()
        self.netlist = netlist
        self.max_gates = GATES_PER_MEGABYTE * puzzle.megabytes
        true = set(puzzle.game.facts(puzzle.start))
        self.facts = [TRUE if fact in true else FALSE for fact in netlist.blueprint.facts]
        self.legal: list[Wire] | None = None
        self.going = TRUE  # Whether the game has not ended so far.
        self.moves: list[list[Wire]] = []
        self.ends: list[tuple[Wire, list[Wire]]] = []  # By step: whether it ends there; the goals.

    @property
    def can_grow(self) -> bool:
        """Tell whether a step can be added: play may go on, and the gate limit is not reached."""
        return self.going != FALSE and len(self.graph.operands) < self.max_gates

    def add_step(self) -> Work[None]:
        """Extend the planning horizon by one step: encode a legal move and the state after it."""
        graph, netlist = self.graph, self.netlist
        if self.legal is None:
            *self.legal, _ = run(netlist.blueprint, graph, layout.LEGAL, self.facts)
        moves = [FALSE if legal == FALSE else graph.input() for legal in self.legal]
        for move, legal in zip(moves, self.legal, strict=True):
            yield from self.require(graph.either(negation(move), graph.both(legal, self.going)))
        yield from self.require(graph.at_most_one(moves))
        self.moves.append(moves)
        move_sets = [graph.any_of(moves[n] for n in own) for own in netlist.move_sets.values()]
        yield (len(moves) + sum(map(len, netlist.move_sets.values()))) // 10
        self.facts = run(netlist.blueprint, graph, layout.NEXT, self.facts + move_sets)
        *self.legal, terminal = run(netlist.blueprint, graph, layout.LEGAL, self.facts)
        moved = graph.any_of(moves)
        *goals, _ = run(netlist.blueprint, graph, layout.GOAL, self.facts)
        self.ends.append((graph.both(moved, terminal), goals))
        self.going = graph.both(moved, negation(terminal))
        yield size(netlist.blueprint) // 8

    def scoring(self, score: int) -> Wire:
        """Make the wire that says: the game ends within these steps, with at least this score."""
        ending, graph = self.netlist.ending, self.graph
        return graph.any_of(ending(graph, ended, goals, score) for ended, goals in self.ends)

    def line(self) -> list[int]:
        """Read the plan's moves from the solver's model."""
        return [n for moves in self.moves for n, move in enumerate(moves) if self.holds(move)]


def step_by_step(puzzle: Puzzle, space: Space, netlist: Netlist) -> Work[None]:
    """Search by SAT for a plan that scores the upper bound, within a growing horizon.

    If there is none, and no game is longer than the horizon, then the bound is lowered.
    """
    if size(netlist.blueprint) > MAX_STEP_INSTRUCTIONS:
        return
    formula = Unrolling(puzzle, netlist)
    while True:
        for _ in range(4 + len(formula.moves) // 2):
            if formula.can_grow:
                yield from formula.add_step()
        pauses, score = PATIENCE if formula.can_grow else None, puzzle.bound
        answer = yield from formula.can_hold([formula.scoring(score)], pauses)
        if answer:
            yield from puzzle.replay(space.moves[move] for move in formula.line())
            return
        if answer is False:
            longer = yield from formula.can_hold([formula.going], pauses)
            if longer is False and score > 0:
                rule_out(score, puzzle, netlist)
            elif longer is False or not formula.can_grow:
                return


def rule_out(score: int, puzzle: Puzzle, netlist: Netlist) -> None:
    """Lower the puzzle's upper bound to the next goal value below this score."""
    lower = max(worth for worth in [0, *netlist.scores] if worth < score)
    puzzle.bound = min(puzzle.bound, lower)


def last_state_first(
    puzzle: Puzzle, space: Space, netlist: Netlist, rng: random.Random
) -> Work[None]:
    """Find by SAT a terminal state with the best score, and then beam search towards it.

    If there is none, the bound is lowered. Most such states cannot be reached, so the invariants of
    some random games are assumed to hold there too, unless that leaves no state.
    """
    formula = Formula()
    graph = formula.graph
    facts = [graph.input() for _ in netlist.facts]
    *_, terminal = run(netlist.blueprint, graph, layout.LEGAL, facts)
    *goals, _ = run(netlist.blueprint, graph, layout.GOAL, facts)
    while (score := puzzle.bound) > 0:
        ending = netlist.ending(graph, terminal, goals, score)
        if (yield from formula.can_hold([ending])):
            break
        rule_out(score, puzzle, netlist)
    else:
        return
    yield from formula.require(ending)
    supposed = yield from invariants(puzzle, space, formula, facts, rng)
    for _ in range(TARGETS):
        while not (yield from formula.can_hold(supposed)):
            if not (core := set(formula.solver.get_core() or ())):
                return
            supposed = [wire for wire in supposed if literal(wire) not in core]
        true = [bit for bit, fact in enumerate(space.relevant) if formula.holds(facts[fact])]
        ranking = nearest_to(space.packed(true))
        yield from beam(puzzle, space, ranking, TARGET_WIDTH, space.everything)
        same = graph.all_of(fact if formula.holds(fact) else negation(fact) for fact in facts)
        yield from formula.require(negation(same))


def invariants(
    puzzle: Puzzle, space: Space, formula: Formula, facts: Sequence[Wire], rng: random.Random
) -> Work[list[Wire]]:
    """Guess facts that stay true, and groups of like facts with at most one, or just one, true."""
    terms = space.game.blueprint.facts
    samples = dict.fromkeys(terms, 0)  # For each fact, a bit for each sample in which it is true.
    state = puzzle.start
    for sample in range(SAMPLE_STEPS):
        true = space.game.facts(state)
        for fact in true:
            samples[fact] |= 1 << sample
        legal = puzzle.moves(state)
        state = puzzle.after(state, rng.choice(legal)) if legal else puzzle.start
        yield 1 + len(true) // 30
    always = 2**SAMPLE_STEPS - 1
    guesses = [facts[n] for n, term in enumerate(terms) if samples[term] == always]
    groups: dict[Hashable, list[int]] = defaultdict(list)
    for n in space.relevant.tolist():
        for pattern in patterns(terms[n]):
            groups[pattern].append(n)
    for group in groups.values():
        once = twice = 0
        for n in group:
            once, twice = once | samples[terms[n]], twice | (once & samples[terms[n]])
        if not twice:
            guesses.append(formula.graph.at_most_one(facts[n] for n in group))
        if not twice and once == always:
            guesses.append(formula.graph.any_of(facts[n] for n in group))
        yield 1 + len(group) // 3
    return [wire for wire in guesses if wire != TRUE]


def patterns(term: Term) -> Iterator[tuple[Term | None, ...]]:
    """Yield a copy of a term for each argument, with None in place of that argument.

    >>> list(patterns(("mark", "1", "x")))
    [('mark', None, 'x'), ('mark', '1', None)]
    """
    if not isinstance(term, str):
        for place in range(1, len(term)):
            yield (*term[:place], None, *term[place + 1 :])

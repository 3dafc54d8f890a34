"""What a beam may rank its states by, and the beams of growing width that try each way in turn."""

import random
from collections.abc import Iterator

import numpy as np

from gofai.games.circuit.building.build import members
from gofai.games.circuit.building.graph import FALSE, TRUE, Wire, node_of
from gofai.games.circuit.lanes import LANES
from gofai.games.circuit.netlist import Netlist
from gofai.games.circuit.stepping import bits
from gofai.games.players.puzzles import kernels
from gofai.games.players.puzzles.beam import Ranking, Search, beam
from gofai.games.players.puzzles.kernels import Table
from gofai.games.players.puzzles.plans import BEAM_SHARE, Puzzle, Work
from gofai.games.players.puzzles.space import Space, blocks, capacity

GROWTH = 4
USUAL_STEPS = 40  # The widest beam has room for so many full layers.
CLOCK_PRICE = 1_000  # Running out of steps ends many games, but it is no way to the goal.
COSTS_PER_EFFORT = 4_000_000
NOVELTY_SCALE = 10_000  # So that the noise that breaks ties does no more than that.
PLAYOUT_STEPS = 1_000


def beams(puzzle: Puzzle, space: Space, ranking: Ranking, rng: random.Random) -> Work[None]:
    """Search with ever wider beams, and with ties broken at random.

    Every other beam ignores the clock, so that it never comes back to a state at a later step.
    """
    noise = np.random.default_rng(rng.getrandbits(64))

    def with_noise(search: Search, numbers: Table) -> Work[Table]:
        """Rank the states, adding random noise below 1 to break ties."""
        return (yield from ranking(search, numbers)) + noise.random(len(numbers))

    for width in widths(1 + capacity(space.words, BEAM_SHARE * puzzle.megabytes) // USUAL_STEPS):
        yield from beam(puzzle, space, with_noise, width, space.without_clock)
        if (space.without_clock != space.everything).any():
            yield from beam(puzzle, space, with_noise, width, space.everything)


def widths(most: int) -> Iterator[int]:
    """Yield growing widths, from 1 to the widest that there is room for, and again."""
    width = 1
    while True:
        yield width
        width = 1 if width == most else min(GROWTH * width, most)


def fewest_moves(search: Search, numbers: Table) -> Work[Table]:
    """Rank states by their number of legal moves, fewest first (Warnsdorff's rule)."""
    search.space.load(search.seen.states[numbers])
    ranks = search.space.mobility()
    yield search.space.take_effort()
    return ranks


class Novelty:
    """Ranks by how rare a state's facts have been so far in the search."""

    def __init__(self) -> None:
        self.counts = np.ones(0, np.float32)  # For each fact, the states that have had it.

    def __call__(self, search: Search, numbers: Table) -> Work[Table]:
        holds = bits(
            search.seen.states[numbers] & search.space.without_clock, 64 * search.space.words
        )
        if search.steps == 1:
            self.counts = np.ones(holds.shape[1], np.float32)
        self.counts += holds.sum(axis=0, dtype=np.int16)
        yield 2 + holds.size // 10_000
        return -NOVELTY_SCALE * np.einsum("sf,f->s", holds, self.counts.max() / self.counts)


def nearest_to(target: Table) -> Ranking:
    """Make a ranking of states by how many of their facts differ from the target state's."""

    def ranking(search: Search, numbers: Table) -> Work[Table]:
        wrong = (search.seen.states[numbers] ^ target) & search.space.without_clock
        yield search.space.words
        return np.bitwise_count(wrong).sum(axis=1)

    return ranking


class GoalDistance:
    """Ranks states by the additive heuristic: how many facts must change to end with a score."""

    def __init__(self, netlist: Netlist, score: int) -> None:
        graph, facts = netlist.graph, len(netlist.facts)
        goal = netlist.ending(graph, netlist.terminal, netlist.goals, score)
        nodes = [node for node, uses in enumerate(graph.uses([goal])) if uses and node > facts]
        rows = {node: row for row, node in enumerate([*range(facts + 1), *nodes])}

        def renumbered(wire: Wire) -> Wire:
            """Renumber a wire to its node's row in the cost table, keeping its negation bit."""
            return 2 * rows[node_of(wire)] + wire % 2

        def gate(node: int) -> list[Wire]:
            """Return a gate's output wire and its two input wires, renumbered."""
            operands = graph.operands[node]  # A loop is gone through once, from false.
            wires = (2 * node, *operands) if len(operands) == 2 else (2 * node, FALSE, TRUE)
            return list(map(renumbered, wires))

        self.goal = renumbered(goal)
        self.gates = np.array(list(map(gate, nodes)), np.int32).reshape(-1, 3)
        self.prices = np.ones(facts, np.float32)
        self.prices[list(members(netlist.clock()))] = CLOCK_PRICE
        self.costs = np.zeros((2 * len(rows), 64), np.float32)
        self.costs[FALSE] = CLOCK_PRICE

    def __call__(self, search: Search, numbers: Table) -> Work[Table]:
        space, ranks = search.space, np.empty(-(-len(numbers) // 64) * 64, np.float32)
        space.load(search.seen.states[numbers])
        kernels.distances(self.gates, self.prices, space.facts, self.costs, self.goal, ranks)
        yield space.take_effort() + self.costs.size * len(ranks) // COSTS_PER_EFFORT
        return ranks[: len(numbers)]


class Playouts:
    """Ranks by the mean goal of random playouts, and then by how long they last.

    One that beats the best plan becomes the plan.
    """

    def __init__(self, space: Space, rng: random.Random) -> None:
        self.space, self.rng = space, rng  # The space is its own: the lanes last through pauses.

    def __call__(self, search: Search, numbers: Table) -> Work[Table]:
        space, puzzle = self.space, search.puzzle
        each, seed = LANES // len(numbers), self.rng.getrandbits(64)
        starts = search.seen.states[numbers.repeat(each)]
        lengths = np.zeros(len(starts), np.int32)
        for moved in play_out(space, starts, seed):
            lengths += moved
            yield space.take_effort()
        puzzle.states += int(lengths.sum())
        terminal, _ = space.ends()
        scores = space.scores(terminal) * terminal
        lane = scores.argmax()
        if scores[lane] > (puzzle.plan.score if puzzle.plan else 0):
            moves, state = [], starts[lane]
            for _ in play_out(space, starts, seed):  # The same games again, with an eye on one.
                before, state = state, space.unload(space.facts)[lane]
                moves += move_between(search.space, before, state)
                yield space.take_effort() + search.space.take_effort()
            yield from search.offer(numbers[lane // each], moves)
        return -(100 * scores + lengths).reshape(-1, each).mean(axis=1)


def play_out(space: Space, starts: Table, seed: int) -> Iterator[Table]:
    """Play at random from some states, and yield at each step which of them have moved."""
    rng = random.Random(seed)
    space.load(np.resize(starts, (LANES, space.words)))  # The lanes that are left over play too.
    space.count = len(starts)
    for _ in range(PLAYOUT_STEPS):
        if (moved := space.move_at_random(rng)) is None:
            return
        yield moved


def move_between(space: Space, before: Table, after: Table) -> list[int]:
    """Return in a list a move that leads from one packed state to another, or else []."""
    space.load(before[None])
    _, legal = space.legal()
    for block in blocks(len(legal)):
        space.load(before[None].repeat(len(legal[block]), axis=0))
        fits = (space.successors(legal[block]) == after).all(axis=1)
        if fits.any():
            return [int(legal[block][fits.argmax()])]
    return []

"""A puzzle's circuit read back as a graph of gates, for the methods that reason about it."""

from collections.abc import Iterable, Sequence

from gofai.games.circuit import layout
from gofai.games.circuit.building.graph import FALSE, TRUE, Graph, Wire, node_of
from gofai.games.circuit.engine import Circuit
from gofai.games.players.puzzles.plans import Work, finish

PROGRAMS = layout.LEGAL, layout.NEXT, layout.GOAL
MAX_INSTRUCTIONS = 150_000  # A larger circuit takes too long to read.


def table(game: Circuit, number: int) -> list[int]:
    numbers: list[int] = game.code[game.code[number] : game.code[number + 1]].tolist()
    return numbers


def size(game: Circuit, *programs: int) -> int:
    """The number of instructions in some programs."""
    return sum(int(game.code[program + 1] - game.code[program]) // 4 for program in programs)


class Network:
    """The gates of one step, from any state. It knows which facts matter, and which are a clock."""

    def __init__(self, game: Circuit) -> None:
        self.game, self.graph = game, Graph()
        self.scores = table(game, layout.SCORES)
        facts_end, inputs_end, _ = table(game, layout.SLOTS)
        self.facts = [self.graph.input() for _ in range(layout.FIRST_FACT, facts_end)]
        move_sets = [self.graph.input() for _ in range(facts_end, inputs_end)]
        *legal, self.terminal = finish(self.run(self.graph, layout.LEGAL, self.facts))
        *self.goals, _ = finish(self.run(self.graph, layout.GOAL, self.facts))
        following = finish(self.run(self.graph, layout.NEXT, self.facts + move_sets))

        needs = [list(map(node_of, operands)) for operands in self.graph.operands]
        for fact, wire in zip(self.facts, following, strict=True):
            needs[node_of(fact)].append(node_of(wire))
        feeds: list[list[int]] = [[] for _ in needs]
        for node, needed in enumerate(needs):
            for other in needed:
                feeds[other].append(node)
        relevant = reached(needs, map(node_of, [*legal, self.terminal, *self.goals]))
        steered = reached(feeds, map(node_of, move_sets))
        self.relevant = [n for n, fact in enumerate(self.facts) if node_of(fact) in relevant]
        """The facts that can ever bear on a legal move, the end or a goal."""
        self.clock = {n for n, fact in enumerate(self.facts) if node_of(fact) not in steered}
        """The facts that no move can bear on, such as those that count the steps."""

    def run(self, graph: Graph, program: int, inputs: Sequence[Wire]) -> Work[list[Wire]]:
        """Run a program on wires in place of bits. The inputs are the facts, then the move sets."""
        slots = dict(enumerate([FALSE, *inputs]))
        numbers = table(self.game, program + layout.INSTRUCTIONS)
        instructions = list(zip(*[iter(numbers)] * 4, strict=True))
        blocks = table(self.game, program + layout.BLOCKS)

        def read(wire: int) -> Wire:
            return slots[wire >> 1] ^ (wire & 1)

        for start, body, stop in zip(*[iter(blocks)] * 3, strict=True):
            for target, *_ in instructions[start:body]:
                slots[target >> 1] = graph.input()
            for number, (target, a, b, c) in enumerate(instructions[body:stop]):
                if number % 500 == 0:
                    yield 1 + min(500, stop - body - number) // 8
                pair = graph.both(read(a), read(b)) ^ (target & 1)
                slots[target >> 1] = graph.both(pair, read(c))
            for target, source, *_ in instructions[start:body]:
                graph.feed_back(read(target), read(source))
        return list(map(read, table(self.game, program + layout.OUTPUTS)))

    def ending(self, graph: Graph, terminal: Wire, goals: Sequence[Wire], score: int) -> Wire:
        """The wire that says: the game is over, with a goal of at least this score."""
        enough = (wire for wire, worth in zip(goals, self.scores, strict=True) if worth >= score)
        return graph.both(terminal, graph.any_of(enough) if score > 0 else TRUE)


def reached(edges: Sequence[Sequence[int]], starts: Iterable[int]) -> set[int]:
    found, waiting = set(), list(starts)
    while waiting:
        if (node := waiting.pop()) not in found:
            found.add(node)
            waiting += edges[node]
    return found

"""The portfolio's methods for a game on a circuit. Importing this module loads numba."""

import random
from collections.abc import Sequence

from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.netlist import MAX_INSTRUCTIONS, Netlist, size
from gofai.games.game import Game, State
from gofai.games.players.puzzles import rankings, sat
from gofai.games.players.puzzles.beam import Ranking, Search, exhaustive
from gofai.games.players.puzzles.constrained import legal_moves, most_constrained_first
from gofai.games.players.puzzles.plans import Puzzle, Work, finish, playouts
from gofai.games.players.puzzles.rankings import GoalDistance, Playouts, beams
from gofai.games.players.puzzles.space import Space, StateSet, blocks
from gofai.logic.terms import Term

MAX_MOVES = 20_000  # With more, one block of states has too many children to hold.


class Compiled:
    """The searches that need a circuit, and the memory that they keep from move to move."""

    def __init__(self, game: Circuit) -> None:
        netlist = Netlist(game.blueprint) if size(game.blueprint) <= MAX_INSTRUCTIONS else None
        self.space, self.playout_space = Space(game, netlist), Space(game, netlist)
        self.highest = int(self.space.worth.max(initial=0))  # Grounding rules some goals out.
        self.distance = netlist and GoalDistance(netlist, self.highest)

    @staticmethod
    def of(game: Game) -> "Compiled | None":
        """Make the compiled searches, or None if the game is no circuit or has too many moves."""
        if isinstance(game, Circuit) and len(game.blueprint.moves[0]) <= MAX_MOVES:
            return Compiled(game)
        return None

    def breadth_first(self, puzzle: Puzzle) -> Work[None]:
        """Start an exhaustive breadth-first search of the puzzle, as a generator of work."""
        return exhaustive(puzzle, self.space)

    def methods(self, puzzle: Puzzle, rng: random.Random) -> dict[str, tuple[float, Work[None]]]:
        """Create each search by name, with its share of the effort."""
        allowed = self.harmless_moves if puzzle.score(puzzle.start) >= puzzle.bound else legal_moves
        methods = {
            "playouts": (0.3, playouts(puzzle, rng)),
            "most constrained first": (10.0, most_constrained_first(puzzle, allowed, rng)),
            "breadth first": (4.0, exhaustive(puzzle, self.space)),
        }
        ranked: dict[str, tuple[float, Ranking]] = {
            "playouts": (4.0, Playouts(self.playout_space, rng)),
            "novelty": (2.0, rankings.Novelty()),
            "fewest moves": (1.0, rankings.fewest_moves),
        }
        if (netlist := self.space.netlist) and self.distance:
            ranked["distance"] = 4.0, self.distance
            methods["SAT"] = 2.0, sat.step_by_step(puzzle, self.space, netlist)
            backwards = sat.last_state_first(puzzle, self.space, netlist, rng)
            methods["SAT for the end"] = 4.0, backwards
        for name, (share, ranking) in ranked.items():
            methods[f"beam by {name}"] = share, beams(puzzle, self.space, ranking, rng)
        return methods

    def harmless_moves(self, puzzle: Puzzle, state: State) -> Work[Sequence[Term]]:
        """List the legal moves after which the score is still at its upper bound."""
        space, packed, harmless = self.space, self.space.pack(state), []
        space.load(packed)
        _, legal = space.legal()
        for block in blocks(len(legal)):
            space.load(packed.repeat(len(legal[block]), axis=0))
            space.load(space.successors(legal[block]))
            harmless += legal[block][space.scores() >= puzzle.bound].tolist()
        yield space.take_effort()
        return [space.moves[move] for move in harmless]

    def warm_up(self) -> None:
        """Compile or load each kernel, by calling it once."""
        space = self.space
        puzzle = Puzzle(space.game, space.game.initial, self.highest)
        search = Search(puzzle, space, StateSet(space.everything, 1))
        space.load(search.seen.states[:1])
        space.ends()
        space.move_at_random(random.Random())
        if self.distance:
            finish(self.distance(search, search.layer))
        space.take_effort()

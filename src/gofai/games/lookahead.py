"""A game's next steps as a tree of MAX, MIN and chance nodes, for `gofai.search.adversarial`.

One role is MAX, and all the others together are MIN. In a step, MAX chooses first, then MIN, and
then chance. Whoever has only one move gets no node, so a game of turns gives the usual tree.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from gofai.games.game import Game, State
from gofai.games.walk import is_end, legal_moves, scripted, walk
from gofai.logic.terms import Term
from gofai.search.adversarial import CHANCE, LEAF, MAX, MIN, GameNode, Turn
from gofai.search.gametree import GameTree, written_out


@dataclass(frozen=True)
class Leaf:
    """A node at which the search stops: the end of the game, or the limit of depth."""

    utility: float
    move: str = ""
    turn: Turn = LEAF
    children: Sequence[GameNode] = ()


@dataclass(frozen=True)
class Lookahead:
    """A maker of tree nodes for one role. `judge(state, is_over)` gives a leaf's utility."""

    game: Game
    role: Term
    judge: Callable[[State, bool], float]
    on_step: Callable[[State], object] = lambda state: None  # Called with each new state.

    def node(self, state: State, depth: int, made: Sequence[Term] = ()) -> GameNode:
        """Make the node of a state, from which the search looks `depth` steps ahead."""
        if (is_over := is_end(self.game, state)) or depth == 0:
            return Leaf(self.judge(state, is_over), " ".join(map(str, made)))
        return Choice(self, state, depth, dict(enumerate(legal_moves(self.game, state))), made)

    def after(self, state: State, depth: int, move: Term) -> GameNode:
        """Make the node that follows MAX's move in a state."""
        options = dict(enumerate(legal_moves(self.game, state)))
        return self.rest_of_step(state, depth, options | {self.game.roles.index(self.role): [move]})

    def rest_of_step(
        self,
        state: State,
        depth: int,
        options: Mapping[int, Sequence[Term]],
        made: Sequence[Term] = (),
    ) -> GameNode:
        """Make the node of whoever has yet to choose in this step, or else of the next state."""
        if any(len(moves) > 1 for moves in options.values()):
            return Choice(self, state, depth, options, made)
        self.on_step(after := self.game.next(state, [move for [move] in options.values()]))
        return self.node(after, depth - 1, made)

    def side(self, index: int) -> Turn:
        """Tell whether the role with this index is MAX, MIN or chance."""
        role = self.game.roles[index]
        return MAX if role == self.role else CHANCE if role == self.game.description.chance else MIN


class Choice:
    """A node at which one side chooses. `options` has the moves that are left to each role."""

    utility = 0.0

    def __init__(
        self,
        lookahead: Lookahead,
        state: State,
        depth: int,
        options: Mapping[int, Sequence[Term]],
        made: Sequence[Term],
    ) -> None:
        self.lookahead, self.state, self.depth = lookahead, state, depth
        self.options, self.made = options, made
        sides = {role: lookahead.side(role) for role, moves in options.items() if len(moves) > 1}
        self.turn: Turn = next((side for side in (MAX, MIN, CHANCE) if side in sides.values()), MAX)
        self.choosers = [role for role, side in sides.items() if side is self.turn]

    @property
    def move(self) -> str:
        """The moves that led to this node, as text."""
        return " ".join(map(str, self.made))

    @property
    def children(self) -> Iterator[GameNode]:
        """A node for each combination of moves of the roles that choose here."""
        for moves in product(*(self.options[role] for role in self.choosers)):
            chosen = {role: [move] for role, move in zip(self.choosers, moves, strict=True)}
            yield self.lookahead.rest_of_step(
                self.state, self.depth, {**self.options, **chosen}, moves
            )


def first_levels(
    game: Game,
    depth: int = 2,
    moves: str = "",
    role: str | None = None,
    evaluate: Callable[[Game, State, Term], float] = lambda *_: 50,
) -> GameTree:
    """Build the game tree of the `depth` steps that follow some opening moves."""
    *_, position = walk(game, scripted(game, moves, then=lambda position: None))
    return levels_from(game, position.state, depth, role, evaluate)


def levels_from(
    game: Game,
    start: State,
    depth: int,
    role: str | None,
    evaluate: Callable[[Game, State, Term], float],
) -> GameTree:
    """Build the game tree of the `depth` steps after a state. By default MAX chooses first."""
    seated = game.description.seated_roles
    choosing = (each for each in seated if len(game.legal(start, each)) > 1)
    maximizer = next(choosing, seated[0]) if role is None else game.role(role)

    def judge(state: State, is_over: bool) -> float:
        """Value a leaf for MAX: by its payoff if the game is over, or else by the heuristic."""
        if is_over:
            return game.payoff(state, maximizer)
        return round(evaluate(game, state, maximizer), 1)

    return written_out(Lookahead(game, maximizer, judge).node(start, depth))

"""Monte Carlo tree search, plainly. `compiled_tree` is the same search, for speed."""

from collections.abc import Sequence

from gofai.games.game import State
from gofai.games.players.mcts.history import History
from gofai.games.players.mcts.nodes import EXPLORATION, ROUGH_EXPLORATION, Joint, Node, Turn
from gofai.games.players.player import Meter, MoveValue, Player
from gofai.games.walk import is_end, legal_moves
from gofai.logic.terms import Term

MAX_NODES = 300_000
MAX_DEPTH = 500  # In a game that need not end, a descent may go round in circles.


class NotATurnError(Exception):
    """The compiled tree has met simultaneous moves, chance or a vast choice. This one can go on."""


class Tree:
    """The states that a player has examined. They are kept from one move to the next."""

    def __init__(self, player: Player) -> None:
        self.player, self.game = player, player.game
        self.nodes: dict[State, Node] = {}
        self.history = History(len(self.game.roles))
        self.exploration = ROUGH_EXPLORATION if self.game.engine == "interpreter" else EXPLORATION
        self.fresh: list[Node] = []  # Grown in this batch, and awaiting playouts.

    @property
    def fullness(self) -> float:
        return len(self.nodes) / MAX_NODES

    @property
    def solved(self) -> bool:
        return self.root.proven and self.root.fork is not None

    def plant(self, state: State) -> None:
        """Search from this state. If it is in the tree already, all that is known of it stays."""
        self.history.fade()
        self.root = self.nodes.setdefault(state, Node(state, [0.0] * len(self.game.roles)))

    def search(self, batch: int, playouts: int, meter: Meter) -> None:
        """Grow about `batch` nodes, share out the playouts among them, and pass the news up."""
        self.fresh, trail, descents = [], [], 0
        while max(len(self.fresh), descents) < batch and not self.root.waiting:
            trail += self.descend()
            descents += 1
        if self.fresh:
            states = [node.state for node in self.fresh]
            values = self.player.estimate(states, max(1, playouts // len(states)), meter)
            for node, value in zip(self.fresh, values, strict=True):
                node.value = value
        unsure = {node for node in self.fresh if not node.proven}
        for fork in trail:
            if fork.node.waiting and isinstance(fork, Turn):
                leaves = zip(fork.moves, fork.children, strict=True)
                self.history.steady(fork.role, [leaf for leaf in leaves if leaf[1] in unsure])
        for fork in reversed(trail):
            fork.node.waiting = False
            fork.update()
        meter.effort += max(len(self.fresh), descents)

    def descend(self) -> list[Turn | Joint]:
        """Follow the most promising moves down to a leaf, and expand it."""
        path: list[Turn | Joint] = []
        node: Node | None = self.root
        while node and len(path) < MAX_DEPTH:
            if node.fork is None:
                node.fork, node.waiting = self.fork(node), True
                return [*path, node.fork]
            path.append(node.fork)
            node = node.fork.select()
        return path

    def fork(self, node: Node) -> Turn | Joint:
        legal, chance = legal_moves(self.game, node.state), self.player.chance
        choosers = [role for role, moves in enumerate(legal) if len(moves) > 1]
        if len(choosers) > 1 or chance in choosers:
            return Joint(node, legal, chance, self.grow, self.player.rng)
        return Turn(node, legal, max(choosers, default=0), self.grow, self.exploration)

    def grow(self, state: State, moves: Sequence[Term]) -> Node:
        """The node after some moves. At an end, any playout gives the true value."""
        after = self.game.next(state, moves)
        if after not in self.nodes:
            self.nodes[after] = Node(after, proven=is_end(self.player.game, after))
            self.fresh.append(self.nodes[after])
        return self.nodes[after]

    def values(self) -> list[MoveValue]:
        """What each legal move is worth to the player, if the root has been expanded."""
        return self.root.fork.values(self.player.index) if self.root.fork else []

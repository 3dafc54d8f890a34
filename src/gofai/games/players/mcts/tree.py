"""The tree of MCTS in Python: for the interpreter, and for a player with hooks of its own."""

from collections.abc import Sequence
from heapq import heappop, heappush

from gofai.games.game import State
from gofai.games.players.mcts.history import History
from gofai.games.players.mcts.nodes import Joint, Node, Turn
from gofai.games.players.player import Meter, MoveValue, Player
from gofai.games.walk import is_end, legal_moves
from gofai.logic.terms import Term

NODES_A_MEGABYTE = 100
MAX_DEPTH = 500  # In a game that need not end, a descent may go round in circles.
BATCH = 128  # Nodes, on a circuit, which plays a thousand random games for the price of a few.


class Tree:
    """The states that a player has examined. They are kept from one move to the next."""

    def __init__(self, player: Player, exploration: float, playouts: int, megabytes: int) -> None:
        self.player, self.game, self.playouts = player, player.game, playouts
        self.nodes: dict[State, Node] = {}
        self.capacity = NODES_A_MEGABYTE * megabytes
        self.history = History(len(self.game.roles))
        self.exploration, self.batch = exploration, BATCH
        if self.game.engine == "interpreter":  # A leaf gets a single playout, which says little.
            self.exploration, self.batch = 2 * exploration, 1
        self.fresh: list[Node] = []  # Made in this batch, and awaiting playouts.

    @property
    def solved(self) -> bool:
        return self.root.proven and self.root.choice is not None

    def forget(self) -> None:
        self.nodes = {}

    def set_root(self, state: State, meter: Meter) -> None:
        """Search from this state. If it is in the tree already, all that is known of it stays."""
        self.history.fade()
        self.root = self.nodes.setdefault(state, Node(state, [0.0] * len(self.game.roles)))
        if self.root.choice is None:
            self.root.proven = False  # Any proof has been pruned, and with it the move to make.

    def search(self, meter: Meter) -> None:
        """Make a batch of nodes, estimate them, and backpropagate their values."""
        if len(self.nodes) >= self.capacity:
            self.prune()
        self.fresh, trail, descents = [], [], 0
        batch = min(self.batch, meter.allowed - meter.effort)
        while max(len(self.fresh), descents) < batch and not self.root.waiting:
            trail += self.descend(meter)
            descents += 1
        if leaves := [node for node in self.fresh if not node.proven]:
            values = self.player.estimate([node.state for node in leaves], self.playouts, meter)
            for node, value in zip(leaves, values, strict=True):
                node.value = value
        for choice in trail:
            if choice.node.waiting and isinstance(choice, Turn):
                moves = zip(choice.moves, choice.children, strict=False)
                self.history.smooth(choice.role, [pair for pair in moves if pair[1] in leaves])
        for choice in reversed(trail):
            choice.node.waiting = False
            choice.update()
        meter.effort += max(len(self.fresh), descents)

    def descend(self, meter: Meter) -> list[Turn | Joint]:
        """Follow the most promising moves down to a node with untried ones, and try some."""
        path: list[Turn | Joint] = []
        node: Node | None = self.root
        while node and len(path) < MAX_DEPTH:
            node.choice = node.choice or self.choice_at(node)
            path.append(node.choice)
            if node.choice.has_untried:
                node.choice.expand(meter)
                node.waiting = True
                break
            node = node.choice.select()
        return path

    def choice_at(self, node: Node) -> Turn | Joint:
        legal, chance = legal_moves(self.game, node.state), self.player.chance
        choosers = [role for role, moves in enumerate(legal) if len(moves) > 1]
        if len(choosers) > 1 or chance in choosers:
            return Joint(node, legal, chance, self.grow, self.exploration, self.player.rng)
        role = max(choosers, default=0)
        return Turn(node, legal, role, self.grow, self.exploration, self.player.rng)

    def grow(self, state: State, moves: Sequence[Term]) -> Node:
        """The node after some moves."""
        after = self.game.next(state, moves)
        if after not in self.nodes:
            ended = is_end(self.game, after)
            self.nodes[after] = Node(after, self.player.scores(after) if ended else (), ended)
            self.fresh.append(self.nodes[after])
        return self.nodes[after]

    def prune(self) -> None:
        """Keep a quarter of the nodes: those below the root that were visited most.

        The others that these lead to keep their values, and are leaves again.
        """
        kept, frontier = {self.root.state: self.root}, [(0, 0, self.root)]
        while frontier:
            *_, node = heappop(frontier)
            if len(kept) > self.capacity // 4:
                node.choice = None
            for child, visits in node.choice.edges() if node.choice else ():
                if child.state not in kept:
                    kept[child.state] = child
                    heappush(frontier, (-visits, len(kept), child))
        for node in self.nodes.values():
            if node.state not in kept:
                node.choice = None  # Or the two would hold each other until a collection.
        self.nodes = kept

    def value_of(self, role: int) -> float:
        return self.root.value[role]

    def values(self, role: int) -> dict[Term, MoveValue]:
        """What each move that has been tried at the root is worth to a role."""
        return self.root.choice.values(role) if self.root.choice else {}

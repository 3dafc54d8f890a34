"""The tree that a search has grown, at any step."""

from bisect import bisect
from collections.abc import Callable, Sequence
from typing import Any

from gofai.drawing import pieces
from gofai.drawing.markup import PALE_GREY, SMALL, Drawn, Svg, number, svg_of, wrapped
from gofai.drawing.pieces import DASHED, HEAVY, HEAVY_EDGE, Branch, Piece
from gofai.search.event import POPPED, Event, Kind
from gofai.search.family import algorithm_named
from gofai.search.problem import Node
from gofai.text import counted

MAX_EVENTS = 250  # More than any slide has room for.
DISCARDED = {
    Kind.REJECT: "reached",
    Kind.STALE: "stale",
    Kind.CYCLE: "cycle",
    Kind.CUTOFF: "cut off",
}


class SearchTree(Drawn):
    """Watches a search, and draws its tree after `step` expansions, or else at the end.

    Of an iterative search it draws the round that is in progress.

    >>> from gofai.search import romania, solve
    >>> tree = SearchTree("astar", step=1)
    >>> result = solve(romania(), "astar", heuristic="given", watch=tree.watch)
    >>> "393=140+253" in svg_of(tree)
    True
    """

    def __init__(
        self, algorithm: str, *, step: int | None = None, describe: Callable[[Any], str] = str
    ) -> None:
        self.algorithm, self.step, self.describe = algorithm_named(algorithm), step, describe
        self.shows_f = self.algorithm.informed and algorithm not in ("greedy", "wastar")
        self.events: list[Event] = []  # The first ones of this round.
        self.before = 0  # The expansions of earlier rounds.
        self.expanded = 0
        self.is_paused = self.is_whole = False

    def watch(self, event: Event) -> None:
        """Record a search event to draw, until `step` nodes have been expanded."""
        self.is_paused |= event.kind in POPPED and self.expanded == self.step
        if self.is_paused:
            return
        if event.kind is Kind.START:
            self.events, self.before = [], self.expanded
        self.expanded += event.kind is Kind.EXPAND
        self.is_whole = len(self.events) < MAX_EVENTS
        if self.is_whole:
            self.events.append(event)

    def draw(self, events: Sequence[Event]) -> Piece:
        """Draw the trees that some events made. A search from both ends makes two."""
        kinds = last_events(events)
        expanded = (event.node for event in events if event.kind is Kind.EXPAND)
        numbers = {node: f"#{place}" for place, node in enumerate(expanded, self.before + 1)}
        goals = {
            node: "goal" for node, kind in kinds.items() if kind in (Kind.GOAL, Kind.EARLY_GOAL)
        }
        for join in [event.node for event in events if event.kind is Kind.JOIN][:1]:
            meets = (
                n for n, kind in kinds.items() if n.state == join.state and kind not in DISCARDED
            )
            goals = dict.fromkeys({end.path()[0]: end for end in meets}.values(), "meet")
        solution = {node for goal in goals for node in goal.path()}
        branches: dict[Node[Any, Any] | None, Branch] = {}
        roots: list[Branch] = []
        for node, kind in kinds.items():
            state = str(self.describe(node.state))
            look: Any = {"fill": PALE_GREY} if node in numbers else {}
            look = HEAVY if node in goals else DASHED if kind in DISCARDED else look
            status = numbers.get(node) or DISCARDED.get(kind) or goals.get(node)
            inside = pieces.column(
                pieces.text(wrapped(state, 110, limit=5)),
                pieces.text([self.costs(node, kind), *filter(None, [status])], SMALL),
            )
            ends = [state, str(self.describe(node.parent.state))] if node.parent else []
            action = str(node.action) if ends and str(node.action) not in ends else ""
            above = pieces.text(wrapped(action, 110, SMALL, limit=2), SMALL)
            piece = pieces.column(above, pieces.named(pieces.boxed(inside, **look), state), gap=2)
            edge: Any = HEAVY_EDGE if node in solution else DASHED if kind is Kind.REJECT else {}
            branches[node] = Branch(piece, edge=edge)
            if node.parent in branches:
                branches[node.parent].children.append(branches[node])
            elif node.parent is None:
                roots.append(branches[node])
        return pieces.row(*map(pieces.tree, roots), gap=40, align=0)

    def costs(self, node: Node[Any, Any], kind: Kind) -> str:
        """Write a node's label of costs: g alone, g and h, or f=g+h."""
        g, h = number(node.g), number(node.h)
        if kind is Kind.REJECT or not self.algorithm.informed:  # A rejected child has no h.
            return f"g={g}"
        return f"{number(node.g + node.h)}={g}+{h}" if self.shows_f else f"g={g} h={h}"


def last_events(events: Sequence[Event]) -> dict[Node[Any, Any], Kind]:
    """Map each node in memory to the last thing that happened to it."""
    kinds: dict[Node[Any, Any], Kind] = {}
    for kind, node, _ in events:
        if kind is Kind.JOIN:  # From here on, the nodes only retrace the plan.
            break
        if kind is Kind.BACK_UP:  # This node replaces an expanded one and its subtree.
            place = node.parent, node.state
            kinds = {node if (n.parent, n.state) == place else n: k for n, k in kinds.items()}
        kinds[node] = kind
    return {node: kind for node, kind in kinds.items() if kind is not Kind.FORGET}


@svg_of.register
def search_tree_svg(tree: SearchTree) -> Svg:
    """Draw as many expansions as fit a slide, and say if that is not all."""
    ends = [place for place, event in enumerate(tree.events) if event.kind is Kind.EXPAND]
    ends += [len(tree.events)] * (tree.is_whole or not ends)
    fitting = bisect(ends, False, key=lambda end: not tree.draw(tree.events[:end]).fits_slide)
    events = tree.events[: ends[max(0, fitting - 1)]]
    shown = tree.before + sum(event.kind is Kind.EXPAND for event in events)
    title = f"{tree.algorithm.title} after {counted(shown, 'expansion')}"
    if events and (bound := getattr(events[0].node, "bound", None)) is not None:
        title += f", with the bound {number(bound)}"
    left_out = f" The next {tree.expanded - shown:,} do not fit." * (shown < tree.expanded)
    key = "Shaded: expanded, in the order #. White: on the frontier. Dashed: discarded."
    return tree.draw(events).figure(f"{title}.{left_out}", key + " Costs: f=g+h." * tree.shows_f)

"""The pseudocode of each algorithm. Each line lists the kinds of event that it causes."""

from dataclasses import dataclass

from gofai.search.event import Kind


@dataclass(frozen=True)
class Line:
    """A line of pseudocode, and the kinds of search event that happen at it."""

    text: str
    kinds: tuple[Kind, ...] = ()


def line(text: str, *kinds: Kind) -> Line:
    """Make a line of pseudocode, tagged with the kinds of event that it gives."""
    return Line(text, kinds)


def indented(*lines: Line) -> list[Line]:
    return [Line(f"  {inner.text}", inner.kinds) for inner in lines]


POP_GOAL = line("if node is a goal: return node", Kind.GOAL)
EXPAND = line("for each child in EXPAND(node):", Kind.EXPAND)
FAIL = line("return failure")
KEEP_IF_NEW = indented(
    line("if child is in reached: reject it", Kind.REJECT),
    line("else: add it to reached and frontier", Kind.PUSH),
)
KEEP_IF_CHEAPER = indented(
    line("if child is new: add it to frontier", Kind.PUSH),
    line("else if it is cheaper: add it again", Kind.IMPROVE),
    line("else: reject it", Kind.REJECT),
)


def best_first(f: str) -> list[Line]:
    """Return the pseudocode of best-first search, with this formula for f."""
    return [
        line("frontier, reached ← {start}", Kind.START),
        line("while frontier is not empty:"),
        *indented(
            line(f"node ← pop the lowest f = {f}"),
            line("if a cheaper path is known: skip node", Kind.STALE),
            POP_GOAL,
            EXPAND,
            *KEEP_IF_CHEAPER,
        ),
        FAIL,
    ]


def tree_like(*tests: Line) -> list[Line]:
    """Return the pseudocode of a depth-first search that remembers only its path."""
    return [
        line("frontier ← a stack of start", Kind.START),
        line("while frontier is not empty:"),
        *indented(
            line("node ← pop the newest"),
            *tests,
            line("if IS-CYCLE(node): skip node", Kind.CYCLE),
            EXPAND,
            *indented(line("add child to frontier", Kind.PUSH)),
        ),
    ]


BREADTH_FIRST = [
    line("frontier, reached ← {start}", Kind.START),
    line("if start is a goal: return start", Kind.GOAL),
    line("while frontier is not empty:"),
    *indented(
        line("node ← pop the oldest"),
        EXPAND,
        *indented(line("if child is a goal: return child", Kind.EARLY_GOAL)),
        *KEEP_IF_NEW,
    ),
    FAIL,
]
DEPTH_FIRST_GRAPH = [
    line("frontier, reached ← {start}", Kind.START),
    line("while frontier is not empty:"),
    *indented(line("node ← pop the newest"), POP_GOAL, EXPAND, *KEEP_IF_NEW),
    FAIL,
]
DEPTH_FIRST = [*tree_like(POP_GOAL), FAIL]
TO_A_DEPTH = tree_like(POP_GOAL, line("if depth ≥ limit: cut node off", Kind.CUTOFF))
DEPTH_LIMITED = [*TO_A_DEPTH, line("return cutoff if any was cut, else failure")]
STOP_IF_UNCUT = line("if none was cut: return failure")
ITERATIVE_DEEPENING = [line("for limit ← 0, 1, 2, …:"), *indented(*TO_A_DEPTH, STOP_IF_UNCUT)]
IDA_STAR = [
    line("bound ← h(start)"),
    line("repeat:"),
    *indented(
        *tree_like(line("if g + h > bound: cut node off", Kind.CUTOFF), POP_GOAL),
        STOP_IF_UNCUT,
        line("bound ← the least g + h that was cut"),
    ),
]
RECURSIVE_BEST_FIRST = [
    line("RBFS(start, ∞), where RBFS(node, limit) is:", Kind.START),
    *indented(
        POP_GOAL,
        EXPAND,
        *indented(
            line("if IS-CYCLE(child): reject it", Kind.REJECT),
            line("else: child.f ← max(g + h, node.f)", Kind.PUSH),
        ),
        line("while the best child has f ≤ limit:"),
        *indented(
            line("other ← the second lowest f"),
            line("best.f ← RBFS(best, min(limit, other))", Kind.BACK_UP),
        ),
        line("forget the children; return the lowest f", Kind.FORGET),
    ),
]
BIDIRECTIONAL = [
    line("frontier ← {start}, going forward,", Kind.START),
    line("  and the goals, going backward", Kind.END),
    line("while 2 · the lowest g < cost(best):"),
    *indented(
        line("node ← pop the lowest g"),
        line("if a cheaper path is known: skip node", Kind.STALE),
        EXPAND,
        *KEEP_IF_CHEAPER,
        *indented(line("if both searches reach it: update best")),
    ),
    line("return best, its two halves joined", Kind.JOIN),
]

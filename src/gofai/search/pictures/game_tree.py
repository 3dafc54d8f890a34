"""A game tree, blank or at any step of its search."""

from collections.abc import Mapping

from gofai.drawing import pieces
from gofai.drawing.markup import (
    INK,
    PALE_GREY,
    PAPER,
    SMALL,
    SOFT,
    Svg,
    TooLarge,
    box,
    check_size,
    coordinates,
    label,
    number,
    svg_of,
    tag,
    text_width,
    wrapped,
)
from gofai.drawing.pieces import DASHED, HEAVY, HEAVY_EDGE, Branch, Piece
from gofai.search.adversarial import CHANCE, LEAF, MAX, MIN, Turn, Visit
from gofai.search.gametree import GameTree, TreeSearch

MAX_LEAVES = 81
SHAPES = {MAX: "△ MAX", MIN: "▽ MIN", CHANCE: "○ chance"}


@svg_of.register(GameTree)
@svg_of.register(TreeSearch)
def game_tree_svg(shown: GameTree | TreeSearch, *, names: bool = True) -> Svg:
    """Draw a tree, or a search of it with the values, α, β and cuts so far.

    The nodes keep their places from one step of a search to the next.
    """
    search = shown if isinstance(shown, TreeSearch) else TreeSearch(shown, "", ())
    root, latest, cuts = search.tree, search.latest, search.cuts
    check_size(len(root.leaves), MAX_LEAVES, "leaves")
    pruned = {node for cut in cuts for node in cut.nodes()}
    is_over = root in latest and latest[root].kind not in ("enter", "update")
    current = search.visits[-1].node if search.visits and not is_over else None
    best = root.children[search.best] if is_over and search.best is not None else None
    values = [number(leaf.utility) for leaf in root.leaves]
    room = max(map(text_width, [*values, "00.000" if root.has_chance else ""]))

    def branch(node: GameTree) -> Branch:
        visit = latest.get(node)
        look: Mapping[str, object] = {"fill": PALE_GREY} if visit else {}
        look = HEAVY if node is current else DASHED if node in pruned else look
        name = pieces.text([node.name] if names else [], SMALL, fill=SOFT)
        shift = 0.0
        if node.turn is LEAF:
            body = pieces.column(leaf(number(node.utility), look), name, gap=2)
            body = pieces.named(body, f"leaf-{node.name.removeprefix('L')}")
        else:
            body = pieces.named(shape(node.turn, value_text(node, latest), room, look), node.name)
            bounds = window(visit, room) if search.algorithm == "alphabeta" else pieces.text([])
            body = pieces.row(name, body, bounds, gap=2)
            shift = (name.width - bounds.width) / 2
        move = pieces.text(wrapped(node.move, 64, SMALL, limit=4), SMALL)
        if move.height:  # Centre it over the shape, which need not be the middle of the body.
            move = pieces.row(move, pieces.text([])._replace(width=2 * abs(shift)))
            body = pieces.column(move, body, gap=2)
        edge = HEAVY_EDGE if node is best else DASHED if node in pruned else {}
        return Branch(body, [*map(branch, node.children)], edge, node in cuts, shift)

    turns = {node.turn for node in root.nodes()}
    key = [", ".join(words for turn, words in SHAPES.items() if turn in turns) + "."] * (
        root.turn is not LEAF
    )
    key += ["Shaded: visited."] * bool(latest) + ["Dashed: pruned."] * bool(cuts)
    key += ["Heavy: the best move."] * bool(best) + ["Heavy: this step."] * bool(current)
    drawing = pieces.tree(branch(root))
    if drawing.height > pieces.SLIDE_HEIGHT:
        raise TooLarge("the tree has too many levels for a figure that can be read")
    return drawing.figure(" ".join(key))


def value_text(node: GameTree, latest: Mapping[GameTree, Visit]) -> str:
    """Write a node's value so far, as a bound while any of its children is unseen."""
    visit = latest.get(node)
    if visit is None or visit.value is None:
        return ""
    is_open = visit.kind == "update" or not all(child in latest for child in node.children)
    value = (
        round(visit.value, 2) if isinstance(visit.value, float) and node.has_chance else visit.value
    )
    return ("≥" if node.turn is MAX else "≤") * is_open + number(value)


def window(visit: Visit | None, room: float) -> Piece:
    width = text_width("α=", SMALL) + max(room * 0.82, text_width("-∞+", SMALL) - 4)
    lines = [f"α={number(visit.alpha)}", f"β={number(visit.beta)}"] if visit else []
    return Piece(label(lines, 18j, SMALL, text_anchor="start"), width, 36)


def leaf(value: str, look: Mapping[str, object]) -> Piece:
    width = max(34, text_width(value) + 10)
    centre = complex(width, 34) / 2
    return pieces.joined([box(centre, width, 34, **look), label(value, centre)], width, 34)


def shape(turn: Turn, value: str, room: float, look: Mapping[str, object]) -> Piece:
    """Draw a triangle that points up for MAX and down for MIN, or a round shape for chance."""
    width, height = max(room + 14, text_width(value)) * 1.55 + 6, 48
    if turn is CHANCE:
        width = max(height, room + 10, text_width(value) + 10)
        centre = complex(width, height) / 2
        outline = box(centre, width, height, rx=height / 2, **look)
    else:
        tip, base = (0j, height * 1j) if turn is MAX else (height * 1j, 0j)
        style = {"fill": PAPER, "stroke": INK, "stroke_width": 1.5, **look}
        corners = coordinates([width / 2 + tip, base, width + base])
        outline = tag("polygon", points=corners, stroke_linejoin="round", **style)
        centre = width / 2 + 0.23 * tip + 0.77 * base
    return pieces.joined([outline, label(value, centre)], width, height)

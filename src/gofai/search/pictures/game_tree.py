"""A game tree, blank or at any step of its search."""

from collections.abc import Mapping

from gofai.drawing import markup, pieces
from gofai.drawing.markup import SMALL, Svg, box, label, number, svg_of, text_width
from gofai.drawing.pieces import DASHED, HEAVY, HEAVY_EDGE, Branch, Piece
from gofai.search.adversarial import CHANCE, LEAF, MAX, MIN, Turn, Visit
from gofai.search.gametree import GameTree, TreeSearch

MAX_LEAVES = 81
SHAPES = {MAX: "△ MAX", MIN: "▽ MIN", CHANCE: "○ chance"}


@svg_of.register(GameTree)
@svg_of.register(TreeSearch)
def game_tree_svg(shown: GameTree | TreeSearch) -> Svg:
    """Draw a tree, or a search of it with the values, α, β and cuts so far.

    The nodes keep their places from one step of a search to the next.
    """
    search = shown if isinstance(shown, TreeSearch) else TreeSearch(shown, "", ())
    root, latest, cuts = search.tree, search.latest, search.cuts
    markup.check_size(len(root.leaves), MAX_LEAVES, "leaves")
    pruned = {node for cut in cuts for node in cut.nodes()}
    is_over = root in latest and latest[root].kind not in ("enter", "update")
    current = search.visits[-1].node if search.visits and not is_over else None
    best = root.children[search.best] if is_over and search.best is not None else None
    values = [number(leaf.utility) for leaf in root.leaves]
    room = max(map(text_width, [*values, "00.000" if root.has_chance else ""]))

    def branch(node: GameTree) -> Branch:
        """Draw a node and its subtree, marked by whether each node is visited or pruned."""
        visit = latest.get(node)
        look: Mapping[str, object] = {"fill": markup.PALE_GREY} if visit else {}
        look = HEAVY if node is current else DASHED if node in pruned else look
        name = pieces.text([node.name], SMALL, fill=markup.SOFT)
        shift = 0.0
        if node.turn is LEAF:
            body = pieces.column(leaf(number(node.utility), look), name, gap=2)
            body = pieces.named(body, node.figure_id)
        else:
            value = value_text(node, search) if visit else ""
            body = pieces.named(shape(node.turn, value, room, look), node.figure_id)
            bounds = window(visit, room) if search.algorithm == "alphabeta" else pieces.text([])
            body = pieces.row(name, body, bounds, gap=2)
            shift = (name.width - bounds.width) / 2
        move = pieces.text(markup.wrapped(node.move, 84, SMALL, limit=4), SMALL)
        if move.height:  # Centre it over the shape, which need not be the middle of the body.
            space = pieces.joined([], 2 * abs(shift), 0)
            move = pieces.row(space, move) if shift > 0 else pieces.row(move, space)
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
        raise markup.TooLarge("the tree has too many levels for a figure that can be read")
    return drawing.figure(" ".join(key))


def value_text(node: GameTree, search: TreeSearch) -> str:
    """Write what is known of a node so far: its value, a bound on it, or nothing."""
    sign, _, value = search.value_at(node).partition(" ")
    digits = 4 if search.tree.has_chance else 10
    return value and sign.strip("=") + number(float(value.replace("∞", "inf")), digits)


def window(visit: Visit | None, room: float) -> Piece:
    """Draw the α and β of a node's latest step."""
    width = text_width("α=", SMALL) + max(room * 0.82, text_width("-∞+", SMALL) - 4)
    lines = [f"α={number(visit.alpha)}", f"β={number(visit.beta)}"] if visit else []
    return Piece(label(lines, 18j, SMALL, text_anchor="start"), width, 36)


def leaf(value: str, look: Mapping[str, object]) -> Piece:
    """Draw a leaf as a box around its utility."""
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
        style = {"fill": markup.PAPER, "stroke": markup.INK, "stroke_width": 1.5, **look}
        corners = markup.coordinates([width / 2 + tip, base, width + base])
        outline = markup.tag("polygon", points=corners, stroke_linejoin="round", **style)
        centre = width / 2 + 0.23 * tip + 0.77 * base
    return pieces.joined([outline, label(value, centre)], width, height)

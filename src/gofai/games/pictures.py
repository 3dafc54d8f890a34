"""Draw a game's state as a figure: its board, if it has one, above its other facts."""

from collections.abc import Sequence
from itertools import product

from gofai.drawing import markup, pieces
from gofai.drawing.markup import SMALL, SOFT, Svg, box, label, svg_of, text_width, wrapped
from gofai.drawing.pieces import Piece
from gofai.games.game import DrawnState, Game, State
from gofai.games.tools.board import EMPTY, LEGEND, Board
from gofai.logic.terms import Term

MAX_FACTS = 60
SIDE, RIM = 48, 30  # Of a square, and of the margin for coordinates, in pixels.


def state_svg(game: Game, state: State) -> Svg:
    """Draw a state, and say whether the game is over."""
    board, facts = Board.of(game), game.facts(state)
    others = board.others(facts) if board else facts
    listed = [
        pieces.boxed(pieces.text(wrapped(game.description.spell(fact), 400, limit=4)), stroke=SOFT)
        for fact in others[:MAX_FACTS]
    ]
    caption = [f"And {len(others) - MAX_FACTS:,} more facts."] if len(others) > MAX_FACTS else []
    caption += [] if facts else ["No fact is true."]
    grid = pieces.text([])
    if board:
        grid = board_piece(board, facts)
        shown = {glyph for row in board.labels(facts) for glyph in row}
        key = {g: f"is {piece}" for piece, g in board.glyphs.items() if piece not in g} | LEGEND
        caption.append(
            ", ".join(f"{glyph} {words}" for glyph, words in key.items() if glyph in shown)
        )
    if game.is_terminal(state):
        goals = zip(game.description.spelled(game.roles), game.goals(state), strict=True)
        scores = (f"{role} {'has no goal' if goal is None else goal}" for role, goal in goals)
        caption.append(f"The game is over: {', '.join(scores)}.")
    below = pieces.flowed(listed, max(grid.width, 560), gap=8)
    return pieces.column(grid, below, gap=14).figure(*caption)


def board_piece(board: Board, facts: Sequence[Term]) -> Piece:
    """Draw a board as a chequered grid, with its coordinates."""
    glyphs = board.labels(facts)
    wide = max(SIDE, *(text_width(glyph, 22) + 8 for row in glyphs for glyph in row))
    left = max(RIM, *(text_width(name, SMALL) + 8 for name in board.rows))
    xs = [left + (column + 0.5) * wide for column in range(len(board.columns))]
    ys = [RIM + (row + 0.5) * SIDE for row in range(len(board.rows))]
    parts = [
        label(name, complex(x, RIM / 2), SMALL) for name, x in zip(board.columns, xs, strict=True)
    ]
    parts += [
        label(name, complex(left / 2, y), SMALL) for name, y in zip(board.rows, ys, strict=True)
    ]
    for (row, y), (column, x) in product(enumerate(ys), enumerate(xs)):
        fill, glyph = markup.PALE_GREY if (row + column) % 2 else markup.PAPER, glyphs[row][column]
        parts.append(box(complex(x, y), wide, SIDE, fill=fill, stroke=SOFT, stroke_width=1))
        parts.append(label("" if glyph == EMPTY else glyph, complex(x, y), 22))
    return pieces.joined(parts, 2 * left + len(xs) * wide, RIM + len(ys) * SIDE)


svg_of.register(DrawnState, lambda state: state_svg(state.game, state))

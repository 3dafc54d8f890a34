"""Mazes as text: the assignment's print format, a picture for any board, and the rules in words."""

from collections.abc import Callable, Sequence
from itertools import product, zip_longest

from gofai.maze.board import Board, BoardLike, as_board, wall
from gofai.maze.maze import Maze, Solution, only_zero
from gofai.maze.tilings import Cell, Direction
from gofai.text import counted

MAX_PRINTED_SIDE = 100
NO_CELL = {True: "###", False: "."}  # A blocked tile, and a place outside the outline.
LINES = {
    ("square", False): "up, down, left or right",
    ("square", True): "up, down, left, right or diagonally",
    ("hex", False): "in a straight line across any side",
    ("hex", True): "in a straight line across any side or out of any corner",
    ("triangle", False): "along any straight strip of triangles, counting each one",
    ("triangle", True): "along a strip of triangles, or in a straight line through side and corner",
}

# Each side of an even cell and of an odd one: lines down, quarters of a cell across, its stroke.
SQUARE = {"L": (0, 0, "|"), "R": (0, 4, "|"), "U": (-1, 2, "-"), "D": (1, 2, "-")}
HEXAGON = {"L": (0, 0, "|"), "UL": (-1, 1, "/"), "UR": (-1, 3, "\\")}
HEXAGON |= {"R": (0, 4, "|"), "DL": (1, 1, "\\"), "DR": (1, 3, "/")}
UP = {"L": (0, 0, "/"), "R": (0, 4, "\\"), "DL": (1, 2, "-")}
DOWN = {"L": (0, 0, "\\"), "R": (0, 4, "/"), "UL": (-1, 2, "-")}
SIDES = {"square": (SQUARE, SQUARE), "hex": (HEXAGON, HEXAGON), "triangle": (UP, DOWN)}


def rules(board: BoardLike | Maze) -> list[str]:
    """Return the rules of a board, a sentence each."""
    board = board.board if isinstance(board, Maze) else as_board(board)
    lines = LINES[board.tiling, board.queen]
    sentences = {
        f"From each cell, jump exactly as many cells as it says, {lines}.": True,
        "A jump that leaves the board comes back in on the opposite side.": board.torus,
        "A jump may not leave the board.": not board.torus and not board.exits,
        "A jump may leave the board only by ending exactly on an exit, E.": board.exits,
        "A jump may not cross a gap in the board.": board.outside,
        f"A jump may not cross a wall{', nor graze its end' * board.queen}.": board.walls,
        "A jump may not cross or land on a blocked tile.": board.blocked,
        "No U-turns: never jump in the direction opposite to your last jump.": board.no_u_turn,
    }
    return [sentence for sentence, applies in sentences.items() if applies]


def destination(maze: Maze) -> str:
    """Name the cells that end the game, for a sentence such as "Get to G"."""
    if not maze.board.exits:
        return "G"
    return "any E" if maze.goal in maze.board.exits else "G or any E"


def variant_name(board: Board) -> str:
    """Describe a board in a few words.

    >>> variant_name(Board(6, 8, tiling="hex", torus=True))
    '6x8, hex, torus'
    """
    words = {
        f"{board.rows}x{board.columns}": True,
        board.tiling: board.tiling != "square",
        "torus": board.torus,
        "queen": board.queen,
        "walls": board.walls,
        "blocked tiles": board.blocked,
        "no U-turn": board.no_u_turn,
        "ragged": board.outside,
        "exits": board.exits,
    }
    return ", ".join(word for word, applies in words.items() if applies)


def is_classic(maze: Maze) -> bool:
    """Tell whether a maze is a rook's on plain squares, starting at the top left."""
    return maze.board == Board(maze.board.rows, maze.board.columns) and maze.start == (0, 0)


def runs_together(board: Board) -> bool:
    """Tell whether each direction is one letter, so that a path needs no spaces."""
    return all(len(direction) == 1 for direction in board.directions)


def path_text(board: Board, path: Sequence[Direction]) -> str:
    """Write a path's directions, with spaces only if some direction has several letters."""
    return ("" if runs_together(board) else " ").join(path)


def cell_text(maze: Maze, cell: Cell) -> str:
    """Return a cell's symbol: its number, G (goal), E (exit), # (blocked) or . (off the board)."""
    if cell not in maze.board:
        return "#" if cell in maze.board.blocked else "."
    return "E" if cell in maze.board.exits else "G" if cell == maze.goal else str(maze[cell])


def heading(maze: Maze) -> list[str]:
    """Write the lines that state a maze's size, variant and walls."""
    walls = ", ".join(f"{one}-{other}" for one, other in sorted(maze.board.walls))
    return [f"Maze: {variant_name(maze.board)}", *[f"Walls: {walls}"] * bool(walls)]


def text_of(maze: Maze) -> str:
    """Write a maze for `parse_maze` to read back: as bare rows, if they say it all.

    >>> print(text_of(Maze.of([[1, 1, 2], [2, 1, 1]], start=(1, 0), goal=(0, 1))))
    Maze: 2x3
     1   G   2
    (2)  1   1
    """
    rows, columns = maze.board.rows, maze.board.columns
    is_in_corner = only_zero(maze.grid, maze.board) == maze.goal == (rows - 1, columns - 1)
    if is_in_corner and rows > 1 and numbers_suffice(maze):  # They read back with no note, too.
        return grid_text(maze)
    cells = [[cell_text(maze, (r, c)) for c in range(columns)] for r in range(rows)]
    if maze.start != (0, 0):
        cells[maze.start[0]][maze.start[1]] = f"({cell_text(maze, maze.start)})"
    width = max(len(cell) for row in cells for cell in row)
    lines = [" ".join(cell.center(width) for cell in row).rstrip() for row in cells]
    return "\n".join(heading(maze) + lines)


def numbers_suffice(maze: Maze) -> bool:
    """Tell whether bare rows read back as this maze, with no row taken for a header or labels."""
    rows, columns, first = maze.board.rows, maze.board.columns, maze.grid[0]
    goal = only_zero(maze.grid, maze.board) or (rows - 1, columns - 1)
    misleads = (
        columns == 1 or first[0] == 0 or (columns in (2, 6) and first[:2] == (rows - 1, columns))
    )
    return is_classic(maze) and goal == maze.goal and not misleads


def grid_text(maze: Maze) -> str:
    """Write a maze's bare numbers, a row to a line."""
    return "\n".join("".join(f"{jump} " for jump in row) for row in maze.grid)


def evaluation_text(maze: Maze, solution: Solution) -> str:
    """Write the assignment's format: the maze, its distances and its energy. A variant is drawn."""

    def distance(cell: Cell) -> str:
        """Write the fewest moves to a cell, or "--" if it cannot be reached."""
        moves = solution.distances[cell[0]][cell[1]]
        return "--" if moves is None else str(moves)

    if is_classic(maze):
        top = grid_text(maze) if numbers_suffice(maze) else text_of(maze)
        cells = [["--" if d is None else str(d) for d in row] for row in solution.distances]
        width = max(2, *(max(map(len, row)) for row in cells))
        table = "\n".join("".join(f"{cell:>{width}} " for cell in row) for row in cells)
    else:
        top, table = "\n".join([*heading(maze), maze_text(maze)]), board_text(maze.board, distance)
    return f"{top}\n\nMoves from start:\n{table}\n\n{solution.energy}"


def report(maze: Maze, solution: Solution) -> str:
    """Write the assignment's format, and then the solution in words."""
    name = variant_name(maze.board)
    if max(maze.board.rows, maze.board.columns) > MAX_PRINTED_SIDE:
        return f"Maze: {name}, too large to print (see --json).\n{verdict(maze, solution)}"
    return f"{evaluation_text(maze, solution)}\n\n{verdict(maze, solution)}"


def verdict(maze: Maze, solution: Solution) -> str:
    """Write a shortest solution and how many there are, or say that there is none."""
    if solution.path is None:
        return "There is no solution."
    count = solution.shortest_paths
    which = "The only shortest solution" if count == 1 else f"One of {count:,} shortest solutions"
    moves = counted(len(solution.path), "move")
    return f"{which}, in {moves}: {path_text(maze.board, solution.path)}"


def maze_text(
    maze: Maze, *, path: Sequence[Direction] | None = None, at: Cell | None = None
) -> str:
    """Draw a maze with (start), G for the goal and [at]; beside it, the order of a path's cells."""

    def number(cell: Cell) -> str:
        """Write a cell's symbol, in [] if the player is there, or else in () if it is the start."""
        text = cell_text(maze, cell)
        return f"[{text}]" if cell == at else f"({text})" if cell == maze.start else text

    picture = board_text(maze.board, number)
    if path is None:
        return picture
    order = {to.cell: str(move) for move, to in enumerate(maze.follow(path))}
    return beside(picture, board_text(maze.board, lambda cell: order.get(cell, ".")))


def beside(left: str, right: str) -> str:
    """Put two pictures side by side, or one above the other if a terminal is too narrow."""
    width = max(map(len, left.split("\n")))
    if width > 48:
        return f"{left}\n\n{right}"
    pairs = zip_longest(left.split("\n"), right.split("\n"), fillvalue="")
    return "\n".join(f"{one:{width}}    {other}".rstrip() for one, other in pairs)


def board_text(board: Board, label: Callable[[Cell], str]) -> str:
    """Draw a board with a label in each cell, thin lines for sides and solid ones for walls."""
    every = list(product(range(board.rows), range(board.columns)))
    labels = {
        cell: label(cell) if cell in board else NO_CELL[cell in board.blocked] for cell in every
    }
    inside = max(3, *map(len, labels.values())) | 1
    width = inside + 1
    lines = [[" "] * (width * (board.columns + 1)) for _ in range(2 * board.rows + 1)]
    for cell in every:
        line, left = 2 * cell[0] + 1, width * cell[1]
        left += width // 2 * (board.tiling == "hex" and cell[0] % 2)
        lines[line][left + 1 : left + width] = labels[cell].center(inside)
        if cell in board.outside:
            continue
        sides = SIDES[board.tiling][board.shape.kind(cell)]
        for direction, (down, across, stroke) in sides.items():
            if wall(cell, board.wrap(board.shape.ahead(cell, direction))) in board.walls:
                stroke = "█"
            if across == 2:
                lines[line + down][left + 1 : left + width] = stroke * inside
            else:
                lines[line + down][left + across * width // 4] = stroke
        if board.tiling == "square":
            for down, right in product((-1, 1), (0, width)):
                lines[line + down][left + right] = "+"
    return "\n".join("".join(line).rstrip() for line in lines)

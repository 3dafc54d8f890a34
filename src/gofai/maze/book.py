"""Make a printable book of puzzles: the rules, the mazes from easy to hard, and the answers."""

from collections.abc import Iterator, Sequence

from gofai.drawing import documents
from gofai.drawing.documents import Block, Columns, Figure, Heading, Paragraph, Space, Together
from gofai.drawing.exporting import unprintable
from gofai.errors import InputError, excerpt, warn
from gofai.maze.analysis import features
from gofai.maze.maze import Maze
from gofai.maze.pictures import answer, extent, maze_svg
from gofai.maze.solving import solve_plain
from gofai.maze.text import destination, rules
from gofai.text import counted

GRADES = ("Easy", "Medium", "Hard")
MAX_TITLE = 80
MAX_PUZZLES = 300
MAX_SIDE = 30  # Beyond it, the numbers on a page are too small to read.
PAGE_HEIGHT = 640  # The points under a heading, on the shorter paper.
ZOOM = 1.55  # At most, a cell is three quarters of an inch wide.
AIM = "Start on the ringed number and land on G, in as few jumps as you can."
KEY = (
    "In an answer, the small numbers count the jumps, and the arrows show the way. "
    "U is up, D down, L left and R right."
)


def difficulty(maze: Maze) -> tuple[int, int]:
    """Return a sort key: the moves, then the forward or backward decisions, whichever are fewer."""
    found = features(maze)
    return found.moves or 0, min(found.forward_decisions, found.backward_decisions)


def book(
    puzzles: Sequence[Maze], example: Maze, *, title: str = "Jumping Mazes", paper: str = "a4"
) -> bytes:
    """Make a PDF of the puzzles in order of difficulty. Each states any rules of its own."""
    title = " ".join(title.split())
    check_cover(title, paper)
    blocks, ordered = cover(title, example, len(puzzles)), sorted(puzzles, key=difficulty)
    graded: dict[str, dict[int, Maze]] = {}
    for index, maze in enumerate(ordered):
        graded.setdefault(GRADES[index * len(GRADES) // len(ordered)], {})[index + 1] = maze
    for grade, numbered in graded.items():
        blocks += section(grade, numbered, example, solved=False)
    blocks += section("Answers", dict(enumerate(ordered, 1)), example, solved=True)
    return documents.document_bytes(blocks, "pdf", title=title, paper=paper)


def check_cover(title: str, paper: str) -> None:
    """Refuse an unknown paper size, or a title that is too long or cannot be printed."""
    documents.check_paper(paper)
    if len(title) > MAX_TITLE:
        raise InputError(f"a title has at most {MAX_TITLE} characters")
    if lacking := unprintable(title):
        raise InputError(f"this machine's fonts cannot print {excerpt(lacking)} in the title")


def check_puzzle(maze: Maze) -> None:
    """Refuse a maze that cannot go in a book. Warn of several solutions, and of black holes."""
    if max(maze.board.rows, maze.board.columns) > MAX_SIDE:
        raise InputError(f"a book's mazes have at most {MAX_SIDE} rows and columns")
    found = features(maze)
    if not found.moves:
        raise InputError("has no solution" if found.moves is None else "starts at its goal")
    if not found.is_unique:
        warn(f"has {found.shortest_paths:,} shortest solutions, and the answers show one")
    if found.black_holes:
        warn(f"has {counted(len(found.black_holes), 'black hole')}, where a player is stuck")


def cover(title: str, example: Maze, count: int) -> list[Block]:
    """Lay out the first page: the title, the rules and a solved example."""
    contents = f"{counted(count, 'puzzle')}, from easy to hard, with answers at the back"
    path = solve_plain(example).path
    return [
        Together([Heading(title, 0), Paragraph(contents)], centred=True),
        Heading("Name", 2),
        Space(1),
        Heading("How to play", 2),
        *(Paragraph(f"•  {text}") for text in [AIM, *rules(example.board)]),
        Heading("An example", 2),
        Columns([Figure(maze_svg(example, shown), 210, ZOOM) for shown in ([], path or [])]),
        Paragraph(f"{KEY} Here there are {answer(example.board, path)}."),
    ]


def section(
    heading: str, numbered: dict[int, Maze], example: Maze, *, solved: bool
) -> Iterator[Block]:
    """Yield the pages of the puzzles, or of their answers. Small mazes share a page."""
    span = max((max(extent(maze.board)) for maze in numbered.values()), default=0)
    small, middling = ((2, 3), (2, 2)) if solved else ((2, 2), (1, 2))
    is_small = span <= 8 and len(numbered) > 2  # One or two puzzles may as well fill the page.
    across, down = small if is_small else middling if span <= 11 else (1, 1)
    entries = [
        entry(number, maze, own_rules(maze, example), PAGE_HEIGHT / down, 80 // across, solved)
        for number, maze in numbered.items()
    ]
    for first in range(0, len(entries), across):
        if first % (across * down) == 0:
            yield from (documents.PageBreak(), Heading(heading))
        yield Together([Columns([*entries[first : first + across], Space(0)][:across])])


def own_rules(maze: Maze, example: Maze) -> str:
    """State all of a puzzle's rules, if the cover's would mislead."""
    usual, own = rules(example), rules(maze)
    if set(own) <= set(usual) and maze.board.no_u_turn == example.board.no_u_turn:
        return ""
    return " ".join([f"This puzzle has its own rules. Get to {destination(maze)}.", *own])


def entry(number: int, maze: Maze, remark: str, height: float, line: int, solved: bool) -> Block:
    """Fit a puzzle, or its answer, to `height` points, with `line` characters to a line of text."""
    path = solve_plain(maze).path or []
    task = f"{remark} It can be done in {counted(len(path), 'move')}.".strip()
    caption = answer(maze.board, path) if solved else task
    room = height - (56 if solved else 108) - 14 * (1 + len(caption) // line)
    figure = Figure(maze_svg(maze, path if solved else []), max(room, 100), ZOOM)
    blocks: list[Block] = [Heading(f"Puzzle {number}", 3), figure, Paragraph(caption)]
    return Together(blocks if solved else [*blocks, Space(2)], centred=True)

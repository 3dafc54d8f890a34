"""A printable book of puzzles: the rules with an example, easy to hard, and the answers."""

from collections.abc import Sequence
from textwrap import fill

from gofai.errors import InputError, excerpt, warn
from gofai.maze.analysis import features
from gofai.maze.maze import Maze
from gofai.maze.pages import BORDER, GUTTER, PAPERS, SOFT, Box, Document, Page, unprintable
from gofai.maze.pictures import answer
from gofai.maze.scene import extent
from gofai.maze.solving import solve_plain
from gofai.maze.text import destination, rules
from gofai.text import counted

GRADES = ("Easy", "Medium", "Hard")
MAX_TITLE = 80
MAX_PUZZLES = 300
MAX_SIDE = 30  # Beyond it, the numbers on a page are too small to read.
AIM = "Start on the ringed number and land on G, in as few jumps as you can."
KEY = (
    "In an answer, the small numbers count the jumps, and the arrows show the way. "
    "U is up, D down, L left and R right."
)


def difficulty(maze: Maze) -> tuple[int, int]:
    """The moves to find, and then the decisions to make from whichever end has fewer."""
    found = features(maze)
    return found.moves or 0, min(found.forward_decisions, found.backward_decisions)


def book(
    puzzles: Sequence[Maze], example: Maze, *, title: str = "Jumping Mazes", paper: str = "a4"
) -> bytes:
    """A PDF of the puzzles in order of difficulty. Each states any rules of its own."""
    title = " ".join(title.split())
    check_cover(title, paper)
    document, ordered = Document(title, paper), sorted(puzzles, key=difficulty)
    cover(document.new_page(), title, example, len(puzzles))
    graded: dict[str, dict[int, Maze]] = {}
    for index, maze in enumerate(ordered):
        graded.setdefault(GRADES[index * len(GRADES) // len(ordered)], {})[index + 1] = maze
    for grade, numbered in graded.items():
        section(document, grade, numbered, example, solved=False)
    section(document, "Answers", dict(enumerate(ordered, 1)), example, solved=True)
    return document.pdf()


def check_cover(title: str, paper: str) -> None:
    if paper not in PAPERS:
        raise InputError(f"the paper is a4 or letter, not {excerpt(paper)}")
    if len(title) > MAX_TITLE:
        raise InputError(f"a title has at most {MAX_TITLE} characters")
    if lacking := unprintable(title):
        raise InputError(f"the book's font cannot print {excerpt(lacking)} in the title")


def check_puzzle(maze: Maze) -> None:
    """Refuse a maze that cannot go in a book, and note what makes one unfair."""
    if max(maze.board.rows, maze.board.columns) > MAX_SIDE:
        raise InputError(f"a book's mazes have at most {MAX_SIDE} rows and columns")
    found = features(maze)
    if not found.moves:
        raise InputError("has no solution" if found.moves is None else "starts at its goal")
    if not found.is_unique:
        warn(f"has {found.shortest_paths:,} shortest solutions, and the answers show one")
    if found.black_holes:
        warn(f"has {counted(len(found.black_holes), 'black hole')}, where a player is stuck")


def cover(page: Page, title: str, example: Maze, count: int) -> None:
    middle, size = page.width / 2, min(38, 780 / min(42, len(title) + 1))
    page.write(middle, 1.1, fill(title, 42), size, weight="bold", ha="center")
    contents = f"{counted(count, 'puzzle')}, from easy to hard, with answers at the back"
    page.write(middle, 2.0, contents, 12, colour=SOFT, ha="center")
    page.write(middle, 2.7, "Name  " + "_" * 40, 12, ha="center")
    page.write(BORDER, 3.5, "How to play", 15, weight="bold")
    sentences = AIM, *rules(example.board)
    bullets = "\n".join(fill(f"•  {text}", 84, subsequent_indent="    ") for text in sentences)
    page.write(BORDER, 3.9, bullets, 11)
    worked_example(page, example, top=4.3 + 0.225 * (bullets.count("\n") + 1))


def worked_example(page: Page, example: Maze, *, top: float) -> None:
    page.write(BORDER, top, "An example", 15, weight="bold")
    width, height = (page.width - GUTTER) / 2 - BORDER, min(3, page.height - top - 2.2)
    page.draw(example, Box(BORDER, top + 0.5, width, height), solved=False)
    bottom = page.draw(example, Box(BORDER + width + GUTTER, top + 0.5, width, height), solved=True)
    key = f"{KEY} Here there are {answer(example.board, solve_plain(example).path)}."
    page.write(BORDER, bottom + 0.3, fill(key, 84), 11)


def section(
    document: Document, heading: str, numbered: dict[int, Maze], example: Maze, *, solved: bool
) -> None:
    """Small mazes share a page, and answers lie closer than puzzles."""
    entries = list(numbered.items())
    span = max((max(extent(maze.board)) for maze in numbered.values()), default=0)
    small, middling = ((2, 3), (2, 2)) if solved else ((2, 2), (1, 2))
    is_small = span <= 8 and len(entries) > 2  # One or two puzzles may as well fill the page.
    across, down = small if is_small else middling if span <= 11 else (1, 1)
    for first in range(0, len(entries), across * down):
        page = document.new_page(heading)
        for (number, maze), box in zip(entries[first:], page.boxes(across, down), strict=False):
            entry(page, box, number, maze, own_rules(maze, example), solved=solved)


def own_rules(maze: Maze, example: Maze) -> str:
    """All of a puzzle's rules, if the cover's would mislead."""
    usual, own = rules(example), rules(maze)
    if set(own) <= set(usual) and maze.board.no_u_turn == example.board.no_u_turn:
        return ""
    return " ".join([f"This puzzle has its own rules. Get to {destination(maze)}.", *own])


def entry(page: Page, box: Box, number: int, maze: Maze, remark: str, *, solved: bool) -> None:
    """A puzzle with a line to write on, or its answer with the path spelled out."""
    middle, path = box.left + box.width / 2, solve_plain(maze).path
    page.write(middle, box.top, f"Puzzle {number}", 12, weight="bold", ha="center")
    if solved:
        caption = fill(answer(maze.board, path), int(box.width * 16))
    else:
        line = "_" * int(box.width * 15)
        task = f"{remark} It can be done in {counted(len(path or []), 'move')}.".strip()
        caption = f"{fill(task, int(box.width * 14))}\n\n{line}\n\n{line}"
    room = box.height - 0.45 - (0.16 if solved else 0.18) * (caption.count("\n") + 1)
    bottom = page.draw(maze, Box(box.left, box.top + 0.3, box.width, room), solved=solved)
    page.write(middle, bottom + 0.12, caption, 8 if solved else 9, colour=SOFT, ha="center")

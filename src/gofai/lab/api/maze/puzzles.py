"""Draw, play, edit and print one maze. Each request holds the maze as text."""

from base64 import b64encode
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from gofai.errors import InputError
from gofai.lab.api.maze.scenes import board_scene, hop, hops, numbers, read
from gofai.lab.work import Job, Query, Text, operation
from gofai.maze import features, maze_to_text, picture, solve
from gofai.maze.board import wall
from gofai.maze.maze import check_cell

MAX_PATH = 2000

Coordinate = Annotated[int, Field(ge=0, le=100)]


class Puzzle(Query):
    """A request about a maze, which is given as text."""

    text: Text


@operation("maze/open")
def open_maze(query: Puzzle, job: Job) -> dict[str, object]:
    """Read a maze, and return its board, solution, distances and evaluation."""
    maze = read(query.text)
    solution, found = solve(maze), features(maze)
    return numbers(maze) | {
        "board": board_scene(maze.board),
        "solution": hops(maze, solution.path or []),
        "distances": solution.distances,
        "energy": solution.energy,
        "features": vars(found) | {"is_sound": found.is_sound, "energy": found.neller_energy},
    }


class Attempt(Puzzle):
    """A request to follow the user's jumps through a maze."""

    path: list[Annotated[str, Field(max_length=3)]] = Field([], max_length=MAX_PATH)


@operation("maze/play")
def play(query: Attempt, job: Job) -> dict[str, object]:
    """Follow a path. Return the jumps from its end, and a shortest way to the goal if any."""
    maze = read(query.text)
    here = maze.follow(query.path)[-1]
    onward = solve(maze, origin=here).path
    return {
        "trail": hops(maze, query.path),
        "here": here.cell,
        "options": [hop(maze, here, direction) for direction in maze.moves(here)],
        "directions": [  # Several may make one jump, as left and right can around a torus.
            direction
            for jump in maze.board.jumps(here.cell, maze[here.cell])
            for direction in jump.directions
            if direction not in here.barred
        ],
        "onward": None if onward is None else hops(maze, query.path + onward)[len(query.path) :],
    }


class Edit(Puzzle):
    """A request to change one cell or wall of a maze."""

    tool: Literal["number", "start", "goal", "block", "wall"]
    cell: tuple[Coordinate, Coordinate]
    other: tuple[Coordinate, Coordinate] = (0, 0)  # The cell beyond a wall.
    jump: int | None = Field(None, ge=0, le=99)  # By default, the next number that fits.


@operation("maze/edit")
def edit(query: Edit, job: Job) -> str:
    """Change a cell's number, start, goal, block or wall, and return the maze's new text."""
    maze, cell = read(query.text), query.cell
    board = maze.board
    match query.tool:
        case "number":
            check_cell(board, cell, "that cell")
            if cell in maze.goals:
                raise InputError("a goal has no number")
            following = maze[cell] % max(1, board.longest_jump(cell)) + 1
            maze = maze.with_jump(cell, following if query.jump is None else query.jump)
        case "start":
            maze = maze.with_start(cell)
        case "goal":
            maze = maze.with_goal(cell)
        case "block":
            if cell in {maze.start, *maze.goals}:
                raise InputError("the start and the goal cannot be blocked")
            maze = maze.with_board(replace(board, blocked=board.blocked ^ {cell}))
            maze = maze.with_jump(cell, 1) if cell in maze.board else maze
        case "wall":
            maze = maze.with_board(replace(board, walls=board.walls ^ {wall(cell, query.other)}))
    return maze_to_text(maze)


class Print(Puzzle):
    """A request for a maze as a file to print."""

    format: Literal["pdf", "svg", "png"] = "pdf"
    solution: bool = False


@operation("maze/picture", exclusive=True)  # A PNG of a large maze takes much memory.
def print_maze(query: Print, job: Job) -> str:
    """Draw the maze for printing, and return the file's content in Base64."""
    job.progress("Drawing the page")
    return b64encode(picture(read(query.text), query.format, solution=query.solution)).decode()

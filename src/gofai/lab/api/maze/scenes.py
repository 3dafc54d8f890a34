"""A maze as the page draws it, and as the text that the page keeps in its address."""

from collections.abc import Sequence
from itertools import islice

from gofai.lab.api.sizes import check_size
from gofai.maze import Board, Maze, Position, maze_to_text, parse_maze, rules
from gofai.maze.pictures import arrowhead, extent
from gofai.maze.text import variant_name
from gofai.maze.tilings import Direction

MAX_SIDE = 30


def read(text: str) -> Maze:
    maze = parse_maze(text)
    check_size(max(maze.board.rows, maze.board.columns), MAX_SIDE, "cells a side", "maze")
    return maze


def board_scene(board: Board) -> dict[str, object]:
    tiles = [
        {
            "cell": cell,
            "outline": board.polygon(cell),
            "centre": board.shape.centre(cell),
            "blocked": cell in board.blocked,
            "exit": cell in board.exits,
        }
        for cell in board.tiles
    ]
    kept = ("rows", "columns", "tiling", "torus", "queen", "no_u_turn")
    obstacles = {"walls": len(board.walls), "blocked": len(board.blocked)}
    return {
        "variant": {name: getattr(board, name) for name in kept} | obstacles,
        "name": variant_name(board),
        "rules": rules(board),
        "extent": extent(board),
        "tiles": tiles,
        "walls": board.wall_lines(),
    }


def hop(maze: Maze, position: Position, direction: Direction) -> dict[str, object]:
    """One jump: its ends, the cells that it passes over, and an arrowhead that points its way."""
    board, cell = maze.board, position.cell
    over = list(islice(board.ray(cell, direction), max(0, maze[cell] - 1)))
    return {
        "direction": direction,
        "from": cell,
        "to": maze.jump(position, direction).cell,
        "over": over,
        "wraps": any(board.shape.ahead(on, direction) not in board for on in (cell, *over)),
        "arrow": arrowhead(board, cell, direction),
    }


def hops(maze: Maze, path: Sequence[Direction]) -> list[dict[str, object]]:
    return [hop(maze, *jump) for jump in zip(maze.follow(path), path, strict=False)]


def numbers(maze: Maze) -> dict[str, object]:
    return {"grid": maze.grid, "start": maze.start, "goal": maze.goal, "text": maze_to_text(maze)}

"""A maze as the page draws it, and as the text that the page keeps in its address."""

from collections.abc import Sequence
from itertools import islice, pairwise

from gofai.lab.work import check_size
from gofai.maze import Board, Maze, maze_to_text, parse_maze
from gofai.maze.board import Position
from gofai.maze.pictures import arrowhead, extent
from gofai.maze.text import rules, variant_name
from gofai.maze.tilings import Cell, Direction, Point

MAX_SIDE = 30


def read(text: str) -> Maze:
    """Parse a maze, and refuse one that is too large to draw."""
    maze = parse_maze(text)
    check_size(max(maze.board.rows, maze.board.columns), MAX_SIDE, "cells a side")
    return maze


def board_scene(board: Board) -> dict[str, object]:
    """Describe a board's geometry, for the page to draw."""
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
    """Describe one jump: its ends, the cells that it passes over, and its arrowhead."""
    board, cell = maze.board, position.cell
    over = list(islice(board.ray(cell, direction), max(0, maze[cell] - 1)))
    end = maze.jump(position, direction).cell
    return {
        "direction": direction,
        "from": cell,
        "to": end,
        "over": over,
        "legs": legs(board, [cell, *over, end], direction),
        "arrow": arrowhead(board, cell, direction),
    }


def legs(board: Board, cells: Sequence[Cell], direction: Direction) -> list[list[Point]]:
    """Split a jump into straight pieces: more than one if it goes over the edge of a torus."""
    centre = board.shape.centre
    pieces = [[centre(cells[0])]]
    for cell, following in pairwise(cells):
        if (beyond := board.shape.ahead(cell, direction)) != following:
            (x, y), (next_x, next_y), (in_x, in_y) = map(centre, (cell, beyond, following))
            dx, dy = (next_x - x) / 2, (next_y - y) / 2
            pieces[-1].append((x + dx, y + dy))
            pieces.append([(in_x - dx, in_y - dy)])
    pieces[-1].append(centre(cells[-1]))
    return pieces


def hops(maze: Maze, path: Sequence[Direction]) -> list[dict[str, object]]:
    """Describe each jump of a path from the start."""
    return [hop(maze, *jump) for jump in zip(maze.follow(path), path, strict=False)]


def numbers(maze: Maze) -> dict[str, object]:
    """Return a maze's numbers, start, goal and text, without its board."""
    return {"grid": maze.grid, "start": maze.start, "goal": maze.goal, "text": maze_to_text(maze)}

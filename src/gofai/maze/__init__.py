"""Jumping mazes."""

from gofai.maze.board import Board, Position
from gofai.maze.maze import EXAMPLE, Maze
from gofai.maze.notation import parse_maze
from gofai.maze.problem import MazeProblem
from gofai.maze.records import maze_from_json, maze_to_json
from gofai.maze.solving import Solution, hint, solve

__all__ = [
    "EXAMPLE",
    "Board",
    "Maze",
    "MazeProblem",
    "Position",
    "Solution",
    "hint",
    "maze_from_json",
    "maze_to_json",
    "parse_maze",
    "solve",
]

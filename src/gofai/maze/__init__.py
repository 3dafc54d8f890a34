"""Jumping mazes: from a cell that holds k, jump exactly k cells in a straight line.

tilings      squares, hexagons and triangles: a cell's shape, and where a step leads
board        the moves of every variant: tiling, torus, queen, obstacles, outline, exits, no U-turn
obstacles    scattering walls and blocked tiles
maze         a board with its numbers, start and goal
notation     reading a maze from a file's text, or from rows or a JSON object
layouts      cutting a file into lines of cells: rows, CSV, a table, a list and others
framing      finding the rows among a file's titles, headers, labels and distances
statements   what a file says in words: its variant, walls, start and goal
records      to and from JSON
solving      distances, shortest solutions and hints
problem      a maze for `gofai.search`
analysis     holes, decisions, forced moves, clusters and changes of direction
objectives   length, and the design of a good puzzle
landscape    mazes for `gofai.optimize`: a random one, and a step
engines      choosing between the plain definitions and the kernels
methods      the assignment's methods by name, with their defaults
generator    running a method, or the best way known
orders       the settings from which a batch's workers generate mazes
comparing    comparing the methods: energy against iterations
restarting   the bandit and SARSA of `gofai.learn`, learning when to restart
text         writing a maze, the assignment's print format, and pictures for a terminal
pictures     a maze as a figure
progression  the sizes and solution lengths of a book's puzzles
book         graded puzzles with their answers, as a PDF
kernels      compiled solving, objectives and local search; the search for the longest mazes
"""

from gofai.maze.analysis import Features, features
from gofai.maze.board import Board
from gofai.maze.engines import solve
from gofai.maze.generator import generate, generating
from gofai.maze.maze import EXAMPLE, Maze, Solution
from gofai.maze.methods import method_named
from gofai.maze.notation import maze_to_text, parse_maze
from gofai.maze.objectives import Design
from gofai.maze.pictures import picture
from gofai.maze.problem import MazeProblem
from gofai.maze.solving import hint

__all__ = [
    "EXAMPLE",
    "Board",
    "Design",
    "Features",
    "Maze",
    "MazeProblem",
    "Solution",
    "features",
    "generate",
    "generating",
    "hint",
    "maze_to_text",
    "method_named",
    "parse_maze",
    "picture",
    "solve",
]

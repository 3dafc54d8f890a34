"""`gofai maze`: solve, analyze, generate, compare, learn, draw, print and play."""

import typer

from gofai import maze as mazes
from gofai.cli.maze import learning
from gofai.cli.maze.comparing import compare
from gofai.cli.maze.generating import generate
from gofai.cli.maze.playing import play
from gofai.cli.maze.printing import book
from gofai.cli.maze.solving import analyze, draw, solve, verdict
from gofai.maze.landscape import MazeLandscape
from gofai.maze.text import evaluation_text
from gofai.optimize import annealing, minimize

app = typer.Typer(no_args_is_help=True)
for command in solve, analyze, generate, compare, draw, book, play:
    app.command()(command)
app.add_typer(learning.app, name="learn")


def demo() -> None:
    """The walk is short enough to need no kernel."""
    found = minimize(MazeLandscape(mazes.Board(5, 5)), annealing(3000, 1, 0.999), seed=1)
    solution = mazes.solve(found.best)
    print("From a cell that holds k, jump k cells up, down, left or right, to reach the 0.")
    print(f"Simulated annealing made this maze in {found.iterations:,} iterations.\n")
    print(evaluation_text(found.best, solution), verdict(found.best, solution), sep="\n\n")

"""`gofai maze`: solve, analyze, generate, compare, learn, draw, print and play."""

import typer

from gofai import maze as mazes
from gofai.cli.maze import book, compare, generate, learn, play, solve
from gofai.maze.landscape import MazeLandscape
from gofai.maze.text import report
from gofai.optimize import annealing, minimize

app = typer.Typer(no_args_is_help=True)
for command in solve.solve, solve.analyze, generate.generate, compare.compare, solve.draw:
    app.command()(command)
app.command()(book.book)
app.command()(play.play)
app.add_typer(learn.app, name="learn")


def demo() -> None:
    """Generate a maze by a local search that is too short to need numba, and solve it."""
    found = minimize(MazeLandscape(mazes.Board(5, 5)), annealing(3000, 1, 0.999), seed=1)
    print("From a cell that holds k, jump k cells up, down, left or right, to reach the 0.")
    print(f"Simulated annealing made this maze in {found.iterations:,} iterations.\n")
    print(report(found.best, mazes.solve(found.best)))

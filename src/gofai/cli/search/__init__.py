"""`gofai search`: solve, compare algorithms, audit a heuristic, verify an order."""

import typer

from gofai.cli.search import audit, compare, solve, verify

app = typer.Typer(no_args_is_help=True)
for command in solve.solve, compare.compare, audit.audit, verify.verify:
    app.command()(command)


def demo() -> None:
    """Compare the search algorithms on the built-in `mission` problem, for `gofai demo`."""
    compare.compare("mission")

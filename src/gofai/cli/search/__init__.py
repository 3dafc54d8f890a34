"""`gofai search`: solve a problem, compare the algorithms on it, audit a heuristic."""

import typer

from gofai.cli.search import audit, compare, solve

app = typer.Typer(no_args_is_help=True)
for command in solve.solve, compare.compare, audit.audit:
    app.command()(command)


def demo() -> None:
    compare.compare("mission")

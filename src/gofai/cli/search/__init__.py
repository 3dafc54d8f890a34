"""`gofai search`: solve a problem, compare the algorithms on it, audit a heuristic."""

import typer

from gofai.cli.search.auditing import audit
from gofai.cli.search.comparing import compare
from gofai.cli.search.solving import solve

app = typer.Typer(no_args_is_help=True)
for command in solve, compare, audit:
    app.command()(command)


def demo() -> None:
    compare("mission")

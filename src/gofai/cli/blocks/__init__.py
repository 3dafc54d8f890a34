"""`gofai blocks`: solve, generate, validate, play and eval."""

import typer

from gofai.cli.blocks.eval import evaluate
from gofai.cli.blocks.play import play
from gofai.cli.blocks.solve import demo, solve
from gofai.cli.blocks.tasks import generate
from gofai.cli.blocks.validate import validate

__all__ = ["app", "demo"]

app = typer.Typer(no_args_is_help=True)
for command in solve, validate, generate, play:
    app.command()(command)
app.command("eval")(evaluate)

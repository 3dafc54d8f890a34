"""`gofai blocks`: solve, generate, validate, play and eval."""

import typer

from gofai.cli.blocks.eval import evaluate
from gofai.cli.blocks.generating import generate
from gofai.cli.blocks.playing import play
from gofai.cli.blocks.solving import demo, solve, validate

__all__ = ["app", "demo"]

app = typer.Typer(no_args_is_help=True)
app.command()(solve)
app.command()(validate)
app.command()(generate)
app.command()(play)
app.command("eval")(evaluate)

"""`gofai wumpus`: watch the agent or play by hand, evaluate it, make caves, read its rules."""

import typer

from gofai.cli.wumpus.demo import demo
from gofai.cli.wumpus.evaluate import evaluate
from gofai.cli.wumpus.knowledge import knowledge
from gofai.cli.wumpus.new import new
from gofai.cli.wumpus.play import play

app = typer.Typer(no_args_is_help=True)
for command in play, evaluate, new, knowledge:
    app.command()(command)

__all__ = ["app", "demo"]

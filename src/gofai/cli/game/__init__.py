"""`gofai game`: check, solve and play games written in GDL."""

import typer

from gofai.cli.game.author import check, convert, list_games, perft, solve
from gofai.cli.game.bench import bench
from gofai.cli.game.matches import demo, match, replay, serve, tournament
from gofai.cli.game.play import play
from gofai.cli.game.trace import trace

app = typer.Typer(no_args_is_help=True)
app.command("list")(list_games)
for command in (check, trace, perft, solve, play, convert, match, replay, tournament, serve, bench):
    app.command()(command)

__all__ = ["app", "demo"]

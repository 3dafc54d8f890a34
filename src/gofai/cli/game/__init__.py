"""`gofai game`: check, solve and play games written in GDL."""

import typer

from gofai.cli.game.bench import bench
from gofai.cli.game.check import check
from gofai.cli.game.diff import diff
from gofai.cli.game.duel import duel
from gofai.cli.game.match import demo, match, replay
from gofai.cli.game.perft import perft
from gofai.cli.game.play import play
from gofai.cli.game.rules import convert, ground, list_games
from gofai.cli.game.serve import serve
from gofai.cli.game.solve import solve
from gofai.cli.game.tournament import tournament
from gofai.cli.game.trace import trace
from gofai.cli.game.tree import tree

app = typer.Typer(no_args_is_help=True)
app.command("list")(list_games)
for tool in check, diff, trace, tree, perft, solve, play, convert, ground:
    app.command()(tool)
for command in match, replay, tournament, duel, serve, bench:
    app.command()(command)

__all__ = ["app", "demo"]

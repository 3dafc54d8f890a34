"""`gofai logic`: ask a knowledge base, or talk with one. Each command has a module."""

import typer

from gofai.cli.logic.ask import ask
from gofai.cli.logic.entails import entails
from gofai.cli.logic.shell import demo, shell

app = typer.Typer(no_args_is_help=True)
for command in ask, entails:
    app.command(context_settings={"allow_extra_args": True})(command)
app.command()(shell)

__all__ = ["app", "demo"]

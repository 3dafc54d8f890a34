"""`gofai logic`: ask a knowledge base, or talk with one."""

import typer

from gofai.cli.logic.questions import ask, entails
from gofai.cli.logic.shell import demo, shell

app = typer.Typer(no_args_is_help=True)
for command in ask, entails:
    app.command(context_settings={"allow_extra_args": True})(command)
app.command()(shell)

__all__ = ["app", "demo"]

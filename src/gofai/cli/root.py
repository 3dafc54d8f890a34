"""The `gofai` command: it finds the group, and turns bad input into exit status 2."""

import io
import os
import sys
from collections.abc import Container, Sequence
from importlib import import_module
from typing import Annotated

import typer

from gofai import InputError, __version__
from gofai.errors import InputWarning, listening

# Each group is the `app` of the module of that name.
GROUPS = {
    "demo": "Run all five systems on their built-in examples.",
    "lab": "See every system think, in the browser.",
    "logic": "Ask a knowledge base, and see its proofs.",
    "wumpus": "Watch, play and evaluate the Wumpus World agent.",
    "search": "Solve a problem, compare algorithms, audit a heuristic.",
    "blocks": "Find shortest BlockWorld plans.",
    "maze": "Solve, design and print jumping mazes.",
    "game": "Check, solve and play games written in GDL.",
    "course": "Write a starter kit for an assignment.",
    "grade": "Grade one submission or a whole class.",
}


def show_version(wanted: bool) -> None:
    if wanted:
        print(f"gofai {__version__}")
        raise typer.Exit


def welcome(
    version: Annotated[
        bool, typer.Option("--version", callback=show_version, help="Print the version.")
    ] = False,
) -> None:
    """A workbench for classical AI. Every command runs on a built-in example: try `gofai demo`."""


def build_app(needed: Container[str] = GROUPS) -> typer.Typer:
    """The whole command. Groups that are not needed are listed but not imported, to start fast."""
    app = typer.Typer(
        callback=welcome,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name, summary in GROUPS.items():
        group = import_module(f"gofai.cli.{name}").app if name in needed else typer.Typer()
        app.add_typer(group, name=name, help=summary, short_help=summary)
    return app


def is_interrupt(error: BaseException | None) -> bool:
    """Ctrl-C, while a compiled kernel returns an array, comes wrapped in SystemErrors."""
    while isinstance(error, SystemError):
        error = error.__cause__
    return isinstance(error, KeyboardInterrupt)


def show_warning(warning: InputWarning) -> None:
    print(f"gofai: note: {warning}", file=sys.stderr, flush=True)


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A picture outlives a narrow encoding.
    completing = "_GOFAI_COMPLETE" in os.environ
    try:
        with listening(show_warning):
            build_app(GROUPS if completing else words[:1])(words, prog_name="gofai")
    except InputError as error:
        print(f"gofai: {error}", file=sys.stderr)
        sys.exit(2)
    except SystemError as error:
        if not is_interrupt(error):
            raise
        sys.exit(130)

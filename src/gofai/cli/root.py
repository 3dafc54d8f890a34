"""The `gofai` command: it finds the group, and turns bad input into exit status 2."""

import _thread
import io
import os
import signal
import sys
import threading
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.main import get_command

from gofai import InputError, __version__
from gofai.cli.options import with_groups
from gofai.cli.outputs import check_outputs
from gofai.cli.terminal import Notes, notice
from gofai.errors import listening

# Each group is the `app` of the module of that name.
GROUPS = {
    "demo": "Run all five systems on their built-in examples.",
    "lab": "See every system think, in the browser.",
    "logic": "Ask a knowledge base, and see its proofs.",
    "wumpus": "Watch, play and evaluate the Wumpus World agent.",
    "search": "Solve a problem, compare algorithms, audit a heuristic, verify an order.",
    "blocks": "Find shortest BlockWorld plans.",
    "maze": "Solve, design and print jumping mazes.",
    "game": "Check, solve and play games written in GDL.",
    "quiz": "Make questions to be done by hand, with worked keys.",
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
    """Build the command. To start fast, groups that are not needed are listed but not imported."""
    app = typer.Typer(
        callback=welcome,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name, summary in GROUPS.items():
        group = import_module(f"gofai.cli.{name}").app if name in needed else typer.Typer()
        app.add_typer(expand_groups(group), name=name, help=summary, short_help=summary)
    return app


def expand_groups(app: typer.Typer) -> typer.Typer:
    """Let all the commands of an app take groups of options."""
    for command in [app.registered_callback, *app.registered_commands]:
        if command and command.callback and not hasattr(command.callback, "__signature__"):
            command.callback = with_groups(command.callback)
    for inner in app.registered_groups:
        if inner.typer_instance:
            expand_groups(inner.typer_instance)
    return app


def is_interrupt(error: BaseException | None) -> bool:
    """Recognize Ctrl-C, which a compiled kernel may wrap in SystemErrors."""
    while isinstance(error, SystemError):
        error = error.__cause__
    return isinstance(error, KeyboardInterrupt)


def with_checks(command: Any) -> Any:
    """Make a command and its subcommands check their output files first, and flush stdout last."""
    invoke = command.invoke

    def checked_invoke(context: Any) -> Any:
        check_outputs(context)
        try:
            try:
                return invoke(context)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt as stop:  # Its notes describe the results so far.
            for note in vars(stop).pop("__notes__", ()):
                notice(note)
            raise
        except BrokenPipeError as error:  # Typer would exit with no message.
            raise OSError(error.strerror) from None

    command.invoke = checked_invoke
    for child in getattr(command, "commands", {}).values():
        with_checks(child)
    return command


@contextmanager
def ending_like_ctrl_c() -> Iterator[None]:
    """Treat SIGTERM and Ctrl-Break as Ctrl-C inside the block, so that finished work is kept."""
    numbers = signal.SIGTERM, getattr(signal, "SIGBREAK", signal.SIGTERM)
    before = {number: signal.signal(number, signal.default_int_handler) for number in {*numbers}}
    report = sys.unraisablehook

    def repeat_lost_interrupt(lost: Any) -> None:
        """Raise Ctrl-C again if it came during a `__del__`, whose exceptions Python discards."""
        if isinstance(lost.exc_value, KeyboardInterrupt):
            threading.Timer(0.1, _thread.interrupt_main, [signal.SIGTERM]).start()
        else:
            report(lost)

    sys.unraisablehook = repeat_lost_interrupt
    try:
        yield
    finally:
        sys.unraisablehook = report
        for number, handler in before.items():
            signal.signal(number, handler)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the `gofai` command, and exit with its status."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # Redirected text is UTF-8 on every system.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    words = list(sys.argv[1:] if arguments is None else arguments)
    needed = GROUPS if "_GOFAI_COMPLETE" in os.environ else words[:1]
    try:
        with listening(Notes()), ending_like_ctrl_c():
            # Given None, Typer reads the arguments itself, and expands wildcards on Windows.
            with_checks(get_command(build_app(needed)))(arguments and words, prog_name="gofai")
    except InputError as error:
        notice(f"gofai: {error}")
        sys.exit(2)
    except OSError as error:  # Such as a full disk or a closed pipe.
        notice(f"gofai: {error.filename or 'cannot go on'}: {str(error.strerror or error).lower()}")
        with suppress(OSError):
            sys.stdout.close()  # Or else Python would try to flush it again, and complain.
        sys.exit(2)
    except (KeyboardInterrupt, SystemError) as error:
        if not is_interrupt(error):
            raise
        sys.exit(130)

"""`gofai logic shell`, and the logic part of `gofai demo`."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.logic.questions import Format, file_format
from gofai.cli.terminal import Notes, notice, prompt, read_input
from gofai.errors import InputError, blaming, listening
from gofai.logic import KnowledgeBase, show
from gofai.logic.problems import EXAMPLE_FILE, EXAMPLE_QUERY
from gofai.logic.shell import Shell
from gofai.logic.slips import warn_of
from gofai.text import MAX_BYTES, clean, decode, load


def shell(
    file: Annotated[
        Path | None, typer.Argument(help="A file of sentences to start with; by default a cave.")
    ] = None,
    empty: Annotated[bool, typer.Option("--empty", help="Start with no sentences.")] = False,
    format: Format = None,
) -> None:
    """Tell, ask, retract and see proofs, a line at a time."""
    path = file or EXAMPLE_FILE

    def read(text: str) -> KnowledgeBase:
        """Make a knowledge base from a text, and warn of its likely mistakes."""
        kb = KnowledgeBase(text, format=file_format(text, path, format))
        warn_of(kb.slips())
        return kb

    kb = KnowledgeBase(format=format) if empty and not file else read_input(path, read)
    conversation, interactive = Shell(kb), sys.stdin.isatty()
    if interactive:
        with suppress(ImportError):
            import readline  # noqa: F401  Importing it gives `input` editing and history.
        print(f"Rules: {len(kb.rules):,}. Facts: {len(kb.facts()):,}. Type help, or quit to leave.")
        converse(conversation)
    else:
        with blaming("standard input"):
            run_script(conversation, piped_lines())


def demo() -> None:
    """Print example rules, then ask, explain and retract a fact, for `gofai demo`."""
    kb = load(EXAMPLE_FILE, KnowledgeBase)
    print("\n".join(map(show, kb.rules[2:])), end="\n\n")
    for line in f"ask {EXAMPLE_QUERY}", "why Safe(Cell 22)", "retract Calm(Cell 12)":
        print(f"logic> {line}\n{Shell(kb).reply(line)}")


def converse(conversation: Shell) -> None:
    """Prompt for commands until the user quits. An error or Ctrl-C only ends its command."""
    while True:
        try:
            line = prompt("logic> ")
            if line is None or is_quit(line):
                return
            with listening(Notes()):  # So that asking again repeats a question's notes.
                reply = conversation.reply(line)
            if reply:
                print(reply)
        except InputError as error:
            error.line = error.line if error.file else None
            notice(f"error: {error}")
        except KeyboardInterrupt:
            notice("\ninterrupted; type quit to leave")


def piped_lines() -> Iterator[str]:
    """Yield the lines of standard input as they arrive, so that a program can converse too."""
    stream = sys.stdin.buffer
    while data := stream.readline(MAX_BYTES):
        if b"\0" in data:  # UTF-16 cannot be cut at a byte that ends a line.
            data += stream.read(MAX_BYTES)
        yield from clean(decode(data)).removesuffix("\n").split("\n")


def run_script(conversation: Shell, script: Iterable[str]) -> None:
    """Run the commands from a pipe. Go on after an error, and raise the first at the end."""
    faults = []
    for number, line in enumerate(script, 1):
        if is_quit(line):
            break
        try:
            if reply := conversation.reply(line):
                print(f"logic> {line}\n{reply}", flush=True)
        except InputError as error:
            error.line = error.line if error.file else number
            print(f"logic> {line}\nerror: {error.cause}", flush=True)
            faults.append(error)
    if faults:
        raise faults[0]


def is_quit(line: str) -> bool:
    return line.strip().lower() in ("quit", "exit")

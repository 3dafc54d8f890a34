"""A task on the command line: a file, standard input, the text itself, or nothing."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from gofai.blocks import EXAMPLE, Task
from gofai.blocks.domain import parse_domain
from gofai.blocks.notation import parse_tasks
from gofai.cli.terminal import read_input
from gofai.errors import InputError, blaming

T = TypeVar("T")

Source = Annotated[
    str | None,
    typer.Argument(
        metavar="TASK",
        help='A file (arrow notation, JSON, PDDL or a .jsonl batch), "-" for standard input,'
        ' or a text such as "[[B, A], [C]] -> [[B, A, C]]". Stacks are written top first.',
    ),
]
DomainFile = Annotated[
    Path | None,
    typer.Option("--domain", metavar="FILE", help="The PDDL domain that names the actions."),
]


def is_typed(source: str) -> bool:
    """Tell whether an argument is the input itself. `Path.exists` would choke on a long one."""
    return source.lstrip().startswith(("[", "(", "{")) and not os.path.lexists(source)


def read_argument(source: str, parse: Callable[[str], T]) -> T:
    if not is_typed(source):
        return read_input(source, parse)
    with blaming("the argument"):
        return parse(source)


def read_tasks(
    source: str | None, domain_file: Path | None = None, format: str | None = None
) -> list[Task]:
    domain = None if domain_file is None else read_input(domain_file, parse_domain)
    if source is None:
        if domain is not None:
            raise InputError("--domain needs a PDDL problem to go with it")
        return [EXAMPLE]
    return read_argument(source, partial(parse_tasks, domain=domain, format=format))


def read_task(source: str | None, domain_file: Path | None = None) -> Task:
    first, *more = read_tasks(source, domain_file)
    if more:
        raise InputError("holds several tasks, and this command takes one", file=source)
    return first

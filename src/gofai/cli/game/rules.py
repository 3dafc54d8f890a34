"""`gofai game list`, `convert` and `ground`: the commands that only read rules and write them."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.game.shared import DEFAULT_GAME, GameFile, read_game, read_rules
from gofai.cli.options import Json, TimeLimit, output
from gofai.cli.terminal import file_name, print_json, print_table, progress
from gofai.errors import blaming
from gofai.files import write_file
from gofai.games import ground_rules, library
from gofai.games.game import TIME_LIMIT
from gofai.games.languages import conversion

Output = Annotated[Path | None, output("--output", "-o", help="Write here instead of printing.")]


def list_games(as_json: Json = False) -> None:
    """Name the built-in games. Any command takes such a name in place of a file."""
    rows = [(name, len(read_rules(name).roles), library.summary(name)) for name in library.NAMES]
    if not as_json:
        print_table(["game", "roles", "about"], rows, left=3)
        return
    for name, roles, summary in rows:
        print_json({"name": name, "roles": roles, "summary": summary})


class Syntax(StrEnum):
    KIF = "kif"
    INFIX = "infix"


def convert(
    file: GameFile = DEFAULT_GAME,
    to: Annotated[
        Syntax | None, typer.Option(help="The syntax to write; by default KIF, or infix for KIF.")
    ] = None,
    path: Output = None,
    as_json: Json = False,
) -> None:
    """Rewrite infix GDL or Epilog as KIF, or KIF as infix. Names that it cannot spell change."""
    syntax, rules = read_game(file, lambda text: conversion.convert(text, to))
    write_rules(rules, path, as_json, syntax=syntax)


def ground(
    file: GameFile = DEFAULT_GAME,
    split: Annotated[
        bool, typer.Option("--split", help="Split long rules first, which gives fewer instances.")
    ] = False,
    path: Output = None,
    time_limit: TimeLimit = TIME_LIMIT,
    as_json: Json = False,
) -> None:
    """Print every instance of the rules that could matter, as a game with no variables."""
    description = read_rules(file)
    with blaming(file_name(file)), progress("Grounding"):
        instances = ground_rules(description, split=split, time_limit=time_limit)
    write_rules(f"{instances}\n", path, as_json, count=len(instances.rules))


def write_rules(rules: str, path: Path | None, as_json: bool, **details: object) -> None:
    """Save rules to the path, if any. Print them as JSON if asked, or as text if not saved."""
    if path:
        write_file(path, rules)
    if as_json:
        print_json({**details, "rules": rules})
    elif not path:
        print(rules, end="")

"""`gofai game convert`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.game.shared import DEFAULT_GAME, GameFile, read_game
from gofai.cli.options import Json, output
from gofai.cli.terminal import print_json
from gofai.files import write_file
from gofai.games.languages import conversion


class Syntax(StrEnum):
    KIF = "kif"
    INFIX = "infix"


def convert(
    file: GameFile = DEFAULT_GAME,
    to: Annotated[
        Syntax | None, typer.Option(help="The syntax to write; by default KIF, or infix for KIF.")
    ] = None,
    path: Annotated[
        Path | None, output("--output", "-o", help="Write here instead of printing.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Rewrite infix GDL or Epilog as KIF, or KIF as infix. Names that it cannot spell change."""
    syntax, rules = read_game(file, lambda text: conversion.convert(text, to))
    if path:
        write_file(path, rules)
    if as_json:
        print_json({"syntax": syntax, "rules": rules})
    elif not path:
        print(rules, end="")

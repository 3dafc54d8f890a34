"""`gofai game convert`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.game.shared import (
    DEFAULT_GAME,
    GameFile,
    read_game,
)
from gofai.cli.options import Json, output
from gofai.cli.terminal import print_json
from gofai.files import write_file
from gofai.games.languages import conversion
from gofai.games.languages.infix import is_infix


class Syntax(StrEnum):
    KIF = "kif"
    INFIX = "infix"


def convert(
    file: GameFile = DEFAULT_GAME,
    to: Annotated[
        Syntax | None, typer.Option(help="The syntax to write; by default, the other one.")
    ] = None,
    path: Annotated[
        Path | None, output("--output", "-o", help="Write here instead of printing.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Rewrite KIF as infix GDL, or infix as KIF. Names with no infix spelling are renamed."""

    def rewrite(text: str) -> tuple[Syntax, str]:
        syntax = to or (Syntax.KIF if is_infix(text) else Syntax.INFIX)
        return syntax, (conversion.to_kif if syntax == Syntax.KIF else conversion.to_infix)(text)

    syntax, rules = read_game(file, rewrite)
    if path:
        write_file(path, rules)
    if as_json:
        print_json({"syntax": syntax, "rules": rules})
    elif not path:
        print(rules, end="")

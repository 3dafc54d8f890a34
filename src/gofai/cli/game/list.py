"""`gofai game list`."""

from gofai.cli.game.shared import read_rules
from gofai.cli.options import Json
from gofai.cli.terminal import print_json, print_table
from gofai.games import library


def list_games(as_json: Json = False) -> None:
    """Name the built-in games. Any command takes such a name in place of a file."""
    rows = [(name, len(read_rules(name).roles), library.summary(name)) for name in library.NAMES]
    if not as_json:
        print_table(["game", "roles", "about"], rows, left=3)
        return
    for name, roles, summary in rows:
        print_json({"name": name, "roles": roles, "summary": summary})

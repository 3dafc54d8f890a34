"""`gofai game tree`: minimax or alpha-beta on a game tree, step by step."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from gofai.cli.game.shared import read_game
from gofai.cli.options import Json, figure_output
from gofai.cli.terminal import file_name, print_json
from gofai.drawing import save_figure
from gofai.errors import InputError, blaming, excerpt
from gofai.games import Description, Game
from gofai.games.lookahead import first_levels
from gofai.games.players.evaluation import EVALUATIONS
from gofai.search import GameTree, game_tree, search_tree, verify_leaves
from gofai.search.adversarial import MAX, MIN
from gofai.search.gametree import EXAMPLE, SEARCHES, TreeSearch
from gofai.search.result import finite, shown

TREE = "Nested lists, or a file of them; or a game's rules, or a built-in game."
MOVES = "Start after these moves: '(mark 2 2) (mark 1 1)'."
LEAVES = "Check your own alpha-beta: the leaves that it looks at, from 0, as in 0,1,3."
STEP = "Draw the tree after this step, or blank for 0.  [default: the last]"
ALGORITHM = f"{', '.join(SEARCHES)}.  [default: alphabeta, unless there is chance]"


class Levels(NamedTuple):
    """The options that say which part of a game becomes the tree."""

    depth: Annotated[int, typer.Option(metavar="D", min=1, help="A game's steps to show.")] = 2
    moves: Annotated[str, typer.Option("--moves", metavar="MOVES", help=MOVES)] = ""
    role: Annotated[str | None, typer.Option("--role", metavar="ROLE", help="Who is MAX.")] = None
    evaluation: Annotated[str, typer.Option(metavar="E", help="goal, mobility or focus.")] = "goal"


def tree(
    source: Annotated[str, typer.Argument(metavar="TREE", help=TREE)] = json.dumps(EXAMPLE),
    algorithm: Annotated[str | None, typer.Option(metavar="A", help=ALGORITHM)] = None,
    min_first: Annotated[
        bool, typer.Option("--min-first", help="MIN moves first in nested lists.")
    ] = False,
    levels: Levels = Levels(),
    leaves: Annotated[str | None, typer.Option(metavar="N,N", help=LEAVES)] = None,
    output: Annotated[Path | None, figure_output("the tree")] = None,
    step: Annotated[int | None, typer.Option(metavar="N", min=0, help=STEP)] = None,
    as_json: Json = False,
) -> None:
    """Show minimax or alpha-beta on a game tree, step by step."""
    if step is not None and output is None:
        raise InputError("--step is for a figure: add -o FILE")
    if output and leaves is not None:
        raise InputError("-o draws gofai's own search: leave out --leaves")
    if leaves is not None and algorithm not in (None, "alphabeta"):
        raise InputError("--leaves checks alpha-beta: leave out --algorithm")

    def parse(text: str) -> GameTree | Description:
        """Parse a tree of nested lists, or else a game's rules."""
        is_nested = text.lstrip().startswith("[") or text.strip().lstrip("-").isdecimal()
        return game_tree(text, MIN if min_first else MAX) if is_nested else Description.parse(text)

    is_inline = source.lstrip().startswith("[") or source.isdecimal()
    root = parse(source) if is_inline else read_game(source, parse)
    if isinstance(root, Description):
        if min_first:
            raise InputError("--min-first is for nested lists: name the role of MAX with --role")
        depth, moves, role, evaluation = levels
        if evaluation not in EVALUATIONS:
            raise InputError(
                f"no evaluation is called {excerpt(evaluation)}: use {', '.join(EVALUATIONS)}"
            )
        with blaming(file_name(source)):
            game = Game.of(root, engine="interpreter")
            root = first_levels(game, depth, moves, role, EVALUATIONS[evaluation])
    elif levels != Levels():
        raise InputError("--depth, --moves, --role and --evaluation are for a game, not for lists")
    if leaves is not None:
        verdict = verify_leaves(root, leaf_numbers(leaves))
        print_json(verdict.as_dict()) if as_json else print(verdict)
        raise typer.Exit(not verdict.valid)
    found = search_tree(root, algorithm or ("expectiminimax" if root.has_chance else "alphabeta"))
    if output:
        save_figure(found if step is None else found.until(step), output)
    if as_json:
        print_json(as_record(found))
    else:
        print(*report(found), sep="\n")


def leaf_numbers(text: str) -> list[int]:
    """Parse the `--leaves` option, such as `0,1,3` or `L0 L1`, into numbers."""
    words = re.findall(r"[^\s,;]+", text)
    for word in words:
        if not re.fullmatch(r"[Ll]?[0-9]{1,9}", word):
            raise InputError(f"--leaves takes leaves' numbers, as in 0,1,3, not {excerpt(word)}")
    return [int(word.lstrip("Ll")) for word in words]


def as_record(found: TreeSearch) -> dict[str, object]:
    """Convert a minimax or alpha-beta search, with its steps, to JSON values."""
    steps = [
        {"kind": kind, "node": node.name, "value": value, "alpha": finite(a), "beta": finite(b)}
        for kind, node, value, a, b in found.visits
    ]
    facts = {"value": found.value, "pruned": found.pruned, "best": found.best}
    return facts | {"algorithm": found.algorithm, "tree": found.tree.nested(), "steps": steps}


def report(found: TreeSearch) -> Iterator[str]:
    """Yield the lines that show a tree search: its steps, the tree, the value and pruned leaves."""
    for step, words in enumerate(found.narration(), 1):
        yield f"{step:4}  {words}"
    yield ""
    yield from found.outline()
    best = "" if found.best is None else f", by way of {found.tree.children[found.best].label}"
    pruned = ", ".join(f"L{number}" for number in found.pruned) or "none"
    yield f"\nThe value is {shown(found.value)}{best}. Leaves pruned: {pruned}."

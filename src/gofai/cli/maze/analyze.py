"""`gofai maze analyze`."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from gofai.cli.maze.options import File, Format, NoUTurn, Queen, Tiling, Torus, read_mazes, rules_of
from gofai.cli.options import Json
from gofai.cli.terminal import print_json, print_table
from gofai.errors import blaming
from gofai.maze import Design, Features, features, maze_to_json, solve
from gofai.maze.text import maze_text
from gofai.maze.tilings import Cell


def analyze(
    file: File = None,
    format: Format = None,
    tiling: Tiling = None,
    torus: Torus = False,
    queen: Queen = False,
    no_u_turn: NoUTurn = False,
    as_json: Json = False,
) -> None:
    """Report what makes a maze a good or a bad puzzle: holes, decisions, clusters and more."""
    for index, maze in enumerate(
        read_mazes(file, format, rules_of(tiling, torus, queen, no_u_turn))
    ):
        with blaming(file):
            found = features(maze)
        energies = {"neller_energy": found.neller_energy, "design_energy": Design()(maze)}
        if as_json:
            print_json(maze_to_json(maze) | asdict(found) | {"unique": found.is_unique} | energies)
            continue
        print("\n" * (index > 0) + maze_text(maze, path=solve(maze).path), end="\n\n")
        rows = [*feature_rows(found), ("Design energy", energies["design_energy"])]
        print_table(["Feature", "Value (cells are row, column from 0)"], rows, left=2)


def feature_rows(found: Features) -> Iterator[tuple[str, object]]:
    yield "Moves", "no solution" if found.moves is None else found.moves
    yield "Shortest solutions", found.shortest_paths
    yield "Black holes", listed(found.black_holes)
    yield "White holes", listed(found.white_holes)
    yield "Non-reaching cells", listed(found.non_reaching)
    yield "Forward decisions", found.forward_decisions
    yield "Backward decisions", found.backward_decisions
    yield (
        "Forced moves",
        f"{found.forced_moves}, of which {found.initial_forced_moves} at the start",
    )
    yield "Direction changes", found.direction_changes
    yield "Same-jump clusters", listed([len(cells) for cells in found.clusters], ", of sizes ")
    yield "Neller et al.'s energy", found.neller_energy


def listed(items: Sequence[Cell | int], link: str = ": ") -> str:
    shown = ", ".join(map(str, items[:8])) + ", ..." * (len(items) > 8)
    return f"{len(items):,}{link}{shown}" if items else "none"

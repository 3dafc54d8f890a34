"""The commands of `gofai grade`. Each imports its rubric only when it runs, for a quick start."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from gofai.cli.grade.marking import Marking
from gofai.cli.grade.options import Caves, Count, Rules, Size, read_caves, refuse_both
from gofai.cli.options import Seed
from gofai.cli.terminal import progress
from gofai.course.grading.marks import Assignment
from gofai.course.handouts import starter
from gofai.errors import InputError, excerpt
from gofai.text import read_text
from gofai.wumpus import Cave

app = typer.Typer(no_args_is_help=True)
command = partial(
    app.command, epilog="Submissions run with your rights: the limits are not a security sandbox."
)

KitSeed = Annotated[
    int,
    typer.Option(
        "--kit-seed",
        metavar="N",
        min=0,
        help="The seed of the students' kit. Gradescope shows its problems' feedback at once.",
    ),
]


class Rubric(StrEnum):
    HANDOUT = "handout"
    CAVES = "caves"
    SCORE = "score"


@command("wumpus")
def grade_wumpus(
    rules: Annotated[
        Rules | None, typer.Option(help="Without it, the module that an agent imports decides.")
    ] = None,
    rubric: Annotated[
        Rubric,
        typer.Option(
            help="The handout's marks; those for its caves alone, with none for a knowledge base;"
            " or the game's own score."
        ),
    ] = Rubric.HANDOUT,
    needs_kill: Annotated[
        bool, typer.Option("--needs-kill", help="Only caves where the wumpus is in the way.")
    ] = False,
    both_parts: Annotated[
        bool, typer.Option("--both-parts", help="Mark parts 1 and 2, in half the caves each.")
    ] = False,
    count: Count = 10,
    size: Size = 4,
    seed: Seed = 0,
    kit_seed: KitSeed = 0,
    cave_file: Caves = None,
    marking: Marking = Marking(),
) -> None:
    """Grade agents written against updatewumpus, over seeded caves, out of 1,100."""
    from gofai.course.grading.rubrics import wumpus
    from gofai.course.grading.rubrics.fairness import seeded_caves

    refuse_both("--caves", cave_file, seeded=bool(seed) or needs_kill or both_parts)
    if both_parts and (rules or needs_kill):
        raise InputError("--both-parts sets each part's rules: leave out --rules and --needs-kill")
    people = marking.gather(wumpus.BOTH if both_parts else wumpus.EXPECTED, starter("wumpus"))
    name = rules.value if rules else None

    def drawn(seed: int) -> tuple[list[Cave], list[Cave]]:
        """Draw a seed's caves for part 1 and, if both parts are graded, for part 2."""
        per_part = (count + 1) // 2 if both_parts else count
        draw = partial(seeded_caves, per_part, seed=seed, size=size)
        with progress("Choosing fair caves"):
            first = draw(rules=name or "course", needs_kill=needs_kill)
            return first, draw(rules="rocks", needs_kill=True) if both_parts else []

    def assignment(
        caves: Sequence[Cave], part_2: Sequence[Cave] = (), fixed: Sequence[Cave] = ()
    ) -> Assignment:
        limits = marking.limits
        return wumpus.assignment(caves, name, limits, rubric=rubric, part_2=part_2, fixed=fixed)

    if own := read_caves(cave_file, wumpus.check_caves):
        graded = assignment(own)
    else:
        graded = assignment(*drawn(seed), fixed=[*chain(*drawn(wumpus.FIXED_SEED))])
    marking.run(graded, people, kit=lambda: assignment(*drawn(kit_seed)))


@command("blocks")
def grade_blocks(
    count: Annotated[
        int, typer.Option(metavar="K", min=1, max=200, help="Problems of each size.")
    ] = 3,
    seed: Seed = 0,
    kit_seed: KitSeed = 0,
    problems: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Use these N/PID files, not seeded ones.")
    ] = None,
    marking: Marking = Marking(),
) -> None:
    """Grade student.py: for N = 5 to 9, a point for valid plans and one for A*'s shortest ones."""
    from gofai.course.blocks_eval import WORKED_STUDENT
    from gofai.course.grading.rubrics import blocks

    def kit() -> Assignment:
        """Make the assignment on the problems that the students' kit has."""
        return blocks.assignment(blocks.seeded_problems(count, seed=kit_seed), with_traps=False)

    refuse_both("--problems", problems, seeded=bool(seed))
    people = marking.gather(blocks.EXPECTED, read_text(WORKED_STUDENT))
    tasks = blocks.read_problems(problems) if problems else blocks.seeded_problems(count, seed=seed)
    marking.run(blocks.assignment(tasks, with_traps=not problems), people, kit)


@command("search")
def grade_search(seed: Seed = 0, marking: Marking = Marking()) -> None:
    """Grade search.py: bfs, dfs, ucs and astar, by their plans and their order of expansion."""
    from gofai.course.grading.rubrics import search

    people = marking.gather(search.EXPECTED, starter("search", search.EXPECTED.name))
    marking.run(search.assignment(seed), people, kit=lambda: search.assignment(None))


@command("heuristic")
def grade_heuristic(
    count: Count = 10,
    size: Size = 6,
    seed: Seed = 0,
    kit_seed: KitSeed = 0,
    cave_file: Caves = None,
    marking: Marking = Marking(),
) -> None:
    """Grade heuristic(state, problem) for the mission: admissible, consistent and informed."""
    from gofai.course.grading.rubrics import heuristic

    def kit() -> Assignment:
        """Make the assignment on the caves that the students' kit has."""
        return heuristic.assignment(heuristic.seeded_caves(count, seed=kit_seed))

    refuse_both("--caves", cave_file, seeded=bool(seed))
    people = marking.gather(heuristic.EXPECTED, starter("search"))
    draw = partial(heuristic.seeded_caves, count, size=size)
    if own := read_caves(cave_file, heuristic.check_caves):
        graded = heuristic.assignment(own)
    else:
        graded = heuristic.assignment(draw(seed=seed), fixed=draw(seed=heuristic.FIXED_SEED))
    marking.run(graded, people, kit)


@command("maze")
def grade_maze(
    seed: Seed = 0,
    kit_seed: KitSeed = 0,
    variant: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="The variant of a kit that the whole class was given."),
    ] = None,
    marking: Marking = Marking(),
) -> None:
    """Grade maze.py: evaluation, local search, design, the bandit, SARSA and a variant."""
    from gofai.course.grading.rubrics import maze
    from gofai.course.grading.rubrics.variants import Variant

    if variant and not Variant.parse(variant):
        wanted = "give the code in the kit's maze.py, such as DW-03-41"
        raise InputError(f"there is no variant {excerpt(variant)}: {wanted}")
    people = marking.gather(maze.EXPECTED, starter("maze"))
    graded = maze.assignment(seed, variant)
    marking.run(graded, people, kit=lambda: maze.assignment(kit_seed, variant))


@command("game")
def grade_game(
    against: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own reference, in place of Pawns.")
    ] = None,
    player: Annotated[
        bool | None,
        typer.Option("--player/--no-player", help="Mark player.py too. Off with --against."),
    ] = None,
    seed: Seed = 0,
    marking: Marking = Marking(),
) -> None:
    """Grade rules in GDL against a reference, minimax and alpha-beta, and a player."""
    from gofai.course.grading.rubrics import game
    from gofai.games import Game

    reference = Game.load(against, engine="interpreter").description.text if against else game.PAWNS
    with_player = not against if player is None else player
    assignment = game.assignment(reference, seed, with_player=with_player)
    examples = starter("game"), starter("game", game.PLAYER.name)
    marking.run(assignment, marking.gather(assignment.expected, *examples))

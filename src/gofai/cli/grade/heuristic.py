"""`gofai grade heuristic`."""

from gofai.cli.grade.marking import Marking, with_marking
from gofai.cli.grade.options import Caves, Count, Size, read_caves, refuse_both
from gofai.cli.options import Seed
from gofai.course.grading.rubrics import heuristic
from gofai.course.handouts import starter


@with_marking
def grade_heuristic(
    marking: Marking, count: Count = 10, size: Size = 6, seed: Seed = 0, cave_file: Caves = None
) -> None:
    """Grade heuristic(state, problem) for the mission: admissible, consistent and informed."""
    refuse_both("--caves", cave_file, seeded=bool(seed))
    people = marking.gather(heuristic.EXPECTED, starter("search"))
    caves = read_caves(cave_file, heuristic.check_caves)
    caves = caves or heuristic.seeded_caves(count, seed=seed, size=size)
    marking.run(heuristic.assignment(caves), people)

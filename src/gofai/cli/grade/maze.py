"""`gofai grade maze`."""

from gofai.cli.grade.marking import Marking, with_marking
from gofai.cli.options import Seed
from gofai.course.handouts import starter


@with_marking
def grade_maze(marking: Marking, seed: Seed = 0) -> None:
    """Grade maze.py: evaluation, local search, design, the bandit, SARSA and a variant."""
    from gofai.course.grading.rubrics import maze

    marking.run(maze.assignment(seed), marking.gather(maze.EXPECTED, starter("maze")))

"""`gofai grade`: one submission or a whole class. Each command chooses problems and a rubric."""

import typer

from gofai.cli.grade.blocks import grade_blocks
from gofai.cli.grade.game import grade_game
from gofai.cli.grade.heuristic import grade_heuristic
from gofai.cli.grade.maze import grade_maze
from gofai.cli.grade.wumpus import grade_wumpus

WARNING = "Submissions run with your rights: the limits are not a security sandbox."

app = typer.Typer(no_args_is_help=True)
for command in grade_wumpus, grade_blocks, grade_heuristic, grade_maze, grade_game:
    app.command(command.__name__.removeprefix("grade_"), epilog=WARNING)(command)

"""`gofai grade`: one submission or a whole class.

rubrics  a command for each rubric, which chooses its problems
marking  what the commands share: finding the submissions, and showing and saving the grades
options  the shared options
"""

from gofai.cli.grade.rubrics import app

__all__ = ["app"]

"""Generated mazes as the file that `--output` names."""

import json
from pathlib import Path

from gofai.cli.terminal import is_batch
from gofai.drawing import PICTURE_FORMATS, picture_format
from gofai.errors import InputError
from gofai.files import check_writable
from gofai.maze import Maze, maze_to_json, picture
from gofai.maze.text import grid_text


def check_output(output: Path | None, count: int, *, is_plain: bool) -> None:
    if output is None:
        return
    check_writable(output)
    ending = output.suffix.lower().removeprefix(".")
    if ending not in ("json", "jsonl", "txt", *PICTURE_FORMATS):
        raise InputError(
            "the name must end in .json, .jsonl, .txt, .svg, .png or .pdf", file=str(output)
        )
    if count > 1 and not is_batch(output):
        raise InputError("holds one maze: save several as .jsonl", file=str(output))
    if ending == "txt" and not is_plain:
        raise InputError(
            "rows of numbers cannot hold a variant or a moved start: save as .json",
            file=str(output),
        )


def content(made: list[Maze], output: Path) -> str | bytes:
    match output.suffix.lower():
        case ".json" | ".jsonl":
            return "".join(json.dumps(maze_to_json(maze)) + "\n" for maze in made)
        case ".txt":
            return grid_text(made[0]) + "\n"
    return picture(made[0], picture_format(output))

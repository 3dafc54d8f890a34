"""The built-in games. Each is a file in this folder, and its first line says what it is."""

from pathlib import Path

from gofai.text import FilePath

FOLDER = Path(__file__).parent
NAMES = (
    "tictactoe",
    "connect4",
    "breakthrough",
    "reversi",
    "nim",
    "eightpuzzle",
    "goofspiel",
    "trio",
    "montyhall",
    "frogs",
)


def file_of(name: str) -> Path:
    """Return the path of a built-in game's file."""
    return next(FOLDER.glob(f"{name}.*"))


def locate(game: FilePath) -> Path:
    """Find the file that a path or a built-in game's name stands for. A file of that name wins."""
    is_built_in = str(game) in NAMES and not Path(game).is_file()
    return file_of(str(game)) if is_built_in else Path(game)


def source(name: str) -> str:
    """Read the rules of a built-in game."""
    if name not in NAMES:
        raise KeyError(name)
    return file_of(name).read_text(encoding="utf-8")


def summary(name: str) -> str:
    """Describe a built-in game in one line.

    >>> summary("connect4")
    'Connect Four: drop discs into 7 columns of 6, and line up four.'
    """
    return source(name).partition("\n")[0].lstrip(";% ")

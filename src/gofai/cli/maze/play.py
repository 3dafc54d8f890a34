"""`gofai maze play`."""

import re

from gofai.cli.maze.options import File, Format, Variant, read_maze
from gofai.cli.terminal import prompt
from gofai.errors import InputError
from gofai.maze import Maze, hint, solve
from gofai.maze.board import Position
from gofai.maze.text import MAX_PRINTED_SIDE, destination, maze_text, rules, runs_together, verdict
from gofai.text import counted

HELP = "Type one direction or several, or: hint, undo, restart, solve, quit."
WORDS = {"UP": "U", "DOWN": "D", "LEFT": "L", "RIGHT": "R"}
WORDS |= {"\x1b[A": "U ", "\x1b[B": "D ", "\x1b[C": "R ", "\x1b[D": "L "}  # The arrow keys.


def play(file: File = None, format: Format = None, variant: Variant = Variant()) -> None:
    """Play a maze in the terminal, with hints."""
    maze = read_maze(file, format, variant)
    if max(maze.board.rows, maze.board.columns) > MAX_PRINTED_SIDE:
        raise InputError(
            f"mazes are played with at most {MAX_PRINTED_SIDE} rows and columns", file=file
        )
    print(f"You are at [ ]. Get to {destination(maze)}.", *rules(maze.board), HELP, sep="\n")
    trail, shown = [maze.initial], None
    while trail[-1].cell not in maze.goals:
        if trail[-1] != shown:
            shown = trail[-1]
            print(f"\n{maze_text(maze, at=shown.cell)}")
        line = prompt(f"Move {len(trail)} ({' '.join(maze.moves(trail[-1])) or 'stuck: undo'})> ")
        if line is None or line.lower() in ("quit", "q", "exit"):
            return
        if answer := run_command(line, maze, trail):
            print(answer)
    taken, least = len(trail) - 1, solve(maze).moves
    print(f"\n{maze_text(maze, at=trail[-1].cell)}")
    print(
        f"Solved in {counted(taken, 'move')}.",
        "Nothing is shorter!" if taken == least else f"It can be done in {least}.",
    )


def run_command(line: str, maze: Maze, trail: list[Position]) -> str | None:
    """Carry out a typed command or jumps, updating the trail. Return any reply to print."""
    match line.lower():
        case "" | "help" | "?":
            return HELP
        case "hint" | "h":
            best = hint(maze, trail[-1])
            return f"Go {best}." if best else "The goal is out of reach from here."
        case "solve":
            return verdict(maze, solve(maze))
        case "undo":
            del trail[max(1, len(trail) - 1) :]
        case "restart":
            del trail[1:]
        case _:
            try:
                for direction in directions(line, maze):
                    if trail[-1].cell not in maze.goals:
                        trail.append(maze.jump(trail[-1], direction))
            except InputError as error:
                return f"No: {error}."
    return None


def directions(line: str, maze: Maze) -> list[str]:
    """Read directions as letters, words or arrow keys. Single letters may run together."""
    text = line.upper().replace("-", "")
    for word, letters in WORDS.items():
        text = text.replace(word, letters)
    words = text.replace(",", " ").split()
    is_run = runs_together(maze.board) and re.fullmatch("[UDLR]+", "".join(words))
    return list("".join(words)) if is_run else words

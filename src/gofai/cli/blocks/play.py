"""`gofai blocks play`: the course's prompt, with a picture, a goal and the shortest length."""

from typing import Annotated

import typer

from gofai.blocks import Move, Stacks, Task, first_fault, random_task, solve
from gofai.blocks.notation import parse_plan
from gofai.blocks.picture import draw
from gofai.cli.blocks.tasks import Source, read_task
from gofai.cli.options import OptionalSeed, TimeLimit
from gofai.cli.terminal import prompt
from gofai.errors import InputError

MAX_PLAYED = 100
HELP = "Type a block and where it goes (0 is the ground), or hint, undo or quit."


def play(
    source: Source = None,
    size: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=MAX_PLAYED, help="Play a random task of N blocks."),
    ] = None,
    seed: OptionalSeed = None,
    time_limit: TimeLimit = 10,
) -> None:
    """Move the blocks by hand, and try to match the shortest plan."""
    if source == "-" or (source and size):
        raise InputError("give a task as a file or a text, or else give --size")
    task = random_task(size, seed=seed) if size else read_task(source)
    if task.size > MAX_PLAYED:
        raise InputError(f"has more than the {MAX_PLAYED} blocks that can be played", file=source)
    par = solve(task, time_limit=time_limit).verdict()
    print(f"Par: {par}. {HELP}")
    history = [task.start]
    while (now := history[-1]) != task.goal:
        print(f"\n{draw(now, task.goal)}\nstate = {now}")
        print(f"actions = [{', '.join(map(str, now.moves()))}]")
        line = prompt("<from> <to>: ")
        match "quit" if line is None else line.lower():
            case "quit" | "q" | "exit":
                return
            case "undo":
                history = history[:-1] or history
            case "hint":
                rest = solve(Task(now, task.goal), time_limit=time_limit)
                print(f"Try {rest.plan[0].what} {rest.plan[0].where}. From here: {rest.verdict()}.")
            case _:
                if move := typed_move(line or "", now):
                    history.append(now.after(move))
    print(f"\n{draw(task.goal)}\nSolved in {len(history) - 1}. Par: {par}.")


def typed_move(line: str, now: Stacks) -> Move | None:
    """Parse a legal move, ignoring case. Otherwise print what is wrong and return None."""
    try:
        [move] = parse_plan(line)
    except ValueError:
        print(HELP)
        return None
    named = {str(block).lower(): block for block in now.blocks}
    move = Move(*(b if b in now.blocks else named.get(str(b).lower(), b) for b in move))
    if move in now.moves():
        return move
    fault = first_fault(Task(now, now), [move])
    print(f"!invalid action: {fault.cause if fault else 'it is on the ground already'}")
    return None

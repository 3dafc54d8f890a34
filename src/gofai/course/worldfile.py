"""The course's world file, and its translation to and from the simulator's values.

A world is one JSON object: a record for each cell, and beside them the agent's own fields.
"""

import json
import random
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any, Literal, TypeAlias

from gofai.errors import InputError, blaming
from gofai.files import write_file
from gofai.text import clean, decode, parse_json, validated
from gofai.wumpus.cave import EAST, NORTH, SOUTH, WEST, Cave, Square, ahead
from gofai.wumpus.rules import COURSE, FACE, FACED_BY, ROCKS, Action
from gofai.wumpus.trace import cell_name, square_named
from gofai.wumpus.world import State, Status, World

Record: TypeAlias = dict[str, Any]

FOLDER = "WumpusWorldDataFolder"
HIGHEST_NUMBER = 10_000


def world_path(world_name: str) -> Path:
    return Path(FOLDER, f"{world_name}.json")


def get_world(world_name: str) -> Record:
    """Load a world. An unknown name raises IOError."""
    path = world_path(world_name)
    with blaming(path):
        return validated(Record, parse_json(clean(decode(path.read_bytes()))))


def store_world(world_name: str, world: Record) -> None:
    """Overwrite a world, in one step."""
    Path(FOLDER).mkdir(exist_ok=True)
    write_file(world_path(world_name), json.dumps(world))


def claim_name() -> str:
    """Create an empty file for a new world, and return its name. Other processes cannot get it."""
    Path(FOLDER).mkdir(exist_ok=True)
    drawn = random.randint(0, HIGHEST_NUMBER)  # Once only, so that a seeded agent repeats itself.
    numbers = chain(range(drawn, HIGHEST_NUMBER + 1), range(drawn), count(HIGHEST_NUMBER + 1))
    while True:
        name = f"Wumpus{next(numbers)}"
        try:
            world_path(name).touch(exist_ok=False)
        except FileExistsError:
            continue
        return name


def cells_of(cave: Cave) -> Record:
    """Make the record of each cell: its neighbours and what it holds."""

    def cell(square: Square) -> Record:
        ways = {FACE[facing].value: ahead(square, facing) for facing in (NORTH, SOUTH, EAST, WEST)}
        names = {way: cell_name(to) if to in cave else "Void" for way, to in ways.items()}
        return {
            **names,
            "Next": [name for name in names.values() if name != "Void"],
            "Wumpus": square == cave.wumpus,
            "Pit": square in cave.pits,
            "Gold": square == cave.gold,
        }

    return {cell_name(square): cell(square) for square in cave.squares()}


def agent_fields(world: World, state: State) -> Record:
    """Make the keys of a world's record that describe the agent."""
    return {
        "location": cell_name(state.square),
        "orientation": FACE[state.facing].value,
        "status": state.status.value,
        "points": state.score,
        "arrows": state.arrows,
        **({"rocks": state.rocks} if world.rules.rocks else {}),
    }


@dataclass
class Contents:
    """The keys that each cell's record must have."""

    Pit: bool
    Wumpus: bool
    Gold: bool


@dataclass
class AgentFields:
    """The keys of a world's record that describe the agent."""

    orientation: Literal["Up", "Down", "Left", "Right"]
    status: Status = Status.LIVING
    points: int = 0
    arrows: int = 0
    rocks: int = 0


def restore(record: Record, location: str, orientation: str = "Right") -> tuple[World, State]:
    """Convert a record to the simulator's world and state, with the agent in this cell.

    The file forgets where the gold and the wumpus were once they are gone. Under the course's
    rules that makes no difference, so any square may stand in.
    """
    agent = validated(AgentFields, record | {"orientation": orientation})
    named = validated(dict[str, Contents], {k: v for k, v in record.items() if k[:5] == "Cell "})
    cells = {square_named(name): cell for name, cell in named.items()}
    here, corner = square_named(location), max(cells)
    if here not in cells:
        raise KeyError(location)
    pits, wumpuses, golds = (
        [square for square, cell in cells.items() if getattr(cell, thing)]
        for thing in ("Pit", "Wumpus", "Gold")
    )
    if len(wumpuses) > 1 or len(golds) > 1:
        raise InputError("a world has at most one wumpus and one heap of gold")
    cave = Cave(
        width=corner[0],
        height=corner[1],
        pits=frozenset(pits),
        wumpus=wumpuses[0] if wumpuses else corner,
        gold=golds[0] if golds else corner,
    )
    state = State(
        square=here,
        facing=FACED_BY[Action(orientation)],
        arrows=agent.arrows,
        rocks=agent.rocks,
        has_gold=not golds,
        wumpus_alive=bool(wumpuses),
        score=agent.points,
        status=agent.status,
    )
    return World(cave, ROCKS if "rocks" in record else COURSE), state

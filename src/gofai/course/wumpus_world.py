"""The functions of `updatewumpus` and `updatewumpusNowWithRocks`, on top of gofai's simulator.

Names, argument names and return values are the course's, so that students' agents run unchanged.
"""

from collections.abc import Iterable

from gofai.course.worldfile import (
    Record,
    agent_fields,
    cells_of,
    claim_name,
    get_world,
    restore,
    store_world,
)
from gofai.wumpus.cave import COURSE_CAVE, Cave, Size, dimensions, in_line
from gofai.wumpus.generate import random_cave
from gofai.wumpus.rules import Action
from gofai.wumpus.trace import BANNER, cell_name, perception, sensations, square_named, step_text
from gofai.wumpus.world import State, Status, World


def start(cave: Cave, rules: str) -> str:
    """Store a new world, and return its name."""
    world, name = World(cave, rules), claim_name()
    store_world(name, cells_of(cave) | agent_fields(world, world.initial))
    print(*BANNER, f"Welcome to the Wumpus World. Your world is called {name}", sep="\n")
    print("You are in Cell 11, facing Right")
    return name


def chosen_cave(seed: int | None, size: Size | None) -> Cave:
    """Return the course's own cave or, given a seed or a size, a random one that can be won."""
    if seed is None and size is None:
        return COURSE_CAVE
    return random_cave(4 if size is None else size, seed=seed, solvable=True)


def named_cave(gold: str, wumpus: str, pits: Iterable[str], size: Size) -> Cave:
    """Make the cave with gold, wumpus and pits in the named cells, or raise KeyError."""
    (width, height), cells = dimensions(size), [gold, wumpus, *pits]
    squares = [square_named(cell) for cell in cells]
    for cell, (x, y) in zip(cells, squares, strict=True):
        if x > width or y > height:
            raise KeyError(cell)
    at_gold, at_wumpus, *at_pits = squares
    return Cave(width=width, height=height, pits=frozenset(at_pits), wumpus=at_wumpus, gold=at_gold)


def initialize_world(*, seed: int | None = None, size: Size | None = None) -> str:
    """Make a world for part 1, and return its name. A seed or a size makes it a random one."""
    return start(chosen_cave(seed, size), "course")


def initialize_world_with_rocks(*, seed: int | None = None, size: Size | None = None) -> str:
    """Make a world for part 2, and return its name. A seed or a size makes it a random one."""
    return start(chosen_cave(seed, size), "rocks")


def initialize_my_world(gold: str, wumpus: str, pits: Iterable[str], *, size: Size = 4) -> str:
    """Make a world for part 2 with gold, wumpus and pits in these cells. Return its name."""
    return start(named_cave(gold, wumpus, pits, size), "rocks")


def build_simple_world() -> Record:
    """Return the course's own cave as a dictionary of cells."""
    return cells_of(COURSE_CAVE)


def build_world(gold: str, wumpus: str, pits: Iterable[str], *, size: Size = 4) -> Record:
    """Return a cave as a dictionary of cells, with gold, wumpus and pits in the named ones."""
    return cells_of(named_cave(gold, wumpus, pits, size))


def take_action(world_token: str, move: str) -> list[str | int] | str | None:
    """Act, print what happens, and return the nine values of the percept.

    Toss returns "Quiet" for a pit, "Clink" for anything else, and None when no rock is left.
    """
    record = get_world(world_token)
    world, before = restore(record, record["location"], record["orientation"])
    if not before.is_over:
        save(world_token, record, world, world.step(before, move))
    return answer(world, before, move)


def save(world_token: str, record: Record, world: World, state: State) -> None:
    """Update the gold, the wumpus and the agent in a world's record, and store it."""
    record[cell_name(world.cave.gold)]["Gold"] = not state.has_gold
    record[cell_name(world.cave.wumpus)]["Wumpus"] = state.wumpus_alive
    store_world(world_token, record | agent_fields(world, state))


def answer(world: World, before: State, move: str) -> list[str | int] | str | None:
    """Print what an action does, and return the value of `take_action` for it."""
    after = world.step(before, move)
    print(step_text(world, before, move), end="")
    if move == Action.TOSS and not before.is_over:
        return None if after.clink is None else "Clink" if after.clink else "Quiet"
    return perception(world, after)


def look_ahead(world_token: str) -> list[str]:
    """List the cells next to the agent, in the order Up, Down, Right, Left."""
    record = get_world(world_token)
    return list(record[record["location"]]["Next"])


def update_location(world: Record, location: str, orientation: str) -> list[str]:
    """Print and return what would be perceived in a cell, with the score as a string."""
    simulator, state = restore(world, location, orientation)
    if simulator.cave.is_deadly(state.square, wumpus_alive=state.wumpus_alive):
        state = state._replace(status=Status.DEAD)
    for line in sensations(simulator, state):
        print(line)
    return [str(value) for value in perception(simulator, state)]


def got_gold(world: Record, location: str) -> bool:
    """Tell whether the agent would perceive a glitter in this cell."""
    return World.percept(*restore(world, location)).glitter


def got_breeze(world: Record, location: str) -> bool:
    """Tell whether the agent would perceive a breeze in this cell."""
    return World.percept(*restore(world, location)).breeze


def got_smell(world: Record, location: str) -> bool:
    """Tell whether the agent would perceive a stench in this cell."""
    return World.percept(*restore(world, location)).stench


def wumpus_in_sight(world: Record, location: str, orientation: str) -> bool:
    """Tell whether a live wumpus is in this cell, or anywhere straight ahead of it."""
    simulator, state = restore(world, location, orientation)
    return state.wumpus_alive and in_line(state.square, state.facing, simulator.cave.wumpus)


def where_is_the_Wumpus(world: Record, location: str, orientation: str) -> str:
    """Name the cell of a wumpus that is in sight. If none is, this raises KeyError."""
    if not wumpus_in_sight(world, location, orientation):
        raise KeyError("Void")
    simulator, _ = restore(world, location)
    return cell_name(simulator.cave.wumpus)

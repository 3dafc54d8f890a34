"""The text that the course's simulator prints for a game, which students hand in.

>>> world = World()
>>> print(trace_text(world, ["Up", "Step"]).split("*")[-1].strip())
Taking a step
Moving to Cell 12
There is a nasty smell in here
Perception = (nasty, calm, bare, no_bump, quiet, Cell 12, Up, living, 0)
"""

import re
from collections.abc import Iterable

from gofai.wumpus.cave import HOME, Square, ahead
from gofai.wumpus.rules import FACE, Action
from gofai.wumpus.world import State, Status, World

BANNER = ["", "*" * 33, ""]
CELL_NAME = re.compile(r"Cell (?:([1-9])([1-9])|(\d{1,3})_(\d{1,3}))")


def cell_name(square: Square) -> str:
    """Name a square as the course does. Numbers over 9 are kept apart, so names are unique.

    >>> cell_name((3, 2)), cell_name((1, 12))
    ('Cell 32', 'Cell 1_12')
    """
    x, y = square
    return f"Cell {x}{y}" if max(x, y) < 10 else f"Cell {x}_{y}"


def square_named(cell: object) -> Square:
    """Return the square of a cell's name. Anything else raises KeyError, as in the course."""
    if not (found := CELL_NAME.fullmatch(str(cell))):
        raise KeyError(cell)
    x, y = filter(None, found.groups())
    return int(x), int(y)


def perception(world: World, state: State) -> list[str | int]:
    """Return the nine values of the course's perception vector."""
    percept = world.percept(state)
    return [
        "nasty" if percept.stench else "clean",
        "breeze" if percept.breeze else "calm",
        "glitter" if percept.glitter else "bare",
        "bump" if percept.bump else "no_bump",
        "scream" if percept.scream else "quiet",
        cell_name(state.square),
        FACE[state.facing].value,
        state.status.value,
        state.score,
    ]


def perception_line(world: World, state: State) -> str:
    """Write the `Perception = (...)` line that the course's world prints."""
    return f"Perception = ({', '.join(map(str, perception(world, state)))})"


def sensations(world: World, state: State) -> list[str]:
    """Describe what the agent feels where it stands, and what it died of."""
    percept, dead = world.percept(state), state.status == Status.DEAD
    eaten = state.wumpus_alive and state.square == world.cave.wumpus
    lines = {
        "Something glitters on the floor": percept.glitter,
        "There is a breeze in here": percept.breeze,
        "There is a nasty smell in here": percept.stench,
        "You have been eaten by the Wumpus": dead and eaten,
        "You have fallen into a pit": dead and not eaten,
    }
    return [line for line, is_true in lines.items() if is_true]


def outcome(world: World, before: State, action: Action, after: State) -> list[str]:
    """Describe an action and its outcome."""
    match action:
        case world.rules.forward:
            moving = f"Moving to {cell_name(after.square)}"
            return ["Taking a step", "You bump into a wall" if after.bump else moving]
        case world.rules.grab:
            found = after.has_gold and not before.has_gold
            return ["You pick up the gold" if found else "There is nothing to pick up"]
        case world.rules.leave:
            left = f"You leave the cave with {after.score} points"
            return ["Trying to leave", *([left] if after.is_over else [])]
        case Action.SHOOT if not before.arrows:
            return ["You have no arrow left"]
        case Action.SHOOT:
            return ["Shooting", "The Wumpus screams and dies" if after.scream else "You miss"]
        case Action.TOSS if not before.rocks:
            return ["You have no rocks left"]
        case Action.TOSS:
            square = ahead(before.square, before.facing)
            target = f"into {cell_name(square)}" if square in world.cave else "at the wall"
            return [f"Tossing a rock {target}", "Clink" if after.clink else "Quiet"]
    return [f"Turning to face {FACE[after.facing]}"]


def narrate(world: World, before: State, action: str) -> list[str]:
    """Return the lines that the course's world prints for one action, without the banner."""
    action, after = world.rules.action(action), world.step(before, action)
    if before.is_over:
        return ["The game is over: nothing changes", perception_line(world, after)]
    lines = outcome(world, before, action, after)
    if action == Action.TOSS:
        return lines
    lines += sensations(world, after)
    if action == world.rules.leave and not after.is_over:
        at_home = after.square == HOME
        lines.append("You cannot leave with no points" if at_home else "The exit is in Cell 11")
    return [*lines, perception_line(world, after)]


def step_text(world: World, before: State, action: str) -> str:
    """Return all that is printed for one action."""
    return "".join(f"{line}\n" for line in BANNER + narrate(world, before, action))


def trace_text(world: World, actions: Iterable[str]) -> str:
    """Return all that is printed for a game."""
    state, steps = world.initial, []
    for action in actions:
        steps.append(step_text(world, state, action))
        state = world.step(state, action)
    return "".join(steps)

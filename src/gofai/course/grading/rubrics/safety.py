"""Checking that each step of a game went to a square that the percepts had proven safe.

A square is unproven if some cave agrees with all the percepts so far, and is deadly there.
Pits are independent, so one may lie wherever no visit, calm or rock has ruled it out. The wumpus
is in exactly one of the squares that fit every smell and every miss. So a grade does not
depend on how gofai's own agent reasons.

>>> print(first_unsafe_step(World(), ["Step", "Up", "Step"]))
action 3 steps into Cell 22, where the percepts still allowed a pit (as in the cave with pits in 22 31 33 44 and the wumpus in 13)
"""  # noqa: E501

from collections.abc import Iterable
from dataclasses import dataclass, replace

from gofai.wumpus import Action, Cave, World
from gofai.wumpus.cave import HOME, Square, ahead, in_line
from gofai.wumpus.notation import cave_record
from gofai.wumpus.trace import cell_name


@dataclass(frozen=True)
class UnsafeStep:
    number: int  # Among all the actions, from 1.
    square: Square
    hazard: str
    cave: Cave  # It gives the same percepts, and the step is deadly in it.

    def __str__(self) -> str:
        pits = " ".join(f"{x}{y}" for x, y in sorted(self.cave.pits))
        x, y = self.cave.wumpus
        cave = f"{f'pits in {pits}' if pits else 'no pits'} and the wumpus in {x}{y}"
        step = f"action {self.number} steps into {cell_name(self.square)}"
        return (
            f"{step}, where the percepts still allowed {self.hazard} (as in the cave with {cave})"
        )

    def as_dict(self) -> dict[str, object]:
        place = {"action": self.number, "square": self.square, "hazard": self.hazard}
        return {**place, "cave": cave_record(self.cave), "text": str(self)}


def first_unsafe_step(world: World, actions: Iterable[str]) -> UnsafeStep | None:
    """Find the first step onto an unproven square. The agent knows where the walls are."""
    cave, state = world.cave, world.initial
    pits, wumpus_at = set(cave.squares()) - {HOME}, set(cave.squares()) - {HOME}
    for number, action in enumerate(actions, 1):
        percept, near = world.percept(state), set(cave.neighbours(state.square))
        target = ahead(state.square, state.facing)
        if not percept.breeze:
            pits -= near
        if percept.clink:
            pits.discard(target)
        wumpus_at = wumpus_at & near if percept.stench else wumpus_at - near
        if action == Action.STEP and target in pits:
            return UnsafeStep(number, target, "a pit", replace(cave, pits=cave.pits | {target}))
        if action == Action.STEP and target in wumpus_at and state.wumpus_alive:
            return UnsafeStep(number, target, "the wumpus", replace(cave, wumpus=target))
        if action == Action.SHOOT and state.arrows:  # No live wumpus is left in that line.
            wumpus_at = {at for at in wumpus_at if not in_line(state.square, state.facing, at)}
        state = world.step(state, action)
    return None

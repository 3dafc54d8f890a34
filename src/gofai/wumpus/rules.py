"""The three rule sets, as data: their words for actions, their equipment and their scores."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from gofai.errors import InputError, excerpt
from gofai.wumpus.cave import EAST, LEFT_OF, NORTH, RIGHT_OF, SOUTH, WEST, Facing


class Action(StrEnum):
    # The textbook's words.
    FORWARD = "Forward"
    TURN_LEFT = "TurnLeft"
    TURN_RIGHT = "TurnRight"
    GRAB = "Grab"
    CLIMB = "Climb"
    # The course's words. The first four face that way, and do not move.
    UP = "Up"
    DOWN = "Down"
    LEFT = "Left"
    RIGHT = "Right"
    STEP = "Step"
    PICK_UP = "PickUp"
    EXIT = "Exit"
    TOSS = "Toss"
    # A word of both.
    SHOOT = "Shoot"


FACE = {NORTH: Action.UP, SOUTH: Action.DOWN, WEST: Action.LEFT, EAST: Action.RIGHT}
FACED_BY = {action: facing for facing, action in FACE.items()}


def turned(facing: Facing, action: Action) -> Facing:
    """Return the facing after any action."""
    if action == Action.TURN_LEFT:
        return LEFT_OF[facing]
    if action == Action.TURN_RIGHT:
        return RIGHT_OF[facing]
    return FACED_BY.get(action, facing)


@dataclass(frozen=True, kw_only=True)
class RuleSet:
    """Everything in which one Wumpus World differs from another."""

    name: str
    turns: tuple[Action, ...]
    forward: Action
    grab: Action
    leave: Action
    arrows: int = 1
    rocks: int = 0
    action_cost: int = 0
    arrow_cost: int = 0
    death_cost: int = 0
    grab_reward: int = 0  # Paid when the gold is picked up.
    escape_reward: int = 0  # Paid when the gold is carried out.
    kill_reward: int = 0
    stench_lingers: bool = False  # It is in the wumpus's own square too, and outlasts its death.
    leave_needs_points: bool = False

    @cached_property
    def actions(self) -> tuple[Action, ...]:
        toss = (Action.TOSS,) if self.rocks else ()
        return (*self.turns, self.forward, self.grab, Action.SHOOT, self.leave, *toss)

    def action(self, word: str) -> Action:
        """Return the action of this name. Raise `InputError` if these rules do not have it."""
        if word not in self.actions:
            raise InputError(f"unknown action {excerpt(word)}: use {', '.join(self.actions)}")
        return Action(word)

    def turning(self, facing: Facing, wanted: Facing) -> tuple[Action, ...]:
        """Return the fewest actions that change one facing into another."""
        if facing == wanted:
            return ()
        for turn in self.turns:
            if turned(facing, turn) == wanted:
                return (turn,)
        return Action.TURN_LEFT, Action.TURN_LEFT


COURSE = RuleSet(
    name="course",
    turns=tuple(FACE.values()),
    forward=Action.STEP,
    grab=Action.PICK_UP,
    leave=Action.EXIT,
    grab_reward=1000,
    kill_reward=100,
    leave_needs_points=True,
)
ROCKS = replace(COURSE, name="rocks", rocks=5)
AIMA = RuleSet(
    name="aima",
    turns=(Action.TURN_LEFT, Action.TURN_RIGHT),
    forward=Action.FORWARD,
    grab=Action.GRAB,
    leave=Action.CLIMB,
    action_cost=1,
    arrow_cost=10,
    death_cost=1000,
    escape_reward=1000,
    stench_lingers=True,
)
RULE_SETS = {rules.name: rules for rules in (COURSE, ROCKS, AIMA)}


def rule_set(rules: str | RuleSet) -> RuleSet:
    """Return the rule set of this name."""
    if isinstance(rules, RuleSet):
        return rules
    if rules not in RULE_SETS:
        raise InputError(f"unknown rules {excerpt(rules)}: use {', '.join(RULE_SETS)}")
    return RULE_SETS[rules]

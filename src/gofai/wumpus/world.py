"""The one simulator: what an action does, and what the agent then perceives.

>>> world = World(COURSE_CAVE, "course")
>>> state = world.step(world.initial, "Step")
>>> state.square, world.percept(state).breeze
((2, 1), True)
"""

from gofai.wumpus.cave import COURSE_CAVE, HOME, Cave, ahead, distance, in_line
from gofai.wumpus.notation import as_cave
from gofai.wumpus.rules import Action, RuleSet, rule_set, turned
from gofai.wumpus.state import Percept, State, Status

__all__ = ["Percept", "State", "Status", "World"]


class World:
    """A cave under a rule set. It keeps no state: `step` takes a state and returns the next."""

    def __init__(self, cave: Cave = COURSE_CAVE, rules: str | RuleSet = "course") -> None:
        self.cave = as_cave(cave)
        self.rules = rule_set(rules)
        self.initial = State(arrows=self.rules.arrows, rocks=self.rules.rocks)

    def percept(self, state: State) -> Percept:
        away = distance(state.square, self.cave.wumpus)
        stench = away <= 1 if self.rules.stench_lingers else away == 1 and state.wumpus_alive
        breeze = self.cave.is_breezy(state.square)
        glitter = state.square == self.cave.gold and not state.has_gold
        return Percept(stench, breeze, glitter, state.bump, state.scream, state.clink)

    def step(self, state: State, action: str) -> State:
        """Return the state after an action. Once the game is over, nothing changes."""
        rules = self.rules
        action = rules.action(action)
        if state.is_over:
            return state
        score = state.score - rules.action_cost
        state = state._replace(score=score, bump=False, scream=False, clink=None)
        match action:
            case rules.forward:
                return self._forward(state)
            case rules.grab:
                return self._grab(state)
            case rules.leave:
                return self._leave(state)
            case Action.SHOOT:
                return self._shoot(state)
            case Action.TOSS:
                return self._toss(state)
        return state._replace(facing=turned(state.facing, action))

    def _forward(self, state: State) -> State:
        """Return the state after a step forward, which may bump into a wall or be fatal."""
        square = ahead(state.square, state.facing)
        if square not in self.cave:
            return state._replace(bump=True)
        if self.cave.is_deadly(square, wumpus_alive=state.wumpus_alive):
            score = state.score - self.rules.death_cost
            return state._replace(square=square, score=score, status=Status.DEAD)
        return state._replace(square=square)

    def _grab(self, state: State) -> State:
        """Return the state after a grab, which picks up the gold if it is in this square."""
        if state.has_gold or state.square != self.cave.gold:
            return state
        return state._replace(has_gold=True, score=state.score + self.rules.grab_reward)

    def _leave(self, state: State) -> State:
        """Return the state after trying to climb out, which works only at the start square."""
        if state.square != HOME or (self.rules.leave_needs_points and not state.score):
            return state
        won = state.has_gold or self.rules.leave_needs_points
        score = state.score + self.rules.escape_reward * state.has_gold
        return state._replace(score=score, status=Status.WON if won else Status.LEFT)

    def _shoot(self, state: State) -> State:
        """Return the state after shooting an arrow straight ahead, if one is left."""
        if not state.arrows:
            return state
        hit = state.wumpus_alive and in_line(state.square, state.facing, self.cave.wumpus)
        return state._replace(
            arrows=state.arrows - 1,
            wumpus_alive=state.wumpus_alive and not hit,
            scream=hit,
            score=state.score - self.rules.arrow_cost + self.rules.kill_reward * hit,
        )

    def _toss(self, state: State) -> State:
        """Return the state after tossing a rock ahead, if one is left. In a pit it won't clink."""
        if not state.rocks:
            return state
        clink = ahead(state.square, state.facing) not in self.cave.pits
        return state._replace(rocks=state.rocks - 1, clink=clink)

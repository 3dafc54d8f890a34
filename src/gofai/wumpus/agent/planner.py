"""The planner: goals in order of urgency. Each ASKs where it applies, and searches for a route.

Every plan ends by entering a new square, meeting a wall, spending an arrow or a rock, grabbing in
a new place or leaving. All these run out, so the agent never loops, whatever its rules say.

The knowledge base decides where the agent can safely walk, grab and shoot. Only when nothing
certain is left does the planner use probabilities, which come from the percepts and not the rules.
"""

from enum import StrEnum
from functools import partial
from typing import NamedTuple

from gofai.wumpus.agent.facts import HOLDING_GOLD, WUMPUS_DEAD, about, names, where
from gofai.wumpus.agent.lookahead import Kind, Stakes, Venture, appraise, shots
from gofai.wumpus.agent.mind import Mind
from gofai.wumpus.agent.regions import Region, line, only, square_of
from gofai.wumpus.agent.routes import Actions, Aim, Walk, shortest
from gofai.wumpus.cave import HOME, Square, ahead, distance, in_line
from gofai.wumpus.rules import Action
from gofai.wumpus.trace import cell_name


class Goal(StrEnum):
    """What a plan is for."""

    GOLD = "gold"
    KILL = "kill"
    EXPLORE = "explore"
    TOSS = "toss"
    GAMBLE = "gamble"
    HOME = "home"


class Plan(NamedTuple):
    """A goal, the square that it is about, and the actions that remain.

    `query` is the question to the knowledge base that the plan rests on. It is empty when the plan
    rests on chances instead. `reason` says it all in words.
    """

    goal: Goal
    square: Square
    actions: Actions
    query: str
    reason: str


def plan(mind: Mind, *, bold: bool) -> Plan:
    """Return the plan for the most urgent goal that can be reached."""
    stakes = at_stake(mind, bold=bold)
    if not stakes.gold and not stakes.kill:
        return go_home(mind, "Holding(Gold)", "it holds the gold, and there is no more to win")
    return (
        take_gold(mind)
        or (kill_wumpus(mind) if stakes.kill else None)
        or explore(mind)
        or best_venture(mind, stakes)
        or (shoot_by_guess(mind) if stakes.kill else None)
        or go_home(mind, "", "no safe square is left, and nothing else is worth trying")
    )


def at_stake(mind: Mind, *, bold: bool) -> Stakes:
    """Return the points still to be won and, for a bold agent, the cost of death.

    The course's rules let points survive death. The agent counts them as lost all the same.
    """
    rules = mind.rules
    gold = 0 if HOLDING_GOLD in mind.base else rules.grab_reward + rules.escape_reward
    kill = rules.kill_reward if mind.belief.arrows and WUMPUS_DEAD not in mind.base else 0
    held = mind.has_gold * rules.grab_reward + mind.has_killed * rules.kill_reward
    death = rules.death_cost + held if bold else None
    return Stakes(gold, kill, death, rules.action_cost, rules.arrow_cost)


def take_gold(mind: Mind) -> Plan | None:
    """Plan a walk to a square known to hold the gold, and the grab, or return None."""
    squares = set() if HOLDING_GOLD in mind.base else where("Gold", mind.base) - mind.grabbed_at
    if not squares or not (route := shortest(Walk(mind, lambda square, _: square in squares))):
        return None
    name, actions = cell_name(route.end), (*route.actions, mind.rules.grab)
    return Plan(Goal.GOLD, route.end, actions, f"Gold({name})", f"the gold is in {name}")


def kill_wumpus(mind: Mind) -> Plan | None:
    """Plan a shot at the first square that the rules put the wumpus in and that can be aimed at."""
    for lair in sorted(where("Wumpus", mind.base)):
        if route := shortest(Aim(mind, partial(in_line, target=lair))):
            return certain_kill(lair, route.actions)
    return None


def certain_kill(lair: Square, aiming: Actions) -> Plan:
    """Plan to aim and shoot at the square that is proved to hold the wumpus."""
    name = cell_name(lair)
    query = f"Wumpus({name}) & ~Dead(Wumpus)"
    return Plan(Goal.KILL, lair, (*aiming, Action.SHOOT), query, f"the wumpus is in {name}")


def explore(mind: Mind) -> Plan | None:
    """Plan a walk through safe squares to the nearest unvisited one."""
    unvisited = mind.belief.unvisited
    if not (route := shortest(Walk(mind, lambda square, _: only(square) & unvisited))):
        return None
    name = cell_name(route.end)
    reason = f"{name} is the nearest safe square not yet visited"
    return Plan(Goal.EXPLORE, route.end, route.actions, f"Safe({name})", reason)


def best_venture(mind: Mind, stakes: Stakes) -> Plan | None:
    """Plan the shot, toss or risky step of highest expected gain, net of its walk, if positive."""
    candidates = [
        (round(worth - mind.rules.action_cost * detour(mind, candidate), 6), candidate)
        for venture, worth in appraise(mind.belief, stakes, mind.beliefs_by_size())
        if worth > 0 and (candidate := plan_venture(mind, venture, worth))
    ]
    gain, best = max(candidates, key=lambda pair: pair[0], default=(0, None))
    return best if gain > 0 else None


def detour(mind: Mind, candidate: Plan) -> int:
    """Estimate how many actions a plan adds to going home now."""
    return len(candidate.actions) + distance(candidate.square, HOME) - distance(mind.square, HOME)


def shoot_by_guess(mind: Mind) -> Plan | None:
    """Plan a shot at where the wumpus most likely is, since an unused arrow scores nothing."""
    if not (best := shots(mind.belief)):
        return None
    hit = mind.belief.wumpus_chance(best[0].target)
    return plan_shot(mind, best[0].target, hit * mind.rules.kill_reward)


def plan_venture(mind: Mind, venture: Venture, worth: float) -> Plan | None:
    """Plan the walk and action of a shot, toss or risky step. Return None if it is ruled out."""
    if venture.kind is Kind.SHOT:
        return plan_shot(mind, venture.target, worth)
    square, belief = square_of(venture.target), mind.belief
    if about("Pit", square) in mind.base:
        return None
    if not (route := shortest(Aim(mind, lambda *pose: ahead(*pose) == square))):
        return None
    name = cell_name(square)
    if venture.kind is Kind.TOSS:
        goal, last = Goal.TOSS, Action.TOSS
        odds = f"a rock in {name} clinks with chance {belief.solid_chance(venture.target):.0%}"
    else:
        goal, last = Goal.GAMBLE, mind.rules.forward
        odds = f"a step into {name} is fatal with chance {belief.risk(venture.target):.0%}"
    return Plan(goal, square, (*route.actions, last), "", chance_reason(odds, worth))


def plan_shot(mind: Mind, target: Region, worth: float) -> Plan | None:
    """Plan a shot across these squares, or return None if they cannot be aimed at."""
    square, belief = square_of(target), mind.belief
    if not (route := shortest(Aim(mind, lambda *pose: line(*pose) & belief.lairs == target))):
        return None
    if about("Wumpus", square) in mind.base:
        return certain_kill(square, route.actions)
    odds = f"a shot at {names(target)} hits with chance {belief.wumpus_chance(target):.0%}"
    return Plan(Goal.KILL, square, (*route.actions, Action.SHOOT), "", chance_reason(odds, worth))


def chance_reason(odds: str, worth: float) -> str:
    """Write the reason for a plan that rests on chances."""
    return f"no safe square is left; {odds}, which is worth {worth:.0f} points on average"


def go_home(mind: Mind, query: str, reason: str) -> Plan:
    """Plan the shortest safe walk to the start, and the exit. `query` and `reason` justify it."""
    route = shortest(Walk(mind, lambda square, _: square == HOME), towards=HOME)
    assert route, "the visited squares always lead home"
    return Plan(Goal.HOME, HOME, (*route.actions, mind.rules.leave), query, reason)

"""The planner: goals in order of urgency. Each ASKs where its condition holds, and searches a way.

Every plan ends by entering a new square, meeting a wall, spending an arrow or a rock, grabbing in
a new place or leaving. All these run out, so the agent never loops, whatever its rules say.
"""

from enum import StrEnum
from typing import NamedTuple

from gofai.wumpus.agent.facts import DEAD, RICH, about, names
from gofai.wumpus.agent.lookahead import Kind, Stakes, Venture, appraise, shots
from gofai.wumpus.agent.mind import Mind
from gofai.wumpus.agent.regions import line, only, square_of, squares_in
from gofai.wumpus.agent.routes import Actions, Aim, Walk, shortest
from gofai.wumpus.cave import HOME, Facing, Square, ahead, in_line
from gofai.wumpus.rules import Action
from gofai.wumpus.trace import cell_name


class Goal(StrEnum):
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
    """The plan for the most urgent goal that can be reached."""
    stakes = at_stake(mind, bold=bold)
    if not stakes.gold and not stakes.kill:
        return go_home(mind, "Holding(Gold)", "it holds the gold, and there is no more to win")
    return (
        take_gold(mind)
        or (kill_wumpus(mind) if stakes.kill else None)
        or explore(mind)
        or best_venture(mind, stakes)
        or (shoot_blind(mind) if stakes.kill else None)
        or go_home(mind, "", "no safe square is left, and nothing else is worth trying")
    )


def at_stake(mind: Mind, *, bold: bool) -> Stakes:
    """Where the score outlives the agent, it still counts what it holds as lost with its life."""
    rules = mind.rules
    gold = 0 if RICH in mind.base else rules.grab_reward + rules.escape_reward
    kill = rules.kill_reward if mind.belief.arrows and DEAD not in mind.base else 0
    held = mind.has_gold * rules.grab_reward + mind.has_killed * rules.kill_reward
    return Stakes(gold, kill, rules.death_cost + held if bold else None)


def take_gold(mind: Mind) -> Plan | None:
    def has_gold(square: Square, _: Facing) -> bool:
        return about("Gold", square) in mind.base and not only(square) & mind.searched

    if RICH in mind.base or not mind.base.facts("Gold"):
        return None
    if not (way := shortest(Walk(mind, has_gold))):
        return None
    actions, square = way
    query = f"Gold({cell_name(square)})"
    reason = f"the gold is in {cell_name(square)}"
    return Plan(Goal.GOLD, square, (*actions, mind.rules.grab), query, reason)


def kill_wumpus(mind: Mind) -> Plan | None:
    if not mind.base.facts("Wumpus"):
        return None
    lairs = [lair for lair in squares_in(mind.belief.lairs) if about("Wumpus", lair) in mind.base]
    way = shortest(Aim(mind, lambda at, facing: in_line(at, facing, lairs[0]))) if lairs else None
    return way and certain_kill(lairs[0], (*way[0], Action.SHOOT))


def certain_kill(lair: Square, actions: Actions) -> Plan:
    query = f"Wumpus({cell_name(lair)}) & ~Dead(Wumpus)"
    return Plan(Goal.KILL, lair, actions, query, f"the wumpus is in {cell_name(lair)}")


def explore(mind: Mind) -> Plan | None:
    """A walk enters only safe squares, so the first unvisited one that it reaches will do."""
    unvisited = mind.belief.unvisited
    if not (way := shortest(Walk(mind, lambda square, _: only(square) & unvisited))):
        return None
    actions, square = way
    name = cell_name(square)
    reason = f"{name} is the nearest safe square not yet visited"
    return Plan(Goal.EXPLORE, square, actions, f"Safe({name})", reason)


def best_venture(mind: Mind, stakes: Stakes) -> Plan | None:
    """Of the ventures that gain on average, the best once the walk there is paid for."""
    offers = [
        (round(worth - mind.rules.action_cost * len(offer.actions), 6), offer)
        for venture, worth in appraise(mind.belief, stakes)
        if worth > 0 and (offer := attempt(mind, venture, worth))
    ]
    return max(offers, key=lambda pair: pair[0])[1] if offers else None


def shoot_blind(mind: Mind) -> Plan | None:
    """An arrow is worth nothing at home: send it where the wumpus is likeliest to be."""
    if not (best := shots(mind.belief)):
        return None
    hit = mind.belief.wumpus_chance(best[0].target)
    return attempt(mind, best[0], hit * mind.rules.kill_reward)


def attempt(mind: Mind, venture: Venture, worth: float) -> Plan | None:
    """The plan that carries out a venture, unless the knowledge base rules it out."""
    (kind, target), belief = venture, mind.belief
    square, gain = square_of(target), f"which is worth {worth:.0f} points on average"
    if kind is Kind.SHOT:
        way = shortest(Aim(mind, lambda *pose: line(*pose) & belief.lairs == target))
        goal, last = Goal.KILL, Action.SHOOT
        deed = f"a shot at {names(target)} hits with chance {belief.wumpus_chance(target):.0%}"
        if way and about("Wumpus", square) in mind.base:
            return certain_kill(square, (*way[0], last))
    elif about("Pit", square) in mind.base:
        return None
    else:
        way = shortest(Aim(mind, lambda *pose: ahead(*pose) == square))
        if kind is Kind.TOSS:
            goal, last = Goal.TOSS, Action.TOSS
            deed = f"a rock in {names(target)} clinks with chance {belief.solid_chance(target):.0%}"
        else:
            goal, last = Goal.GAMBLE, mind.rules.forward
            deed = f"a step into {names(target)} is fatal with chance {belief.risk(target):.0%}"
    reason = f"no safe square is left; {deed}, {gain}"
    return way and Plan(goal, square, (*way[0], last), "", reason)


def go_home(mind: Mind, query: str, reason: str) -> Plan:
    way = shortest(Walk(mind, lambda square, _: square == HOME), towards=HOME)
    assert way, "the visited squares always lead home"
    return Plan(Goal.HOME, HOME, (*way[0], mind.rules.leave), query, reason)

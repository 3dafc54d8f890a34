"""A student's heuristic for the mission, with a classic slip."""

from gofai.wumpus.cave import HOME
from gofai.wumpus.problems import directions, fewest_turns


def both_legs_from_here(state, problem):
    """Counts the turns of the way home from the present facing, and so can overestimate."""
    here, gold = (state.x, state.y), problem.cave.gold
    legs = [(here, HOME)] if state.has_gold else [(here, gold), (gold, HOME)]
    turns = sum(fewest_turns(state.facing, (directions(*leg),)) for leg in legs)
    return problem.tour(state) + turns

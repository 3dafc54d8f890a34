"""A knowledge-based agent for the Wumpus World. It is never shown the cave.

wumpus.kb   its rules, as text: start here
agent       the loop of percept, plan and action
planner     the goals, and the questions that they put to the knowledge base
routes      walking and aiming, as search problems
mind        the agent's state, and how an action and its percept update it
facts       what the knowledge base is told and asked
belief      all caves that agree with the percepts, and their chances
counting    exact model counting, for the pits
lookahead   expectimax over beliefs, for shots, rocks and gambles
walls       the size of the cave, or the chance of each size
regions     sets of squares as bits
evidence    the percepts as sentences, for entailment
questions   a person's questions, answered by the base or by entailment
survey      what is known of each square, for display
"""

from gofai.wumpus.agent.agent import Agent
from gofai.wumpus.agent.facts import default_knowledge

__all__ = ["Agent", "default_knowledge"]

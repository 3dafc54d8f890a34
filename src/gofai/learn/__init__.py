"""Learning from rewards, with tables.

choosing   epsilon-greedy and softmax: two ways to weigh what looks best against what is untried
bandits    which of several arms pays most
control    SARSA: which action to take in each state of an episode
"""

from gofai.learn.bandits import Tally, bandit
from gofai.learn.choosing import Chooser, epsilon_greedy, softmax
from gofai.learn.control import Environment, Episode, sarsa

__all__ = [
    "Chooser",
    "Environment",
    "Episode",
    "Tally",
    "bandit",
    "epsilon_greedy",
    "sarsa",
    "softmax",
]

"""Learning from rewards, with tables.

choosing   epsilon-greedy and softmax: two ways to balance exploration and exploitation
bandits    which of several arms pays most
sarsa      temporal-difference learning of which action to take in each state of an episode
"""

from gofai.learn.bandits import Tally, bandit
from gofai.learn.choosing import Chooser, epsilon_greedy, softmax
from gofai.learn.sarsa import Episode, sarsa

__all__ = ["Chooser", "Episode", "Tally", "bandit", "epsilon_greedy", "sarsa", "softmax"]

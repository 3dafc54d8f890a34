"""The operations of the Mazes page.

puzzles     one maze: drawing, playing, editing and printing it
varying     moving a maze's numbers to another board
searches    runs that are animated as they go: local search, the bandit and SARSA
scenes      a maze as the page draws it, and as a text
"""

from gofai.lab.api.maze import puzzles, searches, varying

__all__ = ["puzzles", "searches", "varying"]

"""The operations of the Games page.

scenes      rules and positions as the page draws them
operations  reading rules, following a match, proofs, and the computer's moves
tree        a game tree, and its search step by step
"""

from gofai.lab.api.games import operations, tree

__all__ = ["operations", "tree"]

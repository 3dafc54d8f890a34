"""The operations of the Games page.

engines     a match on the interpreter, and a game on its fastest engine
scenes      rules and positions as the page draws them
operations  what the page asks
tree        a game tree, and its search step by step
"""

from gofai.lab.api.games import operations, tree

__all__ = ["operations", "tree"]

"""The operations of the Games page.

engines     a match on the interpreter, and a game on its fastest engine
scenes      rules and positions as the page draws them
operations  what the page asks
"""

from gofai.lab.api.games import operations

__all__ = ["operations"]

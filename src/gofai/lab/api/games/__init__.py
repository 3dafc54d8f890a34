"""The operations of the Games page.

referee     a game's rules and the match so far, on an interpreter that needs no grounding
scenes      rules and positions as the page draws them
thinking    the circuit, and the computer's decisions
operations  what the page asks
"""

from gofai.lab.api.games import operations

__all__ = ["operations"]

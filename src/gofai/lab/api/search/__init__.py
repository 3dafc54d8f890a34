"""The operations of the Search page.

queries     a request as a problem and a heuristic
scenes      each kind of world and its states, as values to draw
recording   a search, step by step
operations  the menu, and running, comparing and auditing a search
yours       the user's own search function, observed and verified
exercises   six prepared worlds
"""

from gofai.lab.api.search import operations, yours

__all__ = ["operations", "yours"]

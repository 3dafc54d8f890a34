"""The built-in games, each built once for all tests."""

from functools import cache

from gofai.games import Game
from gofai.games.library import source
from gofai.games.walk import scripted, walk


@cache
def built_in(name, engine="circuit"):
    return Game.parse(source(name), engine=engine)


def interpreted(text):
    return Game.parse(text, engine="interpreter")


def after(game, moves):
    """The state that some moves lead to."""
    *_, last = walk(game, scripted(game, moves, then=lambda position: None))
    return last.state


# Each role names a side of a coin. The guesser wins 100 for a match on heads, 50 on tails.
PENNIES = """
(role guesser) (role hider) (side heads) (side tails) (init start)
(<= (legal ?r ?s) (role ?r) (side ?s))
(<= (next (match ?s)) (does guesser ?s) (does hider ?s))
(<= terminal (not (true start)))
(<= (goal guesser 100) (true (match heads))) (<= (goal hider 0) (true (match heads)))
(<= (goal ?r 50) (role ?r) (true (match tails)))
(<= missed (not (true (match heads))) (not (true (match tails))))
(<= (goal guesser 0) missed) (<= (goal hider 100) missed)
"""

# Take a sure 60, or roll a die that pays 100 on two faces of three.
WAGER = """
(role gambler) (role random) (init choosing) (face 1) (face 2) (face 3)
(<= (legal gambler keep) (true choosing)) (<= (legal gambler bet) (true choosing))
(<= (legal random wait) (true choosing))
(<= (legal gambler wait) (true rolling)) (<= (legal random (roll ?n)) (true rolling) (face ?n))
(<= (next rolling) (does gambler bet)) (<= (next (paid 60)) (does gambler keep))
(<= (next (paid 0)) (does random (roll 1)))
(<= (next (paid 100)) (does random (roll ?n)) (distinct ?n 1))
(<= terminal (true (paid ?n))) (<= (goal gambler ?n) (true (paid ?n)))
"""

ENDLESS = """
(role lamp) (init off) (legal lamp press) (legal lamp push) (goal lamp 0)
(<= (next on) (true off)) (<= (next off) (true on))
"""

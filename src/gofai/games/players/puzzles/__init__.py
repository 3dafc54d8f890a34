"""Puzzles, the games for one role: a portfolio of methods that share the best plan so far.

    plans        a `Plan`, and the `Puzzle` that holds the best one and a bound; random playouts
    portfolio    the methods take turns; `player` follows the plan
    helpers      processes that run some of the methods on other cores

On any engine:

    best_first   breadth-first and best-first search; `goals` reads what the goal rules want
    constrained  most-constrained-first search

On a circuit:

    compiled     the list of these methods
    space        1,024 states at once, and a set of states; `kernels` does the work
    beam         breadth-first search in lanes, exhaustive or as a beam
    rankings     what a beam keeps: by playouts, distance, novelty or fewest moves
    by_parts     each independent part by itself, and their plans merged into one
    sat          planning as satisfiability

A *lane* is one of the 1,024 states that a circuit computes at once, as one bit of each value.
"""

from gofai.games.players.puzzles.player import PuzzlePlayer

__all__ = ["PuzzlePlayer"]

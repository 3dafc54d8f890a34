"""Compiled versions of the plain definitions, for any board. Importing them loads numba.

tables     a board as arrays: where each jump of each length lands
solving    `solve`, for large mazes
energies   the objectives `length_energy` and `Design`
walking    the local search of `gofai.optimize` over a `MazeLandscape`
growing    another landscape, whose step regrows the end of the solution: it finds record lengths

Here a cell is the number `row * columns + column`, and `jumps` is a maze's grid in that order.
"""

"""Boards and mazes of every variant, for property tests."""

from random import Random

from hypothesis import strategies as st

from gofai.maze import Board, Maze
from gofai.maze.tilings import TILINGS


@st.composite
def boards(draw, exits=True):
    tiling, torus = draw(st.sampled_from(list(TILINGS))), draw(st.booleans())
    sides = st.integers(2, 6)
    if torus:
        sides = st.integers(3, 6) if tiling == "square" else st.sampled_from([4, 6])
    rules = {"tiling": tiling, "torus": torus, "queen": draw(st.booleans())}
    bare = Board(draw(sides), draw(sides), **rules)
    pairs = [
        (c, ahead) for c in bare.cells for way in bare.shape.rook if (ahead := bare.step(c, way))
    ]
    special = draw(
        st.lists(st.sampled_from(bare.cells), max_size=len(bare.cells) // 2, unique=True)
    )
    kinds = [draw(st.sampled_from("bboooee" if exits else "bo")) for _ in special]
    blocked, outside, ways_out = (
        {cell for cell, each in zip(special, kinds, strict=True) if each == kind} for kind in "boe"
    )
    return Board(
        bare.rows,
        bare.columns,
        **rules,
        no_u_turn=draw(st.booleans()),
        walls=draw(st.frozensets(st.sampled_from(pairs), max_size=4)),
        blocked=blocked,
        outside=outside,
        exits=ways_out,
    )


@st.composite
def mazes(draw):
    """With any start and goal, dead cells, and jumps too long for the board."""
    board, rng = draw(boards()), Random(draw(st.integers(0, 999)))
    grid = [
        rng.choices([0, 1, 1, 1, 2, 2, 2, 3, 3, 4, 7], k=board.columns) for _ in range(board.rows)
    ]
    start = rng.choice([cell for cell in board.cells if cell not in board.exits])
    return Maze.of(grid, board=board, start=start, goal=rng.choice(board.cells))

"""A `Batch`: what passes between a search and an evaluator, which know nothing of each other.

The search lists *leaves*, each a state and a joint move. The evaluator makes the *positions* that
they lead to, with their legal moves. The search lists the *children* of those, again as a state and
a joint move, and the evaluator values them.
"""

from gofai.compiling.structs import Floats, Ints, Longs, Struct

JOINT = -1  # In place of the role that chooses, where several do.


class Steps(Struct):
    """A list of steps, each a state and a joint move."""

    count: int
    parents: Ints  # For each, the row of its state,
    moves: Ints  # and the number of each role's move.


class Batch(Struct):
    """Leaves of the search tree that are expanded together, with their children and values."""

    roles: int
    player: int  # The role whose moves are the last to be sampled.
    joint_moves: int  # With more, a position's children are a sample.
    leaves: Steps

    positions: int
    states: Longs  # For each position: its packed state,
    keys: Longs  # a hash of that,
    widths: Ints  # each role's number of moves,
    legal: Ints  # those moves, role after role,
    firsts: Ints  # and where its children start. One more says where the last one's end.

    children: Steps
    values: Floats  # For each child: each role's value,
    steps: Ints  # the steps to the end if that is certain, or else 0,
    choosers: Ints  # the role that chooses there,
    choices: Ints  # and among how many moves.
    stuck: int  # Whether some child was no end of the game and yet had no move.


def new_batch(roles: int, player: int, joint_moves: int, size: int, **arrays: object) -> Batch:
    """Make a batch with room for `size` children, and for as many positions as it has `keys`."""
    positions = arrays["keys"]
    assert isinstance(positions, int)
    return Batch(
        roles=roles,
        player=player,
        joint_moves=joint_moves,
        leaves=Steps(parents=positions, moves=(positions, roles)),
        widths=(positions, roles),
        firsts=positions + 1,
        children=Steps(parents=size, moves=(size, roles)),
        values=(size, roles),
        **dict.fromkeys(["steps", "choosers", "choices"], size),
        **arrays,
    )


def sample_moves(batch: Batch, position: int, most: int, salt: int) -> bool:
    """Sample a position's moves evenly if it has too many joint moves. Tell whether it did.

    The player keeps up to `most` of its own. So does any role that is the only one to choose.
    """
    widths, others = batch.widths, 0
    size = min(widths[position, batch.player], most)
    joint = float(widths[position, batch.player])
    for role in range(batch.roles):
        if role != batch.player and widths[position, role] > 1:
            joint, others = joint * widths[position, role], others + 1
    limit = most if others + (size > 1) == 1 else batch.joint_moves
    if joint <= limit:
        return False
    start = kept = 0
    for role in range(batch.roles):
        width = widths[position, role]
        wanted = min(width, most)
        if role != batch.player and width > 1:
            wanted = min(width, max(1, int((limit / size) ** (1 / others))))
            size, others = size * wanted, others - 1
        for at in range(wanted):
            picked = start + (at * width + salt % width) // wanted
            batch.legal[position, kept + at] = batch.legal[position, picked]
        widths[position, role], start, kept = wanted, start + width, kept + wanted
    return True


def joint_moves(batch: Batch, position: int) -> int:
    """Count a position's joint moves: the product of the roles' numbers of moves."""
    size = 1
    for role in range(batch.roles):
        size *= batch.widths[position, role]
    return size


def list_children(batch: Batch, position: int, size: int) -> None:
    """Add a child for each joint move of a position, in the order of `itertools.product`."""
    children = batch.children
    first, start, run = children.count, 0, size
    for role in range(batch.roles):
        width, child = batch.widths[position, role], first
        run //= width
        while child < first + size:
            for at in range(start, start + width):
                move = batch.legal[position, at]
                for _ in range(run):
                    children.parents[child], children.moves[child, role] = position, move
                    child += 1
        start += width
    children.count = first + size

"""Playouts with decisive moves, a lane each.

A role makes a decisive move if it has one, else the twin of another role's, else any. If a move
that was freely chosen leaves another role a decisive one, the step is taken back and tried again.
"""

from gofai.games.circuit.choice import choose
from gofai.games.circuit.compiling import Table
from gofai.games.circuit.compiling import routine as circuit_routine
from gofai.games.circuit.lanes import Lanes, Rows, clear, every, how_many, load, some, store
from gofai.games.circuit.layout import (
    FIRST_FACT,
    GOAL,
    GOAL_BOUNDS,
    LEGAL,
    MOVE_BOUNDS,
    NEXT,
    SCORES,
    SLOTS,
)
from gofai.games.circuit.machine import table, triggers
from gofai.games.circuit.parallel import read, run
from gofai.games.players.mcts.kernels.compiling import int64, kernel, routine
from gofai.games.players.mcts.kernels.sheets import PLAYING, Workspace
from gofai.games.players.mcts.tactics.gates import (
    CLAIMED,
    FREE,
    ROLE_ROWS,
    UNDONE,
    WINNING,
    Tactics,
)


@kernel
def play_decisively(
    code: Table, work: Workspace, tactics: Tactics, steps: int, fresh: bool
) -> None:
    """Go on with a workspace's playouts for so many steps, those that are taken back included."""
    slots, flags, bounds = tactics.slots, tactics.flags, table(code, MOVE_BOUNDS)
    facts = len(tactics.following)
    for slot in range(FIRST_FACT + facts):
        store(slots, slot, load(work.slots, slot))
    if fresh:
        clear(flags, int64(0), len(flags))
        clear(tactics.critical, int64(0), len(tactics.critical))
    playing = load(work.flags, PLAYING)
    while steps and some(playing):
        steps -= 1
        playing = find_decisive(code, tactics, playing)
        legal = run(code, LEGAL, slots)
        undo = find_blunders(tactics, bounds, legal, playing)
        going = playing & ~undo
        for role in range(len(bounds) - 1):
            first, last, asked = bounds[role], bounds[role + 1], going
            restrict_moves(tactics, legal, role, first, last, going)
            going = choose(code, slots, tactics.wires, first, last, going, work.space)
            note_made(tactics, first, last, asked, work.space[1])
        following = run(code, NEXT, slots)
        for fact in range(facts):  # By way of the sheet, as an output may be an old fact.
            now = load(slots, FIRST_FACT + fact)
            moved = (read(slots, following[fact]) & going) | (load(tactics.before, fact) & undo)
            store(work.sheet, fact, moved | (now & ~going & ~undo))
            store(tactics.before, fact, now)
        for fact in range(facts):
            store(slots, FIRST_FACT + fact, load(work.sheet, fact))
        store(flags, UNDONE, undo)
        playing = going | undo
    for slot in range(FIRST_FACT + facts):
        store(work.slots, slot, load(slots, slot))
    store(work.flags, PLAYING, playing)


@circuit_routine
def find_decisive(code: Table, tactics: Tactics, playing: Lanes) -> Lanes:
    """Set the lanes in which each move is decisive, legal or not. Gives those that play on."""
    slots, critical, gates = tactics.slots, tactics.critical, tactics.gates
    sizes = table(code, SLOTS)
    clear(slots, sizes[0], sizes[1])
    for n in range(len(gates)):
        pair = read(slots, gates[n, 1]) & read(slots, gates[n, 2])
        store(slots, gates[n, 0] >> 1, (pair ^ every(gates[n, 0] & 1)) & read(slots, gates[n, 3]))
    playing &= ~read(slots, tactics.terminal)
    clear(critical, int64(0), int64(sizes[1]))
    store(critical, tactics.terminal >> 1, playing)
    trace_back(gates, int64(0), tactics.split, slots, critical)
    for fact in range(len(tactics.following)):
        slot = tactics.following[fact] >> 1
        if slot >= sizes[0]:  # Else no move has a say in it.
            store(critical, slot, load(critical, slot) | load(critical, FIRST_FACT + fact))
    trace_back(gates, tactics.split, len(gates), slots, critical)
    for move in range(len(tactics.twins)):
        lanes = every(0)
        for at in triggers(code, move):
            lanes |= load(critical, code[at])
        store(tactics.decisive, move, lanes)
    return playing


@routine
def trace_back(gates: Table, first: int, last: int, slots: Rows, critical: Rows) -> None:
    """Where a gate is critical, so is each operand that would change it. Leaves gates clear."""
    for n in range(last - 1, first - 1, -1):
        target, a, b, c = gates[n, 0], gates[n, 1], gates[n, 2], gates[n, 3]
        lanes = load(critical, target >> 1)
        if some(lanes):
            store(critical, target >> 1, every(0))
            x, y, through = read(slots, a), read(slots, b), lanes & read(slots, c)
            pair = (x & y) ^ every(target & 1)
            store(critical, a >> 1, load(critical, a >> 1) | (through & y))
            store(critical, b >> 1, load(critical, b >> 1) | (through & x))
            store(critical, c >> 1, load(critical, c >> 1) | (lanes & pair))


@routine
def find_blunders(tactics: Tactics, bounds: Table, legal: Table, playing: Lanes) -> Lanes:
    """The lanes whose last step is to be taken back. The moves to blame count as tried."""
    flags, roles = tactics.flags, len(bounds) - 1
    for role in range(roles):
        winning = every(0)
        for move in range(bounds[role], bounds[role + 1]):
            winning |= load(tactics.decisive, move) & read(tactics.slots, legal[move])
        store(flags, WINNING + ROLE_ROWS * role, winning & playing)
    undo = every(0)
    for role in range(roles):
        threatened = every(0)
        for other in range(roles):
            if other != role:
                threatened |= load(flags, WINNING + ROLE_ROWS * other)
        blamed = threatened & load(flags, FREE + ROLE_ROWS * role)
        undo |= blamed
        store(flags, FREE + ROLE_ROWS * role, blamed)
    for role in range(roles):
        blamed = load(flags, FREE + ROLE_ROWS * role)
        for move in range(bounds[role], bounds[role + 1]):
            kept = load(tactics.tried, move) & (load(flags, UNDONE) | undo)
            store(tactics.tried, move, kept | (load(tactics.made, move) & blamed))
    return undo


@routine
def restrict_moves(
    tactics: Tactics, legal: Table, role: int, first: int, last: int, going: Lanes
) -> None:
    """Set the lanes in which each of a role's moves may be chosen, and the role's flags."""
    slots, decisive, flags, row = tactics.slots, tactics.decisive, tactics.flags, ROLE_ROWS * role
    winning, blocking = load(flags, WINNING + row), every(0)
    for move in range(first, last):
        blocking |= read(slots, legal[move]) & load(decisive, tactics.twins[move])
    once = twice = every(0)
    for move in range(first, last):
        blocks, untried = load(decisive, tactics.twins[move]), ~load(tactics.tried, move)
        next_best = (blocking & blocks) | (~blocking & untried)
        allowed = read(slots, legal[move]) & (load(decisive, move) | (~winning & next_best))
        store(slots, tactics.wires[move] >> 1, allowed)
        twice |= once & allowed
        once |= allowed
    store(flags, FREE + row, going & twice & ~winning & ~blocking)
    store(flags, CLAIMED + row, (load(flags, CLAIMED + row) & ~going) | (winning & going))
    tactics.claims[0] += how_many(winning & going)


@routine
def note_made(tactics: Tactics, first: int, last: int, asked: Lanes, options: Rows) -> None:
    """`choose` leaves the lanes of each move that was allowed anywhere in a row of `options`."""
    option = 0
    for move in range(first, last):
        if some(read(tactics.slots, tactics.wires[move]) & asked):
            store(tactics.made, move, load(options, option))
            option += 1
        else:
            store(tactics.made, move, every(0))


@kernel
def count_wins(code: Table, tactics: Tactics) -> int:
    """How many of the last playouts ended on a decisive move that got its role at least a draw."""
    goals, bounds, wins = run(code, GOAL, tactics.slots), table(code, GOAL_BOUNDS), 0
    for role in range(len(bounds) - 1):
        for goal in range(bounds[role], bounds[role + 1]):
            if code[code[SCORES] + goal] >= 50:
                claimed = load(tactics.flags, CLAIMED + ROLE_ROWS * role)
                wins += how_many(claimed & read(tactics.slots, goals[goal]))
    return wins

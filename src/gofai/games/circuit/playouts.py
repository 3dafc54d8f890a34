"""Random playouts, a lane each. `Game.playouts` is the plain version of this.

All lanes step together. One whose playout has ended keeps its last state and waits. Every so often
the waiting lanes are scored, and take up the next playouts. Each playout that starts is played to
its end, so that long ones count as much as short ones.
"""

import numpy as np

from gofai.games.circuit.choice import Space, bit_length, choose, increment, new_space
from gofai.games.circuit.compiling import Table, kernel, routine
from gofai.games.circuit.lanes import (
    LANES,
    WORDS,
    Lanes,
    Rows,
    clear,
    every,
    how_many,
    load,
    new_rows,
    some,
    store,
)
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
from gofai.games.circuit.machine import facts_of, table
from gofai.games.circuit.parallel import add_facts, read, run


@kernel
def play(
    code: Table, states: bytes, count: int, max_steps: int, seed: bytes, totals: Table
) -> tuple[int, int]:
    """Play `count` playouts from each of a row of states. Gives the steps and the cut-offs.

    The goals are added to `totals`, which has a row for each state and a column for each role.
    """
    facts_end, _, size = table(code, SLOTS)
    slots, spare = new_rows(size), new_rows(facts_end)
    space = new_space(table(code, MOVE_BOUNDS)[-1], seed)
    clock = new_rows(bit_length(max_steps))
    owned = new_rows(len(totals))  # For each state, the lanes that its playouts are in.
    clear(slots, 0, facts_end)
    clear(owned, 0, len(owned))
    queue, wanted = np.frombuffer(states, np.int32), count * len(totals)
    begun = oldest = steps = cut_off = 0
    playing = every(0)
    while begun < wanted or some(playing):
        reset(slots, facts_end, clock, max_steps, ~playing)
        while begun < wanted and some(~playing):
            lanes = first_lanes(~playing, count - begun % count, spare)
            add_facts(slots, facts_of(code, queue), lanes)
            store(owned, begun // count, load(owned, begun // count) | lanes)
            playing |= lanes
            begun += how_many(lanes)
            if begun % count == 0:
                queue = queue[queue[totals.shape[1] + 2] + 1 :]  # Past this state and its stamp.
        busy, waited, turns = playing, 0, 0
        while some(playing) and (begun == wanted or worth_waiting(code, waited, turns)):
            legal = run(code, LEGAL, slots)
            playing &= ~read(slots, legal[-1])
            overdue = increment(clock, 0, len(clock), playing)
            playing = step(code, slots, legal, playing & ~overdue, spare, space)
            cut_off += how_many(overdue)
            steps += how_many(playing)
            waited += how_many(~playing)
            turns += 1
        newest = (begun - 1) // count
        score(code, slots, busy & ~playing, owned[oldest : newest + 1], totals[oldest : newest + 1])
        while oldest < newest and not some(load(owned, oldest)):
            oldest += 1
    return steps, cut_off


@routine
def worth_waiting(code: Table, waited: int, turns: int) -> bool:
    """Score when the steps that lanes have spent waiting cost as much as scoring will.

    Wait for an even number of turns too. Where two roles alternate, the same one is then idle in
    all lanes, and its moves cost little.
    """
    stepping = cost(code, LEGAL) + cost(code, NEXT)
    return turns % 2 == 1 or waited * stepping < LANES * cost(code, GOAL)


@routine
def cost(code: Table, program: int) -> int:
    """Roughly the time that a program takes: the length of its tables, and some overhead."""
    return int(code[program + 3] - code[program]) + 100


@routine
def step(code: Table, slots: Rows, legal: Table, lanes: Lanes, spare: Rows, space: Space) -> Lanes:
    """Make a random joint move in each of some lanes where one can be made. Gives those lanes."""
    sizes, bounds = table(code, SLOTS), table(code, MOVE_BOUNDS)
    clear(slots, sizes[0], sizes[1])
    for role in range(len(bounds) - 1):
        lanes = choose(code, slots, legal, bounds[role], bounds[role + 1], lanes, space)
    if some(lanes):
        following = run(code, NEXT, slots)
        for fact in range(len(following)):  # By way of spare rows, as an output may be an old fact.
            kept = load(slots, FIRST_FACT + fact) & ~lanes
            store(spare, fact, kept | (read(slots, following[fact]) & lanes))
        for fact in range(len(following)):
            store(slots, FIRST_FACT + fact, load(spare, fact))
    return lanes


@routine
def score(code: Table, slots: Rows, ended: Lanes, owned: Rows, totals: Table) -> None:
    """Add the goals in some lanes to the totals of the states that own them, and free the lanes."""
    goals, bounds, scores = run(code, GOAL, slots), table(code, GOAL_BOUNDS), table(code, SCORES)
    for role in range(len(bounds) - 1):
        once = twice = every(0)
        for goal in range(bounds[role], bounds[role + 1]):
            twice |= once & read(slots, goals[goal])
            once |= read(slots, goals[goal])
        for goal in range(bounds[role], bounds[role + 1]):
            reached = read(slots, goals[goal]) & ended & ~twice
            worth = np.int32(scores[goal])  # Signed again.
            if worth != 0 and some(reached):
                for start in range(len(owned)):
                    totals[start, role] += worth * how_many(reached & load(owned, start))
    for start in range(len(owned)):
        store(owned, start, load(owned, start) & ~ended)


@routine
def reset(slots: Rows, facts_end: int, clock: Rows, steps: int, lanes: Lanes) -> None:
    """In some lanes, make all facts false, and set the clock to overflow after so many steps."""
    for slot in range(FIRST_FACT, facts_end):
        store(slots, slot, load(slots, slot) & ~lanes)
    for bit in range(len(clock)):
        store(clock, bit, (load(clock, bit) & ~lanes) | (every(~steps >> bit & 1) & lanes))


@routine
def first_lanes(lanes: Lanes, most: int, spare: Rows) -> Lanes:
    """The first so many of some lanes."""
    if how_many(lanes) <= most:
        return lanes
    store(spare, 0, lanes)
    for word in range(WORDS):
        while most and spare[0, word]:
            spare[0, word] &= spare[0, word] - np.uint64(1)
            most -= 1
    return lanes & ~load(spare, 0)

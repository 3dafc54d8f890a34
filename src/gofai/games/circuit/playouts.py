"""Random playouts, a lane each. `Game.playouts` is the plain version of this.

All lanes step together. One whose playout has ended keeps its last state and waits. Every so often
the waiting lanes are scored, and take up the next playouts. Each playout that starts is played to
its end, so that long ones count as much as short ones.
"""

import numpy as np

from gofai.games.circuit.choice import BITS, choose, increment
from gofai.games.circuit.lanes import (
    LANES,
    WORDS,
    Lanes,
    Rows,
    Table,
    clear,
    every,
    how_many,
    kernel,
    load,
    new_rows,
    routine,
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
from gofai.games.circuit.machine import add_facts, facts_of, read, run, table

SEED_BYTES = 4 * 8 * WORDS


@kernel
def play(code: Table, starts: bytes, count: int, max_steps: int, seed: bytes, totals: Table) -> int:
    """Play `count` playouts from each of a row of states, and give the number of steps made.

    The goals are added to `totals`, which has a row for each state and a column for each role.
    """
    facts_end, _, size = table(code, SLOTS)
    moves = table(code, MOVE_BOUNDS)[-1] + 1
    slots, spare, clock, generator = new_rows(size), new_rows(facts_end), new_rows(BITS), new_rows(4)
    space = np.empty(moves, np.int32), new_rows(moves), new_rows(BITS), new_rows(BITS), generator
    owned = new_rows(len(totals))  # The lanes in which each state's playouts are.
    words = np.frombuffer(seed, np.uint64)
    for at in range(len(words)):
        generator[at // WORDS, at % WORDS] = words[at]
    clear(slots, 0, facts_end)
    clear(owned, 0, len(owned))
    width = 0
    while max_steps >> width:
        width += 1
    step_cost, scoring_cost = cost(code, LEGAL) + cost(code, NEXT), cost(code, GOAL)

    queue, begun, oldest, steps = np.frombuffer(starts, np.int32), 0, 0, 0
    wanted, playing = count * len(totals), every(0)
    while begun < wanted or some(playing):
        free = ~playing
        reset(slots, facts_end, clock, width, max_steps, free)
        while begun < wanted and some(free):
            start = begun // count
            lanes = first_lanes(free, count - begun % count, spare)
            add_facts(slots, facts_of(code, queue), lanes)
            store(owned, start, load(owned, start) | lanes)
            free &= ~lanes
            begun += how_many(lanes)
            if begun % count == 0:
                queue = queue[queue[totals.shape[1] + 2] :]
        playing = busy = ~free
        # Score when waiting has cost as much as scoring will. Wait for an even number of steps
        # too: where two roles take turns, the same one is then idle in all lanes, at little cost.
        waited = turns = 0
        while some(playing) and (begun == wanted or turns % 2 or waited < LANES * scoring_cost):
            playing = step(code, slots, playing & ~increment(clock, 0, width, playing), spare, space)
            moved = how_many(playing)
            steps += moved
            waited += (LANES - moved) * step_cost
            turns += 1
        newest = (begun - 1) // count
        score(code, slots, busy & ~playing, owned[oldest : newest + 1], totals[oldest : newest + 1])
        while oldest < newest and not some(load(owned, oldest)):
            oldest += 1
    return steps


@routine
def cost(code: Table, program: int) -> int:
    """Roughly the time that a program takes: the length of its tables, and some overhead."""
    return int(code[program + 3] - code[program]) + 100


@routine
def step(
    code: Table, slots: Rows, lanes: Lanes, spare: Rows, space: tuple[Table, Rows, Rows, Rows, Rows]
) -> Lanes:
    """Make a random joint move in each of some lanes where one can be made. Gives those lanes."""
    sizes, bounds = table(code, SLOTS), table(code, MOVE_BOUNDS)
    legal = run(code, LEGAL, slots)
    lanes &= ~read(slots, legal[-1])
    clear(slots, sizes[0], sizes[1])
    for role in range(len(bounds) - 1):
        lanes = choose(code, slots, legal, bounds[role], bounds[role + 1], lanes, space)
    if some(lanes):
        following = run(code, NEXT, slots)
        for fact in range(len(following)):  # By way of spare rows, as an output may be an old fact.
            store(spare, fact, read(slots, following[fact]))
        for fact in range(len(following)):
            kept = load(slots, FIRST_FACT + fact) & ~lanes
            store(slots, FIRST_FACT + fact, kept | (load(spare, fact) & lanes))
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
            if scores[goal] and some(reached):
                for start in range(len(owned)):
                    totals[start, role] += scores[goal] * how_many(reached & load(owned, start))
    for start in range(len(owned)):
        store(owned, start, load(owned, start) & ~ended)


@routine
def reset(slots: Rows, facts_end: int, clock: Rows, width: int, steps: int, lanes: Lanes) -> None:
    """In some lanes, make all facts false, and set the clock to overflow after so many steps."""
    for slot in range(FIRST_FACT, facts_end):
        store(slots, slot, load(slots, slot) & ~lanes)
    for bit in range(width):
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

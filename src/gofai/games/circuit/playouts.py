"""Random playouts, a lane each. `Game.playouts` is the plain version of this.

All lanes step together. One whose playout has ended keeps its last state and waits. Every so often
the waiting lanes are scored, and take up the next playouts. Each playout that starts is played to
its end, so that long ones count as much as short ones.
"""

from gofai.compiling import kernel
from gofai.compiling.records import as_ints
from gofai.compiling.structs import Longs, Struct
from gofai.compiling.vectors import how_many, other_bits, some
from gofai.games.circuit.choice import increment, random_step
from gofai.games.circuit.lanes import LANES, WORDS, Lanes, Rows, every
from gofai.games.circuit.layout import FIRST_FACT
from gofai.games.circuit.parallel import Block, read, run, run_goals, single_goal

OVERHEAD = 100  # What running any program costs, in the units of its length.


class Playouts(Struct):
    """The progress and the totals of the playouts from some states."""

    totals: Longs  # The goals, with a row for each state and a column for each role.
    owned: Rows  # For each state, the lanes that its playouts are in.
    clock: Rows  # A bit-sliced number, with as many rows as `max_steps` has bits.
    max_steps: int
    steps: int
    cut_off: int


@kernel
def play(block: Block, work: Playouts, states: bytes, count: int) -> None:
    """Run `count` random playouts from each of `states`, and add up the goals in `work`."""
    code, slots, queue, wanted = block.code, block.slots, as_ints(states), count * len(work.totals)
    stepping = len(code.legal.gates) + len(code.next.gates) + code.moves + code.facts + 2 * OVERHEAD
    scoring = LANES * (len(code.goal.gates) + OVERHEAD)
    start = begun = oldest = 0
    playing = every(0)
    while begun < wanted or some(playing):
        reset(block, work, ~playing)
        while begun < wanted and some(~playing):
            lanes = first_lanes(~playing, count - begun % count, block.spare)
            end = start + queue[start + code.roles + 2]
            for at in range(start + queue[start + code.roles + 1], end):
                slots[FIRST_FACT + queue[at]] |= lanes
            work.owned[begun // count] |= lanes
            playing |= lanes
            begun += how_many(lanes)
            if begun % count == 0:
                start = end + 1  # Past this state and its stamp.
        busy, terminal, waited, turns = playing, every(0), 0, 0
        # Score when the steps spent waiting cost as much as scoring will. Wait for an even number
        # of turns too: where two roles alternate, the same one is then idle in all lanes.
        while some(playing) and (begun == wanted or turns & 1 or waited * stepping < scoring):
            run(code.legal, slots)
            terminal = read(slots, code.legal.outputs[code.moves])
            playing &= ~terminal
            overdue = increment(work.clock, 0, len(work.clock), playing)
            playing = random_step(block, playing & ~overdue)
            moved = how_many(playing)
            work.cut_off += how_many(overdue)
            work.steps += moved
            waited += LANES - moved
            turns += 1
        newest = (begun - 1) // count
        run_goals(block, busy & terminal)
        score(block, work, busy & ~playing, oldest, newest + 1)
        while oldest < newest and not some(work.owned[oldest]):
            oldest += 1


def score(block: Block, work: Playouts, ended: Lanes, first: int, last: int) -> None:
    """Add finished playouts' goals to the totals of their start states, and free their lanes."""
    code = block.code
    for role in range(code.roles):
        scored = single_goal(block, role) & ended
        for goal in range(code.goal_bounds[role], code.goal_bounds[role + 1]):
            reached, worth = read(block.slots, code.goal.outputs[goal]) & scored, code.scores[goal]
            if worth and some(reached):
                for state in range(first, last):
                    work.totals[state, role] += worth * how_many(reached & work.owned[state])
    for state in range(first, last):
        work.owned[state] &= ~ended


def reset(block: Block, work: Playouts, lanes: Lanes) -> None:
    """Clear the facts of the flagged states, and restart their count towards `max_steps`."""
    for fact in range(block.code.facts):
        block.slots[FIRST_FACT + fact] &= ~lanes
    for bit in range(len(work.clock)):
        work.clock[bit] = (work.clock[bit] & ~lanes) | (every(~work.max_steps >> bit & 1) & lanes)


def first_lanes(lanes: Lanes, most: int, spare: Rows) -> Lanes:
    """Keep only the first `most` set bits of a mask of parallel games."""
    if how_many(lanes) <= most:
        return lanes
    spare[0] = lanes
    for word in range(WORDS):
        while most and spare[0, word]:
            spare[0, word] = other_bits(spare[0, word])
            most -= 1
    return lanes & ~spare[0]

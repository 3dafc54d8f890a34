"""Threats: the facts that would end the game if they alone changed, and the moves that change them.

Trying each would cost a step of the circuit. Instead, *critical path tracing* makes one pass
backwards through the gates of `terminal`, and finds every input that would change the output. A
second pass, through `next`, leads on to the moves. This is a guess, so such a move is then made,
and counts as a win in one only if it does win.
"""

from typing import Self

import numpy as np

from gofai.compiling.structs import Ints, Struct
from gofai.compiling.vectors import how_many, some
from gofai.games.circuit.engine import Circuit
from gofai.games.circuit.lanes import Lanes, Rows, clear, every
from gofai.games.circuit.layout import FIRST_FACT
from gofai.games.circuit.machine import Code, Program
from gofai.games.circuit.parallel import (
    Block,
    advance,
    clear_moves,
    make_options,
    read,
    run,
    run_goals,
    single_goal,
)
from gofai.games.players.mcts.evaluators.features import (
    CHOOSING,
    ENDED,
    ROLE_ROWS,
    TERMINAL,
    USED,
    WINNING,
    WON,
    FeatureMatrix,
)


class Threats(Struct):
    """One thread's memory for finding wins in one move, by tracing back from `terminal`."""

    is_on: int
    ending: Program  # Its one output is `terminal`.
    following: Program
    critical: Rows  # For each slot.
    claims: int  # The moves that it has taken for wins,
    wins: int  # and those that were.
    same_moves: Ints  # For playouts. For each move: the same one of the next role, or else itself,
    tried: Rows  # and the lanes that have made it in their present state.
    before: Rows  # The facts one step ago.

    @classmethod
    def of(cls, game: Circuit, programs: tuple[Program, Program] | None) -> Self:
        """Set up threat detection for a game. With no programs, it is switched off."""
        code = game.tables
        pairs = [(role, move) for role, own in enumerate(game.blueprint.moves) for move in own]
        ending, following = programs or (code.init, code.init)
        numbers = {pair: number for number, pair in enumerate(pairs if programs else ())}
        same_moves = [numbers.get(((r + 1) % code.roles, m), n) for (r, m), n in numbers.items()]
        return cls(
            is_on=bool(programs),
            ending=ending,
            following=following,
            critical=code.slots + (len(ending.gates) + len(following.gates)) // 4
            if programs
            else 1,
            same_moves=np.array(same_moves, np.int32),
            tried=len(same_moves),
            before=code.facts,
        )


def traced_programs(code: Code, most_gates: int) -> tuple[Program, Program] | None:
    """Copy the gates of `terminal` and of `next`, unless they are too many or have loops."""
    blocks = np.concatenate([code.legal.blocks, code.next.blocks])
    if (blocks[:, 0] != blocks[:, 1]).any() or blocks[:, 2].max(initial=0) > most_gates:
        return None
    ending = copy_gates(code.legal, [code.legal.outputs[code.moves]], code.slots)
    slots = code.slots + len(ending.gates) // 4
    return ending, copy_gates(code.next, np.asarray(code.next.outputs).tolist(), slots)


def copy_gates(program: Program, outputs: list[int], first: int) -> Program:
    """Copy the gates that some outputs of a program need, into the slots from `first` on."""
    needed, kept = {int(wire) >> 1 for wire in outputs}, []
    for target, a, b, c in np.asarray(program.gates).reshape(-1, 4)[::-1].tolist():
        if target >> 1 in needed:
            needed.remove(target >> 1)
            needed.update((a >> 1, b >> 1, c >> 1))
            kept.append((target, a, b, c))
    slots: dict[int, int] = {}

    def moved(wire: int) -> int:
        """Renumber a wire to its slot in the copy, keeping its negation bit."""
        return 2 * slots.get(wire >> 1, wire >> 1) + wire % 2

    gates = []
    for slot, (target, a, b, c) in enumerate(reversed(kept), first):
        gates += [2 * slot + target % 2, moved(a), moved(b), moved(c)]
        slots[target >> 1] = slot
    tables = {"gates": gates, "blocks": [[0, 0, len(kept)]], "outputs": list(map(moved, outputs))}
    return Program(**{name: np.array(table, np.int32) for name, table in tables.items()})


def write_threats(matrix: FeatureMatrix, threats: Threats, row: int) -> int:
    """Add a feature row for each fact that is critical in some state. Return the next row."""
    code, critical = matrix.block.code, threats.critical
    if not threats.is_on:
        return row
    trace_facts(matrix.block, threats, matrix.flags[USED] & ~matrix.flags[ENDED])
    for fact in range(code.facts):
        matrix.rows[row] = critical[FIRST_FACT + fact]
        matrix.numbers[row] = code.facts + code.moves + fact
        row += some(critical[FIRST_FACT + fact])
    return row


def trace_facts(block: Block, threats: Threats, lanes: Lanes) -> None:
    """Find the *critical* facts, whose change alone would end the game, in the given states."""
    run(threats.ending, block.slots)
    clear(threats.critical, 0, block.code.sets_end)
    threats.critical[threats.ending.outputs[0] >> 1] = lanes
    trace_back(threats.ending, block.slots, threats.critical)


def trace_moves(block: Block, threats: Threats) -> None:
    """Find the sets of moves that would change a critical fact, and so end the game."""
    clear_moves(block)
    run(threats.following, block.slots)
    for fact in range(block.code.facts):
        slot = threats.following.outputs[fact] >> 1
        if slot > block.code.facts:  # Else no move has a say in it.
            threats.critical[slot] |= threats.critical[FIRST_FACT + fact]
    trace_back(threats.following, block.slots, threats.critical)


def decisive(code: Code, threats: Threats, move: int) -> Lanes:
    """Flag the states in which a move, legal or not, seems to end the game."""
    lanes = every(0)
    for at in range(code.trigger_bounds[move], code.trigger_bounds[move + 1]):
        lanes |= threats.critical[code.triggers[at]]
    return lanes


def trace_back(program: Program, slots: Rows, critical: Rows) -> None:
    """Pass criticality from each gate to the operands that would change it, clearing the gates."""
    gates = program.gates
    for at in range(len(gates) - 4, -1, -4):
        target, a, b, c = gates[at], gates[at + 1], gates[at + 2], gates[at + 3]
        lanes = critical[target >> 1]
        if some(lanes):
            critical[target >> 1] = every(0)
            x, y, through = read(slots, a), read(slots, b), lanes & read(slots, c)
            critical[a >> 1] |= through & y
            critical[b >> 1] |= through & x
            critical[c >> 1] |= lanes & ((x & y) ^ every(target & 1))


def score_ends(matrix: FeatureMatrix, threats: Threats) -> Lanes:
    """Flag the states that have a win in one, and play it. Compute the goals if any has ended.

    Return the lanes that have goals. A win is 100 for the winner and 0 for the rest, so it is
    certain for all. The threats must have been written, and the matrix not yet transposed.
    """
    block, code, flags = matrix.block, matrix.block.code, matrix.flags
    won = claim_wins(matrix, threats) if threats.is_on else every(0)
    if some(won):
        advance(block, won)
        run(threats.ending, block.slots)
        won &= read(block.slots, threats.ending.outputs[0])
    if some(won | flags[TERMINAL]):
        run_goals(block, won | flags[TERMINAL])
    for role in range(code.roles if some(won) else 0):
        winning, full, more = flags[WINNING + ROLE_ROWS * role], every(0), every(0)
        for goal in range(code.goal_bounds[role], code.goal_bounds[role + 1]):
            holds = read(block.slots, code.goal.outputs[goal])
            full |= holds & every(code.scores[goal] == 100)
            more |= holds & every(code.scores[goal] > 0)
        if role != matrix.chance:
            won &= (winning & full & single_goal(block, role)) | (~winning & ~more)
    flags[WON] = won
    threats.wins += how_many(won)
    return won | flags[TERMINAL]


def claim_wins(matrix: FeatureMatrix, threats: Threats) -> Lanes:
    """Make a move that seems to end the game, in each state where no other role has a choice.

    Return those lanes, and set each role's WINNING flags to those where it moved.
    """
    block, code, flags = matrix.block, matrix.block.code, matrix.flags
    trace_moves(block, threats)
    claimed, count = every(0), 0
    for role in range(code.roles):
        free = every(role != matrix.chance)
        for other in range(code.roles):
            free &= ~flags[CHOOSING + ROLE_ROWS * other] | every(other == role)
        own = every(0)
        for row in range(matrix.role_rows[role], matrix.role_rows[role + 1]):
            move = matrix.numbers[row] - code.facts
            lanes = decisive(code, threats, move) & matrix.rows[row] & free & ~own
            block.moves[count], block.options[count] = move, lanes
            own, count = own | lanes, count + 1
        flags[WINNING + ROLE_ROWS * role] = own
        claimed |= own
    for role in range(code.roles if some(claimed) else 0):  # The others make their only moves.
        for row in range(matrix.role_rows[role], matrix.role_rows[role + 1]):
            waiting = claimed & ~flags[WINNING + ROLE_ROWS * role]
            block.options[row - matrix.role_rows[0]] |= matrix.rows[row] & waiting
    make_options(block, count if some(claimed) else 0)
    threats.claims += how_many(claimed)
    return claimed

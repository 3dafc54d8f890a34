"""Wrong moves in positions that a solver written for each game has solved. It takes 2 minutes."""

import random
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from numba import njit

from benchmarks.measure import Table
from gofai.games import Game
from gofai.games.game import State
from gofai.games.players import PLAYERS, Budget
from gofai.games.walk import legal_moves, random_moves, walk
from gofai.logic.terms import Term

POSITIONS, SECONDS, NAMES = 30, 0.25, ("mcts", "auto")
STEPS = {"connect4": range(12, 21), "reversi": range(43, 46)}  # Of the random game before it.
MOST_BEST = 2  # A position counts if at most so many of its moves keep the value.

# A board is a word for the mover's discs and one for the other's, with 8 bits for each column.
BOTTOM, CONNECT4 = 0x01010101010101, 0x3F3F3F3F3F3F3F
INNER = 0x7E7E7E7E7E7E7E7E
COLUMNS = 3, 2, 4, 1, 5, 0, 6


@njit
def shifted(bits: int, by: int) -> int:
    return bits << by if by > 0 else (bits >> -by) & ~(-1 << 64 + by)


@njit
def count(bits: int) -> int:
    found = 0
    while bits:
        found, bits = found + (bits & 1), shifted(bits, -1)
    return found


@njit
def threats(own: int) -> int:
    """Find the squares that would make four in a line."""
    found = 0
    for way in 1, 7, 8, 9, -1, -7, -8, -9:
        pair = shifted(own, way) & shifted(own, 2 * way)
        found |= pair & (shifted(own, 3 * way) | shifted(own, -way))
    return found & CONNECT4


@njit
def run_from(start: int, other: int, way: int) -> int:
    """Find the discs of Reversi that follow some squares in a line."""
    other &= -1 if abs(way) == 8 else INNER
    line = shifted(start, way) & other
    for _ in range(5):
        line |= shifted(line, way) & other
    return line


@njit
def places(own: int, other: int) -> int:
    found = 0
    for way in 1, 7, 8, 9, -1, -7, -8, -9:
        found |= shifted(run_from(own, other, way), way)
    return found & ~(own | other)


@njit("i8(b1, i8, i8, i8, i8, i8[:, ::1])")
def solve(is_reversi: bool, own: int, other: int, alpha: int, beta: int, table: Any) -> int:
    """Give 1, 0 or -1 for the mover, by alpha-beta with the likeliest refutations first."""
    children = [(0, 0, 0)][:0]
    if is_reversi:
        moves = places(own, other)
        if not moves and places(other, own):
            return -solve(is_reversi, other, own, -beta, -alpha, table)
        if not moves:
            return np.sign(count(own) - count(other))
        for square in range(64):
            if moves >> square & 1:
                taken = 1 << square
                for way in 1, 7, 8, 9, -1, -7, -8, -9:
                    line = run_from(1 << square, other, way)
                    taken |= line if shifted(line, way) & own else 0
                left = other & ~taken
                children.append((count(places(left, own | taken)), left, own | taken))
    else:
        moves, danger = ((own | other) + BOTTOM) & CONNECT4, threats(other) & ~own
        if not moves or moves & threats(own):
            return int(moves != 0)
        if count(moves & danger) > 1:
            return -1
        if moves & danger:
            moves &= danger
        moves &= ~(danger >> 1)
        for rank in range(7):
            move = moves & 0x3F << 8 * COLUMNS[rank]
            if move:
                made = count(threats(own | move) & ~(own | other))
                children.append((rank - 8 * made, other, own | move))
    entry, best = table[hash((own, other)) % len(table)], -1
    if entry[0] == own and entry[1] == other and (entry[2] >= beta or entry[3] <= alpha):
        return entry[2] if entry[2] >= beta else entry[3]
    children.sort()
    for _, mover, waiter in children:
        if best < beta:
            best = max(best, -solve(is_reversi, mover, waiter, -beta, -max(alpha, best), table))
    entry[0], entry[1] = own, other
    entry[2], entry[3] = best if best > alpha else -1, best if best < beta else 1
    return best


def value(name: str, game: Game, state: State, role: Term, table: Any) -> int:
    """Give 1, 0 or -1 for a role."""
    if game.is_terminal(state):
        return game.payoff(state, role) // 50 - 1
    facts, boards = game.facts(state), [0, 0]
    [mover] = [fact[1] for fact in facts if fact[0] == "control"]
    for _, x, y, owner in (fact for fact in facts if fact[0] == "cell"):
        boards[owner != mover] |= 1 << 8 * (int(str(x)) - 1) + int(str(y)) - 1
    own, other = np.array(boards, np.uint64).view(np.int64)
    return (1 if mover == role else -1) * int(solve(name == "reversi", own, other, -1, 1, table))


def solved_positions(name: str, game: Game) -> Iterator[tuple[State, Term, list[Term]]]:
    """Yield positions from random games, with the mover and its best moves. None wins at once."""
    rng, table = random.Random(1), np.full((2**22 + 15, 4), -1, np.int64)
    while True:
        step = rng.choice(STEPS[name])
        for position in islice(walk(game, random_moves(rng)), step, step + 1):
            state, legal = position.state, legal_moves(game, position.state)
            role, moves = max(zip(game.roles, legal, strict=True), key=lambda own: len(own[1]))
            if not position.playable or len(moves) <= 2 * MOST_BEST:
                continue
            joints = ([move if len(own) > 1 else own[0] for own in legal] for move in moves)
            children = [game.next(state, joint) for joint in joints]
            if any(map(game.is_terminal, children)):
                continue
            values = [value(name, game, child, role, table) for child in children]
            if values.count(max(values)) <= MOST_BEST:
                yield (
                    state,
                    role,
                    [m for m, v in zip(moves, values, strict=True) if v == max(values)],
                )


def run(positions: int = POSITIONS) -> list[Table]:
    rows = []
    for name, steps in STEPS.items():
        game = Game.load(name, engine="circuit")
        cases, row = list(islice(solved_positions(name, game), positions)), []
        for kind in map(PLAYERS.__getitem__, NAMES):
            kind(game, game.roles[0]).warm_up()
            wrong = proven = 0
            for state, role, best in cases:
                decision = kind(game, role, seed=1).choose(state, Budget(seconds=SECONDS))
                wrong += decision.move not in best
                proven += decision.values[decision.move].proven
            row += [wrong, proven]
        rows.append([name, f"{steps[0]} to {steps[-1]}", *row])
    method = (
        f"{positions} positions of each game, from random play, in which at most {MOST_BEST} of "
        f"{2 * MOST_BEST + 1} or more moves keep the value. The values are from an alpha-beta "
        f"search on bitboards, written for these two games. A new player gets each position, and "
        f"{SECONDS} s on one thread."
    )
    columns = [f"{kind}: {what}" for kind in NAMES for what in ("wrong moves", "proven")]
    return [Table("Against perfect play", method, ["Game", "Steps played", *columns], rows)]

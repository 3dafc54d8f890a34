"""`auto` against OpenSpiel's C++ MCTSBot, which gets ten times the time. It takes 10 minutes."""

import time
from collections.abc import Callable
from statistics import fmean
from typing import Any

from benchmarks.measure import Table
from gofai.games import Game
from gofai.games.library import source
from gofai.games.players import PLAYERS, Budget, Meter
from gofai.logic.terms import Term

GAMES = 12
START, SECONDS = 1.0, 0.04  # Ours, to get ready and for a move.
ODDS = 10
UCT_C = 1.4  # For OpenSpiel's outcomes of -1 to 1.


def drop(state: Any, action: int) -> Term:
    return "drop", str(action + 1)


def pawn_move(state: Any, action: int) -> Term:
    """From `a7b6`. OpenSpiel's first player starts on ranks 7 and 8, and ours on 1 and 2."""
    x, y, u, v = state.action_to_string(action)[:4]
    files = " abcdefgh"
    return "move", str(files.index(x)), str(9 - int(y)), str(files.index(u)), str(9 - int(v))


# Our game, OpenSpiel's, our move for each of its actions, and the usual moves of a side that take
# thought, over which the bot's odds on the start clock are spread.
PAIRS = [("connect4", "connect_four", drop, 10), ("breakthrough", "breakthrough", pawn_move, 20)]


def duel(
    game: Game, peer: Any, translate: Callable[[Any, int], Term], usual: int, seed: int
) -> tuple[float, list[float]]:
    """Our share of one game, and the processor time in all of it: ours, and the bot's.

    Both sets of rules follow the game, and must agree on every legal move and on the result.
    """
    import pyspiel

    side = seed % 2
    player = PLAYERS["auto"](game, game.roles[side], seed=seed)
    player.warm_up()
    rollout = pyspiel.RandomRolloutEvaluator(1, seed)
    seconds = ODDS * (SECONDS + START / usual)
    bot = pyspiel.MCTSBot(
        peer, rollout, UCT_C, 10**9, 1000, True, seed, False, max_wall_clock_time=seconds
    )
    state, mirror = game.initial, peer.new_initial_state()
    began = time.process_time()
    player.ponder(state, Meter(Budget(seconds=START)))
    spent = [time.process_time() - began, 0.0]
    while not mirror.is_terminal():
        mover = mirror.current_player()
        actions = {translate(mirror, action): action for action in mirror.legal_actions()}
        assert set(actions) == set(game.legal(state, game.roles[mover]))
        began = time.process_time()
        if mover == side:
            move = player.choose(state, Budget(seconds=SECONDS)).move
        else:
            move = translate(mirror, bot.step(mirror))
        spent[mover != side] += time.process_time() - began
        mirror.apply_action(actions[move])
        state = game.next(state, [move if role == mover else "noop" for role in range(2)])
    share = (mirror.returns()[side] + 1) / 2
    assert game.is_terminal(state)
    assert game.goal(state, game.roles[side]) == 100 * share
    return share, spent


def run(games: int = GAMES) -> list[Table]:
    import pyspiel

    rows = []
    for name, peer_name, translate, usual in PAIRS:
        game, peer = Game.parse(source(name), engine="circuit"), pyspiel.load_game(peer_name)
        shares, times = zip(
            *(duel(game, peer, translate, usual, seed) for seed in range(games)), strict=True
        )
        score = f"{sum(shares):g} of {games}"
        seconds = [f"{fmean(side):.2f}" for side in zip(*times, strict=True)]
        rows.append([name, score, *map(shares.count, (1, 0.5, 0)), *seconds])
    method = (
        f"{games} games each with sides swapped, one thread, and no thinking on the other's time. "
        f"`auto` has {START} s to start and {SECONDS} s a move. The bot's clock is set to give it "
        f"about {ODDS} times as much in a game, and the last columns give what each used. "
        "OpenSpiel's MCTSBot runs its hand-written C++ games with its solver "
        f"on, one rollout a leaf and a UCT constant of {UCT_C}."
    )
    header = ["game", "gofai's score", "won", "drawn", "lost", "CPU s a game", "the bot's"]
    return [Table("auto against OpenSpiel", method, header, rows)]

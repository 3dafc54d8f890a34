"""`auto` against Stockfish, knowing chess only by `chess.kif`. It takes about 10 minutes."""

import shutil
import subprocess
from pathlib import Path

from benchmarks.measure import Table
from gofai.games import Game
from gofai.games.players import PLAYERS, Budget, Meter
from gofai.logic.terms import Term

GAMES, RATINGS = 4, (1350, 2000)
START, SECONDS, STOCKFISH_MS = 20, 1, 50
PROMOTIONS = {"queen": "q", "rook": "r", "bishop": "b", "knight": "n"}


class Stockfish:
    """The engine, spoken to by the Universal Chess Interface."""

    def __init__(self, process: subprocess.Popen[str], rating: int) -> None:
        self.process = process
        self.name = self.ask("uci", "uciok")[1].removeprefix("id name ")
        options = "UCI_LimitStrength value true", f"UCI_Elo value {rating}"
        self.ask("".join(f"setoption name {option}\n" for option in options) + "isready", "readyok")

    def ask(self, commands: str, last: str) -> list[str]:
        """Give the lines of the answer, up to one that starts with `last`."""
        assert self.process.stdin
        assert self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        lines = []
        for line in self.process.stdout:
            lines.append(line.strip())
            if line.startswith(last):
                return lines
        raise EOFError

    def legal(self, moves: list[str]) -> set[str]:
        lines = self.ask(f"position startpos moves {' '.join(moves)}\ngo perft 1", "Nodes")
        return {line.removesuffix(": 1") for line in lines[:-1] if line.endswith(": 1")}

    def move(self) -> str:
        """Choose a move in the position that `legal` was last asked about."""
        return self.ask(f"go movetime {STOCKFISH_MS}", "bestmove")[-1].split()[1]


def spelled(move: Term, facts: set[Term], side: Term) -> str:
    _, piece, *squares = map(str, move)
    is_promotion = ("cell", *squares[:2], side, piece) not in facts
    return "".join(squares) + (PROMOTIONS[piece] if is_promotion else "")


def play(game: Game, stockfish: Stockfish, seed: int) -> float:
    """Give `auto`'s share of one game. The two must agree on all the legal moves at every step."""
    side, state, moves = game.roles[seed % 2], game.initial, list[str]()
    player = PLAYERS["auto"](game, side, seed=seed)
    player.warm_up()
    player.ponder(state, Meter(Budget(seconds=START)))
    while not game.is_terminal(state):
        mover, facts = game.roles[len(moves) % 2], set(game.facts(state))
        legal = {spelled(move, facts, mover): move for move in game.legal(state, mover)}
        assert legal.keys() == stockfish.legal(moves), moves
        if mover == side:
            moves.append(spelled(player.choose(state, Budget(seconds=SECONDS)).move, facts, side))
        else:
            moves.append(stockfish.move())
        state = game.next(state, [legal[moves[-1]] if r == mover else "noop" for r in game.roles])
    return game.payoff(state, side) / 100


def run(games: int = GAMES, ratings: tuple[int, ...] = RATINGS) -> list[Table]:
    game, rows = Game.load(Path(__file__).with_name("chess.kif"), engine="circuit"), []
    program, pipe = shutil.which("stockfish") or "/usr/games/stockfish", subprocess.PIPE
    for rating in ratings:
        with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True) as process:
            stockfish = Stockfish(process, rating)
            shares = [play(game, stockfish, seed) for seed in range(games)]
        rows.append([rating, f"{sum(shares):g} of {games}", *map(shares.count, (1, 0.5, 0))])
    method = (
        f"{stockfish.name}, held to a rating by `UCI_Elo`, with {STOCKFISH_MS} ms a move. `auto` "
        f"has only the rules in `benchmarks/chess.kif`, one thread, {START} s to start and "
        f"{SECONDS} s a move. Sides are swapped, and a game is drawn after 100 moves of each."
    )
    header = ["Stockfish's rating", "auto's points", "won", "drawn", "lost"]
    return [Table("auto against Stockfish", method, header, rows)]

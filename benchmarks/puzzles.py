"""The share of a folder's puzzles that `auto` solves: `python -m benchmarks puzzles --games DIR`.

Most take a second. Each that is not solved takes the start clock, and the play clock for each move.
"""

import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.measure import Table
from gofai.deadline import Deadline
from gofai.errors import InputError, listening
from gofai.games import Description, Game
from gofai.games.game import MAX_STEPS
from gofai.games.players import PLAYERS, Budget, Meter
from gofai.games.walk import is_end

START_CLOCK, PLAY_CLOCK = 20.0, 1.0


class Outcome(NamedTuple):
    name: str
    goal: int
    proven: bool  # That no plan from the start scores more.
    seconds: float


def puzzles_in(folder: Path) -> dict[str, Description]:
    found = {}
    for path in sorted(folder.iterdir()):
        if path.suffix in (".kif", ".gdl", ".hrf"):
            try:
                rules = Description.load(path)
            except InputError as error:
                print(f"left out: {error}")
            else:
                found |= {path.stem: rules} if len(rules.roles) == 1 else {}
    return found


def play(name: str, rules: Description, start_clock: float, play_clock: float) -> Outcome:
    """Building the circuit counts against the start clock. Compiling the kernels does not."""
    start = Deadline(start_clock)
    game = Game.of(rules, time_limit=start_clock / 2)
    left, [role] = start.remaining, game.roles
    player = PLAYERS["auto"](game, role, seed=1)
    player.warm_up()
    began, state, proven = time.process_time(), game.initial, False
    player.ponder(state, Meter(Budget(seconds=left)))
    has_chosen = False
    for _ in range(MAX_STEPS):
        if is_end(game, state):
            break
        decision = player.choose(state, Budget(seconds=play_clock))
        if not has_chosen and len(game.legal(state, role)) > 1:
            has_chosen = True
            proven = decision.move in decision.values and decision.values[decision.move].proven
        state = game.next(state, [decision.move])
    seconds = time.process_time() - began
    goal = (game.goal(state, role) or 0) if game.is_terminal(state) else 0
    return Outcome(name, goal, proven or not has_chosen, seconds)


def run(folder: Path, start: float = START_CLOCK, move: float = PLAY_CLOCK) -> list[Table]:
    with listening(lambda warning: None):
        outcomes = [play(name, rules, start, move) for name, rules in puzzles_in(folder).items()]
    groups = {
        "100": [o for o in outcomes if o.goal >= 100],
        "less, and proven the best there is": [o for o in outcomes if o.goal < 100 and o.proven],
        "less, with no proof": [o for o in outcomes if o.goal < 100 and not o.proven],
    }
    rows = [
        [
            label,
            f"{len(group)} ({len(group) / len(outcomes):.0%})",
            f"{median(o.seconds for o in group):.2f}",
            f"{max(o.seconds for o in group):.1f}",
            ", ".join(f"{o.name} {o.goal}" for o in group if o.goal < 100),
        ]
        for label, group in groups.items()
        if group
    ]
    method = (
        f"`auto` plays each of the {len(outcomes)} games for one role in a folder once, on one "
        f"thread, with {start:g} s to start and {move:g} s a move. Up to half of the start clock "
        "may go to building the circuit. The seconds are those of thinking, over the whole match."
    )
    header = ["score", "puzzles", "median CPU s", "most CPU s", "which"]
    return [Table("Puzzles", method, header, rows)]

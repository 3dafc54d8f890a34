"""The computer's side. Only thinking needs speed, so a game is grounded when it first must."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from gofai.deadline import Deadline
from gofai.games import Description, Game
from gofai.games.matches.contestant import Contestant, News
from gofai.games.players import Budget, Decision, Player
from gofai.games.walk import JointMove
from gofai.lab.api.shelf import Shelf
from gofai.lab.work import Job
from gofai.logic.terms import Term

ENGINES: Shelf[Game] = Shelf(sturdy=True)


@contextmanager
def fastest(description: Description, job: Job) -> Iterator[Game]:
    """Borrow the game on its circuit, or on the interpreter if grounding is beyond the limits."""
    job.progress("Grounding the rules")
    with ENGINES.lend(description.text, lambda: Game.of(description)) as game:
        yield game


def decide(
    game: Game,
    steps: Sequence[JointMove],
    role: Term,
    job: Job,
    *,
    player: type[Player],
    seconds: float,
    seed: int,
) -> Decision | None:
    """A role's decision, from only what it has been told. None if that leaves it no move."""
    contestant, state = Contestant(game, role, player, seed), game.initial
    for number, moves in enumerate(steps):
        job.progress("Following the moves", number, len(steps))
        contestant.hear(News.of(game, state, moves, role))
        state = game.next(state, moves)
    job.progress("Compiling the player, which is slow only once")
    contestant.player.warm_up()
    clock = Deadline()

    def stop() -> bool:
        job.progress("Thinking", clock.elapsed, seconds)
        return False

    return contestant.decide(Budget(seconds=seconds, stop=stop)) if contestant.legal() else None

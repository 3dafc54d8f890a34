"""Choose an engine: the circuit if one can be built, and otherwise the interpreter."""

import sys
from collections.abc import Callable
from typing import TypeVar

from gofai.deadline import Deadline
from gofai.errors import InputError, warn
from gofai.games.description import Description
from gofai.games.game import BUILDERS, MEMORY_LIMIT, TIME_LIMIT, Caps, Game
from gofai.games.interpreter import Interpreter
from gofai.text import FilePath

T = TypeVar("T")

TRIAL_SECONDS = 0.5  # Less than it takes to get even a small circuit running.


def build_circuit(description: Description, caps: Caps) -> Game:
    """Build a game's circuit. If there is none, the `InputError` holds just the reason."""
    try:
        from gofai.games.circuit.building.apart import build_apart
        from gofai.games.circuit.engine import Circuit
    except ImportError as error:
        if sys.platform == "emscripten":
            raise InputError("a browser cannot compile circuits") from None
        raise InputError(f"this Python cannot import {error.name or 'numba'}") from None
    return Circuit(description, build_apart(description, caps))


def only_circuit(description: Description, caps: Caps) -> Game:
    """Build a game on the circuit, or raise `InputError`."""
    try:
        return build_circuit(description, caps)
    except InputError as error:
        cause = f"the game has no circuit, as {error.cause}; the interpreter can run it"
        raise InputError(cause, line=error.line) from None


def fastest(description: Description, caps: Caps) -> Game:
    """Build a game on the circuit, or fall back to the interpreter with a warning."""
    try:
        return build_circuit(description, caps)
    except InputError as error:
        game = Interpreter(description)
        game.notice = f"The game runs on the slower interpreter, as {error.cause}."
        if not (caps.stop and caps.stop()):
            warn(f"the game runs on the slower interpreter, as {error.cause}", line=error.line)
        return game


BUILDERS.update(auto=fastest, interpreter=lambda rules, _: Interpreter(rules), circuit=only_circuit)


def ground_rules(
    game: Description | Game | FilePath,
    *,
    split: bool = False,
    time_limit: float = TIME_LIMIT,
    memory_limit: int = MEMORY_LIMIT,
) -> Description:
    """Rewrite a game without variables: list each instance of a rule that could matter.

    Static relations are evaluated away. With `split`, long rules are first split into short ones,
    as they are for the circuit.

    >>> print(ground_rules(Description.parse('''(role r) (init (at a)) (road a b)
    ...     (<= (legal r (go ?y)) (true (at ?x)) (road ?x ?y))''')))
    (role r)
    (init (at a))
    (<= (legal r (go b)) (true (at a)))
    """
    from gofai.games.circuit.building.apart import ground_apart

    if not isinstance(game, Description | Game):
        game = Game.load(game, engine="interpreter")
    description = game.description if isinstance(game, Game) else game
    caps = Caps(time_limit, memory_limit, stop=Deadline(time_limit).is_due)
    rules = ground_apart(description, caps, split=split)
    return Description(rules, spellings=description.spellings)


def build_within(
    seconds: float, description: Description, engine: str, build: Callable[..., Game] = Game.of
) -> Game:
    """Build a game, giving up on its circuit after some seconds by the clock."""
    deadline = Deadline(seconds)
    game = build(description, engine=engine, stop=deadline.is_due)
    if game.notice and deadline.is_due():  # A build that is stopped gives no warning itself.
        warn(game.notice[0].lower() + game.notice[1:].removesuffix("."))
    return game


def run_soonest(
    description: Description,
    engine: str,
    work: Callable[[Game, float], T],
    finished: Callable[[T], bool],
    time_limit: float,
    *,
    build: Callable[..., Game] = Game.of,
) -> tuple[Game, T]:
    """Call `work(game, seconds)` on the quickest engine, and return the game and the result.

    Under `auto`, the interpreter gets a short trial, and a circuit is built only if that is not
    `finished`. Building it may take up to half of the time by the clock, and counts against the
    limit.
    """
    deadline = Deadline(time_limit)
    if engine == "auto":
        game = build(description, engine="interpreter")
        is_short = time_limit <= 4 * TRIAL_SECONDS
        result = work(game, time_limit if is_short else TRIAL_SECONDS)
        if is_short or finished(result):
            return game, result
    seconds = time_limit / 2 if engine == "auto" else time_limit
    game = build_within(seconds, description, engine, build)
    return game, work(game, max(min(TRIAL_SECONDS, time_limit), deadline.remaining))

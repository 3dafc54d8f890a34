"""What all players share: the budget that they get, and the decision that they give."""

import math
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from inspect import get_annotations, isfunction
from statistics import fmean
from typing import Annotated, Any, ClassVar, Self, TypeAlias, cast

from annotated_types import Interval

from gofai.deadline import Deadline
from gofai.errors import InputError, excerpt
from gofai.games.game import Game, State
from gofai.games.players.evaluation import EVALUATIONS, Evaluation
from gofai.games.players.hooks import accepted, checked, number, rows
from gofai.games.walk import is_end
from gofai.logic.terms import Term
from gofai.seeding import seeded
from gofai.text import validated

WIN, DRAW, LOSS = 100.0, 50.0, 0.0
PLAYOUT_STEPS = 1000  # A game that has not ended by then is scored as it stands.
RECENT = 100  # Playouts.

# The types of the settings that several players have.
Depth: TypeAlias = Annotated[int, Interval(ge=1, le=150)]
Megabytes: TypeAlias = Annotated[int, Interval(ge=1, le=2**20)]
Threads: TypeAlias = Annotated[int, Interval(ge=1, le=256)]


@dataclass(frozen=True, kw_only=True)
class Budget:
    """When to stop thinking: at the first limit reached, or after a second if there is none.

    `effort` counts the positions examined. Unlike a clock, it gives the same move on any machine.
    """

    seconds: float | None = None
    effort: int | None = None
    stop: Callable[[], bool] | None = None

    def __post_init__(self) -> None:
        Deadline(self.seconds, effort=self.effort)  # It refuses a limit that is no number.


@dataclass(frozen=True)
class MoveValue:
    """The goal that a move is expected to bring, and how often the search tried it.

    It is `proven` only if it is the value that `game solve` gives the move: see `games.values`.
    """

    value: float
    visits: int = 0
    proven: bool = False
    steps: int | None = None  # To the end along the proof, if the player counts them.


@dataclass(frozen=True)
class Decision:
    """A move, the value of each move that was examined, and the positions that this took."""

    move: Term
    values: Mapping[Term, MoveValue] = field(default_factory=dict)
    effort: int = 0
    depth: int | None = None  # Of the deepest search that was finished, if the player deepens.
    cut_short: bool = False  # Did the budget end a deepening search?

    @property
    def value(self) -> float | None:
        """The goal that the player expects from its move, if it has examined it."""
        value = float(self.values[self.move].value) if self.move in self.values else math.nan
        return value if math.isfinite(value) else None


def decision(result: object, *_: object) -> Decision:
    """Check that a result is a `Decision`."""
    if not isinstance(result, Decision):
        raise TypeError
    return result


A_GOAL = "a number from 0 to 100"
RESULTS: dict[str, tuple[Callable[..., object], str]] = {
    "think": (decision, "a Decision, such as Decision(move)"),
    "evaluate": (number, A_GOAL),
    "estimate": (rows, "a row for each state, with a number for each role"),
}


class OutOfBudgetError(Exception):
    """Unwinds a search that cannot be finished."""


class Meter:
    """Tracks how much of a budget has been spent. It is a view of one `Deadline`, `limit`."""

    def __init__(self, budget: Budget | Deadline) -> None:
        if isinstance(budget, Budget):
            seconds = 1.0 if budget == Budget() else budget.seconds
            budget = Deadline(seconds, effort=budget.effort, stop=budget.stop)
        self.limit = budget

    @property
    def effort(self) -> int:
        return self.limit.spent

    @effort.setter
    def effort(self, effort: int) -> None:
        self.limit.spend(effort - self.limit.spent)

    @property
    def spent(self) -> bool:
        """Whether it is time to stop, for any reason."""
        return self.limit.is_due()

    @property
    def late(self) -> bool:
        """Whether it is time to stop for a reason other than effort, so even within a playout."""
        return self.spent and (self.effort < self.limit.effort or not self.limit.remaining)

    def part(self, share: float) -> "Meter":
        """Make a meter for a share of the remaining budget. What it spends counts here too."""
        return Meter(self.limit.part(share))


class Player(ABC):
    """Plays one role of one game. A new kind of player need only define `think`.

    The attributes that `settings` names are a player's constants. Set them in a subclass, or with
    `configured`. pydantic checks a value against the attribute's annotation, or else against the
    type of its default.
    """

    settings: ClassVar[tuple[str, ...]] = ()
    evaluation: str | Evaluation | None = None
    """For `evaluate`: a name in `EVALUATIONS`, or a function of the game, a state and a role."""

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        annotated = get_annotations(cls)  # These declare their settings, and are not checked.
        for name, value in list(vars(cls).items()):
            if name in cls.settings and not (isinstance(value, property) or name in annotated):
                setattr(cls, name, checked_setting(cls, name, value))
            elif name in RESULTS and isfunction(value):
                setattr(cls, name, checked(value, *RESULTS[name]))

    def __init__(self, game: Game, role: Term, *, seed: int | None = None) -> None:
        if not isinstance(game, Game):
            raise TypeError(f"a player needs a Game, such as Game.load('nim'), not {excerpt(game)}")
        role = game.role(role)
        self.game = game
        self.role = role
        self.index = game.roles.index(role)
        self.chance = game.chance_index
        game.bad_goals.clear()  # Each player is warned afresh.
        self.rng = seeded(seed)
        self._usual, self._played = [DRAW] * len(game.roles), 0  # A mean of the recent playouts.

    @classmethod
    def configured(cls, **settings: object) -> type[Self]:
        """Make a subclass of this player with other settings, such as `depth=3`."""
        for name in settings.keys() - cls.settings:
            known = f"choose from {', '.join(cls.settings)}" if cls.settings else "it has none"
            raise InputError(f"{excerpt(name)} is no setting of this player: {known}")
        return cast(type[Self], type(cls.__name__, (cls,), settings))

    def check_state(self, state: State) -> None:
        """Refuse a value that is not a state of the game."""
        if not isinstance(state, frozenset if self.game.engine == "interpreter" else bytes):
            wanted = f"a state of its game on the {self.game.engine}, such as game.initial"
            raise TypeError(f"a player needs {wanted}, not {excerpt(state)}")
        self.game.facts(state)  # A circuit refuses those of another.

    def choose(self, state: State, budget: Budget | None = None) -> Decision:
        """Decide on a move. If only one is legal, do not search."""
        self.check_state(state)
        if not isinstance(budget, Budget | None):
            raise TypeError(f"a player needs a Budget, as Budget(seconds=1), not {excerpt(budget)}")
        moves = self.game.legal(state, self.role)
        if not moves:
            raise InputError(f"{self.role} has no legal move")
        if len(moves) == 1 or is_end(self.game, state):
            return Decision(moves[0])
        chosen = self.think(state, moves, Meter(budget or Budget()))
        if self.game.description.hides_information:  # Such a game's states have no values.
            guesses = {move: replace(worth, proven=False) for move, worth in chosen.values.items()}
            chosen = replace(chosen, values=guesses)
        if isinstance(chosen.move, str) and chosen.move not in moves:
            with suppress(InputError):  # It may be a move's text.
                return replace(chosen, move=self.game.term(chosen.move))
        return chosen

    @abstractmethod
    def think(self, state: State, moves: Sequence[Term], meter: Meter) -> Decision:
        """Choose a move. Add to `meter.effort` on the way, and return soon after `meter.spent`."""

    def ponder(self, state: State, meter: Meter) -> None:  # noqa: B027
        """Think ahead with no move to make: on the start clock, and on the others' time.

        The game is in this state, or one step past it. Return when `meter.spent`, or sooner.
        """

    def warm_up(self) -> None:
        """Compile or load the kernels that the player needs, before any clock runs."""
        self.game.playouts([self.game.initial], max_steps=0)

    def scores(self, state: State) -> list[float]:
        """Score an end of the game for each role, by `Game.payoff`."""
        return list(map(float, self.game.payoffs(state)))

    def evaluate(self, state: State, role: Term) -> float:
        """Guess a role's goal, from 0 to 100, in a game that has not ended."""
        chosen = vars(self).get("evaluation", type(self).evaluation) or "goal"
        if isinstance(chosen, str):
            return EVALUATIONS[chosen](self.game, state, role)
        return accepted(chosen, number, A_GOAL, chosen(self.game, state, role))

    def estimate(self, states: Sequence[State], count: int, meter: Meter) -> list[list[float]]:
        """Estimate each role's goal from each state, by random playouts."""
        if self.game.engine == "interpreter":
            return [self.slow_playout(state, meter) for state in states]
        seed = self.rng.getrandbits(32)
        return self.game.playouts(states, count, seed, max_steps=PLAYOUT_STEPS)

    def slow_playout(self, state: State, meter: Meter, steps: int = PLAYOUT_STEPS) -> list[float]:
        """Make one playout, looking at the clock on every step. If it is cut off, evaluate it.

        Its last two states are, since an evaluation tends to favour the role whose turn it is.
        One that the clock stops gets the recent mean, so that it makes no move stand out.
        """
        states, following = [state], self.game.random_steps(state, self.rng)
        while not meter.late:
            if len(states) > steps and not is_end(self.game, states[-1]):
                last, roles = states[-2:], self.game.roles
                return self._noted([fmean(self.evaluate(s, r) for s in last) for r in roles])
            if (step := next(following, None)) is None:
                return self._noted(self.scores(states[-1]))
            states.append(step[1])
        return list(self._usual)

    def _noted(self, goals: list[float]) -> list[float]:
        """Add a playout's goals to the running mean, and return them."""
        self._played = min(self._played + 1, RECENT)
        pairs = zip(self._usual, goals, strict=True)
        self._usual = [mean + (goal - mean) / self._played for mean, goal in pairs]
        return goals


def checked_setting(kind: type[Player], name: str, value: object) -> object:
    """Convert a setting's value, which may be text, to the type that the player declares."""
    if name == "evaluation":
        if not (value is None or callable(value) or str(value) in EVALUATIONS):
            choices = ", ".join(EVALUATIONS)
            raise InputError(f"{excerpt(value)} is no evaluation: choose from {choices}")
        return value
    default = getattr(super(kind, kind), name, None)
    shape: Any = {bool: bool, int: int | float, float: float}.get(type(default), Any)
    if owner := next((base for base in kind.__mro__ if name in get_annotations(base)), None):
        shape = get_annotations(owner)[name]
        if isinstance(shape, str):  # Its module postpones annotations.
            shape = eval(shape, vars(sys.modules[owner.__module__]))
    return validated(cast(Any, dict)[str, shape], {name: value})[name]

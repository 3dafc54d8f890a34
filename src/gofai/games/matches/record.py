"""A match written down, with its rules, so that it can be replayed and checked anywhere."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, TypeVar

from gofai.errors import InputError
from gofai.games.game import Game
from gofai.games.matches.contestant import require_legal
from gofai.games.walk import Position, walk
from gofai.logic.terms import Term
from gofai.text import check_format, clean, parse_json

T = TypeVar("T")
FORMAT, VERSION = "gofai-match", 1


@dataclass(frozen=True)
class Fault:
    """A reply that the host could not use. On a step, a random move took its place."""

    step: int  # From 1; 0 is the start.
    role: str
    kind: str
    detail: str = ""

    def __str__(self) -> str:
        return f"the reply of {self.role} was {self.kind}" + (self.detail and f": {self.detail}")


@dataclass(frozen=True)
class Record:
    """Players, moves and goals are in role order. An unfinished match has no goals."""

    roles: Sequence[str]
    players: Sequence[str]
    seed: int
    steps: Sequence[Sequence[str]]
    faults: Sequence[Fault]
    goals: Sequence[int | None] | None
    rules: str

    def as_json(self) -> dict[str, Any]:
        return {"format": FORMAT, "version": VERSION, **asdict(self)}

    def __str__(self) -> str:
        return json.dumps(self.as_json(), ensure_ascii=False) + "\n"

    @classmethod
    def parse(cls, text: str) -> "Record":
        data = parse_json(clean(text))
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise InputError(f'is not the record of a match: it lacks "format": "{FORMAT}"')
        check_format(data, FORMAT, VERSION)
        steps = listed(data.get("steps"), "steps", list)
        faults = [
            Fault(
                field(f, "step", int), *(field(f, key, str) for key in ("role", "kind", "detail"))
            )
            for f in listed(data.get("faults"), "faults", dict)
        ]
        return cls(
            listed(data.get("roles"), "roles", str),
            listed(data.get("players"), "players", str),
            field(data, "seed", int),
            [listed(step, "steps", str) for step in steps],
            faults,
            None if data.get("goals") is None else field(data, "goals", list),
            field(data, "rules", str),
        )

    def replay(self, game: Game) -> list[Position]:
        """Each position of the match, on `Game.parse(record.rules)`. A false record is refused."""
        if list(self.roles) != list(map(str, game.roles)) or len(self.players) != len(self.roles):
            raise InputError("its roles and players are not those of its rules")
        steps = enumerate(self.steps, 1)

        def recorded(position: Position) -> list[Term]:
            number, texts = next(steps)
            try:
                moves = list(map(game.term, texts))
                require_legal(game, position.state, moves)
            except InputError as error:
                raise InputError(f"step {number}: {error.cause}") from None
            return moves

        positions = list(walk(game, recorded, max_steps=len(self.steps)))
        if len(positions) <= len(self.steps):
            raise InputError(f"step {len(positions)}: the game is already over")
        end = positions[-1]
        if self.goals is not None and not (end.terminal and list(end.goals) == list(self.goals)):
            raise InputError("its moves do not lead to the goals that it states")
        return positions


def field(data: dict[str, Any], key: str, kind: type[T]) -> T:
    if not isinstance(value := data.get(key), kind):
        raise InputError(f'"{key}" is missing, or is not of the type {kind.__name__}')
    return value


def listed(values: object, key: str, kind: type[T]) -> list[T]:
    if not isinstance(values, list) or not all(isinstance(value, kind) for value in values):
        raise InputError(f'"{key}" is missing, or holds something not of the type {kind.__name__}')
    return values

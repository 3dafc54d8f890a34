"""The record of a match. It includes the rules, so that it can be replayed and checked anywhere."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from gofai.errors import InputError
from gofai.games.game import Game
from gofai.games.walk import Playthrough, Position
from gofai.text import check_format, clean, parse_json, validated

FORMAT, VERSION = "gofai-match", 1


@dataclass(frozen=True)
class BadReply:
    """A reply that was late, illegal or missing. A random move was made in its place."""

    step: int  # From 1; 0 is the start.
    role: str
    kind: str
    detail: str = ""

    def __str__(self) -> str:
        return f"the reply of {self.role} was {self.kind}" + (self.detail and f": {self.detail}")


@dataclass(frozen=True)
class Record:
    """A saved match. Players, moves and goals are in role order. If unfinished, it has no goals.

    `times` and `values` are laid out like `steps`: the seconds that each move took, and the goal
    that its player expected from it. Either may be empty.
    """

    roles: Sequence[str]
    players: Sequence[str]
    seed: int
    steps: Sequence[Sequence[str]]
    faults: Sequence[BadReply]
    goals: Sequence[int | None] | None
    rules: str
    times: Sequence[Sequence[float | None]] = field(default_factory=list, compare=False)
    values: Sequence[Sequence[float | None]] = field(default_factory=list, compare=False)

    def as_json(self) -> dict[str, Any]:
        unknown = [key for key in ("times", "values") if not getattr(self, key)]
        known = {key: value for key, value in asdict(self).items() if key not in unknown}
        return {"format": FORMAT, "version": VERSION, **known}

    def __str__(self) -> str:
        return json.dumps(self.as_json(), ensure_ascii=False) + "\n"

    @classmethod
    def parse(cls, text: str) -> "Record":
        """Read a match's record from JSON text. Refuse any other format."""
        data = parse_json(clean(text))
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise InputError(f'is not the record of a match: it lacks "format": "{FORMAT}"')
        check_format(data, FORMAT, VERSION)
        return validated(cls, data)

    def replay(self, game: Game) -> list[Position]:
        """List the match's positions on `Game.parse(record.rules)`. Refuse an invalid record."""
        if list(self.roles) != list(map(str, game.roles)) or len(self.players) != len(self.roles):
            raise InputError("its roles and players are not those of its rules")
        positions = Playthrough(game).follow(self.steps)
        end = positions[-1]
        if self.goals is not None and not (end.terminal and list(end.goals) == list(self.goals)):
            raise InputError("its moves do not lead to the goals that it states")
        for name, rows in ("times", self.times), ("values", self.values):
            if rows and list(map(len, rows)) != list(map(len, self.steps)):
                raise InputError(f"its {name} are not one for each move of its steps")
        return positions

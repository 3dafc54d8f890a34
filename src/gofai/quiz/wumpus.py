"""Which squares of a cave do the percepts so far prove safe?"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, Self

from gofai.drawing.documents import Block, Figure, Table
from gofai.quiz.question import Answers, Part, Question, out_of_range
from gofai.wumpus import Cave
from gofai.wumpus.cave import HOME, Square, around
from gofai.wumpus.pictures import draw_grid, known_svg

SIZE = 4


def name(square: Square) -> str:
    """Write a square's coordinates, as in `1,2`."""
    return f"{square[0]},{square[1]}"


def listed(squares: Iterable[Square]) -> str:
    """Write squares as alternatives, as in `[1,2] or [2,1]`."""
    return " or ".join(f"[{name(square)}]" for square in sorted(squares))


@dataclass(frozen=True)
class WumpusQuestion(Question):
    cave: Cave
    visited: frozenset[Square]

    topic = "wumpus"
    text = (
        "The agent has visited the squares shown, and lives. There is a breeze next to a pit, and "
        "a stench next to the wumpus, where diagonals do not count. There is exactly one wumpus, "
        "and there may be any number of pits. A square [x,y] is safe if it holds neither."
    )

    @cached_property
    def parts(self) -> list[Part]:  # type: ignore[override]
        options = [name(square) for square in self.cave.squares() if square not in self.visited]
        return [Part("safe", "Which unvisited squares are proven safe?", "set", options)]

    @classmethod
    def random(cls, rng: Random) -> Self:
        squares = [(x + 1, y + 1) for x in range(SIZE) for y in range(SIZE) if x or y]
        wumpus, *pits = rng.sample(squares, rng.randint(3, 4))
        cave = Cave(width=SIZE, height=SIZE, pits=frozenset(pits), wumpus=wumpus, gold=HOME)
        return cls.explored(cave, rng)

    @classmethod
    def explored(cls, cave: Cave, rng: Random, steps: int = 5) -> Self:
        """Make a question by exploring up to `steps` random harmless squares from home."""
        visited = {HOME}
        for _ in range(steps):
            near = {other for square in visited for other in cave.neighbours(square)} - visited
            harmless = sorted(square for square in near if not cave.is_deadly(square))
            visited.update(rng.sample(harmless, min(1, len(harmless))))
        return cls(cave, frozenset(visited))

    @cached_property
    def percepts(self) -> dict[Square, list[str]]:
        """What is perceived in each visited square: "Breeze", "Stench", both or neither."""
        cave = self.cave
        return {
            s: ["Breeze"] * cave.is_breezy(s) + ["Stench"] * (cave.wumpus in around(s))
            for s in sorted(self.visited)
        }

    @cached_property
    def fringe(self) -> list[Square]:
        """The unvisited squares next to visited ones. Any other might hold a pit."""
        return sorted({s for v in self.visited for s in self.cave.neighbours(v)} - self.visited)

    @property
    def given_json(self) -> object:
        return {"size": self.cave.size, "percepts": {name(s): p for s, p in self.percepts.items()}}

    @property
    def listing(self) -> str:
        labels = {
            s: "".join(word[0] for word in words) or "ok" for s, words in self.percepts.items()
        }
        return draw_grid(self.cave.size, labels) + "\nB breeze, S stench, ok neither, . unvisited"

    def figure(self) -> str:
        return known_svg(self.cave.size, self.percepts)

    def work_out(self) -> Answers:
        """Find the safe squares. Only a neighbour without a breeze can rule out a pit."""
        return self.safe_by(lambda s: self.lacking("Breeze", s) and s not in self.lairs)

    def lacking(self, percept: str, square: Square) -> list[Square]:
        """List the visited neighbours of a square in which this was not perceived."""
        return [s for s in around(square) if s in self.visited and percept not in self.percepts[s]]

    @cached_property
    def lairs(self) -> list[Square]:
        """The squares where the wumpus would give exactly the stenches that were perceived."""
        return [
            lair
            for lair in self.cave.squares()
            if lair not in self.visited
            and all(
                (lair in around(s)) == ("Stench" in words) for s, words in self.percepts.items()
            )
        ]

    def safe_by(self, test: Callable[[Square], object]) -> Answers:
        """Make the answer that calls an unvisited neighbour safe if it passes this test."""
        return {"safe": [name(square) for square in self.fringe if test(square)]}

    def wrong_answers(self) -> Mapping[str, Answers]:
        def calm(square: Square) -> list[Square]:
            """List the visited neighbours of a square that have no breeze."""
            return self.lacking("Breeze", square)

        return {
            "a square is trusted only beside one with no percept at all": self.safe_by(
                lambda s: any(not self.percepts[other] for other in calm(s))
            ),
            "it is forgotten that there is only one wumpus": self.safe_by(
                lambda s: calm(s) and self.lacking("Stench", s)
            ),
            "the stenches are ignored": self.safe_by(calm),
            "the breezes are ignored": self.safe_by(lambda s: s not in self.lairs),
        }

    def unsuitability(self) -> float:
        size = out_of_range(self.answer["safe"], 2, 3) + out_of_range(self.visited, 6, 6)
        return size + self.undetected(self.answer)

    def about_pit(self, square: Square) -> str:
        """Say whether a square may hold a pit, and why."""
        if calm := self.lacking("Breeze", square):
            return f"no pit, as {listed(calm[:1])} has no breeze"
        return "a pit is possible, as no visited neighbour is without a breeze"

    def about_wumpus(self, square: Square) -> str:
        """Say whether a square may hold the wumpus, and why."""
        if fresh := self.lacking("Stench", square):
            return f"no wumpus, as {listed(fresh[:1])} has no stench"
        if square in self.lairs:
            return "the wumpus is possible, as it would give exactly these stenches"
        return f"no wumpus, as only {listed(self.lairs)} fits all the stenches"

    def working(self) -> list[Block]:
        safe = [square for square in self.fringe if name(square) in self.answer["safe"]]
        rows = [
            (listed([s]), f"{self.about_pit(s)}; {self.about_wumpus(s)}", "✓" * (s in safe))
            for s in self.fringe
        ]
        rows.append(("others", "a pit is possible", ""))
        picture = known_svg(self.cave.size, self.percepts, marks=dict.fromkeys(safe, "OK"))
        return [Table(("Square", "What is known", "Safe"), rows), Figure(picture, 150)]

    def explain(self, part: str, item: Any = None) -> str:
        square = next(square for square in self.cave.squares() if name(square) == item)
        verdict = "is safe" if item in self.answer["safe"] else "is not proven safe"
        return f"[{item}] {verdict}: {self.about_pit(square)}; {self.about_wumpus(square)}"

    def item_text(self, item: Any) -> str:
        return f"[{item}]"

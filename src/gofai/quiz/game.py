"""Which moves are legal under a few GDL rules, and what is the next state?"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from random import Random
from typing import Any, Self

from gofai.drawing.documents import Block, Table
from gofai.games import Description
from gofai.games.interpreter import Interpreter
from gofai.logic import Proof
from gofai.quiz.question import Answers, Part, Question, out_of_range

PLACES = "abcde"
ROLES = "red", "blue"
MOVING = """(<= (taken ?y) (true (at ?r ?y)))
(<= (legal ?r (go ?y))
    (true (control ?r)) (true (at ?r ?x)) (road ?x ?y) (not (taken ?y)))
(<= (legal ?r wait) (role ?r) (not (true (control ?r))))
(<= (next (at ?r ?y)) (does ?r (go ?y)))
(<= (next (at ?r ?x)) (does ?r wait) (true (at ?r ?x)))
(<= (next (control ?r)) (does ?r wait))"""
# What becomes of the coins: they are picked up, roll along a road, or are dropped on leaving.
COINS = [
    "(<= (entered ?y) (does ?r (go ?y)))\n"
    "(<= (next (coin ?x)) (true (coin ?x)) (not (entered ?x)))",
    "(<= (next (coin ?y)) (true (coin ?x)) (road ?x ?y))",
    "(<= (next (coin ?x)) (does ?r (go ?y)) (true (at ?r ?x)))",
]
ENDING = "(<= terminal (true (at red a)) (true (at red b))) (<= (goal ?r 50) (role ?r))"


@dataclass(frozen=True)
class GameQuestion(Question):
    """The first role is in control, and its move `go` is the one that is played."""

    roles: tuple[str, str]
    places: tuple[str, str]
    roads: tuple[tuple[str, str], ...]
    coins: tuple[str, ...]
    coin_rules: str
    go: str

    topic = "game"
    text = (
        "These are a game's rules in GDL, without its end and goals, and the facts that are true "
        "now. What cannot be derived is false, and the next state holds only what next gives."
    )

    @cached_property
    def parts(self) -> list[Part]:  # type: ignore[override]
        mover, other = self.roles
        moves = [*(f"(go {place})" for place in PLACES), "wait"]
        facts = [f"(at {role} {place})" for role in ROLES for place in PLACES]
        facts += [f"(coin {place})" for place in PLACES] + [f"(control {role})" for role in ROLES]
        played = f"{mover} does (go {self.go}), and {other} does wait"
        return [
            Part("legal", f"Which moves are legal for {mover}?", "set", moves),
            Part("next", f"Suppose that {played}. Which facts are true next?", "set", facts),
        ]

    @classmethod
    def random(cls, rng: Random) -> Self:
        """Draw a random map on which the mover has three exits, one occupied, and one entrance."""
        here, taken, go, free, back = rng.sample(PLACES, 5)
        own = [(here, taken), (here, go), (here, free), (back, here)]
        others = rng.sample([road for road in permutations(PLACES, 2) if here not in road], 3)
        coins = tuple(sorted([go, rng.choice([taken, free, back])]))
        mover, other = rng.sample(ROLES, 2)
        roads = tuple(sorted(own + others))
        return cls((mover, other), (here, taken), roads, coins, rng.choice(COINS), go)

    @property
    def state(self) -> list[str]:
        """The GDL facts of the given state: where players and coins are, and whose turn it is."""
        tokens = sorted(
            f"(at {role} {place})" for role, place in zip(self.roles, self.places, strict=True)
        )
        return [*tokens, *(f"(coin {place})" for place in self.coins), f"(control {self.roles[0]})"]

    @property
    def rules(self) -> str:
        """The GDL text of the roles, the roads, and the rules for moves and coins."""
        roads = " ".join(f"(road {a} {b})" for a, b in self.roads)
        return f"(role red) (role blue)\n{roads}\n{MOVING}\n{self.coin_rules}"

    @property
    def given_json(self) -> object:
        return {"rules": self.rules, "state": self.state, "moves": self.moves}

    @property
    def listing(self) -> str:
        return f"{self.rules}\n\nTrue now: {' '.join(self.state)}"

    @property
    def moves(self) -> list[str]:
        """The joint move that the question asks about."""
        return [f"(go {self.go})" if role == self.roles[0] else "wait" for role in ROLES]

    @cached_property
    def game(self) -> Interpreter:
        """A GDL interpreter for the rules, whose initial state is the question's."""
        start = " ".join(f"(init {fact})" for fact in self.state)
        return Interpreter(Description.parse(f"{self.rules}\n{start}\n{ENDING}"))

    def work_out(self) -> Answers:
        game = self.game
        after = game.next(game.initial, [game.term(move) for move in self.moves])
        legal = game.legal(game.initial, self.roles[0])
        return {"legal": sorted(map(str, legal)), "next": sorted(map(str, game.facts(after)))}

    def wrong_answers(self) -> Mapping[str, Answers]:
        (here, taken), (legal, after) = self.places, self.answer.values()
        backward = [f"(go {a})" for a, b in self.roads if b == here and a != taken]
        everything = sorted({*after, *self.state})
        old_coins = [f for f in after if "coin" not in f] + [f for f in self.state if "coin" in f]
        return {
            "the negation in the legal rule is overlooked": {"legal": [*legal, f"(go {taken})"]},
            "a road is also used backward": {"legal": [*legal, *backward]},
            "facts stay true though no next rule keeps them": {"next": everything},
            "the coins are left as they were": {"next": old_coins},
            "only the changes are listed": {"next": [f for f in after if f not in self.state]},
        }

    def unsuitability(self) -> float:
        return out_of_range(self.answer["next"], 4, 5) + self.undetected(self.answer)

    def proof(self, part: str, item: str) -> Proof:
        """Explain whether a move is legal (part "legal"), or else whether a fact holds next."""
        game, term = self.game, self.game.term(item)
        atom = ("legal", self.roles[0], term) if part == "legal" else ("next", term)
        return game.why(game.initial, atom, [game.term(move) for move in self.moves])

    def working(self) -> list[Block]:
        proofs = [self.proof(part, item) for part, items in self.answer.items() for item in items]
        return [Table(("What is derived", "From"), [(p.text, premises_text(p)) for p in proofs])]

    def explain(self, part: str, item: Any = None) -> str:
        if proof := self.proof(part, item):
            return f"{proof.text} follows from {premises_text(proof)}"
        lacking = [premise.text for premise in proof.premises if not premise]
        hint = f": the nearest lacks {lacking[0]}" if lacking else ""
        return f"no rule gives {proof.text}{hint}"


def premises_text(proof: Proof) -> str:
    """Write the premises of a proof's last step, separated by spaces."""
    return " ".join(premise.text for premise in proof.premises)

"""What is a game tree's minimax value, and which leaves does alpha-beta prune?"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from random import Random
from typing import Any, Self

from gofai.drawing.documents import Block, Figure, Table
from gofai.quiz.question import Answers, Part, Question, out_of_range
from gofai.search import GameTree, game_tree, search_tree
from gofai.search.gametree import Nested, TreeSearch
from gofai.search.pictures import game_tree_svg
from gofai.search.pruning import SLIPS, why_pruned, why_read
from gofai.search.result import shown

MAX_VALUE = 9


@dataclass(frozen=True)
class TreeQuestion(Question):
    tree: GameTree

    topic = "tree"

    @cached_property
    def parts(self) -> list[Part]:  # type: ignore[override]
        leaves = range(len(self.tree.leaves))
        return [
            Part("pruned", "Which leaves does alpha-beta never look at?", "set", leaves),
            Part("value", "What is the minimax value of the root?", "number"),
        ]

    @classmethod
    def random(cls, rng: Random) -> Self:
        """Draw 14 leaves on four levels, the fewest on which a bound can pass a grandparent."""
        lowest: list[Nested] = [[rng.randint(0, MAX_VALUE) for _ in "ab"] for _ in range(8)]
        for early in rng.sample(range(8), 2):
            lowest[early] = rng.randint(0, MAX_VALUE)
        return cls(game_tree([[lowest[0:2], lowest[2:4]], [lowest[4:6], lowest[6:8]]]))

    def variation(self, rng: Random) -> Self:
        changed = rng.sample(self.tree.leaves, 2)

        def nested(node: GameTree) -> Nested:
            """Copy a subtree as nested lists, with new random utilities at the changed leaves."""
            if node.children:
                return [nested(child) for child in node.children]
            return rng.randint(0, MAX_VALUE) if node in changed else node.utility

        return type(self)(game_tree(nested(self.tree)))

    @property
    def text(self) -> str:
        return (
            f"{self.tree.turn} moves at the root, and the players take turns. Run alpha-beta from "
            "left to right, and cut off as soon as α ≥ β. The leaves are L0, L1, ... from the left."
        )

    @property
    def given_json(self) -> object:
        return self.tree.nested()

    @property
    def listing(self) -> str:
        return json.dumps(self.given_json)

    def figure(self) -> str:
        return game_tree_svg(self.tree)

    @cached_property
    def search(self) -> TreeSearch:
        """The alpha-beta search of the question's tree, with all its steps."""
        return search_tree(self.tree)

    def work_out(self) -> Answers:
        return {"value": self.search.value, "pruned": self.search.pruned}

    def wrong_answers(self) -> Mapping[str, Answers]:
        leaves = set(self.parts[0].options)
        return {
            slip: {"pruned": sorted(leaves - {*way.leaves(self.tree)})}
            for slip, way in SLIPS.items()
        }

    def unsuitability(self) -> float:
        return out_of_range(self.answer["pruned"], 4, 6) + self.undetected(self.answer)

    def working(self) -> list[Block]:
        latest = self.search.latest
        rows = [
            (
                f"{node.name} ({node.turn})",
                f"{shown(alpha)}, {shown(beta)}",
                ", ".join(shown(latest[child].value) for child in node.children if child in latest),
                f"{shown(latest[node].alpha)}, {shown(latest[node].beta)}",
                shown(latest[node].value),
                ", ".join(child.name for child in node.children if child not in latest),
            )
            for kind, node, _, alpha, beta in self.search.visits
            if kind == "enter"
        ]
        header = "Node", "α, β on entry", "Children give", "α, β at the end", "Returns", "Prunes"
        return [Figure(game_tree_svg(self.search), 280), Table(header, rows)]

    def explain(self, part: str, item: Any = None) -> str:
        if part == "pruned" and item in self.search.pruned:
            return f"L{item} is pruned: {why_pruned(self.search, item)}"
        if part == "pruned":
            return f"L{item} cannot be pruned: {why_read(self.search, item)}"
        values = (
            f"{child.name} = {shown(search_tree(child).value)}" for child in self.tree.children
        )
        return ", ".join(chain(values, [f"so {self.tree.turn} gets {shown(self.search.value)}"]))

    def item_text(self, item: Any) -> str:
        return f"L{item}"

"""For each topic, what is drawn and what a pick on it means.

A *target* is a group of the figure that can be picked, by its `data-id`.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import reduce
from typing import Any, ClassVar

from gofai.drawing import pieces
from gofai.drawing.markup import PALE_GREY
from gofai.errors import InputError
from gofai.quiz.question import Answers, Part


class Picture:
    """A question's picture. By default, a pick adds the option of that name to the answer."""

    advice: ClassVar[Mapping[str, str]] = {}  # How to answer a part, if the prompt does not say.
    paired: ClassVar[str] = ""  # The part whose picks are of two targets, written A→B.

    def __init__(self, question: Any) -> None:
        self.question = question

    def svg(self, answers: Answers) -> str:
        """Draw the question, with what the figure itself can show of the answers so far."""
        return str(self.question.figure())

    def targets(self, part: Part) -> Iterable[str]:
        """List the ids of what may be clicked in the picture, to answer a part."""
        return part.options

    def items(self, part: Part, given: Any, pick: str) -> list[Any]:
        """Return the items that a click on `pick` adds to an answer that is a list or a set."""
        return [pick]

    def marks(self, answers: Answers, part: Part) -> Mapping[str, str]:
        """Return the label of each target that has been picked."""
        return dict.fromkeys(answers.get(part.name, ()), "✓") if part.kind == "set" else {}


def boxes(rows: Iterable[Iterable[str]], shaded: Collection[str] = ()) -> pieces.Piece:
    """Draw rows of clickable boxes of one size, each with a name in it."""
    words = [{name: pieces.text([name]) for name in row} for row in rows]
    wide = max(text.width for row in words for text in row.values()) + 12

    def box(name: str, text: pieces.Piece) -> pieces.Piece:
        """Draw one clickable box around a text, grey if its name is in `shaded`."""
        margin = pieces.joined([], wide, 5)
        look = {"fill": PALE_GREY} if name in shaded else {}
        return pieces.named(pieces.boxed(pieces.column(margin, text, margin), **look), name)

    lines = (pieces.row(*(box(*pair) for pair in row.items()), gap=14) for row in words)
    return pieces.column(*lines, gap=18, align=0)


def in_rows(names: Sequence[str], length: int) -> list[Sequence[str]]:
    """Split the names into rows of at most this length."""
    return [names[start : start + length] for start in range(0, len(names), length)]


class GraphPicture(Picture):
    """A graph that is too large for a figure is listed, with its nodes as boxes."""

    def svg(self, answers: Answers) -> str:
        figure: str | None = self.question.figure()
        return figure or boxes(in_rows(sorted(self.nodes), 8)).figure()

    @property
    def nodes(self) -> list[str]:
        """List the names of the graph's nodes, the start first."""
        graph = self.question.graph
        return list(dict.fromkeys([graph.initial, *graph.edges, *graph.edges_into]))


class SearchPicture(GraphPicture):
    advice: ClassVar = {"order": "Pick the next node.", "path": "Pick its nodes, from the start."}

    def svg(self, answers: Answers) -> str:
        return self.question.figure(answers.get("path", ())) or super().svg(answers)

    def targets(self, part: Part) -> Iterable[str]:
        return self.nodes

    def marks(self, answers: Answers, part: Part) -> Mapping[str, str]:
        steps = list(enumerate(answers.get("order", ()), 1))
        return {node: ",".join(str(n) for n, at in steps if at == node) for _, node in steps}


class HeuristicPicture(GraphPicture):
    advice: ClassVar = {"inconsistencies": "Pick where an edge begins, and then where it ends."}
    paired = "inconsistencies"

    def targets(self, part: Part) -> Iterable[str]:
        return list(self.question.costs)

    def items(self, part: Part, given: Any, pick: str) -> list[Any]:
        if part.name == self.paired and pick not in part.options:
            raise InputError(f"there is no edge {pick}")
        return [pick]

    def marks(self, answers: Answers, part: Part) -> Mapping[str, str]:
        marks = dict.fromkeys(answers.get("overestimates", ()), "h>h*")
        for edge in answers.get("inconsistencies", ()):
            a, b, _ = self.question.edges[edge]
            marks[a] = f"{marks.get(a, '')} →{b}".strip()
        return marks


class TreePicture(Picture):
    advice: ClassVar = {"pruned": "Pick a leaf, or a node to prune all below it."}

    def targets(self, part: Part) -> dict[str, list[int]]:
        """Map each node but the root to the numbers of its leaves."""
        _, *nodes = self.question.tree.nodes()
        names = (node.figure_id for node in nodes)
        leaves = ([int(leaf.name[1:]) for leaf in node.leaves] for node in nodes)
        return dict(zip(names, leaves, strict=True))

    def items(self, part: Part, given: Any, pick: str) -> list[Any]:
        return self.targets(part)[pick]

    def marks(self, answers: Answers, part: Part) -> Mapping[str, str]:
        pruned = set(answers.get("pruned", ()))
        return {name: "cut" for name, below in self.targets(part).items() if pruned >= {*below}}


class WumpusPicture(Picture):
    def svg(self, answers: Answers) -> str:
        from gofai.quiz.wumpus import name
        from gofai.wumpus.pictures import known_svg

        cave, safe = self.question.cave, answers.get("safe", ())
        marks = {square: "OK" for square in cave.squares() if name(square) in safe}
        return known_svg(cave.size, self.question.percepts, marks=marks)

    def marks(self, answers: Answers, part: Part) -> Mapping[str, str]:
        return dict.fromkeys(answers.get("safe", ()), "")


class ChainingPicture(Picture):
    def svg(self, answers: Answers) -> str:
        """Draw a box for each possible fact, and shade the given ones."""
        from gofai.quiz.chaining import PROPERTIES, THINGS

        rows = [[f"{quality}({thing})" for thing in THINGS] for quality in PROPERTIES]
        given = {fact for row in rows for fact in row} - {*self.question.parts[0].options}
        return boxes(rows, given).figure("Shaded: given.")


class ResolutionPicture(Picture):
    def svg(self, answers: Answers) -> str:
        """Draw a box for each literal that may be picked."""
        literals = self.question.parts[0].options
        return boxes([literals[::2], literals[1::2]]).figure()


class GamePicture(Picture):
    def svg(self, answers: Answers) -> str:
        """Draw a box for each move and each fact, and shade the facts that are true."""
        moves, facts = (part.options for part in self.question.parts)
        state = boxes(in_rows(facts, 5), self.question.state)
        return pieces.column(boxes([moves]), state, gap=36, align=0).figure("Shaded: true now.")

    def marks(self, answers: Answers, part: Part) -> Mapping[str, str]:
        return {item: name for name, items in answers.items() for item in items}


class MazePicture(Picture):
    advice: ClassVar = {
        "distances": "Set Jumps to 0, 1, 2 and so on, and pick the cells at each distance.",
        "path": "Here, pick each cell that a jump lands on.",
    }

    def svg(self, answers: Answers) -> str:
        from gofai.maze.pictures import maze_svg

        table, maze = answers.get("distances", {}), self.question.maze
        distances = {(r, c): table.get(f"{r},{c}") for r, c in maze.board.cells}
        return maze_svg(maze, answers.get("path", ()), distances=distances)

    def targets(self, part: Part) -> Iterable[str]:
        return list(self.question.parts[0].options)

    def items(self, part: Part, given: Any, pick: str) -> list[Any]:
        maze = self.question.maze
        here = maze.follow(given)[-1]
        for direction, there in maze.moves(here).items():
            if pick == "{},{}".format(*there.cell):
                return [direction]
        start = "({},{})".format(*here.cell)
        raise InputError(f"no jump of {maze[here.cell]} from {start} lands on ({pick})")


class BlocksPicture(Picture):
    advice: ClassVar = {"plan": "Pick a block, and then where it goes."}
    paired = "plan"

    def svg(self, answers: Answers) -> str:
        from gofai.blocks.picture import scene, shifted
        from gofai.blocks.world import GROUND, Move

        task, pairs = self.question.task, (move.split("→") for move in answers.get("plan", ()))
        moves = [Move(what, GROUND if where == "ground" else where) for what, where in pairs]
        now = scene(reduce(shifted, moves, [*task.start]), marked=[m.what for m in moves[-1:]])
        ends = pieces.column(now, boxes([["ground"]]), gap=8), scene([*task.goal], "goal")
        tallest = pieces.joined([], 0, 260)  # So the ground stays where it is.
        lifted = pieces.column(ends[1], pieces.joined([], 0, 26))
        return pieces.row(tallest, ends[0], lifted, gap=28, align=1).figure()

    def targets(self, part: Part) -> Iterable[str]:
        return [*self.question.task.start.blocks, "ground"]


PICTURES: Mapping[str, type[Picture]] = {
    **dict.fromkeys(["bfs", "dfs", "ucs", "greedy", "astar"], SearchPicture),
    "heuristic": HeuristicPicture,
    "wumpus": WumpusPicture,
    "chaining": ChainingPicture,
    "resolution": ResolutionPicture,
    "tree": TreePicture,
    "game": GamePicture,
    "maze": MazePicture,
    "blocks": BlocksPicture,
}

"""The percepts and the cave's axioms as a theory, for questions with "or" or true negation."""

from collections.abc import Iterable, Iterator

from gofai.errors import warn
from gofai.logic import Entailment, Theory
from gofai.logic.formulas import AND, FALSE, IFF, TRUE, Formula, Sentence, atoms_in, negation
from gofai.logic.reading import Knowledge, read_question
from gofai.wumpus.agent.facts import about, where
from gofai.wumpus.agent.mind import Mind
from gofai.wumpus.agent.regions import beside, only, rectangle, squares_in
from gofai.wumpus.axioms import any_of, cave_axioms
from gofai.wumpus.cave import MAX_SIDE, Cave, Square, around
from gofai.wumpus.trace import CELL_NAME, cell_name, square_named

RECORDED = "Visited", "Dead", "Holding", "Clink", "Quiet"  # If one was not told, it is false.
OPPOSITES = {"Solid": "Pit", "WumpusFree": "Wumpus", "Calm": "Breeze", "Clean": "Nasty"}


class Evidence(Theory):
    """The axioms of the cave and the percepts so far. A student's rules have no part in it.

    With a wall not yet met, the cave is taken to end two squares past all that was visited or
    will be `asked` about. Those squares stand for any that lie further.
    """

    def __init__(self, mind: Mind, asked: Iterable[Square] = ()) -> None:
        super().__init__(format="gofai")
        walls, self.mind = mind.walls, mind
        far_x, far_y = (min(max(ns) + 2, MAX_SIDE) for ns in zip(walls.reach, *asked, strict=True))
        self.size = walls.width or far_x, walls.height or far_y
        self.inside = rectangle(*self.size)
        self.tell(cave_axioms(self.size, mind.rules), because="true of every cave")
        for sentence, reason in self.percepts():
            self.tell(sentence, because=reason)

    def percepts(self) -> Iterator[tuple[str, str]]:
        """Yield each sentence that the game so far has shown, with its reason."""
        mind, belief = self.mind, self.mind.belief
        smelled = belief.visited if mind.rules.stench_lingers else mind.before_kill
        clinked = belief.solid & ~belief.visited & ~beside(belief.visited & ~belief.breezy)
        for start, region, reason in [
            ("Breeze", belief.breezy, "perceived"),
            ("~Breeze", belief.visited & ~belief.breezy, "perceived"),
            ("Nasty", smelled & mind.smelly, "perceived"),
            ("~Nasty", smelled & ~mind.smelly, "perceived"),
            ("~Pit", belief.visited, "the agent stood there"),
            ("~Wumpus", mind.before_kill, "the agent stood there"),
            ("~Pit", clinked, "a rock clinked"),
            ("Pit", belief.rock_pits, "a rock made no sound"),
            ("~Wumpus", mind.missed, "the arrow missed"),
        ]:
            for square in squares_in(region & self.inside):
                yield f"{start}({cell_name(square)})", reason
        if mind.has_killed:
            yield any_of("Wumpus", squares_in(mind.hit & self.inside)), "it screamed"

    def entails(self, query: Knowledge) -> Entailment:
        """Decide whether the axioms and percepts entail a query in the agent's own predicates."""
        asked = read_question(query, "gofai")
        for atom in dict.fromkeys(atoms_in(asked)):
            meaning = self.translated(atom)
            if meaning in (TRUE, FALSE):
                self.tell([atom if meaning == TRUE else negation(atom)], because="the agent knows")
            elif meaning != atom:
                self.tell(Formula(IFF, (atom, meaning)), because=f"what {atom[0]} means")
        return super().entails(asked)

    def translated(self, sentence: Sentence) -> Sentence:
        """Rewrite an atom of the knowledge base in terms of the axioms' predicates."""
        match sentence:
            case (name, *_) if name in RECORDED:
                return TRUE if sentence in self.mind.base else FALSE
            case ("Adjacent", str(a), str(b)) if all(map(CELL_NAME.fullmatch, (a, b))):
                return TRUE if square_named(b) in around(square_named(a)) else FALSE
            case ("Gold" | "Glitter", cell) if ("Visited", cell) in self.mind.base:
                return TRUE if ("Glitter", cell) in self.mind.base else FALSE
            case ("Safe", cell):
                parts = map(self.translated, [("Solid", cell), ("WumpusFree", cell)])
                return Formula(AND, tuple(part for part in parts if part != TRUE))
            case ("WumpusFree", _) if self.mind.has_killed:
                return TRUE
            case (str(name), cell) if name in OPPOSITES:
                opposite = self.translated((OPPOSITES[name], cell))
                return TRUE if opposite == FALSE else negation(opposite)
            case ("Pit" | "Wumpus", str(cell)) if CELL_NAME.fullmatch(cell):
                x, y = square_named(cell)
                if 0 < x <= self.size[0] and 0 < y <= self.size[1]:
                    return about(str(sentence[0]), (x, y))
                warn(f"{cell} is outside the cave, so nothing is there")
                return FALSE
        return sentence

    def counterexample(self, square: Square) -> Cave | None:
        """Return a cave that fits the percepts and is deadly in this square, if there is one."""
        found = self.entails(about("Safe", square))
        if not found.counterexample:
            return None
        squares, world = squares_in(self.inside), found.counterexample
        pits, [lair] = (
            [each for each in squares if world[f"{name}({cell_name(each)})"]]
            for name in ("Pit", "Wumpus")
        )
        unseen = [each for each in squares if not only(each) & self.mind.belief.visited]
        gold = min(where("Glitter", self.mind.base), default=unseen[-1])
        width, height = self.size
        return Cave(width=width, height=height, pits=frozenset(pits), wumpus=lair, gold=gold)

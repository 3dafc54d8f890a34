"""What the knowledge base is told and asked: rules, percepts, and what follows by cases."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

from gofai.logic import KnowledgeBase
from gofai.logic.terms import Atom
from gofai.wumpus.agent.belief import Belief
from gofai.wumpus.agent.regions import Region, beside, only, square_of, squares_in
from gofai.wumpus.cave import Square, around, as_square
from gofai.wumpus.trace import CELL_NAME, cell_name, square_named
from gofai.wumpus.world import Percept

WUMPUS_DEAD: Atom = ("Dead", "Wumpus")
HOLDING_GOLD: Atom = ("Holding", "Gold")
PERCEPTS = "Calm", "Breeze", "Clean", "Nasty", "Glitter", "Clink", "Quiet"
FINDINGS = "Visited", "Wall", "Pit", "Wumpus", "WumpusFree"
TOLD: tuple[Atom, ...] = (
    *((name, "?x") for name in (*PERCEPTS, *FINDINGS)),
    ("Adjacent", "?x", "?y"),
    WUMPUS_DEAD,
    HOLDING_GOLD,
)
MAX_NAMED = 8


@cache
def default_knowledge() -> str:
    """Return the text of the agent's own rules."""
    return files(__package__).joinpath("wumpus.kb").read_text(encoding="utf-8")


def about(predicate: str, square: Square) -> Atom:
    """Make the atom that applies a predicate to a square."""
    return predicate, cell_name(square)


def where(predicate: str, base: KnowledgeBase) -> set[Square]:
    """Ask `predicate(?x)`, and return the answers that are squares."""
    return squares_named(base.facts(predicate))


def squares_named(atoms: Iterable[Atom]) -> set[Square]:
    """Collect the squares that are the single argument of these atoms."""
    cells = (str(atom[1]) for atom in atoms if len(atom) == 2)
    return {square_named(cell) for cell in cells if CELL_NAME.fullmatch(cell)}


def to_square(square: Square | str) -> Square:
    """Convert a caller's pair, or a name such as `Cell 12`, to a square."""
    return square_named(square) if CELL_NAME.fullmatch(str(square)) else as_square(square)


def names(region: Region) -> str:
    """List squares in words: `Cell 21, Cell 12 and Cell 33`."""
    *others, last = map(cell_name, squares_in(region))
    if len(others) > MAX_NAMED:
        return f"the {len(others) + 1} squares from {others[0]} to {last}"
    return f"{', '.join(others)} and {last}" if others else last


def sensed(square: Square, percept: Percept) -> Iterator[Atom]:
    """Yield what the agent feels in a square that is new to it."""
    yield about("Visited", square)
    yield about("Breeze" if percept.breeze else "Calm", square)
    yield about("Nasty" if percept.stench else "Clean", square)
    if percept.glitter:
        yield about("Glitter", square)


def adjacent(square: Square, cave: Region) -> Iterator[Atom]:
    """Yield the Adjacent facts from a square to its neighbours in the cave."""
    here = cell_name(square)
    return (("Adjacent", here, cell_name(other)) for other in around(square) if only(other) & cave)


def entailed(before: Belief, after: Belief, nasty: Region) -> Iterator[tuple[Atom, str]]:
    """Yield each new fact that the percepts entail but no rule concludes, with its reason.

    Together with the rules, these make inference complete. `Solid` needs no such help: only calm
    air or a rock can prove it, since one more pit would contradict nothing else.
    """
    for pit in squares_in(after.pits & ~before.pits & ~after.rock_pits):
        breeze = next(s for s in around(pit) if explains_alone(only(pit), only(s), after))
        yield about("Pit", pit), f"nothing else can explain the breeze in {cell_name(breeze)}"
    lairs = after.lairs
    if lairs != before.lairs and lairs.bit_count() == 1:
        yield about("Wumpus", square_of(lairs)), f"no other square fits {clues(after, nasty)}"
    if lairs and nasty:
        for square in squares_in(cleared(after, nasty) & ~cleared(before, nasty)):
            reason = f"only {names(lairs)} can fit {clues(after, nasty)}"
            yield about("WumpusFree", square), reason


def explains_alone(pit: Region, breeze: Region, belief: Belief) -> bool:
    """Tell whether a square is the only possible cause of a breeze next to it."""
    return bool(breeze & belief.breezy) and beside(breeze) & belief.maybe_pit == pit


def cleared(belief: Belief, nasty: Region) -> Region:
    """Return the frontier squares proved free of the wumpus, but not by a stenchless neighbour."""
    return belief.frontier & ~belief.maybe_wumpus & ~beside(belief.visited & ~nasty)


def clues(belief: Belief, nasty: Region) -> str:
    """Describe the percepts that narrow down where the wumpus is."""
    if not nasty:
        return "the clean air everywhere" + ("" if belief.arrows else " and the missed shot")
    clean = belief.visited & ~nasty & beside(beside(nasty))
    parts = [f"the stench in {names(nasty)}"]
    parts += [f"clean air in {names(clean)}"] if clean else []
    parts += [] if belief.arrows else ["the missed shot"]
    return ", with ".join(parts)

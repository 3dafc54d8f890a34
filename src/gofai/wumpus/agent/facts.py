"""What the knowledge base is told: the rules, the percepts, and what counting caves has settled."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from gofai.logic.terms import Atom
from gofai.wumpus.agent.belief import Belief
from gofai.wumpus.agent.regions import Region, beside, only, square_of, squares_in
from gofai.wumpus.cave import Square, around
from gofai.wumpus.trace import cell_name
from gofai.wumpus.world import Percept

DEAD: Atom = ("Dead", "Wumpus")
RICH: Atom = ("Holding", "Gold")


@cache
def default_knowledge() -> str:
    """The text of the agent's own rules."""
    return files(__package__).joinpath("wumpus.kb").read_text(encoding="utf-8")


def about(predicate: str, square: Square) -> Atom:
    return predicate, cell_name(square)


def names(region: Region) -> str:
    """The squares in words: `Cell 21, Cell 12 and Cell 33`."""
    *others, last = map(cell_name, squares_in(region))
    return f"{', '.join(others)} and {last}" if others else last


def sensed(square: Square, percept: Percept) -> Iterator[Atom]:
    """Yield what the agent feels in a square that is new to it."""
    yield about("Visited", square)
    yield about("Breeze" if percept.breeze else "Calm", square)
    yield about("Nasty" if percept.stench else "Clean", square)
    if percept.glitter:
        yield about("Glitter", square)


def adjacent(square: Square, cave: Region) -> Iterator[Atom]:
    here = cell_name(square)
    return (("Adjacent", here, cell_name(other)) for other in around(square) if only(other) & cave)


def entailed(before: Belief, after: Belief, nasty: Region) -> Iterator[tuple[Atom, str]]:
    """Yield, with its reason, each fact that now holds in every possible cave but has no Horn proof.

    Together with the rules, these make inference complete. A square can be proven solid only by
    calm air or a rock, since one more pit would contradict nothing else; so that needs no help.
    """
    for pit in squares_in(after.pits & ~before.pits & ~after.sounded):
        witness = next(s for s in around(pit) if explains_alone(only(pit), only(s), after))
        yield about("Pit", pit), f"nothing else can explain the breeze in {cell_name(witness)}"
    lairs = after.lairs
    if lairs != before.lairs and lairs.bit_count() == 1:
        yield about("Wumpus", square_of(lairs)), f"no other square fits {clues(nasty)}"
    if lairs and nasty:
        for square in squares_in(cleared(after, nasty) & ~cleared(before, nasty)):
            reason = f"with one wumpus, only {names(lairs)} can fit {clues(nasty)}"
            yield about("WumpusFree", square), reason


def explains_alone(pit: Region, witness: Region, belief: Belief) -> bool:
    return bool(witness & belief.breezy) and beside(witness) & belief.doubtful == pit


def cleared(belief: Belief, nasty: Region) -> Region:
    """The squares of the frontier that are free of the wumpus, though no clean square says so."""
    return belief.frontier & ~belief.haunted & ~beside(belief.visited & ~nasty)


def clues(nasty: Region) -> str:
    rest = "the clean squares and any missed shot"
    return f"the stench in {names(nasty)}, {rest}" if nasty else rest

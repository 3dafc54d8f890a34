"""The agent's state, and how an action and the percept after it update that state."""

from copy import copy

from gofai.errors import InputError
from gofai.logic import KnowledgeBase
from gofai.wumpus.agent.belief import Belief
from gofai.wumpus.agent.facts import HOLDING_GOLD, WUMPUS_DEAD, about, adjacent, entailed, sensed
from gofai.wumpus.agent.regions import Region, line, only, squares_in
from gofai.wumpus.agent.walls import Walls
from gofai.wumpus.cave import EAST, HOME, Square, ahead
from gofai.wumpus.rules import Action, RuleSet, turned
from gofai.wumpus.trace import cell_name
from gofai.wumpus.world import Percept

PERCEIVED = "perceived"


class Mind:
    """The agent's position, its knowledge base of certain facts, and its belief about the rest."""

    def __init__(self, rules: RuleSet, walls: Walls, base: KnowledgeBase) -> None:
        self.rules, self.walls, self.base = rules, walls, base
        self.belief = Belief(walls.inside, rules.arrows, rules.rocks)
        self.square, self.facing = HOME, EAST
        self.has_gold = self.has_killed = self.glitters = self.gold_seen = False
        self.smelly: Region = 0  # Where it has smelled the wumpus, alive or dead.
        self.before_kill: Region = 0  # What it has visited while the wumpus lived.
        self.hit = self.missed = 0  # What its arrow crossed, with a scream and without.
        self.grabbed_at: frozenset[Square] = frozenset()  # Where it has grabbed, gold or no gold.

    def copy(self) -> "Mind":
        clone = copy(self)
        clone.base = self.base.copy()
        return clone

    def beliefs_by_size(self) -> list[tuple[float, Belief]]:
        """Return the belief in each size that the cave may have, with its chance."""
        return self.walls.caves(self.belief, gold_seen=self.gold_seen)

    def update(self, action: Action | None, percept: Percept) -> bool:
        """Take in an action and the percept that followed it. True if anything was learned."""
        rules, before = self.rules, self.belief
        if action in rules.turns:
            self.facing = turned(self.facing, action)
        elif action is rules.forward and percept.bump:
            self.meet_wall()
        elif action is rules.forward:
            self.square = ahead(self.square, self.facing)
        elif action is rules.grab:
            self.grab()
        elif action is Action.SHOOT and before.arrows:
            self.shoot(percept.scream)
        elif action is Action.TOSS and before.rocks:
            self.toss(percept.clink)
        if not only(self.square) & before.visited:
            self.arrive(percept)
        self.glitters = percept.glitter
        self.gold_seen |= percept.glitter
        if self.belief is before:
            return action is rules.grab
        nasty = self.smelly & self.before_kill
        wumpus_fits = self.belief.lairs or self.has_killed or not nasty
        if not (wumpus_fits and self.belief.pits_fit):
            raise InputError(f"no cave fits the percepts up to the one in {cell_name(self.square)}")
        for fact, reason in entailed(before, self.belief, nasty):
            self.base.tell(fact, because=reason)
        return True

    def arrive(self, percept: Percept) -> None:
        """Update the belief and the knowledge base with the percept of a newly visited square."""
        here = only(self.square)
        if not here & self.belief.cave:
            raise InputError(f"a bump was expected: {cell_name(self.square)} is outside the cave")
        self.walls = self.walls.reached(self.square)
        belief = self.belief.entered(here, breeze=percept.breeze, stench=percept.stench)
        self.belief = belief._replace(cave=self.walls.inside)
        self.smelly |= here if percept.stench else 0
        self.before_kill |= 0 if self.has_killed else here
        for fact in sensed(self.square, percept):
            self.base.tell(fact, because=PERCEIVED)
        for fact in adjacent(self.square, self.belief.cave):
            self.base.tell(fact, because="the map")

    def meet_wall(self) -> None:
        """Update the cave's bounds after a bump, and tell the knowledge base of the new walls."""
        frontier = self.belief.frontier
        self.walls = self.walls.bumped(self.square, self.facing)
        self.belief = self.belief._replace(cave=self.walls.inside)
        for square in squares_in(frontier & ~self.belief.cave):
            self.base.tell(about("Wall", square), because=f"a bump in {cell_name(self.square)}")

    def grab(self) -> None:
        """Record a grab in this square, and that the agent has the gold if it glittered here."""
        self.grabbed_at |= {self.square}
        if self.glitters:
            self.has_gold = True
            self.base.tell(HOLDING_GOLD, because="grabbed")

    def shoot(self, scream: bool) -> None:
        """Update what is known after a shot, by whether the wumpus screamed."""
        crossed = line(self.square, self.facing)
        self.belief = self.belief.shot(crossed, scream=scream)
        self.missed |= 0 if scream or self.has_killed else crossed
        if scream:
            self.has_killed, self.hit = True, crossed
            self.base.tell(WUMPUS_DEAD, because="it screamed")

    def toss(self, clink: bool | None) -> None:
        """Update what is known after tossing a rock ahead. It clinks unless it falls in a pit."""
        if clink is None:
            raise InputError("the percept after a toss must say whether the rock clinked")
        square = ahead(self.square, self.facing)
        self.belief = self.belief.tossed(only(square), clink=clink)
        if only(square) & self.belief.cave:
            self.base.tell(about("Clink" if clink else "Quiet", square), because=PERCEIVED)

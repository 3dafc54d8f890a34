"""Slips in a student's rules that logic allows, but that leave the agent helpless."""

from gofai.errors import warn
from gofai.logic import KnowledgeBase
from gofai.logic.slips import warn_of
from gofai.logic.terms import Atom, signature
from gofai.wumpus.agent.facts import HOLDING_GOLD, WUMPUS_DEAD

PERCEPTS = "Calm", "Breeze", "Clean", "Nasty", "Glitter", "Clink", "Quiet"
FINDINGS = "Visited", "Wall", "Pit", "Wumpus", "WumpusFree"
TOLD: tuple[Atom, ...] = (
    *((name, "?x") for name in (*PERCEPTS, *FINDINGS)),
    ("Adjacent", "?x", "?y"),
    WUMPUS_DEAD,
    HOLDING_GOLD,
)
WITHOUT = {"Safe": "can prove no square safe", "Gold": "will never grab the gold"}


def advise(base: KnowledgeBase) -> None:
    """Warn of each likely slip, and of what the planner will ask for in vain."""
    warn_of(base.slips(asked=[(name, 1) for name in (*WITHOUT, "Pit", "Wumpus")]))
    known = {signature(atom) for atom in [*base.told, *(rule.head for rule in base.rules)]}
    for name, effect in WITHOUT.items():
        if (name, 1) not in known:
            warn(f"no rule concludes {name}(?x), so the agent {effect}")

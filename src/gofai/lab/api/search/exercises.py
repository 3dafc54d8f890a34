"""Six exercises, each with a world in which its effect shows."""

from collections.abc import Mapping
from dataclasses import dataclass

WALL = ".......\n..PPP..\n..PGW..\n..P....\n..P....\n.......\n......."


@dataclass(frozen=True)
class Exercise:
    """A question for the search page, with the settings that it starts from."""

    title: str
    question: str
    hint: str
    setup: Mapping[str, str | int]  # As in the page's address.
    tries: Mapping[str, Mapping[str, str | int]]  # Buttons, each with its change to the set-up.


EXERCISES = (
    Exercise(
        "Fewest is not cheapest",
        "Breadth-first and uniform-cost search return different plans here. "
        "Which has fewer actions, which costs less, and why?",
        "Read each plan's actions. A shot costs 11, but breadth-first search counts it as one.",
        {"kind": "mission", "cave": "P...\nP...\n.G..\n.W..", "algorithm": "bfs"},
        {"Breadth-first": {"algorithm": "bfs"}, "Uniform-cost": {"algorithm": "ucs"}},
    ),
    Exercise(
        "Starting over",
        "How often does iterative deepening expand [1,1]? Why is so much repetition acceptable?",
        "Each round has its own tree. Compare their sizes: a node near the root is repeated most "
        "often, but there are few such nodes. In return, no reached states are remembered.",
        {"kind": "route", "cave": "...G\n.P..\n...W\n....", "algorithm": "ids"},
        {"Iterative deepening": {"algorithm": "ids"}, "Breadth-first": {"algorithm": "bfs"}},
    ),
    Exercise(
        "Lost in a small cave",
        "Tree-like depth-first search checks for cycles, yet it expands thousands of nodes on "
        "sixteen squares. How can that be?",
        "Point at a square to list its nodes. The check compares whole states, on one path only, "
        "and the same square with another facing is another state.",
        {"kind": "mission", "size": 4, "seed": 34, "algorithm": "dfs"},
        {
            "Tree-like": {"kind": "mission", "algorithm": "dfs"},
            "Graph search": {"kind": "mission", "algorithm": "dfs-graph"},
            "Without facings": {"kind": "route", "algorithm": "dfs"},
        },
    ),
    Exercise(
        "A better heuristic",
        "Run A* with the Manhattan tour, and with the tour plus its fewest turns. "
        "Which expands less? Is the second still admissible?",
        "Turns are actions too, and no pit can make fewer of them necessary. "
        "In the heuristic lab, look for a dot above the diagonal.",
        {"kind": "mission", "size": 6, "seed": 2, "algorithm": "astar", "heuristic": "tour"},
        {"Tour": {"heuristic": "tour"}, "Tour and turns": {"heuristic": "turns"}},
    ),
    Exercise(
        "Too eager",
        "Tripling the tour makes A* quicker. Try several seeds: is its plan still the cheapest?",
        "The plain tour always gives the cheapest plan, so compare the two costs on each seed. "
        "One lucky cave proves nothing; the heuristic lab checks every state.",
        {"kind": "mission", "size": 7, "seed": 5, "algorithm": "astar", "heuristic": "triple"},
        {
            "Tripled": {"heuristic": "triple"},
            "Tour": {"heuristic": "tour"},
            **{f"Seed {seed}": {"seed": seed, "cave": ""} for seed in (5, 8, 14)},
        },
    ),
    Exercise(
        "The wall",
        "Greedy search always heads for the gold. Why is its route so much longer than that of A*?",
        "Play it slowly, and watch g in the frontier. "
        "Greedy search never asks how far it has already walked.",
        {"kind": "route", "cave": WALL, "algorithm": "greedy", "heuristic": "manhattan"},
        {"Greedy": {"algorithm": "greedy"}, "A*": {"algorithm": "astar"}},
    ),
)

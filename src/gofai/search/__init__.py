"""Search for any problem, after chapter 3 of Russell and Norvig (4th edition).

problem      what a problem and a heuristic are, and the nodes of a search tree
event        the steps that an algorithm yields as it runs
algorithms   the algorithms themselves: start here
frontier     the priority queue of best-first search
family       their names and guarantees; `pseudocode` has them in words
running      `solve`, which runs one under a budget, and `events`, which steps through it
counting     the counters, computed from the steps
result       how a search ended and what it cost
comparison   all the algorithms on one problem
auditing     checking a heuristic against the true costs
verifying    checking an expansion order: the states that were expanded, and then the goal
runs         every valid way to run an algorithm, for `verifying`
slips        common mistakes in algorithms, for `verifying`
orders       parsing an expansion order that a person wrote
observing    running a student's search function, and checking its expansions and its plan
adversarial  minimax, alpha-beta and expectiminimax (chapter 5)
gametree     a game tree written out, and searched step by step
pruning      checking the leaves that an alpha-beta search looked at
adapting     adapters for the textbook's and Berkeley's problem classes
checking     clear errors for a user's own problem and heuristic
graph        a weighted graph as a problem, read by `graphs/`
pictures/    figures of graphs, search trees, results and audits
"""

from gofai.search.auditing import Audit, audit
from gofai.search.checking import checked_heuristic, checked_problem
from gofai.search.comparison import Comparison, compare
from gofai.search.event import Event, Kind
from gofai.search.family import ALGORITHMS
from gofai.search.gametree import GameTree, game_tree, search_tree
from gofai.search.graph import Graph
from gofai.search.graphs import parse_graph, romania
from gofai.search.pictures import SearchTree, graph_svg
from gofai.search.problem import Node, zero
from gofai.search.pruning import verify_leaves
from gofai.search.result import Result, Status
from gofai.search.running import events, solve
from gofai.search.verifying import Verdict, verify

__all__ = [
    "ALGORITHMS",
    "Audit",
    "Comparison",
    "Event",
    "GameTree",
    "Graph",
    "Kind",
    "Node",
    "Result",
    "SearchTree",
    "Status",
    "Verdict",
    "audit",
    "checked_heuristic",
    "checked_problem",
    "compare",
    "events",
    "game_tree",
    "graph_svg",
    "parse_graph",
    "romania",
    "search_tree",
    "solve",
    "verify",
    "verify_leaves",
    "zero",
]

"""Search for any problem, after chapter 3 of Russell and Norvig (4th edition).

problem      what a problem and a heuristic are, and the nodes of a search tree
event        what an algorithm says as it runs
algorithms   the algorithms themselves: start here
frontier     the priority queue of best-first search
family       their names and guarantees; `pseudocode` has them in words
running      `solve`, which runs one under a budget, and `events`, which steps through it
counting     the counters, which are made from the steps
result       how a search ended and what it cost
comparison   all the algorithms on one problem
auditing     a heuristic against the true distances
verifying    whether an order of states follows an algorithm; `runs`, `slips` and `orders` serve it
observing    someone's own search function: its calls and its plan, judged
adversarial  minimax, alpha-beta and expectiminimax (chapter 5)
gametree     a game tree written out, and searched step by step
pruning      whether a list of leaves is that of alpha-beta
adapting     problems in the textbook's and Berkeley's shapes
checking     clear errors for a user's own problem and heuristic
graph        a weighted graph as a problem, read by `graphs/`
pictures/    figures of graphs, search trees, results and audits
"""

from gofai.search.adversarial import alpha_beta, expectiminimax, minimax
from gofai.search.algorithms import best_first
from gofai.search.auditing import Audit, audit
from gofai.search.checking import checked_heuristic, checked_problem
from gofai.search.comparison import Comparison, compare
from gofai.search.event import Event, Kind
from gofai.search.family import ALGORITHMS
from gofai.search.frontier import Frontier
from gofai.search.gametree import GameTree, game_tree, search_tree
from gofai.search.graph import Graph
from gofai.search.graphs import parse_estimates, parse_graph, romania
from gofai.search.pictures import SearchTree, graph_svg
from gofai.search.problem import Heuristic, Node, Problem, zero
from gofai.search.pruning import verify_leaves
from gofai.search.result import Result, Status
from gofai.search.running import events, solve
from gofai.search.verifying import Verdict, verify

__all__ = [
    "ALGORITHMS",
    "Audit",
    "Comparison",
    "Event",
    "Frontier",
    "GameTree",
    "Graph",
    "Heuristic",
    "Kind",
    "Node",
    "Problem",
    "Result",
    "SearchTree",
    "Status",
    "Verdict",
    "alpha_beta",
    "audit",
    "best_first",
    "checked_heuristic",
    "checked_problem",
    "compare",
    "events",
    "expectiminimax",
    "game_tree",
    "graph_svg",
    "minimax",
    "parse_estimates",
    "parse_graph",
    "romania",
    "search_tree",
    "solve",
    "verify",
    "verify_leaves",
    "zero",
]

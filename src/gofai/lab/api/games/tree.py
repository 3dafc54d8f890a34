"""A game tree, from nested lists or from a game, and its search a step at a time."""

from typing import Literal

from pydantic import Field

from gofai.errors import InputError
from gofai.games.lookahead import levels_from
from gofai.games.players.evaluation import EVALUATIONS
from gofai.lab.api.cache import Cache
from gofai.lab.api.drawings import Download, as_lists
from gofai.lab.api.games.operations import Match, borrow_match
from gofai.lab.work import Job, operation
from gofai.search import GameTree, game_tree, search_tree
from gofai.search.adversarial import MAX, MIN
from gofai.search.gametree import TreeSearch
from gofai.search.pictures import game_tree_svg
from gofai.search.pictures.game_tree import MAX_LEAVES
from gofai.search.result import shown

SEARCHES: Cache[TreeSearch] = Cache(keep_interrupted=True)


class Tree(Match, Download):
    """A request for a tree. The text is nested lists or, if `depth` is set, a game's rules."""

    depth: int = Field(0, ge=0, le=9)
    evaluation: Literal["goal", "mobility", "focus"] = "goal"
    min_first: bool = False
    prune: bool = True
    step: int = Field(-1, ge=-1)  # The last is -1.

    def tree(self, job: Job) -> GameTree:
        """Build the tree: `depth` levels from the match's position, or else from nested lists."""
        if not self.depth:
            return game_tree(self.text, MIN if self.min_first else MAX)
        with borrow_match(self.text, job, self.steps) as match:
            job.progress("Writing out the tree")
            evaluate, state = EVALUATIONS[self.evaluation], match.position.state
            return levels_from(match.game, state, self.depth, None, evaluate)

    def search(self, job: Job) -> TreeSearch:
        """Search the tree by minimax, alpha-beta or expectiminimax, or reuse a cached search."""

        def build() -> TreeSearch:
            tree = self.tree(job)
            if (count := len(tree.leaves)) > MAX_LEAVES:
                cause = f"a figure shows at most {MAX_LEAVES} leaves, and this has {count:,}"
                remedy = ": lower Depth, or make some moves in Play" if self.depth else ""
                raise InputError(cause + remedy)
            plain = "alphabeta" if self.prune else "minimax"
            return search_tree(tree, "expectiminimax" if tree.has_chance else plain)

        with SEARCHES.borrow(self.model_dump_json(exclude={"step", "format"}), build) as search:
            return search

    def until(self, search: TreeSearch) -> TreeSearch:
        """Cut a search short at the requested step, if there is one."""
        return search if self.step < 0 else search.until(self.step)


@operation("games/tree")
def show_tree(query: Tree, job: Job) -> dict[str, object]:
    """Draw a game tree's search up to the requested step, with a sentence for each step."""
    search = query.search(job)
    so_far, best = query.until(search), search.best
    way = "" if best is None else f", by way of {search.tree.children[best].label}"
    node = so_far.visits[-1].node if so_far.visits else search.tree
    return {
        "picture": as_lists(game_tree_svg(so_far)),
        "node": node.figure_id,
        "narration": search.narration(),
        "outcome": f"The value is {shown(search.value)}{way}.",
        "algorithm": search.algorithm,
        "read": len(so_far.looked_at),
        "pruned": len(so_far.pruned),
    }


@operation("games/tree/figure", exclusive=True)
def tree_figure(query: Tree, job: Job) -> str:
    """Draw a game tree's search up to the requested step, as a file to download."""
    return query.file(game_tree_svg(query.until(query.search(job))))

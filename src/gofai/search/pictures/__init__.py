"""Figures of search. Importing this registers them with `svg_of`."""

from gofai.search.pictures.game_tree import game_tree_svg
from gofai.search.pictures.graph import graph_svg
from gofai.search.pictures.outcomes import audit_svg, result_svg
from gofai.search.pictures.search_tree import SearchTree

__all__ = ["SearchTree", "audit_svg", "game_tree_svg", "graph_svg", "result_svg"]

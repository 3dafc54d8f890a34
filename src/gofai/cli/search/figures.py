"""The figures of `gofai search solve`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from gofai.catalog import Posed
from gofai.cli.options import figure_output
from gofai.drawing.markup import Svg, problem_svg
from gofai.errors import InputError
from gofai.search import Result
from gofai.search.pictures import result_svg
from gofai.search.pictures.graph import with_estimates


class View(StrEnum):
    PLAN = "plan"
    PROBLEM = "problem"
    TREE = "tree"


class FigureOptions(NamedTuple):
    """The options that ask for a figure."""

    output: Annotated[Path | None, figure_output("the plan, or what --draw says")] = None
    draw: Annotated[View | None, typer.Option(help="What -o draws.  [default: plan]")] = None
    step: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Draw the tree after N expansions.")
    ] = None

    @property
    def shows_tree(self) -> bool:
        """Whether the options ask for a figure of the search tree."""
        return self.draw is View.TREE or self.step is not None

    def check(self, *, is_batch: bool) -> None:
        """Refuse figure options that lack an output, contradict each other or come with a batch."""
        if self.output is None:
            raise InputError("--draw and --step are for a figure: add -o FILE")
        if self.step is not None and self.draw not in (None, View.TREE):
            raise InputError("--step is for the search tree: leave out --draw")
        if is_batch:
            raise InputError("-o draws one search: give one problem, and no options of a batch")

    def figure(self, posed: Posed, result: Result[Any, Any], heuristic: str | None) -> Svg:
        """Draw the problem or the plan. A graph shows the estimates that the search used."""
        shown = with_estimates(posed.shown, heuristic, posed.heuristic)
        if self.draw is not View.PROBLEM:
            return result_svg(result.about(shown))
        if figure := problem_svg(shown, None, []):
            return figure
        raise InputError("this problem has no figure of its own: use --draw plan or --draw tree")

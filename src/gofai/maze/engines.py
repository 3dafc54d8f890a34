"""Choose between plain Python and the compiled kernels. Both give the same answers."""

from gofai.maze.board import Board, Position
from gofai.maze.landscape import MazeLandscape
from gofai.maze.maze import Maze, Solution
from gofai.maze.notation import MazeLike, as_maze
from gofai.maze.objectives import Design, Objective, length_energy
from gofai.maze.solving import as_position, solve_plain
from gofai.maze.tilings import Cell

LARGE = 15_000  # From about this many cells, the compiled search repays the time to load it.


def has_kernels() -> bool:
    """Tell whether numba is installed. In a browser it is not."""
    try:
        import numba  # noqa: F401
    except ImportError:
        return False
    return True


def is_large(maze: Maze) -> bool:
    """Tell whether a maze has enough cells to be worth solving with a compiled kernel."""
    return maze.board.rows * maze.board.columns >= LARGE


def is_compiled(board: Board, objective: Objective = length_energy) -> bool:
    """Tell whether a search can run in kernels: with no exits, and a built-in objective."""
    is_built_in = objective is length_energy or type(objective) is Design
    return is_built_in and not board.exits and has_kernels()


def landscape(board: Board, objective: Objective = length_energy) -> MazeLandscape:
    """Make the landscape of mazes on a board, compiled if that is possible."""
    if not is_compiled(board, objective):
        return MazeLandscape(board, objective)
    from gofai.maze.kernels.walking import CompiledLandscape

    return CompiledLandscape(board, objective)


def solve(maze: MazeLike, *, origin: Position | Cell | None = None) -> Solution:
    """Solve a maze from its start, or from another position, in time linear in its cells.

    >>> solution = solve([[2, 1, 1], [1, 2, 2], [1, 1, 0]])
    >>> solution.path, solution.shortest_paths
    (['D', 'R', 'R'], 1)
    """
    maze = as_maze(maze)
    if origin is not None:
        return solve_plain(maze, as_position(maze, origin))
    if not (is_large(maze) and has_kernels()):
        return solve_plain(maze)
    from gofai.maze.kernels.solving import solve_compiled

    return solve_compiled(maze)

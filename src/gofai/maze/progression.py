"""Choose the boards and solution lengths for a book: its example, and puzzles from easy to hard."""

from dataclasses import replace
from typing import Any

from gofai.errors import InputError
from gofai.maze.board import Board
from gofai.maze.maze import Maze
from gofai.maze.orders import Order

MAX_SIDE = 16  # Beyond it, the numbers on a page are too small to work with.
MAX_EXAMPLE_CELLS = 36


def book_orders(
    count: int,
    size: Board | None = None,
    *,
    walls: int = 0,
    blocked: int = 0,
    time_limit: float | None = None,
    **rules: Any,
) -> list[Order]:
    """List the orders for a book's example and its puzzles, at one size or on growing boards."""
    growing = growing_sizes(rules.get("tiling"), rules.get("torus", False))
    sizes = [(size.rows, size.columns)] if size else growing
    boards = [Board(*each, **rules) for each in sizes]
    if max(sizes[0]) > MAX_SIDE:
        raise InputError(f"a book's mazes are designed with at most {MAX_SIDE} rows and columns")
    first = Order(boards[0], walls, blocked, "design", time_limit=time_limit)
    orders = [example_for(first)]
    for index in range(count):
        board = boards[index * len(boards) // count]
        length = wanted_length(board, index / max(1, count - 1))
        orders.append(replace(first, board=board, length=length))
    return orders


def growing_sizes(tiling: str | None, torus: bool) -> list[tuple[int, int]]:
    """Choose three board sizes. Triangles are narrow, and some tori need even sides."""
    if tiling == "triangle":
        return [(4, 6), (4, 8), (6, 8)] if torus else [(4, 7), (4, 9), (5, 9)]
    return [(4, 6), (6, 6), (6, 8)] if torus and tiling == "hex" else [(5, 5), (6, 6), (7, 7)]


def wanted_length(board: Board, hardness: float) -> int:
    """Choose a solution's length for a hardness from 0 to 1. More directions make it shorter."""
    share = (0.25 + 0.25 * hardness) * (4 / len(board.directions)) ** 0.5
    share *= 0.7 if board.torus else 1
    return max(2, round(min(share * len(board.cells), 20 + 25 * hardness)))


def example_for(order: Order) -> Order:
    """Make the order for the cover's example: a short, small maze under the same rules."""
    board = order.board
    if len(board.cells) > MAX_EXAMPLE_CELLS:
        rows, columns = growing_sizes(board.tiling, board.torus)[0]
        board = replace(board, rows=rows, columns=columns)
        order = replace(order, walls=min(order.walls, 2), blocked=min(order.blocked, 1))
    return replace(order, board=board, length=min(4, wanted_length(board, 0)))


def example_like(maze: Maze) -> Order:
    """Make the order for the cover of a book of users' mazes, with this maze's rules."""
    board = maze.board
    rules = {rule: getattr(board, rule) for rule in ("tiling", "torus", "queen", "no_u_turn")}
    walls, blocked = min(2, len(board.walls)), min(1, len(board.blocked))
    return book_orders(0, walls=walls, blocked=blocked, **rules)[0]


def casual_order(board: Board) -> Order:
    """Make the order for one puzzle of a length that is good to solve by hand."""
    length = min(len(board.cells) // 3, board.rows + board.columns)
    return Order(board, objective="design", length=length or None)

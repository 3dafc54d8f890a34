import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from gofai import InputError
from gofai.maze import EXAMPLE, Board, Maze, picture, solve
from gofai.maze.book import book, difficulty
from gofai.maze.text import evaluation_text, maze_text
from tests.maze.strategies import mazes

SMALL = Maze.of([[2, 1, 2], [1, 1, 2], [2, 1, 0]])


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_the_assignments_print_format():
    rows = ["2 1 2 ", "1 1 2 ", "2 1 0 ", "", "Moves from start:"]
    rows += [" 0 --  1 ", "-- -- -- ", " 1 --  2 ", "", "-2"]
    assert evaluation_text(SMALL, solve(SMALL)).split("\n") == rows


@settings(max_examples=40)
@given(mazes())
def test_every_variant_shows_all_its_numbers_in_reading_order(maze):
    marks = {maze.goal: "G"} | dict.fromkeys(maze.board.exits, "E")
    numbers = [marks.get(cell, str(maze[cell])) for cell in maze.board.cells]
    assert texts(maze._repr_svg_()) == re.findall(r"\d+|G|E", maze_text(maze)) == numbers
    assert ("█" in maze_text(maze)) == bool(maze.board.walls)


def test_the_solution_shows_only_when_asked_for():
    assert "2 moves: DR" in texts(picture(SMALL, solution=True))
    assert b"moves:" not in picture(SMALL)


@pytest.mark.parametrize(("format", "mark"), [("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_other_formats(format, mark):
    torus = SMALL.with_board(Board(3, 3, torus=True, walls={((0, 0), (0, 1))}))
    assert picture(torus, format, solution=True).startswith(mark)


def test_a_huge_maze_is_not_drawn():
    wide = Maze.of([[1] * 101])
    assert wide._repr_svg_() is None
    with pytest.raises(InputError, match="at most 100"):
        picture(wide)


def test_a_book_has_a_cover_a_page_for_each_grade_and_the_answers():
    assert difficulty(SMALL) < difficulty(EXAMPLE)
    pdf = book([EXAMPLE, SMALL, SMALL], SMALL, title=r"$\no math$")
    assert len(re.findall(rb"/Type ?/Page\b", pdf)) == 5

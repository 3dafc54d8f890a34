import json
from contextlib import suppress
from pprint import pformat

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gofai import InputError
from gofai.errors import listening
from gofai.maze import EXAMPLE, Board, Maze, maze_to_text, parse_maze, solve
from gofai.maze.notation import maze_to_json
from gofai.maze.records import maze_from_json
from gofai.maze.restarting import CHOICES, RestartPolicy, parse_policy
from gofai.maze.text import evaluation_text, maze_text, report
from tests.maze.strategies import mazes

MAZE = Maze.of([[2, 1, 2], [1, 1, 2], [2, 1, 0]])


@pytest.mark.parametrize(
    "text",
    [
        "2 1 2\n1 1 2\n2 1 0",
        "2 1 2\r\n\r\n1 1 2\r\n\r\n2 1 0\r\n",
        "2,1,2,\n1,1,2,\n2,1,F,",
        '"2";"1";"2"\n"1";"1";"2"\n;;\n"2";"1";"g"',
        "2\t1\t2\n1\t1\t2\n2\t1\tG",
        "212\n112\n21G",
        "212/112/210",
        '"2,0","1,0","2,0"\n"1,0","1,0","2,0"\n"2,0","1,0","0,0"',
        "row,left,middle,right\n1,2,1,2\n2,1,1,2\n3,2,1,0",
        "From (0, 0) to the goal, which is in (2, 2)\nby Al\n2 1 2\n1 1 2\n2 1 0",
        "2E+00,1.0,2\n1,1,2\n2,1,0",
        '{"grid": [[2.0, 1, 2], [1, 1, 2], [2, 1, 0]]}',
        "3\n2 1 2\n1 1 2\n2 1 0",
        "3 3\n212\n112\n211",
        "3 3 0 0 2 2\n2 1 2\n1 1 2\n2 1 0",
        "Maze 7 (3 x 3)\n2031-05-06\n3x3\n2 1 2\n# a note\n1 1 2\n2 1 0\nHave fun!",
        "Iterations? 10\n2 1 2 \n1 1 2 \n2 1 0 \n\nMoves from start:\n0 -- 1\n1 3 2\n\n-2",
        "2 1 2\n1 1 2\n2 1 0\n\n-2",
        "[[2, 1, 2], [1, 1, 2], [2, 1, None]]",
        "((2, 1, 2), (1, 1, 2), (2, 1, 'G'))",
        "maze = [\n  [2, 1, 2],  # the top\n  [1, 1, 2],\n  [2, 1, 0],\n]",
        "array([[2, 1, 2],\n       [1, 1, 2],\n       [2, 1, 0]], dtype=int32)",
        "[[2. 1. 2.]\n [1. 1. 2.]\n [2. 1. 0.]]",
        "int maze[3][3] = {{2,1,2},{1,1,2},{2,1,0}};",
        "2 1 2 <br />\n1 1 2 <br />\n2 1 G <br />",
        "| a | b | c |\n|:-:|:-:|:-:|\n| ② | 1 | 2 |\n| 1 | 1 | 2 |\n| 2 | 1 | **G** |",
        "┌─┬─┬─┐\n│2│1│2│\n├─┼─┼─┤\n│1│1│2│\n│2│1│G│\n└─┴─┴─┘",
        '{"grid": [[2, 1, 2], [1, 1, 2], [2, 1, 0]], "note": 1}',
        "array([['2', '1', '2'],\n       ['1', '1', '2'],\n       ['2', '1', 'G']], dtype='<U1')",
        "[[np.int64(2), np.int64(1), np.int64(2)], [1, 1, 2], [2, 1, np.int64(0)]]",
        "> 2&nbsp;1&nbsp;2<br>\n> 1&nbsp;1&nbsp;2<br>\n> 2&nbsp;1&nbsp;G<br>",
        "Iterations?\n1000\nHill descents?\n10\n2 1 2\n1 1 2\n2 1 0",
        "Iterations?\n212\n112\n210\n\n-2",
        "n = 3\n2 1 2\n1 1 2\n2 1 0\nExit: (2, 2)",
        "# a b\n2 1 2 # start\n1 1 2\n2 1 0 # goal",
        "No. 7\n2 1 2\n1 1 2\n2 1 0",
        "Q1\n3 3\n2 1 2\n1 1 2\n2 1 0",
        "Start: (0, 0)\n2 1 2\n1 1 2\n2 1 0",
        "2 1 2\n1 1 2\n2 1 0\n\n0 -- 1\n-- -- --\n1 3 2\n\n-2",
        json.dumps(MAZE.grid, indent=2),
        "2 1 2  # start here\n1 1 2 // tricky, 3 ways\n2 1 0 #goal row",
        "#\n# My maze\n#\n2,1,2 # top\n1,1,2\n2,1,0",
        "3 3 0 0 2 2\n2 1 2\n1 1 2\n2 1 0\n0",
        "3,3,\n2,1,2\n1,1,2\n2,1,0",
        "2,0;1,0;2,0\n1,0;1,0;2,0\n2,0;1,0;0,0",
        ",A,B,C\n1,2,1,2\n2,1,1,2\n3,2,1,G",
        ",,,,\n,,A,B,C\n,1,2,1,2\n,2,1,1,2\n,3,2,1,G",
        ",0,1,2\n0,2,1,2\n1,1,1,2\n2,2,1,0",
        "0,1,2\n2,1,2\n1,1,2\n2,1,0",
        "   0  1  2\n0  2  1  2\n1  1  1  2\n2  2  1  0",
        "row,c1,c2,c3\nr1,2,1,2\nr2,1,1,2\nr3,2,1,0",
        '"","V1","V2","V3"\n"1",2,1,2\n"2",1,1,2\n"3",2,1,0',
        '"V1" "V2" "V3"\n"1" 2 1 2\n"2" 1 1 2\n"3" 2 1 0',
        "V1\tV2\tV3\n2\t1\t2\n1\t1\t2\n2\t1\t0",
        "     [,1] [,2] [,3]\n[1,]    2    1    2\n[2,]    1    1    2\n[3,]    2    1    0",
        "|    | 0 | 1 | 2 |\n|--:|--:|--:|--:|\n"
        "| 0 | 2 | 1 | 2 |\n| 1 | 1 | 1 | 2 |\n| 2 | 2 | 1 | 0 |",
        "<table>\n<tr>\n<td>2</td>\n<td>1</td><td>2</td></tr>\n<tr><td>1<td>1<td>2\n"
        '<tr class="a"><td>2</td><td>1</td><td><b>G</b></td></tr></table>',
        "\\begin{tabular}{ccc}\n2 & 1 & 2 \\\\ \\hline\n1 & 1 & 2 \\\\\n2 & 1 & G\n\\end{tabular}",
        "[2, 1, 2]\n[1, 1, 2]\n[2, 1, 0]",
        "2, 1, 2\n1, 1, 2\n2, 1, 0\nPath: (0, 0) (2, 0) (2, 2)",
        "2 1\t2\n1\t\t1 2\n2 1 0",
        "212\n112\n210\n\nMoves from start:\n0 3 1\n1 2 3\n1 3 2\n\n-2",
        "2 1 2\n1 1 2\n2 1 -1",
        "Size: 3 x 3\n2 1 2\n1 1 2\n2 1 0",
        '{"text": "212\\n112\\n210"}',
    ],
)
def test_spellings(text):
    assert parse_maze(text) == MAZE


@pytest.mark.parametrize(
    ("text", "start", "goal"),
    [
        ("1 0 1\n1 1 1", (0, 0), (0, 1)),
        ("1 0 1\n0 1 1", (0, 0), (1, 2)),
        ("0 G 1\n1 ① 1", (1, 1), (0, 1)),
        ("2 3 1 0 0 2\n1 0 1\n1 1 1", (1, 0), (0, 2)),
        ("1 # 1\n0 1 1", (0, 0), (1, 0)),
    ],
)
def test_start_and_goal(text, start, goal):
    maze = parse_maze(text)
    assert (maze.start, maze.goal) == (start, goal)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 1\n1 2\n1 1 0", "line 2: .*this row has 2 cells"),
        ("1 -2\n1 0", "line 1: .*'-2' is negative"),
        ("1 -1\n1 0", "line 1: .*'-1' is negative"),
        ("-1 1\n1 -1", "line 2: .*'-1' is negative"),
        ("3\n2 1\n1 1 2\n2 1 0", "line 2: .*has 2 cells, and not 3.* A line that fits: 1 1 2"),
        ("  1\n1 2 1\n  1", "ragged"),
        ("1 1\n1 0\n\nMoves from start:\n0 1\n1 2\n\n-2\n1 1\n1 0", "line 9: a second grid"),
        ("1 G\nG 1", "line 2: .*a second goal"),
        ("1 1.5\n1 0", "not a whole number"),
        ("1 9999999\n1 0", "above the limit"),
        ("start 1 2\n1 1 2\n2 1 0", "line 1: .*'start' is not a jump"),
        ("2 1 2\n1 1 2\n2 1 end", "line 3: .*'end' is not a jump"),
        ("212\n112\n2x0", "line 3: .*'x' is not a jump"),
        ("4 4\n2 1 2\n1 1 2\n2 1 0", "as a header it says 4x4"),
        ("3 3 0 0 5 5\n2 1 2\n1 1 2\n2 1 0", "the goal, .5, 5., is off the board"),
        ("212\n112\n210\n\n212\n112\n210", "line 5: a second grid"),
        ("2,1\n1,0\n,\n1,1\n1,0", "line 4: a second grid"),
        ("2 1 2\n1 1 2\na hard path\n2 1 0", "line 4: a second grid"),
        ("Maze: 2x2, torus\n1 1\n1 0", "a torus needs at least 3"),
        ("Maze: 2 1 2\n1 1 2\n2 1 0", "line 1: .*'Maze:' is not a jump"),
        ("#N/A,1,2\n1,1,2\n2,1,0", "line 1: .*'#N/A' is not a jump"),
        ('// mine\n{"grid": [[1, 0], [1, 1]]}', "line 1, column 1: not valid JSON"),
        ("no numbers here", "holds no maze"),
        ("1 " * 2001, "at most 2,000 columns"),
        ("1 1\n" * 2001, "2,000 rows"),
        ('{"grid": [[1, 0]], "version": 3}', "upgrade gofai"),
        ('{"grid": [[1, 0.5]]}', "whole numbers"),
        ('{"grid": [[1, true]]}', "whole numbers"),
        ('{"grid": [[1, 0]], "start": [1]}', r"start.1. is missing"),
        ('{"grid": [[1, 0]], "exits": [[0, 1]]}', '"version": 2'),
        ("Maze 1\n2 1\n1 0\n\nMaze 2\n1 1\n1 0", "line 6: a second grid"),
        ("2 1 2\n1 1 2\nand then\n2 1 0", "line 4: a second grid"),
        ("2 1 2\n1 1 0\n\n2 1 2\n1 1 0", "line 4: a second grid"),
        ("[[2, 1], [1, 0]]\n[[1, 1], [1, 0]]", "line 2: a second grid"),
        ("2 1 2\n1 1 2\n2 1 0 the goal row", "line 3: .*'the' is not a jump"),
        ("2,1,2\n1 1 2\n2 1 0", "line 1: "),
        ("2 1 2\n1 1 2\n2 1 0 <- end of the path", "line 3: .*'<-' is not a jump"),
        ("2 1 2\n1 1 2\nx y z", "line 3: .*'x' is not a jump"),
        ("[[2, 1, 2], [1, 1, 2], 5]", "line 1: .*this row has 1"),
        ("2 2 0 0 1 1\n1 1\n1 0\n2 2 0 0 1 1\n1 1\n1 0\n0", "line 4: a second grid"),
        ("#1x\n112\n210", "line 1: .*'x' is not a jump"),
        ("2,1,2\n1,,2\n2,1,0", "line 2: .*an empty cell"),
        ("2 1 2\n1 ? ?\n2 1 0", "line 2: .*'.' is not a jump"),
        ("# 1 x\n1 1 2\n2 1 0", "line 1: .*'x' is not a jump"),
        ("2 1 2; 1 1 2; 2 1 0", "line 1: .* a row on each line"),
        ("2\n1\n1\n1\n0", "line 1: .* maze of 2x2, or a cell of one column"),
        ("2 2\n1 1 1 0", "line 2: .*has 4 cells"),
        ("2 1 2\n1 1* 2\n2 1 0", r"line 2: .*'1\*' is not a jump"),
        ("1,000;1\n1;0", "decimal comma"),
        ("6 6 1 1 2 2\n" + "1 1 1 1 1 1\n" * 5 + "1 1 1 1 1 0", "line 1: .* 7x6, or .* 6x6"),
        (". 1 .\n1 1 1\n. G .", "'Maze: 3x3, ragged'"),
        ("Maze: 2x2\n1 E\n1 1", "'Maze: 2x2, exits'"),
        ("Maze: 2x2, exits all around\n1 1\n1 1", "line 1: .* margin of dots"),
        ("Maze: 2x2, exits\n1 1\n1 0", "no exit is marked"),
        ("Maze: 2x2, bishop\n1 1\n1 0", "'bishop' is no variant"),
        ("Maze: 3x2\n1 1\n1 0", "line 1: this is not the size"),
        ("Maze: 2x2, walls\n1 1\n1 0", "walls take two lines"),
        ("Counted from 1. Start: (1, 1)\n1 1\n1 0", "from 0, not from 1"),
        ('{"grid": [[1, 0], [1]]}', "2 rows of 2"),
    ],
    ids=lambda value: value[:20],
)
def test_faults(text, message):
    with pytest.raises(InputError, match=message):
        parse_maze(text)


@pytest.mark.parametrize("show", [str, repr, lambda array: pformat(array.tolist())])
def test_long_rows_that_python_breaks_over_lines(show):
    array = np.arange(900).reshape(30, 30)[::-1, ::-1]
    assert parse_maze(show(array)) == Maze.of(array.tolist())


def test_what_is_printed_reads_back():
    assert parse_maze(evaluation_text(EXAMPLE, solve(EXAMPLE))) == EXAMPLE
    moved = EXAMPLE.with_start((2, 1)).with_goal((0, 3))
    assert parse_maze(maze_text(moved)) == moved


def read_with_notes(text, format=None):
    notes = []
    with listening(notes.append):
        return parse_maze(text, format), [str(note) for note in notes]


@st.composite
def plain_mazes(draw):
    """Of the sizes, and with the first rows, that could be taken for headers and labels."""
    rows, columns = draw(st.integers(1, 7)), draw(st.sampled_from([1, 2, 3, 6]))
    jumps = st.sampled_from([0, 1, 2, 3, 12, 999_999])
    grid = [[draw(jumps) for _ in range(columns)] for _ in range(rows)]
    first = draw(st.sampled_from([grid[0], [rows - 1, columns, 1, 1, 2, 2], range(6), range(1, 7)]))
    grid[0] = list(first)[:columns]
    return Maze.of(grid, goal=draw(st.sampled_from([None, None, (0, 0), (rows - 1, 0)])))


@settings(max_examples=200)
@given(mazes() | plain_mazes())
@example(Maze.of([[3, 12, 0]], board=Board(1, 3, tiling="triangle")))
@example(Maze.of([[6], [12], [0]], board=Board(3, 1, tiling="hex")))
def test_all_that_is_written_reads_back_equal(maze):
    assert read_with_notes(json.dumps(maze_to_json(maze))) == (maze, [])
    assert parse_maze(maze_to_text(maze)) == maze
    assert parse_maze(report(maze, solve(maze))) == maze


@given(st.frozensets(st.sampled_from(CHOICES)))
def test_a_restart_policy_reads_back_equal(stages):
    assert parse_policy(json.dumps(RestartPolicy(stages).to_json())).go == stages


def test_walls_that_are_drawn_must_be_the_ones_listed():
    maze = parse_maze("Maze: 3x3, walls\nWalls: (0, 0)-(0, 1)\n2 1 2\n1 1 2\n2 1 0")
    assert maze.board.walls == {((0, 0), (0, 1))}
    with pytest.raises(InputError, match="walls that are drawn"):
        parse_maze(report(maze, solve(maze)).replace("| G", "█ G"))


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("My maze\n2 1\n1 0", "line 1: 'My maze' is no part of the maze"),
        (
            "2 1\n1 0\nHave fun\nBye",
            "line 3: 'Have fun' is no part of the maze, and is passed over, with 1",
        ),
        ("2 1\n1 1", "no goal is marked, so it is taken to be the bottom-right cell"),
        ("2 0\n1 1", "no goal is marked, so it is taken to be the only 0, at (0, 1)"),
        ("2 -1\n1 1", "no goal is marked, so it is taken to be the only -1, at (0, 1)"),
        ("2 2\n1 1\n1 0", "line 1: this is taken for a header"),
        ("0,1,2\n2,1,2\n2,1,0", "line 1: this line is taken for the numbers of the columns"),
        (",a,b\n1,1,1\n2,1,0", "line 1: this line and the first column are taken for labels"),
        ("1,2,3\n2,1,2\n1,1,2\n2,1,0", "line 1: this is taken for a row"),
        ("1,2,1,2\n2,1,1,2\n3,2,1,0", "the first column is taken for jumps"),
        ("2 1 2 1 1 2 2 1 0", "line 1: this is read as a maze of 1x9"),
        ('{"grid": [[1, 0]], "Torus": true}', "the key 'Torus' is passed over"),
    ],
)
def test_what_is_supposed_is_noted(text, note):
    [said] = read_with_notes(text)[1]
    assert said.startswith(note)


def test_the_assignments_formats_and_comments_need_no_note():
    assert read_with_notes(evaluation_text(EXAMPLE, solve(EXAMPLE))) == (EXAMPLE, [])
    assert read_with_notes("3 3 0 0 2 2\n2 1 2 # here\n1 1 2\n2 1 0\n0") == (MAZE, [])


@pytest.mark.parametrize(
    "text",
    [
        "112\n#1G",
        "1 1 2\n# 1 G  # the last row",
        "1 1 2<br/>\n# 1 G<br/>",
        "array([['1', '1', '2'],\n ['#', '1', 'G']], dtype='<U1')",
        "<tr><td>1</td><td>1</td><td>2</td></tr><tr><td>#</td><td>1</td><td>G</td></tr>",
    ],
)
def test_a_blocked_tile_begins_no_comment(text):
    assert parse_maze(text) == Maze.of([[1, 1, 2], [0, 1, 0]], board=Board(2, 3, blocked={(1, 0)}))


def test_a_format_overrules_the_one_that_fits():
    assert parse_maze("12\n10").grid == ((1, 2), (1, 0))
    assert parse_maze("12\n10", "rows").grid == ((12,), (0,))
    with pytest.raises(InputError, match="line 1"):
        parse_maze("1 2\n1 0", "csv")


PIECES = [
    *'0123 \n\n  ,[]{}()|-#G③²٣.e/"x',
    "None",
    "<br>",
    "<tr>",
    "<td>",
    *"\t;&E?A",
    "Maze: 2x2, ragged\n",
    "3 3\n",
    "9" * 30,
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES)).map("".join) | st.text())
def test_any_text_gives_a_value_or_an_input_error(text):
    with suppress(InputError):
        assert solve(parse_maze(text)).shortest_paths >= 0
    with suppress(InputError):
        assert parse_policy(f'{{"go": [{text}]}}').to_json()


values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.floats() | st.just("hex"),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(list(maze_to_json(MAZE))), values, max_size=2))
def test_any_json_gives_a_maze_or_an_input_error(changes):
    with suppress(InputError):
        assert solve(maze_from_json(maze_to_json(MAZE) | changes)).shortest_paths >= 0


@pytest.mark.parametrize(
    "text",
    [
        "Start: (1, 2)\nGoal: (0, 1)\n{}",
        "{}\nstart = 1 2, goal = [0,1]",
        "Start: (1, 2)\nEnd: (0, 1)\n{}",
        "# Start at row 1, column 2\n{}\n\nGoal cell: 0,1",
    ],
)
def test_a_stated_start_and_goal_are_read(text):
    maze = parse_maze(text.format("2 1 2\n1 1 2\n2 1 1"))
    assert maze == Maze.of([[2, 1, 2], [1, 1, 2], [2, 1, 1]], start=(1, 2), goal=(0, 1))


def test_a_corner_is_read_by_its_name():
    maze = parse_maze("Start at the bottom-left corner.\nGoal: Upper right\n2 1 2\n1 1 2")
    assert (maze.start, maze.goal) == ((1, 0), (0, 2))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("Start: B3", "line 1: 'B3' is no cell"),
        ("Goal: the centre", "line 1: 'the centre' is no cell"),
        ("The destination is (1, 1)", "line 1: this may name an end"),
        ("Start: (0, 1)\nStart: (1, 0)", "line 2: a second start"),
        ("Start: (3, 3)", "off the board"),
        ("Goal: (1, 1)", "marked at .2, 2."),
        ("Goal: top left", "marked at .2, 2."),
    ],
)
def test_a_stated_end_that_cannot_hold_is_refused(words, cause):
    with pytest.raises(InputError, match=cause):
        parse_maze(f"{words}\n2 1 2\n1 1 2\n2 1 G")

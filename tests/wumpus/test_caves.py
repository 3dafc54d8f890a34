import contextlib
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofai import InputError
from gofai.errors import listening
from gofai.search import solve
from gofai.wumpus import (
    TEXTBOOK_CAVE,
    Cave,
    MissionProblem,
    RouteProblem,
    State,
    World,
    parse_cave,
    random_cave,
)
from gofai.wumpus.generate import is_solvable
from gofai.wumpus.notation import cave_json
from gofai.wumpus.pictures import draw_cave

sizes = st.tuples(st.integers(1, 12), st.integers(1, 12)).filter(lambda size: size != (1, 1))
caves = st.builds(random_cave, sizes, seed=st.integers(0, 10**6))


@given(caves)
def test_what_is_written_reads_back(cave):
    route = RouteProblem(cave)
    drawings = str(cave), draw_cave(cave, State()), route.picture(solve(route, "bfs").plan)
    for text in (cave_json(cave), *drawings):
        assert parse_cave(text) == cave


@pytest.mark.parametrize(
    "text",
    [
        "...P\nWGP.\n....\n..P.",
        "…P\nwgp.\n….\nA.P.",
        "# The textbook's\r\n. . . P\r\nW G P .\r\n\r\n. . . .\r\nS . P .  # home\r\n",
        ",,,P\nW,G,P,\n,,,\n,,P,",
        '"","","","P"\n"W","G","P",""\n"","","",""\n"A","","P",""',
        ".\t.\t.\tP\nW\tG\tP\t.\n.\t.\t.\t.\n.\t.\tP\t.",
        ".;.;.;P;\nW;G;P;.;\n;;;;\n.;.;.;.;\n.;.;P;.;\n;;;;",
        "---P\nWGP-\n----\n--P-",
        "+-+-+-+-+\n| | | |P|\n+-+-+-+-+\n|W|G|P| |\n| | | | |\n| | |P| |\n+-+-+-+-+",
        "┌─┬─┬─┬─┐\n│ │ │ │P│\n│W│G│P│ │\n│ │ │ │ │\n│ │ │P│ │\n└─┴─┴─┴─┘",
        "  1 2 3 4\n4 . . . P\n3 W G P .\n2 . . . .\n1 . . P .",
        '{"size": [4, 4.0], "pits": [[3,1],[3,3],[4,4]], "wumpus": [1,3], "gold": [2,3], "x": 0}',
    ],
)
def test_caves_as_people_type_them(text):
    assert parse_cave(text) == TEXTBOOK_CAVE


def squares_of(cave, empty):
    marks = dict.fromkeys(cave.squares(), "")
    for mark, squares in ("P", cave.pits), ("W", [cave.wumpus]), ("G", [cave.gold]):
        marks |= {square: marks[square] + mark for square in squares}
    marks |= {s: marks[s] + "B" for s in marks if cave.is_breezy(s)}
    marks |= {s: marks[s] + "S" for s in cave.neighbours(cave.wumpus)}
    marks[1, 1] += "A"
    columns = range(1, cave.width + 1)
    return [[marks[x, y] or empty for x in columns] for y in range(cave.height, 0, -1)]


@given(caves)
def test_each_format_of_other_courses_gives_the_cave_that_was_written(cave):
    things = [("wumpus", cave.wumpus), ("gold", cave.gold), *(("pit", pit) for pit in cave.pits)]
    keywords = [f"size {cave.width} {cave.height}", *(f"{w} {x} {y}" for w, (x, y) in things)]
    numbers = [f"{cave.width}\t{cave.height}", *(f"{x - 1}\t{y - 1}" for _, (x, y) in things)]
    numbers.insert(3, str(len(cave.pits)))
    texts = [keywords, numbers, map(" ".join, squares_of(cave, "."))] if cave.width > 1 else []
    if cave.width > 2:
        texts += [map(mark.join, squares_of(cave, "")) for mark in "\t,;"]
    if cave.width == cave.height:
        texts.append([str(cave.width), *map(".".join, squares_of(cave, "-"))])
    heard = []
    with listening(heard.append):
        assert all(parse_cave("\r\n".join(lines)) == cave for lines in texts)
    assert all("along an edge" in warning.cause for warning in heard)


@pytest.mark.parametrize(
    ("text", "size", "note"),
    [
        ("W.G\n-.-", (2, 2), ""),
        ("W.G\nA.P", (3, 2), ""),
        ("\tW.G\n\t...", (3, 2), ""),
        ("\tP\n\t\tW\n\t\t\tG\nA", (4, 4), "filled out"),
        ("3 2\n1 0\n2 1\n1\n1 2", (3, 2), "line 5: a pit is passed over"),
        (",W,\n,G,", (3, 2), "the cave is 3x2"),
        ("\tW\t\n\t\t\n\tG\t", (3, 3), "the cave is 3x3"),
        ("W . - . G\n- . B . P", (3, 2), ""),
        ("W .\n. .\n\n. G", (2, 3), "unevenly spaced"),
        ("B W\nA G", (2, 2), "no pit is beside it"),
        ("S W\n. G", (2, 2), "read as a stench"),
    ],
)
def test_what_is_supposed_is_said(text, size, note):
    heard = []
    with listening(heard.append):
        assert parse_cave(text).size == size
    assert [note in str(warning) for warning in heard] == [True] * bool(note)


def test_the_format_can_be_given():
    assert parse_cave("W.G\nA.P", "dotted").size == (2, 2)
    with pytest.raises(InputError, match="use json, grid"):
        parse_cave("W G", "xml")


def test_the_front_door_takes_text_rows_and_numpys_numbers():
    for given_cave in str(TEXTBOOK_CAVE), ["...P", "WGP.", "....", "..P."]:
        assert RouteProblem(given_cave).cave == World(given_cave).cave == TEXTBOOK_CAVE
    assert random_cave(np.int64(5), seed=np.int64(1)) == random_cave("5x5", seed=1)
    with pytest.raises(TypeError, match="expected a Cave"):
        World(4)


def changed(**fields):
    return json.dumps({"size": 4, "pits": [], "wumpus": [1, 3], "gold": [2, 3], **fields})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (changed(size=10**9), "limit of 200"),
        (changed(size=1e300), "size"),
        (changed(size=True), "size should be"),
        (changed(size=0), "at least two squares"),
        (changed(pits=[[9, 9]]), r"a pit at \[9, 9\] is outside the 4x4"),
        (changed(pits=[3, 1]), r"pits\[0\] should be"),
        (changed(wumpus=[1, 1]), "where the agent starts"),
        (changed(version=2), "version '2'"),
        ('{"size": 4}', "pits is missing"),
        ("[1, 2]", "JSON object"),
        ("W G\n. . .", "line 2: .*this row has 3 squares"),
        ("W G\n. Q", "line 2: .*'Q' is not a square"),
        ("W G\n. W", "line 2: a cave has one W"),
        ("A G\n. W", "line 1: the agent must start at the bottom left"),
        ("1 . .\n2 W G", "line 1: .* numbered"),
        (". G", "no wumpus"),
        ("W . #\n. G #", "line 1: .*no rock"),
        ("size 2\nwumpus 2 2\ngold 3 1", "line 3: the gold is outside"),
        (changed(agent={"x": 2, "y": 2}), "agent starts at"),
        (changed(start=[2, 2]), "agent starts at"),
        (
            "3\n-.G.\nW.-.-\nA.-.P",
            r"line 2: .*has 2 squares, and not 3. A line that fits: P\.-\.-$",
        ),
        ("-.G\nW.-.-\nA.-.P", "line 1: .*has 2 squares"),
        ("4 4\nW 0 2\nG 1 2", "line 1: .*wumpus X Y"),
        (
            '{"pits": [],\n"size": "4"}',
            r'line 2: size should be a number or .width, height., not "4"',
        ),
        ('W,G\n"P,.', "line 2: a quote"),
        ("4\nW.G\n-.-", "gives the size 4, but 2x2"),
        ("\tW\n\n\t\tG", "line 2: this line may be blank"),
        ("size 4\nwumpus 2 2\ngold 3 3\nagent 1 1", "line 4: .*Read so far: size, wumpus, gold"),
        ("size 4\nwumpus 2 2\nwumpus 2 2", "line 3: a cave has one wumpus"),
        ("4 4\n1 1\n2 2\n2\n3 3", "line 4: .*the count of pits"),
        ("4 4\n4 1\n2 2\n0", "line 2: 4 1, counted from 0, is outside"),
        (".W" + "G" * 300, "limit of 200"),
    ],
)
def test_bad_caves_are_refused_with_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_cave(text)


values = st.recursive(st.integers() | st.floats() | st.text() | st.none(), st.lists, max_leaves=5)
records = st.dictionaries(st.sampled_from(["size", "pits", "gold", "version"]), values)


@given(st.text() | st.text("PWG.|+-1 ,#\t\n") | records.map(lambda fields: changed(**fields)))
def test_any_text_gives_a_cave_or_an_input_error(text):
    with contextlib.suppress(InputError):
        assert isinstance(parse_cave(text), Cave)


def test_random_caves_follow_the_textbook():
    drawn = [random_cave(seed=seed) for seed in range(2000)]
    assert sum(len(cave.pits) for cave in drawn) / (15 * 2000) == pytest.approx(0.2, abs=0.01)
    assert sum(cave.gold == cave.wumpus for cave in drawn) == pytest.approx(2000 / 15, rel=0.25)
    assert len({cave.gold for cave in drawn}) == len({cave.wumpus for cave in drawn}) == 15
    assert drawn[7] == random_cave(seed=7)


@pytest.mark.parametrize("seed", range(30))
def test_search_confirms_solvable_caves_and_those_that_need_the_kill(seed):
    cave = random_cave(5, seed=seed, pit_chance=0.3)
    assert is_solvable(cave) == (solve(MissionProblem(cave), "bfs").plan is not None)
    assert solve(MissionProblem(random_cave(5, seed=seed, solvable=True)), "bfs").plan
    guarded = random_cave(5, seed=seed, needs_kill=True)
    assert "Shoot" in solve(MissionProblem(guarded), "ucs").plan
    assert solve(RouteProblem(guarded), "bfs").plan is None


def test_an_impossible_request_is_refused(monkeypatch):
    monkeypatch.setattr("gofai.wumpus.generate.MAX_SQUARES_DRAWN", 1000)
    with pytest.raises(InputError, match="no solvable cave"):
        random_cave(pit_chance=1, solvable=True)


def test_a_notebook_shows_every_thing():
    picture = ElementTree.fromstring(TEXTBOOK_CAVE._repr_svg_())
    assert sorted(t.text for t in picture.findall(".//*[@data-id]/{*}text")) == list("AGPPPW")


@pytest.mark.parametrize(
    "text", ["S . G\nW B,S P\nA . B", "S\t\tG\nW\tB, S\tP\nA\t\tB", 'S,,G\nW,"B,S",P\nA,,B']
)
def test_commas_may_part_the_marks_of_one_square(text):
    assert parse_cave(text) == parse_cave("..G\nW.P\n...")

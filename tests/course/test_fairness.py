"""The problems that a seed gives an instructor."""

import subprocess
import sys

import pytest

from gofai import InputError
from gofai.course.grading.rubrics import blocks, fairness, heuristic
from gofai.course.grading.rubrics.fairness import is_fair, seeded_caves
from gofai.wumpus import COURSE_CAVE, Episode, parse_cave, random_cave


def test_a_seed_gives_the_same_problems_in_every_release():
    assert seeded_caves(2, seed=7)[-1] == parse_cave("P..W\nPG..\n....\n....")
    part_2 = seeded_caves(2, seed=7, rules="rocks", needs_kill=True)
    assert part_2[-1] == parse_cave("....\nWGP.\n.P.P\n....")
    assert heuristic.seeded_caves(4, seed=7, size=4)[-1] == parse_cave("..G.\nPW.P\n..P.\n.P..")
    [task] = blocks.seeded_problems(1, seed=7)[6]
    assert str(task) == "[[1], [4, 3, 5, 2, 6]] -> [[2, 5, 3, 4], [1, 6]]"


def test_a_fair_cave_needs_no_lucky_shot():
    assert is_fair(COURSE_CAVE, "course")
    for drawing in ". . G\nW . .\n. . .", ". . G\n. . .\n. W .", ". W G\n. . .\n. P .":
        assert not is_fair(parse_cave(drawing), "course")


def test_a_fair_cave_may_need_rocks_but_no_lucky_toss():
    breezy = parse_cave(". . . G\n. . W .\n. . . .\n. P . .")
    assert (is_fair(breezy, "course"), is_fair(breezy, "rocks")) == (False, True)
    # Four tosses would do here, but a fifth and a sixth can be wasted on pits.
    assert not is_fair(parse_cave(". . . G\n. . . .\nP P P W\n. . . ."), "rocks")


def test_a_fair_cave_may_take_every_rock_but_no_more():
    assert is_fair(parse_cave("..G.\n...W\n.P.P\n...."), "rocks")
    assert not is_fair(parse_cave("PP.P\n..G.\n...W\n.P.."), "rocks")


def test_a_fair_cave_lets_the_wumpus_be_smelled():
    assert is_fair(parse_cave(". G . W"), "course")
    assert not is_fair(parse_cave(". G P W"), "course")


def test_the_agent_wins_every_cave_that_is_fair_without_rocks():
    fair = [cave for n in range(200) if is_fair(cave := random_cave(5, seed=n), "course")]
    assert len(fair) > 20
    assert {Episode(cave).finish().state.score for cave in fair} == {1100}


def test_more_fair_caves_than_there_are_is_refused(monkeypatch):
    monkeypatch.setattr(fairness, "TRIES_PER_CAVE", 200)
    with pytest.raises(InputError, match="ask for fewer"):
        seeded_caves(10, size=3, needs_kill=True)


def test_neither_the_seeded_caves_nor_the_course_modules_load_the_agent():
    code = "import sys, updatewumpus, gofai.course.grading.rubrics.fairness; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "gofai.wumpus.world" in loaded
    assert not {"gofai.wumpus.agent", "gofai.logic", "gofai.search"} & set(loaded)

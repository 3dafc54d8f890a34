"""Each grader, with a right solution and typical wrong ones."""

import random
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path

import pytest

import gofai
from gofai.blocks import parse_task
from gofai.course.grading.downloads.people import Handin
from gofai.course.grading.marks import Grade
from gofai.course.grading.rubrics import blocks, game, heuristic, knowledge, ladder, maze, wumpus
from gofai.course.grading.rubrics.fairness import seeded_caves
from gofai.course.grading.rubrics.safety import first_unsafe_step
from gofai.course.grading.rubrics.searches import SEARCHES
from gofai.course.grading.rubrics.variants import Variant
from gofai.course.grading.runs.process import Limits, run
from gofai.course.handouts import starter
from gofai.wumpus import Cave, World, parse_cave, random_cave
from tests.cli.test_grade import script
from tests.course import solutions as right
from tests.course.solutions import changed

LIMITS = Limits()


def handed_in(expected, *texts):
    files = dict(zip((part.name for part in expected.parts), texts, strict=False))
    return Handin.of_texts("ann", files).submission(expected)


def graded(assignment, *texts):
    submission = handed_in(assignment.expected, *texts)
    return assignment.finish(
        Grade.from_record(assignment.grade(LIMITS, submission)), submission
    ).record()


def lost(grade):
    return {m["name"]: m["reason"] for m in grade["marks"] if m["score"] < m["max_score"]}


def test_each_pattern_for_gofais_own_source_finds_a_file():
    assignments = [
        wumpus.assignment([], None, LIMITS),
        blocks.assignment({}, with_traps=False),
        heuristic.assignment([]),
        maze.assignment(0),
        game.assignment(game.PAWNS, 0, with_player=False),
    ]
    home = Path(gofai.__file__).parent
    assert [each for a in assignments for each in a.shipped if not any(home.glob(each))] == []


def test_a_right_agent_has_full_marks_and_the_starter_none():
    assignment = wumpus.assignment(seeded_caves(2), None, LIMITS)
    grade = graded(assignment, right.WUMPUS)
    assert (grade["score"], grade["max_score"], len(grade["marks"])) == (1100, 1100, 2 + 4)
    assert graded(assignment, starter("wumpus"))["score"] == 0


@pytest.mark.parametrize(
    ("actions", "then", "score", "words"),
    [
        ("Step PickUp Shoot Left Step Exit", "", 1100, "every step proven safe"),
        ("Step PickUp Shoot", "", 350, "150 for gold and kill, 0 for leaving, 200 for safety"),
        ("Step PickUp Left Step Exit", "", 733.33, "no kill"),
        ("Step PickUp Shoot", "1 / 0", 350, "ZeroDivisionError"),
        ("Step PickUp Shoot Step Step", "", 150, "action 5 steps into Cell 41"),
        ("Step PickUp Up Step Down Step Right Shoot Left Step Exit", "", 700, "the wumpus in 22"),
    ],
)
def test_the_handout_pays_for_safety_and_for_leaving(actions, then, score, words):
    cave = parse_cave(". . . .\n. . . .\n. . . .\n. G W P")
    grade = graded(wumpus.assignment([cave], None, LIMITS), script(actions, then=then))
    assert grade["score"] == score
    assert words in grade["marks"][0]["reason"]


def test_each_kind_of_fault_is_counted_apart_with_its_traceback():
    caves = [parse_cave(row) for row in (". G . W", ". G . W", ". . G W", ". W G .")]
    source = script("", then="p = take_action(world, 'Step')\nif 'glitter' in p: 1 / 0\n[][0]")
    source = source.replace(
        "for action", "if 'nasty' in take_action(world, 'Right'): input()\nfor _"
    )
    grade = graded(wumpus.assignment(caves, None, LIMITS, rubric="score"), source)
    found = [(f["kind"], f["count"], f["traceback"].split("\n")[-1][:5]) for f in grade["faults"]]
    assert found == [("crash", 2, "ZeroD"), ("crash", 1, "Index"), ("input", 1, "")]
    assert "3 cut short: crashed" in grade["summary"] and "1 cut short: waits" in grade["summary"]


def test_a_crash_in_both_the_games_and_the_knowledge_base_is_one_fault():
    assignment = wumpus.assignment(seeded_caves(2), None, LIMITS)
    [fault] = graded(assignment, f"1 / 0\n{starter('wumpus')}")["faults"]
    assert (fault["kind"], fault["count"]) == ("crash", 2 + len(knowledge.CHECKS))


def test_a_step_is_unsafe_just_if_some_cave_with_the_same_percepts_is_deadly_there():
    squares = list(product(range(1, 4), range(1, 3)))[1:]
    layouts = [(p, w) for n in range(6) for p in combinations(squares, n) for w in squares]
    rng, verdicts = random.Random(0), set()
    for seed in range(80):
        world = World(random_cave((3, 2), seed=seed, pit_chance=0.15), "rocks")
        actions = rng.choices(
            ["Up", "Right", "Left", "Down", "Shoot", "Toss", "Step", "Step"], k=12
        )
        caves = [
            Cave(width=3, height=2, pits=p, wumpus=w, gold=world.cave.gold) for p, w in layouts
        ]
        state, first, deadly = world.initial, None, []
        fitting = [(World(cave, "rocks"), state) for cave in caves]
        for number, action in enumerate(actions, 1):
            seen = world.percept(state)
            fitting = [(w, w.step(s, action)) for w, s in fitting if w.percept(s) == seen]
            state = world.step(state, action)
            if deadly := [w.cave for w, s in fitting if s.is_over]:
                first = number
                break
        unsafe = first_unsafe_step(world, actions)
        assert (unsafe and unsafe.number) == first
        assert unsafe is None or unsafe.cave in deadly
        verdicts.add(unsafe and unsafe.hazard)
    assert verdicts == {None, "a pit", "the wumpus"}


@pytest.mark.parametrize(
    ("mistake", "failed"),
    [
        (("self.fire()  # on a rule", "pass  #"), ["KB rule after facts", "KB chaining"]),
        (("                        grown = True", ""), ["KB chaining"]),
        (("if bindings is not False", "if bindings"), ["KB ask with variables"]),
    ],
)
def test_a_knowledge_base_loses_the_marks_of_what_it_lacks(mistake, failed):
    submission = handed_in(wumpus.EXPECTED, changed(right.WUMPUS, *mistake))
    assert list(lost(knowledge.grade(LIMITS, submission).record())) == failed


def test_a_knowledge_base_of_another_shape_is_not_tested():
    other = changed(right.WUMPUS, "self, premises, conclusion", "self, rule")
    assert knowledge.grade(LIMITS, handed_in(wumpus.EXPECTED, other)) is None


def blocks_grade(source, seed, sizes=(5, 6)):
    problems = blocks.seeded_problems(1, seed=seed)
    return graded(blocks.assignment({n: problems[n] for n in sizes}, with_traps=True), source)


def test_a_right_search_falls_into_no_trap():
    grade = blocks_grade(right.BLOCKS, 0)
    assert (grade["score"], grade["fault"], grade["notes"]) == (4, None, [])


@pytest.mark.parametrize(
    ("seed", "mistake"),
    [
        (1, (right.DEADLOCKS, "2 * len(wrong)")),
        (2, (right.DEADLOCKS, "sum(1 + len(now[b]) for b in wrong)")),
        (3, (right.DEADLOCKS, "len(wrong)", "(len(plan) + h, h,", "(h, h,")),
    ],
)
def test_a_wrong_search_loses_every_point_for_optimal_plans(seed, mistake):
    grade = blocks_grade(changed(right.BLOCKS, *mistake), seed, sizes=(5, 7))
    assert lost(grade).keys() == {"N=5 optimal", "N=7 optimal"}


SEARCHING = """
from heapq import heappush, heappop
def heuristic(state, problem):
    frontier, seen = [(0, state)], set()
    while frontier:
        cost, state = heappop(frontier)
        if problem.is_goal(state):
            return cost
        if state not in seen:
            seen.add(state)
            for _, after, step in problem.successors(state):
                heappush(frontier, (cost + step, after))
    return float("inf")
"""


def test_a_crash_that_only_the_audit_meets_has_its_traceback():
    source = f"""{right.BLOCKS}
right = BlockWorldHeuristic.heuristic
BlockWorldHeuristic.heuristic = lambda self, goal: right(self, goal) // (len(self.state) < 5)
"""
    problems = {5: [parse_task("[[1, 2, 3, 4, 5]] -> [[1], [2, 3, 4, 5]]")]}
    grade = graded(blocks.assignment(problems, with_traps=False), source)
    [fault] = grade["faults"]
    assert grade["score"] == 2 and "ZeroDivisionError" in fault["traceback"]


def test_a_heuristic_that_searches_is_noted_and_keeps_its_points():
    assignment = heuristic.assignment([parse_cave(". . G\n. P W")])
    grade = graded(assignment, SEARCHING)
    assert grade["score"] == 10 and "runs a search" in grade["notes"][0]
    assert graded(assignment, right.HEURISTIC)["notes"] == []


def test_a_search_with_successors_of_its_own_is_noted():
    own = (
        right.BLOCKS
        + """
from functools import cache
@cache
def far(goal):
    found = {goal: 0}
    for s in (queue := [goal]):
        for a in s:
            rest = s - {a} | {a[1:]}
            for t in [rest - {b, ()} | {a[:1] + b} for b in s - {a} | {()}]:
                if t not in found:
                    found[t] = found[s] + 1
                    queue.append(t)
    return found
BlockWorldHeuristic.heuristic = lambda self, goal: far(goal.get_state())[self.get_state()]
"""
    )
    grade = blocks_grade(own, 0, sizes=[5])
    assert grade["score"] == 2 and "seems to run a search" in grade["notes"][0]


def test_a_right_maze_program_has_full_marks():
    grade = graded(maze.assignment(0), right.MAZE)
    assert (lost(grade), grade["score"], grade["variant"]) == ({}, 20, "DU-03-41")


def test_a_maze_program_loses_just_the_parts_that_are_wrong():
    source = changed(
        right.MAZE,
        *("queue.pop(0)", "queue.pop()"),
        *("100 * (ways", "0 * (ways"),
        *("(value - max(values)) / tau", "value / tau"),
        *("random.random() < epsilon", "random.random() > epsilon"),
        *("means[i]) / counts[i]", "means[i]) / (turn + 1)"),
        *("q.get(after, 0)", "max([q.get((state, a), 0) for a in world.actions(state)] or [0])"),
        *('if "U" in kind else None', "if False else None"),
    )
    found = lost(graded(maze.assignment(0), source + "\ndescend = restarts = uphill = anneal = 0"))
    assert len(found) == 12
    assert "OverflowError" in found["softmax"] and "the same steps give" in found["sarsa"]
    assert "jumps away, not" in found["distances"] and "pairs" in found["design"]


@pytest.mark.parametrize(
    ("function", "mistake", "words"),
    [
        ("descend", ("rise <= 0", "rise < 0"), "where the method gives"),
        ("descend", ("range(iterations)", "range(5 * iterations)"), "budget of 202"),
        ("descend", ("longest_jump(n, r, c) + 1)", "n)"), "legal jumps"),
        ("restarts", ("[random_maze(n) for", "[first for"), "fresh mazes, not 12"),
        ("uphill", ("    return best", "    return maze"), "the best that it evaluated"),
        ("uphill", ("rise, step: p", "rise, step: 1 - p"), "where the method gives"),
        ("anneal", ("t * decay**step", "t"), "where the method gives"),
    ],
)
def test_a_wrong_local_search_fails(function, mistake, words):
    [search] = [each for each in SEARCHES if each.function == function]
    search = replace(search, settings=[search.settings[-("best" in words)]])
    submission = handed_in(maze.EXPECTED, changed(right.MAZE, *mistake))
    searched = run(submission, "maze:searches", LIMITS, name=function, runs=search.runs(1), seed=2)
    mark = maze.mark_of(maze.Part(function, 2, search.judge, "searches", {}), searched)
    assert mark.score == 0 and words in mark.reason


def test_every_kind_of_variant_agrees_with_a_second_solver():
    student = {"__name__": "maze"}
    exec(right.MAZE, student)
    variants = {variant.changes: variant for variant in map(Variant.drawn, range(30))}
    assert len(variants) == 5
    for variant in variants.values():
        student["VARIANT"] = str(variant)
        assert Variant.parse(str(variant)) == variant
        assert all(student["variant_moves"](grid) == moves for grid, moves in variant.examples(0))


def test_right_rules_and_a_right_player_have_full_marks():
    grade = graded(game.assignment(game.PAWNS, 0, with_player=True), right.PAWNS, right.PLAYER)
    assert (grade["score"], grade["max_score"], grade["fault"]) == (20, 20, None)


def test_right_rules_in_epilog_have_full_marks():
    grade = graded(game.assignment(game.PAWNS, 0, with_player=False), right.EPILOG_PAWNS)
    assert (lost(grade), grade["score"]) == ({}, 10)


@pytest.mark.parametrize(
    ("mistake", "score", "words"),
    [
        (("wins(R) :- foe(R,O) & true(turn(O)) & ~free", ""), 8, "over in the reference"),
        (("terminal :- wins(R)", "terminal :- role(R)"), 2, "too little of the game"),
        (("side(c,b)", ""), 4, "only in the reference"),
        ((" & true(at(X,N,none))", ""), 4, "only in yours"),
        (("role(R) & ~wins(R)", "~wins(R)"), 0, "line 26"),
    ],
)
def test_wrong_rules_get_the_line_that_differs(mistake, score, words):
    grade = graded(
        game.assignment(game.PAWNS, 0, with_player=False), changed(right.PAWNS, *mistake)
    )
    assert (grade["score"], words in grade["summary"]) == (score, True), grade["summary"]


@pytest.mark.parametrize(
    ("player", "most"),
    [
        (starter("game", "player.py"), 2),
        (changed(right.PLAYER, "move, 99)", "move, 1)"), 5),
        (changed(right.PLAYER, "= min(", "= max("), 6),
        ("def choose(game, state, role): return 'resign'", 0),
    ],
)
def test_a_wrong_player_stays_low_on_the_ladder(player, most):
    marks, _ = ladder.climb(game.PAWNS, 0, LIMITS, handed_in(game.PLAYER, player))
    assert sum(mark.score for mark in marks) <= most

"""Each grader, with a right solution and typical wrong ones."""

import json
import random
from dataclasses import replace
from itertools import combinations, product
from pathlib import Path

import pytest

import gofai
from gofai.blocks import parse_task
from gofai.course.blocks_eval import WORKED_STUDENT
from gofai.course.grading.downloads.people import Handin
from gofai.course.grading.marks import Grade, Part, with_practice
from gofai.course.grading.rubrics import (
    blocks,
    design,
    game,
    heuristic,
    ladder,
    learning,
    maze,
    search,
    trees,
    wumpus,
)
from gofai.course.grading.rubrics.fairness import seeded_caves
from gofai.course.grading.rubrics.local_search import SEARCHES
from gofai.course.grading.rubrics.safety import first_unsafe_step
from gofai.course.grading.rubrics.traps import traps
from gofai.course.grading.rubrics.variants import Variant
from gofai.course.grading.runs.process import Limits, run
from gofai.course.handouts import starter
from gofai.maze import features
from gofai.search import game_tree, verify_leaves
from gofai.search.pruning import SLIPS
from gofai.wumpus import Cave, World, parse_cave, random_cave
from tests.cli.test_grade import script
from tests.course import solutions as right
from tests.course.solutions import changed

pytestmark = pytest.mark.slow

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
        search.assignment(0),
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
    grade = graded(
        wumpus.assignment([cave], None, LIMITS, rubric="caves"), script(actions, then=then)
    )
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


def test_a_crash_in_every_game_is_one_fault():
    assignment = wumpus.assignment(seeded_caves(2), None, LIMITS)
    [fault] = graded(assignment, f"1 / 0\n{starter('wumpus')}")["faults"]
    assert (fault["kind"], fault["count"]) == ("crash", 2)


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
    ],
)
def test_a_knowledge_base_loses_the_marks_of_what_it_lacks(mistake, failed):
    assert list(lost(wumpus_grade(changed(right.WUMPUS, *mistake)))) == failed


def wumpus_grade(source):
    return graded(wumpus.assignment([parse_cave(". G W")], None, LIMITS), source)


@pytest.mark.parametrize(
    ("opening", "words"),
    [
        ("", "uses no class"),
        (right.WUMPUS.partition("def cells")[0], "uses no class"),
        (
            right.WUMPUS.partition("def cells")[0] + "KnowledgeBase().ask(('A',))\n",
            "plays the same",
        ),
    ],
    ids=["none", "left in the file", "asked for show"],
)
def test_a_knowledge_base_that_the_agent_does_not_use_earns_nothing(opening, words):
    grade = wumpus_grade(opening + script("Step PickUp Shoot Left Step Exit"))
    assert (grade["score"], grade["max_score"], words in grade["summary"]) == (900, 1100, True)


def test_an_old_record_keeps_the_marks_that_it_had():
    submission = handed_in(wumpus.EXPECTED, script("Step PickUp Shoot Left Step Exit"))
    assignment = wumpus.assignment([parse_cave(". G W")], None, LIMITS)
    record = assignment.grade(LIMITS, submission)
    games, *tested = ({k: v for k, v in m.items() if k != "secret"} for m in record["marks"])
    old = {"student": "ann", "summary": "won", "marks": [games]}
    for knowledge, score in (None, 1100), (old | {"marks": tested}, 900):
        grade = assignment.finish(Grade.from_record(old | {"knowledge": knowledge}), submission)
        assert (grade.score, grade.max_score) == (score, 1100)


SHOOTS_EARLY = changed(right.WUMPUS, "len(lairs) == 1", "lairs")


def test_a_slip_costs_an_agent_the_same_under_every_seed():
    def score(source, seed):
        caves, fixed = seeded_caves(2, seed=seed), seeded_caves(5, seed=wumpus.FIXED_SEED)[3:]
        grade = graded(wumpus.assignment(caves, None, LIMITS, rubric="caves", fixed=fixed), source)
        return grade["score"], [
            parse_cave(json.dumps(m["details"]["cave"])) for m in grade["marks"]
        ]

    assert score(SHOOTS_EARLY, 1) == score(SHOOTS_EARLY, 2) < (1100,)
    assert score(right.WUMPUS, 1) == (1100, seeded_caves(2, seed=1))


@pytest.mark.parametrize(
    "opening",
    [
        "import os; os.mkdir('logs')",
        "import os\nif os.path.exists('seen'): raise SystemExit\nopen('seen', 'w')",
        "import sys; sys.stdout.close(); sys.stdout = open('trace.txt', 'x')",
    ],
    ids=["crashes", "plays otherwise", "redirects its output"],
)
def test_what_an_agent_leaves_behind_does_not_spoil_its_next_game(opening):
    assignment = wumpus.assignment([parse_cave(". G W")] * 2, None, LIMITS, rubric="caves")
    grade = graded(assignment, f"{opening}\n{script('Step PickUp Shoot Left Step Exit')}")
    assert (grade["score"], grade["faults"]) == (1100, [])


def test_an_agent_that_catches_every_exception_is_still_stopped():
    retrying = "while True:\n  try: take_action(world, next(plan))\n  except: plan = iter(['Up'])"
    source = script("", then=f"plan = iter('Step PickUp Shoot Left Step Exit'.split())\n{retrying}")
    grade = graded(
        wumpus.assignment([parse_cave(". G W")] * 2, None, LIMITS, rubric="caves"), source
    )
    assert (grade["score"], grade["faults"]) == (1100, [])


def test_both_parts_are_marked_in_one_run_by_one_agent_or_two():
    caves = [parse_cave(". G W")]
    assignment = wumpus.assignment(caves, None, LIMITS, rubric="caves", part_2=caves)
    first = script("Step PickUp Shoot Left Step Exit")
    second = script("Toss Step PickUp Left Step Exit", module="updatewumpusNowWithRocks")
    assert graded(assignment, first)["score"] == 1100
    assert list(lost(graded(assignment, first, second))) == ["part 2, cave 1"]


def blocks_grade(source, seed, sizes=(5, 6)):
    problems = blocks.seeded_problems(1, seed=seed)
    return graded(blocks.assignment({n: problems[n] for n in sizes}, with_traps=True), source)


EVALUATES_ALL = """
            if any(c.heuristic(goal) < world.heuristic(goal) for _, c in pairs):
                if (move, child) != min(pairs, key=lambda pair: pair[1].heuristic(goal)):
                    continue
            plan = plans"""
NO_SEARCH = """
def search(self, world, goal):
    then, plan = towers(goal), []
    while world != goal:
        wrong = [s for s in sorted(world.get_state()) if s[1:] != then[s[0]]]
        ready = [s for s in wrong if not then[s[0]] or then[s[0]] in world.get_state()]
        tall = sorted((s for s in wrong if s[1:]), key=lambda s: (set(s).isdisjoint(then[s[0]]), len(s)))
        plan.append((ready[0][0], (*then[ready[0][0]], 0)[0]) if ready else (tall[0][0], 0))
        world.apply(plan[-1])
    return plan
AStar.search = search
"""  # noqa: E501


@pytest.mark.parametrize(
    "source",
    [
        right.BLOCKS,
        changed(
            right.BLOCKS,
            *(right.DEADLOCKS, "len(wrong)", "len(plan) + h, h,", "len(plan) + h, -len(plans),"),
            *("def estimate", "import functools\n@functools.cache\ndef estimate"),
            *("child.heuristic(goal)", "estimate(child, goal)"),
        ),
        changed(
            right.BLOCKS,
            *("in world.get_neighbors():", "in (pairs := world.get_neighbors()):"),
            *("\n            plan = plans", EVALUATES_ALL),
            *("def estimate", "import functools\n@functools.cache\ndef estimate"),
            *(right.DEADLOCKS, "len(wrong)"),
        ),
        WORKED_STUDENT.read_text(),
    ],
    ids=["plain", "bypasses the method", "drops evaluated moves", "makes only useful moves"],
)
def test_a_right_search_of_any_style_falls_into_no_trap(source):
    grade = blocks_grade(source, 0, sizes=(5,))
    assert (lost(grade), grade["fault"], grade["notes"]) == ({}, None, [])


@pytest.mark.parametrize("priority", ["(h, h,", "(len(plan) + 2 * h, h,"])
def test_a_search_that_is_not_a_star_loses_the_points_for_shortest_plans(priority):
    grade = blocks_grade(changed(right.BLOCKS, "(len(plan) + h, h,", priority), 0, sizes=(5, 8))
    assert lost(grade).keys() == {"N=5 optimal", "N=8 optimal"}
    assert "is not A* under its own heuristic: step" in lost(grade)["N=5 optimal"]


@pytest.mark.parametrize("ties", ["h", "-h", "len(plans)", "-len(plans)"])
def test_a_search_that_ignores_a_cheaper_path_is_exposed_however_it_breaks_ties(ties):
    def verdict(source):
        trial, given = blocks.detour_request()
        return blocks.ignored_path(run(handed_in(blocks.EXPECTED, source), trial, LIMITS, **given))

    source = changed(right.BLOCKS, "+ h, h,", f"+ h, {ties},")
    slip = changed(source, " or len(plan) < len(plans[child])", "")
    assert (verdict(source), verdict(slip)[:22]) == ("", "ignores a cheaper path")


def test_speed_is_judged_on_the_fixed_problems_alone():
    [task] = blocks.seeded_problems(1)[5]

    def score(slow_start):
        spin = f"while str(sorted(map(list, start.get_state()))) == {slow_start!r}: pass"
        source = changed(right.BLOCKS, "plans, frontier =", f"{spin}\n    plans, frontier =")
        source = changed(source, "map(list, start.get_state())", "s.tolist() for s in start.state")
        submission = handed_in(blocks.EXPECTED, source)
        grade = blocks.grade({5: [task]}, Limits(seconds=0.5), submission, with_traps=True)
        return grade.score, grade.fault

    starts = [str(sorted(map(list, each.start))) for each in (task, traps(5)[0])]
    assert list(map(score, starts)) == [(2, None), (0, "time")]


def test_a_solver_with_no_search_is_marked_on_its_plans_and_exposed():
    grade = blocks_grade(right.BLOCKS + NO_SEARCH, 5, sizes=(6, 8))
    assert lost(grade).keys() == {"N=6 optimal", "N=8 optimal"}
    assert "cannot be observed" in grade["notes"][0]


@pytest.mark.parametrize(
    ("seed", "mistake"),
    [
        (1, (right.DEADLOCKS, "2 * len(wrong)")),
        (2, (right.DEADLOCKS, "sum(1 + len(now[b]) for b in wrong)")),
    ],
)
def test_an_overestimate_loses_every_point_for_optimal_plans(seed, mistake):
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


def test_sarsa_may_rely_on_the_states_of_the_kits_world():
    source = changed(
        right.MAZE,
        *("decide(world.reset())", "decide(world.reset() and world.state())"),
        *("after = decide(state)", "after = None if state[1] == 18 else decide(state) or 1 / 0"),
    )
    played = run(handed_in(maze.EXPECTED, source), "maze:sarsa", LIMITS, settings=learning.SARSA)
    assert learning.judge_sarsa(played) == "right"


def test_a_maze_program_loses_just_the_parts_that_are_wrong():
    source = changed(
        right.MAZE,
        *("queue.pop(0)", "queue.pop()"),
        *("100 * (ways", "0 * (ways", "+ len(found.keys()", "- len(found.keys()"),
        *("(value - max(values)) / tau", "value / tau"),
        *("random.random() < epsilon", "random.random() > epsilon"),
        *("means[i]) / counts[i]", "means[i]) / (turn + 1)"),
        *("q.get(after, 0)", "max([q.get((state, a), 0) for a in world.actions(state)] or [0])"),
        *('if "U" in kind else None', "if False else None"),
    )
    found = lost(graded(maze.assignment(0), source + "\ndescend = restarts = uphill = anneal = 0"))
    assert len(found) == 13
    assert "OverflowError" in found["softmax"] and "the same steps give" in found["sarsa"]
    assert "jumps away, not" in found["distances"] and "black holes" in found["design: holes"]


@pytest.mark.parametrize(
    ("function", "mistake", "words"),
    [
        ("descend", ("rise <= 0", "rise < 0"), "leaves the energy the same"),
        ("descend", (" if k != maze[r][c]", ""), "may not draw the cell's old number"),
        ("descend", ("randrange(n * n - 1)", "randrange(1, n * n - 1)"), "the cell (0, 0)"),
        ("descend", ("range(iterations)", "range(5 * iterations)"), "budget of 202"),
        ("descend", ("longest_jump(n, r, c) + 1)", "n)"), "legal jumps"),
        ("restarts", ("[random_maze(n) for", "[first for"), "fresh mazes, not 12"),
        ("uphill", ("    return best", "    return maze"), "the best that it evaluated"),
        ("uphill", ("rise, step: p", "rise, step: 100 * p"), "where the method gives"),
        ("anneal", ("t * decay**step", "t"), "where the method gives"),
    ],
)
def test_a_wrong_local_search_fails(function, mistake, words):
    [search] = [each for each in SEARCHES if each.function == function]
    search = replace(search, settings=[search.settings[-("best" in words)]])
    submission = handed_in(maze.EXPECTED, changed(right.MAZE, *mistake))
    searched = run(submission, "maze:searches", LIMITS, **search.trial(1))
    mark = Part(function, 2).judged(search.judge, searched)
    assert mark.score == 0 and words in mark.reason


def test_the_mazes_of_a_design_pair_differ_in_one_quality():
    def qualities(text):
        found = features(design.grid_of(text))
        return found.moves, found.is_unique, len(found.black_holes), len(found.white_holes)

    sets = design.ONE_SOLUTION, design.NO_BLACK_HOLES, design.FEWER_WHITE_HOLES
    for quality, pairs in enumerate(sets, 1):
        for line in pairs.strip().splitlines():
            good, bad = map(qualities, line.split())
            assert [n for n in range(4) if good[n] != bad[n]] == [quality]
            assert good[1] and (quality == 1 or good[quality] < bad[quality])
    assert qualities(design.UNSOLVABLE)[0] is None


def test_a_constant_heuristic_earns_nothing_and_the_kit_gives_practice():
    secret, kit = (heuristic.assignment(heuristic.seeded_caves(1, seed=n, size=3)) for n in (1, 0))
    source = "def heuristic(state, problem): return int(not problem.is_goal(state))"
    grade = graded(with_practice(secret, kit, LIMITS), source)
    assert grade["score"] == 0 and "says too little" in grade["summary"]
    assert [
        (m["secret"], p["secret"]) for m, p in zip(grade["marks"], grade["practice"], strict=True)
    ] == [(True, False)] * 5


def test_a_heuristic_runs_the_same_races_under_every_seed():
    first, second, fixed = (heuristic.seeded_caves(1, seed=n, size=4) for n in range(3))
    grades = [
        graded(heuristic.assignment(c, fixed=fixed), right.HEURISTIC) for c in (first, second)
    ]
    assert lost(grades[0]) == lost(grades[1]) != {}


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


NEGAMAX = """
def alpha_beta(game, state, role, alpha=0, beta=100):
    if game.is_terminal(state):
        return game.goal(state, role)
    [other], best = set(game.roles) - {role}, -1
    for move in reversed(game.legal(state, role)):
        child = game.next(state, [move if each == role else "noop" for each in game.roles])
        best = max(best, 100 - alpha_beta(game, child, other, 100 - beta, 100 - max(alpha, best)))
        if best >= beta:
            break
    return best
"""


@pytest.mark.parametrize(
    ("source", "losses"),
    [
        (right.PLAYER + NEGAMAX, {}),
        (changed(right.PLAYER, "alpha >= beta", "alpha > beta"), {"alpha-beta leaves": "α > β"}),
        (right.PLAYER + "alpha_beta = minimax", {"alpha-beta leaves": "nothing is pruned"}),
        (right.PLAYER + "minimax = alpha_beta", {"minimax": "never looks at L2 of [40, [20, 30]]"}),
    ],
    ids=["negamax", "strict", "no pruning", "prunes in minimax"],
)
def test_minimax_and_alpha_beta_are_marked_by_their_leaves(source, losses):
    marks, _ = trees.marks(LIMITS, handed_in(game.PLAYER, source))
    found = {mark.name: mark.reason for mark in marks if not mark.is_full}
    assert found.keys() == losses.keys() and all(losses[name] in found[name] for name in found)


def test_each_slip_of_alpha_beta_shows_on_a_tree_of_the_kit():
    for slip in SLIPS.values():
        kit = map(game_tree, trees.KIT_TREES)
        assert not all(verify_leaves(t, slip.leaves(t), any_order=True).valid for t in kit)


def test_a_player_is_not_asked_for_a_forced_move():
    opening = "def choose(game, state, role):\n"
    source = changed(right.PLAYER, opening, f"{opening}    assert game.legal(state, role)[1]\n")
    assert all(
        m.is_full for m in ladder.marks(game.PAWNS, LIMITS, handed_in(game.PLAYER, source))[0]
    )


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
        ("def choose(game, state, role): return game.legal(state, role)[0]", 1),
        (changed(right.PLAYER, "move, 99)", "move, 1)"), 2.5),
        (changed(right.PLAYER, "= min(", "= max("), 3),
        ("def choose(game, state, role): return 'resign'", 0),
    ],
)
def test_a_wrong_player_stays_low_on_the_ladder(player, most):
    marks, _ = ladder.marks(game.PAWNS, LIMITS, handed_in(game.PLAYER, player))
    assert sum(mark.score for mark in marks) <= most

import pickle
from itertools import combinations, pairwise
from random import Random

import pytest

from gofai import InputError, blocks, maze, wumpus
from gofai.blocks.world import GROUND
from gofai.drawing import svg_of
from gofai.games import Game
from gofai.logic import KnowledgeBase, Proof, entails
from gofai.maze.pictures import maze_svg
from gofai.quiz.graphs import random_graph as quiz_graph
from gofai.search import (
    ALGORITHMS,
    Graph,
    SearchTree,
    audit,
    game_tree,
    graph_svg,
    romania,
    search_tree,
    solve,
)
from gofai.wumpus.pictures import cave_svg, known_svg
from tests.drawing.reading import NAMES, Box, Figure


def random_graph(seed):
    random = Random(seed)
    names = random.sample(NAMES, random.randint(1, 9))
    edges = {name: {} for name in names}
    for _ in range(random.randint(0, 2 * len(names))):
        a, b = random.choices(names, k=2)
        edges[a][b] = random.choice([1, 7, 12, 0.25, 1234567])
        if seed % 2:
            edges[b][a] = edges[a][b]
    return Graph(edges, names[0], names[-1], {name: random.randrange(300) for name in names})


def edges_shown(figure):
    """Follow the lines to their nodes. Each cost must lie on one line, or two halves of one."""

    def node_at(point):
        return next((name for name, box in figure.shapes.items() if box.holds(point, 5)), None)

    costs = [box for box in figure.labels if not any(map(box.meets, figure.shapes.values()))]
    lines = [points for points, _ in figure.lines[1:]]  # The first is the arrow at the start.
    tips, edges = figure.tips[1:], {}
    while lines:
        points = lines.pop(0) + [tips.pop(0) for _ in tips[:1]]
        is_two_way = len(figure.tips) == 1 or (
            lines and lines[0][0] == points[0] and not node_at(points[0])
        )
        if is_two_way and len(figure.tips) > 1:
            points = [tips.pop(0), *lines.pop(0)[::-1], *points]
        a, b = node_at(points[0]), node_at(points[-1])
        [cost] = [float(box.text) for box in costs if box.is_crossed_by(points)]
        assert {name for name, box in figure.shapes.items() if box.is_crossed_by(points)} <= {a, b}
        edges |= {(a, b): cost} | ({(b, a): cost} if is_two_way else {})
    return edges


@pytest.mark.parametrize("seed", range(24))
def test_a_graph_can_be_read_back_from_its_figure(seed):
    graph = random_graph(seed)
    figure = Figure(svg_of(graph)).check_labels()
    assert not any(a.meets(b) for a, b in combinations(figure.shapes.values(), 2))
    assert figure.shapes[graph.initial].holds(figure.tips[0], 5)
    assert {name: words[-1] for name, words in figure.words.items()} == {
        name: f"h={h}" for name, h in graph.estimates.items()
    }
    costs = {(a, b): cost for a, out in graph.edges.items() for b, cost in out.items()}
    assert edges_shown(figure) == costs


def test_the_arrow_at_the_start_is_not_inside_the_start_s_loop():
    edges = {"S": {"S": 3, "G": 1}, "G": {}}
    figure = Figure(svg_of(Graph(edges, "S", "G")))
    assert edges_shown(figure) == {("S", "S"): 3, ("S", "G"): 1}
    (arrow, _), (loop, _), _ = figure.lines
    middle = sum(loop) / len(loop)
    assert min(abs(point - middle) for point in [*arrow, figure.tips[0]]) > 20


def test_the_edges_of_a_question_s_graph_do_not_cross():
    def straddles(one, other):
        start, along = one[0], one[-1] - one[0]
        return ((other[0] - start) / along).imag * ((other[-1] - start) / along).imag < 0

    random = Random(1)
    for _ in range(15):
        figure = Figure(svg_of(quiz_graph(random, (2, 3, 1), 12)))
        lines = combinations([points for points, _ in figure.lines], 2)
        assert not any(straddles(a, b) and straddles(b, a) for a, b in lines)


def test_a_path_is_heavy_and_moves_nothing():
    plain, marked = Figure(svg_of(romania())), Figure(graph_svg(romania(), ["Sibiu", "Arad"]))
    assert plain.shapes == marked.shapes
    heavy = {name for name, style in marked.styles.items() if float(style["stroke-width"]) > 3}
    assert heavy == {"Arad", "Sibiu"}
    assert sum(float(style["stroke-width"]) > 3 for _, style in marked.lines) == 1


def test_a_large_graph_is_refused_and_its_result_shows_the_plan_alone():
    chain = Graph({str(n): {str(n + 1): 1} for n in range(60)}, "0", "60")
    assert chain._repr_svg_() is None
    with pytest.raises(InputError, match="at most 40 nodes, and this has 61"):
        svg_of(chain)
    text = Figure(svg_of(solve(chain, "bfs"))).check_labels().text
    assert "The problem is left out" in text and "first 30 actions" in text


@pytest.mark.parametrize(("seed", "algorithm"), list(enumerate(ALGORITHMS)))
def test_a_search_tree_is_legible_at_any_step(seed, algorithm):
    for graph, step in (
        (random_graph(seed), seed % 4),
        (random_graph(seed + 50), None),
        (romania(), None),
    ):
        tree = SearchTree(algorithm, step=step)
        solve(graph, algorithm, heuristic="given", watch=tree.watch, limit=300)
        Figure(svg_of(tree)).check_labels().check_lines()


@pytest.mark.parametrize("step", range(6))
def test_a_search_tree_holds_what_the_search_has_generated(step):
    tree = SearchTree("astar", step=step)
    order = solve(romania(), "astar", heuristic="given", watch=tree.watch).order
    figure = Figure(svg_of(tree))
    assert len(figure.lines) == sum(len(romania().edges[state]) for state in order[:step])
    assert figure.text.count("#") == step + 1  # The key has one.


def test_a_search_tree_says_what_it_leaves_out():
    tree = SearchTree("bfs")
    result = solve(wumpus.MissionProblem(), "bfs", watch=tree.watch)
    text = Figure(svg_of(tree)).text
    shown = text.count("#") - 1
    assert f"after {shown} expansions. The next {result.expanded - shown} do not fit" in text


def random_tree(random, depth):
    if depth == 0 or random.random() < 0.15:
        return random.choice([random.randrange(10), random.randint(-99999, 99999), 0.125])
    return [random_tree(random, depth - 1) for _ in range(random.randint(1, 3))]


@pytest.mark.parametrize("seed", range(16))
def test_a_game_tree_shows_its_cuts_and_keeps_still(seed):
    random = Random(seed)
    tree = game_tree(random_tree(random, 4))
    search = search_tree(tree)
    whole, part = (
        Figure(svg_of(shown)).check_labels().check_lines()
        for shown in (search, search.until(random.randrange(len(search.visits))))
    )
    leaves = range(len(tree.leaves))
    assert [n for n in leaves if "stroke-dasharray" in whole.styles[f"leaf-{n}"]] == search.pruned
    shown = [float(whole.words[f"leaf-{n}"][0].replace("\N{MINUS SIGN}", "-")) for n in leaves]
    assert shown == [leaf.utility for leaf in tree.leaves]
    for name, box in whole.shapes.items():
        here, there = box.centre, part.shapes[name].centre
        assert abs(here - whole.shapes["leaf-0"].centre - there + part.shapes["leaf-0"].centre) < 1
    assert "α" not in Figure(svg_of(tree)).text


def test_the_textbooks_tree():
    figure = Figure(svg_of(search_tree(game_tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]))))
    assert [figure.words[name] for name in "ABCD"] == [["3"], ["3"], ["≤2"], ["2"]]
    assert "C ≤2 α=3 β=2" in figure.text
    with pytest.raises(InputError, match="at most 81 leaves"):
        svg_of(game_tree([[1] * 10] * 9))


@pytest.mark.parametrize("seed", range(8))
def test_a_proof_is_legible_or_says_what_it_leaves_out(seed):
    random, proofs = Random(seed), []
    for number in range(6 * seed + 1):
        premises = random.sample(proofs[-6:], min(len(proofs), random.randint(0, 3)))
        proofs.append(
            Proof(f"<{number}> {random.choice(NAMES)}", random.choice(NAMES), (*premises,))
        )
    steps = proofs[-1].walk()
    text = Figure(svg_of(proofs[-1])).check_labels().check_lines().text
    missing = sum(step.text.split()[0] not in text for step in steps)
    assert f"room: {missing} step" in text if missing else "Left out" not in text


def test_a_long_proof_is_cut_short():
    kb = KnowledgeBase("A0\n" + "".join(f"A{n} => A{n + 1}\n" for n in range(200)))
    text = Figure(svg_of(kb.why("A200"))).text
    assert f"room: {201 - text.count('by A')} steps" in text


def test_a_refutation_ends_in_the_empty_clause_below_its_unifiers():
    found = entails("∀x Man(x) => Mortal(x)\nMan(Socrates)", "Mortal(Socrates)")
    figure = Figure(svg_of(found)).check_labels().check_lines()
    height = {label.text: label.top for label in figure.labels}
    assert height["□"] > height["Man(Socrates)"] and "{?x/Socrates}" in figure.text


@pytest.mark.parametrize("seed", range(4))
def test_a_cave_shows_its_things_in_their_squares_and_each_step(seed):
    cave, random, path = wumpus.random_cave((3 + seed, 4), seed=seed), Random(seed), [(1, 1)]
    while len(path) < 150:
        x, y = path[-1]
        path.append(
            random.choice(
                [s for s in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] if s in cave]
            )
        )
    figure = Figure(cave_svg(cave, path=path)).check_labels()
    assert {name for name, words in figure.words.items() if "P" in words} == {
        f"{x},{y}" for x, y in cave.pits
    }
    assert len(figure.tips) == len({*pairwise(path)})
    assert figure.shapes["1,1"].top > figure.shapes["1,2"].top


def test_a_question_shows_only_what_was_perceived():
    percepts = {(1, 1): [], (2, 1): ["Stench", "Breeze", "Glitter", "Bump"]}
    figure = Figure(
        known_svg((3, 2), percepts, marks={(2, 1): "OK", (3, 1): "P? W? maybe"})
    ).check_labels()
    assert {name: words for name, words in figure.words.items() if words} == {
        "2,1": [*percepts[2, 1], "OK"],
        "3,1": ["P? W? maybe"],
    }
    assert {name for name, style in figure.styles.items() if style["fill"] == "#ffffff"} == {
        "1,1",
        "2,1",
    }


def test_a_maze_shows_a_distance_under_a_jump():
    small = maze.Maze.of([[2, 1, 2], [1, 1, 2], [2, 1, 0]])
    figure = Figure(maze_svg(small, distances={(0, 0): 0, (0, 2): 1, (1, 1): None})).check_labels()
    assert [figure.words[cell] for cell in ("0,0", "0,2", "1,1")] == [["2", "0"], ["2", "1"], ["1"]]
    Figure(svg_of(solve(maze.MazeProblem(maze.EXAMPLE), "bfs"))).check_labels()


@pytest.mark.parametrize("size", [1, 4, 9, 16, 40])
def test_a_plan_has_a_frame_for_each_move_or_says_why_not(size):
    plain = blocks.random_task(size, seed=size)
    names = {block: "W" * (block % 3 * 6) + f"b{block}" for block in plain.start.blocks}
    task = blocks.Task(
        *([[names[b] for b in stack] for stack in end] for end in (plain.start, plain.goal))
    )
    solution = blocks.solve(task, method="greedy")
    figure = Figure(svg_of(solution)).check_labels()
    places = [label for label in figure.labels if label.text == names[1]]
    assert len(places) == (2 if "Too large" in figure.text else solution.length + 1)
    assert ("Too large" in figure.text) == (size > 16 or solution.length > 24)


def test_the_last_frame_of_a_plan_is_the_goal():
    figure = Figure(svg_of(blocks.solve(blocks.EXAMPLE)))
    last = {box.text: box for box in figure.labels}
    for block, below in blocks.EXAMPLE.goal.supports.items():
        if below != GROUND:
            _, left, top, right, bottom = last[str(block)]
            assert Box("", left, top + 32, right, bottom + 32).meets(last[str(below)])


def test_an_audit_gives_its_verdict_in_the_problems_words():
    mission = wumpus.MissionProblem()
    good, bad = (Figure(svg_of(audit(mission, h))).check_labels().text for h in ("turns", "triple"))
    assert "Admissible: yes. Consistent: yes." in good
    assert "Admissible: no." in bad and "Consistent: no. From [" in bad
    assert "not proven" in svg_of(audit(mission, "turns", max_states=5))


def test_a_result_pickles_without_its_problem():
    class Local:
        initial = 0

        def is_goal(self, n):
            return n == 2

        def successors(self, n):
            yield "add", n + 1, 1

    result = solve(Local(), "bfs")
    copy = pickle.loads(pickle.dumps(result))
    assert copy == result and Figure(svg_of(copy)).text.startswith("0 add 1 add 2")


@pytest.mark.parametrize("engine", ["interpreter", pytest.param("circuit", marks=pytest.mark.slow)])
def test_a_game_state_draws_itself_and_is_still_a_plain_value(engine):
    game = Game.load("tictactoe", engine=engine)
    state = game.next(game.initial, ["(mark 1 3)", "noop"])
    labels = {label.text: label for label in Figure(state._repr_svg_()).check_labels().labels}
    assert labels["x"].left > labels["(control black)"].centre.real and labels["x"].top < 100
    copy = pickle.loads(pickle.dumps(state))
    assert type(copy) in (bytes, frozenset) and {state: 1}[copy] == 1
    assert game.facts(copy) == game.facts(state)

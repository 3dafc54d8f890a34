"""The keys, held to brute force, and the judges, held to the keys and the slips."""

import json
from functools import cache
from itertools import combinations, count, product
from pathlib import Path
from random import Random

import pytest

from gofai import InputError
from gofai.blocks import Stacks
from gofai.logic import Theory
from gofai.quiz import make_question
from gofai.quiz.search import SearchQuestion
from gofai.quiz.wumpus import WumpusQuestion
from gofai.search import Graph, parse_graph, romania, solve
from gofai.search.runs import all_expansion_orders
from gofai.search.slips import SLIPS
from gofai.wumpus import cave_axioms, random_cave
from tests.search.graphs import true_distances

ALGORITHMS = "bfs", "dfs", "ucs", "greedy", "astar"
KINDS = [("search", name) for name in ALGORITHMS] + [("logic", "chaining"), ("logic", "resolution")]
KINDS += [(topic, None) for topic in ("heuristic", "tree", "wumpus", "game", "maze", "blocks")]


@cache
def questions(topic, algorithm=None):
    return [make_question(topic, seed, algorithm=algorithm) for seed in range(4)]


@pytest.mark.parametrize(("topic", "algorithm"), KINDS)
def test_the_key_is_right_and_every_slip_is_wrong_and_named(topic, algorithm):
    for question in questions(topic, algorithm):
        key = json.loads(json.dumps(question.as_dict()))["answer"]
        assert question.judge(key).valid
        for made in question.wrong_answers().values():
            verdict = question.judge(key | made)
            assert verdict.reason
            assert verdict.slip


@pytest.mark.parametrize(("topic", "algorithm"), KINDS)
def test_each_beginning_of_an_answer_is_accepted_and_each_wrong_item_explained(topic, algorithm):
    question = questions(topic, algorithm)[0]
    for name, _, kind, options in question.parts:
        right = question.answer[name]

        def judged(given, complete=False, name=name):
            return question.judge_part(name, question.answer | {name: given}, complete=complete)

        if kind in ("number", "yes or no"):
            assert judged(not right if kind == "yes or no" else right + 1).reason
            continue
        for size in range(len(right)):
            begun = dict(list(right.items())[:size]) if kind == "table" else right[:size]
            assert (judged(begun).valid, judged(begun, complete=True).step) == (True, size + 1)
        for item in options:
            verdict = judged({item: 99} if kind == "table" else [item])
            assert verdict.valid == (kind == "set" and item in right)
        if kind == "order":
            assert judged([*right, right[-1]]).step == len(right) + 1


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_search_keys_are_those_of_a_naive_search(algorithm):
    for question in questions("search", algorithm):
        graph = parse_graph(question.listing)
        frontier, order = [("S", 0, ["S"])], []
        while "G" not in order:
            keys = {
                "ucs": lambda n: (n[1], n[0]),
                "greedy": lambda n, h=graph.estimate: (h(n[0]), n[0]),
                "astar": lambda n, h=graph.estimate: (n[1] + h(n[0]), n[0]),
            }
            frontier.sort(key=keys.get(algorithm, lambda n: 0))
            (node, g, path), *frontier = frontier
            if node not in order:
                order.append(node)
                children = [(b, g + c, [*path, b]) for b, c in sorted(graph.edges[node].items())]
                if algorithm == "bfs" and "G" in graph.edges[node]:
                    frontier, children = [], [child for child in children if child[0] == "G"]
                frontier = children + frontier if algorithm == "dfs" else frontier + children
        assert question.answer == {"order": order, "path": path, "cost": g}


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_no_slip_gives_the_key_s_order_under_any_tie_breaking(algorithm):
    for question, slip in product(questions("search", algorithm), SLIPS[algorithm].values()):
        assert question.answer["order"] not in all_expansion_orders(
            question.graph, question.graph.estimate, slip
        )


def test_a_depth_first_key_is_also_that_of_graph_search():
    for seed in range(10):
        question = make_question("search", seed, algorithm="dfs")
        found = solve(question.graph, "dfs-graph", alphabetical=True)
        assert [found.order, found.states] == [question.answer[part] for part in ("order", "path")]


def test_a_queue_for_a_stack_gives_what_a_queue_gives():
    edges = {"S": {"A": 1, "B": 1}, "A": {"D": 1}, "B": {"C": 1, "D": 1}, "C": {}, "D": {"G": 1}}
    [made] = SearchQuestion(Graph(edges, "S", "G"), "dfs").wrong_answers().values()
    assert made == {"order": list("SABDCG"), "path": list("SADG")}


def test_any_tie_breaking_is_accepted_with_the_path_that_it_finds():
    edges = {"S": {"A": 1, "B": 2}, "A": {"G": 1}, "B": {"G": 5}, "G": {}}
    question = SearchQuestion(Graph(edges, "S", "G"), "dfs")
    assert question.judge({"order": list("SBG"), "path": list("SBG"), "cost": 7}).valid
    assert question.judge({"order": list("SBG"), "path": list("SAG"), "cost": 2}).step == 2
    assert SearchQuestion(romania()).answer["cost"] == 418


def test_heuristic_keys_are_those_of_bellman_and_ford():
    for question in questions("heuristic"):
        graph, h = question.graph, question.graph.estimate
        over = sorted(node for node, cost in true_distances(graph).items() if h(node) > cost)
        drops = [f"{a}→{b}" for a, b, cost in question.given_json["edges"] if h(a) - h(b) > cost]
        assert list(question.answer.values()) == [over, not over, sorted(drops), not drops]


def test_resolution_keys_are_those_of_truth_tables():
    for question in questions("logic", "resolution"):
        worlds = [set(world) for world in product(*((s, f"~{s}") for s in "PQRST"))]
        models = [world for world in worlds if all(world & clause for clause in question.clauses)]
        assert set(question.answer["follows"]) == set.intersection(*models)


def test_wumpus_keys_are_those_of_all_caves():
    squares = list(product(range(1, 5), repeat=2))
    for question in questions("wumpus"):
        unvisited = [square for square in squares if square not in question.visited]

        def fits(things, word, question=question):
            return all(
                any(abs(x - a) + abs(y - b) == 1 for a, b in things) == (word in words)
                for (x, y), words in question.percepts.items()
            )

        pits = (
            each for n in range(11) for each in combinations(unvisited, n) if fits(each, "Breeze")
        )
        risky = {s for each in pits for s in each} | {s for s in unvisited if fits([s], "Stench")}
        assert question.answer["safe"] == [f"{x},{y}" for x, y in unvisited if (x, y) not in risky]


def test_wumpus_keys_are_those_of_entailment_in_any_cave():
    for seed in range(12):
        cave = random_cave((3 + seed % 3, 4), seed=seed)
        question, theory = (
            WumpusQuestion.explored(cave, Random(seed)),
            Theory(cave_axioms(cave.size)),
        )
        for (x, y), words in question.percepts.items():
            breeze, stench = ("" if word in words else "~" for word in ("Breeze", "Stench"))
            here = f"(Cell {x}{y})"
            theory.tell(f"{breeze}Breeze{here} & {stench}Nasty{here} & ~Pit{here} & ~Wumpus{here}")
        assert question.answer["safe"] == [
            f"{x},{y}"
            for x, y in cave.squares()
            if (x, y) not in question.visited
            and theory.entails(f"~Pit(Cell {x}{y}) & ~Wumpus(Cell {x}{y})")
        ]


def test_large_and_precise_costs_keep_their_digits():
    graph = Graph(
        {"S": {"A": 12345678901}, "A": {"G": 1234567}, "G": {}}, "S", "G", {"S": 0.1234567}
    )
    question = SearchQuestion(graph, "ucs")
    assert parse_graph(question.listing) == graph
    assert question.written(question.parts[2], question.answer["cost"]) == "12346913468"
    wrong = question.judge(question.answer | {"cost": 12346913467})
    assert wrong.reason == "the path costs 12345678901 + 1234567 = 12346913468"
    assert "─12345678901→ A ─1234567→" in graph.picture(["A", "G"])


def test_block_keys_are_as_short_as_breadth_first_search_finds():
    question = questions("blocks")[0]
    layer = seen = {Stacks(question.given_json["start"])}
    for length in count():
        if Stacks(question.given_json["goal"]) in layer:
            assert length == len(question.answer["plan"])
            break
        layer = {state.after(move) for state in layer for move in state.moves()} - seen
        seen = seen | layer


@pytest.mark.parametrize("answers", [{}, {"pruned": "1"}, {"pruned": [99]}, {"pruned": [[1]]}])
def test_an_answer_of_the_wrong_shape_is_refused(answers):
    with pytest.raises(InputError):
        questions("tree")[0].judge(answers)


def test_a_sheet_and_its_key_are_apart_and_names_stay_text(gofai):
    Path("class.csv").write_text("Name,ID\n<b>Wei Li</b>,1\nWei Li,2\n")
    done = gofai(
        "quiz",
        "tree",
        "maze",
        "--count",
        1,
        "--seed",
        4711,
        "--roster",
        "class.csv",
        "-o",
        "q.html",
    )
    sheet, key = (Path(name).read_text("utf-8") for name in ("q.html", "q-key.html"))
    assert (done.status, sheet.count("Question 2"), "&lt;b&gt;Wei Li" in sheet) == (0, 2, True)
    assert [("seed 4711" in text, "Common mistake" in text) for text in (sheet, key)] == [
        (False,) * 2,
        (True,) * 2,
    ]


def test_a_student_s_sheet_depends_only_on_the_seed_and_their_id(gofai):
    def problems(roster, seed):
        done = gofai(
            "quiz", "game", "--count", 1, "--seed", seed, "--roster", "-", "--json", stdin=roster
        )
        return [record["problem"] for record in done.records]

    first, second = problems("Name,ID\nWei Li,1\nWei Li,2\n", 1)
    assert first != second
    assert problems("Name,ID\nLi Wei,2\n", 1) == [second] != problems("Name,ID\nLi Wei,2\n", 2)


@pytest.mark.slow
def test_every_topic_prints_and_typesets_its_key(gofai):
    topics = "search", "heuristic", "tree", "logic", "wumpus", "game", "maze", "blocks"
    assert gofai("quiz", *topics, "--answers", "--count", 1).out.count("Common mistake") == 8
    gofai("quiz", *topics, "--count", 1, "-o", "exam.pdf")
    assert Path("exam-key.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_key_of_any_graph_keeps_the_stated_conventions(algorithm):
    """These have cycles, ties, dead ends, inconsistent estimates and often no solution."""
    for seed in range(60):
        rng, nodes = Random(seed), "SABCDEG"
        edges = {a: {b: rng.randint(0, 3) for b in nodes if rng.random() < 0.3} for a in nodes}
        graph = Graph(edges, "S", "G", {node: rng.choice([0, 1, 2, 5, 7]) for node in nodes})
        question = SearchQuestion(graph, algorithm)
        order = question.answer["order"]
        assert question.judge(question.answer).valid
        assert len(set(order)) == len(order) or "waits again" in question.text
        if algorithm in ("bfs", "ucs", "astar"):
            found = solve(graph, algorithm, heuristic=graph.estimate, alphabetical=True)
            assert (order, question.answer["cost"]) == (found.order, found.cost)

import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofai import InputError
from gofai.errors import listening
from gofai.search import Graph, parse_graph, romania
from gofai.search.graphs import parse_estimates

EDGES = {"S": {"New Town": 1.5}, "New Town": {"S": 1.5, "G": 3}, "G": {"New Town": 3}}


@pytest.mark.parametrize(
    "text",
    [
        "S, New Town, 1.5\nNew Town, G, 3\nh(S) = 4",
        'S "New Town" 1.5  # a comment\n"New Town" G 3\nh(S)=4',
        "S -- New Town: 1.5\nNew Town <-> G 3\nh(S) = 4",
        "From;To;Cost;h\r\nS;New Town;1,5;4\r\n;;;\r\nNew Town;G;3;\r\n",
        "My roads,,\n\nweight,source,target\n1.5,S,New Town\n3,New Town,G\nnode,h\nS,4",
        "from\tto\tDistance (km)\nS\tNew Town\t1.5\nNew Town\tG\t3\nh(S) = 4",
        "| from | to | cost | h |\n|---|---|---|---|\n| S | New Town | 1.5 | 4 |\n|New Town|G|3||",
    ],
)
def test_spellings_of_one_graph(text):
    assert parse_graph(text) == Graph(EDGES, "S", frozenset("G"), {"S": 4})


def test_settings():
    graph = parse_graph("directed: yes\nstart: b\ngoal: a\ngoal: c\na -> b\nb c 2\nb c 5")
    assert graph == Graph({"a": {"b": 1}, "b": {"c": 2}, "c": {}}, "b", frozenset("ac"))


def test_estimates_go_with_their_goal():
    assert romania().between("Iasi").estimate("Iasi") == 226
    assert romania().between(goal="Craiova").heuristics == {}


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a b 1\nb c -2", 2, "a cost must be a number"),
        ("a b 1\nNew Town c 2", 2, "use commas"),
        ("a b 1\n\ngoal: z", 3, "no edge touches 'z'"),
        ("a b 1\nh(a) = 1\nh(a) = 2", 3, "already given"),
        ("a;b;1,234", 1, "ambiguous"),
        ("from,to,cost\na,b,", 2, "no cost"),
        ("version: 2\na b", 1, "version 1"),
        ("# nothing", None, "no edges"),
    ],
)
def test_faults_name_their_line(text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        parse_graph(text)
    assert caught.value.line == line


PIECES = [*'ab 1,;|\t"\n#-', "->", "h(a)=", "from,to", "node,h", "goal:", "1e999", "nan"]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_a_graph_or_an_input_error(text):
    try:
        graph = parse_graph(text)
    except InputError as error:
        assert error.cause
    else:
        assert {graph.initial, *graph.goals} <= graph.edges.keys()


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("start S\nS G 2", 1),
        ("S G 2\nS 3", 2),
        ("My map\nA B 3\nB C 4", 1),
        ("A C\nA B 2\nB C 2", 1),
        ("P Q 1\nfrom,to,cost\nP,R,9", 1),
        ("from,to,km\nP,Q,5\nQ,R,2,500", 3),
        ("P;Q;5\nQ;R;2.500", 2),
        ("from,to,price\nP,Q,$5", 2),
        ("from,to,hours,euros\nP,Q,1,2", 1),
        ("from,to,type\nP,Q,Directed\nQ,R,Sideways", 3),
        ("from,cost\nP,2", 2),
        ("Gate 4 -> Gate 5", 1),
        ("P -> Q -> R", 1),
        ("P --2--> Q", 1),
        ("P <- Q 2", 1),
        ("1 -> 2, 3", 1),
        ("P Q 1\nh P 3", 2),
        ("P Q 1\nP = 3", 2),
        ("P Q 1\nP: 3", 2),
        ("road(p,q).", 1),
        ("('P', 'Q', 3),", 1),
        ("p sp 2 1\na 1 2", 2),
        ("P -> Q 3km\nQ -> R 4km", 1),
        ("P -> Q R\nQ -> R", 1),
        ("P -3-> Q\nQ -4-> R", 2),
        ("1. P -> Q\n2. Q -> R", 2),
        ("Gate 1 -> Hall\nHall -> Gate 2", 1),
        ("P,Q 3\nQ,R 4", 1),
        ("P -> {Q, R}", 1),
        ("P -> Q 3 // a road", 1),
        ("P Q l0\nQ R 3", 1),
        ("0 1 5\n1 0 1\n5 1 0", 1),
        ("P Q\nQ R\nP 3\nQ 2\nR 0", 3),
        ("town,guess\nP,3\nR,0", 2),
        ("P Q 1\nH P 3\nH Q 0", 2),
        ("end: R\nP: Q R", 1),
        ("P: Q-1 R-2\nQ: R-1", 1),
        ("P: Q 3 h=4\nQ: R 1", 1),
        ("1: 2 5, 3 1", 1),
        ("digraph {\nP -> Q\nQ -> }", 3),
        ("digraph {\nP -> Q\nQ -> R [label=-1] }", 3),
        ("P Q 1\nQ R", 2),
        ("4 3\n1 2\n2 3\n3 4", 1),
        ("Start node: P\nP: Q\nQ: R", 1),
        ("graph LR\nP --> Q\nQ --> R", 1),
        ("P: Q\nQ: R\nR: none", 3),
        ("P: Q 1 h 3\nQ: R 1 h 1", 1),
        ("Pier -> Quay 75 km\nQuay -> Road 4 km", 1),
        ("Pier -> Quay with cost 3\nQuay -> Road with cost 4", 1),
        ("P -> Q - 3\nQ -> R - 4", 1),
        ("My map\nP -> Q (2)", 1),
        ("1: 2,13 3,14", 1),
        ("P\nR\nP: Q,1 R,4\nQ: R,1\nR:", 1),
        ("P Q 1\nEdges:\nQ R 1", 2),
        ('P,Q,1\n"Q,R,1', 2),
    ],
)
def test_a_line_that_only_looks_like_an_edge_is_refused(text, line):
    with pytest.raises(InputError, match=f"line {line}"):
        parse_graph(text)


def test_a_hyphen_joins_two_nodes_only_before_a_cost():
    assert parse_graph("S-A 3\nA - G: 2").edges["A"] == {"S": 3, "G": 2}
    assert parse_graph("Cluj-Napoca Sibiu 3").initial == "Cluj-Napoca"


def test_the_goal_is_not_guessed_to_be_the_start():
    assert parse_graph("a b\nb c\nc a").goals == {"c"}


ONE_WAY = {"P": {"Q": 2, "R": 9}, "Q": {"R": 2.5}, "R": {}}
BOTH_WAYS = {"P": {"Q": 2, "R": 9}, "Q": {"P": 2, "R": 2.5}, "R": {"P": 9, "Q": 2.5}}


def read(text, **options):
    notes = []
    with listening(notes.append):
        graph = parse_graph(text, **{"start": "P", "goal": "R"} | options)
    return graph, "\n".join(map(str, notes))


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("P --> Q 2\nP ---> R: 9\nQ → R (2.5)", ONE_WAY),
        ("P -> Q (2), R [9]\nQ -> R, 2,5", ONE_WAY),
        ("P: Q 2, R 9\nQ: R(2.5)\nR:", ONE_WAY),
        ("P: Q 2 R 9\nQ: R 2.5", ONE_WAY),
        ("P: Q,2 R,9\nQ: R,2.5\nR:", ONE_WAY),
        (
            'digraph { P:"p":n -> Q [label=2; x=y] P -> R [x=y][cost=9] Q -> R [label=<2.5>] }',
            ONE_WAY,
        ),
        ("P -> Q (cost 2)\nP -> R [weight=9]\nQ -> R, cost 2.5", ONE_WAY),
        ('{"P": {"Q": {"weight": 2}, "R": {"weight": 9}}, "Q": {"R": {"weight": 2.5}}}', ONE_WAY),
        ("from_id,to_id,km,direction\nP,Q,2,one-way\nP,R,9,one-way\nQ,R,2.5,one-way", ONE_WAY),
        ("directed: no\nP: Q 2, R 9\nQ: R 2.5", BOTH_WAYS),
        ('{"P": {"Q": 2, "R": 9}, "Q": [["R", 2.5]]}', ONE_WAY),
        ("c roads\n\np sp 3 3\na P Q 2\nc more\na P R 9\na Q R 2.5", ONE_WAY),
        (
            '// map\ndigraph { edge [weight=2]; P -> {Q}; P -> "R" [weight=9]\n'
            'subgraph s { edge [weight="2.5"] R -> Q:n [dir=back, label=road] } }',
            ONE_WAY,
        ),
        ("Source,Target,Type,Weight\nP,Q,Directed,2\nP,R,Directed,9\nQ,R,directed,2.5", ONE_WAY),
        (
            "graph G { node [shape=box]\nP -- Q [label=2] P -- R [label=9] Q -- R [label=2.5] }",
            BOTH_WAYS,
        ),
        ("P Q 2\nP R 9\nQ R 2,5\nEND OF INPUT\n", BOTH_WAYS),
        ("P Q 2\nP, R, 9\nQ -- R 2.5", BOTH_WAYS),
    ],
)
def test_formats_that_need_no_supposing(text, edges):
    graph, notes = read(text)
    assert (graph.edges, notes) == (edges, "")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (
            "From,To,Toll\nP,Q,2\nP,R,9\nQ,R,2.5",
            "line 1: the cost is taken to be the column 'Toll'",
        ),
        ("id,from,to,km,city\n7,P,Q,2,X\n8,P,R,9,X\n9,Q,R,2.5,Y", "'city' is passed over"),
        ("Here,There,Fare\nP,Q,2\nP,R,9\nQ,R,2.5", "taken to be a header"),
        ("Roads of 1990\nfrom to cost\nP Q 2\nP R 9\nQ R 2.5", "taken to be a title"),
        ("P Q 2\nP R 9\nQ R 2.5\nEND OF INPUT\nR S 1", "below END OF INPUT"),
        ("P Q 2\nP R 9\nQ R 2.5\nR Q 7", "two costs"),
        ("P Q 2\nP R 9\nQ R 2.5\nh(P) = 1", "h is taken to be 0 for 1 node"),
    ],
)
def test_what_is_supposed_is_said(text, note):
    graph, notes = read(text)
    assert graph.edges == BOTH_WAYS and note in notes


def test_supposed_ends_and_costs_are_said():
    graph, notes = read("a -- b\nb c 2", start=None, goal=None)
    assert graph.edges["a"] == {"b": 1}
    assert all(words in notes for words in ["start is taken to be 'a'", "'c'", "1 edge with none"])


def test_names_may_look_like_something_else():
    assert read("source target 3\ntarget P 1\nP R 1")[0].edges["source"] == {"target": 3}
    assert read("h P 3\nR h 1")[0].edges["h"] == {"P": 3, "R": 1}
    assert read('P -> "Gate 4"\nGate 4 -> R')[0].edges["P"] == {"Gate 4": 1}
    assert read("digraph { -1 -> 2 }", start="-1", goal="2")[0].edges["-1"] == {"2": 1}
    assert read("1: 2 3(5)\n2: 3", start="1", goal="3")[0].edges["1"] == {"2": 1, "3": 5}


@pytest.mark.parametrize(
    "text",
    [
        "P -> Cluj-Napoca\nCluj-Napoca -> R",
        "P -> Frankfurt (Oder)\nP -> Frankfurt\nP -> R",
        "H P 0\nH R 1",
        "P -> P-1\nP -> P'\nP -> R",
        "York -> P\nP -> New York\nP -> R",
        "Gate 1 -> Gate 2 5\nGate 2 -> P 1\nP -> R 1",
        "P 1\n1 2\nR 2\nP R",
        "New Town: P\nP: New Town\nR:",
    ],
)
def test_odd_names_are_names(text):
    assert re.sub("line 1: the cost is taken to be 1 .*", "", read(text)[1]) == ""


@pytest.mark.parametrize(
    ("text", "nodes", "note"),
    [
        ("Start,End\nP,Q\nQ,R", 3, "line 1: 'Start,End' is taken to be a header"),
        ("My map\nP Q\nQ R", 5, "first from 'My' to 'map'"),
        ("P Q 1\nq R 1", 4, "'Q' and 'q' are taken to be two nodes"),
    ],
)
def test_a_graph_in_pieces_says_why(text, nodes, note):
    graph, notes = read(text)
    assert len(graph.edges) == nodes and note in notes


def test_a_table_of_estimates_may_stand_beside_the_edges():
    graph, _ = read("from,to,cost,,node,h\nP,Q,1,,R,0\nQ,R,2,,P,3\n,,,,Q,2")
    assert graph.estimates == {"P": 3, "Q": 2, "R": 0}


@pytest.mark.parametrize(
    "text", ["node,h1,h2\nP,4,3", "P 1\nR many", "node,h\nP,NaN\nR,0", "town,guess\nP,n/a\nR,0"]
)
def test_doubtful_estimates_are_refused(text):
    with pytest.raises(InputError, match="line"):
        parse_estimates(text)


def test_a_format_can_be_named():
    assert read("P: R")[0].edges == {"P": {"R": 1}, "R": {}}
    with pytest.raises(InputError, match="line 1"):
        read("P: R", format="edges")


@pytest.mark.parametrize(
    "text",
    [
        "P 4\nR 0\nEND OF INPUT",
        "sep=;\nMy guesses\ntown;guess\nP;4,0\nR;0",
        "h(P) = 4\nR: 0",
        "h,node,remark\n4,P,far\n0,R,",
        '{"P": 4, "R": 0}',
    ],
)
def test_estimates_apart(text):
    graph, _ = read("P R 5\nP Q 1", estimates=parse_estimates(text), goal=None)
    assert (graph.estimates, graph.goals) == ({"P": 4, "R": 0}, {"R"})


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("P 4\nR 0", {}, "--estimates"),
        ("P R 1", {"estimates": {"Z": 1}}, "'Z', which no edge touches"),
        ("p sp 2 2\na P R 1", {}, "promises 2"),
        ('{"P": ["R", 2]}', {}, "'2' is not a neighbour"),
        ('{"P": {"R": 2}, "heuristic": {"P": 2}}', {}, "'heuristic' may be .* a heading"),
        ('{"P": {"R": 2, "h": 2}, "R": {"h": 0}}', {}, "'h' may be a node, or give estimates"),
        ('{"P": {"R": 1}, "P": {"Q": 1}}', {}, "'P' twice"),
        ("graph { P -- R [label=2, weight=3] }", {}, "could be 2 or 3"),
        ("graph " + "{" * 500 + "}" * 500, {}, "nest deeper"),
    ],
)
def test_faults_of_a_whole_file(text, options, cause):
    with pytest.raises(InputError, match=cause):
        read(text, **options)


def test_the_supposed_goal_is_not_the_start_that_was_asked_for():
    with pytest.warns(UserWarning, match="the goal is taken to be 'A'"):
        assert parse_graph("S A 1\nA G 2", start="G").goals == {"A"}


def test_estimates_that_are_given_with_a_goal_are_kept_even_if_they_overestimate_there():
    estimates = {"S": 1, "A": 9, "G": 0}
    with pytest.warns(UserWarning, match="not 0 at the goal 'A'"):
        graph = parse_graph("S A 1\nA G 2", estimates=estimates, start="S", goal="A")
    assert (graph.estimates, graph.goals) == (estimates, {"A"})


def test_a_refusal_shows_what_was_read_the_line_and_one_that_fits():
    with pytest.raises(InputError) as caught:
        parse_graph("to;from;km\nA;S;1\nG;A;far")
    assert str(caught.value) == (
        "line 3: cannot read 'G;A;far': a cost must be a number from 0 to 1e+15, not 'far'."
        " Read so far: 1 edge, the last from 'S' to 'A'. A line that fits: B;A;3"
    )


@pytest.mark.parametrize("word", ["∞", "inf", "Infinity"])
def test_an_estimate_may_be_infinite_but_not_a_cost(word):
    for text in f"P R 1\nh(P)={word}", f"from,to,h\nP,R,{word}", f'graph{{P--R P[h="{word}"]}}':
        assert read(text)[0].estimates == {"P": math.inf}
    assert parse_estimates(f"P {word}") == parse_estimates('{"P": Infinity}') == {"P": math.inf}
    with pytest.raises(InputError, match="a cost must be"):
        read(f"P R {word}")


names = st.sampled_from(["A", "b", "h", "7", "-1", "Room 2", "São Tomé", "end", "a-b", "node"])


@given(st.dictionaries(st.tuples(names, names), st.sampled_from([0, 1, 2.5, 40]), min_size=1))
def test_each_format_gives_the_graph_that_was_written(costs):
    edges = {node: {} for pair in costs for node in pair}
    for (a, b), cost in costs.items():
        edges[a][b] = cost
    triples = [(a, b, cost) for (a, b), cost in costs.items()]
    lists = {a: ", ".join(f'"{b}" ({cost})' for b, cost in out.items()) for a, out in edges.items()}
    for text in [
        "\n".join(f'"{a}" -> "{b}" {cost}' for a, b, cost in triples),
        "directed: yes\nfrom,to,cost\n" + "\n".join(f"{a},{b},{cost}" for a, b, cost in triples),
        "\n".join(f'"{a}": {out}' for a, out in lists.items()),
        "digraph {" + ";".join(f'"{a}" -> "{b}" [label={cost}]' for a, b, cost in triples) + "}",
    ]:
        assert read(text, start=triples[0][0], goal=triples[0][1])[0].edges == edges

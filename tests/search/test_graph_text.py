import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofai import InputError
from gofai.search import Graph, parse_graph, romania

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
    graph = parse_graph("directed: yes\nstart: b\ngoal: a\ngoal: c\na b\nb c 2\nb c 5")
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
    ("text", "line"), [("start S\nS G 2", 1), ("S G 2\nS 3", 2), ("S: A 1, B 2\nA: G 3", 1)]
)
def test_a_line_that_only_looks_like_an_edge_is_refused(text, line):
    with pytest.raises(InputError, match=f"line {line}"):
        parse_graph(text)


def test_a_hyphen_joins_two_nodes_only_before_a_cost():
    assert parse_graph("S-A 3\nA - G: 2").edges["A"] == {"S": 3, "G": 2}
    assert parse_graph("Cluj-Napoca Sibiu 3").initial == "Cluj-Napoca"


def test_the_goal_is_not_guessed_to_be_the_start():
    assert parse_graph("a b\nb c\nc a").goals == {"c"}

"""Figures as files, documents, and the example notebook."""

import re
from html.parser import HTMLParser
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from PIL import Image

from gofai import InputWarning
from gofai.drawing import documents, save_figure, svg_of
from gofai.drawing.documents import Heading, PageBreak, Paragraph, Space, Together, document_bytes
from gofai.search import Graph, romania
from tests.drawing.reading import Figure

HOSTILE = '#panic("x") $1 *a* <script>& ] } \\ Zoë Щука محمد'


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("search solve graph", "A*: cost 418"),
        ("search solve graph --draw problem", "h=366"),
        ("search solve graph --step 1 --trace", "393=140+253"),
        ("search solve mission", "P pit"),
        ("search solve blocks", "1. ("),
        ("search solve maze --algorithm bfs", "17 actions"),
        ("game tree --step 5", "Heavy: this step"),
        ("logic ask", "Explore(Cell 22)"),
        ("logic entails", "□"),
        ("wumpus play", "won, score 1100"),
        ("blocks solve", "7 moves, proven shortest"),
    ],
)
def test_commands_draw(gofai, command, words):
    assert gofai(*command.split(), "-o", "figure.svg").status == 0
    assert words in Figure(Path("figure.svg").read_text("utf-8")).check_labels().text


def test_a_graph_shows_the_estimates_that_the_search_used(gofai):
    Path("own.py").write_text("def h(city): return len(city)")
    gofai("search", "solve", "graph", "--heuristic", "own.py:h", "-o", "figure.svg")
    assert Figure(Path("figure.svg").read_text("utf-8")).words["Arad"] == ["Arad", "h=4"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("search solve -o figure.gif", "must end in .svg"),
        ("search solve --step 2", "add -o"),
        ("search solve --jobs 2 -o figure.svg", "one search"),
        ("search solve --draw plan --step 2 -o figure.svg", "leave out --draw"),
        ("game tree tictactoe --depth 3 -o figure.svg", "at most 81 leaves"),
        ("logic entails P22 -o figure.svg", "no proof"),
        ("logic ask many.jsonl -o figure.svg", "not a batch"),
    ],
)
def test_commands_refuse(gofai, command, cause):
    done = gofai(*command.split())
    assert done.status == 2 and cause in done.err and not list(Path().iterdir())


def test_a_png_has_ink_where_the_svg_has_labels(tmp_path):
    graph = Graph({"S\x00": {HOSTILE: 12}}, "S\x00", HOSTILE)
    for ending in "png", "pdf":
        save_figure(graph, tmp_path / f"figure.{ending}")
    assert pages((tmp_path / "figure.pdf").read_bytes()) == 1
    figure, image = Figure(svg_of(graph)), Image.open(tmp_path / "figure.png").convert("L")
    scale = image.width / figure.size.real
    for label in figure.labels:
        assert image.crop([scale * side for side in label[1:]]).getextrema()[0] < 100


def pages(pdf):
    return len(re.findall(rb"/Type ?/Page\b", pdf))


def sheet():
    figure, table = documents.Figure(svg_of(romania())), documents.Table([HOSTILE, 2], [[HOSTILE]])
    return [
        PageBreak(HOSTILE),
        Heading(HOSTILE),
        Together([Paragraph(HOSTILE), documents.Preformatted(HOSTILE), figure]),
        documents.Columns([table, Space(2)]),
    ]


def test_users_text_is_not_typeset_as_code():
    assert pages(document_bytes(sheet() * 3, "pdf", title=HOSTILE, paper="letter")) == 3


def test_a_question_stays_on_one_page_unless_it_is_longer():
    assert pages(document_bytes([Space(18)] * 3, "pdf", title="")) == 2
    assert pages(document_bytes([Together([Space(18)])] * 3, "pdf", title="")) == 3
    assert pages(document_bytes([Together([Space(45)])], "pdf", title="")) == 2


def test_html_keeps_text_as_text_and_needs_no_other_file():
    texts, tags, parser = [], set(), HTMLParser()
    parser.handle_data = texts.append
    parser.handle_starttag = lambda tag, attributes: tags.update([tag, *dict(attributes)])
    parser.feed(document_bytes(sheet(), "html", title=HOSTILE).decode())
    assert texts.count(HOSTILE) == 6
    assert "svg" in tags and not tags & {"script", "src", "href"}


def test_a_character_that_no_font_has_is_named():
    with pytest.warns(InputWarning, match="no font here has '\U00018b00'"):
        document_bytes([Paragraph("Zoë \U00018b00")], "pdf", title="")


@pytest.mark.slow
def test_the_example_notebook_draws_in_every_cell(tmp_path):
    notebook = nbformat.read(Path(__file__).parents[2] / "docs/tour.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    for cell in cells:
        [output] = cell.outputs
        Figure(output.data["image/svg+xml"]).check_labels()
    assert (tmp_path / "tree.pdf").exists()

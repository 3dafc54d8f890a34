import csv
import io
import random

import pytest

from gofai import InputError
from gofai.delimited import SPACES, split_line, split_table


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_what_csv_writes_is_split_into_the_same_cells(delimiter):
    rng = random.Random(1)
    for _ in range(300):
        cells = ["".join(rng.choices('ab ",\n' + delimiter, k=rng.randrange(5))) for _ in range(6)]
        rows = [["name", "id", "note"], cells[:3], cells[3:]]
        out = io.StringIO()
        csv.writer(out, delimiter=delimiter).writerows(rows)
        table = split_table(out.getvalue(), delimiter)
        assert [row.cells for row in table.rows] == rows


@pytest.mark.parametrize(
    ("text", "delimiter"),
    [
        ("Class, autumn\nname;id\nLee, Ann;7\nBo;8", ";"),
        ("name,id\nx;y,7", ","),
        ('name\tid\n"Lee, Ann"\t7', "\t"),
        ("sep=|\na,b|c", "|"),
        ("name\nAnn", ","),
    ],
)
def test_the_delimiter_is_the_mark_on_most_lines(text, delimiter):
    assert split_table(text).delimiter == delimiter


def test_a_row_knows_the_line_where_it_begins():
    rows = split_table('sep=,\n\na, "two\nlines" \nb,c').rows
    assert rows == [(3, ["a", "two\nlines"]), (5, ["b", "c"])]


@pytest.mark.parametrize("rest", ["Bo,8", '"Bo",8', ""])
@pytest.mark.parametrize("row", ['"Lee, Ann,7', '7, "Lee'])
def test_an_unclosed_quote_is_refused_where_it_opens(row, rest):
    with pytest.raises(InputError, match=r"line 2: cannot read .*quote"):
        split_table(f"name,id\n{row}\n{rest}")
    for delimiter in ",", SPACES:
        with pytest.raises(InputError, match="quote"):
            split_line(row, delimiter)

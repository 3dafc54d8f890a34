import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofai import InputError, text
from gofai.errors import listening
from gofai.sexpr import parse_expressions
from gofai.text import load, parse_json, parse_lines, read_text, validated

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_text_reads_the_same_however_it_is_saved(tmp_path, encoding, line_end):
    path = tmp_path / "file"
    path.write_bytes("café\u00a01  \n\n2 \u20ac\n".replace("\n", line_end).encode(encoding))
    heard = []
    with listening(heard.append):
        assert read_text(path) == "café 1\n\n2 \u20ac\n"
    assert ["save it as UTF-8" in str(note) for note in heard] == [True] * (encoding == "cp1252")


@given(st.text(".-PWG#|\n 12Éβ→", min_size=1))
def test_utf8_is_never_taken_for_anything_else(written):
    assert text.decode(written.encode()) == written


def test_tabs_end_a_line_only_in_a_pasted_table():
    assert text.clean("a\t\t \n\t\t\n\tb\t\n") == "a\t\t\n\t\t\n\tb\t\n"
    assert text.clean("a b\t\nc d\t\n") == text.clean("a b\t\t\nc d\n") == "a b\nc d\n"


def test_accents_are_composed():
    assert text.clean("Sa\u0303o") == "S\u00e3o"


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ({"a": [1, "x"]}, "a[1] should be a valid integer, not 'x'"),
        ({"a": 3}, "a should be a valid list, not '3'"),
        ([], "the JSON should be a valid dictionary, not '[]'"),
    ],
)
def test_json_of_the_wrong_shape_is_placed(value, cause):
    with pytest.raises(InputError) as caught:
        validated(dict[str, list[int]], value)
    assert str(caught.value) == cause


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "not plain text"),
        (b"PK\x03\x04\x14\x00", "save it as CSV"),
        (b"x" * 2000, "larger than the limit"),
        (b'{"a": 1,\n "b": }', "line 2, column 7: not valid JSON"),
        (b"[" * 500, "column 101: nests deeper"),
        (None, "no such file"),
    ],
)
def test_faults_name_the_file(tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(text, "MAX_BYTES", 1000)
    path = tmp_path / "given.json"
    if data is not None:
        path.write_bytes(data)
    with pytest.raises(InputError, match=rf"given\.json.*{cause}"):
        load(path, parse_json)


def test_json_as_people_write_it():
    assert parse_json("{\u201csize\u201d: 4}") == {"size": 4}
    assert parse_json(json.dumps(["[" * 500])) == ["[" * 500]


def test_a_batch_names_the_line_of_a_fault():
    assert parse_lines("1\n\n2\n", parse_json) == [1, 2]
    with pytest.raises(InputError, match="line 3"):
        parse_lines("1\n\nx", parse_json)


@pytest.mark.parametrize(
    ("given_text", "cause"),
    [("(a)\n (b (c)", "line 2, column 2: this '\\(' is never"), ("a)", "closes nothing")],
)
def test_unbalanced_brackets_are_placed(given_text, cause):
    with pytest.raises(InputError, match=cause):
        parse_expressions(given_text)


@given(st.binary() | st.text('()[]{}";\\\n a1:,').map(str.encode))
def test_any_bytes_give_a_value_or_an_input_error(data):
    for parse in parse_json, parse_expressions:
        try:
            parse(text.clean(text.decode(data)))
        except InputError as error:
            assert error.cause

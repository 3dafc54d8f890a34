import sys

import pytest

from gofai import InputError
from gofai.plugins import carrying, load_plugin, sources_named


@pytest.fixture
def own(tmp_path):
    return tmp_path / "own.py"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_string_literals_are_kept_as_written(own, encoding):
    own.write_bytes('grid = """#  \r\n#\u00a0#"""\r\n'.encode(encoding))
    assert load_plugin(f"{own}:grid") == "#  \n#\u00a0#"


def test_code_pasted_from_a_page_runs(own):
    own.write_text("```python\ndef h():\n\u00a0\u00a0return 3\n```\n", encoding="utf-8")
    assert load_plugin(f"{own}:h")() == 3


def test_a_file_runs_again_only_when_it_is_edited(own):
    own.write_text("made = [1]")
    assert load_plugin(f"{own}:made") is load_plugin(f"{own}:made")
    own.write_text("made = [2]")
    assert load_plugin(f"{own}:made") == [2]


def test_a_carried_source_needs_no_file(own):
    own.write_text("n = 5")
    sources = sources_named([f"{own}:n", "astar", "x" * 9000 + ".py:n"])
    own.unlink()
    with carrying(sources):
        assert load_plugin(f"{own}:n") == 5


def test_a_plugin_imports_its_neighbours_and_leaves_the_path_alone(own):
    for name in "early", "late":
        own.with_name(f"neighbour_{name}.py").write_text("n = 2")
    lazy = "def n():\n import neighbour_late\n return neighbour_early.n + neighbour_late.n"
    own.write_text(f"import neighbour_early\n{lazy}")
    before = list(sys.path)
    assert (load_plugin(f"{own}:n")(), sys.path) == (4, before)
    own.write_text("import no_such_neighbour")
    with pytest.raises(InputError, match="no_such_neighbour"):
        load_plugin(f"{own}:n")
    assert sys.path == before

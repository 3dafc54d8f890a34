"""Kernels on disk follow the code and the constants that they use."""

import os
import subprocess
import sys

import numpy as np
import pytest

from gofai.compiling import kernel
from gofai.compiling.structs import Floats, Struct

pytestmark = pytest.mark.slow
KERNELS = """
import sys
import near
from far import units
from gofai.compiling import backend, kernel

def full_disk(*arguments):
    raise OSError

if "full" in sys.argv:
    backend.IndexDataCacheFile._save_data = full_disk

@kernel
def answer(unused):
    def inner():
        return units()

    return near.TENS + inner()

print(answer(0), "from disk" if answer.compiled.stats.cache_hits else "compiled", end="")
"""


def run(folder, tens=10, units=1, *arguments):
    (folder / "asking.py").write_text(KERNELS)
    (folder / "near.py").write_text(f"TENS = {tens}\nUNUSED = {len(arguments)}")
    (folder / "far.py").write_text(f"def units():\n    return {units}")
    command = [sys.executable, "-B", folder / "asking.py", *arguments]
    env = os.environ | {"NUMBA_CACHE_DIR": str(folder / "kernels")}
    return subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout


def test_a_kernel_is_compiled_again_just_when_something_that_it_uses_changes(tmp_path):
    runs = [run(tmp_path, *given) for given in [(10, 1), (10, 1, "other"), (20, 1), (20, 2)]]
    assert runs == ["11 compiled", "11 from disk", "21 compiled", "22 compiled"]
    assert len(list(tmp_path.rglob("*.nbc"))) == 1


def test_neither_old_code_nor_a_damaged_file_is_ever_run(tmp_path):
    """With the test above, this fails when numba's insides no longer let the cache be guarded."""
    assert run(tmp_path, 10, 5) == "15 compiled"
    assert run(tmp_path, 10, 1, "full") == "11 compiled"
    assert run(tmp_path) == "11 compiled"
    for file in tmp_path.rglob("*.nb?"):
        file.write_bytes(file.read_bytes()[:100])
    assert [run(tmp_path), run(tmp_path)] == ["11 compiled", "11 from disk"]


def test_kernels_still_run_if_numba_changes_its_cache(monkeypatch):
    monkeypatch.delattr("numba.core.caching.Cache.load_overload")
    monkeypatch.delattr("numba.core.caching._Cache.load_overload")
    monkeypatch.setattr("numba.core.caching.FunctionCache.__abstractmethods__", frozenset())
    answer = kernel(lambda _: 42)
    assert (answer(0), answer.compiled.stats.cache_path) == (42, None)


class Table(Struct):
    cells: Floats
    total: float


@kernel
def divide(table: Table, by: float) -> None:
    for row in range(len(table.cells)):
        table.cells[row, 1] /= by
        table.total += table.cells[row, 1] * table.cells[row, 0]


def test_a_kernel_computes_on_a_struct_what_python_does():
    tables = [Table(cells=memoryview(np.arange(6, dtype="f").reshape(3, 2))) for _ in range(2)]
    divide(tables[0], 7)
    divide.python(tables[1], 7)
    assert tables[0].total == tables[1].total == pytest.approx(26 / 7)
    with pytest.raises(TypeError, match="cells must be a contiguous array of float32"):
        divide(Table(cells=np.zeros((3, 2))), 7)

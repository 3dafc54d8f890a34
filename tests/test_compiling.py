"""Kernels on disk follow the modules that they copy from."""

import os
import subprocess
import sys

from gofai.compiling import compiled

KERNEL = """
from pathlib import Path
import near
from elsewhere import far
from gofai.compiling import compiled

def answer():
    return near.TENS + far.UNITS

answer = compiled(answer, copies_from=[Path(far.__file__)])
print(answer(), "from disk" if answer.stats.cache_hits else "compiled", end="")
"""


def run(folder, tens=10, units=1):
    (folder / "elsewhere").mkdir(exist_ok=True)
    (folder / "asking.py").write_text(KERNEL)
    (folder / "near.py").write_text(f"TENS = {tens}")
    (folder / "elsewhere" / "far.py").write_text(f"UNITS = {units}")
    command = [sys.executable, "-B", folder / "asking.py"]
    env = os.environ | {"NUMBA_CACHE_DIR": str(folder / "kernels")}
    return subprocess.run(command, env=env, capture_output=True, text=True, check=True).stdout


def test_a_kernel_is_compiled_again_just_when_a_module_that_it_copies_from_changes(tmp_path):
    runs = [run(tmp_path, *numbers) for numbers in [(10, 1), (10, 1), (20, 1), (20, 2)]]
    assert runs == ["11 compiled", "11 from disk", "21 compiled", "22 compiled"]


def test_a_damaged_cache_is_compiled_again_and_mended(tmp_path):
    """With the test above, this fails when numba's insides no longer let the cache be guarded."""
    assert run(tmp_path) == "11 compiled"
    for kind in "*.nbi", "*.nbc":
        [file] = tmp_path.rglob(kind)
        file.write_bytes(file.read_bytes()[:100])
        assert run(tmp_path) == "11 compiled"
    assert run(tmp_path) == "11 from disk"


def test_kernels_still_run_if_numba_changes_its_cache(monkeypatch):
    monkeypatch.delattr("numba.core.caching.Cache.load_overload")
    monkeypatch.delattr("numba.core.caching._Cache.load_overload")
    monkeypatch.setattr("numba.core.caching.FunctionCache.__abstractmethods__", frozenset())
    kernel = compiled(lambda: 42)
    assert (kernel(), kernel.stats.cache_path) == (42, None)

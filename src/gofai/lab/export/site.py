"""What the exported site holds: the pages as they are, and `runtime/` for their worker."""

import gzip
import json
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from gofai import __version__
from gofai.errors import InputError
from gofai.files import check_writable, writing
from gofai.lab.export.fetching import PYODIDE, fetch_runtime, fetch_wheels, run, tool
from gofai.text import FilePath

HERE = Path(__file__).parent
STATIC, PACKAGE = HERE.parent / "static", HERE.parent.parent
STAMP = "gofai-site.json"
UNUSED = "__pycache__", "cli", "course", "static"

# A file server sends no headers, so each page states its policy. It holds for the worker too, and
# so for a student's code: nothing reaches another host.
POLICY = [
    "default-src 'none'",
    "script-src 'self' 'unsafe-eval'",  # Python's compiled modules are linked as they load.
    "worker-src 'self' blob:",
    "style-src 'self'",
    "connect-src 'self'",
    "img-src 'self' blob:",
    "base-uri 'none'",
    "form-action 'none'",
]
CHARSET = '<meta charset="utf-8">'
HEAD = f"""{CHARSET}
    <meta name="python" content="browser">
    <meta http-equiv="Content-Security-Policy" content="{"; ".join(POLICY)}">"""


def export(folder: FilePath, *, report: Callable[[str], object] = lambda doing: None) -> int:
    """Write the site, and give its size in bytes. It needs npm, node and pip.

    An earlier export in the folder is replaced, once the new one is whole. Other files stay.
    """
    folder = Path(folder)
    check_writable(folder, folder=True)
    names = [*(entry.name for entry in STATIC.iterdir()), "runtime"]
    if not (folder / STAMP).exists() and (taken := [n for n in names if (folder / n).exists()]):
        raise InputError(f"has a {taken[0]} of its own: name another folder", file=str(folder))
    node = tool("node")
    with tempfile.TemporaryDirectory() as scratch:
        work, site = Path(scratch), Path(scratch, "site")
        report(f"Fetching {PYODIDE} and the wheels")
        fetch_runtime(work)
        fetch_wheels(work)
        shutil.copytree(PACKAGE, work / "packages/gofai", ignore=shutil.ignore_patterns(*UNUSED))
        copy_pages(site)
        copy_runtime(work, site / "runtime")
        report("Answering the examples, and compiling")
        run("preparing Python", node, shutil.copy(HERE / "prepare.mjs", work), folder=work)
        size = sum(file.stat().st_size for file in site.rglob("*") if file.is_file())
        with writing(folder):
            install(site, folder)
    return size


def copy_pages(site: Path) -> None:
    shutil.copytree(STATIC, site)
    for page in site.rglob("index.html"):
        page.write_text(page.read_text("utf-8").replace(CHARSET, HEAD), "utf-8")
    (site / ".nojekyll").touch()  # GitHub Pages then serves the files as they are.


def copy_runtime(work: Path, runtime: Path) -> None:
    """Not every server knows `.mjs` or `.wasm`, or compresses what it sends."""
    runtime.mkdir()
    for name in "pyodide", "pyodide.asm":
        shutil.copy(work / f"{name}.mjs", runtime / f"{name}.js")
    shutil.copy(work / "pyodide-lock.json", runtime)
    wasm = (work / "pyodide.asm.wasm").read_bytes()
    (runtime / "pyodide.asm.wasm.bin").write_bytes(gzip.compress(wasm, 6, mtime=0))


def install(site: Path, folder: Path) -> None:
    """Copy beside the old entries first, so that a full disk leaves them whole."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".gofai-") as staging:
        new = shutil.copytree(site, Path(staging, "new"), copy_function=shutil.copyfile)
        stamp = {"format": "gofai-site", "version": 1, "gofai": __version__, "runtime": PYODIDE}
        (folder / STAMP).write_text(json.dumps(stamp), "utf-8")
        for entry in list(new.iterdir()):
            if (old := folder / entry.name).exists():
                old.rename(Path(staging, entry.name))
            entry.rename(old)

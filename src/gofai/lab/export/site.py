"""What the exported site holds, and how it replaces an earlier one.

    index.html, search/index.html, ...  the pages
    start.js                            says why a page cannot start
    gofai-HASH/                         scripts, styles, licences, and `runtime/` for the worker
    gofai-site.json                     lists these entries

The hash is that of the folder's content. So a browser's cache can never mix two versions, and an
export that changes nothing gives the same bytes.
"""

import gzip
import hashlib
import json
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from gofai import __version__
from gofai.errors import InputError, warn
from gofai.files import check_writable, writing
from gofai.lab import PAGE_POLICY
from gofai.lab.export import fetching
from gofai.lab.export.fetching import PYODIDE
from gofai.text import FilePath

HERE = Path(__file__).parent
STATIC, PACKAGE = HERE.parent / "static", HERE.parent.parent
STAMP = "gofai-site.json"
UNUSED = "__pycache__", "cli", "course", "static"
PAGES = sorted(page.relative_to(STATIC) for page in STATIC.rglob("index.html"))
FIXED_ENTRIES = [*(page.parts[0] for page in PAGES), "start.js"]
VERSION_1_ENTRIES = """index.html search wumpus games maze blocks
shared browser runtime home.js home.css icon.svg""".split()  # noqa: SIM905

# A file server sends no headers, so each page states its policy. It holds for the worker too, and
# so for a student's code: nothing reaches another host.
POLICY = [
    *PAGE_POLICY,
    "script-src 'self' 'unsafe-eval'",  # Python's compiled modules are linked as they load.
    "worker-src 'self' blob:",
]
CHARSET = '<meta charset="utf-8">'
HEAD = f"""{CHARSET}
    <meta name="python" content="browser">
    <meta http-equiv="Content-Security-Policy" content="{"; ".join(POLICY)}">"""


def export(folder: FilePath, *, report: Callable[[str], object] = lambda doing: None) -> int:
    """Write the site, and return its size in bytes. It needs npm, node and pip.

    An earlier export in the folder is replaced, once the new one is whole. Other files stay.
    """
    folder = Path(folder)
    check_writable(folder, folder=True)
    earlier = earlier_entries(folder)
    if taken := [n for n in FIXED_ENTRIES if n not in earlier and (folder / n).exists()]:
        raise InputError(f"has a {taken[0]} of its own: name another folder", file=str(folder))
    node = fetching.find_tool("node")
    with tempfile.TemporaryDirectory() as scratch:
        work, files, site = Path(scratch), Path(scratch, "files"), Path(scratch, "site")
        report(f"Fetching {PYODIDE} and the wheels")
        fetching.fetch_runtime(work)
        fetching.fetch_wheels(work)
        shutil.copytree(PACKAGE, work / "packages/gofai", ignore=shutil.ignore_patterns(*UNUSED))
        shutil.copytree(STATIC, files, ignore=shutil.ignore_patterns("index.html", "start.js"))
        copy_runtime(work, files / "runtime")
        licences = fetching.notices(work / "packages")
        (files / "licences.txt").write_bytes(licences.encode("utf-8-sig"))
        report("Answering the examples, and compiling")
        fetching.run("preparing Python", node, shutil.copy(HERE / "prepare.mjs", work), folder=work)
        write_pages(site, versioned := f"gofai-{content_hash(files)}")
        files.rename(site / versioned)
        size = sum(file.stat().st_size for file in site.rglob("*") if file.is_file())
        with writing(folder):
            install(site, folder, earlier)
    if "shared" in earlier and (folder / ".nojekyll").exists():
        warn("the lab no longer needs .nojekyll: delete it, unless your own pages do")
    return size


def earlier_entries(folder: Path) -> list[str]:
    """List the files and folders that an earlier export wrote here."""
    if not (folder / STAMP).exists():
        return []
    try:
        listed = json.loads((folder / STAMP).read_bytes()).get("entries", VERSION_1_ENTRIES)
    except (ValueError, AttributeError):
        raise InputError("is damaged: export to a new folder", file=str(folder / STAMP)) from None
    return [entry.name for entry in folder.iterdir() if entry.name in listed]


def content_hash(folder: Path) -> str:
    """Hash the names and contents of all files under a folder, to ten hex digits."""
    names = sorted(f.relative_to(folder).as_posix() for f in folder.rglob("*") if f.is_file())
    digests = (hashlib.sha256(name.encode() + (folder / name).read_bytes()) for name in names)
    return hashlib.sha256(b"".join(digest.digest() for digest in digests)).hexdigest()[:10]


def write_pages(site: Path, versioned: str) -> None:
    """Write the HTML pages, with a Content-Security-Policy and links into the versioned folder."""
    for page in PAGES:
        files = "../" * len(page.parent.parts) + (versioned / page.parent).as_posix()
        text = (STATIC / page).read_text("utf-8").replace(CHARSET, HEAD)
        text = re.sub(r'\b(href|src)="(?![./]*start\.js)', rf'\1="{files}/', text)
        (site / page).parent.mkdir(parents=True, exist_ok=True)
        (site / page).write_bytes(text.encode())
    shutil.copy(STATIC / "start.js", site)


def copy_runtime(work: Path, runtime: Path) -> None:
    """Copy Pyodide, renamed and compressed: not every server knows `.mjs` or compresses."""
    runtime.mkdir()
    for name in "pyodide", "pyodide.asm":
        shutil.copy(work / f"{name}.mjs", runtime / f"{name}.js")
    shutil.copy(work / "pyodide-lock.json", runtime)
    wasm = (work / "pyodide.asm.wasm").read_bytes()
    (runtime / "pyodide.asm.wasm.bin").write_bytes(gzip.compress(wasm, 6, mtime=0))


def install(site: Path, folder: Path, earlier: list[str]) -> None:
    """Replace the earlier entries. The new ones are copied first, in case the disk is full."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".gofai-") as staging:
        new = shutil.copytree(site, Path(staging, "new"), copy_function=shutil.copyfile)
        entries = sorted(entry.name for entry in new.iterdir())
        stamp = {"format": "gofai-site", "version": 2, "gofai": __version__, "runtime": PYODIDE}
        (new / STAMP).write_bytes(json.dumps(stamp | {"entries": entries}).encode())
        for name in {*earlier, *entries}:
            if (folder / name).exists():
                (folder / name).rename(Path(staging, name))
        for entry in list(new.iterdir()):
            entry.replace(folder / entry.name)

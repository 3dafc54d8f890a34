"""The examples in the docs are tests.

A `pycon` block is a doctest. A `console` block is a transcript: each `$ gofai ...` runs and must
print what follows it, where `...` stands for anything, and `$ cat FILE` makes the file it shows.
A page's blocks run in order, in one empty folder.
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(r"^```(pycon|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def run_transcript(block, gofai):
    for entry in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        line, shown = entry.split("\n", 1)
        command, *words = shlex.split(line, comments=True)
        if command == "cat" and not Path(words[0]).exists():
            Path(words[0]).parent.mkdir(parents=True, exist_ok=True)
            Path(words[0]).write_text(shown, encoding="utf-8")
            continue
        if command == "cat":
            printed = Path(words[0]).read_text(encoding="utf-8")
        else:
            assert command == "gofai", f"a console block cannot run: {line}"
            done = gofai(*words)
            assert done.status < 2 or shown.startswith("gofai:"), f"{line}\n{done.err}"
            printed = done.err if done.status == 2 else done.out
        matches = doctest.OutputChecker().check_output(shown, printed, FLAGS)
        assert matches or not shown.strip(), f"$ {line}\n{printed}"


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_examples_do_what_they_show(page, gofai):
    names = {}
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        if language == "console":
            run_transcript(block, gofai)
        else:
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            report = []
            runner = doctest.DocTestRunner(optionflags=FLAGS, verbose=False)
            assert not runner.run(test, out=report.append, clear_globs=False).failed, "".join(
                report
            )
            names = test.globs


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_links_lead_somewhere():
    for page in PAGES:
        prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name} links to {file}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to #{anchor}"

"""Run the benchmarks. With --write, put their tables into docs/benchmarks.md."""

import argparse
import pkgutil
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from gofai.files import write_file

HERE = Path(__file__).parent
PAGE = HERE.parent / "docs" / "benchmarks.md"


def sections(page: str) -> list[str]:
    """The page has a pair of markers for each benchmark, and so fixes their order."""
    return re.findall(r"<!-- (\w+) -->", page)


def main() -> None:
    modules = {module.name for module in pkgutil.iter_modules([str(HERE)])}
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a module of benchmarks/")
    parser.add_argument("--write", action="store_true", help="update docs/benchmarks.md")
    parser.add_argument("--games", type=Path, metavar="DIR", help="GDL files, for `puzzles`")
    options = parser.parse_args()
    if unknown := set(options.names) - modules:
        parser.error(f"no benchmark is called {min(unknown)}")
    names = options.names or sections(PAGE.read_text("utf-8"))
    if not options.games:
        if "puzzles" in options.names:
            parser.error("puzzles needs a folder of games: --games DIR")
        names = [name for name in names if name != "puzzles"]
    if len(names) > 1:  # A process each, so that none inherits another's heap or caches.
        for name in names:
            command = [sys.executable, "-m", "benchmarks", name, *["--write"] * options.write]
            subprocess.run(
                [*command, *[f"--games={options.games}"] * bool(options.games)], check=True
            )
        return
    [name] = names
    arguments = [options.games] if name == "puzzles" else []
    tables = "\n".join(map(str, import_module(f"benchmarks.{name}").run(*arguments)))
    print(tables)
    if options.write:
        before, rest = PAGE.read_text("utf-8").split(f"<!-- {name} -->")
        after = rest[rest.index("<!-- /") :]
        write_file(PAGE, f"{before}<!-- {name} -->\n{tables}{after}")


if __name__ == "__main__":
    main()

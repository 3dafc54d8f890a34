#!/bin/sh
# Try gofai on Windows CPython under Wine: the demo, a served player, the grader, and the tests
# that need no browser. It needs wine, wine64, binutils and micromamba, and a .venv from ./check.
#
#     scripts/wine.sh FOLDER            everything; FOLDER keeps the Windows Python for next time
#     scripts/wine.sh FOLDER ARGS...    only `python ARGS...`
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:?name a scratch folder}"
home=$(cd "$1" && pwd)
shift

windows() { echo "Z:$1" | tr / '\\'; }
python() { wine "$home/py/python.exe" "$@" </dev/null; }

export WINEPREFIX="$home/prefix" WINEDEBUG=-all
export WINEPATH="$(windows "$home/py");$(windows "$home/py/Library/bin")"
export WINEDLLOVERRIDES='ucrtbase=n,b;mscoree,mshtml,winedbg.exe=' # numpy aborts on Wine's ucrtbase.
export NUMBA_CACHE_DIR="$(windows "$home/kernels")" # Apart from those that are compiled for Linux.

if [ ! -e "$home/py/bcryptprimitives.dll" ]; then
    micromamba create --quiet --yes --prefix "$home/py" --platform win-64 -c conda-forge python=3.11
    wine winecfg -v win10
    # pydantic-core needs a library that Wine lacks. Its one function is also in advapi32.
    printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng=advapi32.SystemFunction036\n' >"$home/b.def"
    ld -m i386pep --shared -e 0 "$home/b.def" -o "$home/py/bcryptprimitives.dll"
fi

"$root/.venv/bin/python" - "$root/pyproject.toml" >"$home/wanted.txt" <<'PYTHON'
import sys, tomllib
project = tomllib.load(open(sys.argv[1], "rb"))["project"]
print(*project["dependencies"], *project["optional-dependencies"]["rl"], sep="\n")
print("colorama", "hypothesis", "pytest", sep="\n")
PYTHON
if ! cmp -s "$home/wanted.txt" "$home/installed.txt"; then
    rm -rf "$home/site"
    "$root/.venv/bin/python" -m pip install --quiet --target "$home/site" --platform win_amd64 \
        --python-version 3.11 --only-binary=:all: -c "$root/constraints.txt" -r "$home/wanted.txt"
    cp "$home/wanted.txt" "$home/installed.txt"
fi
printf '%s\n' "$(windows "$home/site")" "$(windows "$root/src")" >"$home/py/Lib/site-packages/gofai.pth"

# Wine's Python needs pipes, not a terminal or a file, for its output.
piped() { { python "$@" 2>&1 && echo 0 >"$home/status" || echo $? >"$home/status"; } | cat; return "$(cat "$home/status")"; }

if [ $# -gt 0 ]; then
    piped "$@"
    exit
fi
cd "$root"
piped -m gofai demo
piped -m pytest --quiet -p no:cacheprovider --ignore tests/lab -k "not cluster and not scheduler"

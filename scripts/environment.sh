# Shared by ./run, ./check and ./benchmark, which set $root. Sets $bin.

find_python() {
    for python in ${PYTHON:-} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            return
        fi
    done
    echo "gofai needs Python 3.11 or newer. Install it, or set PYTHON to its path." >&2
    exit 2
}

# install_gofai EXTRA: make .venv and install the package, unless that is already up to date.
install_gofai() {
    bin="$root/.venv/bin"
    stamp="$root/.venv/installed-${1:-core}"
    wanted=$({ echo "$root"; cat "$root/pyproject.toml" "$root/constraints.txt"; } | cksum)
    if [ -x "$bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    echo "Installing gofai${1:+[$1]} into .venv. This is needed once, and takes a minute." >&2
    if ! "$bin/python" -m pip --version >/dev/null 2>&1; then
        find_python
        "$python" -m venv --clear "$root/.venv" >&2
    fi
    (cd "$root" && "$bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint constraints.txt --editable ".${1:+[$1]}" >&2)
    echo "$wanted" >"$stamp"
}

has() { command -v "$1" >/dev/null; }

debian_install() {
    has apt-get || return 1
    echo "Installing $* with apt-get." >&2
    [ "$(id -u)" = 0 ] && as_root=env || as_root=sudo
    $as_root apt-get update -qq &&
        $as_root DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# The lab is tested and measured in Chromium. Call this after install_gofai dev.
install_browser() {
    [ -n "${GOFAI_CHROMIUM:-}" ] || has chromium ||
        { debian_install chromium fonts-dejavu-core && has chromium; } ||
        "$bin/playwright" install chromium
}

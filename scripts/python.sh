#!/bin/sh
# Run tasks.py with a Python that the pinned libraries serve. Set PYTHON to choose one.
tasks="$(dirname "$0")/tasks.py"
for python in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$python" "$tasks" supported 2>/dev/null; then
        exec "$python" "$tasks" "$@"
    fi
done
if command -v "${PYTHON:-python3}" >/dev/null; then
    exec "${PYTHON:-python3}" "$tasks" "$@" # It says what is wrong with this one.
fi
echo "gofai needs Python 3.11 to 3.14. Install it, or set PYTHON to its path." >&2
exit 2

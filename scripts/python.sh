#!/bin/sh
# Run tasks.py with a Python that is new enough. Set PYTHON to choose one.
for python in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        exec "$python" "$(dirname "$0")/tasks.py" "$@"
    fi
done
echo "gofai needs Python 3.11 or newer. Install it, or set PYTHON to its path." >&2
exit 2

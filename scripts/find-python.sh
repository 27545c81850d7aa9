# Sourced by the other scripts: sets $python to a Python of 3.11 or later.
for python in "${PYTHON:-python3}" python python3.14 python3.13 python3.12 python3.11 ""; do
    if [ -z "$python" ]; then
        echo "Undercroft needs Python 3.11 or later: install it, or set PYTHON to its path." >&2
        exit 2
    fi
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null </dev/null && break
done

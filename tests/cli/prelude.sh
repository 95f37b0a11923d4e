# shellcheck shell=bash
# What every case's cmd may use. A command that fails outside `fails` or `refused` ends the case.
set -euo pipefail

# Makes the current folder a copy of a workspace.
workspace() {
    cp -R "$1"/{ontologies,wrappers,queries} .
}

football() {
    workspace "$ROOT"
}

# Football as it was before the second release of players, which is left in new/.
football_v1() {
    football
    mkdir new
    mv wrappers/players/v2.* new
}

# Prints a command and then its output, with CSV's CRLF as LF.
show() {
    echo "\$ $*"
    "$@" | tr -d '\r'
}

# The same for a query whose rows have no order of their own.
show_sorted() {
    echo "\$ $*"
    "$@" | tr -d '\r' | {
        IFS= read -r header
        echo "$header"
        sort
    }
}

# Runs a command that must fail. Its errors stay on stderr, and its status follows them.
fails() {
    local status=0
    echo "\$ $*" >&2
    "$@" || status=$?
    echo "[$status]" >&2
    [ $status -ne 0 ]
}

# The workspace's files, and all that its cache holds. Fails if there is no cache to compare.
state() {
    find ontologies wrappers queries | sort
    find ontologies wrappers queries -type f -exec cksum {} + | sort
    test -s .lavish/cache/snapshots.db && sqlite3 .lavish/cache/snapshots.db .dump
}

# As `fails`, and the workspace and its snapshots must be as they were.
refused() {
    local before
    before=$(state)
    fails "$@"
    diff <(echo "$before") <(state)
}

# Writes standard input to a Turtle or TriG file, after the prefix ex:.
turtle() {
    mkdir -p "$(dirname "$1")"
    { echo '@prefix ex: <http://example.org/> .' && cat; } >"$1"
}

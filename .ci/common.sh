# What every CI script starts with.
# shellcheck shell=bash
set -Eeuo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# A test that lacks a tool then fails, where otherwise it would be skipped.
export CI=true

# The oldest Rust that we support, with the standard libraries of other targets.
msrv=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
export OLD_RUST=${XDG_CACHE_HOME:-$HOME/.cache}/opmask-ci/rust-$msrv

step() { printf '\n=== %s (at %d s)\n' "$1" "$SECONDS"; }

fail() {
    printf 'FAILED: %s\n' "$1" >&2
    exit 1
}

# expect PATTERN COMMAND...: the command must succeed, and print a line that matches.
expect() {
    local pattern=$1 output status=0
    shift
    output=$("$@" 2>&1) || status=$?
    printf '%s\n' "$output"
    ((status == 0)) || fail "$* exited with $status"
    grep -Eq -- "$pattern" <<<"$output" || fail "$* did not print /$pattern/"
}

# refuse PATTERN COMMAND...: the command must fail, and print a line that matches.
refuse() {
    local pattern=$1 output
    shift
    if output=$("$@" 2>&1); then fail "$* succeeded"; fi
    grep -E -m3 -- "$pattern" <<<"$output" || fail "$* did not print /$pattern/: $output"
}

# The test programs that start no other, and so can run under an emulator.
# shellcheck disable=SC2034 # for the scripts that source this
emulated_tests=(--test kernels --test keys --test model --test pass --test rows --test sha1 --test text)

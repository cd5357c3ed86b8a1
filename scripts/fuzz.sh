#!/usr/bin/env bash
# Runs each fuzz target in turn, on one core and at the lowest priority, and prints how many inputs it tried.
#   scripts/fuzz.sh [TIME [PATTERN]]    such as: scripts/fuzz.sh 10m 'Decode|Telnet'
# Go keeps an input that fails under the package's testdata/fuzz. Commit it with the fix, and it is a seed.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly duration=${1:-2m} pattern=${2:-.}
targets=$(grep -rEo --include='*_test.go' '^func Fuzz[A-Za-z0-9]+' . | sort | grep -E -- "$pattern") || {
	echo "no fuzz target matches $pattern" >&2
	exit 2
}

status=0
while IFS=: read -r file declaration; do
	package=$(dirname "$file") target=${declaration#func }
	if output=$(nice -n 19 go test "$package" -run '^$' -fuzz "^$target\$" -fuzztime "$duration" -fuzzminimizetime 2s -parallel 1 2>&1 </dev/null); then
		echo "ok   $package $target $(grep -Eo 'execs: [0-9]+' <<<"$output" | tail -n 1)"
	else
		printf 'FAIL %s %s\n%s\n' "$package" "$target" "$(tail -n 40 <<<"$output")"
		status=1
	fi
done <<<"$targets"
exit "$status"

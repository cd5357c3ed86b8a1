#!/usr/bin/env bash
# Builds the archives of a release, with static programs, and their checksums.
#
#   scripts/release.sh [-o FOLDER] VERSION [OS/ARCH...]
#
# The folder is dist unless given. Without a target it builds them all. It needs Go, tar and, for Windows, zip.
set -euo pipefail

readonly all_targets=(linux/amd64 linux/arm64 windows/amd64 darwin/amd64 darwin/arm64)
readonly version_variable=github.com/castellan-server/castellan/cmd/internal/app.release

fail() {
	echo "release.sh: $1" >&2
	exit 2
}

root=$(cd "$(dirname "$0")/.." && pwd)
out=$root/dist
if [ "${1:-}" = -o ] && [ $# -ge 2 ]; then
	out=$2
	shift 2
fi
[[ ${1:-} =~ ^v?[0-9][0-9A-Za-z.+-]*$ ]] || fail "usage: release.sh [-o FOLDER] VERSION [OS/ARCH...], with a version such as v1.2.0"
version=$1
shift
[ $# -gt 0 ] || set -- "${all_targets[@]}"
known=$(go tool dist list)
for target; do
	grep -qxF -- "$target" <<<"$known" || fail "$target is not a target such as linux/amd64"
	[[ $target != windows/* ]] || command -v zip >/dev/null || fail "the archive for Windows needs the program zip"
done

mkdir -p "$out"
out=$(cd "$out" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for target; do
	name=castellan-$version-${target/\//-}
	mkdir -p "$work/$name/scripts"
	CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/} go -C "$root" build -trimpath -buildvcs=false \
		-ldflags "-s -w -X $version_variable=$version" -o "$work/$name/" ./cmd/castellan ./cmd/realmd ./cmd/mangosd
	cp -R "$root"/{README.md,LICENSE,docs} "$work/$name"
	cp -R "$root"/scripts/{deploy,examples,castellan.d.lua} "$work/$name/scripts"
	if [[ $target == windows/* ]]; then
		archive=$name.zip
		(cd "$work" && zip -qr "$archive" "$name")
	else
		archive=$name.tar.gz
		tar -C "$work" -czf "$work/$archive" "$name"
	fi
	mv "$work/$archive" "$out"
	rm -r "${work:?}/$name"
	echo "$out/$archive"
done

checksum=(sha256sum)
command -v sha256sum >/dev/null || checksum=(shasum -a 256)
cd "$out"
"${checksum[@]}" "castellan-$version-"* >SHA256SUMS
echo "$out/SHA256SUMS"
